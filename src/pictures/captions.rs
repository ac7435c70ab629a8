//! The clock, and the names of what is in sight. They are painted on the finished picture, so no
//! name ever reaches ffmpeg's command line.

use super::lettering::{self, Lettering, Line};
use super::reel::Shown;
use super::{Shot, Take};
use crate::scenario::quoted;
use clap::ValueEnum;
use egui::{Pos2, Rect, Vec2};
use glam::DVec3;

/// The letters' height as a share of the picture's, and its limits in pixels.
const LETTERS: f32 = 1.0 / 44.0;
const LETTERS_PX: (f32, f32) = (10.0, 64.0);
const CLOCK_LETTERS: f32 = 1.5;
const VEHICLE_INK: [u8; 3] = [255, 214, 110];
const INK: [u8; 3] = [240, 240, 235];
/// A name's stalk starts this far above its owner.
const ABOVE_M: f64 = 0.3;
/// A building that is narrower than this many letters' heights goes unnamed.
const LEAST_BUILDING: f64 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Overlay {
    /// The time, at the top left
    Clock,
    /// Of the vehicles and buildings in sight
    Names,
}

pub struct Captions {
    overlays: Vec<Overlay>,
    lettering: Lettering,
}

struct Caption {
    line: Line,
    plate: Rect,
    /// How far below the plate's middle it points.
    stalk_px: f32,
    ink: [u8; 3],
}

impl Captions {
    pub fn new(overlays: &[Overlay]) -> Self {
        Self { overlays: overlays.into(), lettering: Lettering::new() }
    }

    /// Leaves depth, labels and instances as they are.
    pub fn add_to(&mut self, shot: &mut Shot) {
        let take = &shot.take;
        let letters_px =
            (take.view.size.y as f32 * LETTERS).round().clamp(LETTERS_PX.0, LETTERS_PX.1);
        let mut captions = Vec::new();
        if self.overlays.contains(&Overlay::Clock) {
            let line = self
                .lettering
                .line(clock(take.frame().time()), (CLOCK_LETTERS * letters_px).round());
            let plate = Rect::from_min_size(Pos2::new(letters_px, letters_px), line.size());
            captions.push(Caption { line, plate, stalk_px: 0.0, ink: INK });
        }
        if self.overlays.contains(&Overlay::Names) {
            self.add_names(take, letters_px, &mut captions);
        }
        for picture in [&mut shot.color, &mut shot.wireframe].into_iter().flatten() {
            for Caption { line, plate, stalk_px, ink } in &captions {
                self.lettering.paint(line, plate.min, *ink, picture);
                let stalk = Vec2::new((letters_px / 10.0).round(), *stalk_px);
                lettering::plate(
                    Rect::from_min_size(plate.center_bottom().round(), stalk),
                    0.5,
                    picture,
                );
            }
        }
    }

    /// Where two would overlap, a vehicle's comes before a building's, and then the nearer.
    fn add_names(&mut self, take: &Take, letters_px: f32, captions: &mut Vec<Caption>) {
        let (view, stalk_px) = (&take.view, (0.6 * letters_px).round());
        let whole = Rect::from_min_size(Pos2::ZERO, view.size.as_vec2().to_array().into());
        for (name, top, ink) in owners(take, letters_px.into()) {
            let Some(pixel) = view.pixel_of(top) else { continue };
            let foot = Pos2::from(pixel.as_vec2().to_array());
            if !whole.contains(foot)
                || captions.iter().any(|it| it.plate.expand(stalk_px).contains(foot))
            {
                continue;
            }
            let line = self.lettering.line(quoted(&name), letters_px);
            let corner = foot - Vec2::new(line.size().x / 2.0, line.size().y + stalk_px);
            let plate = Rect::from_min_size(corner.round(), line.size());
            if captions.iter().all(|it| !it.plate.intersects(plate)) && is_in_sight(take, top) {
                captions.push(Caption { line, plate, stalk_px, ink });
            }
        }
    }
}

/// Each name, the point over its owner, and its ink.
fn owners(take: &Take, letters_px: f64) -> Vec<(String, DVec3, [u8; 3])> {
    let distance_m = |point: DVec3| point.distance(take.view.pose.position);
    let over = |foot: DVec3, size_m: DVec3| foot + DVec3::Y * (size_m.y + ABOVE_M);
    let vehicles = take.vehicles().map(|Shown { vehicle, pose, .. }| {
        (vehicle.name().to_owned(), over(pose.position, vehicle.size_m()), VEHICLE_INK)
    });
    let buildings = take.state.town.buildings().iter().filter_map(|building| {
        let (foot, size_m) = (building.pose().position, building.size_m());
        let across_px = size_m.max_element() * take.view.focal_px() / distance_m(foot);
        let standing = building.standing_volume_m3() / building.volume_m3();
        (across_px > LEAST_BUILDING * letters_px)
            .then(|| (building.name().to_owned(), over(foot, size_m * standing), INK))
    });
    let mut owners: Vec<_> = vehicles.chain(buildings).collect();
    owners.sort_by_key(|&(_, top, ink)| (ink == INK, distance_m(top).to_bits()));
    owners
}

fn is_in_sight(take: &Take, point: DVec3) -> bool {
    let (state, eye) = (&take.state, take.view.pose.position);
    let (direction, distance_m) = (point - eye).normalize_and_length();
    let blocked = state.raycast(eye, direction, distance_m);
    blocked.or_else(|| state.terrain.raycast(eye, direction, distance_m)).is_none()
}

/// Minutes, seconds and hundredths, and hours once there are any.
fn clock(time: f64) -> String {
    let hundredths = (time * 100.0).round() as u64;
    let (minutes, seconds) = (hundredths / 6000, hundredths / 100 % 60);
    let hours = if minutes < 60 { String::new() } else { format!("{}:", minutes / 60) };
    format!("{hours}{:02}:{seconds:02}.{:02}", minutes % 60, hundredths % 100)
}
