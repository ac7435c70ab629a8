//! How an engine is running, for its sound. It follows from the motion and the controls, so a
//! recording or a remote vehicle has it too.

use super::Vehicle;
use super::driver::Driver;

/// Above this speed a vehicle is under way.
const MOVING_M_S: f64 = 0.2;
/// The effort of one that is under way, where the throttle is not known; and of working a joint.
const USUAL_EFFORT: f64 = 0.6;
/// While the clutch slips or the joints work, full effort takes it this share of the way up its revs.
const SLIPPING: f64 = 0.45;

#[derive(Clone, Copy, Debug)]
pub struct Revs {
    pub rpm: f32,
    /// From 0 to 1.
    pub effort: f32,
    pub speed_m_s: f32,
    pub cylinders: u32,
    pub mass_kg: f32,
    pub has_tracks: bool,
}

impl Vehicle {
    /// None while it is wrecked, drowned or left parked.
    pub fn revs(&self) -> Option<Revs> {
        let (engine, speed_m_s) = (&self.kind.engine, self.speed_m_s().abs());
        let is_moving = speed_m_s > MOVING_M_S;
        let throttle = match self.driver {
            _ if self.stalled || self.wrecked_at.is_some() => return None,
            Driver::Held(controls) if !self.driver.is_parked() => controls.throttle.abs(),
            _ if is_moving => USUAL_EFFORT,
            Driver::Held(_) if !self.player => return None,
            _ => 0.0,
        };
        let effort = throttle.max(USUAL_EFFORT * self.joints.fastest_rate());
        let [idle_rpm, top_rpm] = engine.range_rpm();
        let in_gear_rpm = engine.best_gear(speed_m_s).map_or(top_rpm, |gear| gear.rpm);
        Some(Revs {
            rpm: in_gear_rpm.max(idle_rpm + SLIPPING * effort * (top_rpm - idle_rpm)) as f32,
            effort: effort as f32,
            speed_m_s: speed_m_s as f32,
            cylinders: engine.cylinders,
            mass_kg: self.kind.mass_kg as f32,
            has_tracks: self.kind.has_tracks(),
        })
    }
}
