//! The round map, with north up. Its chart is drawn aside, wider than what shows, and slides under
//! the rim until the viewer has gone far enough to need another.

use super::chart::{Chart, Sheet};
use super::lens::circle;
use super::plate;
use super::theme::{self, CHALK, DIM, EMBER, MARGIN, NIGHT, SAND, Type};
use crate::app::job::Job;
use crate::camera::View;
use crate::physics::Pose;
use crate::world::State;
use egui::epaint::{Mesh, Vertex};
use egui::{
    Align2, Color32, ColorImage, Painter, Pos2, Rect, Shape, TextureHandle, Vec2, pos2, vec2,
};
use glam::{DVec2, DVec3, Vec3Swizzles};
use std::sync::Arc;
use std::time::{Duration, Instant};

const RADIUS: f32 = 76.0;
const RIM: f32 = 4.0;
/// The chart is this many times as wide as what shows.
const SPARE: f64 = 1.5;
/// At first it reaches this far, or so many of the map's cells if that is further.
const REACH_M: f64 = 150.0;
const REACH_CELLS: f64 = 25.0;
const LEAST_REACH_M: f64 = 30.0;
/// In a barrage, new craters are drawn no more often than this.
const REDRAW: Duration = Duration::from_millis(500);
/// Vehicles beyond the rim are shown on it while there are no more than so many.
const MOST_ON_RIM: usize = 24;

#[derive(Default)]
pub struct Minimap {
    /// How often its reach has been doubled.
    doublings: i32,
    drawn: Option<(Arc<Chart>, TextureHandle)>,
    drawing: Job<(Arc<Chart>, ColorImage)>,
    /// When the last chart was asked for, and how much damage there was then.
    asked: Option<(Instant, (usize, u64))>,
}

/// From the world to the window.
struct Round {
    centre: Pos2,
    xz: DVec2,
    reach_m: f64,
}

fn on_screen(xz: DVec2) -> Vec2 {
    vec2(xz.x as f32, xz.y as f32)
}

fn ahead(pose: &Pose) -> Vec2 {
    on_screen((pose.rotation * DVec3::NEG_Z).xz().normalize_or(DVec2::NEG_Y))
}

impl Round {
    fn offset(&self, position: DVec3) -> Vec2 {
        on_screen((position.xz() - self.xz) / self.reach_m) * RADIUS
    }
}

impl Minimap {
    pub fn widen(&mut self, doublings: i32) {
        self.doublings += doublings;
    }

    /// It is centred on `middle`. `own` is the vehicle to pick out.
    pub fn show(
        &mut self,
        painter: &Painter,
        state: &State,
        view: &View,
        middle: DVec3,
        own: Option<usize>,
    ) {
        let centre = painter.clip_rect().left_bottom() + vec2(1.0, -1.0) * (MARGIN + RADIUS + RIM);
        let round = Round { centre, xz: middle.xz(), reach_m: self.reach_m(state, view) };
        self.keep_up(painter, state, &round);
        self.show_chart(painter, &round);
        let rim = circle().skip(1).map(|way| centre + on_screen(way) * (RADIUS + 1.0));
        painter.add(Shape::closed_line(rim.collect(), (RIM, NIGHT)));
        show_sight(painter, &round, view);
        show_vehicles(painter, &round, state, own);

        let north = centre - Vec2::Y * (RADIUS + 1.0);
        plate::paint(painter, Rect::from_pos(north).expand(8.0), 8.0, NIGHT);
        Type::Mono.write(painter, north, Align2::CENTER_CENTER, "N", SAND);
        let across = theme::length(2.0 * round.reach_m);
        let south = centre + Vec2::Y * (RADIUS + 1.0);
        let label = Type::Caption.set(painter, &across, DIM);
        let room = Rect::from_center_size(south, label.size());
        plate::paint(painter, room.expand2(vec2(6.0, 2.0)), 8.0, NIGHT);
        painter.galley(room.min, label, DIM);
    }

    /// It doubles as the eye climbs, and goes no further than shows the whole map.
    fn reach_m(&mut self, state: &State, view: &View) -> f64 {
        let (grid, eye) = (state.terrain.grid(), view.pose.position);
        let near_m = REACH_M.max(REACH_CELLS * grid.cell_m.min_element());
        let doublings = |reach_m: f64| (reach_m / near_m).log2().ceil() as i32;
        let climbed = doublings((eye.y - grid.height(eye.xz())).max(near_m));
        let least = doublings(LEAST_REACH_M);
        let most = doublings(grid.half_extent_m().max_element()).max(least);
        self.doublings = self.doublings.clamp(least.min(0), most.max(0));
        near_m * f64::from((self.doublings + climbed).clamp(least, most)).exp2()
    }

    fn keep_up(&mut self, painter: &Painter, state: &State, round: &Round) {
        if let Some((land, image)) = self.drawing.take() {
            let texture = painter.ctx().load_texture("chart", image, egui::TextureOptions::LINEAR);
            self.drawn = Some((land, texture));
        }
        let side_m = 2.0 * SPARE * round.reach_m;
        let texels = (2.0 * SPARE * f64::from(RADIUS * painter.pixels_per_point())) as usize;
        // On whole texels, so that nothing shifts when one chart takes over from another.
        let texel_m = side_m / texels as f64;
        let sheet = Sheet {
            corner: ((round.xz - side_m / 2.0) / texel_m).round() * texel_m,
            side_m,
            texels,
        };
        let serves = |land: &Arc<Chart>| {
            let strayed_m = (land.sheet.corner - sheet.corner).abs().max_element();
            Sheet { corner: sheet.corner, ..land.sheet } == sheet
                && strayed_m < 0.7 * (SPARE - 1.0) * round.reach_m
        };
        let land = self.drawn.as_ref().map(|(land, _)| Arc::clone(land)).filter(serves);
        let standing = state.town.buildings().iter().map(|building| building.standing_volume_m3());
        let damage = (state.blasts.len(), standing.sum::<f64>() as u64);
        let is_stale = |(when, was): (Instant, _)| was != damage && when.elapsed() > REDRAW;
        if !self.drawing.is_running() && (land.is_none() || self.asked.is_some_and(is_stale)) {
            self.asked = Some((Instant::now(), damage));
            let state = state.clone();
            self.drawing = Job::start(move || {
                let land = land.unwrap_or_else(|| Arc::new(Chart::of_land(&state, sheet)));
                let image = Chart::clone(&land).marked(&state);
                (land, image)
            });
        }
    }

    fn show_chart(&self, painter: &Painter, round: &Round) {
        let Some((land, texture)) = &self.drawn else { return };
        let mut mesh = Mesh::with_texture(texture.id());
        mesh.vertices.extend(circle().map(|way| {
            let uv = (round.xz + way * round.reach_m - land.sheet.corner) / land.sheet.side_m;
            let pos = round.centre + on_screen(way) * RADIUS;
            Vertex { pos, uv: pos2(uv.x as f32, uv.y as f32), color: Color32::WHITE }
        }));
        let last = mesh.vertices.len() as u32 - 2;
        plate::fill(&mut mesh, [0, last], 1);
        painter.add(mesh);
    }
}

/// A wedge of light, from the eye and as wide as the picture.
fn show_sight(painter: &Painter, round: &Round, view: &View) {
    const SIDES: u32 = 6;
    let eye = round.offset(view.pose.position);
    let reach = (RADIUS - eye.length()).min(0.7 * RADIUS);
    if reach <= 0.0 {
        return;
    }
    let mut mesh = Mesh::default();
    mesh.colored_vertex(round.centre + eye, Color32::from_white_alpha(110));
    for side in 0..=SIDES {
        let aside = (2.0 * side as f32 / SIDES as f32 - 1.0) * view.corner().x.atan() as f32;
        let way = Vec2::angled(ahead(&view.pose).angle() + aside);
        mesh.colored_vertex(round.centre + eye + way * reach, Color32::TRANSPARENT);
    }
    (1..=SIDES).for_each(|side| mesh.add_triangle(0, side, side + 1));
    painter.add(mesh);
}

fn show_vehicles(painter: &Painter, round: &Round, state: &State, own: Option<usize>) {
    let others = state.vehicles.iter().enumerate().filter(|&(index, _)| Some(index) != own);
    let others =
        others.map(|(_, vehicle)| (vehicle.pose(), vehicle.wrecked_at().map_or(CHALK, |_| EMBER)));
    let remotes = state.remotes.all().iter().map(|remote| {
        let [red, green, blue] = remote.guise.force.color();
        (remote.posture.pose, Color32::from_rgb(red, green, blue))
    });
    let own = own.map(|index| (state.vehicles[index].pose(), SAND, 7.0));
    let all: Vec<_> =
        others.chain(remotes).map(|(pose, color)| (pose, color, 4.5)).chain(own).collect();
    for &(pose, color, size) in &all {
        let (offset, way) = (round.offset(pose.position), ahead(&pose) * size);
        if offset.length() < RADIUS - size {
            let (at, aside) = (round.centre + offset, way.rot90() * 0.7);
            let corners = vec![at + way * 1.1, at - way * 0.8 - aside, at - way * 0.8 + aside];
            painter.add(Shape::convex_polygon(corners, color, (1.0, NIGHT)));
        } else if all.len() <= MOST_ON_RIM {
            painter.circle(round.centre + offset.normalized() * RADIUS, 2.5, color, (1.0, NIGHT));
        }
    }
}
