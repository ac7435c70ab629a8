//! One entity of another simulator.

use super::course::Course;
use super::footing::{self, Footing};
use super::{EntityId, Fix, Form, Guise};
use crate::physics::{Pose, TICK_S};
use crate::scenario::{EntityTable, EntityType};
use crate::vehicle::{Posture, Surroundings, Vehicle};
use glam::DVec3;
use serde::Serialize;
use std::borrow::Cow;

#[derive(Clone, Debug, Serialize)]
pub struct Remote {
    pub id: EntityId,
    pub guise: Guise,
    pub posture: Posture,
    form: u16,
    /// None for one that a recording shows.
    pub(super) course: Option<Course>,
}

fn form_for(entity_type: EntityType, table: &EntityTable) -> u16 {
    table.row_for(entity_type).unwrap_or_else(|| table.rows().count()) as u16
}

impl Remote {
    pub(super) fn shown(id: EntityId, guise: Guise, posture: Posture, table: &EntityTable) -> Self {
        Self { id, guise, posture, form: form_for(guise.entity_type, table), course: None }
    }

    /// Its marking, or its id if it has none.
    pub fn name(&self) -> Cow<'_, str> {
        match self.guise.marking.as_str() {
            "" => self.id.to_string().into(),
            marking => marking.into(),
        }
    }

    /// Its place among the forms.
    pub fn form(&self) -> usize {
        self.form.into()
    }

    pub fn is_munition(&self) -> bool {
        footing::is_munition(self.guise.entity_type)
    }

    pub(super) fn footing(&self) -> Footing {
        Footing::of(self.guise.entity_type)
    }

    pub fn vehicle(&self, forms: &[Form], now: f64) -> Vehicle {
        self.vehicle_in(&self.posture, forms, now)
    }

    pub fn vehicle_in(&self, posture: &Posture, forms: &[Form], now: f64) -> Vehicle {
        let wrecked_at = self.guise.is_destroyed().then(|| self.guise.burning_since.unwrap_or(now));
        forms[self.form()].vehicle.posed(&self.name(), posture, wrecked_at, now)
    }

    /// How far above the height that its sender gives it has been put.
    pub fn lift_m(&self, now: f64) -> f64 {
        let lift_m = |course: &Course| self.posture.pose.position.y - course.at(now).0.position.y;
        self.course.as_ref().map_or(0.0, lift_m)
    }

    pub(super) fn take(
        &mut self,
        fix: &Fix,
        table: &EntityTable,
        forms: &[Form],
        around: &Surroundings,
    ) {
        let (now, type_before) = (around.now, self.guise.entity_type);
        self.guise.update(fix.identity.map(|(identity, _)| identity), fix.appearance, now);
        if self.guise.entity_type != type_before {
            self.form = form_for(self.guise.entity_type, table);
        }
        let has_brakes = self.footing() == Footing::Wheels;
        if let Some(course) = &mut self.course {
            return course.correct(fix, has_brakes, now);
        }
        let course = Course::start(fix, has_brakes, now);
        self.posture.joints_rad = course.joints_rad(now);
        self.stand(course.at(now), forms, around);
        self.course = Some(course);
    }

    /// Moves on by one tick, to the time of its surroundings.
    pub(super) fn tick(&mut self, forms: &[Form], around: &Surroundings) {
        let Some(course) = &mut self.course else { return };
        course.ease_joints(&mut self.posture.joints_rad, around.now);
        let said = course.tick(around.now);
        self.stand(said, forms, around);
        let Posture { pose, velocity, rolled_m, .. } = &mut self.posture;
        *rolled_m += velocity.dot(pose.rotation * DVec3::NEG_Z) * TICK_S;
    }

    fn stand(&mut self, (said, velocity): (Pose, DVec3), forms: &[Form], around: &Surroundings) {
        self.posture.pose = self.footing().clamp(said, &forms[self.form()].vehicle, around);
        self.posture.velocity = velocity;
    }
}
