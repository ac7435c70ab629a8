//! The benchmarks behind `docs/performance.md`. Each prints ours beside its baseline, from one run.

mod soar;
mod terrain;

fn main() -> anyhow::Result<()> {
    terrain::run()
}
