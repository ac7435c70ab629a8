//! Vehicles and their drivers.

use super::kinds::{DRIVEN, Kinds, jeep};
use super::room::Taken;
use super::scatter::Scatter;
use super::{Context, Sites, claim, has_room, heading, name_or_number, number_or, reference};
use crate::scenario::limits::{MOST_VEHICLES, ROUTE_SPEED, TIME};
use crate::scenario::value::{Fields, Value};
use crate::scenario::{Blueprint, Driver, Look, Place, Problem, Road, Suspension, Vehicle};
use glam::DVec2;
use std::collections::HashSet;

/// A vehicle this near the edge of a road is on it.
const ROADSIDE_M: f64 = 3.0;
/// What is scattered keeps this far from where a vehicle starts.
const ROOM_M: f64 = 6.0;

pub(super) fn all(
    list: Value,
    roads: &[Road],
    sites: &mut Sites,
    taken: &mut Taken,
    context: &Context,
) -> Vec<Vehicle> {
    let (mut written, mut loads) = (Vec::new(), Vec::new());
    let (mut kinds, mut all_known) = (Kinds::default(), true);
    let mut count = 0;
    for (index, item) in list.list().into_iter().enumerate() {
        let (vehicle, scatter) = item.record(|fields| {
            let kind = kinds.read(fields.get("kind"), DRIVEN, context);
            all_known &= kind.is_some();
            let mut vehicle = standing(fields, index, context);
            let value = fields.get("driver");
            vehicle.driver =
                driver(value, &vehicle, roads, context, |load| loads.push((count, load)));
            kind.iter().for_each(|kind| check_driver(value, &vehicle.driver, kind));
            let scatter = scatter(fields, index, &vehicle.driver, context);
            (Vehicle { kind: kind.unwrap_or(vehicle.kind), ..vehicle }, scatter)
        });
        let copies = scatter.as_ref().map_or(1, |(scatter, _)| scatter.count);
        if !has_room(item, count, copies, MOST_VEHICLES) {
            loads.retain(|&(digger, _)| digger < count);
            break;
        }
        count += copies;
        sites.vehicles.resize(count, item.span());
        written.push((item, vehicle, scatter));
    }
    let mut vehicles = placed(written, taken, context);
    for (digger, value) in loads {
        let truck = named(value, &vehicles);
        let truck = vehicles.iter().position(|vehicle| Some(&vehicle.name) == truck.as_ref());
        if let Some(truck) = truck.filter(|&truck| all_known && !vehicles[truck].kind.has_bed()) {
            let problem = Problem::error(format!("`{}` has no bed to load", vehicles[truck].name));
            value.report(problem.remedy("name a `Truck`, or leave `load` out to heap the soil"));
        }
        if let Driver::Dig { load, .. } = &mut vehicles[digger].driver {
            *load = truck;
        }
    }
    sites.vehicle_files = kinds.files();
    vehicles
}

/// With whether its copies face every way.
type Scattered = Option<(Scatter, bool)>;

fn scatter(fields: &Fields, index: usize, driver: &Driver, context: &Context) -> Scattered {
    let value = fields.get("scatter");
    let scatter = Scatter::read(value, "vehicle", index, context)?;
    if !matches!(driver, Driver::Parked | Driver::Route { .. }) {
        return value.refuse(
            "only a vehicle that is `Parked` or has a `Route` can be scattered".into(),
            "remove `scatter`",
        );
    }
    Some((scatter, fields.get("heading").given().is_none()))
}

/// In the order of the text, with each that is scattered replaced by its copies.
fn placed(
    written: Vec<(Value, Vehicle, Scattered)>,
    taken: &mut Taken,
    context: &Context,
) -> Vec<Vehicle> {
    written.iter().filter(|it| it.2.is_none()).for_each(|it| taken.add(it.1.at, ROOM_M));
    let (mut vehicles, mut names) = (Vec::new(), HashSet::new());
    for (item, original, scatter) in written {
        let first = vehicles.len();
        match scatter {
            None => vehicles.push(original),
            Some((mut scatter, turns)) => vehicles.extend((1..=scatter.count).map(|number| {
                let at = scatter.place(original.at, context, |xz| taken.is_clear(xz, ROOM_M));
                let heading = if turns { scatter.heading() } else { original.heading };
                taken.add(at, ROOM_M);
                Vehicle {
                    name: format!("{}-{number}", original.name),
                    at,
                    heading,
                    ..original.clone()
                }
            })),
        }
        vehicles[first..].iter().for_each(|vehicle| claim(&mut names, &vehicle.name, item));
    }
    vehicles
}

/// The name of one of the vehicles.
pub(super) fn named(value: Value, vehicles: &[Vehicle]) -> Option<String> {
    reference(value, "vehicle", &names(vehicles))
}

pub(super) fn names(vehicles: &[Vehicle]) -> Vec<&str> {
    vehicles.iter().map(|vehicle| vehicle.name.as_str()).collect()
}

/// All but its kind and its driver.
fn standing(fields: &Fields, index: usize, context: &Context) -> Vehicle {
    let suspensions = [Suspension::Sprung, Suspension::ThreeWheel];
    let backwards = fields.get("backwards").flag().unwrap_or(false);
    Vehicle {
        name: name_or_number(fields, "vehicle", index),
        kind: jeep(),
        look: context.model(fields).map(|model| Look { model, backwards }),
        suspension: fields.get("suspension").choice(&suspensions).unwrap_or_default(),
        at: context.place(fields.get("at")).unwrap_or_default(),
        heading: heading(fields.get("heading")).unwrap_or_default(),
        driver: Driver::Parked,
    }
}

/// `fills` is told of the vehicle that a digger loads, which may come later in the list.
fn driver<'a>(
    value: Value<'a>,
    vehicle: &Vehicle,
    roads: &[Road],
    context: &Context,
    fills: impl FnOnce(Value<'a>),
) -> Driver {
    let driver = value.variant(&["Player", "Parked", "Route", "Dig", "Haul"], |name, fields| {
        let place = |name| context.place(fields.get(name).required("(0, 20)")).unwrap_or_default();
        match name {
            "Player" => Driver::Player,
            "Parked" => Driver::Parked,
            "Route" => route(fields, vehicle, roads, context),
            "Dig" => {
                fills(fields.get("load"));
                Driver::Dig { at: place("at"), load: None }
            }
            _ => {
                let from = context.place(fields.get("from")).unwrap_or(vehicle.at);
                Driver::Haul { from, to: place("to") }
            }
        }
    });
    driver.unwrap_or_default()
}

fn check_driver(value: Value, driver: &Driver, kind: &Blueprint) {
    let (message, remedy) = match driver {
        Driver::Dig { .. } if !kind.can_dig() => (
            "this vehicle cannot dig",
            "give it `kind: Excavator`, or a file with a `Bucket` on a slew, boom, stick and wrist",
        ),
        Driver::Haul { .. } if !kind.can_haul() => {
            ("this vehicle cannot haul", "give it `kind: Truck`, or a file with a `Bed` on a joint")
        }
        _ => return,
    };
    value.report(Problem::error(message).remedy(remedy));
}

fn route(fields: &Fields, vehicle: &Vehicle, roads: &[Road], context: &Context) -> Driver {
    let points = fields.get("points");
    let (points, first) = match fields.get("road").given() {
        None => Some((context.path(points), 0)),
        Some(road) if points.given().is_some() => {
            road.refuse("a `Route` has both `points` and a `road`".into(), "keep one")
        }
        Some(road) => {
            let names: Vec<&str> = roads.iter().map(|road| road.name.as_str()).collect();
            let name = reference(road, "road", &names);
            let road = roads.iter().find(|road| Some(&road.name) == name.as_ref());
            road.map(|road| (road.path.clone(), first_ahead(road, vehicle.at)))
        }
    }
    .unwrap_or_default();
    Driver::Route {
        points,
        first,
        speed: number_or(fields, "speed", ROUTE_SPEED, 8.0),
        start: number_or(fields, "start", TIME, 0.0),
        repeat: fields.get("repeat").flag().unwrap_or(false),
    }
}

/// The index of the point of a road to make for. What is on the road does not go back to its start.
fn first_ahead(road: &Road, at: Place) -> usize {
    let is_on = |[from, to]: &[Place; 2]| {
        let (along, length_m) = (to.xz() - from.xz()).normalize_and_length();
        let DVec2 { x: ahead_m, y: aside_m } =
            (along * DVec2::new(1.0, -1.0)).rotate(at.xz() - from.xz());
        (0.0..length_m).contains(&ahead_m) && aside_m.abs() < road.width / 2.0 + ROADSIDE_M
    };
    road.path.array_windows().position(is_on).map_or(0, |leg| leg + 1)
}
