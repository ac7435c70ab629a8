//! Lines of text on a dark plate, painted onto a picture by the processor.

use egui::epaint::text::{FontDefinitions, Fonts, Galley, TextOptions};
use egui::{Color32, FontId, Pos2, Rect, Vec2};
use image::RgbImage;
use std::sync::Arc;

const PLATE: [u8; 3] = [14, 17, 22];
const PLATE_OPACITY: f32 = 0.66;
/// The plate's margins, as shares of the height of the letters.
const MARGINS: Vec2 = Vec2::new(0.45, 0.14);

pub(super) struct Lettering(Fonts);

pub(super) struct Line {
    galley: Arc<Galley>,
    margins: Vec2,
}

impl Line {
    pub fn size(&self) -> Vec2 {
        (self.galley.size() + 2.0 * self.margins).round()
    }
}

impl Lettering {
    pub fn new() -> Self {
        Self(Fonts::new(TextOptions::default(), FontDefinitions::default()))
    }

    pub fn line(&mut self, text: String, height_px: f32) -> Line {
        let job = egui::text::LayoutJob::simple_singleline(
            text,
            FontId::monospace(height_px),
            Color32::WHITE,
        );
        Line {
            galley: self.0.layout_uncached(1.0, job.into()).into(),
            margins: MARGINS * height_px,
        }
    }

    /// `corner` is the plate's top left.
    pub fn paint(&self, line: &Line, corner: Pos2, ink: [u8; 3], picture: &mut RgbImage) {
        plate(Rect::from_min_size(corner.round(), line.size()), line.margins.x, picture);
        let atlas = self.0.texture_atlas().image();
        for glyph in line.galley.rows.iter().flat_map(|row| &row.glyphs) {
            let origin =
                (corner.round() + line.margins + glyph.pos.to_vec2() + glyph.uv_rect.offset)
                    .round();
            let ([left, top], [right, bottom]) = (glyph.uv_rect.min, glyph.uv_rect.max);
            for (y, x) in (top..bottom).flat_map(|y| (left..right).map(move |x| (y, x))) {
                let cover = f32::from(atlas[(x.into(), y.into())].a()) / 255.0;
                blend(origin + Vec2::new((x - left).into(), (y - top).into()), ink, cover, picture);
            }
        }
    }
}

/// A dark rectangle with round corners.
pub(super) fn plate(rect: Rect, radius_px: f32, picture: &mut RgbImage) {
    let core = rect.shrink(radius_px);
    for y in rect.top() as i32..rect.bottom() as i32 {
        for x in rect.left() as i32..rect.right() as i32 {
            let pixel = Pos2::new(x as f32, y as f32);
            let cover = radius_px + 0.5 - core.distance_to_pos(pixel + Vec2::splat(0.5));
            blend(pixel, PLATE, PLATE_OPACITY * cover.clamp(0.0, 1.0), picture);
        }
    }
}

fn blend(at: Pos2, color: [u8; 3], opacity: f32, picture: &mut RgbImage) {
    // What is off the left or the top wraps round to beyond the right or the bottom.
    if let Some(pixel) = picture.get_pixel_mut_checked(at.x as i32 as u32, at.y as i32 as u32) {
        for (old, new) in pixel.0.iter_mut().zip(color) {
            *old = egui::lerp(f32::from(*old)..=f32::from(new), opacity).round() as u8;
        }
    }
}
