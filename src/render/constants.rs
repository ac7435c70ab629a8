//! What shaders know of a scenario that stays the same from frame to frame. It is compiled into them,
//! as each number that a pixel reads from a uniform costs a software driver 0.2 ms a frame.

use super::Settings;
use super::clipmap_texture::span;
use super::daylight::Daylight;
use super::palette::Palette;
use super::shadow::light_from_world;
use crate::lod::Country;
use crate::world::State;
use glam::{IVec2, Vec2, Vec3};
use std::fmt::Write;

/// Declarations of constants, in WGSL.
#[derive(Clone, Debug, Default)]
pub struct Constants(String);

impl Constants {
    /// `shaders/frame.wgsl` describes them.
    pub(super) fn of_scene(state: &State, settings: &Settings) -> Self {
        let (scenario, terrain) = (&state.scenario, &state.terrain);
        let (daylight, palette) = (Daylight::of(&scenario.sky), Palette::of(terrain.soil()));
        let light_from_world = light_from_world(daylight.toward_light).as_mat3();
        let (radii_m, spacing_m) = (settings.quality.shadow_radii_m(), terrain.lattice().spacing_m);
        Self::default()
            .vec3("TOWARD_LIGHT", light_from_world.row(2))
            .vec3("TOWARD_SUN", daylight.toward_sun)
            .vec3("DIRECT", daylight.direct)
            .vec3("AMBIENT", daylight.ambient)
            .vec3("ZENITH", daylight.zenith)
            .vec3("HORIZON", daylight.horizon)
            .vec3("GLOW", daylight.glow)
            .number("NIGHT", daylight.night)
            .flag("LAMPS", daylight.night > 0.0)
            .number("CLOUDS", scenario.sky.clouds as f32)
            // At the limit of visibility a twentieth of the contrast is left.
            .number("HAZE_PER_METRE", (20.0_f64.log2() / scenario.sky.visibility) as f32)
            .vec2("WIND", (scenario.wind.toward() * scenario.wind.speed).as_vec2())
            .number("WAVES", scenario.sea.map_or(0.0, |sea| sea.waves as f32))
            .vec3("BARE", palette.bare)
            .vec3("DUG", palette.dug)
            .vec3("LIGHT_RIGHT", light_from_world.row(0))
            .vec3("LIGHT_UP", light_from_world.row(1))
            .number("SHADOW_TEXEL", 1.0 / settings.shadow_texels() as f32)
            .vec3("SHADOW_RADII", [0, 1, 2].map(|k| radii_m[k.min(radii_m.len() - 1)]).into())
            .vec2("SPACING", spacing_m.as_vec2())
            .span("COUNTRY_SPAN", span(&Country::clipmap(terrain, settings.clipmap_texels())))
    }

    pub(super) fn text(&self) -> &str {
        &self.0
    }

    fn with(mut self, name: &str, value: std::fmt::Arguments) -> Self {
        _ = writeln!(self.0, "const {name} = {value};");
        self
    }

    pub(super) fn flag(self, name: &str, value: bool) -> Self {
        self.with(name, format_args!("{value}"))
    }

    pub(super) fn number(self, name: &str, value: f32) -> Self {
        self.with(name, format_args!("f32({value:?})"))
    }

    pub(super) fn vec2(self, name: &str, Vec2 { x, y }: Vec2) -> Self {
        self.with(name, format_args!("vec2f({x:?}, {y:?})"))
    }

    pub(super) fn vec3(self, name: &str, Vec3 { x, y, z }: Vec3) -> Self {
        self.with(name, format_args!("vec3f({x:?}, {y:?}, {z:?})"))
    }

    pub(super) fn span(self, name: &str, IVec2 { x, y }: IVec2) -> Self {
        self.with(name, format_args!("vec2i({x}, {y})"))
    }
}
