//! The well-known text of a `.prj` file, in its first version as ESRI and GDAL write it, turned
//! into GeoTIFF's keys. A method that has no key leaves a system that is named but unknown.

use super::keys::*;
use super::projection::{
    FIRST_PARALLEL, INVERSE_FLATTENING, SECOND_PARALLEL, SEMI_MAJOR_AXIS, SHIFT_TO_WGS_84,
};

/// How a method's name begins, and its number. The first that fits counts.
const METHODS: [(&str, u16); 16] = [
    ("transverse_mercator", TRANSVERSE_MERCATOR),
    ("gauss_kruger", TRANSVERSE_MERCATOR),
    ("mercator", 7),
    ("lambert_conformal_conic_1sp", 9),
    ("lambert_conformal_conic", 8),
    ("lambert_azimuthal", 10),
    ("albers", 11),
    ("azimuthal_equidistant", 12),
    ("stereographic_", 15),
    ("stereographic", 14),
    ("polar_stereographic", 15),
    ("double_stereographic", 16),
    ("oblique_stereographic", 16),
    ("equidistant_cylindrical", 17),
    ("cassini", 18),
    ("sinusoidal", 24),
];
const PARAMETERS: [(&str, u16); 9] = [
    ("central_meridian", ORIGIN_LONGITUDE),
    ("longitude_of_center", ORIGIN_LONGITUDE),
    ("latitude_of_origin", ORIGIN_LATITUDE),
    ("latitude_of_center", ORIGIN_LATITUDE),
    ("false_easting", FALSE_EASTING),
    ("false_northing", FALSE_NORTHING),
    ("scale_factor", SCALE_AT_ORIGIN),
    ("standard_parallel_1", FIRST_PARALLEL),
    ("standard_parallel_2", SECOND_PARALLEL),
];
/// ESRI names a datum but gives no shift, so the common ones are looked up by their EPSG codes.
const DATUMS: [(&str, u16); 10] = [
    ("wgs_1984", WGS_84),
    ("north_american_1983", 4269),
    ("north_american_1927", 4267),
    ("etrs_1989", 4258),
    ("european_1950", 4230),
    ("osgb_1936", 4277),
    ("deutsches_hauptdreiecksnetz", 4314),
    ("amersfoort", 4289),
    ("gda_1994", 4283),
    ("nzgd_2000", 4167),
];
/// National grids whose methods have no key, by how their names begin.
const GRIDS: [(&str, u16); 4] = [
    ("wgs_1984_web_mercator", WEB_MERCATOR),
    ("wgs_84_pseudo_mercator", WEB_MERCATOR),
    ("ch1903+_lv95", 2056),
    ("ch1903_lv03", 21781),
];

/// What stands between the brackets of `KEYWORD[…]`.
#[derive(Clone, Copy)]
struct Node<'a>(&'a str);

impl<'a> Node<'a> {
    fn items(self) -> impl Iterator<Item = &'a str> {
        let (mut depth, mut is_quoted) = (0, false);
        let ends_item = move |letter| {
            is_quoted ^= letter == '"';
            depth += i32::from(!is_quoted) * (i32::from(letter == '[') - i32::from(letter == ']'));
            letter == ',' && depth == 0 && !is_quoted
        };
        self.0.split(ends_item).map(str::trim)
    }

    fn children(self, keyword: &'a str) -> impl Iterator<Item = Self> {
        let inside =
            move |item: &'a str| item.strip_prefix(keyword)?.strip_prefix('[')?.strip_suffix(']');
        self.items().filter_map(inside).map(Self)
    }

    fn child(self, keyword: &'a str) -> Option<Self> {
        self.children(keyword).next()
    }

    fn numbers(self) -> Vec<f64> {
        self.items().filter_map(|item| item.trim_matches('"').parse().ok()).collect()
    }

    fn look_up(self, table: &[(&str, u16)]) -> Option<u16> {
        let name = self.items().next()?.trim_matches('"');
        let name = name.strip_prefix("d_").unwrap_or(name);
        Some(table.iter().find(|(start, _)| name.starts_with(start))?.1)
    }

    fn epsg(self) -> Option<u16> {
        let authority = self.child("authority").filter(|node| node.0.starts_with("\"epsg\""))?;
        u16::try_from(*authority.numbers().first()? as u32).ok()
    }
}

impl GeoKeys {
    /// None for a text that names no geographic or projected system.
    pub fn from_wkt(text: &str) -> Option<Self> {
        let text = text.to_lowercase();
        let root = Node(&text).child("compd_cs").unwrap_or(Node(&text));
        let projected = root.child("projcs");
        let geographic = projected.unwrap_or(root).child("geogcs")?;
        let mut keys = Self::default();
        keys.set_code(MODEL_TYPE, if projected.is_some() { PROJECTED } else { GEOGRAPHIC });
        match projected.and_then(|system| system.epsg().or(system.look_up(&GRIDS))) {
            Some(code) => keys.set_code(PROJECTED_SYSTEM, code),
            None => {
                keys.set_datum(geographic);
                projected.inspect(|&system| keys.set_projection(system));
            }
        }
        let vertical = root.child("vertcs").or(root.child("vert_cs"));
        if let Some(unit) = vertical.and_then(unit_of).and_then(unit_code) {
            keys.set_code(VERTICAL_UNIT, unit);
        }
        Some(keys)
    }

    fn set_datum(&mut self, system: Node) {
        let datum = system.child("datum").unwrap_or(Node(""));
        let code = system.epsg().or(datum.look_up(&DATUMS));
        self.set_code(GEOGRAPHIC_SYSTEM, code.unwrap_or(USER_DEFINED));
        let ellipsoid = datum.child("spheroid").filter(|_| code.is_none()).map(Node::numbers);
        if let Some(&[major_m, inverse_flattening, ..]) = ellipsoid.as_deref() {
            self.set_numbers(SEMI_MAJOR_AXIS, vec![major_m]);
            self.set_numbers(INVERSE_FLATTENING, vec![inverse_flattening]);
            datum
                .child("towgs84")
                .inspect(|shift| self.set_numbers(SHIFT_TO_WGS_84, shift.numbers()));
        }
    }

    fn set_projection(&mut self, system: Node) {
        self.set_code(PROJECTED_SYSTEM, USER_DEFINED);
        self.set_code(PROJECTION, USER_DEFINED);
        for parameter in system.children("parameter") {
            parameter
                .look_up(&PARAMETERS)
                .inspect(|&key| self.set_numbers(key, parameter.numbers()));
        }
        let method = system.child("projection").and_then(|method| method.look_up(&METHODS));
        // ESRI writes these two with a first parallel where GeoTIFF has the origin.
        let method = match (method, self.number(&[FIRST_PARALLEL])) {
            (Some(8), _) if self.number(&[SECOND_PARALLEL]).is_none() => 9,
            (Some(15), Some(parallel)) => {
                self.set_numbers(ORIGIN_LATITUDE, vec![parallel]);
                15
            }
            _ => method.unwrap_or(USER_DEFINED),
        };
        self.set_code(METHOD, method);
        let unit_m = unit_of(system).unwrap_or(1.0);
        self.set_code(LINEAR_UNIT, unit_code(unit_m).unwrap_or(USER_DEFINED));
        if unit_code(unit_m).is_none() {
            self.set_numbers(LINEAR_UNIT_SIZE, vec![unit_m]);
        }
    }
}

fn unit_of(system: Node) -> Option<f64> {
    system.child("unit")?.numbers().first().copied()
}
