//! The `new` command: a commented scenario to start from.

use super::args::{Common, usage_error};
use crate::export::OutputFile;
use crate::scenario::Document;
use crate::terrain;
use anyhow::{Context, Result, bail};
use std::io::Write;
use std::path::{Component, Path, PathBuf};

const HILLS: &str = "Hills(size: 4096, relief: 80)";
/// No place in the starter is further than this from the centre, along either axis.
const REACH_M: f64 = 60.0;

#[derive(clap::Args)]
pub struct Options {
    /// The scenario to write, which must not be there already
    #[arg(value_name = "OUT.ron")]
    output: PathBuf,
    /// An elevation file to stand it on [default: generated hills]
    #[arg(long, value_name = "FILE")]
    terrain: Option<PathBuf>,
}

pub fn run(Options { output, terrain }: &Options, common: &Common) -> Result<()> {
    if !output.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ron")) {
        Err(usage_error("end the scenario's name in .ron".into()))?;
    }
    if output.exists() {
        bail!("{} is there already, and is left as it is; choose another name", output.display());
    }
    let mut out = OutputFile::create(output, &[])?;
    let folder = out.draft_path().parent().context("a file is in a folder")?.canonicalize()?;
    let (source, scale) = match terrain {
        None => (HILLS.into(), 1.0),
        Some(file) if !terrain::is_elevation_file(file) => {
            bail!(
                "{} is not an elevation file: give a .tif, .hgt, .dt1, .asc, .png or .r16",
                file.display()
            )
        }
        Some(file) => {
            let half_m = super::load(file, common)?.state().terrain.grid().half_extent_m();
            let source = format!("File(path: {})", text(&relative(file, &folder)?));
            (source, (half_m.min_element() / REACH_M).min(1.0))
        }
    };
    let name = output.file_name().unwrap_or_default().to_string_lossy();
    let scenario = starter(&name, &source, common.seed.unwrap_or(1), scale);
    Document::parse(&name, &scenario, &folder)?;
    out.write_all(scenario.as_bytes()).map_err(|error| out.failure(error))?;
    out.commit()?;
    eprintln!("Wrote {0}. Open it with: sandtable {0}", output.display());
    Ok(())
}

/// On a small map everything is drawn in by `scale`.
fn starter(file: &str, source: &str, seed: u64, scale: f64) -> String {
    let place = |east: f64, north: f64| {
        let [east, north] = [east, north].map(|metres| (metres * scale).trunc() + 0.0);
        format!("({east}, {north})")
    };
    format!(
        include_str!("../../assets/starter.ron.txt"),
        file = file.escape_debug(),
        seed = seed,
        source = source,
        road = [place(0.0, -60.0), place(0.0, 0.0), place(6.0, 60.0)].join(", "),
        house = place(-16.0, 20.0),
        barn = place(19.0, 34.0),
        jeep = place(0.0, -20.0),
        truck = place(14.0, 4.0),
        camera = place(30.0, -42.0),
        blast = place(-10.0, 17.0),
        field = place(30.0, 55.0),
    )
}

/// The way from a `folder`, which has no links in its path, to a file. A link to a file is kept, as
/// its name may say what the file is.
fn relative(file: &Path, folder: &Path) -> Result<String> {
    let mut file = std::path::absolute(file)?;
    if let Some((parent, name)) = file.parent().zip(file.file_name()) {
        file = parent.canonicalize()?.join(name);
    }
    let shared = file.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    let way = PathBuf::from_iter(up.chain(file.components().skip(shared)));
    let way = way
        .to_str()
        .with_context(|| format!("{} is not a Unicode name; rename it", way.display()))?;
    Ok(way.replace(std::path::MAIN_SEPARATOR, "/"))
}

/// A path takes no escapes, so one with a quotation mark is a raw text.
fn text(path: &str) -> String {
    let fence = "#".repeat(1 + path.matches('#').count());
    if path.contains('"') { format!("r{fence}\"{path}\"{fence}") } else { format!("\"{path}\"") }
}
