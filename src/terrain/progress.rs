//! How far the reading of a file has got, for another thread to show.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

#[derive(Default)]
pub struct Progress {
    done: AtomicUsize,
    total: AtomicUsize,
}

impl Progress {
    /// From 0 to 1, once a file is being read.
    pub fn fraction(&self) -> Option<f64> {
        let total = self.total.load(Relaxed);
        (total > 0).then(|| (self.done.load(Relaxed) as f64 / total as f64).min(1.0))
    }

    pub(super) fn expect(&self, samples: usize) {
        self.total.store(samples, Relaxed);
    }

    pub(super) fn advance(&self, samples: usize) {
        self.done.fetch_add(samples, Relaxed);
    }
}
