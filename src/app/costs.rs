//! What the window's frames have cost.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

/// So many frames are kept in detail.
pub const RECENT: usize = 120;

#[derive(Clone, Copy, Default)]
pub struct Cost {
    /// From the frame before.
    pub frame_ms: f64,
    /// The processor's parts of it. The picture's includes the ground's.
    pub picture_ms: f64,
    pub terrain_ms: f64,
    pub interface_ms: f64,
    /// Waiting for the driver and the screen.
    pub waiting_ms: f64,
    /// The last tick's, on its own thread.
    pub tick_ms: f64,
    pub triangles: u32,
    pub particles: u32,
}

pub struct Costs {
    started: Instant,
    last: Option<Instant>,
    pub recent: VecDeque<Cost>,
    pub times: FrameTimes,
}

#[derive(Default)]
pub struct FrameTimes {
    /// From the start to the first picture of the world.
    pub load_ms: f64,
    /// From each picture of the world to the next.
    pub frame_ms: Vec<f64>,
}

pub fn ms(duration: Duration) -> f64 {
    duration.as_secs_f64() * 1e3
}

impl Costs {
    pub fn start() -> Self {
        Self {
            started: Instant::now(),
            last: None,
            recent: VecDeque::new(),
            times: FrameTimes::default(),
        }
    }

    /// Call it as each frame of a world is shown. It fills in `frame_ms`.
    pub fn add(&mut self, cost: Cost) {
        if self.times.load_ms == 0.0 {
            self.times.load_ms = ms(self.started.elapsed());
        }
        if let Some(last) = self.last.replace(Instant::now()) {
            let frame_ms = ms(last.elapsed());
            self.times.frame_ms.push(frame_ms);
            self.recent.push_back(Cost { frame_ms, ..cost });
            self.recent.drain(..self.recent.len().saturating_sub(RECENT));
        }
    }

    /// The time for which nothing can be shown is not a frame's.
    pub fn interrupt(&mut self) {
        self.last = None;
    }

    /// Over about the last second.
    pub fn mean(&self, of: impl Fn(&Cost) -> f64) -> f64 {
        let mut span_ms = 0.0;
        let is_recent = |cost: &&Cost| {
            span_ms += cost.frame_ms;
            span_ms - cost.frame_ms < 1e3
        };
        let values: Vec<f64> = self.recent.iter().rev().take_while(is_recent).map(of).collect();
        values.iter().sum::<f64>() / values.len().max(1) as f64
    }
}
