//! The ground's mesh by level, the error spheres over one point, and an eye that can be left behind.

use crate::app::eye::Eye;
use crate::app::player::Player;
use crate::app::ui::Action;
use crate::app::ui::lens::{Lens, circle};
use crate::app::ui::theme::{self, CHALK, DIM, EMBER, NIGHT, SAND, Type};
use crate::app::ui::widgets;
use crate::camera::{Free, Rig, View};
use crate::lod::{Generation, TerrainMesh};
use crate::physics::Pose;
use crate::render::level_color;
use crate::world::State;
use egui::{Align2, Color32, Rect, Ui, pos2};
use glam::{DQuat, DVec2, DVec3, Vec3Swizzles};

const TOLERANCES_PX: [f64; 2] = [0.5, 32.0];
/// So many levels have a place in the key to the colours.
const KEYED_LEVELS: usize = 15;
/// So many spheres are shown round the eye, and as many that leave it out.
const EACH_SIDE: usize = 3;
/// When the eye freezes, the camera steps this far to its right, up and back, and looks at it.
const STEP_AWAY_M: DVec3 = DVec3::new(34.0, 36.0, 44.0);
/// The frozen eye's pyramid is drawn this long.
const PYRAMID_M: f64 = 8.0;

#[derive(Default)]
pub struct GroundMesh {
    /// The view that the mesh is made for, and the camera to go back to.
    frozen: Option<(View, Eye)>,
}

fn color_of(level: usize) -> Color32 {
    let [red, green, blue] = (level_color(level) * 255.0).as_u8vec3().into();
    Color32::from_rgb(red, green, blue)
}

pub fn show_tolerance(ui: &mut Ui, mesh: &TerrainMesh, tolerance_px: f64) -> Option<Action> {
    let words =
        format!("{} triangles, {tolerance_px:.1} px", theme::count(mesh.triangles() as usize));
    let chosen = widgets::ratio_slider(ui, ("Tolerance", &words), tolerance_px, TOLERANCES_PX);
    chosen.map(Action::Tolerance)
}

impl GroundMesh {
    pub fn frozen_view(&self) -> Option<View> {
        self.frozen.as_ref().map(|&(view, _)| view)
    }

    pub fn freeze_or_thaw(&mut self, player: &mut Player, view: View) {
        if self.frozen.is_some() {
            return self.thaw(player);
        }
        self.frozen = Some((view, player.eye.clone()));
        let heading = DQuat::from_rotation_y(view.pose.rotation.to_euler(glam::EulerRot::YXZ).0);
        let mut free = Free::at(Pose {
            position: view.pose.position + heading * STEP_AWAY_M,
            rotation: heading,
        });
        let ahead = STEP_AWAY_M + DVec3::Z * STEP_AWAY_M.z;
        free.turn(ahead.x.atan2(ahead.z), -ahead.y.atan2(ahead.xz().length()));
        player.look_through(Eye::new(Rig::Free(free)));
    }

    pub fn thaw(&mut self, player: &mut Player) {
        if let Some((_, eye)) = self.frozen.take() {
            player.look_through(eye.carried(player.state(), player.state()));
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        lens: &Lens,
        player: &mut Player,
        mesh: &TerrainMesh,
        spot: DVec3,
    ) {
        let state = player.state();
        let across = |level: usize| {
            theme::length(state.terrain.lattice().spacing_m.x * (level as f64).exp2())
        };
        let colors = Vec::from_iter((0..KEYED_LEVELS).map(color_of));
        widgets::scale(ui, &colors, [&format!("{} across", across(0)), &across(KEYED_LEVELS - 1)]);

        let eye = self.frozen_view().unwrap_or(lens.view).pose.position;
        let lineage = mesh.lineage(spot.xz());
        let drawn = lineage.iter().take_while(|it| it.is_split_by(eye)).count();
        let near = &lineage[drawn.saturating_sub(EACH_SIDE)..lineage.len().min(drawn + EACH_SIDE)];
        widgets::section(ui, "Spheres under the cursor");
        show_bars(ui, near, eye, across);
        near.iter().for_each(|generation| show_sphere(lens, state, generation, eye));
        if let Some(generation) = lineage.get(drawn) {
            lens.face(&generation.corners, EMBER);
        }
        self.frozen_view().inspect(|view| show_eye(lens, view));

        let name = if self.frozen.is_some() {
            "Go back to the eye"
        } else {
            "Freeze the eye, and fly round"
        };
        if widgets::item(ui, name, Some("F"), CHALK) {
            self.freeze_or_thaw(player, lens.view);
        }
    }
}

/// A bar for each sphere's radius, with a notch at the eye's distance from its centre.
fn show_bars(ui: &mut Ui, near: &[Generation], eye: DVec3, across: impl Fn(usize) -> String) {
    const ROW: f32 = 16.0;
    let block = widgets::strip(ui, ROW * (2 * EACH_SIDE) as f32);
    let furthest_m =
        near.iter().map(|it| it.radius_m.max(it.centre.distance(eye))).fold(0.0, f64::max);
    let x =
        |metres: f64| block.left() + 52.0 + (block.width() - 110.0) * (metres / furthest_m) as f32;
    for (row, generation) in near.iter().enumerate() {
        let (y, distance_m) =
            (block.top() + ROW * (row as f32 + 0.5), generation.centre.distance(eye));
        let bar = Rect::from_min_max(pos2(x(0.0), y - 4.0), pos2(x(generation.radius_m), y + 4.0));
        ui.painter().rect_filled(bar, 2.0, color_of(generation.level));
        ui.painter().circle(pos2(x(distance_m), y), 3.5, CHALK, (1.5, NIGHT));
        let ink = ink(generation, eye);
        Type::Mono.write(
            ui.painter(),
            pos2(block.left(), y),
            Align2::LEFT_CENTER,
            &across(generation.level),
            ink,
        );
        Type::Mono.write(
            ui.painter(),
            pos2(block.right(), y),
            Align2::RIGHT_CENTER,
            &theme::length(generation.radius_m),
            ink,
        );
    }
    widgets::words(
        ui,
        Type::Body,
        "Triangle and radius. The dot is the eye, and the gold spheres hold it.",
        DIM,
    );
}

/// As a bubble: where it meets the ground and, from outside, its outline against what is behind it.
fn show_sphere(lens: &Lens, state: &State, generation: &Generation, eye: DVec3) {
    let Generation { centre, radius_m, .. } = *generation;
    let color = ink(generation, eye);
    let ground_m = |xz| state.terrain.height(xz);
    let rim = circle().map(|way| centre.xz() + way * radius_m);
    lens.bold_line(rim.map(|xz| xz.extend(ground_m(xz)).xzy()), color);

    let (toward, distance_m) = (lens.view.pose.position - centre).normalize_and_length();
    if distance_m > radius_m {
        let sine = radius_m / distance_m;
        let aside = toward.cross(DVec3::Y).normalize_or(DVec3::X);
        let outline = circle().map(|way| {
            let out = aside * way.y - aside.cross(toward) * way.x;
            centre + (toward * sine + out * (1.0 - sine * sine).sqrt()) * radius_m
        });
        let dome = Vec::from_iter(outline.filter(|point| point.y > ground_m(point.xz())));
        lens.fill(&dome, color.gamma_multiply(0.1));
        lens.line(dome, (1.4, color));
    }
}

/// By whether its sphere holds the eye.
fn ink(generation: &Generation, eye: DVec3) -> Color32 {
    if generation.is_split_by(eye) { SAND } else { CHALK }
}

fn show_eye(lens: &Lens, view: &View) {
    let (eye, corner) = (view.pose.position, view.corner());
    let sides = [DVec2::ONE, DVec2::new(-1.0, 1.0), DVec2::NEG_ONE, DVec2::new(1.0, -1.0)];
    let base = sides.map(|side| view.pose.point((side * corner).extend(-1.0) * PYRAMID_M));
    base.iter().for_each(|&corner| lens.bold_line([eye, corner], CHALK));
    lens.face(&base, CHALK);
    lens.dot(eye, 4.0, CHALK);
    lens.tag(eye, Align2::CENTER_TOP, "the eye", CHALK);
}
