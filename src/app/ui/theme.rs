//! The interface's colours and type: chalk and sand on dark glass.

use super::plate;
use egui::text::{LayoutJob, TextFormat};
use egui::{Align2, Color32, FontId, Galley, Painter, Pos2, Rect, vec2};
use std::sync::Arc;

pub const CHALK: Color32 = Color32::from_rgb(244, 241, 232);
pub const DIM: Color32 = Color32::from_rgb(172, 178, 180);
pub const SAND: Color32 = Color32::from_rgb(246, 190, 92);
pub const EMBER: Color32 = Color32::from_rgb(255, 112, 84);
pub const SKY: Color32 = Color32::from_rgb(124, 204, 240);
pub const NIGHT: Color32 = Color32::from_rgb(17, 21, 26);
/// Behind the instruments, and behind what has to be read at length.
pub const GLASS: Color32 = Color32::from_rgba_premultiplied(12, 15, 19, 184);
pub const SLATE: Color32 = Color32::from_rgba_premultiplied(15, 19, 24, 232);
/// Lightens what it is laid on.
pub const WASH: Color32 = Color32::from_rgba_premultiplied(16, 16, 16, 16);
pub const RULE: Color32 = Color32::from_rgba_premultiplied(44, 44, 44, 44);

/// From the window's edges, in points.
pub const MARGIN: f32 = 16.0;
pub const ROUNDING: f32 = 7.0;

#[derive(Clone, Copy)]
pub enum Type {
    /// Small, spaced capitals.
    Caption,
    Body,
    Heading,
    /// Figures that keep their places as they change.
    Mono,
    Dial,
    Wordmark,
}

impl Type {
    pub fn job(self, text: &str, color: Color32) -> LayoutJob {
        let (font_id, extra_letter_spacing) = match self {
            Self::Caption => (FontId::monospace(10.0), 1.0),
            Self::Body => (FontId::proportional(14.0), 0.1),
            Self::Heading => (FontId::proportional(19.0), 0.0),
            Self::Mono => (FontId::monospace(12.0), 0.0),
            Self::Dial => (FontId::proportional(38.0), 0.0),
            Self::Wordmark => (FontId::proportional(26.0), 7.0),
        };
        let text = if extra_letter_spacing >= 1.0 { text.to_uppercase() } else { text.into() };
        let format = TextFormat { font_id, extra_letter_spacing, color, ..Default::default() };
        LayoutJob::single_section(text, format)
    }

    pub fn set(self, painter: &Painter, text: &str, color: Color32) -> Arc<Galley> {
        painter.layout_job(self.job(text, color))
    }

    /// Returns the space that it took.
    pub fn write(
        self,
        painter: &Painter,
        at: Pos2,
        by: Align2,
        text: &str,
        color: Color32,
    ) -> Rect {
        let galley = self.set(painter, text, color);
        let rect = by.anchor_size(at, galley.size());
        painter.galley(rect.min, galley, color);
        rect
    }
}

/// Lines of text on a piece of glass that just holds them. Returns the space that it took.
pub fn chip(painter: &Painter, at: Pos2, by: Align2, lines: &[(Type, &str, Color32)]) -> Rect {
    const LEADING: f32 = 2.0;
    let padding = vec2(9.0, 5.0);
    let set = |&(kind, text, color): &(Type, &str, Color32)| kind.set(painter, text, color);
    let galleys: Vec<_> = lines.iter().map(set).collect();
    let size = galleys.iter().fold(vec2(0.0, -LEADING), |size, galley| {
        vec2(size.x.max(galley.size().x), size.y + galley.size().y + LEADING)
    });
    let rect = by.anchor_size(at, size + 2.0 * padding);
    plate::paint(painter, rect, ROUNDING, GLASS);
    let mut room = rect.shrink2(padding);
    for galley in galleys {
        let line = Align2([by.x(), egui::Align::TOP]).align_size_within_rect(galley.size(), room);
        room.min.y = line.bottom() + LEADING;
        painter.galley(line.min, galley, CHALK);
    }
    rect
}

/// A picture of a key, from the middle of its left side. Returns the space that it took.
pub fn keycap(painter: &Painter, at: Pos2, name: &str, color: Color32) -> Rect {
    const SIDE: f32 = 18.0;
    let galley = Type::Mono.set(painter, name, color);
    let rect = Align2::LEFT_CENTER.anchor_size(at, vec2((galley.size().x + 10.0).max(SIDE), SIDE));
    plate::paint(painter, rect, 4.0, color.gamma_multiply(0.16));
    painter.galley(rect.center() - galley.size() / 2.0, galley, color);
    rect
}

/// As `1:05.3`, or `1:02:05.3` from the first hour on.
pub fn clock(time_s: f64) -> String {
    let tenths = (time_s * 10.0) as u64;
    let (minutes, seconds) = (tenths / 600, (tenths % 600) as f64 / 10.0);
    match minutes / 60 {
        0 => format!("{minutes}:{seconds:04.1}"),
        hours => format!("{hours}:{:02}:{seconds:04.1}", minutes % 60),
    }
}

/// To two or three figures, in the unit that suits it.
pub fn length(metres: f64) -> String {
    match metres.abs() {
        ..0.995 => format!("{:.0} cm", metres * 100.0),
        ..9.95 => format!("{metres:.1} m"),
        ..999.5 => format!("{metres:.0} m"),
        ..9950.0 => format!("{:.1} km", metres / 1000.0),
        _ => format!("{:.0} km", metres / 1000.0),
    }
}

/// With its thousands apart.
pub fn count(number: usize) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", count(thousands), number % 1000),
    }
}
