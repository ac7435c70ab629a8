//! What the window has to say: news that passes, a fault that stays, and how far a load has got.

use super::Sight;
use super::theme::{self, CHALK, DIM, EMBER, MARGIN, RULE, SAND, Type};
use super::widgets::{self, Card};
use egui::{Align2, Context, LayerId, Painter, Rect, Vec2, vec2};
use std::f32::consts::TAU;
use std::time::{Duration, Instant};

const NEWS_LASTS: Duration = Duration::from_secs(4);
/// The rest of a fault is on standard error.
const MOST_FAULT_LINES: usize = 16;

#[derive(Default)]
pub struct Notices {
    news: Option<(String, Instant)>,
    fault: Option<String>,
}

impl Notices {
    pub fn tell(&mut self, outcome: Result<String, String>) {
        match outcome {
            Ok(news) => self.news = Some((news, Instant::now())),
            Err(fault) => self.fault(fault),
        }
    }

    pub fn fault(&mut self, fault: String) {
        eprintln!("{fault}");
        let mut lines: Vec<&str> = fault.lines().collect();
        if lines.len() > MOST_FAULT_LINES {
            lines.splice(MOST_FAULT_LINES.., ["…"]);
        }
        self.fault = Some(lines.join("\n"));
    }

    pub fn hush(&mut self) {
        self.news = None;
    }

    /// Says whether there was a fault.
    pub fn dismiss(&mut self) -> bool {
        self.fault.take().is_some()
    }

    pub fn has_fault(&self) -> bool {
        self.fault.is_some()
    }

    pub(super) fn show(&mut self, ctx: &Context, sight: &Sight) {
        let painter = ctx.layer_painter(LayerId::background());
        let top = painter.clip_rect().shrink(MARGIN).center_top();
        self.news.take_if(|(_, told)| told.elapsed() > NEWS_LASTS);
        if let Some((stage, fraction)) = sight.progress {
            let lines = [(Type::Body, &*input_name(sight), CHALK), (Type::Caption, stage, DIM)];
            let chip =
                theme::chip(&painter, top, Align2::CENTER_TOP, &lines).shrink2(vec2(7.0, 0.0));
            show_bar(&painter, chip.with_min_y(chip.bottom() - 2.0), fraction);
        } else if let Some((news, _)) = &self.news {
            theme::chip(&painter, top, Align2::CENTER_TOP, &[(Type::Body, news, CHALK)]);
        }
        if let Some(fault) = &self.fault {
            let card = Card {
                name: "fault",
                at: Align2::CENTER_TOP,
                inset: 52.0,
                width: 620.0,
                takes_clicks: true,
            };
            let dismissed = card.show(ctx, |ui| {
                let dismissed =
                    widgets::item(ui, "That did not work; the scene runs on", Some("Esc"), EMBER);
                widgets::words(ui, Type::Mono, fault, CHALK);
                dismissed
            });
            self.fault.take_if(|_| dismissed);
        }
    }
}

fn input_name(sight: &Sight) -> String {
    sight.input.file_name().unwrap_or_default().display().to_string()
}

/// Work that has no measure is a light that runs to and fro.
fn show_bar(painter: &Painter, track: Rect, fraction: Option<f64>) {
    let sweep = 0.35 * (1.0 - (2.5 * painter.ctx().time()).cos());
    let [from, to] = fraction.map_or([sweep, sweep + 0.3], |fraction| [0.0, fraction]);
    let x = |share: f64| track.left() + track.width() * share as f32;
    painter.rect_filled(track, 1.0, RULE);
    painter.rect_filled(track.with_min_x(x(from)).with_max_x(x(to)), 1.0, SAND);
}

/// All that there is until the first scene has loaded: a hill's contours, and a bar.
pub fn show_splash(ctx: &Context, sight: &Sight) {
    const CONTOURS: u16 = 6;
    const SIDES: u16 = 72;
    let painter = ctx.layer_painter(LayerId::background());
    let middle = painter.clip_rect().center();
    for contour in 0..CONTOURS {
        let out = f32::from(contour + 1) / f32::from(CONTOURS);
        let point = |side| {
            let angle = TAU * f32::from(side) / f32::from(SIDES);
            let bulge =
                0.13 * (2.0 * angle + 2.0 * out).sin() + 0.08 * out * (3.0 * angle + 1.0).cos();
            middle
                + vec2(12.0 - 12.0 * out, -84.0)
                + Vec2::angled(angle) * vec2(70.0, 52.0) * out * (1.0 + bulge)
        };
        let color = SAND.gamma_multiply(1.15 - out);
        painter.add(egui::Shape::closed_line((0..SIDES).map(point).collect(), (1.4, color)));
    }
    let name = Type::Wordmark.write(
        &painter,
        middle + vec2(0.0, 8.0),
        Align2::CENTER_CENTER,
        "Sandtable",
        CHALK,
    );
    if let Some((stage, fraction)) = sight.progress {
        show_bar(
            &painter,
            Rect::from_center_size(middle + vec2(0.0, 40.0), vec2(name.width(), 2.0)),
            fraction,
        );
        Type::Body.write(
            &painter,
            middle + vec2(0.0, 62.0),
            Align2::CENTER_CENTER,
            &input_name(sight),
            CHALK,
        );
        Type::Caption.write(&painter, middle + vec2(0.0, 82.0), Align2::CENTER_CENTER, stage, DIM);
    }
}
