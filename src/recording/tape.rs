//! Where a recording goes: a file that a thread of its own writes to, and that replaces nothing
//! until it is finished.

use super::channels::Bulletin;
use super::draft::Draft;
use super::reel::Reel;
use super::writer::{Past, Writer, failure};
use super::{RecordingError, Setting};
use crate::export::OutputFile;
use crate::world::State;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::thread::JoinHandle;

/// When the disk is this many spans behind, the world waits for it.
const MOST_WAITING: usize = 4;

type Outcome = Result<(), RecordingError>;

pub struct Tape {
    jobs: SyncSender<Job>,
    thread: Option<JoinHandle<Outcome>>,
}

enum Job {
    /// A span, what other programs get of it, and the state that it ends at.
    Write(Box<(Draft, Vec<Bulletin>, State)>),
    Reply(Sender<()>),
    Finish,
}

impl Tape {
    /// With it comes the means to read it back. With no `path` it is temporary, and has no setting.
    pub(super) fn new(
        path: Option<&Path>,
        inputs: &[PathBuf],
        setting: &Arc<Setting>,
        past: Past,
    ) -> Result<(Self, Reel), RecordingError> {
        let Some(path) = path else { return Self::temporary(setting, past) };
        OutputFile::create(path, inputs)?;
        let replaced = path.canonicalize().ok();
        let working = replaced.as_ref().map_or(path.into(), |path| unused_name(path, "partial"));
        let draft = OutputFile::create(&working, inputs)?;
        let (mut writer, reel) = Writer::open(draft.draft_path(), &working, setting)?;
        let tape = Self::spawn(move |jobs| {
            writer.attach_setting()?;
            writer.begin(past)?;
            draft.commit()?;
            let is_finished = serve(writer, jobs)?;
            let rename = |path| std::fs::rename(&working, path).map_err(|it| failure(&working, it));
            replaced.filter(|_| is_finished).map_or(Ok(()), rename)
        });
        Ok((tape, reel))
    }

    /// Its file loses its name at once, and so goes when it is closed, however that comes about.
    fn temporary(setting: &Arc<Setting>, past: Past) -> Result<(Self, Reel), RecordingError> {
        let name = std::env::temp_dir().join("this run's history");
        let file = tempfile::NamedTempFile::new().map_err(|cause| failure(&name, cause))?;
        let (mut writer, reel) = Writer::open(file.path(), &name, setting)?;
        let work = move |jobs| writer.begin(past).and_then(|()| serve(writer, jobs)).map(drop);
        Ok((Self::spawn(work), reel))
    }

    fn spawn(work: impl FnOnce(Receiver<Job>) -> Outcome + Send + 'static) -> Self {
        let (jobs, inbox) = mpsc::sync_channel(MOST_WAITING);
        Self { jobs, thread: Some(std::thread::spawn(move || work(inbox))) }
    }

    pub(super) fn add(&mut self, draft: Draft, bulletins: Vec<Bulletin>, end: &State) -> Outcome {
        let job = Job::Write(Box::new((draft, bulletins, end.clone())));
        self.jobs.send(job).or_else(|_| self.outcome())
    }

    /// Waits until all that has been added is in the file.
    pub(super) fn wait(&mut self) -> Outcome {
        let (reply, replied) = mpsc::channel();
        drop(self.jobs.send(Job::Reply(reply)));
        replied.recv().or_else(|_| self.outcome())
    }

    pub(super) fn finish(mut self) -> Outcome {
        drop(self.jobs.send(Job::Finish));
        self.outcome()
    }

    fn outcome(&mut self) -> Outcome {
        let Some(thread) = self.thread.take() else { return Ok(()) };
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

/// A command that fails for some other reason leaves what it has recorded, and no hidden draft.
impl Drop for Tape {
    fn drop(&mut self) {
        self.jobs = mpsc::sync_channel(0).0;
        drop(self.thread.take().map(JoinHandle::join));
    }
}

/// Says whether the tape was finished, and not just dropped.
fn serve(mut writer: Writer, jobs: Receiver<Job>) -> Result<bool, RecordingError> {
    for job in jobs {
        match job {
            Job::Write(job) => {
                let (draft, bulletins, end) = *job;
                writer.span(&draft.into_span(), &bulletins, &end)?;
            }
            Job::Reply(reply) => _ = reply.send(()),
            Job::Finish => return writer.finish().map(|()| true),
        }
    }
    Ok(false)
}

/// Renames a finished recording to `NAME.take1.mcap`, or the next that is free.
pub fn set_aside(path: &Path) -> Outcome {
    let rename = |path: PathBuf| std::fs::rename(&path, unused_name(&path, "take"));
    path.canonicalize().and_then(rename).map_err(|cause| failure(path, cause))
}

fn unused_name(path: &Path, word: &str) -> PathBuf {
    let mut names = (1..).map(|number| path.with_extension(format!("{word}{number}.mcap")));
    names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default()
}
