//! A vehicle file: its body, running gear and engine. The built-in kinds are such files too.

use super::{machinery, number_or};
use crate::model::Model;
use crate::scenario::limits::vehicle::*;
use crate::scenario::problem::{File, Problem};
use crate::scenario::syntax::Text;
use crate::scenario::value::{Fields, Value};
use crate::scenario::{Blueprint, Engine, Gear, Parts, Running, Springs};
use glam::DVec3;
use std::sync::Arc;

/// An engine that is not described has this torque for each tonne.
const TORQUE_PER_TONNE: [[f64; 2]; 4] =
    [[800.0, 90.0], [2000.0, 105.0], [3800.0, 85.0], [4200.0, 0.0]];
const USUAL_LOCK_DEG: f64 = 33.0;
const GEARS_M_S: [f64; 4] = [5.0, 9.5, 16.5, 27.0];

/// The blueprint, unless one of the problems is an error. `model` loads what that field names.
pub(super) fn read(
    file: &File,
    model: impl FnOnce(&Fields) -> Option<Arc<Model>>,
) -> (Option<Blueprint>, Vec<Problem>) {
    let text = Text::new(file);
    if let Err(problem) = text.check_syntax() {
        return (None, vec![problem]);
    }
    let blueprint = Value::root(&text, "vehicle").record(|fields| {
        // Without its model a file is still read to its end, for its other mistakes.
        fields.get("model").required("\"truck.3ds\"");
        contents(fields, model(fields).unwrap_or_default())
    });
    let problems = text.into_problems();
    (Some(blueprint).filter(|_| !problems.iter().any(Problem::is_error)), problems)
}

fn contents(fields: &Fields, model: Arc<Model>) -> Blueprint {
    let mass = fields.get("mass").required("1500").number(MASS).unwrap_or(MASS.least);
    let machinery::Machinery { joints, linkages, hold, eye } = machinery::read(fields, &model);
    let length = fields.get("length").number(LENGTH);
    if length.is_none() {
        check_size(fields.get("model"), &model);
    }
    Blueprint {
        length,
        backwards: fields.get("backwards").flag().unwrap_or(false),
        mass,
        size: fields.get("size").numbers("width, height, length", LENGTH).map(DVec3::from),
        centre_of_mass_height: fields.get("centre_of_mass_height").number(HEIGHT),
        drag_area: fields.get("drag_area").number(AREA),
        wrecked_within: number_or(fields, "wrecked_within", HEIGHT, 0.9),
        eye,
        gear: gear(fields.get("gear"), &model),
        springs: fields.get("springs").record(|fields| Springs {
            frequency: number_or(fields, "frequency", FREQUENCY, 1.4),
            damping: number_or(fields, "damping", DAMPING, 0.45),
            travel: number_or(fields, "travel", TRAVEL, 0.15),
        }),
        engine: fields.get("engine").record(|fields| engine(fields, mass)),
        hull: hull(fields.get("hull")),
        joints,
        linkages,
        hold,
        model,
    }
}

/// A model that is taken as it is must be in metres.
fn check_size(value: Value, model: &Model) {
    let [min, max] = model.bounds();
    let longest = f64::from((max - min).max_element());
    if !model.parts.is_empty() && !LENGTH.allow(longest) {
        let problem = Problem::error(format!("the model is {longest:.3} m long"));
        value.report(problem.remedy(format!("add its true `length`, {LENGTH}")));
    }
}

fn gear(value: Value, model: &Model) -> Gear {
    let wheeled = |lock_deg: f64| Gear::bare(Running::Wheels { lock_rad: lock_deg.to_radians() });
    let gear = value.variant(&["Wheels", "Tracks", "Afloat"], |name, fields| {
        let named = |field| parts(fields.get(field), model);
        let turn_rad_s = || number_or(fields, "turn", TURN, 35.0).to_radians();
        match name {
            "Wheels" => Gear {
                wheels: named("wheels"),
                axles: named("axles"),
                ..wheeled(number_or(fields, "lock", LOCK, USUAL_LOCK_DEG))
            },
            "Tracks" => Gear {
                wheels: named("wheels"),
                links: named("links"),
                ..Gear::bare(Running::Tracks {
                    turn_rad_s: turn_rad_s(),
                    width: fields.get("width").number(TRACK_WIDTH),
                })
            },
            _ => Gear::bare(Running::Afloat {
                turn_rad_s: turn_rad_s(),
                draught: number_or(fields, "draught", DRAUGHT, 0.5),
            }),
        }
    });
    gear.unwrap_or_else(|| wheeled(USUAL_LOCK_DEG))
}

fn engine(fields: &Fields, mass: f64) -> Engine {
    let curve = fields.get("torque");
    let point = |item: Value| item.pair([("rpm", REVOLUTIONS), ("torque", TORQUE)]);
    let points: Option<Vec<_>> = curve.list().into_iter().map(point).collect();
    let rises = |points: &[[f64; 2]]| points.len() > 1 && points.is_sorted_by(|a, b| a[0] < b[0]);
    if curve.starts_with('[') && points.as_ref().is_some_and(|points| !rises(points)) {
        curve.expected::<()>("two or more `(rpm, torque)`, in order of rising rpm");
    }
    let usual = || TORQUE_PER_TONNE.map(|[rpm, torque]| [rpm, torque * mass / 1000.0]).to_vec();
    let gears = fields.get("gears").list().into_iter().filter_map(|gear| gear.number(SPEED));
    let gears: Vec<f64> = gears.collect();
    Engine {
        torque: points.filter(|points| rises(points)).unwrap_or_else(usual),
        gears: if gears.is_empty() { GEARS_M_S.to_vec() } else { gears },
        reverse_speed: number_or(fields, "reverse_speed", SPEED, 6.0),
        cylinders: fields.get("cylinders").count(CYLINDERS).unwrap_or(4),
        intake: point_of(fields.get("intake")),
    }
}

fn hull(list: Value) -> Vec<(DVec3, f64)> {
    let sphere = |item: Value| {
        let [x, y, z, radius] = item.numbers("x, y, z, radius", OFFSET)?;
        (radius > 0.0)
            .then_some((DVec3::new(x, y, z), radius))
            .or_else(|| item.expected("a radius above 0"))
    };
    at_most(list, MOST_SPHERES).into_iter().filter_map(sphere).collect()
}

/// The items of a list that has a limit.
pub(super) fn at_most(list: Value, most: usize) -> Vec<Value> {
    let items = list.list();
    if items.len() <= most {
        return items;
    }
    let message = format!("`{}` has {} items", list.name(), items.len());
    list.refuse(message, format!("a vehicle may have at most {most}")).unwrap_or_default()
}

pub(super) fn point_of(value: Value) -> Option<DVec3> {
    value.numbers("x, y, z", OFFSET).map(DVec3::from)
}

pub(super) fn parts(list: Value, model: &Model) -> Vec<Parts> {
    list.list().into_iter().filter_map(|item| part(item, model)).collect()
}

pub(super) fn part(value: Value, model: &Model) -> Option<Parts> {
    let wanted = Parts(value.text()?);
    let mut names: Vec<&str> = model.parts.iter().map(|part| part.name.as_str()).collect();
    if names.is_empty() || names.iter().any(|name| wanted.include(name)) {
        return Some(wanted);
    }
    names.retain(|name| !name.is_empty());
    names.dedup();
    let remedy = match names.len() {
        0 => "its parts have no names".into(),
        1..=MOST_LISTED_PARTS => format!("its parts are `{}`", names.join("`, `")),
        _ => format!(
            "its parts are `{}`, and more that `sandtable inspect` lists",
            names[..MOST_LISTED_PARTS].join("`, `")
        ),
    };
    value.refuse(format!("the model has no part `{}`", wanted.0), remedy)
}
