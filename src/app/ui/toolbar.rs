//! The tool in hand: which it is and how it is set, at the foot of the window; and what it would do,
//! on the ground under the cursor.

use super::lens::{Lens, circle};
use super::theme::{self, CHALK, DIM, GLASS, MARGIN, RULE, SAND, SKY, Type};
use super::{plate, widgets};
use crate::app::tool::Tool;
use crate::terrain::{Crater, Trench};
use crate::world::State;
use egui::emath::GuiRounding;
use egui::{Align2, Area, Context, Id, Painter, Pos2, Rect, Ui, Vec2, vec2};
use glam::{DVec2, DVec3, Vec3Swizzles};

const HEIGHT: f32 = 36.0;
const TOOLS: [(&str, &str, f32); 2] = [("1", "Explosion", 104.0), ("2", "Trench", 86.0)];
const PIPS: f32 = 68.0;
const SETTING: f32 = 172.0;
/// However far away, the ring's radius is at least so many points.
const LEAST_RING: f64 = 9.0;
/// What is higher than this above the ground or the sea is on a wall or a prop.
const AGROUND_M: f64 = 0.05;

/// It stands `inset` above the margin.
pub fn show(ctx: &Context, tool: &mut Tool, inset: f32) {
    let area =
        Area::new(Id::unique("tools")).anchor(Align2::CENTER_BOTTOM, -Vec2::Y * (MARGIN + inset));
    area.fade_in(false).show(ctx, |ui| {
        let width = TOOLS[0].2 + TOOLS[1].2 + PIPS + SETTING + 24.0;
        let (_, bar) = ui.allocate_space(vec2(width, HEIGHT));
        plate::paint(ui.painter(), bar, theme::ROUNDING + 2.0, GLASS);
        let left = show_choice(ui, bar.shrink(4.0), tool) + vec2(12.0, 0.0);
        show_pips(ui.painter(), left, tool.size());
        let [size, height] = tool.setting();
        let left = left + Vec2::X * (PIPS + 6.0);
        Type::Mono.write(ui.painter(), left, Align2::LEFT_CENTER, &size, CHALK);
        let right = bar.right_center() - vec2(12.0, 0.0);
        Type::Body.write(ui.painter(), right, Align2::RIGHT_CENTER, &height, DIM);
    });
}

/// Returns where it ends.
fn show_choice(ui: &Ui, mut rect: Rect, tool: &mut Tool) -> Pos2 {
    for (digs, (key, name, width)) in [false, true].into_iter().zip(TOOLS) {
        let cell = rect.with_max_x(rect.left() + width);
        if widgets::pressable(ui, cell, name).clicked() {
            tool.digs = digs;
        }
        let color = if tool.digs == digs { SAND } else { DIM };
        let cap = theme::keycap(ui.painter(), cell.left_center() + vec2(6.0, 0.0), key, color);
        let at = cap.right_center() + vec2(7.0, 0.0);
        Type::Body.write(ui.painter(), at, Align2::LEFT_CENTER, name, color);
        rect.min.x += width;
    }
    ui.painter().vline(rect.left(), rect.shrink(4.0).y_range(), (1.0, RULE));
    rect.left_center()
}

/// A rising row of bars, lit up to the size that is chosen.
fn show_pips(painter: &Painter, left: Pos2, (size, count): (usize, usize)) {
    let pitch = (PIPS / count as f32).floor();
    let mut pips = egui::Mesh::default();
    for pip in 0..count {
        let foot = left + vec2(pip as f32 * pitch, 7.0);
        let height = 4.0 + 10.0 * pip as f32 / (count - 1) as f32;
        let bar = Rect::from_two_pos(foot, foot + vec2(pitch - 2.0, -height));
        pips.add_colored_rect(
            bar.round_to_pixels(painter.pixels_per_point()),
            if pip <= size { SAND } else { RULE },
        );
    }
    painter.add(pips);
}

/// `spot` is where the cursor meets the world.
pub fn show_ring(lens: &Lens, state: &State, tool: &Tool, spot: DVec3) {
    let surface = |xz: DVec2| xz.extend(state.at_least_sea(state.terrain.height(xz))).xzy();
    let ground_m = state.terrain.height(spot.xz());
    let (radius_m, color) = if tool.digs {
        (tool.trench().width_m / 2.0, CHALK)
    } else {
        let crater = Crater::of(spot.xz(), 0.0, tool.charge_kg(), state.terrain.soil(), 0);
        let is_afloat = state.at_least_sea(ground_m) > ground_m;
        (crater.map_or(0.0, |crater| crater.radius_m), if is_afloat { SKY } else { SAND })
    };
    let radius_m = radius_m.max(LEAST_RING * lens.metres_per_point(spot));
    if spot.y > surface(spot.xz()).y + AGROUND_M + 0.002 * spot.distance(lens.view.pose.position) {
        let facing = |way: DVec2| spot + lens.view.pose.rotation * way.extend(0.0) * radius_m;
        lens.bold_line(circle().map(facing), color);
    } else {
        lens.bold_line(circle().map(|way| surface(spot.xz() + way * radius_m)), color);
    }
    if tool.digs {
        show_path(lens, tool, spot, surface);
    } else if tool.lift_m() != 0.0 {
        let burst = spot + DVec3::Y * tool.lift_m();
        lens.bold_line([spot, burst], color);
        lens.dot(burst, 4.0, color);
    }
}

/// The two lips of the trench that is being dragged.
fn show_path(lens: &Lens, tool: &Tool, spot: DVec3, surface: impl Fn(DVec2) -> DVec3) {
    let Trench { path, width_m, .. } = tool.trench();
    if path.len() < 2 {
        return;
    }
    for side in [-0.5, 0.5] {
        let lip = |index: usize| {
            let along = path[(index + 1).min(path.len() - 1)] - path[index.saturating_sub(1)];
            surface(path[index] + along.normalize_or_zero().perp() * side * width_m)
        };
        lens.bold_line((0..path.len()).map(lip), CHALK);
    }
    lens.tag(spot, Align2::LEFT_BOTTOM, &theme::length(tool.length_m()), CHALK);
}
