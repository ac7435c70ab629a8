//! The running gear, measured from the model. However many wheels it has, a vehicle stands on four
//! treads: the corners of the rectangle that its outermost wheels mark on the ground.

use super::{Frame, Role, named, points, rounds};
use crate::mesh::bounds;
use crate::model::Model;
use crate::scenario::{Gear, Running};
use glam::DVec3;
use std::sync::Arc;

/// A wheel whose lowest point is within this share of its radius of the lowest wheel's is on the
/// ground. Others are idlers and sprockets.
const GROUNDED: f64 = 0.3;
/// A tyre is at most this many radii wide. What is wider is a roller across the vehicle.
const WIDEST_TYRE: f64 = 1.3;

/// A part that rolls.
#[derive(Clone, Copy, Debug)]
pub(in crate::vehicle) struct Roller {
    pub hub: DVec3,
    pub radius_m: f64,
    /// The tread that it rolls and steers with.
    pub tread: usize,
}

pub(super) struct Stance {
    pub roles: Vec<Role>,
    pub origin: DVec3,
    pub treads: [DVec3; 4],
    pub tread_widths_m: [f64; 2],
    /// The height of its underside over the origin.
    pub belly_m: f64,
}

#[derive(Clone, Copy)]
struct Wheel {
    part: usize,
    hub: DVec3,
    radius_m: f64,
    width_m: f64,
}

/// Wheels that the `gear` does not name are looked for, and become parts of their own.
pub(super) fn stance(model: &mut Model, gear: &Gear, size_m: DVec3) -> Stance {
    let parts: Vec<usize> = match gear.running {
        Running::Afloat { .. } => Vec::new(),
        _ if gear.wheels.is_empty() => rounds::part_wheels(model).collect(),
        _ => named(model, &gear.wheels).map(|(index, _)| index).collect(),
    };
    let wheels: Vec<Wheel> = parts.into_iter().map(|part| Wheel::of(model, part)).collect();
    let mut stance = on_wheels(model, &wheels, gear.running, size_m)
        .unwrap_or_else(|| on_belly(model, gear.running, size_m));
    stance.roles = vec![Role::Rides(Frame::BODY); model.parts.len()];
    for Wheel { part, hub, radius_m, width_m } in wheels {
        let at = hub - stance.origin;
        let steers = at.z < stance.treads[0].z + radius_m && at.x.abs() > width_m / 2.0;
        let tread = usize::from(at.x > 0.0) + if steers { 0 } else { 2 };
        stance.roles[part] = Role::Wheel(Roller { hub, radius_m, tread });
    }
    named(model, &gear.axles).for_each(|(part, _)| stance.roles[part] = Role::Axle);
    for links in gear.links.chunks(1) {
        let pivots: Arc<[DVec3]> =
            named(model, links).map(|(_, part)| part.pivot.as_dvec3()).collect();
        let side = usize::from(pivots[0].x > stance.origin.x);
        for (slot, (part, _)) in named(model, links).enumerate() {
            stance.roles[part] = Role::Link { side, slot, pivots: Arc::clone(&pivots) };
        }
    }
    stance
}

impl Wheel {
    fn of(model: &Model, part: usize) -> Self {
        let [min, max] = bounds(points(&model.parts[part]));
        let radius_m = ((max.y - min.y) / 2.0).max(0.01);
        Self { part, hub: min.midpoint(max), radius_m, width_m: max.x - min.x }
    }

    fn bottom_m(&self) -> f64 {
        self.hub.y - self.radius_m
    }

    fn tyre_width_m(&self) -> f64 {
        self.width_m.clamp(0.1 * self.radius_m, WIDEST_TYRE * self.radius_m)
    }
}

/// None if the wheels are too close together to stand on.
fn on_wheels(model: &Model, wheels: &[Wheel], running: Running, size_m: DVec3) -> Option<Stance> {
    let lowest_m = wheels.iter().map(Wheel::bottom_m).reduce(f64::min)?;
    let grounded = wheels.iter().filter(|one| one.bottom_m() < lowest_m + GROUNDED * one.radius_m);
    let front = grounded.clone().min_by(|a, b| a.hub.z.total_cmp(&b.hub.z))?;
    let rear = grounded.clone().max_by(|a, b| a.hub.z.total_cmp(&b.hub.z))?;
    let tyres = grounded.flat_map(|wheel| {
        let out = DVec3::X * (wheel.width_m - wheel.tyre_width_m()).max(0.0) / 2.0;
        [wheel.hub - out, wheel.hub + out]
    });
    let [min, max] = bounds(tyres);
    let half = (max - min) / 2.0;
    let (ground_m, tread_widths_m) = match running {
        Running::Tracks { width, .. } => {
            (f64::from(model.bounds()[0].y), [width.unwrap_or(size_m.x / 6.0); 2])
        }
        _ => (lowest_m, [front, rear].map(Wheel::tyre_width_m)),
    };
    (half.x > 0.15 * size_m.x && half.z > 0.15 * size_m.z).then(|| Stance {
        roles: Vec::new(),
        origin: min.midpoint(max).with_y(ground_m),
        treads: corners(half),
        tread_widths_m,
        belly_m: (front.hub.y - ground_m).min(0.3 * size_m.y),
    })
}

/// For a boat, or a model without wheels.
fn on_belly(model: &Model, running: Running, size_m: DVec3) -> Stance {
    let [min, max] = model.bounds().map(|corner| corner.as_dvec3());
    let (sunk_m, belly_m, width_m) = match running {
        Running::Afloat { draught, .. } => (draught, -draught, 0.0),
        Running::Tracks { width, .. } => (0.0, 0.2 * size_m.y, width.unwrap_or(size_m.x / 6.0)),
        Running::Wheels { .. } => (0.0, 0.2 * size_m.y, size_m.x / 8.0),
    };
    // A boat that is modelled about its waterline keeps it.
    let level_m = if min.y < -0.5 * sunk_m && sunk_m > 0.0 { 0.0 } else { min.y + sunk_m };
    Stance {
        roles: Vec::new(),
        origin: min.midpoint(max).with_y(level_m),
        treads: corners(size_m * DVec3::new(0.38, 0.0, 0.31)),
        tread_widths_m: [width_m; 2],
        belly_m,
    }
}

fn corners(half: DVec3) -> [DVec3; 4] {
    [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)].map(|(x, z)| half * DVec3::new(x, 0.0, z))
}
