//! Harm to buildings, and the shapes of their fragments, to and from a recording.

mod plan;

use super::ruin::{GONE, Ruin, Scorch};
use super::{Building, Shape, Town};
use crate::blast::Shell;
use crate::stored::{self, Change, Front, Harm};
use rayon::prelude::*;
use std::sync::Arc;

impl Town {
    /// What has happened since an earlier snapshot, in which the `fallen` shapes still stood.
    pub fn changes_since(&self, before: &Self, fallen: &[&Shape]) -> Vec<Change> {
        let Self { buildings, shaken: _, waiting, tree: _, pictures: _ } = self;
        let mut changes = Vec::new();
        if !Arc::ptr_eq(buildings, &before.buildings) {
            let pairs = (0..).zip(buildings.iter().zip(before.buildings.iter()));
            for (index, (now, was)) in pairs.filter(|(_, (now, was))| !Arc::ptr_eq(now, was)) {
                let Building { name: _, pose, plan: _, ruin: Some(ruin) } = &**now else {
                    continue;
                };
                if was.ruin.is_none() {
                    changes.push(Change::Cut(index, Box::new(plan::stored(&ruin.solid, *pose))));
                }
                changes.push(Change::Harm(index, ruin.harm_since(was.ruin.as_ref())));
            }
        }
        for shapes in fallen.chunk_by(|a, b| Arc::ptr_eq(&a.solid, &b.solid)) {
            let is_source = |ruin: &Ruin| Arc::ptr_eq(&ruin.solid, &shapes[0].solid);
            let index = buildings.iter().position(|it| it.ruin.as_ref().is_some_and(is_source));
            let shapes = shapes.iter().map(|shape| stored::Shape {
                pentahedra: shape.members.clone(),
                cleanness: shape.cleanness,
            });
            changes.push(Change::Broke(
                index.expect("a fragment has a ruin") as u32,
                shapes.collect(),
            ));
        }
        if !waiting.is_empty() || !before.waiting.is_empty() {
            let front = |&(building, Shell { blast, inner_m, outer_m }): &(usize, _)| Front {
                building: building as u32,
                blast: blast.into(),
                radii_m: [inner_m, outer_m],
            };
            changes.push(Change::Fronts(waiting.iter().map(front).collect()));
        }
        changes
    }

    /// This and the next three give none for what cannot be of this town.
    pub fn restore_cut(&mut self, index: u32, stored: &stored::Plan) -> Option<()> {
        let name = self.buildings.get(index as usize)?.name.clone();
        let ruin = Ruin::of(plan::restored(stored, self.pictures.len())?);
        let (pose, plan) = (stored.pose.into(), ruin.solid.plan.clone());
        self.replace(index as usize, Building { name, pose, plan, ruin: Some(ruin) });
        Some(())
    }

    pub fn restore_harm(&mut self, index: u32, harm: &Harm) -> Option<()> {
        let mut building = Building::clone(self.buildings.get(index as usize)?);
        building.ruin.as_mut()?.suffer(harm)?;
        self.replace(index as usize, building);
        Some(())
    }

    pub fn restore_fronts(&mut self, fronts: &[Front]) -> Option<()> {
        let shell = |&Front { building, blast, radii_m: [inner_m, outer_m] }| {
            let shell = Shell { blast: blast.into(), inner_m, outer_m };
            self.buildings.get(building as usize).map(|_| (building as usize, shell))
        };
        self.waiting = fronts.iter().map(shell).collect::<Option<_>>()?;
        Some(())
    }

    pub fn restored_shapes(&self, index: u32, shapes: &[stored::Shape]) -> Option<Vec<Arc<Shape>>> {
        let solid = &self.buildings.get(index as usize)?.ruin.as_ref()?.solid;
        let shape = |stored::Shape { pentahedra, cleanness }: &_| {
            let fits = solid.ids().contains(pentahedra.iter().max()?);
            fits.then(|| Arc::new(Shape::new(solid.clone(), pentahedra.clone(), *cleanness)))
        };
        shapes.par_iter().with_min_len(32).map(shape).collect()
    }
}

impl Ruin {
    fn harm_since(&self, before: Option<&Self>) -> Harm {
        // Its support and its losses follow from the damage.
        let Self {
            solid: _,
            support: _,
            losses: _,
            ref damage,
            ref anchors,
            ref scorches,
            lost_m3,
            look,
            shaken,
            reviews,
        } = *self;
        let (mut changed, mut passed) = (Vec::new(), 0);
        for (id, &now) in damage.iter().enumerate() {
            if now != before.map_or(0, |before| before.damage[id]) {
                changed.push(((id - passed) as u32, now));
                passed = id + 1;
            }
        }
        let is_held_alike = before.is_some_and(|before| before.anchors == *anchors);
        let scorches = &scorches[before.map_or(0, |before| before.scorches.len())..];
        Harm {
            damage: changed,
            anchors: (!is_held_alike).then(|| anchors.to_vec()),
            scorches: scorches.iter().map(|scorch| (scorch.centre, scorch.radius_m)).collect(),
            lost_m3,
            look,
            shaken,
            reviews,
        }
    }

    fn suffer(&mut self, harm: &Harm) -> Option<()> {
        let mut id = 0;
        for &(passed, damage) in &harm.damage {
            id += passed as usize;
            *self.damage.get_mut(id)? = damage;
            self.losses[self.solid.pentahedra[id].panel as usize] += u32::from(damage == GONE);
            id += 1;
        }
        if let Some(anchors) = &harm.anchors {
            anchors.iter().all(|id| self.solid.ids().contains(id)).then_some(())?;
            self.anchors = Arc::new(anchors.clone());
        }
        self.scorches
            .extend(harm.scorches.iter().map(|&(centre, radius_m)| Scorch { centre, radius_m }));
        (self.lost_m3, self.look) = (harm.lost_m3, harm.look);
        (self.shaken, self.reviews) = (harm.shaken, harm.reviews);
        Some(())
    }
}
