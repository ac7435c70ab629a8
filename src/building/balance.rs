//! Whether a building topples. A level plane is lowered through it, and each connected body above
//! the plane is weighed against the links that carry it there. If its weight turns it about their
//! edge harder than their mortar holds it back, it falls that way in one piece.

use super::ruin::Ruin;
use super::solid::{Link, Solid};
use super::support::Support;
use crate::physics::GRAVITY_M_S2;
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::collections::BTreeMap;

const LEVEL_STEP_M: f32 = 0.4;
/// What cracked mortar holds in tension.
const TENSION_PA: f32 = 15e3;
/// The edge under a leaning body crumbles, so it turns about a line this far out towards it.
const PIVOT: f32 = 0.7;
/// Lighter bodies just crumble.
const LEAST_MASS_KG: f32 = 2500.0;

/// A body that turns about a level line.
pub struct Topple {
    pub members: Vec<u32>,
    pub pivot: Vec3,
    /// Level, and of unit length.
    pub towards: Vec3,
}

/// Connected bodies, by union and find. Each root holds its body's mass and first moment.
struct Bodies {
    parent: Vec<u32>,
    weight: Vec<(f32, Vec2)>,
}

impl Bodies {
    fn root(&mut self, mut id: u32) -> u32 {
        while self.parent[id as usize] != id {
            self.parent[id as usize] = self.parent[self.parent[id as usize] as usize];
            id = self.parent[id as usize];
        }
        id
    }

    fn join(&mut self, a: u32, b: u32) {
        let [a, b] = [a, b].map(|id| self.root(id) as usize);
        if a != b {
            self.parent[a] = b as u32;
            self.weight[b].0 += self.weight[a].0;
            self.weight[b].1 = self.weight[b].1 + self.weight[a].1;
        }
    }
}

/// The lowest body that cannot keep its balance.
pub fn find_topple(solid: &Solid, ruin: &Ruin, support: &Support) -> Option<Topple> {
    let height = |id: u32| solid[id].centre.y;
    let bears = |id: u32| ruin.stands(id) && solid.panel_of(id).role.bears();
    let mut waiting: Vec<u32> = solid.by_height.iter().copied().filter(|&id| bears(id)).collect();
    let weigh = |id| (solid.mass_kg(id), solid.mass_kg(id) * solid[id].centre.xz());
    let mut bodies =
        Bodies { parent: solid.ids().collect(), weight: solid.ids().map(weigh).collect() };
    let mut crossing: Vec<(u32, Link)> = Vec::new();
    let mut lowest = None;
    for level in (1..=(height(*waiting.last()?) / LEVEL_STEP_M) as u32).rev() {
        let level_m = level as f32 * LEVEL_STEP_M;
        while let Some(id) = waiting.pop_if(|id| height(*id) >= level_m) {
            for link in solid.links.of(id).iter().filter(|link| bears(link.other)) {
                if height(link.other) >= level_m {
                    bodies.join(id, link.other);
                } else if support.rests_on(id, link.other) {
                    crossing.push((id, *link));
                }
            }
        }
        crossing.retain(|(_, link)| height(link.other) < level_m);
        let mut seats: BTreeMap<u32, Vec<(Vec2, f32)>> = BTreeMap::new();
        for (id, link) in &crossing {
            let at = solid[*id].centre.midpoint(solid[link.other].centre).xz();
            seats.entry(bodies.root(*id)).or_default().push((at, link.area_m2));
        }
        for (root, seat) in seats {
            if let Some((pivot, towards)) = tipping(bodies.weight[root as usize], &seat) {
                lowest = Some((root, pivot.extend(level_m).xzy(), towards.extend(0.0).xzy()));
            }
        }
    }
    let (root, pivot, towards) = lowest?;
    let members = solid.spread(root, usize::MAX, |id| {
        ruin.stands(id) && (height(id) >= pivot.y || !solid.panel_of(id).role.bears())
    });
    Some(Topple { members, pivot, towards })
}

/// The point that a body turns about and the way that it falls, given its links' places and areas.
fn tipping((mass_kg, moment): (f32, Vec2), seat: &[(Vec2, f32)]) -> Option<(Vec2, Vec2)> {
    let area_m2: f32 = seat.iter().map(|(_, area_m2)| area_m2).sum();
    let middle = seat.iter().map(|&(at, area_m2)| at * area_m2).sum::<Vec2>() / area_m2;
    let (towards, lean_m) = (moment / mass_kg - middle).normalize_and_length();
    let edge_m = seat.iter().map(|(at, _)| (at - middle).dot(towards)).fold(0.0, f32::max);
    // Links are taken as points, but even one has some width.
    let pivot_m = PIVOT * edge_m + 0.15;
    let turning = mass_kg * GRAVITY_M_S2 as f32 * (lean_m - pivot_m);
    (mass_kg > LEAST_MASS_KG && turning > TENSION_PA * area_m2 * pivot_m)
        .then_some((middle + towards * pivot_m, towards))
}
