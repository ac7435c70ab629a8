//! Roads and trenches.

use super::{Context, claim, name_or_number, number_or};
use crate::scenario::limits::{
    LONGEST_ROADS_M, LONGEST_TRENCH_M, ROAD_WIDTH, TRENCH_DEPTH, TRENCH_WIDTH,
};
use crate::scenario::value::{Fields, Value};
use crate::scenario::{Action, Place, Problem, Road, Surface};
use std::collections::HashSet;

pub(super) fn roads(list: Value, context: &Context) -> Vec<Road> {
    let mut taken = HashSet::new();
    let read = |(index, item): (usize, Value)| {
        item.record(|fields| {
            let name = name_or_number(fields, "road", index);
            claim(&mut taken, &name, item);
            Road {
                name,
                path: context.path(fields.get("path")),
                width: number_or(fields, "width", ROAD_WIDTH, 5.0),
                surface: fields
                    .get("surface")
                    .choice(&[Surface::Dirt, Surface::Asphalt])
                    .unwrap_or_default(),
            }
        })
    };
    let roads: Vec<Road> = list.list().into_iter().enumerate().map(read).collect();
    let length_m: f64 = roads.iter().map(|road| length_m(&road.path)).sum();
    if length_m > LONGEST_ROADS_M {
        let problem = Problem::error(format!("the roads are {:.0} km long in all", length_m / 1e3));
        list.report(
            problem.remedy(format!("a scenario may have at most {} km", LONGEST_ROADS_M / 1e3)),
        );
    }
    roads
}

pub(super) fn trench(fields: &Fields, context: &Context) -> Action {
    let path = context.path(fields.get("path"));
    if length_m(&path) > LONGEST_TRENCH_M {
        let problem = Problem::error(format!("the trench is {:.0} m long", length_m(&path)));
        fields.get("path").report(
            problem.remedy(format!("split it into events of at most {LONGEST_TRENCH_M} m")),
        );
    }
    Action::Trench {
        path,
        width: number_or(fields, "width", TRENCH_WIDTH, 1.2),
        depth: number_or(fields, "depth", TRENCH_DEPTH, 1.5),
    }
}

fn length_m(path: &[Place]) -> f64 {
    path.array_windows().map(|[from, to]| from.xz().distance(to.xz())).sum()
}
