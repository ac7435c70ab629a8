//! `simplify`: reads a model, and writes it with fewer triangles.

use super::args::usage_error;
use super::{print_json, values};
use crate::export::{ModelFile, ModelFormat};
use crate::mesh::{Method, Target};
use crate::model::{self, Coarser, Format, Loaded, Model};
use anyhow::{Result, ensure};
use glam::DAffine3;
use serde::Serialize;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Options {
    /// A 3DS, OBJ, glTF, GLB, PLY, STL or DXF file
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// A .glb, .obj, .ply or .stl file
    #[arg(value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    amount: Amount,
    /// What collapses first, and where to
    #[arg(long, default_value = "quadric", ignore_case = true)]
    method: Method,
    /// Print the counts, the error and the time as JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
struct Amount {
    /// Keep this fraction of the triangles
    #[arg(long, value_name = "R", allow_negative_numbers = true, value_parser = values::fraction)]
    ratio: Option<f64>,
    /// Keep this many triangles
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = clap::value_parser!(u32).range(1..))]
    triangles: Option<u32>,
    /// Stray by no more than this fraction of the bounding box's diagonal
    #[arg(long, value_name = "FRACTION", allow_negative_numbers = true, value_parser = values::fraction)]
    max_error: Option<f64>,
}

#[derive(Serialize)]
struct Results {
    triangles_in: usize,
    triangles_out: usize,
    error: f32,
    simplify_ms: f64,
}

impl Amount {
    fn target(&self, triangles: usize) -> Target {
        let by_ratio = self.ratio.map(|ratio| ((triangles as f64 * ratio) as usize).max(1));
        match self.triangles.map(|count| count as usize).or(by_ratio) {
            Some(count) => Target::Triangles(count),
            None => Target::Error(self.max_error.unwrap_or_default() as f32),
        }
    }
}

/// Only these formats settle which way is up. Between any others, coordinates stay as they are.
fn stand_for_output(model: &mut Model, input: &Path, output: ModelFormat) {
    if matches!(Format::of(input), Some(Format::ThreeDs | Format::Dxf))
        && matches!(output, ModelFormat::Glb | ModelFormat::Obj)
    {
        let DAffine3 { matrix3, translation } = model.source.file_from_model;
        model.source.file_from_model =
            DAffine3::from_translation(matrix3.transpose() * translation);
    }
}

pub fn run(Options { input, output, amount, method, json }: &Options) -> Result<()> {
    let format = ModelFormat::of(output).ok_or_else(|| {
        usage_error(format!("{} must end in .glb, .obj, .ply or .stl", output.display()))
    })?;
    let Loaded { mut model, warnings, files, .. } = model::load(input)?;
    warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
    let file = ModelFile::create(output, format, &files)?;
    if let Some(loss) = format.loses(&model) {
        eprintln!("warning: {loss}; a .glb or an .obj file would keep them");
    }

    // The reader guessed these normals. A 3DS file's come from its smoothing groups.
    let has_guessed = !model.source.has_normals && Format::of(input) != Some(Format::ThreeDs);
    if has_guessed {
        model.forget_normals();
    }
    let triangles_in = model.triangle_count();
    let target = amount.target(triangles_in);
    let (Coarser { mut model, error }, thinning) = model.simplified(target, *method);
    let (triangles_out, simplify_ms) = (model.triangle_count(), thinning.as_secs_f64() * 1e3);
    ensure!(triangles_out > 0, "{}: no triangle has any area", input.display());
    if has_guessed && format == ModelFormat::Glb {
        model.remake_normals();
    }
    stand_for_output(&mut model, input, format);
    file.write(&model)?;

    if let Target::Triangles(wanted) = target
        && triangles_out > wanted
    {
        eprintln!(
            "warning: could not reach {wanted} triangles, and stopped at {triangles_out}: every further \
             collapse would flip a face, close a hole, or remove a large piece, a part or a material"
        );
    }
    if *json {
        return print_json(&Results { triangles_in, triangles_out, error, simplify_ms });
    }
    let percent = 100.0 * error;
    eprintln!(
        "{}: {triangles_out} of {triangles_in} triangles, within {percent:.3}% of the model's size",
        output.display()
    );
    Ok(())
}
