//! The thread that ticks the world in real time, and sends out a snapshot of every tick.

use crate::physics::TICK_S;
use crate::world::{Command, State};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::time::{Duration, Instant};

/// When the window is this many ticks behind, the world waits for it.
const MOST_UNSEEN_TICKS: usize = 60;
/// A world that has fallen further behind the clock than this does not race to make it up.
const MOST_LATENESS: Duration = Duration::from_millis(100);

pub enum Request {
    Obey(Command),
    /// Seconds of the world for each real one. At 0 it is paused.
    Pace(f64),
    /// One tick, now.
    Step,
    Restart,
}

pub struct Tick {
    pub state: State,
    /// When it was due, and how long until the next.
    pub due: Instant,
    pub period: Duration,
}

/// The thread ends when this is dropped.
pub struct Simulation {
    requests: Sender<Request>,
    pub ticks: Receiver<Tick>,
}

impl Simulation {
    pub fn start(start: State) -> Self {
        let (requests, inbox) = mpsc::channel();
        let (outbox, ticks) = mpsc::sync_channel(MOST_UNSEEN_TICKS);
        std::thread::spawn(move || run(&start, &inbox, &outbox));
        Self { requests, ticks }
    }

    pub fn request(&self, request: Request) {
        // If the thread has ended, the window finds out when it next asks for ticks.
        _ = self.requests.send(request);
    }
}

fn run(start: &State, requests: &Receiver<Request>, ticks: &SyncSender<Tick>) {
    let (mut state, mut commands) = (start.clone(), Vec::new());
    let mut period = Some(Duration::from_secs_f64(TICK_S));
    let mut due = Instant::now();
    loop {
        let wait = period.map_or(Duration::MAX, |_| due.saturating_duration_since(Instant::now()));
        match requests.recv_timeout(wait) {
            Ok(Request::Obey(command)) => {
                commands.push(command);
                continue;
            }
            Ok(Request::Pace(pace)) => {
                (period, due) = (Duration::try_from_secs_f64(TICK_S / pace).ok(), Instant::now());
                continue;
            }
            Ok(Request::Restart) => (state, commands) = (start.clone(), Vec::new()),
            Ok(Request::Step) | Err(RecvTimeoutError::Timeout) => {
                state.tick(&std::mem::take(&mut commands))
            }
            Err(RecvTimeoutError::Disconnected) => return,
        }
        let period = period.unwrap_or_default();
        if ticks.send(Tick { state: state.clone(), due, period }).is_err() {
            return;
        }
        due = if due.elapsed() > MOST_LATENESS { Instant::now() } else { due + period };
    }
}
