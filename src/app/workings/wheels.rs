//! The ground under each wheel, the cells that it is found in, and the plane through three of them.

use crate::app::player::Player;
use crate::app::ui::lens::Lens;
use crate::app::ui::theme::{CHALK, DIM, EMBER, SAND, SKY, Type};
use crate::app::ui::widgets;
use crate::geo::heading_pitch_roll;
use crate::render::Frame;
use crate::terrain::Grid;
use egui::{Align2, Ui};
use glam::{DVec2, DVec3, Vec3Swizzles};

const WHEELS: [(&str, Align2); 4] = [
    ("Left front", Align2::RIGHT_BOTTOM),
    ("Right front", Align2::LEFT_BOTTOM),
    ("Left rear", Align2::RIGHT_TOP),
    ("Right rear", Align2::LEFT_TOP),
];
/// The wheel that has no say in the plane.
const FOURTH: usize = 1;
/// The plane is drawn this many times as wide as the wheels stand, and its normal this long.
const SPREAD: f64 = 1.7;
const NORMAL_M: f64 = 2.6;

pub fn show(ui: &mut Ui, lens: &Lens, player: &Player, frame: &Frame) {
    let Some(vehicle) = player.subject(frame.state) else {
        return widgets::words(ui, Type::Body, "This scene has no vehicles.", SAND);
    };
    let (terrain, now) = (&frame.state.terrain, vehicle.wheel_bottoms());
    let before = player.subject(frame.previous).map_or(now, |vehicle| vehicle.wheel_bottoms());
    let feet = [0, 1, 2, 3].map(|wheel| {
        let tyre = before[wheel].lerp(now[wheel], frame.fraction);
        if vehicle.is_afloat() { tyre } else { tyre.with_y(terrain.height(tyre.xz())) }
    });
    let [left_front, fourth, left_rear, right_rear] = feet;
    let (ahead, right) = (left_front - left_rear, right_rear - left_rear);
    let (up, middle) = (right.cross(ahead).normalize_or(DVec3::Y), left_front.midpoint(right_rear));
    let gap_m = (fourth - middle).dot(up);

    feet.iter().for_each(|foot| show_cell(lens, terrain.grid(), foot.xz()));
    let corners = [ahead - right, ahead + right, right - ahead, -ahead - right];
    let corners = corners.map(|corner| middle + corner * SPREAD / 2.0);
    lens.bold_line(corners.into_iter().chain([corners[0]]), SAND.gamma_multiply(0.7));
    lens.face(&[left_front, right_rear, left_rear], SAND);
    lens.bold_line([middle, middle + up * NORMAL_M], SAND);
    lens.dot(middle + up * NORMAL_M, 3.5, SAND);
    lens.bold_line([fourth, fourth - up * gap_m], EMBER);

    widgets::section(ui, "Ground under");
    for (wheel, ((name, side), foot)) in WHEELS.into_iter().zip(feet).enumerate() {
        let color = if wheel == FOURTH { EMBER } else { CHALK };
        lens.dot(foot, 4.5, color);
        lens.tag(foot, side, &format!("{:.2}", foot.y), color);
        widgets::figure(ui, name, &format!("{:.2} m", foot.y));
    }
    widgets::section(ui, "Plane, and body");
    let [_, pitch, roll] = heading_pitch_roll(vehicle.pose().rotation);
    let slope_deg = |way: DVec3| way.y.atan2(way.xz().length()).to_degrees();
    // A sum with zero turns -0 into 0.
    let tenths = |value: f64| (value * 10.0).round() / 10.0 + 0.0;
    for (name, way, body_deg) in [("Pitch", ahead, pitch), ("Roll", -right, roll)] {
        widgets::figure(
            ui,
            name,
            &format!("{:.1}°, {:.1}°", tenths(slope_deg(way)), tenths(body_deg)),
        );
    }
    widgets::figure(ui, "Right front, off the plane", &format!("{:.1} cm", tenths(100.0 * gap_m)));
    widgets::swatch(ui, SKY, "the grid's cells");
    widgets::words(ui, Type::Body, "On springs, the body trails the plane.", DIM);
}

/// The four samples round a point, and the two straight lines through it that give its height.
fn show_cell(lens: &Lens, grid: &Grid, xz: DVec2) {
    let first =
        ((xz + grid.half_extent_m()) / grid.cell_m).floor() * grid.cell_m - grid.half_extent_m();
    let last = first + grid.cell_m;
    let on_grid = |x: f64, z: f64| DVec3::new(x, grid.height(DVec2::new(x, z)), z);
    let corners = [(first.x, first.y), (last.x, first.y), (last.x, last.y), (first.x, last.y)];
    let corners = corners.map(|(x, z)| on_grid(x, z));
    lens.line(corners.into_iter().chain([corners[0]]), (1.5, SKY));
    corners.into_iter().for_each(|corner| lens.dot(corner, 3.0, SKY));
    let faint = (1.0, SKY.gamma_multiply(0.45));
    lens.line([on_grid(first.x, xz.y), on_grid(last.x, xz.y)], faint);
    lens.line([on_grid(xz.x, first.y), on_grid(xz.x, last.y)], faint);
}
