//! The instruments that are always there: the scene and its clock, the place under the cursor, the
//! map, the dial, and the markings over remote entities.

use super::lens::Lens;
use super::theme::{self, CHALK, DIM, MARGIN, SAND, Type};
use super::{dial, plate, toolbar};
use crate::app::scene::Scene;
use crate::geo::{east_north_up, mgrs_of};
use crate::render::Frame;
use crate::world::State;
use egui::{Align2, Color32, Painter, Rect, vec2};
use glam::{DVec3, Vec3Swizzles};

/// The nearest so many are labelled, unless one would cover another.
const MOST_MARKINGS: usize = 40;
const OVER_ROOF_M: f64 = 0.6;
/// A scene's name is cut to so many letters.
const LONGEST_NAME: usize = 40;

/// `spot` is where the cursor meets the world.
pub fn show(lens: &Lens, scene: &mut Scene, fraction: f64, spot: Option<DVec3>) {
    show_title(lens.painter, scene);
    let Scene { player, minimap, workings, .. } = scene;
    let (frame, state) =
        (player.eye.frame(&player.playback, fraction, lens.view.size), player.state());
    show_markings(lens, &frame);
    show_tally(lens.painter, state);
    if let Some(spot) = spot {
        show_place(lens.painter, state, spot, lens.view.pose.position);
        if !player.playback.timeline().replaying && workings.name().is_none() {
            toolbar::show_ring(lens, state, &player.tool, spot);
        }
    }
    let subject = player.subject(state);
    let is_riding = !player.eye.is_free() && player.eye.rig().target(state).is_none();
    let ridden = subject.as_ref().filter(|_| is_riding).map(|vehicle| vehicle.pose().position);
    let middle = ridden.unwrap_or(lens.view.pose.position);
    minimap.show(lens.painter, state, &lens.view, middle, player.vehicle());
    subject.inspect(|vehicle| dial::show(lens.painter, vehicle));
}

fn show_title(painter: &Painter, scene: &Scene) {
    let player = &scene.player;
    let mut facts = vec![theme::clock(player.state().time())];
    facts.extend(player.playback.remark().into_iter().chain(player.eye.name(player.state())));
    let color = if player.playback.remark().is_some() { SAND } else { DIM };
    let name: String = scene.name().chars().take(LONGEST_NAME).collect();
    let lines = [(Type::Body, name.as_str(), CHALK), (Type::Caption, &facts.join(" · "), color)];
    theme::chip(painter, painter.clip_rect().shrink(MARGIN).left_top(), Align2::LEFT_TOP, &lines);
}

/// As it is typed in a scenario.
fn show_place(painter: &Painter, state: &State, spot: DVec3, eye: DVec3) {
    let [east, north, up] = east_north_up(spot).map(|metres| (metres * 10.0).round() / 10.0 + 0.0);
    let mut places = vec![format!("({east:.1}, {north:.1})")];
    let georeference = state.terrain.grid().georeference.as_ref();
    if let Some(degrees) = georeference.and_then(|on| on.latitude_longitude(spot.xz())) {
        places.push(format!("\"{:.6}, {:.6}\"", degrees[0], degrees[1]));
        places.extend(mgrs_of(degrees).map(|mgrs| format!("\"{mgrs}\"")));
    }
    let facts = format!("height {up:.1} m, {} away", theme::length(spot.distance(eye)));
    let lines = places.iter().map(|place| (Type::Mono, place.as_str(), CHALK));
    let lines = Vec::from_iter(lines.chain([(Type::Body, facts.as_str(), DIM)]));
    theme::chip(painter, painter.clip_rect().shrink(MARGIN).right_top(), Align2::RIGHT_TOP, &lines);
}

/// The counts of what DIS has brought.
fn show_tally(painter: &Painter, state: &State) {
    const OVER_DIAL: f32 = 180.0;
    let counts = state.remotes.tally.counts().filter(|&(_, count)| count > 0);
    let counts: Vec<_> = counts
        .map(|(name, count)| {
            format!("{} {:>7}", name.replace('_', " "), theme::count(count as usize))
        })
        .collect();
    if !counts.is_empty() {
        let lines = counts.iter().map(|count| (Type::Mono, count.as_str(), DIM));
        let lines = Vec::from_iter([(Type::Caption, "DIS", SAND)].into_iter().chain(lines));
        let at = painter.clip_rect().shrink(MARGIN).right_bottom() - vec2(0.0, OVER_DIAL);
        theme::chip(painter, at, Align2::RIGHT_BOTTOM, &lines);
    }
}

fn show_markings(lens: &Lens, frame: &Frame) {
    let (eye, window) = (lens.view.pose.position, lens.painter.clip_rect());
    let is_seen = |position| lens.place(position).is_some_and(|at| window.contains(at));
    let remotes = frame.state.remotes.all().iter();
    let mut seen: Vec<_> =
        remotes.filter(|it| !it.is_munition() && is_seen(it.posture.pose.position)).collect();
    seen.sort_by_cached_key(|remote| remote.posture.pose.position.distance(eye).to_bits());
    let mut taken: Vec<Rect> = Vec::new();
    for remote in seen.into_iter().take(MOST_MARKINGS) {
        let before = frame.previous.remotes.get(remote.id).unwrap_or(remote).posture.pose.position;
        let height_m = frame.state.vehicle_of(remote).size_m().y + OVER_ROOF_M;
        let over = before.lerp(remote.posture.pose.position, frame.fraction) + DVec3::Y * height_m;
        let Some(at) = lens.place(over) else { continue };
        let [red, green, blue] = remote.guise.force.color();
        lens.dot(over, 3.0, Color32::from_rgb(red, green, blue));
        let name = Type::Mono.set(lens.painter, &remote.name(), CHALK);
        let rect = Align2::CENTER_BOTTOM.anchor_size(at - vec2(0.0, 9.0), name.size());
        let room = rect.expand2(vec2(5.0, 2.0));
        if !taken.iter().any(|other| other.intersects(room)) {
            plate::paint(lens.painter, room, 4.0, theme::GLASS);
            lens.painter.galley(rect.min, name, CHALK);
            taken.push(room);
        }
    }
}
