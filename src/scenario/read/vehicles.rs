//! Vehicles and their drivers.

use super::{Context, claim, existing_file, has_room, heading};
use super::{name_or_number, not_built, number_or, reference};
use crate::scenario::limits::{MOST_VEHICLES, ROUTE_SPEED, TIME};
use crate::scenario::value::{Fields, Value};
use crate::scenario::{Driver, Road, Suspension, Vehicle};
use std::collections::HashSet;

pub(super) fn all(list: Value, roads: &[Road], context: &Context) -> Vec<Vehicle> {
    let items = list.list();
    has_room(list, 0, items.len(), MOST_VEHICLES);
    let (mut vehicles, mut taken, mut loads) = (Vec::new(), HashSet::new(), Vec::new());
    for (index, item) in items.into_iter().take(MOST_VEHICLES).enumerate() {
        let vehicle = item.record(|fields| {
            look(fields, context);
            let suspensions = [Suspension::Sprung, Suspension::ThreeWheel];
            Vehicle {
                name: name_or_number(fields, "vehicle", index),
                suspension: fields.get("suspension").choice(&suspensions).unwrap_or_default(),
                at: context.place(fields.get("at")).unwrap_or_default(),
                heading: heading(fields.get("heading")).unwrap_or_default(),
                driver: driver(fields.get("driver"), roads, &mut loads, context),
            }
        });
        claim(&mut taken, &vehicle.name, item);
        vehicles.push(vehicle);
    }
    for load in loads {
        named(load, &vehicles);
    }
    vehicles
}

/// The name of one of the vehicles.
pub(super) fn named(value: Value, vehicles: &[Vehicle]) -> Option<String> {
    let names: Vec<&str> = vehicles.iter().map(|vehicle| vehicle.name.as_str()).collect();
    reference(value, "vehicle", &names)
}

/// Every vehicle is a jeep so far.
fn look(fields: &Fields, context: &Context) {
    let kind = fields.get("kind");
    kind.variant(&["Jeep", "Truck", "Excavator", "Tank", "Boat", "File"], |name, fields| {
        if name == "File" {
            existing_file(fields.get("path").required("\"truck.ron\""), context.folder);
        }
        if name != "Jeep" {
            not_built(kind, &format!("kind: {name}"), "a jeep stands in");
        }
    });
    let model = fields.get("model");
    if existing_file(model, context.folder).is_some() {
        not_built(model, "model", "the vehicle looks like the jeep");
    }
}

/// `loads` gains the vehicle that a digger fills, which may come later in the list.
fn driver<'a>(
    value: Value<'a>,
    roads: &[Road],
    loads: &mut Vec<Value<'a>>,
    context: &Context,
) -> Driver {
    let driver = value.variant(&["Player", "Parked", "Route", "Dig", "Haul"], |name, fields| {
        match name {
            "Player" => return Driver::Player,
            "Parked" => return Driver::Parked,
            "Route" => return route(fields, roads, context),
            "Dig" => {
                context.place(fields.get("at"));
                loads.push(fields.get("load"));
            }
            _ => {
                context.place(fields.get("from"));
                context.place(fields.get("to"));
            }
        }
        not_built(value, name, "the vehicle stays parked");
        Driver::Parked
    });
    driver.unwrap_or_default()
}

fn route(fields: &Fields, roads: &[Road], context: &Context) -> Driver {
    let points = fields.get("points");
    let points = match fields.get("road").given() {
        None => Some(context.path(points)),
        Some(road) if points.given().is_some() => {
            road.refuse("a `Route` has both `points` and a `road`".into(), "keep one")
        }
        Some(road) => {
            let names: Vec<&str> = roads.iter().map(|road| road.name.as_str()).collect();
            let name = reference(road, "road", &names);
            roads
                .iter()
                .find(|road| Some(&road.name) == name.as_ref())
                .map(|road| road.path.clone())
        }
    };
    Driver::Route {
        points: points.unwrap_or_default(),
        speed: number_or(fields, "speed", ROUTE_SPEED, 8.0),
        start: number_or(fields, "start", TIME, 0.0),
        repeat: fields.get("repeat").flag().unwrap_or(false),
    }
}
