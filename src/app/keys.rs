//! The keys that are held down, as a vehicle's controls.

use crate::vehicle::Controls;
use winit::keyboard::KeyCode::{self, *};

/// Keys are known by their place, so that W A S D lie together on any layout.
#[derive(Default)]
pub struct HeldKeys(Vec<KeyCode>);

impl HeldKeys {
    pub fn set(&mut self, key: KeyCode, down: bool) {
        self.0.retain(|&held| held != key);
        self.0.extend(down.then_some(key));
    }

    pub fn controls(&self) -> Controls {
        let held = |keys: &[KeyCode]| keys.iter().any(|key| self.0.contains(key));
        let axis =
            |more: &[KeyCode], less: &[KeyCode]| f64::from(held(more)) - f64::from(held(less));
        Controls {
            throttle: axis(&[ArrowUp, KeyW], &[ArrowDown, Backspace, KeyS]),
            steer: axis(&[ArrowRight, KeyD], &[ArrowLeft, KeyA]),
            brake: 0.0,
            handbrake: held(&[Space]),
        }
    }
}
