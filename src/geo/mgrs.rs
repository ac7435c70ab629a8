//! The Military Grid Reference System: a UTM zone, a band of latitude, two letters for a 100 km
//! square, and digits for a square within that. The letters of the rows repeat every 2,000 km, and
//! the band says which repeat is meant.

use super::projection::Projection;
use glam::DVec2;

/// Bands of 8 degrees, from 80 south. The last is 12 degrees high.
const BANDS: &str = "CDEFGHJKLMNPQRSTUVWX";
/// Each zone uses a third of these, in turn.
const COLUMNS: &str = "ABCDEFGHJKLMNPQRSTUVWXYZ";
/// Even zones start five letters in.
const ROWS: &str = "ABCDEFGHJKLMNPQRSTUV";
const SQUARE_M: f64 = 100_000.0;
/// A degree of latitude in UTM northing, near enough to choose among repeats.
const DEGREE_M: f64 = 111_000.0;
/// The middle of a square that straddles a band's edge may lie this far outside the band.
const BAND_SLACK_DEG: f64 = 0.5;

/// The latitude and longitude of the middle of the square that `18S UJ 23479 06481` names.
/// The polar caps, which have another grid, are not read.
pub(super) fn parse(text: &str) -> Option<[f64; 2]> {
    let text: String = text.to_ascii_uppercase().split_whitespace().collect();
    let (zone, rest) = text.split_at(text.find(|letter: char| !letter.is_ascii_digit())?);
    let zone: usize = zone.parse().ok().filter(|zone| (1..=60).contains(zone))?;
    let mut letters = rest.chars();
    let band = BANDS.find(letters.next()?)?;
    let column = COLUMNS[(zone - 1) % 3 * 8..][..8].find(letters.next()?)? + 1;
    let row =
        (ROWS.find(letters.next()?)? + if zone.is_multiple_of(2) { 15 } else { 0 }) % ROWS.len();
    let mut at = (DVec2::new(column as f64, row as f64) + fraction(letters.as_str())?) * SQUARE_M;

    // Northing counts from the equator here; the south's false northing is whole repeats.
    let half_band_deg = if band + 1 == BANDS.len() { 6.0 } else { 4.0 };
    let middle_deg = -80.0 + 8.0 * band as f64 + half_band_deg;
    let repeat_m = ROWS.len() as f64 * SQUARE_M;
    at.y += repeat_m * ((middle_deg * DEGREE_M - at.y) / repeat_m).round();
    let in_band =
        |degrees: &[f64; 2]| (degrees[0] - middle_deg).abs() <= half_band_deg + BAND_SLACK_DEG;
    utm(zone)?.latitude_longitude(at).filter(in_band)
}

/// The square of 1 m that holds a latitude and longitude; none on the polar caps.
pub fn mgrs_of([latitude, longitude]: [f64; 2]) -> Option<String> {
    if !(-80.0..=84.0).contains(&latitude) {
        return None;
    }
    let band = BANDS.chars().take(((latitude + 80.0) / 8.0) as usize + 1).last()?;
    let zone = match (band, longitude) {
        // The zones are redrawn round Norway and Svalbard.
        ('V', 3.0..12.0) => 32,
        ('X', 0.0..42.0) => 31 + 2 * ((longitude + 3.0) / 12.0) as usize,
        _ => ((longitude + 180.0) / 6.0) as usize % 60 + 1,
    };
    let metres = utm(zone)?.on_map([latitude, longitude], DVec2::ZERO)?.floor();
    let (square, within) = ((metres / SQUARE_M).floor(), metres.rem_euclid(DVec2::splat(SQUARE_M)));
    let column = COLUMNS.chars().nth((zone - 1) % 3 * 8 + square.x.max(1.0) as usize - 1)?;
    let row = square.y + if zone.is_multiple_of(2) { 5.0 } else { 0.0 };
    let row = ROWS.chars().nth(row.rem_euclid(ROWS.len() as f64) as usize)?;
    Some(format!("{zone}{band} {column}{row} {:05} {:05}", within.x as u32, within.y as u32))
}

fn utm(zone: usize) -> Option<Projection> {
    Projection::defined_by(&format!("+proj=utm +zone={zone} +datum=WGS84"))
}

/// How far east and north across a 100 km square the middle of the digits' square lies.
fn fraction(digits: &str) -> Option<DVec2> {
    if digits.len() > 10
        || !digits.len().is_multiple_of(2)
        || !digits.bytes().all(|b| b.is_ascii_digit())
    {
        return None;
    }
    let (east, north) = digits.split_at(digits.len() / 2);
    let middle = |digits: &str| format!("0.{digits}5").parse().ok();
    Some(DVec2::new(middle(east)?, middle(north)?))
}

#[cfg(test)]
mod tests {
    use super::{mgrs_of, parse};

    #[test]
    fn references_name_their_landmarks() {
        for (reference, [latitude, longitude]) in [
            ("18S UJ 23479 06481", [38.8895, -77.0352]), // the Washington Monument
            ("31udq48251193", [48.8583, 2.2945]),        // the Eiffel Tower
            ("56HLH3490052290", [-33.8568, 151.2153]),   // Sydney Opera House
        ] {
            let [a, b] = parse(reference).unwrap();
            assert!((a - latitude).hypot(b - longitude) < 3e-4, "{reference}: {a}, {b}");
        }
    }

    #[test]
    fn a_place_is_written_as_the_square_that_it_is_in() {
        for reference in ["18S UJ 23479 06481", "56H LH 34900 52290", "32V KN 97000 00500"] {
            assert_eq!(mgrs_of(parse(reference).unwrap()).unwrap(), reference);
        }
        assert_eq!(mgrs_of([85.0, 0.0]), None);
    }

    #[test]
    fn a_square_that_its_zone_or_band_lacks_is_refused() {
        for text in ["18SAJ2306", "18TUJ2306", "61SUJ2306", "18SUJ230", "18SUJ2é0", "18S", "SUJ"] {
            assert_eq!(parse(text), None, "{text}");
        }
    }
}
