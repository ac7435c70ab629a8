//! The chase camera. It rides a boom of fixed length whose bearing trails the vehicle's heading,
//! so the body swings round in the view during a turn and the view eases back behind it after.
//! Height and slope are smoothed, and roll is ignored, so bumps move the body and not the picture.

use crate::physics::{Pose, TICK_S};
use crate::terrain::Terrain;
use crate::vehicle::{Vehicle, wrap};
use glam::{DQuat, DVec2, DVec3, EulerRot, Vec3Swizzles};

/// The boom is this long, and longer by so many of the vehicle's length and height.
const BOOM_M: f64 = 1.1;
const BOOM_SIZES: f64 = 1.5;
const BOOM_RANGE_M: (f64, f64) = (3.0, 80.0);
/// The camera looks at this height over the roof, which puts the vehicle below the middle.
const OVER_ROOF_M: f64 = 0.6;
/// It looks down by this much, which puts the horizon in the upper part of the view.
const ELEVATION_RAD: f64 = 9.0_f64.to_radians();
const ELEVATION_RANGE_RAD: (f64, f64) = (-0.35, 1.5);
/// In a steady turn the body leads the view by the angle it turns in this long, up to a limit.
const SWING_S: f64 = 0.55;
const MOST_SWING_RAD: f64 = 32.0_f64.to_radians();
/// How long the focus takes to follow a change of height, and the boom a change of slope.
const HEIGHT_S: f64 = 0.45;
const SLOPE_S: f64 = 1.2;
/// The focus keeps within this of its true height, so a fall does not leave the view.
const MOST_LAG_M: f64 = 1.5;
/// The boom tilts by this fraction of the slope that the vehicle drives on.
const SLOPE_SHARE: f64 = 0.6;
/// After the mouse lets go, this much driving brings the view back behind the vehicle.
const ORBIT_HOLD_M: f64 = 15.0;
/// The eye keeps this far from ground, sea and walls.
const CLEARANCE_M: f64 = 0.5;
/// The ground is felt at this many points along the boom.
const FEELERS: u32 = 6;

#[derive(Clone, Debug)]
pub struct Chase {
    focus: DVec3,
    climb_m_s: f64,
    /// Anticlockwise from north, seen from above.
    yaw_rad: f64,
    slope_rad: f64,
    /// What the mouse has added to the yaw and the elevation.
    orbit_rad: DVec2,
    driven_since_orbit_m: f64,
    boom_m: f64,
}

impl Chase {
    pub fn behind(vehicle: &Vehicle) -> Self {
        Self {
            focus: focus_on(vehicle),
            climb_m_s: 0.0,
            yaw_rad: yaw_rad(vehicle),
            slope_rad: slope_rad(vehicle),
            orbit_rad: DVec2::ZERO,
            driven_since_orbit_m: 0.0,
            boom_m: BOOM_M + BOOM_SIZES * (vehicle.size_m().z + vehicle.size_m().y),
        }
    }

    /// Behind the vehicle as it now stands, turned and zoomed as the mouse has left this one.
    pub fn moved_behind(&self, vehicle: &Vehicle) -> Self {
        Self { orbit_rad: self.orbit_rad, boom_m: self.boom_m, ..Self::behind(vehicle) }
    }

    /// Moves on by one tick.
    pub fn follow(&mut self, vehicle: &Vehicle) {
        let share = |time_s: f64| TICK_S / time_s;
        // Carrying on at the smoothed rate of climb leaves no lag on a long hill.
        let target = focus_on(vehicle);
        self.climb_m_s += (vehicle.velocity().y - self.climb_m_s) * share(SLOPE_S);
        let lag_m = (target.y - self.focus.y - self.climb_m_s * TICK_S) * (1.0 - share(HEIGHT_S));
        self.focus = target - DVec3::Y * lag_m.clamp(-MOST_LAG_M, MOST_LAG_M);

        // A tumbling vehicle has no heading worth following.
        if (vehicle.pose().rotation * DVec3::Y).y > 0.5 {
            let lead_rad = wrap(yaw_rad(vehicle) - self.yaw_rad);
            let excess_rad = lead_rad - lead_rad.clamp(-MOST_SWING_RAD, MOST_SWING_RAD);
            self.yaw_rad += lead_rad * share(SWING_S) + excess_rad * share(SWING_S / 8.0);
            self.slope_rad += (slope_rad(vehicle) - self.slope_rad) * share(SLOPE_S);
        }

        let driven_m = vehicle.speed_m_s().abs() * TICK_S;
        self.driven_since_orbit_m += driven_m;
        if self.driven_since_orbit_m > ORBIT_HOLD_M {
            self.orbit_rad.x *= 1.0 - driven_m / ORBIT_HOLD_M;
        }
    }

    /// Turns the view to the left by `yaw_rad` and up by `pitch_rad`, about the vehicle.
    pub fn orbit(&mut self, yaw_rad: f64, pitch_rad: f64) {
        let (lowest, highest) = ELEVATION_RANGE_RAD;
        let elevation_rad = (ELEVATION_RAD + self.orbit_rad.y - pitch_rad).clamp(lowest, highest);
        self.orbit_rad =
            DVec2::new(wrap(self.orbit_rad.x + yaw_rad), elevation_rad - ELEVATION_RAD);
        self.driven_since_orbit_m = 0.0;
    }

    /// Multiplies the distance from the vehicle.
    pub fn zoom(&mut self, factor: f64) {
        self.boom_m = (self.boom_m * factor).clamp(BOOM_RANGE_M.0, BOOM_RANGE_M.1);
    }

    /// The eye, looking along its -z. The boom rises over ground and sea, and shortens at a wall.
    /// `wall_distance` takes an origin, a unit direction and a reach.
    pub fn pose(
        &self,
        terrain: &Terrain,
        sea_m: Option<f64>,
        wall_distance: &dyn Fn(DVec3, DVec3, f64) -> Option<f64>,
    ) -> Pose {
        let floor_m = |xz| terrain.height(xz).max(sea_m.unwrap_or(f64::MIN)) + CLEARANCE_M;
        let lifted = |point: DVec3| point.with_y(point.y.max(floor_m(point.xz())));
        let (focus, yaw_rad) = (lifted(self.focus), self.yaw_rad + self.orbit_rad.x);
        let back = DVec2::new(yaw_rad.sin(), yaw_rad.cos());

        let tilt_rad = SLOPE_SHARE * self.slope_rad * self.orbit_rad.x.cos();
        let mut elevation_rad = ELEVATION_RAD + self.orbit_rad.y - tilt_rad;
        let reach_m = self.boom_m * elevation_rad.cos();
        for feeler in 1..=FEELERS {
            let out_m = reach_m * f64::from(feeler) / f64::from(FEELERS);
            let rise_m = floor_m(focus.xz() + back * out_m) - focus.y;
            elevation_rad = elevation_rad.max(rise_m.atan2(out_m));
        }
        let elevation_rad = elevation_rad.min(ELEVATION_RANGE_RAD.1);

        let rotation = DQuat::from_euler(EulerRot::YXZ, yaw_rad, -elevation_rad, 0.0);
        let boom = rotation * DVec3::Z;
        let wall_m = wall_distance(focus, boom, self.boom_m + CLEARANCE_M);
        let boom_m = wall_m.map_or(self.boom_m, |wall_m| (wall_m - CLEARANCE_M).max(0.0));
        Pose { position: lifted(focus + boom * boom_m), rotation }
    }
}

fn focus_on(vehicle: &Vehicle) -> DVec3 {
    // The body rocks about a point near its axles, so the focus does not sway with it.
    const PIVOT_M: f64 = 0.5;
    vehicle.pose().point(DVec3::Y * PIVOT_M)
        + DVec3::Y * (vehicle.size_m().y + OVER_ROOF_M - PIVOT_M)
}

fn yaw_rad(vehicle: &Vehicle) -> f64 {
    vehicle.ahead().angle_to(DVec2::NEG_Y)
}

fn slope_rad(vehicle: &Vehicle) -> f64 {
    (vehicle.pose().rotation * DVec3::NEG_Z).y.clamp(-1.0, 1.0).asin()
}
