//! Lays the charts out on shelves in one texture, as large as they will fit, and paints them.

use crate::finish::{self, Spot};
use crate::shade::Shade;
use crate::surface::Chart;
use crate::{Piece, raster};
use glam::{Mat3, Vec2, Vec3};
use image::{Rgb, RgbImage};
use rayon::prelude::*;

pub const SIDE: usize = 1024;
/// Each chart is painted this many texels past its edge, so that filtering finds no other.
const MARGIN: f32 = 2.0;
/// What lies between the charts, and shows in the smallest mipmaps.
const BACKGROUND: Rgb<u8> = Rgb([72, 74, 52]);

/// Gives every face its texture coordinates, and returns the texture.
pub fn bake(pieces: &mut [Piece]) -> RgbImage {
    let mut flat: Vec<_> = pieces
        .iter_mut()
        .flat_map(|Piece { surface, .. }| {
            surface.charts.iter_mut().map(|chart| (flatten(chart, &surface.shade), chart))
        })
        .collect();
    flat.sort_by(|a, b| b.0.y.total_cmp(&a.0.y));
    let sizes: Vec<_> = flat.iter().map(|(size, _)| *size).collect();
    let mut scales = (1..400_u16).rev().map(f32::from);
    let fit = scales.find_map(|scale| Some((scale, shelve(&sizes, scale)?)));
    let (texels_per_m, corners) = fit.expect("the charts fit at some scale");
    for ((_, chart), corner) in flat.into_iter().zip(corners) {
        for uv in chart.faces.iter_mut().flat_map(|face| &mut face.uvs) {
            *uv = corner + *uv * texels_per_m;
        }
    }

    let mut texture = RgbImage::from_pixel(SIDE as u32, SIDE as u32, BACKGROUND);
    for Piece { surface, .. } in pieces {
        let painted = surface.charts.par_iter().flat_map(|chart| paint(chart, &surface.shade));
        for (texel, color) in painted.collect::<Vec<_>>() {
            texture.put_pixel((texel % SIDE) as u32, (texel / SIDE) as u32, color);
        }
    }
    texture
}

/// Projects a chart along its axis, longer side across, and returns its size. What faces the
/// ground or is deep in shade is seldom seen, and is shrunk.
fn flatten(chart: &mut Chart, shade: &Shade) -> Vec2 {
    let middles =
        chart.faces.iter().map(|face| (face.corners.iter().sum::<Vec3>() / 3.0, face.normal));
    let openness = middles.map(|(at, normal)| shade.openness(at, normal)).fold(0.0, f32::max);
    let detail =
        if chart.axis.y < 0.0 && !chart.finish.turns() { 0.3 } else { 0.4 + openness.min(0.6) };

    let (across, up) = chart.axis.any_orthonormal_pair();
    let project = |at: Vec3| Vec2::new(at.dot(across), at.dot(up)) * detail;
    let points = chart.faces.iter().flat_map(|face| face.corners).map(project);
    let (min, max) =
        points.fold((Vec2::MAX, Vec2::MIN), |(min, max), at| (min.min(at), max.max(at)));
    let lay = |at: Vec2| if max.y - min.y > max.x - min.x { Vec2::new(at.y, at.x) } else { at };
    for face in &mut chart.faces {
        face.uvs = face.corners.map(|at| lay(project(at) - min));
    }
    lay(max - min)
}

/// The corner of each size, tallest first, on the first shelf with room; none if they do not fit.
fn shelve(sizes: &[Vec2], scale: f32) -> Option<Vec<Vec2>> {
    let (mut shelves, mut free_y) = (Vec::<Vec2>::new(), 0.0);
    let place = |size: &Vec2| {
        let size = (size * scale + 2.0 * MARGIN).ceil();
        let roomy = shelves.iter().position(|end| end.x + size.x <= SIDE as f32);
        let shelf = roomy.unwrap_or_else(|| {
            shelves.push(Vec2::new(0.0, free_y));
            free_y += size.y;
            shelves.len() - 1
        });
        let corner = shelves[shelf] + MARGIN;
        shelves[shelf].x += size.x;
        (free_y.max(size.x) <= SIDE as f32).then_some(corner)
    };
    sizes.iter().map(place).collect()
}

fn paint(chart: &Chart, shade: &Shade) -> Vec<(usize, Rgb<u8>)> {
    let mut texels = Vec::new();
    for face in &chart.faces {
        let [a, b, c] = face.corners;
        raster::cover(face.uvs, SIDE, MARGIN, |texel, weights, outside| {
            texels.push((texel, outside, Mat3::from_cols(a, b, c) * weights, face.normal));
        });
    }
    texels.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    texels.dedup_by_key(|texel| texel.0);
    let color = |(texel, _, at, normal)| {
        let edges = chart.edges.iter().map(|&edge| raster::to_segment(edge, at).1);
        let (edge_m, openness) = (edges.fold(1.0, f32::min), shade.openness(at, normal));
        (texel, finish::color(chart.finish, &Spot { at, normal, edge_m, openness }))
    };
    texels.into_iter().map(color).collect()
}
