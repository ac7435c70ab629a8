//! Copies of a shape, placed in the world. Each pass lists the copies that it sees, level by level,
//! and draws all those of a level at once.

use super::binding::{Binding, Group};
use super::pipeline::Style;
use super::shape::Shape;
use super::{Class, Gpu, globals};
use crate::physics::Pose;
use bytemuck::{Pod, Zeroable};
use glam::{DVec3, IVec3, Quat, Vec3};
use rayon::prelude::*;
use std::ops::Range;
use wgpu::BufferUsages;

/// A frame has at most this many passes, each with a list of its own: the view, and what moves and
/// what stands still in each of three shadow maps.
const LISTS: usize = 7;

#[repr(C)]
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
pub struct Placement {
    rotation: Quat,
    whole: IVec3,
    index: u16,
    soot: u8,
    class: u8,
    fraction: Vec3,
    scale: f32,
}

/// Where one part of a copy is.
pub struct Posed {
    pub pose: Pose,
    /// How far it reaches from there, before it is scaled.
    pub radius: f32,
    /// At 0 it is not seen.
    pub scale: f32,
    /// From 0 to 1: how burnt it looks.
    pub soot: f32,
    /// Which of the world's buildings or vehicles it belongs to.
    pub index: u16,
}

/// What a pass needs to know of one copy.
#[derive(Clone, Copy, Default)]
pub struct Extent {
    /// With `radius_m`, a sphere round all its parts.
    pub centre: DVec3,
    pub radius_m: f64,
    /// Half the sides of the box round its parts' places, and how far they reach beyond it.
    half_m: DVec3,
    reach_m: f64,
    /// The largest of its parts'.
    scale: f32,
    /// The number of the frame in which it last moved.
    pub placed_frame: u64,
}

pub struct Copies {
    pub shape: Shape,
    pub class: Class,
    pub extents: Vec<Extent>,
    /// How many of the copies, from the first, are drawn.
    pub shown: usize,
    /// Of every part of every copy; and those that the GPU has yet to be given.
    placements: Vec<Placement>,
    stale: Option<Range<usize>>,
    placement_buffer: wgpu::Buffer,
    /// For each instance drawn, the first of its placements.
    lists: wgpu::Buffer,
    pub group: Group,
}

/// A copy that a pass will draw.
#[derive(Clone, Copy)]
pub struct Seen<'a> {
    pub copies: &'a Copies,
    pub index: usize,
    pub extent: &'a Extent,
}

/// All that a pass draws of one shape: the instances at each level.
pub struct Listed<'a> {
    copies: &'a Copies,
    levels: Vec<(usize, Range<u32>)>,
}

impl Posed {
    pub fn plain(pose: Pose, radius_m: f32) -> Self {
        Self { pose, radius: radius_m, scale: 1.0, soot: 0.0, index: 0 }
    }
}

impl Extent {
    /// None of it is nearer to the point than this.
    pub fn distance_m(&self, point: DVec3) -> f64 {
        ((point - self.centre).abs() - self.half_m).max(DVec3::ZERO).length() - self.reach_m
    }

    /// As far as most of it is, for a batch of rubble: a few fragments fly far from the rest.
    pub fn bulk_distance_m(&self, point: DVec3) -> f64 {
        (self.centre.distance(point) - self.reach_m).min(2.5 * self.distance_m(point))
    }
}

impl Copies {
    pub fn new(gpu: &Gpu, shape: Shape, count: usize, class: Class) -> Self {
        let extents = vec![Extent::default(); count.max(1)];
        let placements = vec![Placement::zeroed(); extents.len() * shape.parts.max(1)];
        let (placement_buffer, lists, group) = buffers(gpu, &placements, extents.len());
        let (shown, stale) = (count, None);
        Self { shape, class, extents, shown, placements, stale, placement_buffer, lists, group }
    }

    /// Shows one more, and returns its number.
    pub fn add(&mut self, gpu: &Gpu) -> usize {
        if self.shown == self.extents.len() {
            self.extents.resize(2 * self.shown, Extent::default());
            self.placements.resize(2 * self.placements.len(), Placement::zeroed());
            (self.placement_buffer, self.lists, self.group) =
                buffers(gpu, &self.placements, self.extents.len());
            self.stale = Some(0..self.placements.len());
        }
        self.shown += 1;
        self.shown - 1
    }

    pub fn place(&mut self, copy: usize, frame: u64, parts: impl Iterator<Item = Posed>) {
        let range = copy * self.shape.parts..(copy + 1) * self.shape.parts;
        let (mut min, mut max, mut reach_m, mut largest) =
            (DVec3::MAX, DVec3::MIN, 0.0_f32, 0.0_f32);
        let mut has_moved = false;
        for (old, Posed { pose, radius, scale, soot, index }) in
            self.placements[range.clone()].iter_mut().zip(parts)
        {
            (min, max) = (min.min(pose.position), max.max(pose.position));
            (reach_m, largest) = (reach_m.max(radius * scale), largest.max(scale));
            let (whole, fraction) = globals::split(pose.position);
            let (class, soot) = (self.class as u8, (soot * f32::from(u8::MAX)) as u8);
            let new = Placement {
                rotation: pose.rotation.as_quat(),
                whole,
                index,
                soot,
                class,
                fraction,
                scale,
            };
            has_moved |= std::mem::replace(old, new) != new;
        }
        if has_moved {
            let (centre, half_m, reach_m) = (min.midpoint(max), (max - min) / 2.0, reach_m.into());
            let radius_m = half_m.length() + reach_m;
            self.extents[copy] =
                Extent { centre, radius_m, half_m, reach_m, scale: largest, placed_frame: frame };
            let stale = self.stale.take().unwrap_or(range.clone());
            self.stale = Some(stale.start.min(range.start)..stale.end.max(range.end));
        }
    }

    pub fn upload(&mut self, gpu: &Gpu) {
        if let Some(stale) = self.stale.take() {
            let offset = (stale.start * size_of::<Placement>()) as u64;
            gpu.queue.write_buffer(
                &self.placement_buffer,
                offset,
                bytemuck::cast_slice(&self.placements[stale]),
            );
        }
    }

    pub fn each(&self) -> impl Iterator<Item = Seen<'_>> {
        self.extents[..self.shown].iter().enumerate().map(|(index, extent)| Seen {
            copies: self,
            index,
            extent,
        })
    }
}

/// For the placements of so many copies and for their lists, and the group of both.
fn buffers(
    gpu: &Gpu,
    placements: &[Placement],
    count: usize,
) -> (wgpu::Buffer, wgpu::Buffer, Group) {
    let placement_buffer = gpu.buffer(size_of_val(placements), BufferUsages::STORAGE);
    let lists = gpu.buffer(LISTS * count * size_of::<u32>(), BufferUsages::STORAGE);
    let group = gpu.group(&[Binding::Storage(&placement_buffer), Binding::Storage(&lists)]);
    (placement_buffer, lists, group)
}

impl<'a> Listed<'a> {
    /// Writes one pass's list of some copies of one shape, each at the coarsest level that strays
    /// no more than `error_m` allows.
    pub fn new(
        gpu: &Gpu,
        list: usize,
        seen: &[Seen<'a>],
        error_m: impl Fn(&Extent) -> f64,
    ) -> Self {
        let copies = seen[0].copies;
        let entry = |seen: &Seen| {
            let level = copies.shape.level_within(error_m(seen.extent) as f32 / seen.extent.scale);
            (level, (seen.index * copies.shape.parts) as u32)
        };
        let mut entries: Vec<(usize, u32)> = seen.iter().map(entry).collect();
        entries.sort_by_key(|&(level, _)| level);
        let mut end = (list * copies.extents.len()) as u32;
        // The lists of a lone copy are all zeros already.
        if copies.extents.len() > 1 {
            let firsts = Vec::from_iter(entries.iter().map(|&(_, first)| first));
            gpu.queue.write_buffer(
                &copies.lists,
                4 * u64::from(end),
                bytemuck::cast_slice(&firsts),
            );
        }
        let level = |run: &[(usize, u32)]| {
            end += run.len() as u32;
            (run[0].0, end - run.len() as u32..end)
        };
        Self { copies, levels: entries.chunk_by(|a, b| a.0 == b.0).map(level).collect() }
    }

    /// Makes the levels that these lists are the first to need.
    pub fn make_levels(gpu: &Gpu, lists: &[Self]) {
        let levels = lists
            .iter()
            .flat_map(|list| list.levels.iter().map(|(level, _)| (&list.copies.shape, *level)));
        let missing: Vec<_> = levels.filter(|(shape, level)| !shape.is_made(*level)).collect();
        missing.into_par_iter().for_each(|(shape, level)| shape.make(gpu, level));
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, style: Style) {
        if self.copies.shape.styles().any(|worn| worn == style) {
            pass.set_bind_group(2, &self.copies.group.group, &[]);
            for (level, instances) in &self.levels {
                self.copies.shape.draw(pass, *level, style, instances.clone());
            }
        }
    }
}
