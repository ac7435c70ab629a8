//! Where every vehicle was at every tick, as CSV.

use super::report::{Located, Posed};
use super::{ExportError, OutputFile};
use crate::world::State;

const COLUMNS: [&str; 11] = [
    "time",
    "name",
    "east",
    "north",
    "up",
    "heading",
    "pitch",
    "roll",
    "speed",
    "latitude",
    "longitude",
];

pub struct Track(csv::Writer<OutputFile>);

impl Track {
    pub fn new(out: OutputFile) -> Result<Self, ExportError> {
        let mut writer = csv::Writer::from_writer(out);
        writer.write_record(COLUMNS).map_err(|error| writer.get_ref().failure(error))?;
        Ok(Self(writer))
    }

    /// Adds a row for each vehicle.
    pub fn add(&mut self, state: &State) -> Result<(), ExportError> {
        for (_, vehicle) in state.every_vehicle() {
            let Posed { located, heading, pitch, roll } = Posed::of(&vehicle, state);
            let Located { position, latitude, longitude, .. } = located;
            let name = as_text(vehicle.name());
            let row = (
                state.time(),
                name,
                position,
                heading,
                pitch,
                roll,
                vehicle.speed_m_s(),
                latitude,
                longitude,
            );
            self.0.serialize(row).map_err(|error| self.0.get_ref().failure(error))?;
        }
        Ok(())
    }

    pub fn commit(mut self) -> Result<(), ExportError> {
        self.0.flush().map_err(|error| self.0.get_ref().failure(error))?;
        self.0.into_inner().expect("nothing is left to flush").commit()
    }
}

/// A spreadsheet would run a name such as `=cmd()` as a formula, unless an apostrophe leads it.
fn as_text(name: &str) -> String {
    let is_formula =
        name.starts_with(['\t', '\r']) || name.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{name}", if is_formula { "'" } else { "" })
}
