//! What all vehicles of one kind share: a model, and its blueprint's figures with those that were
//! left open worked out from the model.

mod fit;
mod gear;
mod load;
mod machinery;
mod rounds;

pub(super) use gear::Roller;
pub(super) use load::CLODS;
pub(super) use machinery::{Frame, Hold, Joint, Linkage, Pin};

use crate::model::{Model, Part};
use crate::scenario::{Blueprint, Engine, Gear, Look, Parts, Running, Soil, Springs};
use glam::DVec3;
use std::sync::Arc;

/// A look is made as long as its kind, unless that would make it this many times as wide.
const WIDEST_LOOK: f64 = 1.4;
/// The centre of mass is at most this share of the distance between the left and right wheels
/// above them, unless the file says otherwise.
const STEADY: f64 = 0.43;

/// What moves a part of the model.
#[derive(Clone, Debug)]
pub(super) enum Role {
    Rides(Frame),
    Wheel(Roller),
    Axle,
    /// By its place in a loop of links, whose pivots are these.
    Link {
        side: usize,
        slot: usize,
        pivots: Arc<[DVec3]>,
    },
    Load,
    Clod(usize),
}

/// Its points are in the model's frame.
#[derive(Debug)]
pub(super) struct Kind {
    pub model: Model,
    /// One for each part of the model.
    pub roles: Vec<Role>,
    pub mass_kg: f64,
    pub size_m: DVec3,
    /// On the ground or the water, midway between the treads.
    pub origin: DVec3,
    pub centre_of_mass_m: f64,
    pub drag_area_m2: f64,
    pub wrecked_within_m: f64,
    pub eye: Pin,
    pub intake: DVec3,
    pub running: Running,
    /// Where it stands, from the origin: left front, right front, left rear, right rear.
    pub treads: [DVec3; 4],
    /// At the front and at the rear.
    pub tread_widths_m: [f64; 2],
    pub springs: Springs,
    pub engine: Engine,
    /// Spheres, each as its offset from the centre of mass and its radius.
    pub hull: Vec<(DVec3, f64)>,
    /// The hull lies within this distance of the centre of mass.
    pub reach_m: f64,
    pub joints: Vec<Joint>,
    pub linkages: Vec<Linkage>,
    pub hold: Option<Hold>,
}

impl Kind {
    /// Its load is of this `soil`.
    pub fn new(blueprint: &Blueprint, look: Option<&Look>, soil: Soil) -> Self {
        let model = match blueprint.length {
            Some(length_m) => fit::fit(&blueprint.model, blueprint.backwards, length_m, f64::MAX),
            None => Model::clone(&blueprint.model),
        };
        let mut kind = Self::of(model, blueprint);
        machinery::install(&mut kind, blueprint);
        match look {
            Some(look) => kind.disguised(blueprint, look),
            None => load::add_parts(kind, soil),
        }
    }

    /// With no moving parts but its running gear.
    fn of(mut model: Model, blueprint: &Blueprint) -> Self {
        let [min, max] = model.bounds().map(|corner| corner.as_dvec3());
        let size_m = blueprint.size.unwrap_or((max - min).max(DVec3::splat(0.2)));
        let gear::Stance { roles, origin, treads, tread_widths_m, belly_m } =
            gear::stance(&mut model, &blueprint.gear, size_m);
        // A body that is smaller than its stance would have too little inertia for its springs.
        let size_m = size_m.max(2.0 * treads[3]);
        let centre_of_mass_m = blueprint
            .centre_of_mass_height
            .unwrap_or((0.4 * size_m.y + belly_m.min(0.0)).min(STEADY * 2.0 * treads[1].x));
        let centre = origin + DVec3::Y * centre_of_mass_m;
        let hull: Vec<_> = match &blueprint.hull[..] {
            [] => boxy_hull(size_m, belly_m).map(|(at, r)| (origin + at - centre, r)).collect(),
            hull => hull.iter().map(|&(at, radius_m)| (at - centre, radius_m)).collect(),
        };
        let (intake, drag_area_m2) = match blueprint.gear.running {
            Running::Afloat { draught, .. } => {
                (DVec3::new(0.0, -draught, 0.45 * size_m.z), 0.04 * draught * size_m.x)
            }
            _ => (DVec3::Y * 0.65 * size_m.y, 0.8 * size_m.x * size_m.y),
        };
        Self {
            model,
            roles,
            mass_kg: blueprint.mass,
            size_m,
            origin,
            centre_of_mass_m,
            drag_area_m2: blueprint.drag_area.unwrap_or(drag_area_m2),
            wrecked_within_m: blueprint.wrecked_within,
            eye: Pin { frame: Frame::BODY, at: origin.with_y(max.y + 0.3) },
            intake: blueprint.engine.intake.unwrap_or(origin + intake),
            running: blueprint.gear.running,
            treads,
            tread_widths_m,
            springs: blueprint.springs,
            engine: blueprint.engine.clone(),
            reach_m: hull.iter().map(|(at, radius_m)| at.length() + radius_m).fold(0.0, f64::max),
            hull,
            joints: Vec::new(),
            linkages: Vec::new(),
            hold: None,
        }
    }

    /// It takes the look's size and stands on the look's wheels, so that what is seen is what
    /// touches the ground. Its joints and its hold work on, unseen.
    fn disguised(self, blueprint: &Blueprint, look: &Look) -> Self {
        let model =
            fit::fit(&look.model, look.backwards, self.size_m.z, WIDEST_LOOK * self.size_m.x);
        let mut open = Blueprint { size: None, centre_of_mass_height: None, ..blueprint.clone() };
        open.engine.intake = None;
        open.hull.clear();
        open.gear = Gear::bare(blueprint.gear.running);
        Self { joints: self.joints, hold: self.hold, ..Self::of(model, &open) }
    }

    /// The centre of mass, from the origin.
    pub fn centre(&self) -> DVec3 {
        DVec3::Y * self.centre_of_mass_m
    }

    pub fn wheelbase_m(&self) -> f64 {
        self.treads[2].z - self.treads[0].z
    }

    pub fn track_m(&self) -> f64 {
        self.treads[1].x - self.treads[0].x
    }

    pub fn has_tracks(&self) -> bool {
        matches!(self.running, Running::Tracks { .. })
    }

    /// None for what is not a boat.
    pub fn draught_m(&self) -> Option<f64> {
        if let Running::Afloat { draught, .. } = self.running { Some(draught) } else { None }
    }
}

/// Spheres in rows along the sides of a box that stands on `belly_m`, and at its roof's corners.
fn boxy_hull(size_m: DVec3, belly_m: f64) -> impl Iterator<Item = (DVec3, f64)> {
    const MOST_A_SIDE: f64 = 12.0;
    let roof_m = size_m.y + belly_m.min(0.0);
    let radius_m = (size_m.x.min(size_m.z) / 4.0).min((roof_m - belly_m) / 2.0).max(0.05);
    let (half, low_m) = (size_m / 2.0 - radius_m, belly_m + radius_m);
    let steps = (half.z / radius_m / 1.2).ceil().clamp(1.0, MOST_A_SIDE);
    let sides =
        (0..=steps as u32).map(move |k| (low_m, half.z * (2.0 * f64::from(k) / steps - 1.0)));
    let roof = [-0.6, 0.6].map(|way| (roof_m - radius_m, way * half.z));
    let pairs =
        sides.chain(roof).flat_map(move |(y, z)| [-half.x, half.x].map(|x| DVec3::new(x, y, z)));
    pairs.chain([-half.z, half.z].map(|z| DVec3::new(0.0, low_m, z))).map(move |at| (at, radius_m))
}

/// The parts that have any of these names, each with its index.
fn named<'a>(model: &'a Model, names: &'a [Parts]) -> impl Iterator<Item = (usize, &'a Part)> {
    let parts = model.parts.iter().enumerate();
    parts.filter(|(_, part)| names.iter().any(|names| names.include(&part.name)))
}

/// A part's vertices, in the model's frame.
fn points(part: &Part) -> impl Iterator<Item = DVec3> {
    part.mesh.vertices.iter().map(|vertex| (part.pivot + vertex.position).as_dvec3())
}
