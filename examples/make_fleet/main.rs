//! Makes each vehicle's model and texture in `assets`.
//!
//! A vehicle is modelled as solids, in metres, with x to the right, y up and -z forward. Faces that
//! no direction can see are dropped, the rest are laid flat in one texture, and each texel is
//! painted from its place on the vehicle, with the shade of its surroundings baked in.

mod bake;
mod boat;
mod design;
mod excavator;
mod file;
mod jeep;
mod kit;
mod paint;
mod remote;
mod shape;
mod tank;
mod truck;

use anyhow::{Context, Result, ensure};
use clap::{Parser, ValueEnum};
use design::Design;
use image::RgbImage;
use image::codecs::jpeg::JpegEncoder;
use std::path::Path;

/// The textures are built into the program, so each gets the best quality that fits in this.
const TEXTURE_BYTES: usize = 520_000;

/// Makes the vehicles' models and textures in `assets`.
#[derive(Parser)]
struct Options {
    /// Which to make; all, if none is named.
    vehicles: Vec<Vehicle>,
    /// Write nothing, and fail if a file is out of date.
    #[arg(long)]
    check: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Vehicle {
    Jeep,
    Truck,
    Excavator,
    Tank,
    Boat,
    Helicopter,
    Jet,
    Missile,
    Soldier,
}

impl Vehicle {
    fn design(self) -> Design {
        match self {
            Self::Jeep => jeep::design(),
            Self::Truck => truck::design(),
            Self::Excavator => excavator::design(),
            Self::Tank => tank::design(),
            Self::Boat => boat::design(),
            Self::Helicopter => remote::helicopter::design(),
            Self::Jet => remote::jet::design(),
            Self::Missile => remote::missile::design(),
            Self::Soldier => remote::soldier::design(),
        }
    }
}

fn main() -> Result<()> {
    let Options { vehicles, check } = Options::parse();
    let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets");
    for vehicle in if vehicles.is_empty() { Vehicle::value_variants() } else { &vehicles } {
        for (name, bytes) in files(&vehicle.design())? {
            let path = assets.join(&name);
            if check {
                let found = std::fs::read(path).with_context(|| format!("cannot read {name}"))?;
                ensure!(found == bytes, "{name} is out of date");
            } else {
                std::fs::write(path, bytes).with_context(|| format!("cannot write {name}"))?;
            }
        }
    }
    Ok(())
}

/// The model and the texture, each with its file's name.
fn files(design: &Design) -> Result<[(String, Vec<u8>); 2]> {
    let (surfaces, texture) = bake::bake(design);
    let texture_file = format!("{}.jpg", design.name);
    let model = file::write(design, &surfaces, &texture_file);
    Ok([(format!("{}.3ds", design.name), model), (texture_file, compress(&texture)?)])
}

fn compress(texture: &RgbImage) -> Result<Vec<u8>> {
    let mut jpeg = Vec::new();
    for quality in (50..=94).rev().step_by(4) {
        jpeg.clear();
        texture.write_with_encoder(JpegEncoder::new_with_quality(&mut jpeg, quality))?;
        if jpeg.len() <= TEXTURE_BYTES {
            break;
        }
    }
    Ok(jpeg)
}
