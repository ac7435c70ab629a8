//! Cards, and the few controls that stand on them. egui lays them out and senses the pointer; the
//! drawing is ours.

use super::plate;
use super::theme::{self, CHALK, DIM, MARGIN, NIGHT, ROUNDING, RULE, SAND, SLATE, Type, WASH};
use egui::{Align2, Area, Color32, Context, CursorIcon, Frame, Id, Rect, Response, Sense, Ui};
use egui::{Event, PointerButton, Shape, Vec2, pos2, vec2};

const LINE: f32 = 17.0;
const CONTROL: f32 = 28.0;

/// A panel at a side or a corner of the window.
pub struct Card {
    pub name: &'static str,
    pub at: Align2,
    /// How much further in than the margin it is, up or down.
    pub inset: f32,
    pub width: f32,
    /// If not, a click goes through it to the world.
    pub takes_clicks: bool,
}

impl Card {
    pub fn show<R>(self, ctx: &Context, contents: impl FnOnce(&mut Ui) -> R) -> R {
        let offset = -self.at.to_sign() * vec2(MARGIN, MARGIN + self.inset);
        let area = Area::new(Id::unique(self.name)).anchor(self.at, offset).fade_in(false);
        let filled = |ui: &mut Ui| {
            if ui.is_sizing_pass() {
                ui.ctx().request_discard("a card shows in the frame that opens it");
            }
            ui.set_width(self.width);
            ui.spacing_mut().item_spacing = vec2(6.0, 4.0);
            ui.style_mut().interaction.selectable_labels = false;
            contents(ui)
        };
        let framed = |ui: &mut Ui| {
            let behind = ui.painter().add(Shape::Noop);
            let shown = Frame::new().inner_margin(14.0).show(ui, filled);
            ui.painter().set(
                behind,
                plate::shape(ui.painter(), shown.response.rect, ROUNDING + 2.0, SLATE),
            );
            shown.inner
        };
        area.interactable(self.takes_clicks).show(ctx, framed).inner
    }
}

/// The whole width, and so high.
pub fn strip(ui: &mut Ui, height: f32) -> Rect {
    ui.allocate_space(vec2(ui.available_width(), height)).1
}

/// Text that wraps.
pub fn words(ui: &mut Ui, kind: Type, text: &str, color: Color32) {
    ui.add(egui::Label::new(kind.job(text, color)).wrap());
}

/// It opens a part of a card.
pub fn section(ui: &mut Ui, name: &str) {
    ui.add_space(8.0);
    let rect = strip(ui, 14.0);
    let text =
        Type::Caption.write(ui.painter(), rect.left_center(), Align2::LEFT_CENTER, name, SAND);
    ui.painter().hline(text.right() + 8.0..=rect.right(), rect.center().y, (1.0, RULE));
}

pub fn figure(ui: &mut Ui, name: &str, value: &str) {
    let rect = strip(ui, LINE);
    Type::Body.write(ui.painter(), rect.left_center(), Align2::LEFT_CENTER, name, DIM);
    Type::Mono.write(ui.painter(), rect.right_center(), Align2::RIGHT_CENTER, value, CHALK);
}

/// What a colour stands for.
pub fn swatch(ui: &mut Ui, color: Color32, meaning: &str) {
    let left = strip(ui, LINE).left_center();
    ui.painter().circle_filled(left + vec2(5.0, 0.0), 5.0, color);
    Type::Body.write(ui.painter(), left + vec2(18.0, 0.0), Align2::LEFT_CENTER, meaning, DIM);
}

/// A row of colours, with what its two ends stand for.
pub fn scale(ui: &mut Ui, colors: &[Color32], ends: [&str; 2]) {
    let rect = strip(ui, 26.0);
    let size = vec2(rect.width() / colors.len() as f32, 8.0);
    for (index, &color) in colors.iter().enumerate() {
        let step = Rect::from_min_size(rect.min + vec2(index as f32 * size.x, 2.0), size);
        ui.painter().rect_filled(step.shrink2(vec2(0.5, 0.0)), 1.0, color);
    }
    for (by, end) in [Align2::LEFT_BOTTOM, Align2::RIGHT_BOTTOM].into_iter().zip(ends) {
        Type::Mono.write(ui.painter(), by.pos_in_rect(&rect), by, end, DIM);
    }
}

/// Makes a part of a card answer clicks, and lights it under the pointer.
pub fn pressable(ui: &Ui, rect: Rect, name: &str) -> Response {
    let response = ui.interact(rect, ui.scope_id().with(name), Sense::click());
    if response.hovered() {
        ui.painter().rect_filled(rect, ROUNDING - 2.0, RULE);
    }
    response.on_hover_cursor(CursorIcon::PointingHand)
}

/// A line of a menu, with the key that does the same. Says whether it was clicked.
pub fn item(ui: &mut Ui, name: &str, key: Option<&str>, color: Color32) -> bool {
    let rect = strip(ui, CONTROL - 4.0);
    let clicked = pressable(ui, rect.expand2(vec2(6.0, 2.0)), name).clicked();
    Type::Body.write(ui.painter(), rect.left_center(), Align2::LEFT_CENTER, name, color);
    if let Some(key) = key {
        Type::Mono.write(ui.painter(), rect.right_center(), Align2::RIGHT_CENTER, key, DIM);
    }
    clicked
}

/// A few choices side by side. Returns the one that was clicked, unless it was chosen already.
pub fn choice<T: Copy + PartialEq>(ui: &mut Ui, options: &[(T, &str)], chosen: T) -> Option<T> {
    let rect = strip(ui, CONTROL);
    ui.painter().rect_filled(rect, ROUNDING, WASH);
    let size = vec2(rect.width() / options.len() as f32, rect.height());
    let mut clicked = None;
    for (index, &(option, name)) in options.iter().enumerate() {
        let cell =
            Rect::from_min_size(rect.min + Vec2::X * index as f32 * size.x, size).shrink(2.0);
        if option == chosen {
            ui.painter().rect_filled(cell, ROUNDING - 2.0, SAND.gamma_multiply(0.22));
        } else if pressable(ui, cell, name).clicked() {
            clicked = Some(option);
        }
        let color = if option == chosen { SAND } else { CHALK };
        Type::Body.write(ui.painter(), cell.center(), Align2::CENTER_CENTER, name, color);
    }
    clicked
}

/// A knob a `fraction` of the way along a rail. Returns where the pointer is holding it.
pub fn rail(ui: &Ui, rect: Rect, name: &str, fraction: f64) -> Option<f64> {
    let grip = rect.expand2(vec2(6.0, 0.0));
    let response = ui.interact(grip, ui.scope_id().with(name), Sense::drag());
    // egui sees no drag where the button goes down and up between two frames.
    let presses = |event: &Event| matches!(*event, Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. } if grip.contains(pos));
    let tapped =
        ui.input(|input| input.pointer.interact_pos().filter(|_| input.events.iter().any(presses)));
    let pointer =
        response.on_hover_cursor(CursorIcon::PointingHand).interact_pointer_pos().or(tapped);
    let held = pointer.map(|at| f64::from((at.x - rect.left()) / rect.width()).clamp(0.0, 1.0));
    let along = held.unwrap_or(fraction).clamp(0.0, 1.0) as f32;
    let knob = pos2(rect.left() + rect.width() * along, rect.center().y);
    let track = Rect::from_center_size(rect.center(), vec2(rect.width(), 4.0));
    ui.painter().rect_filled(track, 2.0, RULE);
    ui.painter().rect_filled(track.with_max_x(knob.x), 2.0, SAND);
    ui.painter().circle(knob, if held.is_some() { 7.0 } else { 6.0 }, CHALK, (2.0, NIGHT));
    held
}

/// A named rail, with its value in words.
pub fn slider(ui: &mut Ui, name: &str, value: &str, fraction: f64) -> Option<f64> {
    figure(ui, name, value);
    let rect = strip(ui, 18.0).shrink2(vec2(4.0, 0.0));
    rail(ui, rect, name, fraction)
}

/// A slider on which equal steps multiply the value by equal amounts.
pub fn ratio_slider(
    ui: &mut Ui,
    (name, words): (&str, &str),
    value: f64,
    [least, most]: [f64; 2],
) -> Option<f64> {
    let fraction = slider(ui, name, words, (value / least).log(most / least))?;
    Some(least * (most / least).powf(fraction))
}

/// Keys, which are written apart, and then what they do.
pub fn keys(ui: &mut Ui, names: &str, column: f32, meaning: &str) {
    let left = strip(ui, 19.0).left_center();
    names.split(' ').fold(left, |at, name| {
        let name = name.replace('_', " ");
        theme::keycap(ui.painter(), at, &name, CHALK).right_center() + vec2(3.0, 0.0)
    });
    Type::Body.write(ui.painter(), left + Vec2::X * column, Align2::LEFT_CENTER, meaning, DIM);
}
