//! The workings, for those who teach the methods. Each step lays one thing bare in the picture, and
//! explains it on a card.

mod ground;
mod masonry;
mod model;
mod wheels;

use super::player::Player;
use super::ui::lens::Lens;
use super::ui::theme::{self, CHALK, DIM, SAND, SKY, Type};
use super::ui::widgets::{self, Card};
use super::ui::{Action, Sight};
use crate::camera::View;
use crate::render::{Bare, Frame, Renderer};
use egui::{Align2, Color32, Ui};
use glam::DVec3;
use ground::GroundMesh;
use masonry::Masonry;
use model::Simplifier;

#[derive(Clone, Copy, PartialEq)]
enum Step {
    Ground,
    Masonry,
    Particles,
    Wheels,
    Model,
}

/// Each has a name, and the method in a few words.
const STEPS: [(Step, &str, &str); 5] = [
    (
        Step::Ground,
        "The ground's mesh",
        "A triangle is halved while the eye is inside its error sphere. The spheres nest, so there are no cracks.",
    ),
    (
        Step::Masonry,
        "Pentahedra and links",
        "A building is linked prisms. Each hands its weight down the links that it rests on, until they break.",
    ),
    (
        Step::Particles,
        "Particles",
        "Each is a round patch that faces the eye. Where it is follows from its seed and the time alone.",
    ),
    (
        Step::Wheels,
        "Wheels and their plane",
        "Each wheel's height is bilinear in its cell. Three of them give the plane that the body rides on.",
    ),
    (
        Step::Model,
        "The simplifier",
        "The lightest edges or triangles collapse first, until this share of the triangles is left.",
    ),
];

#[derive(Default)]
pub struct Workings {
    /// A place in [`STEPS`].
    step: Option<usize>,
    /// Where the cursor last met the world, so that a step keeps its subject while its card is used.
    spot: Option<DVec3>,
    ground: GroundMesh,
    masonry: Masonry,
    model: Simplifier,
}

impl Workings {
    pub fn name(&self) -> Option<&'static str> {
        self.step.map(|step| STEPS[step].1)
    }

    fn kind(&self) -> Option<Step> {
        self.step.map(|step| STEPS[step].0)
    }

    /// The finished picture comes between the last step and the first.
    pub fn step(&mut self, steps: isize, player: &mut Player) {
        self.ground.thaw(player);
        let next = self.step.unwrap_or(STEPS.len()) as isize + steps;
        let next = next.rem_euclid(STEPS.len() as isize + 1) as usize;
        *self = Self { step: (next < STEPS.len()).then_some(next), ..Self::default() };
    }

    /// Or lets the eye go again. `view` is the one on screen.
    pub fn freeze(&mut self, player: &mut Player, view: Option<View>) {
        if let (Some(Step::Ground), Some(view)) = (self.kind(), view) {
            self.ground.freeze_or_thaw(player, view);
        }
    }

    pub fn bare(&self, frame: &Frame) -> Bare {
        match self.kind() {
            None | Some(Step::Wheels) => Bare::Nothing,
            Some(Step::Ground) => Bare::Ground { frozen: self.ground.frozen_view() },
            Some(Step::Masonry) => self.masonry.bare(),
            Some(Step::Particles) => Bare::Particles,
            Some(Step::Model) => self.model.bare(frame),
        }
    }

    /// `spot` is where the cursor meets the world.
    pub fn show(
        &mut self,
        lens: &Lens,
        player: &mut Player,
        renderer: &Renderer,
        (sight, spot): (&Sight, Option<DVec3>),
        actions: &mut Vec<Action>,
    ) {
        let Some(index) = self.step else { return };
        let (step, name, method) = STEPS[index];
        self.spot = spot.or(self.spot);
        let spot = self.spot.unwrap_or_else(|| lens.view.pose.point(DVec3::NEG_Z * 25.0));
        let card = Card {
            name: "workings",
            at: Align2::LEFT_TOP,
            inset: 54.0,
            width: 276.0,
            takes_clicks: true,
        };
        card.show(lens.painter.ctx(), |ui| {
            widgets::words(
                ui,
                Type::Caption,
                &format!("Workings {} of {} · F2", index + 1, STEPS.len()),
                SAND,
            );
            widgets::words(ui, Type::Heading, name, CHALK);
            widgets::words(ui, Type::Body, method, DIM);
            let frame = player.eye.frame(&player.playback, sight.fraction, sight.size);
            match step {
                Step::Ground => {
                    let mesh = renderer.terrain_mesh();
                    actions.extend(ground::show_tolerance(ui, mesh, sight.settings.tolerance_px));
                    self.ground.show(ui, lens, player, mesh, spot);
                }
                Step::Masonry => self.masonry.show(ui, frame.state, spot),
                Step::Particles => show_particles(ui, renderer.particles()),
                Step::Wheels => wheels::show(ui, lens, player, &frame),
                Step::Model => self.model.show(ui, frame.state, player.vehicle(), spot),
            }
        });
    }
}

/// The colours are those of `shaders/workings/patches.wgsl`.
fn show_particles(ui: &mut Ui, count: u32) {
    widgets::section(ui, "Patches, drawn small");
    widgets::swatch(ui, SKY, "spray and mist");
    widgets::swatch(ui, Color32::from_rgb(255, 128, 38), "fire");
    widgets::swatch(ui, Color32::from_rgb(217, 204, 184), "smoke, dust and soil");
    widgets::figure(ui, "Worked out for this frame", &theme::count(count as usize));
    widgets::words(ui, Type::Body, "Click to set off a charge; P holds it still.", DIM);
}
