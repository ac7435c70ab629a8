//! PDUs and captures, written byte by byte from the standard's tables, with geodesy of their own.

use glam::{DMat3, DVec3};

pub const TANK: [u16; 4] = [1, 1, 225, 1];
pub const AIRCRAFT: [u16; 4] = [1, 2, 225, 1];

/// The latitude and longitude that places are measured from.
#[derive(Clone, Copy)]
pub struct Origin(pub f64, pub f64);

/// Places and vectors are east, north and up, but the body's, which are ahead, right and down.
#[derive(Clone)]
pub struct Entity {
    pub number: u16,
    pub marking: &'static [u8],
    pub force: u8,
    pub kind: [u16; 4],
    pub at: DVec3,
    pub heading_deg: f64,
    pub velocity: DVec3,
    pub acceleration: DVec3,
    pub spin: DVec3,
    pub algorithm: u8,
    pub appearance: u32,
    pub stamp_s: f64,
    /// The type and the value of each articulated part.
    pub parts: Vec<(u32, f32)>,
}

impl Default for Entity {
    fn default() -> Self {
        let (at, velocity, acceleration, spin, parts) = Default::default();
        let (number, marking, force, kind, algorithm) = (1, b"ONE", 1, TANK, 2);
        let (heading_deg, appearance, stamp_s) = (0.0, 0, 0.0);
        Self {
            number,
            marking,
            force,
            kind,
            at,
            heading_deg,
            velocity,
            acceleration,
            spin,
            algorithm,
            appearance,
            stamp_s,
            parts,
        }
    }
}

fn header(kind: u8, family: u8, stamp_s: f64, body: &[Vec<u8>]) -> Vec<u8> {
    let body = body.concat();
    let stamp = ((stamp_s.rem_euclid(3600.0) / 3600.0 * 2147483648.0) as u32) << 1;
    let length = body.len() as u16 + 12;
    [&[7, 1, kind, family][..], &stamp.to_be_bytes(), &length.to_be_bytes(), &[0, 0], &body]
        .concat()
}

fn id(number: u16) -> Vec<u8> {
    [9, 8, number].map(u16::to_be_bytes).concat()
}

fn entity_type([kind, domain, country, category]: [u16; 4]) -> Vec<u8> {
    vec![kind as u8, domain as u8, (country >> 8) as u8, country as u8, category as u8, 0, 0, 0]
}

fn floats(vector: DVec3) -> Vec<u8> {
    vector.as_vec3().to_array().map(f32::to_be_bytes).concat()
}

impl Origin {
    /// Its columns are east, north and up.
    fn axes(self) -> DMat3 {
        let ((sin_lat, cos_lat), (sin_lon, cos_lon)) =
            (self.0.to_radians().sin_cos(), self.1.to_radians().sin_cos());
        DMat3::from_cols(
            DVec3::new(-sin_lon, cos_lon, 0.0),
            DVec3::new(-sin_lat * cos_lon, -sin_lat * sin_lon, cos_lat),
            DVec3::new(cos_lat * cos_lon, cos_lat * sin_lon, sin_lat),
        )
    }

    /// Good to a centimetre within 300 m.
    fn location(self, at: DVec3) -> Vec<u8> {
        let (equatorial_m, polar_m, up) = (6_378_137.0, 6_356_752.314_245, self.axes().z_axis);
        let radii = DVec3::new(equatorial_m, equatorial_m, polar_m);
        let surface = radii * (radii * up).normalize();
        (surface + self.axes() * at).to_array().map(f64::to_be_bytes).concat()
    }

    pub fn state(self, it: &Entity) -> Vec<u8> {
        let (east, north) = it.heading_deg.to_radians().sin_cos();
        let [ahead, right, down] = [[east, north, 0.0], [north, -east, 0.0], [0.0, 0.0, -1.0]]
            .map(|way| self.axes() * DVec3::from(way));
        let angles = DVec3::new(ahead.y.atan2(ahead.x), -ahead.z.asin(), right.z.atan2(down.z));
        let axes = if it.algorithm < 6 { self.axes() } else { DMat3::IDENTITY };
        let part = |&(kind, value): &(u32, f32)| {
            [[0; 4], kind.to_be_bytes(), value.to_be_bytes(), [0; 4]].concat()
        };
        let body = [
            id(it.number),
            vec![it.force, it.parts.len() as u8],
            entity_type(it.kind).repeat(2),
            floats(axes * it.velocity),
            self.location(it.at),
            floats(angles),
            it.appearance.to_be_bytes().into(),
            [&[it.algorithm][..], &[0; 15]].concat(),
            floats(axes * it.acceleration),
            floats(it.spin),
            [&[1], it.marking, &[0; 15][it.marking.len()..]].concat(),
            it.parts.iter().flat_map(part).collect(),
        ];
        header(1, 1, it.stamp_s, &body)
    }

    /// An Entity State Update: the same, with less.
    pub fn update(self, it: &Entity) -> Vec<u8> {
        let whole = self.state(it);
        header(
            67,
            1,
            it.stamp_s,
            &[whole[12..20].into(), whole[36..88].into(), whole[144..].into()],
        )
    }

    /// Of an explosion that is no munition, on the entity numbered 1.
    pub fn detonation(self, at: DVec3, charge_kg: f32, result: u8) -> Vec<u8> {
        let descriptor = [vec![0; 12], charge_kg.to_be_bytes().into()].concat();
        let tail = [vec![0; 12], vec![result, 0, 0, 0]].concat();
        let body = [id(0), id(1), id(0), id(1), vec![0; 12], self.location(at), descriptor, tail];
        let mut pdu = header(3, 2, 0.0, &body);
        pdu[10] = 2 << 4;
        pdu
    }

    /// By the entity numbered 1.
    pub fn fire(self, at: DVec3) -> Vec<u8> {
        header(2, 2, 0.0, &[id(1), vec![0; 22], self.location(at), vec![0; 32]])
    }
}

/// A pcap file of datagrams over IPv4 and Ethernet, each with its time.
pub fn pcap(datagrams: impl IntoIterator<Item = (f64, Vec<u8>)>) -> Vec<u8> {
    let mut file = [0xa1b2_c3d4, 0x0004_0002, 0, 0, 65_535, 1].map(u32::to_le_bytes).concat();
    for (time, datagram) in datagrams {
        let length = datagram.len() as u16;
        let ip = [0x0800, 0x4500, length + 28, 0, 0, 0x4011, 0, 0x7f00, 1, 0x7f00, 1];
        let udp = [3000, 3000, length + 8, 0];
        let microseconds = (time * 1e6).round() as u64 + 1_700_000_000_000_000;
        let (seconds, frame) = (microseconds / 1_000_000, u64::from(length) + 42);
        let record = [seconds, microseconds % 1_000_000, frame, frame];
        file.extend(record.into_iter().flat_map(|word| (word as u32).to_le_bytes()).chain([0; 12]));
        file.extend(ip.into_iter().chain(udp).flat_map(u16::to_be_bytes).chain(datagram));
    }
    file
}
