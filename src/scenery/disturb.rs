//! What sets a prop moving: a shock front, a vehicle, or a change in the ground under it.

use super::Scenery;
use super::prop::{Prop, Stage};
use crate::blast::{Blast, Shell};
use crate::building::Town;
use crate::physics::{Capsule, Contact, Pose};
use crate::random;
use crate::terrain::Terrain;
use glam::{DMat2, DQuat, DVec2, DVec3, Vec3Swizzles};
use rand::RngExt;

const FASTEST_THROW_M_S: f64 = 18.0;
/// A weaker push only rocks a prop, and is left out.
const SLOWEST_THROW_M_S: f64 = 0.6;
/// What a wall between leaves of the push.
const SHELTERED: f64 = 0.25;
/// The fraction of their closing speed with which a prop leaves a vehicle.
const BOUNCE: f64 = 0.3;
/// A bumper strikes upwards by this much, so that a low prop is not driven into the ground.
const SCOOP: f64 = 0.2;
/// The most that a tick moves a prop out of a vehicle.
const MOST_PARTING_M: f64 = 0.1;
/// A prop stays put while the ground under it moves by less than this.
const SLACK_M: f64 = 0.015;

impl Scenery {
    pub(super) fn throw(&mut self, shell: &Shell, town: &Town) {
        let blast = &shell.blast;
        let swept = (self.near(blast.position, shell.outer_m.min(blast.reach_m())))
            .filter(|(_, prop)| prop.is_loose() && shell.sweeps(prop.centre()));
        let thrown =
            swept.filter_map(|(number, prop)| Some((number, prop.thrown(number, blast, town)?)));
        for (number, prop) in thrown.collect::<Vec<_>>() {
            self.replace(number, prop);
        }
    }

    /// Knocks aside the light props that a vehicle runs into, and slows it in return.
    pub fn shove(&mut self, vehicle: &mut Capsule) {
        let near = self.near(vehicle.body.pose.position, vehicle.half_m + vehicle.radius_m);
        let body = vehicle.body;
        let light = near.filter(|(_, prop)| prop.is_light_for(&body));
        let shoved = light.filter_map(|(number, prop)| Some((number, prop.shoved(vehicle)?)));
        for (number, prop) in shoved.collect::<Vec<_>>() {
            self.replace(number, prop);
        }
    }

    /// Lets the props follow ground that has changed within `reach_m` of the x and z from `min` to `max`.
    pub fn follow_ground(&mut self, [min, max]: [DVec2; 2], reach_m: f64, terrain: &Terrain) {
        let (min, max) = ((min - reach_m).as_vec2(), (max + reach_m).as_vec2());
        let over =
            self.index.search(|it| it.min.xz().cmple(max).all() && it.max.xz().cmpge(min).all());
        let moved = over.filter_map(|number| Some((number, self.prop(number).unsettled(terrain)?)));
        for (number, prop) in moved.collect::<Vec<_>>() {
            self.replace(number, prop);
        }
    }
}

impl Prop {
    fn thrown(&self, number: usize, blast: &Blast, town: &Town) -> Option<Self> {
        let size_m = self.size_m();
        let (outward, distance_m) = (self.centre() - blast.position).normalize_and_length();
        let is_sheltered =
            distance_m > 0.0 && town.cast(blast.position, outward, distance_m).is_some();
        let felt_kg = blast.air_charge_kg() * if is_sheltered { SHELTERED } else { 1.0 };
        let (way, impulse_n_s) =
            blast.impulse_n_s(felt_kg, self.body.pose, size_m).normalize_and_length();

        let mut rng = random::keyed(blast.seed, "prop", number as u64);
        let speed_m_s = (impulse_n_s * self.body.inverse_mass).min(FASTEST_THROW_M_S);
        let speed_m_s = speed_m_s * rng.random_range(0.75..1.0);
        let mut stray = || DVec3::from_array(std::array::from_fn(|_| rng.random_range(-1.0..1.0)));
        let way = (way + 0.14 * stray()).normalize();
        // The push misses the centre of mass by a little, which sets it tumbling.
        let arm = self.body.pose.rotation * (0.1 * size_m * stray());
        (speed_m_s > SLOWEST_THROW_M_S).then(|| {
            let mut prop = self.clone();
            prop.body.push(arm, way * speed_m_s / self.body.inverse_mass);
            prop.wake();
            prop
        })
    }

    fn shoved(&self, vehicle: &mut Capsule) -> Option<Self> {
        let on_axis = vehicle.nearest_on_axis(self.centre());
        let Contact { normal, depth_m } = self.touch(on_axis, vehicle.radius_m)?;
        let arm = on_axis - normal * (vehicle.radius_m - depth_m) - self.centre();
        let aside = (self.centre() - on_axis).with_y(0.0).normalize_or(DVec3::X);
        let way = (aside + DVec3::Y * SCOOP).normalize();
        let closing_m_s = (vehicle.body.velocity - self.body.velocity_at(arm)).dot(way);
        (closing_m_s > 0.0).then(|| {
            let compliance = self.body.compliance(arm, way) + vehicle.body.inverse_mass;
            let impulse_n_s = way * (1.0 + BOUNCE) * closing_m_s / compliance;
            vehicle.body.push(DVec3::ZERO, -impulse_n_s);
            let mut prop = self.clone();
            prop.body.push(arm, impulse_n_s);
            prop.body.pose.position += aside * depth_m.min(MOST_PARTING_M);
            prop.wake();
            prop
        })
    }

    fn unsettled(&self, terrain: &Terrain) -> Option<Self> {
        let stage = match self.stage {
            Stage::Resting { ground_m } if self.is_loose() => {
                let has_changed = (ground_m - self.ground_m(terrain)).abs() > SLACK_M;
                has_changed.then_some(Stage::Loose { calm_ticks: 0 })?
            }
            Stage::Loose { .. } | Stage::Perched => return None,
            Stage::Resting { .. } | Stage::Subsiding { .. } => {
                let to = self.subsided(terrain);
                (self.centre().distance(to.position) > SLACK_M)
                    .then_some(Stage::Subsiding { to })?
            }
        };
        Some(Self { stage, ..self.clone() })
    }

    /// Where a built-in prop belongs: it sinks and leans with the plane that best fits how far the
    /// ground has dropped under it, so it bridges a small crater and slides into a large one.
    fn subsided(&self, terrain: &Terrain) -> Pose {
        let untouched = terrain.untouched();
        let drop_m = |xz: DVec2| (untouched.height(xz) - terrain.height(xz)).max(0.0);
        let samples: Vec<_> = self.footprint().map(|xz| xz.extend(drop_m(xz))).collect();
        let mean = samples.iter().sum::<DVec3>() / samples.len() as f64;
        // The identity keeps a prop with a narrow sole from leaning over on next to no evidence.
        let (mut spread, mut trend) = (DMat2::IDENTITY, DVec2::ZERO);
        for offset in samples.iter().map(|sample| sample - mean) {
            spread += DMat2::from_cols(offset.xy() * offset.x, offset.xy() * offset.y);
            trend += offset.xy() * offset.z;
        }
        let normal = (spread.inverse() * trend).extend(1.0).xzy().normalize();
        let lean = DQuat::from_rotation_arc(DVec3::Y, normal);
        let foot = mean.xy().extend(self.home.position.y - self.size_m().y / 2.0).xzy();
        Pose {
            position: foot - DVec3::Y * mean.z + lean * (self.home.position - foot),
            rotation: lean * self.home.rotation,
        }
    }
}
