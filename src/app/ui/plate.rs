//! Rounded plates, cut so that a software driver fills them quickly. egui cuts a shape as a fan of
//! slivers, and such a driver shades a whole block of pixels wherever a sliver touches one.

use egui::emath::GuiRounding;
use egui::{Color32, Mesh, Painter, Rect, Shape, Vec2};
use std::f32::consts::FRAC_PI_2;

/// With a `radius` of half its side, a square is a disc.
pub fn shape(painter: &Painter, rect: Rect, radius: f32, color: Color32) -> Shape {
    let density = painter.pixels_per_point();
    let rect = rect.round_to_pixels(density);
    let radius = radius.min(rect.size().min_elem() / 2.0);
    // Then no side strays from the arc by a sixth of a pixel.
    let sides = (1.4 * (radius * density).sqrt()).ceil() as u32;
    let (inner, mut mesh) = (rect.shrink(radius), Mesh::default());
    let centres = [inner.right_bottom(), inner.left_bottom(), inner.left_top(), inner.right_top()];
    for (quarter, centre) in (0..4_u8).zip(centres) {
        for side in 0..=sides {
            let out = Vec2::angled((f32::from(quarter) + side as f32 / sides as f32) * FRAC_PI_2);
            mesh.colored_vertex(centre + out * (radius - 0.5 / density), color);
            mesh.colored_vertex(centre + out * (radius + 0.5 / density), Color32::TRANSPARENT);
        }
    }
    let count = 4 * (sides + 1);
    for (from, to) in (0..count).map(|corner| (2 * corner, 2 * ((corner + 1) % count))) {
        mesh.add_triangle(from, from + 1, to);
        mesh.add_triangle(to, from + 1, to + 1);
    }
    fill(&mut mesh, [0, count - 1], 2);
    mesh.into()
}

pub fn paint(painter: &Painter, rect: Rect, radius: f32, color: Color32) {
    painter.add(shape(painter, rect, radius, color));
}

/// Fills a convex outline from one corner to another, by halves, so that every long triangle is a
/// fat one. Its corners are every `stride`th of the mesh's vertices.
pub fn fill(mesh: &mut Mesh, [first, last]: [u32; 2], stride: u32) {
    let middle = first.midpoint(last);
    if middle > first {
        mesh.add_triangle(first * stride, middle * stride, last * stride);
        fill(mesh, [first, middle], stride);
        fill(mesh, [middle, last], stride);
    }
}
