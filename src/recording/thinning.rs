//! Thinning a curve as it is drawn. From its last key, each later point narrows the range of slopes
//! at which a straight line passes near all of them. When the line to the newest point falls outside
//! that range, the point before it becomes a key.

use crate::stored::{Curve, Offset};
use wide::{f32x8, i32x8};

const ANY_SLOPE: [f32x8; 2] = [f32x8::from_array([f32::MIN; 8]), f32x8::from_array([f32::MAX; 8])];

pub struct Thinner {
    curve: Curve,
    key: (Offset, i32x8),
    latest: (Offset, i32x8),
    /// The least and the most, in units a tick.
    slopes: [f32x8; 2],
    slack: f32x8,
}

/// A curve at one tick, in its units.
pub struct Reading {
    pub values: [f64; 8],
    pub per_tick: [f64; 8],
    /// The tick of the next key, or of the last.
    pub key: Offset,
}

/// The nearest whole units.
#[inline]
fn whole(values: [f64; 8]) -> i32x8 {
    let mut units = [0; 8];
    for (unit, value) in units.iter_mut().zip(values) {
        *unit = (value + 0.5_f64.copysign(value)) as i32;
    }
    units.into()
}

impl Thinner {
    /// No value will stray by more than its `slack` and half a unit.
    pub fn new(offset: Offset, values: [f64; 8], slack: [f32; 8]) -> Self {
        let (key, latest) = ((0, i32x8::ZERO), (offset, whole(values)));
        let mut thinner = Self {
            curve: Vec::with_capacity(8),
            key,
            latest,
            slopes: ANY_SLOPE,
            slack: slack.into(),
        };
        thinner.add_key();
        thinner
    }

    /// Call it at every tick.
    #[inline]
    pub fn extend(&mut self, offset: Offset, values: [f64; 8]) {
        let point = whole(values);
        let line = |(from, key): (Offset, i32x8)| {
            let per_tick = f32::from(offset - from).recip();
            ((point - key).round_float() * per_tick, self.slack * per_tick)
        };
        let ((mut slope, mut slack), [least, most]) = (line(self.key), self.slopes);
        if (slope.simd_lt(least) | slope.simd_gt(most)).any() {
            (slope, slack) = line(self.latest);
            self.add_key();
        }
        let [least, most] = self.slopes;
        self.slopes = [least.fast_max(slope - slack), most.fast_min(slope + slack)];
        self.latest = (offset, point);
    }

    fn add_key(&mut self) {
        self.curve.push((self.latest.0 - self.key.0, (self.latest.1 - self.key.1).to_array()));
        (self.key, self.slopes) = (self.latest, ANY_SLOPE);
    }

    pub fn finish(&mut self) -> Curve {
        if self.latest.0 != self.key.0 {
            self.add_key();
        }
        std::mem::take(&mut self.curve)
    }
}

/// None before its first key. After its last, it stays there.
#[inline]
pub fn read(curve: &Curve, now: Offset) -> Option<Reading> {
    let (&(mut key, first), later) = curve.split_first().filter(|((first, _), _)| *first <= now)?;
    let (mut at, mut leg) = (i32x8::from(first), (1, [0; 8]));
    for &next in later {
        if key > now {
            break;
        }
        (key, at, leg) = (key.saturating_add(next.0), at + i32x8::from(next.1), next);
    }
    let (ticks, early) = (f64::from(leg.0.max(1)), f64::from(key.saturating_sub(now)));
    let (per_tick, at) = (leg.1.map(|excess| f64::from(excess) / ticks), at.to_array());
    let values = std::array::from_fn(|k| f64::from(at[k]) - early * per_tick[k]);
    Some(Reading { values, per_tick, key })
}
