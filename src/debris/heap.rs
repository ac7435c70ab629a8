//! Settled rubble as a height field, so that landing on ten fragments costs no more than landing on
//! one. Rubble on an upper floor lies in a layer of its own, which things below it do not feel.

use super::Fragment;
use glam::{DVec2, DVec3, IVec2, Vec2, Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};
use std::sync::Arc;

const CELL_M: f64 = 0.125;
/// Cells along a tile's side.
const TILE: i32 = 1 << TILE_BITS;
const TILE_BITS: i32 = 4;
/// Corners crush and chips fill the gaps, so fragments lie this far into each other.
const NESTLE_M: f32 = 0.05;
/// Layers on masonry begin at multiples of this height.
const LAYER_M: f64 = 0.5;
/// Masonry up to this far above the ground is taken for a ground floor.
const GROUND_FLOOR_M: f64 = 1.2;

/// What a layer of rubble lies on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Bed {
    Ground,
    /// A floor or a wall, at about this height.
    Masonry(f64),
}

impl Bed {
    pub fn masonry(height_m: f64) -> Self {
        Self::Masonry((height_m / LAYER_M).floor() * LAYER_M)
    }

    #[inline]
    fn is_below(self, height_m: f64) -> bool {
        !matches!(self, Self::Masonry(base_m) if base_m > height_m)
    }
}

#[derive(Clone)]
struct Layer {
    bed: Bed,
    tops_m: [f32; (TILE * TILE) as usize],
}

#[derive(Clone, Default)]
struct Tile {
    layers: Vec<Layer>,
    highest_m: Option<f32>,
    /// About the height of the ground.
    ground_m: f64,
    /// The fragments that may lie over it, in the order that they settled.
    members: Vec<u32>,
}

#[derive(Clone, Default)]
pub struct Heap {
    tiles: Arc<FxHashMap<IVec2, Arc<Tile>>>,
}

/// The heights follow from the fragments, so only the order of settling is state.
impl Serialize for Heap {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut tiles: Vec<_> =
            self.tiles.iter().map(|(at, tile)| (at.to_array(), &tile.members)).collect();
        tiles.sort();
        tiles.serialize(serializer)
    }
}

#[inline]
fn cell_at(xz: DVec2) -> IVec2 {
    // Truncation is far cheaper than `floor` without SSE 4.1; the bias makes the two agree.
    const BIAS: i64 = 1 << 31;
    ((xz / CELL_M + BIAS as f64).as_i64vec2() - BIAS).as_ivec2()
}

#[inline]
fn slot(cell: IVec2) -> usize {
    let within = cell & (TILE - 1);
    (within.y * TILE + within.x) as usize
}

#[inline]
fn range(from: IVec2, to: IVec2) -> impl Iterator<Item = IVec2> {
    (from.y..to.y + 1).flat_map(move |y| (from.x..to.x + 1).map(move |x| IVec2::new(x, y)))
}

#[inline]
fn tiles_around(xz: DVec2, radius_m: f64) -> impl Iterator<Item = IVec2> {
    range(cell_at(xz - radius_m) >> TILE_BITS, cell_at(xz + radius_m) >> TILE_BITS)
}

fn tiles_under(fragment: &Fragment) -> impl Iterator<Item = IVec2> + use<> {
    tiles_around(fragment.pose().position.xz(), fragment.radius_m())
}

impl Heap {
    /// The top of the rubble that something at a height would land on, and that rubble's bed.
    #[inline]
    pub fn top(&self, xz: DVec2, from_m: f64) -> Option<(f64, Bed)> {
        let cell = cell_at(xz);
        let layers = self.tiles.get(&(cell >> TILE_BITS))?.layers.iter();
        layers
            .filter(|layer| layer.bed.is_below(from_m))
            .map(|layer| (f64::from(layer.tops_m[slot(cell)]), layer.bed))
            .reduce(|best, next| if next.0 > best.0 { next } else { best })
            .filter(|(top_m, _)| top_m.is_finite())
    }

    /// The top of the rubble that a wheel on the ground would meet.
    pub fn top_near_ground(&self, xz: DVec2) -> Option<f64> {
        let ground_m = self.tiles.get(&(cell_at(xz) >> TILE_BITS))?.ground_m;
        self.top(xz, ground_m + GROUND_FLOOR_M).map(|(top_m, _)| top_m)
    }

    /// Whether any rubble may be as high as the bottom of a sphere.
    #[inline]
    pub fn reaches(&self, centre: DVec3, radius_m: f64) -> bool {
        let mut tiles = tiles_around(centre.xz(), radius_m).filter_map(|at| self.tiles.get(&at));
        tiles.any(|tile| tile.highest_m >= Some((centre.y - radius_m) as f32))
    }

    /// The fragments that may lie within a level distance of a place, in order.
    pub fn members_near(&self, xz: DVec2, radius_m: f64) -> Vec<u32> {
        let tiles: Vec<_> =
            if (radius_m / CELL_M / f64::from(TILE)).powi(2) > self.tiles.len() as f64 {
                self.tiles.values().collect()
            } else {
                tiles_around(xz, radius_m).filter_map(|at| self.tiles.get(&at)).collect()
            };
        let mut members: Vec<u32> = tiles.iter().flat_map(|tile| &tile.members).copied().collect();
        members.sort_unstable();
        members.dedup();
        members
    }

    /// The fragments near one that settled after it, and so may rest on it.
    pub fn settled_after(&self, id: u32, fragment: &Fragment) -> impl Iterator<Item = u32> {
        let tiles = tiles_under(fragment).filter_map(|at| self.tiles.get(&at));
        tiles.flat_map(move |tile| {
            tile.members.iter().copied().skip_while(move |&other| other != id).skip(1)
        })
    }

    pub fn lay(&mut self, id: u32, fragment: &Fragment) {
        let tiles = Arc::make_mut(&mut self.tiles);
        for at in tiles_under(fragment) {
            Arc::make_mut(tiles.entry(at).or_default()).lay(at, id, fragment);
        }
    }

    /// Takes out fragments that have woken, by laying their tiles again without them.
    pub fn lift<'a>(&mut self, woken: &[u32], find: impl Fn(u32) -> &'a Fragment) {
        let mut places: Vec<IVec2> = woken.iter().flat_map(|&id| tiles_under(find(id))).collect();
        places.sort_unstable_by_key(IVec2::to_array);
        places.dedup();
        for at in places {
            let tiles = Arc::make_mut(&mut self.tiles);
            let mut tile = Tile::default();
            for &id in tiles.remove(&at).iter().flat_map(|old| &old.members) {
                tile.lay(at, id, find(id));
            }
            if !tile.members.is_empty() {
                tiles.insert(at, Arc::new(tile));
            }
        }
    }
}

impl Tile {
    /// Raises the tile at a place to the upper faces of a fragment, if that is settled.
    fn lay(&mut self, at: IVec2, id: u32, fragment: &Fragment) {
        let Some(rest) = fragment.rest() else { return };
        self.members.push(id);
        self.ground_m = rest.ground_m;
        let layer =
            self.layers.iter().position(|layer| layer.bed == rest.bed).unwrap_or_else(|| {
                self.layers.push(Layer { bed: rest.bed, tops_m: [f32::NEG_INFINITY; _] });
                self.layers.len() - 1
            });
        let layer = &mut self.layers[layer];
        let pose = fragment.pose();
        let middle_of_first_cell = ((at * TILE).as_dvec2() + 0.5) * CELL_M;
        let offset = (pose.position - middle_of_first_cell.extend(0.0).xzy()).as_vec3();
        let rotation = pose.rotation.as_quat();
        let in_cells = Vec3::new(1.0 / CELL_M as f32, 1.0, 1.0 / CELL_M as f32);
        for faces in fragment.shape().pentahedra() {
            let [front, back] =
                faces.map(|face| face.map(|corner| (rotation * corner + offset) * in_cells));
            layer.raise(front);
            layer.raise([back[0], back[2], back[1]]);
            for (from, to) in [(0, 1), (1, 2), (2, 0)] {
                layer.raise([front[from], back[from], back[to]]);
                layer.raise([front[from], back[to], front[to]]);
            }
        }
        self.highest_m = layer.tops_m.iter().copied().chain(self.highest_m).reduce(f32::max);
    }
}

impl Layer {
    /// Raises the cells under a triangle, if it faces up. Its x and z are in cells.
    fn raise(&mut self, [a, b, c]: [Vec3; 3]) {
        let (ab, ac) = ((b - a).xz(), (c - a).xz());
        let area = ac.perp_dot(ab);
        if area < 1e-3 {
            return;
        }
        let from = (a.min(b).min(c).xz() + 1.0).max(Vec2::ZERO).as_ivec2();
        let to = ((a.max(b).max(c).xz() + 1.0).as_ivec2() - 1).min(IVec2::splat(TILE - 1));
        for cell in range(from, to) {
            let offset = cell.as_vec2() - a.xz();
            let (to_b, to_c) = (ac.perp_dot(offset) / area, offset.perp_dot(ab) / area);
            if to_b >= 0.0 && to_c >= 0.0 && to_b + to_c <= 1.0 {
                let top_m = &mut self.tops_m[slot(cell)];
                *top_m = top_m.max(a.y + (b.y - a.y) * to_b + (c.y - a.y) * to_c - NESTLE_M);
            }
        }
    }
}
