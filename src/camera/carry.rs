//! Keeping a camera through a jump in time, or when its scenario is read again.

use super::Rig;
use crate::world::State;

impl Rig {
    /// The camera of `to` that is most like this one of `from`. Vehicles and the scenario's cameras
    /// go by their names, and what the mouse has done is kept.
    pub fn carried(&self, from: &State, to: &State) -> Self {
        let same = match self {
            Self::Chase { vehicle, chase } => to.vehicle_like(from, *vehicle).map(|vehicle| {
                Self::Chase { vehicle, chase: chase.moved_behind(&to.vehicles[vehicle]) }
            }),
            Self::Driver { vehicle, .. } => {
                to.vehicle_like(from, *vehicle).map(|vehicle| self.moved_to(to, vehicle))
            }
            Self::Remote { id, chase: Some(chase) } => {
                let vehicle = to.remotes.get(*id).map(|remote| to.vehicle_of(remote));
                let moved = vehicle.map_or(chase.clone(), |vehicle| chase.moved_behind(&vehicle));
                Some(Self::Remote { id: *id, chase: Some(moved) })
            }
            Self::Scenario(index) => {
                let (name, cameras) = (&from.scenario.cameras[*index].name, &to.scenario.cameras);
                let named = cameras.iter().position(|camera| camera.name == *name);
                named.or((*index < cameras.len()).then_some(*index)).map(Self::Scenario)
            }
            Self::Free(_) | Self::Remote { chase: None, .. } => Some(self.clone()),
            Self::Overview => None,
        };
        same.unwrap_or_else(|| Self::default_for(to))
    }
}
