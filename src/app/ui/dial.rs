//! The vehicle's dial: its speed, its heading and its name.

use super::plate;
use super::theme::{self, CHALK, DIM, EMBER, GLASS, MARGIN, RULE, SAND, SKY, Type};
use crate::geo::heading_pitch_roll;
use crate::vehicle::Vehicle;
use egui::{Align2, Painter, Pos2, Rect, Vec2, vec2};

const RADIUS: f32 = 62.0;
/// The arc is full at this speed, and has a mark at every `MARK_KM_H`.
const FULL_KM_H: f32 = 100.0;
const MARK_KM_H: usize = 10;
/// It runs this far to either side of straight up.
const SWEEP_RAD: f32 = 125.0_f32.to_radians();
const POINTS: [&str; 8] = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];

pub fn speed_km_h(vehicle: &Vehicle) -> f64 {
    vehicle.speed_m_s().abs() * 3.6
}

/// In whole degrees.
pub fn heading_deg(vehicle: &Vehicle) -> f64 {
    heading_pitch_roll(vehicle.pose().rotation)[0].round() % 360.0
}

/// What is worth saying of it besides.
pub fn remark(vehicle: &Vehicle) -> Option<String> {
    let wrecked = vehicle.wrecked_at().map(|_| "wrecked: R brings it back".into());
    let load_m3 = vehicle.load_m3();
    wrecked.or((load_m3 > 0.0).then(|| format!("{load_m3:.1} m³ of soil")))
}

pub fn show(painter: &Painter, vehicle: &Vehicle) {
    let corner = painter.clip_rect().right_bottom() - Vec2::splat(MARGIN);
    let centre = corner - Vec2::splat(RADIUS);
    let (speed, heading) = (speed_km_h(vehicle), heading_deg(vehicle));
    let reversing = vehicle.speed_m_s() < 0.0 && speed >= 0.5;
    plate::paint(painter, Rect::from_pos(centre).expand(RADIUS), RADIUS, GLASS);
    painter.line(arc(centre, FULL_KM_H), (3.0, RULE));
    if speed >= 0.5 {
        painter.line(arc(centre, speed as f32), (3.0, if reversing { SKY } else { SAND }));
    }
    for mark in (0..=FULL_KM_H as usize).step_by(MARK_KM_H) {
        let ends = [12.0, 15.0].map(|inset| centre + toward(mark as f32) * (RADIUS - inset));
        painter.line_segment(ends, (1.0, DIM));
    }
    let point = POINTS[(heading / 45.0).round() as usize % POINTS.len()];
    for (kind, down, text, color) in [
        (Type::Dial, -9.0, format!("{speed:.0}"), CHALK),
        (Type::Caption, 17.0, if reversing { "reverse" } else { "km/h" }.into(), DIM),
        (Type::Mono, 43.0, format!("{heading:03}° {point}"), CHALK),
    ] {
        kind.write(painter, centre + Vec2::Y * down, Align2::CENTER_CENTER, &text, color);
    }

    let remark = remark(vehicle);
    let color = if vehicle.wrecked_at().is_some() { EMBER } else { SAND };
    let mut lines = vec![(Type::Caption, vehicle.name(), CHALK)];
    lines.extend(remark.as_deref().map(|remark| (Type::Body, remark, color)));
    lines.retain(|(_, text, _)| !text.is_empty());
    if !lines.is_empty() {
        theme::chip(painter, corner - vec2(0.0, 2.0 * RADIUS + 6.0), Align2::RIGHT_BOTTOM, &lines);
    }
}

fn toward(speed_km_h: f32) -> Vec2 {
    let angle = (2.0 * speed_km_h / FULL_KM_H - 1.0) * SWEEP_RAD;
    vec2(angle.sin(), -angle.cos())
}

fn arc(centre: Pos2, up_to_km_h: f32) -> Vec<Pos2> {
    let up_to_km_h = up_to_km_h.min(FULL_KM_H);
    let sides = (up_to_km_h / 4.0).ceil();
    let point = |side| centre + toward(up_to_km_h * side as f32 / sides) * (RADIUS - 7.0);
    (0..=sides as usize).map(point).collect()
}
