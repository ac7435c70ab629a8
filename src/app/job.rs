//! Work that is done aside, so that no frame waits for it.

use std::sync::mpsc::{self, Receiver};
use std::sync::{LazyLock, RwLock};

/// In the frames' own pool, a frame's few parallel steps would queue behind a long load.
static ASIDE: LazyLock<rayon::ThreadPool> = LazyLock::new(|| {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads());
    pool.build().expect("threads can be started")
});
/// Each job that must not be cut short holds a share of it.
static UNBROKEN: RwLock<()> = RwLock::new(());

/// Dropping it abandons the result, but does not stop the work.
pub struct Job<T>(Option<Receiver<T>>);

impl<T> Default for Job<T> {
    fn default() -> Self {
        Self(None)
    }
}

/// Waits for the jobs that must not be cut short.
pub fn finish_all() {
    drop(UNBROKEN.write());
}

impl<T: Send + 'static> Job<T> {
    /// The program may end in the middle of it.
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        ASIDE.spawn(move || _ = sender.send(work()));
        Self(Some(receiver))
    }

    /// For work that writes a file, or is inside the graphics driver.
    pub fn start_unbroken(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let ((sender, receiver), (begun, has_begun)) = (mpsc::channel(), mpsc::channel());
        std::thread::spawn(move || {
            let _share = UNBROKEN.read();
            _ = begun.send(());
            _ = sender.send(ASIDE.install(work));
        });
        _ = has_begun.recv();
        Self(Some(receiver))
    }

    /// Until its result has been taken.
    pub fn is_running(&self) -> bool {
        self.0.is_some()
    }

    /// The result, once it is there.
    pub fn take(&mut self) -> Option<T> {
        self.0.as_ref()?.try_recv().ok().inspect(|_| self.0 = None)
    }

    pub fn wait(&mut self) -> Option<T> {
        self.0.take()?.recv().ok()
    }
}
