//! Making a vehicle of a model in any units that lies any way round. Its wheels tell which way is
//! down and which is across; their names, or else its shape, tell which end is the front.

use super::rounds::{Round, Shells};
use crate::mesh::bounds;
use crate::model::Model;
use glam::{DMat3, DVec3};

/// The ends of a model are compared over these shares of its length.
const ENDS: [f64; 4] = [0.05, 0.1, 0.15, 0.25];
/// A model without wheels that is this many times as tall as it is long is standing on its end.
const ON_END: f64 = 1.5;

/// The model upright, facing -z and as large as these limits allow, with the middle of its
/// underside at the origin. `backwards` overrules the guess at its front.
pub(super) fn fit(model: &Model, backwards: bool, length_m: f64, widest_m: f64) -> Model {
    let (right, up, wheels) = lie(model);
    let back = right.cross(up);
    let front_is_back =
        front_by_names(model, &wheels, back).unwrap_or_else(|| front_by_shape(model, up, back));
    let way = if front_is_back == backwards { 1.0 } else { -1.0 };
    let turn = DMat3::from_cols(way * right, up, way * back).transpose();

    let [min, max] = bounds(model.points().map(|point| turn * point.as_dvec3()));
    let size = max - min;
    let scale = (length_m / size.z.max(size.y / 4.0)).min(widest_m / size.x);
    let scale = if scale.is_normal() { scale } else { 1.0 };
    let mut fitted = model.clone();
    for part in &mut fitted.parts {
        let pivot = turn * part.pivot.as_dvec3() - min.midpoint(max).with_y(min.y);
        part.pivot = (pivot * scale).as_vec3();
        for vertex in &mut part.mesh.vertices {
            vertex.position = (turn * vertex.position.as_dvec3() * scale).as_vec3();
            vertex.normal = turn.as_mat3() * vertex.normal;
        }
    }
    fitted
}

/// The directions of its axles and of its up, and the wheels that show them.
fn lie(model: &Model) -> (DVec3, DVec3, Vec<Round>) {
    let (shells, [min, max]) = (Shells::of(model), model.bounds());
    let size = (max - min).as_dvec3();
    // Of ways that are equally good the last is taken, so the file's own up comes last.
    let ups = [DVec3::NEG_X, DVec3::X, DVec3::NEG_Z, DVec3::Z, DVec3::NEG_Y, DVec3::Y];
    let ways = ups.into_iter().flat_map(|up| DVec3::AXES.map(|axle| (axle, up)));
    let ways = ways.filter(|(axle, up)| size.dot(axle.cross(*up).abs()) > size.dot(*axle));
    let rubber = |wheels: &[Round]| wheels.iter().map(|wheel| wheel.radius_m.powi(2)).sum::<f64>();
    let wheeled = (ways.map(|(axle, up)| (axle, up, shells.wheels(axle, up))))
        .filter(|(.., wheels)| !wheels.is_empty())
        .max_by(|a, b| rubber(&a.2).total_cmp(&rubber(&b.2)));
    wheeled.unwrap_or_else(|| match size {
        _ if size.y > ON_END * size.x.max(size.z) => (DVec3::X, DVec3::Z, Vec::new()),
        _ if size.x > size.z => (DVec3::Z, DVec3::Y, Vec::new()),
        _ => (DVec3::X, DVec3::Y, Vec::new()),
    })
}

/// Whether the front is the end that `back` points to. Names such as `front_left`, `wheel_lf` and
/// `frw` have an f, which the rear wheels' names lack.
fn front_by_names(model: &Model, wheels: &[Round], back: DVec3) -> Option<bool> {
    let has_f = |wheel: &&Round| {
        model.parts[wheel.part].name.to_lowercase().replace("left", "").contains('f')
    };
    let (front, rear): (Vec<&Round>, _) = wheels.iter().partition(has_f);
    let mean = |wheels: &[&Round]| {
        wheels.iter().map(|wheel| wheel.hub.dot(back)).sum::<f64>() / wheels.len() as f64
    };
    let apart = mean(&front) - mean(&rear);
    (apart.abs() > wheels.first()?.radius_m).then_some(apart > 0.0)
}

/// The same from its shape: a bonnet, a gun or a bow is smaller than a tail.
fn front_by_shape(model: &Model, up: DVec3, back: DVec3) -> bool {
    let turn = DMat3::from_cols(up.cross(back), up, back).transpose();
    let points = || model.points().map(|point| turn * point.as_dvec3());
    let [min, max] = bounds(points());
    let bulk = |end_m: f64| -> f64 {
        let section = |share: f64| {
            let near = points().filter(|at| (at.z - end_m).abs() <= share * (max - min).z);
            let [low, high] = bounds(near);
            (high - low).x * (high - low).y
        };
        ENDS.map(section).iter().sum()
    };
    bulk(max.z) < bulk(min.z)
}
