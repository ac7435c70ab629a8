//! Keys and the mouse: to the interface where it has a control under the cursor, else to the world.

use super::desk::Desk;
use super::keys::HeldKeys;
use super::tool::{Ray, Tool};
use super::ui::Action;
use crate::world::{Command, State};
use glam::DVec2;
use winit::event::{KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::keyboard::{Key, KeyCode, ModifiersState, PhysicalKey};

const ORBIT_RAD_PER_POINT: f64 = 0.005;
const POINTS_PER_NOTCH: f64 = 40.0;

#[derive(Default)]
pub struct Pointer {
    /// In pixels.
    at: DVec2,
    /// Whether it is in the window, and over no control.
    is_on_world: bool,
    orbiting: bool,
    modifiers: ModifiersState,
    /// What the wheel has turned toward the tool's next step.
    notches: f64,
}

impl Pointer {
    /// The middle of its pixel, while it points at the world.
    pub fn aimed(&self) -> Option<DVec2> {
        (self.is_on_world && !self.orbiting).then_some(self.at + 0.5)
    }
}

impl Desk {
    pub fn take(&mut self, event: WindowEvent) {
        self.interface.take(&self.display.window, &event);
        match event {
            WindowEvent::ModifiersChanged(modifiers) => self.pointer.modifiers = modifiers.state(),
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                self.key(&event, is_synthetic)
            }
            // The release of a key or a button goes to whichever window has the focus by then.
            WindowEvent::Focused(false) => {
                self.pointer.orbiting = false;
                if let Some(scene) = &mut self.scene {
                    scene.player.hold(|keys| *keys = HeldKeys::default());
                    scene.player.tool.cancel();
                }
            }
            WindowEvent::CursorLeft { .. } => self.pointer.is_on_world = false,
            WindowEvent::CursorMoved { position, .. } => {
                self.point(DVec2::new(position.x, position.y))
            }
            WindowEvent::MouseInput { button, state, .. } => self.click(button, state.is_pressed()),
            WindowEvent::MouseWheel { delta, .. } => self.scroll(delta),
            WindowEvent::DroppedFile(path) => self.act(Action::Open(path)),
            _ => {}
        }
    }

    fn key(&mut self, event: &KeyEvent, is_synthetic: bool) {
        let (down, modifiers) = (event.state.is_pressed(), self.pointer.modifiers);
        let commanding = modifiers.control_key() || modifiers.super_key();
        let is_fresh = down && !event.repeat && !is_synthetic && !modifiers.alt_key();
        if down && commanding {
            match event.logical_key.as_ref() {
                Key::Character("q") => self.act(Action::Quit),
                Key::Character("s") if is_fresh => self.act(Action::Save),
                _ => {}
            }
            return;
        }
        let PhysicalKey::Code(key) = event.physical_key else { return };
        if let Some(scene) = &mut self.scene {
            scene.player.hold(|keys| keys.set(key, down));
        }
        if is_fresh {
            self.press(key);
        }
    }

    fn press(&mut self, key: KeyCode) {
        self.interface.press(key);
        match (key, &mut self.scene) {
            (KeyCode::F11, _) => self.act(Action::Fullscreen),
            (KeyCode::F12, _) => self.act(Action::Screenshot),
            (_, None) => {}
            (KeyCode::F2, Some(scene)) => {
                let steps = if self.pointer.modifiers.shift_key() { -1 } else { 1 };
                scene.workings.step(steps, &mut scene.player);
            }
            (KeyCode::KeyF, Some(scene)) => scene.workings.freeze(&mut scene.player, scene.shown),
            (KeyCode::Minus | KeyCode::NumpadSubtract, Some(scene)) => scene.minimap.widen(1),
            (KeyCode::Equal | KeyCode::NumpadAdd, Some(scene)) => scene.minimap.widen(-1),
            (_, Some(scene)) => scene.player.press(key),
        }
    }

    fn point(&mut self, at: DVec2) {
        let moved = at - std::mem::replace(&mut self.pointer.at, at);
        self.pointer.is_on_world = !self.interface.covers(at);
        self.use_tool(Tool::drag);
        if let Some(scene) = self.scene.as_mut().filter(|_| self.pointer.orbiting) {
            let turn = moved / self.display.window.scale_factor() * ORBIT_RAD_PER_POINT;
            scene.player.eye.turn(-turn.x, -turn.y);
        }
    }

    fn click(&mut self, button: MouseButton, down: bool) {
        self.pointer.is_on_world = !self.interface.covers(self.pointer.at);
        let is_replay =
            self.scene.as_ref().is_some_and(|it| it.player.playback.timeline().replaying);
        match button {
            MouseButton::Right => self.pointer.orbiting = down && self.pointer.is_on_world,
            MouseButton::Left if !down => self.use_tool(Tool::release),
            MouseButton::Left if !self.pointer.is_on_world || self.interface.close_menu() => {}
            MouseButton::Left if is_replay => {
                self.interface.notices.tell(Ok("This is a replay: Enter takes control".into()))
            }
            MouseButton::Left => self.use_tool(Tool::press),
            _ => {}
        }
    }

    fn scroll(&mut self, delta: MouseScrollDelta) {
        let turned = match delta {
            MouseScrollDelta::LineDelta(x, y) => DVec2::new(x.into(), y.into()),
            MouseScrollDelta::PixelDelta(by) => {
                DVec2::new(by.x, by.y) / self.display.window.scale_factor() / POINTS_PER_NOTCH
            }
        };
        let Some(scene) = self.scene.as_mut().filter(|_| !self.interface.covers(self.pointer.at))
        else {
            return;
        };
        if self.pointer.modifiers.shift_key() {
            // With Shift, macOS turns a wheel sideways.
            self.pointer.notches += turned.element_sum();
            scene.player.tool.raise(self.pointer.notches as isize);
            self.pointer.notches %= 1.0;
        } else {
            scene.player.eye.zoom(turned.y, scene.player.playback.state());
        }
    }

    fn use_tool(&mut self, action: fn(&mut Tool, &State, Ray) -> Option<Command>) {
        if let Some(scene) = &mut self.scene
            && let Some(view) = scene.shown
        {
            scene.player.use_tool((view.pose.position, view.ray(self.pointer.at + 0.5)), action);
        }
    }
}
