//! Items that fall due as a reading rises, found without looking at the others.

use super::numbers::set_bits;
use glam::Vec4;

pub const MOST_ITEMS: usize = 2048;
const LINE: usize = 16;

/// Readings that fill one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Line([f32; LINE]);

pub struct Agenda {
    /// It may fall as well as rise.
    pub reading: f64,
    /// No later than any item, and no later than any item of each line.
    earliest: f32,
    summary: [Line; MOST_ITEMS / LINE / LINE],
    lines: Vec<Line>,
}

impl Line {
    const EMPTY: Self = Self([f32::INFINITY; LINE]);

    /// A bit for each reading that has been reached.
    #[inline]
    fn due(&self, now: f32) -> u16 {
        let due = |quarter: &Vec4| quarter.cmple(Vec4::splat(now)).bitmask() as u16;
        bytemuck::cast::<_, [Vec4; 4]>(self.0)
            .iter()
            .rev()
            .fold(0, |bits, quarter| bits << 4 | due(quarter))
    }

    #[inline]
    fn earliest(&self) -> f32 {
        let [a, b, c, d]: [Vec4; 4] = bytemuck::cast(self.0);
        a.min(b).min(c.min(d)).min_element()
    }
}

#[inline]
fn lower(reading: &mut f32, to: f32) {
    *reading = if to < *reading { to } else { *reading };
}

#[inline]
fn entry(lines: &mut [Line], index: usize) -> &mut f32 {
    &mut lines[index / LINE].0[index % LINE]
}

impl Agenda {
    pub fn new() -> Self {
        Self { reading: 0.0, earliest: f32::INFINITY, summary: [Line::EMPTY; _], lines: Vec::new() }
    }

    /// The item falls due once the reading has risen by `rise`.
    #[inline]
    pub fn set(&mut self, item: u16, rise: f64) {
        // Rounding keeps order, so an item may fall due a shade early, but never late.
        let (item, due) = (usize::from(item), (self.reading + rise) as f32);
        if item / LINE >= self.lines.len() {
            self.lines.resize((item / LINE + 1).next_multiple_of(8), Line::EMPTY);
        }
        *entry(&mut self.lines, item) = due;
        lower(entry(&mut self.summary, item / LINE), due);
        lower(&mut self.earliest, due);
    }

    #[inline]
    pub fn cancel(&mut self, item: u16) {
        self.set(item, f64::INFINITY);
    }

    #[inline]
    pub fn has_due(&self) -> bool {
        self.earliest <= self.reading as f32
    }

    /// Cancels the items that are due, and adds them to `due`.
    pub fn take_due(&mut self, due: &mut Vec<u16>) {
        if !self.has_due() {
            return;
        }
        let now = self.reading as f32;
        let summary = &mut self.summary[..self.lines.len().div_ceil(LINE)];
        let (mut found, mut count) = ([(0_u16, 0_u16); MOST_ITEMS / LINE], 0);
        for (index, lines) in summary.iter().enumerate() {
            for line in set_bits(lines.due(now).into()) {
                found[count].0 = (index * LINE + line) as u16;
                count += 1;
            }
        }
        // Nothing in this loop branches on what it loads, so its cache misses overlap.
        for (index, items) in &mut found[..count] {
            let line = &mut self.lines[usize::from(*index)];
            *items = line.due(now);
            line.0.iter_mut().for_each(|reading| {
                *reading = if *reading <= now { f32::INFINITY } else { *reading }
            });
            *entry(summary, (*index).into()) = line.earliest();
        }
        for &(line, items) in &found[..count] {
            set_bits(items.into()).for_each(|item| due.push(line * LINE as u16 + item as u16));
        }
        self.earliest = f32::INFINITY;
        summary.iter().for_each(|lines| lower(&mut self.earliest, lines.earliest()));
    }

    pub fn heap_bytes(&self) -> usize {
        self.lines.capacity() * size_of::<Line>()
    }
}
