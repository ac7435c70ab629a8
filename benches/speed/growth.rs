//! How the simplifier's time and memory grow with the mesh.

use crate::specimens::{gear, load, subdivided, welded};
use anyhow::Result;
use sandtable::mesh::{Mesh, Method, Target, simplify, thin};
use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicBool, AtomicIsize, Ordering::Relaxed};
use std::time::Instant;

/// The system's allocator. While it is on, it counts the bytes held, and the most that they reach.
struct Meter {
    is_on: AtomicBool,
    held: AtomicIsize,
    most: AtomicIsize,
}

#[global_allocator]
static METER: Meter =
    Meter { is_on: AtomicBool::new(false), held: AtomicIsize::new(0), most: AtomicIsize::new(0) };

impl Meter {
    #[inline]
    fn add(&self, bytes: isize) {
        if self.is_on.load(Relaxed) {
            self.most.fetch_max(self.held.fetch_add(bytes, Relaxed) + bytes, Relaxed);
        }
    }

    fn most_bytes(&self, work: impl FnOnce()) -> f64 {
        self.held.store(0, Relaxed);
        self.most.store(0, Relaxed);
        self.is_on.store(true, Relaxed);
        work();
        self.is_on.store(false, Relaxed);
        self.most.load(Relaxed) as f64
    }
}

// SAFETY: every call is passed on as it is.
unsafe impl GlobalAlloc for Meter {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        self.add(layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        self.add(layout.size() as isize);
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        self.add(size as isize - layout.size() as isize);
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        self.add(-(layout.size() as isize));
        unsafe { System.dealloc(block, layout) }
    }
}

fn row(name: &str, mesh: &Mesh) {
    let (triangles, method) = (mesh.triangles.len() as f64, Method::Quadric);
    let target = Target::Triangles(mesh.triangles.len() / 10);
    let cost = |work: &dyn Fn()| {
        let bytes = METER.most_bytes(work);
        let started = Instant::now();
        work();
        let ns = started.elapsed().as_secs_f64() * 1e9;
        format!("{:.0} ns, {:.0} bytes", ns / triangles, bytes / triangles)
    };
    println!(
        "| {name} | {triangles} | {} | {} |",
        cost(&|| drop(thin(mesh, target, method))),
        cost(&|| drop(simplify(mesh, target, method))),
    );
}

pub fn run() -> Result<()> {
    println!("| model | triangles | `thin`, a triangle | `simplify` |\n|---|---|---|---|");
    let bunny = welded(load("dense/stanford-bunny.obj")?, true);
    (0..4).for_each(|times| row("bunny", &subdivided(bunny.clone(), times)));
    [2, 6, 16, 44].into_iter().for_each(|fineness| row("gear", &gear(fineness)));
    Ok(())
}
