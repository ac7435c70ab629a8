//! A vehicle to and from a recording.

use super::joints::Joints;
use super::soil::{Load, Pour};
use super::{Vehicle, Wheel};
use crate::physics::{Body, Pose};
use crate::stored::{Condition, Footing, Motion};
use glam::{DQuat, DVec3};

impl Vehicle {
    pub fn stored(&self) -> (Condition, Motion, Footing) {
        // What is left out follows from the scenario, or from the load.
        let Self {
            name: _,
            kind: _,
            player: _,
            suspension: _,
            ref driver,
            body: Body { pose, velocity, spin, inverse_mass: _, inverse_inertia: _ },
            wheels,
            normals,
            steering,
            joints: Joints { angles_rad, rates: joint_rates },
            load: Load { volume_m3, lip, pour },
            running_s,
            stalled,
            afloat,
            wrecked_at,
            haven,
            ref felt,
            thrown_s,
            still_s,
            bed_m,
        } = *self;
        let grounded = wheels.iter().rfold(0, |bits, wheel| bits << 1 | u8::from(wheel.grounded));
        let parts: [&[f64]; _] = [
            &pose.position.to_array(),
            &pose.rotation.to_array(),
            &velocity.to_array(),
            &spin.to_array(),
            &wheels.map(|wheel| wheel.travel_m),
            &wheels.map(|wheel| wheel.rolled_m),
            &angles_rad,
            &[steering, volume_m3, running_s, grounded.into()],
        ];
        let mut numbers = parts.into_iter().flatten().copied();
        let motion = std::array::from_fn(|_| numbers.next().unwrap_or_default());
        let pour = pour.map(|Pour { span_s: [first_s, last_s], fall_m }| [first_s, last_s, fall_m]);
        let ruts = wheels.map(|wheel| (wheel.rut_end, wheel.rut_length_m));
        let (driver, felt) = (driver.stored(), felt.clone());
        (
            Condition { driver, stalled, afloat, wrecked_at, pour, felt, bed_m },
            motion,
            Footing { normals, ruts, joint_rates, lip, haven, thrown_s, still_s },
        )
    }

    /// Without a `footing` it feels for the ground afresh, as one that has been set down does.
    pub fn restore(&mut self, condition: &Condition, motion: &Motion, footing: Option<&Footing>) {
        let Condition { ref driver, stalled, afloat, wrecked_at, pour, ref felt, bed_m } =
            *condition;
        self.driver.restore(driver);
        self.felt.clone_from(felt);
        (self.stalled, self.afloat, self.wrecked_at, self.bed_m) =
            (stalled, afloat, wrecked_at, bed_m);
        self.load.pour =
            pour.map(|[first_s, last_s, fall_m]| Pour { span_s: [first_s, last_s], fall_m });

        let rotation = DQuat::from_slice(&motion[3..]);
        let rotation = if footing.is_some() { rotation } else { rotation.normalize() };
        self.body.pose = Pose { position: DVec3::from_slice(motion), rotation };
        self.body.velocity = DVec3::from_slice(&motion[7..]);
        self.body.spin = DVec3::from_slice(&motion[10..]);
        self.joints.angles_rad.copy_from_slice(&motion[21..25]);
        let [.., steering, volume_m3, running_s, grounded] = *motion;
        (self.steering, self.running_s) = (steering, running_s);
        if self.load.volume_m3 != volume_m3 {
            self.load.volume_m3 = volume_m3;
            self.add_soil(0.0);
        }
        for (k, wheel) in self.wheels.iter_mut().enumerate() {
            let (rut_end, rut_length_m) =
                footing.map_or((None, wheel.rut_length_m), |it| it.ruts[k]);
            let (travel_m, rolled_m) = (motion[13 + k], motion[17 + k]);
            let grounded = grounded as u8 >> k & 1 != 0;
            *wheel = Wheel { travel_m, grounded, rolled_m, rut_end, rut_length_m };
        }

        (self.normals, self.load.lip) = footing.map_or((None, None), |it| (it.normals, it.lip));
        if let Some(&Footing { joint_rates, haven, thrown_s, still_s, .. }) = footing {
            (self.joints.rates, self.haven) = (joint_rates, haven);
            (self.thrown_s, self.still_s) = (thrown_s, still_s);
        }
    }
}
