//! What is odd about where vehicles start.

use super::{Surroundings, Traffic, Vehicle, collide};
use crate::physics::Footprint;
use crate::scenario::Building;
use crate::scenery::Scenery;
use crate::terrain;
use glam::{DVec2, IVec2, Vec3Swizzles};

/// A vehicle by its index, what is wrong with its place, and what to do about it.
pub struct Misplaced {
    pub vehicle: usize,
    pub message: String,
    pub remedy: &'static str,
}

/// Those that start in a building, a prop or each other, or on the wrong side of the shore.
pub fn misplaced(
    vehicles: &[Vehicle],
    buildings: &[Building],
    scenery: &Scenery,
    around: &Surroundings,
) -> Vec<Misplaced> {
    let traffic = Traffic::of(vehicles);
    let odd = |(index, vehicle): (usize, &Vehicle)| {
        let at = vehicle.body.pose.position.xz();
        let earlier = traffic.near(at, vehicle.kind.size_m.max_element()).map(|other| other.index);
        let other = earlier
            .filter(|&k| k < index && collide::overlap(vehicle, &vehicles[k]).is_some())
            .min();
        let ground_m = around.terrain.height(at);
        let (place, remedy) = if let Some(building) =
            buildings.iter().find(|one| vehicle.is_in(one))
        {
            (format!("inside the building `{}`", building.name), "move it clear of the walls")
        } else if vehicle.is_in_a_prop(scenery) {
            ("inside a prop".into(), "move it clear of the prop")
        } else if let Some(other) = other {
            (
                format!("inside the vehicle `{}`", vehicles[other].name),
                "give each an `at` of its own",
            )
        } else if vehicle.kind.draught_m().is_none() {
            let depth_m =
                around.sea.map(|sea| sea.level_m - ground_m).filter(|&depth_m| depth_m > 0.3)?;
            (format!("in {depth_m:.1} m of water"), "move it ashore, or give it `kind: Boat`")
        } else if vehicle.kind.can_go(ground_m, around) {
            return None;
        } else if around.sea.is_some() {
            ("aground".into(), "move it to deeper water")
        } else {
            (
                "aground".into(),
                "a boat needs water: use `Coast` ground, or a `sea` above the ground",
            )
        };
        Some(Misplaced {
            vehicle: index,
            message: format!("`{}` starts {place}", vehicle.name),
            remedy,
        })
    };
    vehicles.iter().enumerate().filter_map(odd).collect()
}

impl Vehicle {
    fn is_in(&self, building: &Building) -> bool {
        self.seen(0).footprint().overlap_m(&Footprint::of(building)) > 0.0
    }

    /// A prop is only a skin, so one that it stands wholly inside, as a shed, does not count.
    fn is_in_a_prop(&self, scenery: &Scenery) -> bool {
        let (pose, half_m) = (self.pose(), self.kind.size_m / 2.0);
        let radius_m = half_m.min_element();
        terrain::points(IVec2::new(-1, -3), IVec2::new(1, 3)).any(|at| {
            let across_m = (half_m.xz() - radius_m) * at.as_dvec2() / DVec2::new(1.0, 3.0);
            let centre = pose.point(across_m.extend(half_m.y).xzy());
            scenery.touch(centre, radius_m).is_some()
        })
    }
}
