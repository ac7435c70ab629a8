//! The timeline of a recording, or of a live run's past, with its explosions marked.

use super::theme::{self, CHALK, DIM, EMBER, MARGIN, NIGHT, ROUNDING, SAND, SKY, SLATE, Type};
use super::{plate, widgets};
use crate::app::playback::Playback;
use crate::app::player::Player;
use crate::physics::TICK_S;
use crate::run::Timeline;
use egui::{Align2, Area, Context, Id, Painter, Pos2, Rect, Shape, Stroke, Ui, Vec2, pos2, vec2};

const HEIGHT: f32 = 64.0;
/// It leaves this much at each side for the map and the dial, and is no wider than the second.
const BESIDE: f32 = 196.0;
const WIDEST: f32 = 760.0;
/// Marks nearer together than this are drawn as one.
const MARK_PITCH: f32 = 3.0;

#[derive(Default)]
pub struct TimelineBar {
    /// Whether it shows even while a live run is playing.
    pub is_pinned: bool,
    drag: Option<Drag>,
}

/// Time stands still while the knob is held.
struct Drag {
    was_paused: bool,
    sought: Option<u64>,
}

impl TimelineBar {
    /// Returns the height that it takes. A pause alone brings it up only if `has_room`.
    pub fn show(&mut self, ctx: &Context, player: &mut Player, has_room: bool) -> f32 {
        let Timeline { replaying, ref ticks, .. } = *player.playback.timeline();
        let has_future = *ticks.end() > player.state().ticks;
        if !(replaying || has_future || self.is_pinned || (has_room && player.playback.is_paused()))
        {
            return 0.0;
        }
        let area =
            Area::new(Id::unique("timeline")).anchor(Align2::CENTER_BOTTOM, -Vec2::Y * MARGIN);
        area.fade_in(false).show(ctx, |ui| {
            let width = (ctx.content_rect().width() - 2.0 * BESIDE).clamp(440.0, WIDEST);
            let (_, bar) = ui.allocate_space(vec2(width, HEIGHT));
            plate::paint(ui.painter(), bar, ROUNDING + 2.0, SLATE);
            let inner = bar.shrink2(vec2(16.0, 5.0));
            let (rail, row) = inner.split_top_bottom_at_y(inner.top() + 28.0);
            show_marks(ui.painter(), rail, player.playback.timeline());
            self.show_rail(ui, rail.with_min_y(rail.top() + 8.0), &mut player.playback);
            show_transport(ui, row, &mut player.playback);
            show_control(ui, row, player);
        });
        HEIGHT + ROUNDING
    }

    fn show_rail(&mut self, ui: &Ui, rect: Rect, playback: &mut Playback) {
        let (first, last) = playback.timeline().ticks.clone().into_inner();
        let span = (last - first).max(1) as f64;
        let fraction = playback.state().ticks.saturating_sub(first) as f64 / span;
        if let Some(held) = widgets::rail(ui, rect, "time", fraction) {
            let drag = self.drag.get_or_insert_with(|| {
                let was_paused = playback.is_paused();
                playback.set_pace(playback.pace(), true);
                Drag { was_paused, sought: None }
            });
            let tick = first + (held * span).round() as u64;
            if drag.sought.replace(tick) != Some(tick) {
                playback.seek(tick);
            }
        } else if let Some(Drag { was_paused, .. }) = self.drag.take() {
            playback.set_pace(playback.pace(), was_paused);
        }
    }
}

/// A stroke for each explosion: taller for a larger charge, and blue in the sea.
fn show_marks(painter: &Painter, rail: Rect, timeline: &Timeline) {
    let [first_s, last_s] =
        [timeline.ticks.start(), timeline.ticks.end()].map(|&tick| tick as f64 * TICK_S);
    let slot = |time: f64| {
        let share = ((time - first_s) / (last_s - first_s).max(TICK_S)).clamp(0.0, 1.0);
        (share as f32 * rail.width() / MARK_PITCH).round()
    };
    for together in timeline.blasts.chunk_by(|a, b| slot(a.time) == slot(b.time)) {
        let Some(blast) = together.iter().max_by(|a, b| a.charge_kg.total_cmp(&b.charge_kg)) else {
            continue;
        };
        let foot = pos2(rail.left() + slot(blast.time) * MARK_PITCH, rail.top() + 14.0);
        let height = (3.0 + 1.4 * blast.scale() as f32).min(13.0);
        let mark = Rect::from_two_pos(foot - vec2(1.0, 0.0), foot + vec2(1.0, -height));
        painter.rect_filled(mark, 0.0, if blast.sea_m.is_some() { SKY } else { EMBER });
    }
}

fn button(ui: &Ui, centre: Pos2, name: &str) -> bool {
    widgets::pressable(ui, Rect::from_center_size(centre, vec2(26.0, 24.0)), name).clicked()
}

/// It points right, or left if its size is negative.
fn arrowhead(painter: &Painter, centre: Pos2, size: f32) {
    let corners =
        [vec2(0.9, 0.0), vec2(-0.7, 1.0), vec2(-0.7, -1.0)].map(|corner| centre + corner * size);
    painter.add(Shape::convex_polygon(corners.into(), CHALK, Stroke::NONE));
}

/// Play or pause, the clock, and the pace.
fn show_transport(ui: &Ui, row: Rect, playback: &mut Playback) {
    let (painter, play) = (ui.painter(), row.left_center() + vec2(6.0, 0.0));
    if button(ui, play, "play") {
        playback.play_or_pause();
    }
    if playback.is_paused() || playback.has_ended() {
        arrowhead(painter, play, 7.0);
    } else {
        for side in [-3.5, 3.5] {
            painter.rect_filled(
                Rect::from_center_size(play + Vec2::X * side, vec2(4.0, 13.0)),
                1.0,
                CHALK,
            );
        }
    }
    let now = theme::clock(playback.state().time());
    let now = Type::Mono.write(painter, play + vec2(20.0, 0.0), Align2::LEFT_CENTER, &now, CHALK);
    let end = format!(" / {}", theme::clock(*playback.timeline().ticks.end() as f64 * TICK_S));
    Type::Mono.write(painter, now.right_center(), Align2::LEFT_CENTER, &end, DIM);

    let pace = playback.pace();
    let words = if pace < 1.0 { format!("1/{}×", 1.0 / pace) } else { format!("{pace}×") };
    Type::Mono.write(painter, row.center(), Align2::CENTER_CENTER, &words, CHALK);
    for (side, name) in [(-1.0_f32, "slower"), (1.0, "faster")] {
        let centre = row.center() + Vec2::X * side * 36.0;
        if button(ui, centre, name) {
            playback.set_pace(pace * f64::from(side).exp2(), playback.is_paused());
        }
        [-3.0, 3.0].into_iter().for_each(|x| arrowhead(painter, centre + Vec2::X * x, 4.0 * side));
    }
}

fn show_control(ui: &Ui, row: Rect, player: &mut Player) {
    if !player.playback.timeline().replaying {
        let live = Type::Caption.write(
            ui.painter(),
            row.right_center(),
            Align2::RIGHT_CENTER,
            "live",
            DIM,
        );
        ui.painter().circle_filled(live.left_center() - vec2(8.0, 0.0), 3.0, EMBER);
        return;
    }
    let rect =
        Align2::RIGHT_CENTER.anchor_size(row.right_center() + vec2(6.0, 0.0), vec2(104.0, 24.0));
    ui.painter().rect_filled(rect, ROUNDING - 2.0, SAND);
    if widgets::pressable(ui, rect, "take control").clicked() {
        player.take_control();
    }
    Type::Body.write(ui.painter(), rect.center(), Align2::CENTER_CENTER, "Take control", NIGHT);
}
