//! GeoTIFF's description of a coordinate system: numbered keys, packed into three tags. All the
//! keys are kept, understood or not, so that an export is in the very system of its source.

use std::collections::BTreeMap;

pub(super) const MODEL_TYPE: u16 = 1024;
const RASTER_TYPE: u16 = 1025;
pub(super) const GEOGRAPHIC_SYSTEM: u16 = 2048;
pub(super) const PROJECTED_SYSTEM: u16 = 3072;
pub(super) const PROJECTION: u16 = 3074;
pub(super) const METHOD: u16 = 3075;
pub(super) const LINEAR_UNIT: u16 = 3076;
pub(super) const LINEAR_UNIT_SIZE: u16 = 3077;
pub(super) const ORIGIN_LONGITUDE: u16 = 3080;
pub(super) const ORIGIN_LATITUDE: u16 = 3081;
pub(super) const FALSE_EASTING: u16 = 3082;
pub(super) const FALSE_NORTHING: u16 = 3083;
pub(super) const SCALE_AT_ORIGIN: u16 = 3092;
const VERTICAL_SYSTEM: u16 = 4096;
pub(super) const VERTICAL_UNIT: u16 = 4099;

pub(super) const PROJECTED: u16 = 1;
pub(super) const GEOGRAPHIC: u16 = 2;
pub(super) const TRANSVERSE_MERCATOR: u16 = 1;
const PIXEL_IS_AREA: u16 = 1;
const PIXEL_IS_POINT: u16 = 2;
pub(super) const WGS_84: u16 = 4326;
pub(super) const WEB_MERCATOR: u16 = 3857;
const METRE: u16 = 9001;
const FOOT: u16 = 9002;
const SURVEY_FOOT: u16 = 9003;
pub(super) const USER_DEFINED: u16 = 32767;

/// The numbers of the tags that hold the values too long for the directory.
const DOUBLES_TAG: u16 = 34736;
const ASCII_TAG: u16 = 34737;

/// The contents of the three tags.
#[derive(Default)]
pub struct KeyTags {
    pub directory: Vec<u16>,
    pub doubles: Vec<f64>,
    pub ascii: String,
}

#[derive(Clone, Debug)]
enum Key {
    Code(u16),
    Numbers(Vec<f64>),
    Text(String),
}

/// A coordinate system. With no keys it is a plain grid in metres, nowhere on the globe.
#[derive(Clone, Debug, Default)]
pub struct GeoKeys(BTreeMap<u16, Key>);

impl GeoKeys {
    /// Leaves out any key whose value lies outside its tag.
    pub fn from_tags(tags: &KeyTags) -> Self {
        let entries = tags.directory.as_chunks().0.iter().skip(1);
        let keys = entries.filter_map(|&[key, tag, count, value]| {
            let span = usize::from(value)..usize::from(value) + usize::from(count);
            match tag {
                0 => Some((key, Key::Code(value))),
                DOUBLES_TAG => Some((key, Key::Numbers(tags.doubles.get(span)?.to_vec()))),
                ASCII_TAG => Some((key, Key::Text(tags.ascii.get(span)?.into()))),
                _ => None,
            }
        });
        Self(keys.collect())
    }

    /// The tags for a raster in this system whose pixels are areas and whose heights are metres.
    /// None if there are no keys.
    pub fn to_tags(&self) -> Option<KeyTags> {
        if self.0.is_empty() {
            return None;
        }
        let mut keys = self.0.clone();
        keys.insert(RASTER_TYPE, Key::Code(PIXEL_IS_AREA));
        if self.height_unit_m().is_some_and(|unit_m| unit_m != 1.0) {
            keys.retain(|key, _| !(VERTICAL_SYSTEM..=VERTICAL_UNIT).contains(key));
        }
        // Only version 1.1 of the standard lets readers trust a vertical system.
        let minor_version = u16::from(keys.contains_key(&VERTICAL_SYSTEM));
        let directory = vec![1, 1, minor_version, keys.len() as u16];
        let mut tags = KeyTags { directory, ..KeyTags::default() };
        for (key, value) in keys {
            let (doubles_at, ascii_at) = (tags.doubles.len() as u16, tags.ascii.len() as u16);
            tags.directory.extend(match value {
                Key::Code(code) => [key, 0, 1, code],
                Key::Numbers(numbers) => {
                    tags.doubles.extend(&numbers);
                    [key, DOUBLES_TAG, numbers.len() as u16, doubles_at]
                }
                Key::Text(text) => {
                    tags.ascii += &text;
                    [key, ASCII_TAG, text.len() as u16, ascii_at]
                }
            });
        }
        Some(tags)
    }

    /// Longitude and latitude on WGS 84.
    pub fn degrees() -> Self {
        Self([(MODEL_TYPE, Key::Code(GEOGRAPHIC)), (GEOGRAPHIC_SYSTEM, Key::Code(WGS_84))].into())
    }

    pub fn web_mercator() -> Self {
        Self(
            [(MODEL_TYPE, Key::Code(PROJECTED)), (PROJECTED_SYSTEM, Key::Code(WEB_MERCATOR))]
                .into(),
        )
    }

    /// A transverse Mercator grid in metres, true to scale at its origin.
    pub(super) fn centred_on([latitude, longitude]: [f64; 2]) -> Self {
        let codes = [
            (MODEL_TYPE, PROJECTED),
            (GEOGRAPHIC_SYSTEM, WGS_84),
            (PROJECTED_SYSTEM, USER_DEFINED),
            (PROJECTION, USER_DEFINED),
            (METHOD, TRANSVERSE_MERCATOR),
            (LINEAR_UNIT, METRE),
        ];
        let numbers = [
            (ORIGIN_LONGITUDE, longitude),
            (ORIGIN_LATITUDE, latitude),
            (FALSE_EASTING, 0.0),
            (FALSE_NORTHING, 0.0),
            (SCALE_AT_ORIGIN, 1.0),
        ];
        let numbers = numbers.map(|(key, number)| (key, Key::Numbers(vec![number])));
        Self(codes.map(|(key, code)| (key, Key::Code(code))).into_iter().chain(numbers).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.keys().all(|&key| key == RASTER_TYPE)
    }

    /// Whether the keys claim a place on the globe, be it one that can be worked out or not.
    pub fn names_a_system(&self) -> bool {
        self.code(MODEL_TYPE) == Some(GEOGRAPHIC)
            || [PROJECTED_SYSTEM, METHOD].iter().any(|key| self.0.contains_key(key))
            || self.cited_wkt().is_some()
    }

    /// A system that keys cannot express is cited as well-known text.
    pub(super) fn cited_wkt(&self) -> Option<&str> {
        self.0.values().find_map(|value| match value {
            Key::Text(text) => Some(text[text.find("PROJCS[")?..].trim_end_matches('|')),
            _ => None,
        })
    }

    /// Whether raster coordinates count from the middle of the first pixel, not from its corner.
    pub fn pixel_is_point(&self) -> bool {
        self.code(RASTER_TYPE) == Some(PIXEL_IS_POINT)
    }

    pub fn has_vertical_system(&self) -> bool {
        self.0.contains_key(&VERTICAL_SYSTEM)
    }

    /// The length of the unit of height, where the keys give one.
    pub fn height_unit_m(&self) -> Option<f64> {
        let implied = match self.code(VERTICAL_SYSTEM) {
            // The American and Irish height systems that are defined in feet.
            Some(5702 | 6360 | 6130) => Some(SURVEY_FOOT),
            Some(5754 | 8228) => Some(FOOT),
            _ => None,
        };
        self.code(VERTICAL_UNIT).or(implied).and_then(unit_m)
    }

    /// The length of the unit of the map's coordinates.
    pub(super) fn map_unit_m(&self) -> Option<f64> {
        self.code(LINEAR_UNIT).and_then(unit_m).or(self.number(&[LINEAR_UNIT_SIZE]))
    }

    pub(super) fn set_code(&mut self, key: u16, code: u16) {
        self.0.insert(key, Key::Code(code));
    }

    pub(super) fn set_numbers(&mut self, key: u16, numbers: Vec<f64>) {
        self.0.insert(key, Key::Numbers(numbers));
    }

    pub(super) fn code(&self, key: u16) -> Option<u16> {
        match self.0.get(&key)? {
            &Key::Code(code) if code != USER_DEFINED => Some(code),
            _ => None,
        }
    }

    pub(super) fn numbers(&self, key: u16) -> Option<&[f64]> {
        if let Key::Numbers(numbers) = self.0.get(&key)? { Some(numbers) } else { None }
    }

    /// The number under the first of these keys that has one.
    pub(super) fn number(&self, keys: &[u16]) -> Option<f64> {
        keys.iter().find_map(|&key| self.numbers(key)?.first().copied())
    }
}

pub(super) fn unit_code(length_m: f64) -> Option<u16> {
    let fits = |&code: &u16| unit_m(code).is_some_and(|unit_m| (unit_m - length_m).abs() < 1e-8);
    [METRE, FOOT, SURVEY_FOOT].into_iter().find(fits)
}

fn unit_m(code: u16) -> Option<f64> {
    match code {
        METRE => Some(1.0),
        FOOT => Some(0.3048),
        SURVEY_FOOT => Some(1200.0 / 3937.0),
        _ => None,
    }
}
