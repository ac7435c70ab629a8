//! A driver to and from a recording. Only how far it has got is kept: it plans the rest again.

use super::haul::Stage;
use super::{Controls, Driver};
use crate::stored::{self, Task};

impl Driver {
    pub fn stored(&self) -> stored::Driver {
        match self {
            &Self::Held(Controls { throttle, steer, brake, handbrake, joints }) => {
                stored::Driver::Held { throttle, steer, brake, handbrake, joints }
            }
            Self::Route(_, route) => {
                stored::Driver::Route { from: route.from, next: route.next as u32 }
            }
            Self::Dig(_) => stored::Driver::Dig,
            Self::Haul(haul) => {
                let task = match haul.stage {
                    Stage::Starting | Stage::Driving(..) | Stage::Backing(_) => Task::Driving,
                    Stage::Loading(_) => Task::Loading,
                    Stage::Tipping => Task::Tipping,
                    Stage::Lowering => Task::Lowering,
                };
                stored::Driver::Haul { loads: haul.loads, task }
            }
        }
    }

    /// `self` is the same driver at an earlier tick.
    pub fn restore(&mut self, stored: &stored::Driver) {
        match (&mut *self, stored) {
            (_, &stored::Driver::Held { throttle, steer, brake, handbrake, joints }) => {
                *self = Self::Held(Controls { throttle, steer, brake, handbrake, joints });
            }
            (Self::Route(_, route), &stored::Driver::Route { from, next }) => {
                route.take_up(from, next as usize);
            }
            (Self::Dig(dig), _) => dig.start_over(),
            (Self::Haul(haul), &stored::Driver::Haul { loads, task }) => {
                haul.loads = loads;
                haul.stage = match task {
                    Task::Driving => Stage::Starting,
                    Task::Loading => Stage::Loading(0.0),
                    Task::Tipping => Stage::Tipping,
                    Task::Lowering => Stage::Lowering,
                };
            }
            _ => {}
        }
    }
}
