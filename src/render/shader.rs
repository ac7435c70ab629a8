//! WGSL has no imports, so each shader is put together here from its files and from the constants
//! that it shares with Rust.

use super::constants::Constants;
use super::particles::QUADS_PER_BATCH;
use super::pipeline::Style;
use super::sprites::{RIM, Sprite, VARIANTS};
use super::{Class, Gpu, Quality, Settings, flora};
use crate::effects::Kind;
use crate::lod::Clipmap;
use clap::ValueEnum;
use std::fmt::Write;

macro_rules! files {
    ($($name:literal),+) => {
        concat!($(include_str!(concat!("../../shaders/", $name, ".wgsl"))),+)
    };
}

pub const SKY: &str = files!("frame", "clipmap", "light", "sky/clouds", "sky/dome");
pub const CLOUDS: &str = files!("frame", "clipmap", "light", "sky/clouds", "sky/ceiling");
pub const GROUND: &str = files!("ground/mesh", "ground/label", "ground/grain", "ground/direct");
pub const GROUND_BAKE: &str = files!("ground/bake");
pub const GROUND_BAKED: &str = files!("ground/mesh", "ground/grain", "ground/baked");
pub const FOOT_SHADE: &str = files!("frame", "shade/depth", "shade/foot");
pub const CORNER_SHADE: &str = files!("frame", "shade/depth", "shade/corner");
pub const GLARE: &str = files!("frame", "glare");
pub const SEA: &str =
    files!("frame", "clipmap", "light", "sky/clouds", "sea/rings", "sea/waves", "sea/surface");
pub const SEA_MARKS: &str = files!("frame", "clipmap", "light", "sea/rings", "sea/marks");
pub const PARTICLE_PATCHES: &str =
    files!("frame", "particles/patch", "particles/layer", "particles/draw");
pub const PARTICLE_LAYER: &str =
    files!("frame", "particles/patch", "particles/layer", "particles/lay");
pub const BARE_PATCHES: &str =
    files!("frame", "particles/patch", "particles/layer", "workings/patches");
pub const LEVELS: &str = files!("frame", "workings/face", "workings/levels");
pub const FACETS: &str = files!("frame", "workings/face", "workings/facets");
pub const PLANT_MESH: &str = files!("flora/form", "flora/specimen", "flora/shading", "flora/mesh");
pub const PLANT_PORTRAIT: &str =
    files!("flora/specimen", "flora/shading", "flora/quad", "flora/portrait");
pub const GRASS: &str = files!("flora/specimen", "flora/shading", "flora/quad", "flora/grass");
pub const UPLOAD_RECORDS: &str = files!("upload_records");
pub const UPLOAD_PAGES: &str = files!("upload_pages");

pub fn solid(Style { two_sided, cut_out }: Style, by_pixel: bool) -> String {
    let files = files!("frame", "clipmap", "light", "solid/place", "solid/shading");
    let stages = if by_pixel { files!("solid/by_pixel") } else { files!("solid/by_vertex") };
    format!("{files}{stages}const TWO_SIDED = {two_sided};\nconst CUT_OUT = {cut_out};\n")
}

/// A shader that may ask what the ground looks like, and so has the ground's maps as its group 2.
pub fn on_ground(shader: &str, of_maps: &Constants) -> String {
    let files = files!("frame", "clipmap", "light", "ground/maps", "ground/cover");
    format!("{files}{shader}{}", of_maps.text())
}

/// A shader of plants. It has the ground's maps as its group 2, and the herbarium as its group 3.
pub fn plants(shader: &str, of_maps: &Constants) -> String {
    on_ground(&format!("{}{shader}{}", files!("flora/herbarium"), flora::constants()), of_maps)
}

pub fn portrayal() -> String {
    format!("{}{}", files!("flora/herbarium", "flora/form", "flora/portrayal"), flora::constants())
}

pub fn particle_work() -> String {
    let mut source = String::from(files!(
        "frame",
        "clipmap",
        "light",
        "particles/motion",
        "particles/column",
        "particles/burst",
        "particles/puff",
        "particles/patch",
        "particles/sort",
        "particles/place"
    ));
    let kinds = Kind::ALL.map(|kind| (format!("{kind:?}_KIND"), kind as u32));
    let sprites = Sprite::ALL.map(|sprite| (format!("{sprite:?}_SPRITE"), sprite as u32));
    for (name, value) in kinds.into_iter().chain(sprites) {
        _ = writeln!(source, "const {} = {value}u;", name.to_uppercase());
    }
    source + &format!("const SPRITE_VARIANTS = {VARIANTS}u;\nconst SPRITE_RIM = {RIM};\n")
}

/// A branch that is never taken still costs a software driver, so all that the settings decide is
/// a constant.
fn source(shader: &str, settings: &Settings) -> String {
    let depth =
        if settings.samples() > 1 { "texture_depth_multisampled_2d" } else { "texture_depth_2d" };
    let mut source = format!(
        "{shader}\nalias SceneDepth = {depth};\nconst NEAR = {:?};\nconst FINE = {};\nconst FINEST = {};\nconst CASCADES = {};\n",
        crate::camera::NEAR_M,
        settings.quality >= Quality::Medium,
        settings.quality == Quality::High,
        settings.quality.shadow_radii_m().len(),
    );
    let sea_mesh = settings.sea_mesh();
    _ = writeln!(
        source,
        "const SAMPLES = {};\nconst QUADS_PER_BATCH = {QUADS_PER_BATCH}u;\nconst SEA_SPOKES = {}u;\nconst SEA_CIRCLES = {}u;",
        settings.samples(),
        sea_mesh.x,
        sea_mesh.y,
    );
    let texels = settings.clipmap_texels();
    _ = writeln!(
        source,
        "const TEXELS = {texels};\nconst REACH_TEXELS = {}.0;\n{}",
        Clipmap::reach_texels(texels),
        settings.scene.text(),
    );
    for &class in Class::value_variants() {
        let name = format!("{class:?}").to_uppercase();
        _ = writeln!(
            source,
            "const {name} = {}u;\nconst SHOW_{name} = {};",
            class as u8,
            settings.shows(class)
        );
    }
    source
}

impl Gpu {
    pub(super) fn module(&self, shader: &str, settings: &Settings) -> wgpu::ShaderModule {
        let text =
            source(shader, settings) + &format!("const ANISOTROPIC = {};", !self.is_software());
        self.kept(&text, || {
            let source = wgpu::ShaderSource::Wgsl(text.as_str().into());
            self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::super::{copies::Placement, globals::Globals, ground::Layouts};
    use super::super::{particles::PATCH_BYTES, sea::SeaUniform};
    use super::*;
    use crate::effects::Emitter;
    use crate::lod::PageUpload;
    use wgpu::naga::{self, valid};

    fn state() -> crate::world::State {
        let text = "(terrain: (source: Flat(size: 100)), sky: (hour: 22), roads: [(path: [(0, 0), (9, 9)])])";
        crate::world::Input::from_text("test", text).unwrap().load().unwrap().state
    }

    fn parse(shader: &str, quality: Quality) -> naga::Module {
        let scene = Constants::of_scene(&state(), &Settings::of(quality));
        let source = source(shader, &Settings { scene, ..Settings::of(quality) })
            + "const ANISOTROPIC = true;";
        naga::front::wgsl::parse_str(&source)
            .unwrap_or_else(|error| panic!("{}", error.emit_to_string(&source)))
    }

    #[test]
    fn every_shader_is_valid_at_every_quality() {
        let of_maps =
            Layouts::new(&Settings::of(Quality::Low), &state()).constants(&state().terrain);
        for shader in [
            &on_ground(GROUND, &of_maps),
            &on_ground(GROUND_BAKE, &of_maps),
            &on_ground(GROUND_BAKED, &of_maps),
            CLOUDS,
            FOOT_SHADE,
            CORNER_SHADE,
            GLARE,
            &solid(Style { two_sided: true, cut_out: true }, true),
            &solid(Style { two_sided: true, cut_out: true }, false),
            &portrayal(),
            &plants(PLANT_MESH, &of_maps),
            &plants(GRASS, &of_maps),
            &plants(PLANT_PORTRAIT, &of_maps),
            SKY,
            SEA,
            SEA_MARKS,
            &particle_work(),
            PARTICLE_PATCHES,
            PARTICLE_LAYER,
            BARE_PATCHES,
            LEVELS,
            FACETS,
            UPLOAD_RECORDS,
            UPLOAD_PAGES,
        ] {
            for &quality in Quality::value_variants() {
                let mut validator = valid::Validator::new(
                    valid::ValidationFlags::all(),
                    valid::Capabilities::default(),
                );
                validator.validate(&parse(shader, quality)).unwrap();
            }
        }
    }

    #[test]
    fn structs_are_the_same_size_in_rust_and_wgsl() {
        for (shader, name, bytes) in [
            (SKY, "Globals", size_of::<Globals>()),
            (&solid(Style::default(), true), "Placement", size_of::<Placement>()),
            (SEA, "Sea", size_of::<SeaUniform>()),
            (&particle_work(), "Emitter", size_of::<Emitter>()),
            (PARTICLE_PATCHES, "Patch", PATCH_BYTES),
            (UPLOAD_PAGES, "Page", size_of::<PageUpload>()),
        ] {
            let module = parse(shader, Quality::High);
            let (_, found) =
                module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some(name)).unwrap();
            assert_eq!(found.inner.size(module.to_ctx()) as usize, bytes, "{name}");
        }
    }
}
