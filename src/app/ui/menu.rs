//! The menu. The world runs on beside it, so that a change of light or quality shows at once.

use super::theme::{CHALK, DIM, SAND, Type};
use super::widgets::{self, Card};
use super::{Action, Panel};
use crate::app::scene::Scene;
use crate::render::Quality;
use crate::world::BUILT_IN;
use egui::{Align2, Context, Ui};

const HOUR_STEP: f64 = 0.25;
const QUALITIES: [(Quality, &str); 3] =
    [(Quality::Low, "Low"), (Quality::Medium, "Medium"), (Quality::High, "High")];

/// Returns the panel that is open after it.
pub fn show(
    ctx: &Context,
    scene: &mut Scene,
    quality: Quality,
    actions: &mut Vec<Action>,
) -> Option<Panel> {
    let card =
        Card { name: "menu", at: Align2::LEFT_TOP, inset: 0.0, width: 264.0, takes_clicks: true };
    card.show(ctx, |ui| {
        widgets::words(ui, Type::Wordmark, "Sandtable", CHALK);
        widgets::words(ui, Type::Body, &scene.name(), DIM);

        widgets::section(ui, "Scenarios");
        for (name, _) in BUILT_IN {
            let color = if scene.input.as_os_str() == name { SAND } else { CHALK };
            let title = name[..1].to_uppercase() + &name[1..].replace('-', " ");
            actions
                .extend(widgets::item(ui, &title, None, color).then(|| Action::Open(name.into())));
        }
        widgets::words(ui, Type::Body, "or drop a file on the window", DIM);

        widgets::section(ui, "Picture");
        actions.extend(widgets::choice(ui, &QUALITIES, quality).map(Action::Quality));
        ui.add_space(4.0);
        let minutes = (scene.hour * 60.0).round() as u32;
        let time = format!("{:02}:{:02}", minutes / 60, minutes % 60);
        if let Some(fraction) = widgets::slider(ui, "Time of day", &time, scene.hour / 24.0) {
            scene.hour = (fraction * 24.0 / HOUR_STEP).round() * HOUR_STEP;
        }
        show_commands(ui, scene, actions)
    })
}

fn show_commands(ui: &mut Ui, scene: &mut Scene, actions: &mut Vec<Action>) -> Option<Panel> {
    let item = |ui: &mut Ui, name, key| widgets::item(ui, name, Some(key), CHALK);
    let mut panel = Some(Panel::Menu);
    widgets::section(ui, "This run");
    if item(ui, "Carry on", "Esc") {
        panel = None;
    }
    actions.extend(item(ui, "Save as a recording", "Ctrl+S").then_some(Action::Save));
    if item(ui, "Restart", "F5") {
        scene.player.restart();
        panel = None;
    }
    widgets::section(ui, "Window");
    if item(ui, "Controls", "F1") {
        panel = Some(Panel::Help);
    }
    actions.extend(item(ui, "Full screen", "F11").then_some(Action::Fullscreen));
    actions.extend(item(ui, "Quit", "Ctrl+Q").then_some(Action::Quit));
    panel
}
