//! The named numbers at the top of an ASCII grid, in any order and any case.

use super::{first_word, is_gap, void_word};
use crate::terrain::file::{ElevationFault, Frame};
use glam::{DAffine2, DVec2};
use std::collections::BTreeMap;

const NAMES: [&str; 11] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
    "nodata",
];

pub(super) struct Header(BTreeMap<&'static str, f64>);

impl Header {
    /// The header, and the text after it. Titles and comments above `ncols` are passed over.
    pub fn split(text: &[u8]) -> Result<(Self, &[u8]), ElevationFault> {
        let (mut numbers, mut rest) = (BTreeMap::new(), text);
        for line in text.split_inclusive(|byte| b"\r\n".contains(byte)) {
            let words = String::from_utf8_lossy(line).to_lowercase();
            let words = trim(&words);
            let in_name = |letter: char| letter.is_alphabetic() || letter == '_';
            let (word, value) = words.split_at(words.find(|c| !in_name(c)).unwrap_or(words.len()));
            if let Some(name) =
                NAMES.into_iter().find(|&name| name == word.replace("centre", "center"))
            {
                numbers.insert(name, number(name, trim(value))?);
            } else if !numbers.is_empty() && !is_remark(words) {
                break;
            }
            rest = &rest[line.len()..];
        }
        if numbers.is_empty() {
            return Err(ElevationFault::Misnamed("an ESRI ASCII grid, which begins with `ncols`"));
        }
        if rest.is_empty() { Err(ElevationFault::CutOff) } else { Ok((Self(numbers), rest)) }
    }

    pub fn size(&self) -> Result<[u64; 2], ElevationFault> {
        let side = |name: &str| match self.0.get(name) {
            Some(side) if side.fract() == 0.0 && *side >= 0.0 => Ok(*side as u64),
            _ => Err(ElevationFault::Text(format!("its header needs a whole number for `{name}`"))),
        };
        Ok([side("ncols")?, side("nrows")?])
    }

    pub fn placement(&self, rows: u64) -> Option<DAffine2> {
        let get = |name: &str| self.0.get(name).copied();
        let step = DVec2::new(get("dx").or(get("cellsize"))?, get("dy").or(get("cellsize"))?).abs();
        let first = |centre, corner, step: f64| {
            get(centre).unwrap_or_else(|| get(corner).unwrap_or(0.0) + step / 2.0)
        };
        let x = first("xllcenter", "xllcorner", step.x);
        Some(Frame::rising_from(DVec2::new(x, first("yllcenter", "yllcorner", step.y)), step, rows))
    }

    pub fn no_data(&self) -> Option<f64> {
        self.0.get("nodata_value").or(self.0.get("nodata")).copied()
    }
}

fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| {
        c.is_whitespace() || ",=:".contains(c) || u8::try_from(c).is_ok_and(is_gap)
    })
}

fn is_remark(line: &str) -> bool {
    line.is_empty() || line.starts_with('#') && void_word(line.as_bytes()).is_none()
}

fn number(name: &str, text: &str) -> Result<f64, ElevationFault> {
    let rest = trim(&text[first_word(text.as_bytes()).len()..]);
    let word =
        if rest.starts_with('#') { &text[..first_word(text.as_bytes()).len()] } else { text };
    let number = word.replace(',', ".").parse().ok();
    number.or_else(|| Some(void_word(word.as_bytes())?.0)).ok_or_else(|| match text {
        "" => ElevationFault::Text(format!("its `{name}` has no value; it may be cut off")),
        _ => ElevationFault::Text(format!("its `{name}` is `{text:.30}`, which is not a number")),
    })
}
