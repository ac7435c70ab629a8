//! Fragments in flight against things that move. Each of those is a capsule, so that whatever lands
//! on it rolls off, and the two trade momentum by their true masses.

use super::{Debris, Fragment};
use crate::physics::Capsule;
use glam::DVec3;
use std::sync::Arc;

const BOUNCE: f64 = 0.2;
/// A fragment that lies on a capsule is nudged off it by this much each tick.
const SHEDDING_M_S: f64 = 0.1;

impl Debris {
    /// Bounces the loose fragments off the capsules, and pushes those in return.
    pub fn strike(&mut self, capsules: &mut [Capsule]) {
        for (batch, _) in self.batches.iter_mut().zip(&self.awake).filter(|(_, awake)| **awake > 0)
        {
            let (mut min, mut max) = (DVec3::MAX, DVec3::MIN);
            for fragment in batch.fragments.iter().filter(|fragment| fragment.is_loose()) {
                min = min.min(fragment.pose().position - fragment.radius_m());
                max = max.max(fragment.pose().position + fragment.radius_m());
            }
            for capsule in capsules.iter_mut() {
                let centre = capsule.body.pose.position;
                if centre.max(min).min(max).distance(centre) < capsule.half_m + capsule.radius_m {
                    let fragments = Arc::make_mut(batch).fragments.iter_mut();
                    fragments.filter(|each| each.is_loose()).for_each(|each| each.strike(capsule));
                }
            }
        }
    }
}

impl Fragment {
    fn strike(&mut self, capsule: &mut Capsule) {
        let position = self.body.pose.position;
        let on_axis = capsule.nearest_on_axis(position);
        let (normal, distance_m) = (position - on_axis).normalize_and_length();
        if distance_m > capsule.radius_m + 0.5 * self.radius_m() {
            return;
        }
        let arm = on_axis - capsule.body.pose.position;
        let closing_m_s = (capsule.body.velocity_at(arm) - self.body.velocity).dot(normal);
        if closing_m_s > 0.0 {
            let inverse_mass = 1.0 / f64::from(self.shape.mass_kg());
            let compliance = inverse_mass + capsule.body.compliance(arm, normal);
            let impulse = normal * (1.0 + BOUNCE) * closing_m_s / compliance;
            capsule.body.push(arm, -impulse);
            let aside = normal.with_y(0.0).normalize_or(capsule.body.pose.rotation * DVec3::X);
            self.body.velocity += impulse * inverse_mass + aside * SHEDDING_M_S;
        }
    }
}
