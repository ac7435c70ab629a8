//! Makes `assets/jeep.3ds` and `assets/jeep.png`. With `--check`, says whether they are up to date.
//!
//! The jeep is modelled as solids, in metres, with x to the right, y up and -z forward. Faces that
//! no direction can see are dropped, the rest are laid flat in one texture, and each texel is
//! painted from its place on the jeep, with the shade of its surroundings baked in.

mod atlas;
mod body;
mod chassis;
mod driver;
mod file;
mod finish;
mod kit;
mod markings;
mod raster;
mod shade;
mod solid;
mod surface;
mod wheel;

use anyhow::ensure;
use glam::{Affine3A, Quat, Vec3};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use solid::Solid;
use std::f32::consts::PI;
use std::path::Path;
use surface::Surface;

const TEXTURE_FILE: &str = "jeep.png";

/// Something that moves as one. It is textured once, however many times it is placed.
pub struct Piece {
    pub surface: Surface,
    /// The name and the place of each part made from it.
    pub parts: Vec<(&'static str, Affine3A)>,
}

fn pieces() -> [Piece; 3] {
    let piece = |solids: Vec<Solid>, parts| Piece { surface: Surface::of(&solids), parts };
    let place = |x: f32, z: f32, turned: bool| {
        let turn = Quat::from_rotation_y(if turned { PI } else { 0.0 });
        Affine3A::from_rotation_translation(turn, wheel::HUB * Vec3::new(x, 1.0, z))
    };
    let body = [body::solids(), chassis::solids(), kit::solids(), driver::solids()].concat();
    let wheels = vec![
        ("wheel_lf", place(-1.0, -1.0, true)),
        ("wheel_rf", place(1.0, -1.0, false)),
        ("wheel_lr", place(-1.0, 1.0, true)),
        ("wheel_rr", place(1.0, 1.0, false)),
    ];
    let axles = vec![("axle_f", place(0.0, -1.0, true)), ("axle_r", place(0.0, 1.0, false))];
    [
        piece(body, vec![("body", Affine3A::IDENTITY)]),
        piece(wheel::solids(), wheels),
        piece(chassis::axle(), axles),
    ]
}

fn main() -> anyhow::Result<()> {
    let mut pieces = pieces();
    let texture = atlas::bake(&mut pieces);
    let model = file::write(&pieces, TEXTURE_FILE);
    let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets");
    let (model_path, texture_path) = (assets.join("jeep.3ds"), assets.join(TEXTURE_FILE));
    if std::env::args().any(|argument| argument == "--check") {
        ensure!(std::fs::read(model_path)? == model, "the model is out of date");
        ensure!(
            image::open(texture_path)?.as_bytes() == texture.as_raw(),
            "the texture is out of date"
        );
        return Ok(());
    }
    let mut png = Vec::new();
    texture.write_with_encoder(PngEncoder::new_with_quality(
        &mut png,
        CompressionType::Best,
        FilterType::Adaptive,
    ))?;
    std::fs::write(model_path, model)?;
    Ok(std::fs::write(texture_path, png)?)
}
