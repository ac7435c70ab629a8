//! What is costly to make and never changes is kept with the device. So a second renderer, or one
//! for another seed, compiles no shader again, and remakes no texture or level of detail.

use super::Gpu;
use rustc_hash::FxHashMap;
use std::any::{Any, TypeId};
use std::hash::{BuildHasher, Hash};
use std::sync::MutexGuard;
use xxhash_rust::xxh3::Xxh3DefaultBuilder;

/// What so many renderers in a row have not asked for is dropped.
const PATIENCE: u32 = 3;

/// By a digest of its key, each thing and how many renderers have been made since it was asked for.
pub type Shelf = FxHashMap<u64, (Box<dyn Any + Send>, u32)>;

impl Gpu {
    /// What `make` gave when it was first asked for by this key.
    pub(super) fn kept<T: Clone + Send + 'static>(
        &self,
        key: impl Hash,
        make: impl FnOnce() -> T,
    ) -> T {
        let key = Xxh3DefaultBuilder.hash_one((TypeId::of::<T>(), key));
        let found = self.shelf().get_mut(&key).and_then(|(thing, age)| {
            *age = 0;
            thing.downcast_ref().cloned()
        });
        found.unwrap_or_else(|| {
            let made = make();
            self.shelf().insert(key, (Box::new(made.clone()), 0));
            made
        })
    }

    /// Call it for each new renderer.
    pub(super) fn age_kept(&self) {
        self.shelf().retain(|_, (_, age)| {
            *age += 1;
            *age <= PATIENCE
        });
    }

    fn shelf(&self) -> MutexGuard<'_, Shelf> {
        self.shelf.lock().expect("nothing panics while it is locked")
    }
}
