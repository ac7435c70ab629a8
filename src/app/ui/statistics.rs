//! The frame's costs.

use super::Sight;
use super::theme::{self, CHALK, DIM, EMBER, RULE, SAND, Type};
use super::widgets::{self, Card};
use crate::app::costs::{Cost, Costs, RECENT};
use crate::world::State;
use egui::{Align2, Color32, Context, Mesh, Rect, Ui, pos2};

/// The graph has a line at each of these rates, and ends at this time.
const RULED_PER_S: [f64; 2] = [30.0, 60.0];
const GRAPH_MS: f64 = 60.0;

pub fn show(ctx: &Context, state: &State, sight: &Sight, adapter: &str) {
    let card = Card {
        name: "costs",
        at: Align2::RIGHT_TOP,
        inset: 82.0,
        width: 240.0,
        takes_clicks: false,
    };
    let Sight { costs, settings, size, .. } = *sight;
    card.show(ctx, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        let frame_ms = costs.mean(|cost| cost.frame_ms);
        widgets::words(
            ui,
            Type::Heading,
            &format!("{:.0} frames a second", 1e3 / frame_ms.max(0.01)),
            CHALK,
        );
        show_graph(ui, costs);
        let mut time = |name, of: fn(&Cost) -> f64| {
            widgets::figure(ui, name, &format!("{:.1} ms", costs.mean(of)))
        };
        time("Frame", |cost| cost.frame_ms);
        time("Ground's mesh and maps", |cost| cost.terrain_ms);
        time("Rest of the picture", |cost| cost.picture_ms - cost.terrain_ms);
        time("Interface", |cost| cost.interface_ms);
        time("Waiting for the driver", |cost| cost.waiting_ms);
        time("Tick, on its own thread", |cost| cost.tick_ms);

        widgets::section(ui, "Counts");
        let (last, rubble) =
            (costs.recent.back().copied().unwrap_or_default(), state.debris.summary());
        widgets::figure(ui, "Ground's triangles", &theme::count(last.triangles as usize));
        widgets::figure(ui, "Particles", &theme::count(last.particles as usize));
        widgets::figure(ui, "Fragments", &theme::count(rubble.count));
        widgets::figure(ui, "Of those, moving", &theme::count(rubble.moving));
        ui.add_space(6.0);
        let quality = format!("{:?}", settings.quality).to_lowercase();
        let picture =
            format!("{}×{}, {quality}, {:.1} px\n{adapter}", size.x, size.y, settings.tolerance_px);
        widgets::words(ui, Type::Mono, &picture, DIM);
    });
}

/// A bar for each frame. Its bright part is the processor's.
fn show_graph(ui: &mut Ui, costs: &Costs) {
    let rect = widgets::strip(ui, 60.0).shrink2(egui::vec2(0.0, 6.0));
    let y = |time_ms: f64| rect.bottom() - rect.height() * (time_ms / GRAPH_MS).min(1.0) as f32;
    let pitch = rect.width() / RECENT as f32;
    let mut bars = Mesh::default();
    for (age, cost) in costs.recent.iter().rev().enumerate() {
        let right = rect.right() - age as f32 * pitch;
        let color: Color32 = if cost.frame_ms > GRAPH_MS { EMBER } else { SAND };
        for (time_ms, strength) in
            [(cost.frame_ms, 0.4), (cost.picture_ms + cost.interface_ms, 1.0)]
        {
            let bar =
                Rect::from_min_max(pos2(right - pitch, y(time_ms)), pos2(right, rect.bottom()));
            bars.add_colored_rect(bar, color.gamma_multiply(strength));
        }
    }
    ui.painter().add(bars);
    for rate in RULED_PER_S {
        let left = pos2(rect.left(), y(1e3 / rate));
        ui.painter().hline(rect.x_range(), left.y, (1.0, RULE));
        Type::Caption.write(ui.painter(), left, Align2::LEFT_BOTTOM, &rate.to_string(), CHALK);
    }
}
