//! The controls: a few at first, and all of them on request.

use super::theme::{CHALK, DIM, Type};
use super::widgets::{self, Card};
use egui::{Align2, Context, Ui};

/// Keys, and what they do. In a key's name, `_` is a space.
type Controls = &'static [(&'static str, &'static str)];

const FIRST: Controls = &[
    ("↑ ↓ ← →", "drive"),
    ("click", "set off a charge"),
    ("right_drag", "look round"),
    ("F1", "all the controls"),
    ("Esc", "menu"),
];

const LEFT: [(&str, Controls); 2] = [
    (
        "Driving",
        &[
            ("↑ ↓ ← →", "drive, brake and steer"),
            ("W S A D", "the same"),
            ("Space", "handbrake"),
            ("R", "mend and set upright"),
            ("Tab", "next vehicle"),
            ("J L I K", "slew or turret; boom or bed"),
            ("U O N M", "stick; bucket"),
        ],
    ),
    (
        "Tools",
        &[
            ("1 2", "explosion, trench"),
            ("click drag", "use the tool"),
            ("[ ]", "smaller, larger"),
            ("Shift wheel", "higher, deeper"),
        ],
    ),
];

const RIGHT: [(&str, Controls); 3] = [
    (
        "Looking",
        &[
            ("right_drag", "orbit; the wheel zooms"),
            ("C", "next camera"),
            ("E Q", "rise, sink (free camera)"),
            ("- =", "map: wider, closer"),
        ],
    ),
    (
        "Time",
        &[
            ("P , .", "pause, slower, faster"),
            ("T Enter", "timeline, take control"),
            ("F5", "restart"),
        ],
    ),
    (
        "Window",
        &[
            ("F1 F2 F3", "help, workings, costs"),
            ("H F11 F12", "HUD, full screen, screenshot"),
            ("Esc Ctrl+Q", "menu, quit"),
        ],
    ),
];

pub fn show_first(ctx: &Context) {
    let card = Card {
        name: "first",
        at: Align2::LEFT_TOP,
        inset: 58.0,
        width: 196.0,
        takes_clicks: false,
    };
    card.show(ctx, |ui| list(ui, FIRST, 94.0));
}

pub fn show_all(ctx: &Context) {
    let card = Card {
        name: "help",
        at: Align2::CENTER_CENTER,
        inset: 0.0,
        width: 660.0,
        takes_clicks: true,
    };
    card.show(ctx, |ui| {
        widgets::words(ui, Type::Heading, "Controls", CHALK);
        ui.spacing_mut().item_spacing.x = 24.0;
        ui.columns(2, |columns| {
            for (ui, parts) in columns.iter_mut().zip([&LEFT[..], &RIGHT]) {
                for (name, controls) in parts {
                    widgets::section(ui, name);
                    list(ui, controls, 112.0);
                }
            }
        });
        ui.add_space(8.0);
        let drop =
            "Drop a scenario, an elevation file, a model or a recording on the window to open it.";
        widgets::words(ui, Type::Body, drop, DIM);
    });
}

fn list(ui: &mut Ui, controls: Controls, column: f32) {
    controls.iter().for_each(|(keys, meaning)| widgets::keys(ui, keys, column, meaning));
}
