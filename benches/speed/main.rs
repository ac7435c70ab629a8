//! The benchmarks behind the figures in `docs/`. Each prints ours beside its baseline, from one run.
//! `cargo bench -- NAME` runs only those with that in their name.

mod copies;
mod dis;
mod edits;
mod growth;
mod import;
mod particles;
mod pictures;
mod props;
mod reading;
mod recording;
mod rubble;
mod set_up;
#[cfg(feature = "peers")]
mod simplify;
mod soar;
mod sound;
mod specimens;
mod terrain;
mod vegetation;
mod vehicles;

use anyhow::{Result, ensure};

type Benchmark = (&'static str, fn() -> Result<()>);

const BENCHMARKS: &[Benchmark] = &[
    ("edits", edits::run),
    ("set-up", set_up::run),
    ("war", edits::war),
    ("terrain", terrain::run),
    ("particles", particles::run),
    ("labelled", pictures::labelled),
    ("video", pictures::video),
    ("sound", sound::run),
    ("reading", reading::run),
    ("import", import::run),
    ("props", props::run),
    ("recording", recording::run),
    ("rubble", rubble::run),
    #[cfg(feature = "peers")]
    ("simplify", simplify::run),
    ("growth", growth::run),
    ("copies", copies::run),
    ("vegetation", vegetation::run),
    ("vehicles", vehicles::run),
    ("dis-exercise", dis::exercise),
    ("dis-capture", dis::capture),
];

fn main() -> Result<()> {
    // Cargo adds flags of its own.
    let filter = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    let chosen: Vec<_> = BENCHMARKS.iter().filter(|(name, _)| name.contains(&filter)).collect();
    let names: Vec<_> = BENCHMARKS.iter().map(|(name, _)| *name).collect();
    ensure!(!chosen.is_empty(), "the benchmarks are: {}", names.join(", "));
    chosen.into_iter().try_for_each(|(_, run)| run())
}
