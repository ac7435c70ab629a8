//! The ground that a scenario needs kept open. Each clearing is all that lies near a line. Nothing
//! tall stands in it, and woods thin out toward it across a fringe.

use crate::scenario::{Action, Camera, Driver, Place, Scenario, Vehicle};
use crate::terrain::{Stretch, stretches};
use glam::{DVec2, Vec3Swizzles};
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

/// From a trunk to the edge of its crown.
const CROWN_M: f64 = 5.0;
/// A route's driver cuts corners and passes others within this distance of its line.
const LANE_M: f64 = 9.0;
/// A vehicle starts with this much open ground ahead, and room behind for the chase camera.
const RUN_UP_M: f64 = 45.0;
const BEHIND_M: f64 = 8.0;
/// A truck swings wide of its haul, and an excavator heaps soil round its pit.
const HAUL_M: f64 = 26.0;
const PIT_M: f64 = 16.0;
/// A camera's line of sight is kept open this far, where it is low enough to meet a tree.
const SIGHT_M: f64 = 220.0;
const TREE_TOPS_M: f64 = 26.0;
/// So many eyes are each given a view of so many explosions.
const MOST_SPECTACLES: usize = 8;
/// Long lines are cut into about this many stretches, so that each has a tight box.
const MOST_STRETCHES: f64 = 256.0;

#[derive(Clone, Copy)]
struct Clearing {
    line: Stretch,
    radius_m: f64,
    fringe_m: f64,
    /// Not even grass grows this near the line.
    bare_m: f64,
}

/// How a place lies to the clearings.
#[derive(Clone, Copy)]
pub(super) struct Room {
    /// How far it is outside them all; negative within one.
    pub clear_m: f64,
    /// The same for their bare ground.
    pub grassy_m: f64,
    /// From 0 in a clearing to 1 beyond every fringe.
    pub wildness: f32,
}

#[derive(Default)]
pub(super) struct Clearings(RTree<GeomWithData<Rectangle<[f64; 2]>, Clearing>>);

impl Clearings {
    pub fn of(scenario: &Scenario) -> Self {
        let mut all = earthworks(scenario);
        all.extend(structures(scenario));
        all.extend(scenario.vehicles.iter().flat_map(ways));
        all.extend(scenario.cameras.iter().flat_map(|camera| sights(camera, scenario)));
        all.extend(spectacles(scenario));
        let entries = all.into_iter().map(|clearing| {
            let (min, max) = clearing.line.bounds(clearing.radius_m + clearing.fringe_m);
            GeomWithData::new(Rectangle::from_corners(min.into(), max.into()), clearing)
        });
        Self(RTree::bulk_load(entries.collect()))
    }

    pub fn room(&self, xz: DVec2) -> Room {
        let wild = Room { clear_m: f64::MAX, grassy_m: f64::MAX, wildness: 1.0 };
        let near = self.0.locate_in_envelope_intersecting(AABB::from_point(xz.into()));
        near.map(|entry| &entry.data).fold(wild, |room, clearing| {
            let apart_m = clearing.line.distance_m(xz);
            let clear_m = apart_m - clearing.radius_m;
            Room {
                clear_m: room.clear_m.min(clear_m),
                grassy_m: room.grassy_m.min(apart_m - clearing.bare_m),
                wildness: room.wildness.min((clear_m / clearing.fringe_m).max(0.0) as f32),
            }
        })
    }
}

/// A grassy clearing along the line through some points.
fn along(points: &[DVec2], radius_m: f64, fringe_m: f64) -> Vec<Clearing> {
    let length_m: f64 = points.array_windows().map(|[from, to]| from.distance(*to)).sum();
    let lines = stretches(points, (length_m / MOST_STRETCHES).max(4.0 * (radius_m + fringe_m)));
    Vec::from_iter(lines.into_iter().map(|line| Clearing {
        line,
        radius_m,
        fringe_m,
        bare_m: f64::MIN,
    }))
}

fn points(places: &[Place]) -> Vec<DVec2> {
    places.iter().map(Place::xz).collect()
}

fn facing(heading_deg: f64) -> DVec2 {
    DVec2::from_angle(heading_deg.to_radians()).rotate(DVec2::NEG_Y)
}

/// Roads, and the trenches that the scenario will dig.
fn earthworks(scenario: &Scenario) -> Vec<Clearing> {
    let roads = scenario.roads.iter().flat_map(|road| {
        let verges = along(&points(&road.path), road.width / 2.0 + 3.5, 14.0);
        verges.into_iter().map(|verge| Clearing { bare_m: road.width / 2.0 + 0.3, ..verge })
    });
    let trenches = scenario.events.iter().flat_map(|event| match &event.action {
        Action::Trench { path, width, depth } => along(&points(path), width + depth + 3.0, 10.0),
        _ => Vec::new(),
    });
    roads.chain(trenches).collect()
}

/// Buildings and props. Woods stand well back from a building, which leaves it in a meadow.
fn structures(scenario: &Scenario) -> impl Iterator<Item = Clearing> {
    let buildings = scenario.buildings.iter().map(|building| {
        let (width_m, depth_m) = building.size;
        let shape = building.model.as_ref().map(|model| model.size().xz().as_dvec2());
        let depth_m = shape.map_or(depth_m, |size| width_m * size.y / size.x.max(1e-3 * size.y));
        (building.at, building.heading, DVec2::new(width_m, depth_m), 55.0)
    });
    let props = scenario
        .props
        .iter()
        .map(|prop| (prop.at, prop.heading, prop.model.size().xz().as_dvec2() * prop.scale, 12.0));
    buildings.chain(props).map(|(at, heading, size_m, fringe_m)| {
        let long = if size_m.x > size_m.y { facing(heading).perp() } else { facing(heading) };
        let half_m = size_m.min_element() / 2.0;
        let end = long * (size_m.max_element() / 2.0 - 0.5 * half_m);
        let line = Stretch::between(at.xz() - end, at.xz() + end);
        // From there, a corner is 1.12 half-widths away.
        Clearing { line, radius_m: 1.12 * half_m + CROWN_M, fringe_m, bare_m: 1.12 * half_m }
    })
}

/// Where a vehicle starts, and where its driver takes it.
fn ways(vehicle: &Vehicle) -> Vec<Clearing> {
    let (at, ahead) = (vehicle.at.xz(), facing(vehicle.heading));
    let start = along(&[at - ahead * BEHIND_M, at + ahead * RUN_UP_M], LANE_M, 25.0);
    let work = match &vehicle.driver {
        Driver::Player | Driver::Parked => Vec::new(),
        Driver::Route { points: places, first, repeat, .. } => {
            let mut line = points(places);
            let approach = Vec::from_iter([at].into_iter().chain(line.get(*first).copied()));
            line.extend(line.first().copied().filter(|_| *repeat));
            [along(&approach, LANE_M, 10.0), along(&line, LANE_M, 10.0)].concat()
        }
        Driver::Dig { at: pit, .. } => along(&[at, pit.xz()], PIT_M, 20.0),
        Driver::Haul { from, to } => along(&[at, from.xz(), to.xz()], HAUL_M, 20.0),
    };
    [start, work].concat()
}

/// Where a camera goes, and the near part of its line of sight from each waypoint.
fn sights(camera: &Camera, scenario: &Scenario) -> Vec<Clearing> {
    let followed = scenario.vehicles.iter().find(|it| camera.follow.as_ref() == Some(&it.name));
    let target = followed.map_or(camera.look_at, |vehicle| vehicle.at).xz();
    let waypoints = camera.path.iter().map(|waypoint| (waypoint.at.xz(), waypoint.height));
    let stations = Vec::from_iter([(camera.at.xz(), camera.height)].into_iter().chain(waypoints));
    let moves = stations.array_windows().map(|[from, to]| (*from, *to));
    let looks = stations.iter().map(|&station| (station, (target, camera.look_height)));
    let looks = looks
        .filter_map(below_tree_tops)
        .map(|[near, far]| [near, near + (far - near).clamp_length_max(SIGHT_M)]);
    let lines = moves.filter_map(below_tree_tops).chain(looks);
    lines.flat_map(|line| along(&line, CROWN_M + 6.0, 30.0)).collect()
}

/// The lines from the player and the cameras to the first explosions, which are meant to be seen.
fn spectacles(scenario: &Scenario) -> Vec<Clearing> {
    let players = scenario.vehicles.iter().filter(|it| matches!(it.driver, Driver::Player));
    let cameras = scenario.cameras.iter().map(|camera| (camera.at.xz(), camera.height));
    let eyes = players.map(|vehicle| (vehicle.at.xz(), 0.0)).chain(cameras).take(MOST_SPECTACLES);
    let blasts = scenario.events.iter().filter_map(|event| match event.action {
        Action::Explosion { at, .. } => Some((at.xz(), 0.0)),
        _ => None,
    });
    let looks =
        eyes.flat_map(|eye| blasts.clone().take(MOST_SPECTACLES).map(move |blast| (eye, blast)));
    // They stop short, so that an explosion in a wood still has trees to fell.
    let near = looks.filter(|(eye, blast)| eye.0.distance(blast.0) < SIGHT_M);
    let lines = near.filter_map(below_tree_tops).map(|[near, far]| [near, near.lerp(far, 0.7)]);
    lines.flat_map(|line| along(&line, CROWN_M + 2.0, 8.0)).collect()
}

/// The part of a line that is low enough to meet a tree. Each end is a place and a height.
fn below_tree_tops(
    ((from, from_m), (to, to_m)): ((DVec2, f64), (DVec2, f64)),
) -> Option<[DVec2; 2]> {
    let crossing = || from.lerp(to, (TREE_TOPS_M - from_m) / (to_m - from_m));
    match (from_m < TREE_TOPS_M, to_m < TREE_TOPS_M) {
        (true, true) => Some([from, to]),
        (true, false) => Some([from, crossing()]),
        (false, true) => Some([crossing(), to]),
        (false, false) => None,
    }
}
