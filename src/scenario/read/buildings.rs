//! Buildings.

use super::room::{Taken, radius_m};
use super::scatter::Scatter;
use super::{Context, has_room, heading, name_or_number, number_or};
use crate::scenario::limits::{FRAGMENT_SIZE, MOST_BUILDINGS, SIDE, STOREYS};
use crate::scenario::value::{Fields, Value};
use crate::scenario::{Building, BuildingKind, Material, Road};
use glam::DVec2;
use std::cell::LazyCell;
use std::ops::Range;

/// A building as the text has it.
type Written<'a> = (Value<'a>, Building, Option<Scatter>);

/// Scattered ones come last, so that they can keep clear of all the others.
pub(super) fn written<'a>(
    list: Value<'a>,
    taken: &mut Taken,
    context: &Context,
) -> Vec<Written<'a>> {
    let read = |(index, item): (usize, _)| {
        Value::record(item, |fields| {
            let building = building(fields, index, context);
            (item, building, Scatter::read(fields.get("scatter"), "building", index, context))
        })
    };
    let mut written: Vec<_> = list.list().into_iter().enumerate().map(read).collect();
    written.sort_by_key(|(.., scatter)| scatter.is_some());
    let fixed = written.iter().filter(|(.., scatter)| scatter.is_none());
    fixed.for_each(|(_, building, _)| taken.add_building(building));
    written
}

/// The buildings, and where each stands in the text.
pub(super) fn placed(
    written: Vec<Written>,
    roads: &[Road],
    taken: &mut Taken,
    context: &Context,
) -> (Vec<Building>, Vec<Range<usize>>) {
    let roads = LazyCell::new(|| Taken::by_roads(roads));
    let (mut buildings, mut sites) = (Vec::new(), Vec::new());
    for (item, building, scatter) in written {
        let count = scatter.as_ref().map_or(1, |scatter| scatter.count);
        if !has_room(item, buildings.len(), count, MOST_BUILDINGS) {
            break;
        }
        match scatter {
            Some(mut scatter) => buildings.extend(
                (1..=count)
                    .map(|number| copy(&building, number, &mut scatter, &roads, taken, context)),
            ),
            None => buildings.push(building),
        }
        sites.resize(buildings.len(), item.span());
    }
    (buildings, sites)
}

fn building(fields: &Fields, index: usize, context: &Context) -> Building {
    use {BuildingKind::*, Material::*};
    let default = Building::default();
    let kind = fields.get("kind").choice(&[House, Block, Tower, Wall]).unwrap_or_default();
    let usual_size = match kind {
        House | Block => default.size,
        Tower => (5.0, 5.0),
        Wall => (10.0, 0.4),
    };
    let size = fields.get("size").pair([("width", SIDE), ("depth", SIDE)]);
    let (width_m, depth_m) = size.map_or(usual_size, Into::into);
    let model = context.model(fields);
    let depth_m = model
        .as_ref()
        .map(|model| model.size())
        .map_or(depth_m, |size| (width_m * f64::from(size.z / size.x)).min(SIDE.most));
    Building {
        name: name_or_number(fields, "building", index),
        at: context.place(fields.get("at")).unwrap_or_default(),
        heading: heading(fields.get("heading")).unwrap_or_default(),
        size: (width_m, depth_m),
        storeys: fields.get("storeys").count(STOREYS).unwrap_or(default.storeys),
        kind,
        model,
        material: fields.get("material").choice(&[Brick, Stone, Concrete]).unwrap_or_default(),
        fragment_size: number_or(fields, "fragment_size", FRAGMENT_SIZE, default.fragment_size),
    }
}

fn copy(
    original: &Building,
    number: usize,
    scatter: &mut Scatter,
    roads: &Taken,
    taken: &mut Taken,
    context: &Context,
) -> Building {
    let size = (DVec2::from(original.size) * scatter.factor())
        .clamp(DVec2::splat(SIDE.least), DVec2::splat(SIDE.most))
        .into();
    let is_clear = |xz| [&*taken, roads].iter().all(|room| room.is_clear(xz, radius_m(size)));
    let at = scatter.place(original.at, context, is_clear);
    let copy =
        Building { name: format!("{}-{number}", original.name), at, size, ..original.clone() };
    taken.add_building(&copy);
    copy
}
