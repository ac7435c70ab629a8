//! The thread that moves a run on in real time, and sends out a snapshot of every tick.

use crate::physics::TICK_S;
use crate::run::{Run, RunError, Timeline};
use crate::world::{Command, State};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

/// When the window is this many ticks behind, the world waits for it.
const MOST_UNSEEN_TICKS: usize = 60;
/// A world that has fallen further behind the clock than this does not race to make it up.
const MOST_LATENESS: Duration = Duration::from_millis(100);
/// A seek into what has yet to be played of a capture stops wherever it has got to after this long.
const LONGEST_SEEK: Duration = Duration::from_secs(3);

pub enum Request {
    /// It has no effect on a replay.
    Obey(Command),
    /// Seconds of the world for each real one. At 0 it is paused.
    Pace(f64),
    /// One tick, now.
    Step,
    Restart,
    /// Replays from this tick. Of several that wait together, only the last is done.
    Seek(u64),
    /// Simulates on from the present tick, in place of whatever followed it.
    TakeControl,
    /// Writes the whole timeline as a recording.
    Save(PathBuf),
}

pub struct Tick {
    pub state: State,
    /// When it was due, and how long until the next.
    pub due: Instant,
    pub period: Duration,
    /// How long it took to compute.
    pub cost: Duration,
    /// Whether it does not follow from the one before.
    pub jumped: bool,
    pub timeline: Timeline,
}

/// The thread ends, and its recording is closed, when this is finished or dropped.
pub struct Simulation {
    requests: Sender<Request>,
    pub ticks: Receiver<Tick>,
    /// What has been saved, and what has failed, in words for the user.
    pub notices: Receiver<Result<String, String>>,
    thread: Option<JoinHandle<Result<(), RunError>>>,
}

struct Clockwork {
    run: Run,
    commands: Vec<Command>,
    /// None while it is paused.
    period: Option<Duration>,
    due: Instant,
    ticks: SyncSender<Tick>,
    notices: Sender<Result<String, String>>,
}

impl Simulation {
    pub fn start(run: Run) -> Self {
        let (requests, inbox) = mpsc::channel();
        let (outbox, ticks) = mpsc::sync_channel(MOST_UNSEEN_TICKS);
        let (board, notices) = mpsc::channel();
        let clockwork = Clockwork {
            run,
            commands: Vec::new(),
            period: Some(Duration::from_secs_f64(TICK_S)),
            due: Instant::now(),
            ticks: outbox,
            notices: board,
        };
        let thread = Some(std::thread::spawn(move || clockwork.serve(&inbox)));
        Self { requests, ticks, notices, thread }
    }

    pub fn request(&self, request: Request) {
        // If the thread has ended, the window finds out when it next asks for ticks.
        _ = self.requests.send(request);
    }

    /// Returns the ticks that had yet to be taken.
    pub fn finish(&mut self) -> Result<Vec<Tick>, RunError> {
        self.requests = mpsc::channel().0;
        let unseen = self.ticks.iter().collect();
        self.thread.take().and_then(|thread| thread.join().ok()).unwrap_or(Ok(())).map(|()| unseen)
    }
}

impl Drop for Simulation {
    fn drop(&mut self) {
        if let Err(error) = self.finish() {
            eprintln!("error: {error}");
        }
    }
}

impl Clockwork {
    fn serve(mut self, requests: &Receiver<Request>) -> Result<(), RunError> {
        loop {
            let wait = self.period.map(|_| self.due.saturating_duration_since(Instant::now()));
            let first = match requests.recv_timeout(wait.unwrap_or(Duration::MAX)) {
                Ok(request) => request,
                Err(RecvTimeoutError::Timeout) => Request::Step,
                Err(RecvTimeoutError::Disconnected) => return self.run.finish(),
            };
            let mut waiting = std::iter::once(first).chain(requests.try_iter()).peekable();
            while let Some(request) = waiting.next() {
                let is_stale = matches!(
                    (&request, waiting.peek()),
                    (Request::Seek(_), Some(Request::Seek(_)))
                );
                if !is_stale && let Err(error) = self.answer(request) {
                    _ = self.notices.send(Err(error.to_string()));
                }
            }
        }
    }

    fn answer(&mut self, request: Request) -> Result<(), RunError> {
        match request {
            Request::Pace(1.0) if self.run.is_in_exercise() => {}
            Request::Pace(_) | Request::Seek(_) | Request::Restart if self.run.is_in_exercise() => {
                _ = self.notices.send(Ok("An exercise keeps real time".into()));
            }
            Request::Obey(command) => self.commands.push(command),
            Request::Pace(pace) => {
                self.period = Duration::try_from_secs_f64(TICK_S / pace).ok();
                self.due = Instant::now();
            }
            Request::Step => self.step()?,
            Request::Seek(tick) => self.jump(|run| seek(run, tick))?,
            Request::TakeControl => self.jump(Run::take_control)?,
            Request::Restart => self.jump(Run::restart)?,
            Request::Save(path) => {
                self.run.save(&path)?;
                _ = self.notices.send(Ok(format!("Saved {}", path.display())));
            }
        }
        Ok(())
    }

    fn step(&mut self) -> Result<(), RunError> {
        let (before, started) = (self.run.state().ticks, Instant::now());
        let outcome = self.run.step(&std::mem::take(&mut self.commands));
        if self.run.state().ticks != before {
            self.send(false, started.elapsed());
        }
        let (is_late, period) =
            (self.due.elapsed() > MOST_LATENESS, self.period.unwrap_or_default());
        self.due = if is_late { Instant::now() } else { self.due + period };
        outcome.map(drop)
    }

    fn jump(&mut self, go: impl FnOnce(&mut Run) -> Result<(), RunError>) -> Result<(), RunError> {
        let outcome = go(&mut self.run);
        self.commands.clear();
        self.due = Instant::now();
        self.send(true, Duration::ZERO);
        self.due += self.period.unwrap_or_default();
        outcome
    }

    fn send(&self, jumped: bool, cost: Duration) {
        let (state, timeline) = (self.run.state().clone(), self.run.timeline());
        let (due, period) = (self.due, self.period.unwrap_or_default());
        // With no one to take it, the requests have ended too.
        _ = self.ticks.send(Tick { state, due, period, cost, jumped, timeline });
    }
}

fn seek(run: &mut Run, tick: u64) -> Result<(), RunError> {
    run.skip_toward(tick)?;
    let (started, tick) = (Instant::now(), tick.min(run.capture_end().unwrap_or_default()));
    while run.state().ticks < tick && started.elapsed() < LONGEST_SEEK {
        run.step(&[])?;
    }
    Ok(())
}
