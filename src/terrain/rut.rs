//! Pressing the tracks of tyres and caterpillars. All of a tick's are sorted by tile, and each tile
//! takes its own, four points at a time.
//!
//! Where ruts overlap, a floor takes the place of a shoulder and soil would vanish. So each stretch
//! counts what it has lost or gained, and the ground along it heaves or sinks by that much.

use super::lanes::{COLUMNS, all, saturate};
use super::node::FLOOR;
use super::rut_shape::{BRINK, NARROWEST_M, RutShape};
use super::{Lattice, Node, TILE, Terrain, Tile, points};
use crate::random;
use glam::{DVec2, IVec2, USizeVec2, Vec2};
use rayon::prelude::*;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};
use wide::f32x4;

/// A rut's wall is this wide, and its middle is at the tyre's edge.
const WALL_M: f32 = 0.06;
/// Some four points of the coarsest lattice.
const TREAD_PITCH_M: f64 = 0.28;
/// A little overlap closes the wedge between stretches on the outside of a bend.
const LAP_M: f32 = 0.03;
/// The load whose first pass reaches a firmness of 2: that on a jeep's tyre.
const USUAL_LOAD_KG: f64 = 300.0;
/// So many passes after the first deepen a rut.
const FURTHER_PASSES: u8 = 4;
/// The lattice alone makes a stretch seem to lose or gain up to one part in this many of the soil
/// that it moves, and its neighbours make up for that.
const UNEVEN: i32 = 8;
/// Fewer stretches than this are not worth waking another thread for.
const RUTS_PER_TASK: usize = 128;
/// The pattern in which shoulders crumble repeats after this many points.
const PERIOD: usize = 128;

static CRUMBLE: LazyLock<Vec<f32x4>> = LazyLock::new(|| {
    let noise = |k: usize| {
        let at = DVec2::new((k % PERIOD) as f64, (k / PERIOD) as f64) / 8.0;
        random::periodic(7, at, [PERIOD as u32 / 8; 2])
    };
    (0..PERIOD * PERIOD).step_by(4).map(|k| [0, 1, 2, 3].map(|x| noise(k + x)).into()).collect()
});

/// The pattern on a rut's floor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tread {
    /// A tyre's chevrons.
    Tyre,
    /// The bars that a track's links leave across it.
    Links,
}

/// A stretch of one tyre's or track's path, in the world's x and z. Its floor ends square.
#[derive(Clone, Copy, Debug)]
pub struct Rut {
    pub from: DVec2,
    pub to: DVec2,
    pub width_m: f64,
    pub load_kg: f64,
    pub tread: Tread,
    /// How far the tyre had rolled at `from`: it carries the tread's pattern on.
    pub rolled_m: f64,
}

impl Rut {
    /// Of a jeep's tyre.
    pub fn between(from: DVec2, to: DVec2) -> Self {
        let (width_m, load_kg) = (NARROWEST_M, USUAL_LOAD_KG);
        Self { from, to, width_m, load_kg, tread: Tread::Tyre, rolled_m: 0.0 }
    }
}

/// Where four points of a row lie: so far along a stretch, beyond its ends, and to one side.
#[derive(Clone, Copy)]
struct Places {
    ahead_m: f32x4,
    beyond_m: f32x4,
    aside_m: f32x4,
    /// Whether each is on the map and within the stretch's reach.
    under: f32x4,
}

/// A rut that is ready to be pressed.
struct Print {
    from: DVec2,
    along: Vec2,
    /// The box of the map's points that it may reach.
    first: IVec2,
    last: IVec2,
    length_m: f32,
    /// From its middle to the top of the wall, and from there to the foot of the shoulder.
    brink_m: f32,
    shoulder_m: f32,
    /// Beyond its ends, its shoulders slope down to the ground over this distance.
    hip_m: f32,
    /// The tread's phase at `from`, and how far it is swept back a metre to the side.
    phase: f32,
    sweep: f32,
    firmness: u8,
    /// In steps, summed over its tiles: the soil that it has added, and that it has moved either way.
    gained: AtomicI32,
    moved: AtomicI32,
}

impl Print {
    /// Asphalt takes no mark, unless soil has been thrown over it.
    fn of(rut: &Rut, terrain: &Terrain) -> Option<Self> {
        let (along, length_m) = (rut.to - rut.from).normalize_and_length();
        // Just beyond its end the ground is still as the passes before this one left it.
        let beyond = terrain.lattice.locate(rut.to + along * f64::from(LAP_M));
        let ahead = terrain.edits.node((beyond + 0.5).as_ivec2());
        if length_m == 0.0 || ahead.blast() < 64 && terrain.roads.is_paved(rut.to) {
            return None;
        }
        let least = (2.0 * (rut.load_kg / USUAL_LOAD_KG).sqrt() + 0.5).clamp(1.0, 7.0) as u8;
        let again = if ahead.nearness() >= FLOOR - 3 { ahead.firmness() + 1 } else { 0 };

        let width_m = rut.width_m.max(NARROWEST_M) as f32;
        let (brink_m, shoulder_m) = ((width_m + WALL_M) / 2.0, width_m * terrain.edits.ruts.spread);
        let firmness = again.clamp(least, (least + FURTHER_PASSES).min(7));
        let hip_m = terrain.edits.ruts.hip_m(firmness, shoulder_m);
        let margin = along.perp().abs() * f64::from(brink_m + shoulder_m)
            + along.abs() * f64::from(LAP_M + hip_m);
        let (min, max) = (rut.from.min(rut.to) - margin, rut.from.max(rut.to) + margin);
        let (first, last) = terrain.lattice.points_within(min, max)?;
        Some(Self {
            from: rut.from,
            along: along.as_vec2(),
            first,
            last,
            length_m: length_m as f32,
            brink_m,
            shoulder_m,
            hip_m,
            phase: (rut.rolled_m / TREAD_PITCH_M).rem_euclid(1.0) as f32,
            sweep: f32::from(rut.tread == Tread::Tyre),
            firmness,
            gained: AtomicI32::new(0),
            moved: AtomicI32::new(0),
        })
    }

    #[inline(always)]
    fn nearness(&self, Places { ahead_m, beyond_m, aside_m, .. }: Places, crumble: f32x4) -> f32x4 {
        let inside_m = self.brink_m - aside_m;
        let shoulder = saturate(1.0 + inside_m * self.shoulder_m.recip());
        let shoulder = shoulder * (1.0 + 0.3 * crumble * (1.0 - shoulder));
        let wall = saturate(inside_m * WALL_M.recip());
        let turns = (ahead_m + aside_m * self.sweep) * TREAD_PITCH_M.recip() as f32 + self.phase;
        let lug = 4.0 * saturate(4.0 * (turns - turns.fast_round_int().round_float()).abs() - 0.5);
        let sunk = (f32::from(FLOOR) - BRINK) * wall;
        let floor = sunk + (lug & sunk.simd_ge(all(f32::from(FLOOR) - BRINK - 0.5)));
        let hip = shoulder.fast_min(1.0 - shoulder).fast_min(0.5 - beyond_m * (0.5 / self.hip_m));
        beyond_m.simd_gt(f32x4::ZERO).select(BRINK * hip, BRINK * shoulder + floor)
    }

    /// Offers the nodes of a tile that it reaches, by fours, with the first one's point. Says
    /// whether there were any.
    #[inline(always)]
    fn visit(
        &self,
        tile: &mut Tile,
        origin: IVec2,
        lattice: &Lattice,
        mut each: impl FnMut(&mut [Node], USizeVec2, Places),
    ) -> bool {
        let first = (self.first - origin).max(IVec2::ZERO).as_usizevec2();
        let last = (self.last - origin).min(IVec2::splat(TILE - 1)).as_usizevec2();
        let (corner_m, spacing_m) =
            ((lattice.xz(origin) - self.from).as_vec2(), lattice.spacing_m.as_vec2());
        let mut reached = false;
        for x in (first.x / 4 * 4..last.x + 1).step_by(4) {
            let east_m = corner_m.x + spacing_m.x * (COLUMNS + x as f32);
            let on_map = COLUMNS.simd_le(all((last.x - x) as f32));
            for (y, row) in (first.y..).zip(&mut tile[first.y..last.y + 1]) {
                let south_m = corner_m.y + spacing_m.y * y as f32;
                let ahead_m = east_m * self.along.x + south_m * self.along.y;
                let aside_m = (east_m * self.along.y - south_m * self.along.x).abs();
                let beyond_m =
                    (ahead_m - self.length_m / 2.0).abs() - (self.length_m / 2.0 + LAP_M);
                let under = on_map
                    & beyond_m.simd_lt(all(self.hip_m))
                    & aside_m.simd_lt(all(self.brink_m + self.shoulder_m));
                if under.any() {
                    let point = origin.as_usizevec2() + USizeVec2::new(x, y);
                    each(&mut row[x..x + 4], point, Places { ahead_m, beyond_m, aside_m, under });
                    reached = true;
                }
            }
        }
        reached
    }

    fn press(&self, tile: &mut Tile, origin: IVec2, lattice: &Lattice, shape: &RutShape) -> bool {
        let (crumble, mut gained, mut moved) = (&CRUMBLE[..], 0, 0);
        let reached = self.visit(tile, origin, lattice, |nodes, point, places| {
            let crumble = crumble[(point.y % PERIOD * PERIOD + point.x % PERIOD) / 4];
            let nearness = (self.nearness(places, crumble) & places.under).fast_round_int();
            for (node, nearness) in nodes.iter_mut().zip(nearness.to_array()) {
                let tyre = node.pressed(nearness as u8, self.firmness);
                let change = shape.steps(tyre) - shape.steps(node.tyre);
                let gain = shape.gain(node.tyre, tyre);
                (gained, moved) = (gained + gain, moved + gain.abs());
                (node.steps, node.tyre) = (node.steps.saturating_add(change), tyre);
            }
        });
        self.gained.fetch_add(gained, Relaxed);
        self.moved.fetch_add(moved, Relaxed);
        reached
    }

    fn is_unbalanced(&self) -> bool {
        UNEVEN * self.gained.load(Relaxed).abs() > self.moved.load(Relaxed)
    }

    /// Undoes what it gained or lost, and blends into the next stretch. Lost soil goes under the floor,
    /// fading out at the shoulders' crests, and a surplus comes off those. So no shoulder gets steeper.
    fn heave(&self, tile: &mut Tile, origin: IVec2, lattice: &Lattice) -> bool {
        let (lost, fade_m) = (-self.gained.load(Relaxed) as f32, self.shoulder_m / 2.0);
        let (middle_m, level_m, width_m) = match lost > 0.0 {
            true => (0.0, self.brink_m, 2.0 * self.brink_m + fade_m),
            false => (self.brink_m + fade_m, 0.0, 2.0 * fade_m),
        };
        let end_m = (2.0 * (LAP_M + self.hip_m)).min(self.length_m);
        let steps = lost * lattice.spacing_m.element_product() as f32 / (width_m * self.length_m);
        // Rounding is left to chance, so that a layer thinner than a step is not lost on the whole.
        let dither =
            0.499 * random::white(0, self.from.x.to_bits() as i64, self.from.y.to_bits() as i64);
        self.visit(tile, origin, lattice, |nodes, _, places| {
            let across =
                saturate(1.0 + (level_m - (places.aside_m - middle_m).abs()) * fade_m.recip());
            let along = saturate(0.5 - (places.beyond_m + LAP_M) * end_m.recip());
            let rises = ((across * along * steps + dither) & places.under).fast_round_int();
            for (node, rise) in nodes.iter_mut().zip(rises.to_array()) {
                node.steps = node.steps.saturating_add(rise as i16);
            }
        })
    }

    fn tasks(&self) -> impl Iterator<Item = (IVec2, &Self)> {
        points(self.first / TILE, self.last / TILE).map(move |index| (index, self))
    }
}

impl Terrain {
    pub fn press(&mut self, rut: &Rut) {
        self.press_all(std::slice::from_ref(rut));
    }

    /// Where they lie on one another, they count as one pass.
    pub fn press_all(&mut self, ruts: &[Rut]) {
        let print = |rut| Print::of(rut, self);
        let prints: Vec<_> = if ruts.len() < 2 * RUTS_PER_TASK {
            ruts.iter().map(print).collect()
        } else {
            ruts.par_iter().with_min_len(RUTS_PER_TASK).map(print).collect()
        };
        let (prints, shape) = (prints.iter().flatten(), self.edits.ruts.clone());
        self.edits.change(prints.clone().flat_map(Print::tasks), |tile, index, print| {
            print.press(tile, index * TILE, &self.lattice, &shape)
        });
        let unbalanced = prints.filter(|print| print.is_unbalanced());
        self.edits.change(unbalanced.flat_map(Print::tasks), |tile, index, print| {
            print.heave(tile, index * TILE, &self.lattice)
        });
    }
}
