//! Remote entities on the GPU. They come and go, so each frame lists them afresh. Only the few that
//! are nearest have their wheels and turrets placed; the rest are one rigid piece, or just a marker.

use super::copies::{Copies, Posed};
use super::models::{Kind, fused};
use super::pipeline::Style;
use super::{Class, Frame, Gpu, Output, Settings, markers};
use crate::model::Model;
use crate::physics::Pose;
use crate::remote::{Force, Remote};
use crate::vehicle::Vehicle;
use crate::world::State;
use glam::DVec3;
use rustc_hash::{FxHashMap, FxHashSet};

/// The nearest so many have moving parts, if they are this many pixels long.
const MOST_ARTICULATED: usize = 100;
const ARTICULATED_PX: f64 = 24.0;
/// One is left to its marker if so many are nearer, or if it is shorter than so many tolerances.
const MOST_MODELLED: usize = 1000;
const LEAST_TOLERANCES: f64 = 3.0;
/// One that is out of view but nearer than this may still throw its shadow into it.
const SHADOWING_M: f64 = 150.0;
/// A marker's radius over a vehicle and in place of one, and the least that each may be as a share
/// of the picture's height.
const MARKER: (f64, f64) = (0.15, 0.008);
const SYMBOL: (f64, f64) = (0.6, 0.011);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Look {
    /// Each by the address of its model.
    Articulated(usize),
    Rigid(usize),
    Marker(Force),
}

pub struct Remotes {
    /// Each is made when it is first needed.
    kinds: Vec<(Look, Kind)>,
    places: FxHashMap<Look, usize>,
    output: Output,
    least_px: f64,
}

/// An entity at the moment of a frame.
struct Sighted<'a> {
    remote: &'a Remote,
    before: &'a Remote,
    index: u16,
    pose: Pose,
    /// The metres that a pixel spans there.
    pixel_m: f64,
    length_px: f64,
}

/// Those that remote entities may wear, beside the usual one.
pub fn styles(state: &State) -> impl Iterator<Item = Style> {
    let vehicles = state.scenario.dis.entities.iter().filter_map(|row| row.1.as_ref());
    vehicles.flat_map(|vehicle| &vehicle.model().materials).map(Style::of)
}

impl Remotes {
    pub fn new(settings: &Settings) -> Self {
        let least_px =
            if settings.full_detail { 0.0 } else { LEAST_TOLERANCES * settings.tolerance_px };
        Self { kinds: Vec::new(), places: FxHashMap::default(), output: settings.output, least_px }
    }

    pub fn prepare(&mut self, gpu: &Gpu, frame: &Frame, number: u64) {
        self.kinds.iter_mut().for_each(|(_, kind)| kind.copies.shown = 0);
        let (mut sighted, mut marked) = (sight(frame), FxHashSet::default());
        sighted.sort_by_cached_key(|it| it.pixel_m.to_bits());
        let cell_px = MARKER.1 * f64::from(frame.view.size.y);
        let mut modelled = 0;
        for it in &sighted {
            let form = &frame.state.forms()[it.remote.form()];
            let is_modelled =
                !form.is_symbol && it.length_px > self.least_px && modelled < MOST_MODELLED;
            if is_modelled && modelled < MOST_ARTICULATED && it.length_px > ARTICULATED_PX {
                self.articulate(gpu, frame, number, it);
            } else if is_modelled {
                self.place_whole(gpu, number, it, &form.vehicle);
            }
            modelled += usize::from(is_modelled);
            // Of a force's markers that would all but hide each other, only the nearest is drawn.
            let cell = frame.view.pixel_of(it.pose.position).map(|at| (at / cell_px).as_ivec2());
            if !marked.insert((cell, it.remote.guise.force)) {
                continue;
            }
            if form.is_symbol {
                self.mark(gpu, frame, number, it, SYMBOL, 0.0);
            } else if self.output == Output::Color {
                self.mark(gpu, frame, number, it, MARKER, 1.3 * form.vehicle.size_m().y);
            }
        }
        self.kinds.iter_mut().for_each(|(_, kind)| kind.copies.upload(gpu));
    }

    pub fn models(&self) -> impl Iterator<Item = &Copies> {
        let models = self.kinds.iter().filter(|(look, _)| !matches!(look, Look::Marker(_)));
        models.map(|(_, kind)| &kind.copies)
    }

    /// They cast no shadows.
    pub fn markers(&self) -> impl Iterator<Item = &Copies> {
        let markers = self.kinds.iter().filter(|(look, _)| matches!(look, Look::Marker(_)));
        markers.map(|(_, kind)| &kind.copies)
    }

    /// The kind with a look, and the number of one more copy of it.
    fn another(
        &mut self,
        gpu: &Gpu,
        look: Look,
        model: impl FnOnce() -> Model,
    ) -> (&mut Kind, usize) {
        let place = *self.places.entry(look).or_insert_with(|| {
            self.kinds.push((look, Kind::new(gpu, &model(), 0, Class::Vehicle)));
            self.kinds.len() - 1
        });
        let kind = &mut self.kinds[place].1;
        let copy = kind.copies.add(gpu);
        (kind, copy)
    }

    fn place_whole(&mut self, gpu: &Gpu, number: u64, it: &Sighted, vehicle: &Vehicle) {
        let model = vehicle.model();
        let (kind, copy) = self.another(gpu, Look::Rigid(address(model)), || fused(model));
        let (pivot, radius) = kind.parts[0];
        let pose = Pose { position: it.pose.point(vehicle.in_own_frame(pivot)), ..it.pose };
        kind.copies.place(copy, number, std::iter::once(it.part(pose, radius, 1.0)));
    }

    fn articulate(&mut self, gpu: &Gpu, frame: &Frame, number: u64, it: &Sighted) {
        let posture = it.before.posture.lerp(&it.remote.posture, frame.fraction);
        let vehicle = it.remote.vehicle_in(&posture, frame.state.forms(), frame.time());
        let model = vehicle.model();
        let (Kind { copies, parts }, copy) =
            self.another(gpu, Look::Articulated(address(model)), || model.clone());
        let placings = vehicle.part_poses().into_iter().zip(vehicle.part_scales());
        let part = |((pose, scale), &(_, radius)): (_, &(_, f32))| it.part(pose, radius, scale);
        copies.place(copy, number, placings.zip(&*parts).map(part));
    }

    /// Its foot is `over_m` above the entity.
    fn mark(
        &mut self,
        gpu: &Gpu,
        frame: &Frame,
        number: u64,
        it: &Sighted,
        (radius_m, least_share): (f64, f64),
        over_m: f64,
    ) {
        let radius_m = radius_m.max(least_share * f64::from(frame.view.size.y) * it.pixel_m);
        let (force, rotation) = (it.remote.guise.force, frame.view.pose.rotation);
        // From any side it shows clear above the entity, and in front of the ground there.
        let aside = rotation * DVec3::new(0.0, 1.3, 1.0) * radius_m;
        let at = it.pose.position;
        // A submarine's floats over it.
        let position = at.with_y(frame.state.at_least_sea(at.y + over_m)) + aside;
        let (kind, copy) = self.another(gpu, Look::Marker(force), || markers::model(force));
        let part = it.part(Pose { position, rotation }, kind.parts[0].1, radius_m as f32);
        kind.copies.place(copy, number, std::iter::once(Posed { soot: 0.6 * part.soot, ..part }));
    }
}

impl Sighted<'_> {
    fn part(&self, pose: Pose, radius: f32, scale: f32) -> Posed {
        Posed { pose, radius, scale, soot: self.remote.guise.soot(), index: self.index }
    }
}

fn address(model: &Model) -> usize {
    std::ptr::from_ref(model).addr()
}

/// Those that may show in a frame.
fn sight<'a>(frame: &Frame<'a>) -> Vec<Sighted<'a>> {
    let &Frame { previous, state, fraction, ref view } = frame;
    let (frustum, focal_px) = (view.frustum(), view.focal_px());
    let mut earlier = previous.remotes.all().iter().peekable();
    let sighted = |(remote, index): (&'a Remote, usize)| {
        while earlier.next_if(|before| before.id < remote.id).is_some() {}
        let before = earlier.next_if(|before| before.id == remote.id).unwrap_or(remote);
        let at = remote.posture.pose.position;
        let distance_m = at.distance(view.pose.position);
        let length_m = state.forms()[remote.form()].vehicle.size_m().max_element();
        let reach_m = length_m + 0.03 * distance_m;
        (distance_m < SHADOWING_M || frustum.touches_sphere(at, reach_m)).then(|| Sighted {
            remote,
            before,
            index: index as u16,
            pose: before.posture.pose.lerp(&remote.posture.pose, fraction),
            pixel_m: distance_m / focal_px,
            length_px: length_m * focal_px / distance_m,
        })
    };
    state.remotes.all().iter().zip(state.vehicles.len()..).filter_map(sighted).collect()
}
