//! What was done to the ground. Ruts are kept as the strokes that pressed them, at a tenth of the size
//! of their points; everything else is kept as the points that it changed.

use crate::stored::{Earthwork, Offset, Stroke};
use crate::terrain::{Rut, RutSteps, Terrain};
use crate::world::State;
use rustc_hash::FxHashMap;
use std::ops::RangeInclusive;

/// Those of one span.
#[derive(Default)]
pub struct Earthworks {
    pub stored: Vec<(Offset, Earthwork)>,
    /// The numbers of every stroke so far, and the last to end at each place.
    strokes: Vec<[i64; 8]>,
    ends: FxHashMap<[i64; 2], usize>,
}

impl Earthworks {
    /// Call it at every tick, with the ground of the tick before.
    pub fn note(&mut self, offset: Offset, before: &Terrain, state: &State, steps: &RutSteps) {
        for ruts in &state.pressed {
            let strokes = ruts.iter().map(|rut| self.stroke(rut)).collect();
            self.stored.push((offset, Earthwork::Ruts(strokes)));
        }
        if state.terrain.is_dug_since(before) {
            let mut pressed = before.clone();
            state.pressed.iter().for_each(|ruts| pressed.press_all(ruts));
            self.note_points(offset, &pressed, &state.terrain, steps);
        }
    }

    pub fn note_points(
        &mut self,
        offset: Offset,
        before: &Terrain,
        now: &Terrain,
        steps: &RutSteps,
    ) {
        self.stored.push((offset, Earthwork::Patches(now.patches_since(before, steps))));
    }

    fn stroke(&mut self, rut: &Rut) -> Stroke {
        let (numbers @ [x, z, east, south, ..], count) = (rut.numbers(), self.strokes.len());
        let back = self.ends.get(&[x, z]).map_or(0, |earlier| count - earlier);
        let expected = Stroke::expected(self.strokes.get(count - back));
        self.ends.insert([x + east, z + south], count);
        self.strokes.push(numbers);
        Stroke { back: back as u32, excess: std::array::from_fn(|k| numbers[k] - expected[k]) }
    }
}

/// Does those that fall within the `offsets`. None if they make no sense.
pub fn play(
    earthworks: &[(Offset, Earthwork)],
    offsets: &RangeInclusive<Offset>,
    terrain: &mut Terrain,
    steps: &RutSteps,
) -> Option<()> {
    let mut strokes: Vec<[i64; 8]> = Vec::new();
    for (offset, earthwork) in earthworks.iter().take_while(|(offset, _)| offset <= offsets.end()) {
        match earthwork {
            Earthwork::Patches(patches) if offsets.contains(offset) => {
                terrain.restore(patches, steps)
            }
            Earthwork::Patches(_) => {}
            Earthwork::Ruts(fresh) => {
                let first = strokes.len();
                for Stroke { back, excess } in fresh {
                    let expected =
                        Stroke::expected(strokes.get(strokes.len().checked_sub(*back as usize)?));
                    strokes.push(std::array::from_fn(|k| expected[k].wrapping_add(excess[k])));
                }
                if offsets.contains(offset) {
                    terrain
                        .press_aside(&Vec::from_iter(strokes[first..].iter().map(Rut::of_numbers)));
                }
            }
        }
    }
    Some(())
}
