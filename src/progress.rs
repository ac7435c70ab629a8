//! A bar on a terminal's standard error, for work that takes long enough to need one.

use crate::terrain::Progress;
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use std::sync::mpsc::{self, RecvTimeoutError::Timeout};
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_secs(1);
const REDRAW: Duration = Duration::from_millis(100);
const LOG_EVERY: Duration = Duration::from_secs(5);
const STEPS: u64 = 1000;
const READING: &str = "Reading the ground [{bar:30}] {percent}%";
/// For the work that has no measure, before and after.
const BUSY: &str = "Loading {spinner}";
const DRAWING: &str = "Drawing [{bar:30}] {pos} of {len} frames, {eta} left";

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the templates are valid").progress_chars("=> ")
}

/// How many frames are done, and the time left. With no terminal it writes a line now and then.
pub struct Frames {
    bar: ProgressBar,
    /// None until the first frame, whose time is mostly that of loading.
    said: Option<Instant>,
}

impl Frames {
    pub fn new(count: usize, done: usize) -> Self {
        let bar = ProgressBar::new(count as u64).with_style(style(DRAWING));
        bar.set_position(done as u64);
        Self { bar, said: None }
    }

    pub fn advance(&mut self) {
        let Self { bar, said } = self;
        bar.inc(1);
        let said = said.get_or_insert_with(|| {
            bar.reset_eta();
            Instant::now()
        });
        if bar.is_hidden() && said.elapsed() > LOG_EVERY {
            let (done, count, left) =
                (bar.position(), bar.length().unwrap_or(0), HumanDuration(bar.eta()));
            eprintln!("Drawn {done} of {count} frames, {left} left");
            *said = Instant::now();
        }
    }
}

/// Does `work`, which reports to `progress`.
pub fn shown<T>(progress: &Progress, work: impl FnOnce() -> T) -> T {
    std::thread::scope(|scope| {
        // Dropped when the work ends, which wakes the other thread.
        let (_working, ended) = mpsc::channel::<()>();
        scope.spawn(move || {
            let (bar, mut wait) = (ProgressBar::new(STEPS), PATIENCE);
            while ended.recv_timeout(wait) == Err(Timeout) {
                let fraction = progress.fraction().filter(|&fraction| fraction < 1.0);
                bar.set_style(style(fraction.map_or(BUSY, |_| READING)));
                bar.update(|bar| bar.set_pos((fraction.unwrap_or(0.0) * STEPS as f64) as u64));
                wait = REDRAW;
            }
            if wait == REDRAW {
                bar.finish_and_clear();
            }
        });
        work()
    })
}

/// Does `work`, which has no measure.
pub fn busy<T>(work: impl FnOnce() -> T) -> T {
    shown(&Progress::default(), work)
}
