//! The clouds of particles that each blast, puff and wreck gives off, and when.

use crate::blast::Blast;
use crate::random;
use crate::remote::{Form, Remote};
use crate::vehicle::Vehicle;
use crate::water::Burst;
use crate::world::{Cause, Puff};
use glam::{DVec3, Vec3};

/// A charge under more water than this, over the cube root of its mass, shows no fire or smoke.
const QUENCHED: f64 = 0.05;
/// Nothing of one that is deeper than this reaches the surface.
const UNSEEN: f64 = 40.0;
const BLAZE_S: f64 = 90.0;

/// `shaders/particles/place.wgsl` has a function for each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Dome,
    Plumes,
    Mist,
    Surge,
    Fireball,
    Fountain,
    Clods,
    DustRing,
    Smoulder,
    Blaze,
    MasonryDust,
    TyreDust,
    Splash,
}

#[derive(Clone, Copy)]
pub struct Source {
    pub kind: Kind,
    pub position: DVec3,
    pub velocity: Vec3,
    pub time: f64,
    pub life_s: f64,
    /// The cube root of the charge, or a puff's size.
    pub scale: f64,
    pub depth: f64,
    pub mud: f32,
    pub seed: u64,
}

impl Kind {
    pub const ALL: [Self; 13] = [
        Self::Dome,
        Self::Plumes,
        Self::Mist,
        Self::Surge,
        Self::Fireball,
        Self::Fountain,
        Self::Clods,
        Self::DustRing,
        Self::Smoulder,
        Self::Blaze,
        Self::MasonryDust,
        Self::TyreDust,
        Self::Splash,
    ];

    /// How many particles it has from close by, at full detail.
    pub(super) fn full_count(self) -> f32 {
        match self {
            Self::Plumes => 16_000.0,
            Self::Dome => 4000.0,
            Self::Fountain => 4400.0,
            Self::Surge | Self::Fireball => 1100.0,
            Self::Mist | Self::Clods | Self::DustRing => 500.0,
            Self::Blaze => 360.0,
            Self::Smoulder => 90.0,
            Self::Splash => 14.0,
            Self::MasonryDust => 4.0,
            Self::TyreDust => 3.0,
        }
    }
}

impl Source {
    /// The sources of a blast in water, then those of one in the air or the soil.
    pub fn of_blast(blast: &Blast) -> impl Iterator<Item = Self> {
        let (scale, cover_m) = (blast.scale(), blast.cover_m());
        let root = scale.sqrt();
        let dry = Self {
            kind: Kind::Fireball,
            position: blast.position + DVec3::Y * cover_m,
            velocity: Vec3::ZERO,
            time: blast.time,
            life_s: 4.0 + 6.0 * root,
            scale,
            depth: cover_m / scale,
            mud: 0.0,
            seed: blast.seed,
        };
        let water = Burst::of(blast).filter(|burst| burst.depth < UNSEEN).map(|burst| {
            let wet = Self { depth: burst.depth, mud: burst.mud, ..dry };
            let late = Self { time: blast.time + burst.surfacing_s, ..wet };
            [
                Self { kind: Kind::Dome, life_s: 2.3 * root, ..wet },
                Self { kind: Kind::Plumes, life_s: 2.0 + 4.4 * root, ..late },
                Self { kind: Kind::Mist, life_s: 3.0 + 5.5 * root, ..late },
                Self { kind: Kind::Surge, life_s: 3.0 + 6.5 * root, ..late },
            ]
        });
        let fire = (blast.sea_m.is_none() || dry.depth < QUENCHED).then_some(dry);
        let soil = blast.sea_m.is_none().then_some([
            Self { kind: Kind::Fountain, life_s: 3.2 * root, ..dry },
            Self { kind: Kind::Clods, life_s: 0.5 + 3.2 * root, ..dry },
            Self { kind: Kind::DustRing, life_s: 1.0 + 3.5 * root, ..dry },
            Self { kind: Kind::Smoulder, life_s: 6.0 + 9.0 * root, ..dry },
        ]);
        water.into_iter().flatten().chain(fire).chain(soil.into_iter().flatten())
    }

    /// None unless it is a wreck that is above the water.
    pub fn of_wreck(vehicle: &Vehicle, sea_m: Option<f64>) -> Option<Self> {
        let (time, position) = (vehicle.wrecked_at()?, vehicle.capsule().body.pose.position);
        let seed = random::derive(time.to_bits(), vehicle.name(), 0);
        Self::blaze(position, vehicle.size_m().x, time, seed, sea_m)
    }

    /// None unless it is burning or smoking above the water.
    pub fn of_remote(remote: &Remote, forms: &[Form], sea_m: Option<f64>) -> Option<Self> {
        let burning_since = remote.guise.burning_since;
        let time = burning_since.or(remote.guise.smoking_since)?;
        let size_m = forms[remote.form()].vehicle.size_m();
        let position = remote.posture.pose.point(DVec3::Y * 0.5 * size_m.y);
        let seed = random::derive(time.to_bits(), "remote", remote.id.0[2].into());
        let kind = if burning_since.is_some() { Kind::Blaze } else { Kind::Smoulder };
        Some(Self { kind, ..Self::blaze(position, size_m.x, time, seed, sea_m)? })
    }

    fn blaze(
        position: DVec3,
        width_m: f64,
        time: f64,
        seed: u64,
        sea_m: Option<f64>,
    ) -> Option<Self> {
        sea_m.is_none_or(|level_m| position.y > level_m).then_some(Self {
            kind: Kind::Blaze,
            position,
            velocity: Vec3::ZERO,
            time,
            life_s: BLAZE_S,
            scale: 0.8 * width_m,
            depth: 0.0,
            mud: 0.0,
            seed,
        })
    }

    pub fn of_puff(puff: &Puff) -> Self {
        Self {
            kind: match puff.cause {
                Cause::Masonry => Kind::MasonryDust,
                Cause::Splash => Kind::Splash,
                Cause::Tyre => Kind::TyreDust,
                Cause::Muzzle => Kind::Fireball,
            },
            position: puff.position,
            velocity: puff.velocity,
            time: puff.time,
            life_s: puff.cause.life_s(),
            scale: puff.size_m.into(),
            depth: 0.0,
            mud: 0.0,
            seed: random::derive(puff.position.x.to_bits(), "puff", puff.position.z.to_bits()),
        }
    }

    /// All its particles stay within this distance, but for the wind.
    pub fn reach_m(&self) -> f64 {
        let spread = match self.kind {
            Kind::Plumes | Kind::Mist => 32.0,
            Kind::Fireball => 24.0 + self.depth.abs(),
            Kind::Clods | Kind::Blaze => 30.0,
            _ => 14.0,
        };
        spread * self.scale + f64::from(self.velocity.length()) * self.life_s
    }
}
