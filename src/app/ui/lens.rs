//! Lines and words laid over the picture, at places in the world.

use super::theme::{self, Type};
use crate::camera::{NEAR_M, View};
use egui::{Align2, Color32, Painter, Pos2, Shape, Stroke, pos2};
use glam::{DVec2, DVec3};
use std::f64::consts::TAU;

const CIRCLE_SIDES: usize = 48;

pub struct Lens<'a> {
    pub painter: &'a Painter,
    pub view: View,
}

/// The points of a unit circle, ending where they began.
pub fn circle() -> impl Iterator<Item = DVec2> {
    (0..=CIRCLE_SIDES).map(|side| DVec2::from_angle(TAU * side as f64 / CIRCLE_SIDES as f64))
}

impl Lens<'_> {
    /// None behind the eye.
    pub fn place(&self, point: DVec3) -> Option<Pos2> {
        let pixel = self.view.pixel_of(point)?.as_vec2();
        Some(pos2(pixel.x, pixel.y) / self.painter.pixels_per_point())
    }

    /// How long a point of the interface is, as far away as this.
    pub fn metres_per_point(&self, point: DVec3) -> f64 {
        let pixels = f64::from(self.painter.pixels_per_point());
        point.distance(self.view.pose.position) / self.view.focal_px() * pixels
    }

    /// A line through the points, cut where it passes behind the eye.
    pub fn line(&self, points: impl IntoIterator<Item = DVec3>, stroke: impl Into<Stroke>) {
        let (eye, ahead) = (self.view.pose.position, self.view.pose.rotation * DVec3::NEG_Z);
        let ahead_m = |point: DVec3| (point - eye).dot(ahead) - f64::from(NEAR_M);
        let (stroke, mut run, mut last) = (stroke.into(), Vec::new(), None);
        for point in points {
            let last = last.replace(point).unwrap_or(point);
            if (ahead_m(last) > 0.0) != (ahead_m(point) > 0.0) {
                let share = ahead_m(last) / (ahead_m(last) - ahead_m(point));
                run.extend(self.place(last.lerp(point, share)));
            }
            if ahead_m(point) > 0.0 {
                run.extend(self.place(point));
            } else if !run.is_empty() {
                self.painter.line(std::mem::take(&mut run), stroke);
            }
        }
        self.painter.line(run, stroke);
    }

    /// A line with a dark edge, which shows on snow and on tar.
    pub fn bold_line(&self, points: impl IntoIterator<Item = DVec3>, color: Color32) {
        let points = Vec::from_iter(points);
        self.line(points.iter().copied(), (3.5, Color32::from_black_alpha(70)));
        self.line(points, (1.6, color));
    }

    /// A convex shape, unless any of it is behind the eye.
    pub fn fill(&self, corners: &[DVec3], color: Color32) {
        let places: Option<Vec<Pos2>> = corners.iter().map(|&corner| self.place(corner)).collect();
        self.painter
            .extend(places.map(|places| Shape::convex_polygon(places, color, Stroke::NONE)));
    }

    /// A convex face with a rim.
    pub fn face(&self, corners: &[DVec3], color: Color32) {
        self.fill(corners, color.gamma_multiply(0.25));
        self.bold_line(corners.iter().chain(&corners[..1]).copied(), color);
    }

    pub fn dot(&self, point: DVec3, radius: f32, color: Color32) {
        if let Some(at) = self.place(point) {
            self.painter.circle(at, radius, color, (1.0, Color32::from_black_alpha(150)));
        }
    }

    /// Words on a chip, a little way off from the point.
    pub fn tag(&self, point: DVec3, by: Align2, text: &str, color: Color32) {
        if let Some(at) = self.place(point).filter(|&at| self.painter.clip_rect().contains(at)) {
            theme::chip(self.painter, at - by.to_sign() * 9.0, by, &[(Type::Mono, text, color)]);
        }
    }
}
