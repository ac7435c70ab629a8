//! Cameras and their paths.

use super::room::Taken;
use super::scatter::Scatter;
use super::{Context, claim, has_room, name_or_number, number_or, reference};
use crate::scenario::limits::{CAMERA_HEIGHT, COORDINATE, FIELD_OF_VIEW, MOST_CAMERAS, TIME};
use crate::scenario::value::{Fields, Value};
use crate::scenario::{Camera, Place, Waypoint};
use std::collections::HashSet;

/// A scattered camera keeps this far from what stands on the map.
const ROOM_M: f64 = 3.0;

pub(super) fn all(
    items: Vec<Value>,
    vehicles: &[&str],
    taken: &Taken,
    context: &Context,
) -> Vec<Camera> {
    let (mut cameras, mut names) = (Vec::new(), HashSet::new());
    for (index, item) in items.into_iter().enumerate() {
        let (camera, scatter) = item.record(|fields| {
            let camera = camera(fields, index, vehicles, context);
            (camera, Scatter::read(fields.get("scatter"), "camera", index, context))
        });
        let (first, count) = (cameras.len(), scatter.as_ref().map_or(1, |scatter| scatter.count));
        if !has_room(item, first, count, MOST_CAMERAS) {
            break;
        }
        match scatter {
            Some(mut scatter) => cameras.extend(
                (1..=count).map(|number| copy(&camera, number, &mut scatter, taken, context)),
            ),
            None => cameras.push(camera),
        }
        cameras[first..].iter().for_each(|camera| claim(&mut names, &camera.name, item));
    }
    cameras
}

fn camera(fields: &Fields, index: usize, vehicles: &[&str], context: &Context) -> Camera {
    let default = Camera::default();
    let name = name_or_number(fields, "camera", index);
    let at = context.place(fields.get("at")).unwrap_or(default.at);
    let height = number_or(fields, "height", CAMERA_HEIGHT, default.height);
    let waypoint = |fields: &Fields| Waypoint {
        time: number_or(fields, "time", TIME, 0.0),
        at: context.place(fields.get("at")).unwrap_or(at),
        height: number_or(fields, "height", CAMERA_HEIGHT, height),
    };
    let path = fields.get("path").list();
    let mut path: Vec<_> = path.into_iter().map(|item| item.record(waypoint)).collect();
    path.sort_by(|a, b| a.time.total_cmp(&b.time));
    Camera {
        name,
        at,
        height,
        look_at: context.place(fields.get("look_at")).unwrap_or(default.look_at),
        look_height: number_or(fields, "look_height", COORDINATE, default.look_height),
        fov: number_or(fields, "fov", FIELD_OF_VIEW, default.fov),
        steady: fields.get("steady").flag().unwrap_or(default.steady),
        follow: reference(fields.get("follow"), "vehicle", vehicles),
        path,
    }
}

/// A copy stands elsewhere, and its path moves with it, but it looks at the same thing.
fn copy(
    original: &Camera,
    number: usize,
    scatter: &mut Scatter,
    taken: &Taken,
    context: &Context,
) -> Camera {
    let at = scatter.place(original.at, context, |xz| taken.is_clear(xz, ROOM_M));
    let (shift, factor) = (at.xz() - original.at.xz(), scatter.factor());
    let moved = |point: &Waypoint| Waypoint {
        time: point.time,
        at: Place::from_xz(point.at.xz() + shift),
        height: point.height * factor,
    };
    Camera {
        name: format!("{}-{number}", original.name),
        at,
        height: original.height * factor,
        path: original.path.iter().map(moved).collect(),
        ..original.clone()
    }
}
