//! The JSON that goes with a frame: the camera, and each vehicle, building and crater in view.

use super::Take;
use super::instances::{Instances, Thing};
use super::reel::Shown;
use crate::export::{Mask, Posed};
use crate::physics::Pose;
use crate::render::Class;
use crate::world::State;
use clap::ValueEnum;
use glam::{DQuat, Vec3Swizzles};
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Serialize)]
pub(super) struct Description<'a> {
    time: f64,
    seed: u64,
    camera: Camera<'a>,
    classes: BTreeMap<Class, u8>,
    objects: Vec<Object>,
}

#[derive(Serialize)]
struct Camera<'a> {
    name: &'a str,
    #[serde(flatten)]
    posed: Posed,
    fov: f64,
    intrinsics: Intrinsics,
}

/// In pixels from the picture's top left corner, so the first pixel's middle is at (0.5, 0.5).
#[derive(Serialize)]
struct Intrinsics {
    width: u32,
    height: u32,
    fx: f64,
    fy: f64,
    cx: f64,
    cy: f64,
}

#[derive(Serialize)]
struct Object {
    instance: u16,
    name: String,
    #[serde(flatten)]
    facts: Facts,
    #[serde(flatten)]
    posed: Posed,
    #[serde(flatten)]
    mask: Mask,
}

#[derive(Serialize)]
#[serde(tag = "class", rename_all = "lowercase")]
enum Facts {
    /// A wreck burns, but loses no volume.
    Vehicle {
        id: String,
        size: [f64; 3],
        damage: f64,
        wrecked: bool,
    },
    Building {
        size: [f64; 3],
        damage: f64,
    },
    Crater {
        diameter: f64,
        depth: f64,
    },
}

/// The classes of [`Facts`].
pub(super) const CATEGORIES: [&str; 3] = ["vehicle", "building", "crater"];

impl<'a> Description<'a> {
    pub fn new(take: &'a Take, instances: &Instances) -> Self {
        let Take { camera, view, state, .. } = take;
        let (focal_px, middle) = (view.focal_px(), view.size.as_dvec2() / 2.0);
        let (width, height) = view.size.into();
        let intrinsics =
            Intrinsics { width, height, fx: focal_px, fy: focal_px, cx: middle.x, cy: middle.y };
        let vehicles = Vec::from_iter(take.vehicles());
        let object = |(instance, mask)| {
            let (name, pose, facts) = match instances.numbering.thing(instance) {
                Thing::Vehicle(index) => vehicle(&vehicles[index]),
                Thing::Building(index) => building(state, index),
                Thing::Crater(blast) => crater(state, blast),
            };
            Object { instance, name, facts, posed: Posed::new(pose, state), mask }
        };
        let posed = Posed::new(view.pose, state);
        Self {
            time: take.frame().time(),
            seed: state.scenario.seed,
            camera: Camera { name: camera, posed, fov: view.fov_deg, intrinsics },
            classes: Class::value_variants().iter().map(|&class| (class, class as u8)).collect(),
            objects: Mask::all_in(&instances.picture).map(object).collect(),
        }
    }
}

fn vehicle(Shown { id, vehicle, pose }: &Shown) -> (String, Pose, Facts) {
    let (size, wrecked) = (vehicle.size_m().xzy().into(), vehicle.wrecked_at().is_some());
    (vehicle.name().into(), *pose, Facts::Vehicle { id: id.clone(), size, damage: 0.0, wrecked })
}

fn building(state: &State, index: usize) -> (String, Pose, Facts) {
    let building = &state.town.buildings()[index];
    let damage = 1.0 - building.standing_volume_m3() / building.volume_m3();
    let size = building.size_m().xzy().into();
    (building.name().into(), building.pose(), Facts::Building { size, damage })
}

/// Its depth is measured, as later blasts may have deepened or filled it.
fn crater(state: &State, blast: usize) -> (String, Pose, Facts) {
    let crater = state.crater_of(&state.blasts[blast]).expect("only craters are numbered");
    let level_m = state.terrain.untouched().height(crater.centre);
    let depth = (level_m - state.terrain.height(crater.centre)).max(0.0);
    let pose = Pose { position: crater.centre.extend(level_m).xzy(), rotation: DQuat::IDENTITY };
    let facts = Facts::Crater { diameter: 2.0 * crater.radius_m, depth };
    (format!("crater{}", blast + 1), pose, facts)
}
