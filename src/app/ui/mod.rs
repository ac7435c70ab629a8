//! What is drawn over the picture. Instruments let clicks through to the world; only cards and bars
//! with controls on them take any.

mod chart;
pub mod dial;
mod help;
mod hud;
pub mod lens;
mod menu;
mod minimap;
mod notices;
mod plate;
mod statistics;
pub mod theme;
mod timeline;
mod toolbar;
pub mod widgets;

pub use minimap::Minimap;

use super::costs::Costs;
use super::display::Display;
use super::painter::Overlay;
use super::scene::Scene;
use crate::render::{Quality, Settings};
use egui::{Context, LayerId, Order, ViewportId};
use glam::{DVec2, UVec2, Vec2};
use lens::Lens;
use notices::Notices;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use timeline::TimelineBar;
use winit::event::WindowEvent;
use winit::keyboard::KeyCode;
use winit::window::Window;

/// The interface is drawn at its own size in a window of so many points, and scaled in others.
const DESIGNED_FOR: Vec2 = Vec2::new(1280.0, 720.0);
/// The first controls show for this long, and no longer than it takes to start using them.
const FIRST_HELP: Duration = Duration::from_secs(15);
const FIRST_HELP_IN_USE: Duration = Duration::from_secs(3);

/// What the interface asks of the desk.
pub enum Action {
    Open(PathBuf),
    Quality(Quality),
    Tolerance(f64),
    Screenshot,
    Save,
    Fullscreen,
    Quit,
}

/// What the interface is told of a frame, besides its scene.
pub struct Sight<'a> {
    pub size: UVec2,
    /// Of the way between the last two ticks.
    pub fraction: f64,
    /// In pixels, while it points at the world.
    pub cursor: Option<DVec2>,
    /// What is being done about which input, and how far it has got.
    pub progress: Option<(&'a str, Option<f64>)>,
    pub input: &'a Path,
    pub settings: &'a Settings,
    pub costs: &'a Costs,
}

/// One is open at a time.
#[derive(Clone, Copy, PartialEq)]
enum Panel {
    Menu,
    Help,
}

pub struct Interface {
    pub notices: Notices,
    events: egui_winit::State,
    adapter: String,
    panel: Option<Panel>,
    timeline: TimelineBar,
    shows_hud: bool,
    shows_costs: bool,
    /// None until there is a world.
    first_help_ends: Option<Instant>,
}

impl Interface {
    pub fn new(display: &Display) -> Self {
        let (ctx, window) = (Context::default(), &display.window);
        ctx.set_theme(egui::Theme::Dark);
        let scale = Some(window.scale_factor() as f32);
        Self {
            notices: Notices::default(),
            events: egui_winit::State::new(ctx, ViewportId::ROOT, window, scale, None, None),
            adapter: display.gpu.name(),
            panel: None,
            timeline: TimelineBar::default(),
            shows_hud: true,
            shows_costs: false,
            first_help_ends: None,
        }
    }

    /// No control takes keys, so they always drive.
    pub fn take(&mut self, window: &Window, event: &WindowEvent) {
        match event {
            WindowEvent::KeyboardInput { .. } | WindowEvent::MouseInput { .. } => {
                let soon = Instant::now() + FIRST_HELP_IN_USE;
                self.first_help_ends = self.first_help_ends.map(|end| end.min(soon));
            }
            WindowEvent::HoveredFile(_) => self.notices.tell(Ok("Let go to open it".into())),
            WindowEvent::HoveredFileCancelled | WindowEvent::DroppedFile(_) => self.notices.hush(),
            _ => {}
        }
        if !matches!(event, WindowEvent::KeyboardInput { .. }) {
            _ = self.events.on_window_event(window, event);
        }
    }

    pub fn press(&mut self, key: KeyCode) {
        match key {
            KeyCode::Escape if self.notices.dismiss() => {}
            KeyCode::Escape => self.panel = self.panel.is_none().then_some(Panel::Menu),
            KeyCode::F1 => self.panel = (self.panel != Some(Panel::Help)).then_some(Panel::Help),
            KeyCode::F3 => self.shows_costs ^= true,
            KeyCode::KeyH => self.shows_hud ^= true,
            KeyCode::KeyT => self.timeline.is_pinned ^= true,
            _ => {}
        }
    }

    /// Says whether it, or the help, was open.
    pub fn close_menu(&mut self) -> bool {
        self.panel.take().is_some()
    }

    pub fn is_dragging(&self) -> bool {
        self.events.egui_ctx().dragged_id().is_some()
    }

    /// Whether a control is under this pixel, or is being dragged.
    pub fn covers(&self, pixel: DVec2) -> bool {
        let ctx = self.events.egui_ctx();
        let at = egui::pos2(pixel.x as f32, pixel.y as f32) / ctx.pixels_per_point();
        let is_control = |layer: LayerId| layer.order != Order::Background;
        self.is_dragging() || ctx.layer_id_at(at).is_some_and(is_control)
    }

    pub fn run(
        &mut self,
        display: &mut Display,
        mut scene: Option<&mut Scene>,
        sight: &Sight,
    ) -> (Overlay, Vec<Action>) {
        let (ctx, window) = (self.events.egui_ctx().clone(), &display.window);
        ctx.set_zoom_factor(zoom(sight.size.as_vec2() / window.scale_factor() as f32));
        let mut actions = Vec::new();
        let output = ctx.run_pass(self.events.take_egui_input(window), |ctx| {
            match &mut scene {
                Some(scene) => self.show(ctx, scene, sight, &mut actions),
                None => notices::show_splash(ctx, sight),
            };
        });
        self.events.handle_platform_output(window, output.platform_output);
        display.painter.update(output.textures_delta);
        let pixels_per_point = output.pixels_per_point;
        (
            Overlay {
                primitives: ctx.tessellate(output.shapes, pixels_per_point),
                pixels_per_point,
            },
            actions,
        )
    }

    fn show(&mut self, ctx: &Context, scene: &mut Scene, sight: &Sight, actions: &mut Vec<Action>) {
        let painter = ctx.layer_painter(LayerId::background());
        let view = scene.player.eye.frame(&scene.player.playback, sight.fraction, sight.size).view;
        let lens = Lens { painter: &painter, view };
        let aim = |cursor| scene.player.state().aim(view.pose.position, view.ray(cursor), 0.0);
        let spot = sight.cursor.and_then(aim);
        let first_help_ends = *self.first_help_ends.get_or_insert(Instant::now() + FIRST_HELP);

        if self.panel == Some(Panel::Menu) {
            self.panel = menu::show(ctx, scene, sight.settings.quality, actions);
        } else {
            let Scene { workings, player, renderer, .. } = scene;
            workings.show(&lens, player, renderer, (sight, spot), actions);
        }
        if self.shows_hud && self.panel != Some(Panel::Menu) {
            hud::show(&lens, scene, sight.fraction, spot);
            let inset = self.timeline.show(ctx, &mut scene.player, scene.workings.name().is_none());
            if !scene.player.playback.timeline().replaying {
                toolbar::show(ctx, &mut scene.player.tool, inset);
            }
            if Instant::now() < first_help_ends
                && self.panel.is_none()
                && scene.workings.name().is_none()
                && !scene.player.playback.timeline().replaying
            {
                help::show_first(ctx);
            }
        }
        if self.panel == Some(Panel::Help) {
            help::show_all(ctx);
        }
        if self.shows_costs {
            statistics::show(ctx, scene.player.state(), sight, &self.adapter);
        }
        self.notices.show(ctx, sight);
    }
}

/// It goes by eighths, so that resizing a window does not keep redrawing the letters.
fn zoom(points: Vec2) -> f32 {
    let fit = (points / DESIGNED_FOR).min_element();
    let zoom = if fit < 1.0 { (1.15 * fit).clamp(0.625, 1.0) } else { fit.sqrt() };
    (zoom * 8.0).round() / 8.0
}
