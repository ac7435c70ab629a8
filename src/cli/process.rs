//! Settings of the whole process, made before any thread starts, and its use of memory.

use crate::export;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// The exit code by which shells know a command that Ctrl+C ended.
const INTERRUPTED: i32 = 130;

/// Has Ctrl+C end the process, and leave no half-written file, whenever `is_time` says so.
pub fn end_on_interruption(is_time: impl Fn() -> bool + Send + 'static) {
    // This fails, and rightly, where signals are to be ignored, as under `nohup`.
    _ = ctrlc::try_set_handler(move || {
        if is_time() {
            export::exit_without_drafts(INTERRUPTED)
        }
    });
}

/// The first Ctrl+C only sets this, for work that can end in good order. A second ends the process.
pub fn note_interruption() -> Arc<AtomicBool> {
    let noted = Arc::new(AtomicBool::new(false));
    let own = Arc::clone(&noted);
    end_on_interruption(move || own.swap(true, Ordering::Relaxed));
    noted
}

/// Mesa's software driver frees and takes back megabytes every frame. By default glibc hands them
/// to the kernel each time, which nearly doubles the time of a frame.
pub fn keep_freed_pages() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    for (parameter, megabytes) in
        [(libc::M_TRIM_THRESHOLD, 256), (libc::M_MMAP_THRESHOLD, 32), (libc::M_TOP_PAD, 16)]
    {
        // SAFETY: it only tunes the allocator, and no other thread has started.
        unsafe { libc::mallopt(parameter, megabytes << 20) };
    }
}

/// Outside a desktop session, Mesa's layer for choosing among GPUs looks for Wayland all the same,
/// and prints a harmless line that begins with "error".
pub fn quieten_mesa() {
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: no other thread has started.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
}

/// The most memory that the process has held, where the system says.
pub fn peak_memory_mb() -> Option<f64> {
    cfg_select! {
        unix => {
            // SAFETY: all zeros is a valid `rusage`, and the call only writes to it.
            let usage = unsafe {
                let mut usage: libc::rusage = std::mem::zeroed();
                libc::getrusage(libc::RUSAGE_SELF, &mut usage);
                usage
            };
            let unit_bytes = if cfg!(target_vendor = "apple") { 1.0 } else { 1024.0 };
            Some(usage.ru_maxrss as f64 * unit_bytes / 1e6)
        }
        _ => None,
    }
}
