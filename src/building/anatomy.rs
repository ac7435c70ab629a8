//! A building laid open, for teaching: the pentahedra that stand, and the weight on their links.
//! Each pentahedron hands its own weight, and all that rests on it, to those that it rests on, in
//! proportion to the mortar between them. So what reaches the ground is the weight of the whole.

use super::Building;
use super::ruin::Ruin;
use super::solid::Link;
use super::support::{Support, step_m};
use glam::Vec3;

/// In the building's frame.
pub struct Anatomy {
    pub prisms: Vec<Prism>,
    pub loads: Vec<LinkLoad>,
}

/// A pentahedron that stands.
pub struct Prism {
    /// Its front triangle, anticlockwise from in front, and its back one.
    pub corners: [[Vec3; 3]; 2],
    /// For the side that leaves each corner, whether another of its panel stands against it.
    pub covered: [bool; 3],
    pub mass_kg: f32,
    /// What is left of the strength of its links, from 1 to 0.
    pub soundness: f32,
    /// Its own mass, and all that rests on it.
    pub borne_kg: f32,
    /// Whether the ground holds it.
    pub is_anchor: bool,
}

pub struct LinkLoad {
    /// Places in [`Anatomy::prisms`]: the one that rests, and the one that it rests on.
    pub upper: usize,
    pub lower: usize,
    pub load_kg: f32,
}

impl Building {
    /// An intact building is cut for it, just as a blast would cut it.
    pub fn anatomy(&self) -> Anatomy {
        let ruin = self.ruin.clone().unwrap_or_else(|| Ruin::new(self.plan.clone()));
        let solid = &*ruin.solid;
        let mut support = Support::clone(&solid.built);
        support.update(solid, &ruin.anchors, |id| ruin.stands(id));
        let overhang_m = |id: u32| support.overhang_m[id as usize];
        let mut standing: Vec<u32> = solid.ids().filter(|&id| ruin.stands(id)).collect();
        standing.sort_by(|&a, &b| overhang_m(b).total_cmp(&overhang_m(a)));
        let mut places = vec![0; solid.pentahedra.len()];
        standing.iter().enumerate().for_each(|(place, &id)| places[id as usize] = place);

        let mut borne_kg: Vec<f32> = standing.iter().map(|&id| solid[id].mass_kg).collect();
        let (mut prisms, mut loads) = (Vec::new(), Vec::new());
        for (upper, &id) in standing.iter().enumerate() {
            let bears = |link: &&Link| {
                support.rests_on(id, link.other) && step_m(solid, link.other, id).is_finite()
            };
            let under = || solid.links.of(id).iter().filter(bears);
            let mortar_m2 = |link: &Link| link.area_m2.max(f32::EPSILON);
            let seat_m2: f32 = under().map(mortar_m2).sum();
            for link in under() {
                let lower = places[link.other as usize];
                let load_kg = borne_kg[upper] * mortar_m2(link) / seat_m2;
                borne_kg[lower] += load_kg;
                loads.push(LinkLoad { upper, lower, load_kg });
            }
            let part = solid.part_of(id);
            let stands = |index| ruin.stands(part.first + index);
            prisms.push(Prism {
                corners: solid.corners(id),
                covered: part.triangle(id).neighbours.map(|other| other.is_some_and(stands)),
                mass_kg: solid[id].mass_kg,
                soundness: ruin.soundness(id),
                borne_kg: borne_kg[upper],
                is_anchor: overhang_m(id) == 0.0,
            });
        }
        Anatomy { prisms, loads }
    }
}
