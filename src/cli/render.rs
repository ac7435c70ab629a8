//! The `render` command, and the choices of picture that it shares with `bench`.

use super::args::{Common, Picture, Render, usage_error};
use super::values::QualityChoice;
use crate::camera::{Rig, View};
use crate::export::{self, OutputFile, Posed};
use crate::progress;
use crate::render::{Class, Frame, Gpu, Offscreen, Output, Settings};
use crate::world::State;
use anyhow::Result;
use clap::ValueEnum;
use image::{DynamicImage, ImageFormat};
use serde::Serialize;
use std::collections::BTreeMap;
use std::ffi::OsStr;

/// What is written beside a picture of depth or labels.
#[derive(Serialize)]
struct Sidecar {
    time: f64,
    camera: Camera,
    classes: BTreeMap<Class, u8>,
}

#[derive(Serialize)]
struct Camera {
    #[serde(flatten)]
    posed: Posed,
    fov: f64,
}

impl Picture {
    pub fn rig(&self, state: &State) -> Result<Rig> {
        Ok(self
            .camera
            .as_ref()
            .map_or_else(|| Ok(Rig::default_for(state)), |name| Rig::named(state, name))?)
    }

    pub fn settings(&self, default: QualityChoice, gpu: &Gpu) -> Settings {
        let quality =
            self.quality.unwrap_or(default).fixed().unwrap_or_else(|| gpu.fitting_quality());
        let tolerance_px = self.tolerance.unwrap_or(quality.tolerance_px());
        let (full_detail, hidden) = (self.full_detail, self.hide.clone());
        Settings {
            quality,
            tolerance_px,
            full_detail,
            output: self.view,
            hidden,
            ..Settings::of(quality)
        }
    }
}

pub fn run(options: &Render, common: &Common) -> Result<()> {
    if let Some(until) = options.until {
        return super::film::run(options, until, common);
    }
    let Render { picture, output: path, .. } = options;
    check_extension(picture.view, path.extension().unwrap_or_default())?;
    let mut run = super::load(&options.input, common)?;
    let mut rig = picture.rig(run.state())?;
    let mut out = OutputFile::create(path, run.files())?;
    let has_sidecar = matches!(picture.view, Output::Depth | Output::Labels);
    let sidecar = has_sidecar
        .then(|| OutputFile::create(&path.with_extension("json"), run.files()))
        .transpose()?;
    let gpu = Gpu::headless()?;
    let mut offscreen = progress::busy(|| {
        Offscreen::new(&gpu, run.state(), picture.settings(QualityChoice::High, &gpu), picture.size)
    })?;

    while run.state().ticks < run.tick_at(options.at) {
        run.step(&[])?;
        rig.follow(run.state());
    }
    let view = rig.view(run.state(), picture.size);
    offscreen.draw(&Frame::at(run.state(), view))?;
    match picture.view {
        Output::Color | Output::Wireframe => write_png(offscreen.color()?.into(), &mut out)?,
        Output::Labels => write_png(offscreen.labels()?.into(), &mut out)?,
        Output::Depth => export::write_depth(picture.size, &offscreen.depth_m()?, &mut out)?,
    }
    if let Some(mut sidecar) = sidecar {
        serde_json::to_writer_pretty(&mut sidecar, &describe(run.state(), &view))
            .map_err(|error| sidecar.failure(error))?;
        sidecar.commit()?;
    }
    Ok(out.commit()?)
}

fn check_extension(view: Output, extension: &OsStr) -> Result<(), clap::Error> {
    let (allowed, advice): (&[&str], _) = match view {
        Output::Depth => {
            (&["tif", "tiff"], "depth is written as a TIFF: end the output's name in .tif")
        }
        _ => (&["png"], "end the output's name in .png; for an .mp4, give --until"),
    };
    let fits = allowed.iter().any(|allowed| extension.eq_ignore_ascii_case(allowed));
    if fits { Ok(()) } else { Err(usage_error(advice.into())) }
}

fn write_png(image: DynamicImage, out: &mut OutputFile) -> Result<()> {
    Ok(image.write_to(&mut *out, ImageFormat::Png).map_err(|error| out.failure(error))?)
}

fn describe(state: &State, view: &View) -> Sidecar {
    Sidecar {
        time: state.time(),
        camera: Camera { posed: Posed::new(view.pose, state), fov: view.fov_deg },
        classes: Class::value_variants().iter().map(|&class| (class, class as u8)).collect(),
    }
}
