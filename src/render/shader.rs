//! WGSL has no imports, so each shader is put together here from its files and from the constants
//! that it shares with Rust.

use super::{Class, Gpu, Quality, Settings};
use clap::ValueEnum;
use std::fmt::Write;

macro_rules! files {
    ($($name:literal),+) => {
        concat!($(include_str!(concat!("../../shaders/", $name, ".wgsl"))),+)
    };
}

pub const SOLID: &str = files!("frame", "light", "solid");
pub const SKY: &str = files!("frame", "light", "sky");
pub const SEA: &str = files!("frame", "light", "sea");
pub const PARTICLES: &str = files!(
    "frame",
    "light",
    "particles/motion",
    "particles/column",
    "particles/burst",
    "particles/puff",
    "particles/draw"
);
pub const UPLOAD_RECORDS: &str = files!("upload_records");
pub const UPLOAD_PAGES: &str = files!("upload_pages");

pub fn ground(painted: bool) -> String {
    format!("{}const PAINTED = {painted};\n", files!("frame", "light", "ground", "ground_color"))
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
        let source = wgpu::ShaderSource::Wgsl(source(shader, settings).into());
        self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
    }
}

#[cfg(test)]
mod tests {
    use super::super::{globals::Globals, ground::GroundUniform, shape::Placement};
    use super::*;
    use crate::lod::PageUpload;
    use wgpu::naga::{self, valid};

    fn parse(shader: &str, quality: Quality) -> naga::Module {
        let source = source(shader, &Settings::of(quality));
        naga::front::wgsl::parse_str(&source)
            .unwrap_or_else(|error| panic!("{}", error.emit_to_string(&source)))
    }

    #[test]
    fn every_shader_is_valid_at_every_quality() {
        for shader in [&ground(true), SOLID, SKY, SEA, PARTICLES, UPLOAD_RECORDS, UPLOAD_PAGES] {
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
            (&ground(false), "Ground", size_of::<GroundUniform>()),
            (SOLID, "Placement", size_of::<Placement>()),
            (UPLOAD_PAGES, "Page", size_of::<PageUpload>()),
        ] {
            let module = parse(shader, Quality::High);
            let (_, found) =
                module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some(name)).unwrap();
            assert_eq!(found.inner.size(module.to_ctx()) as usize, bytes, "{name}");
        }
    }
}
