//! Who a remote entity is, and how it looks.

use crate::scenario::EntityType;
use serde::{Deserialize, Serialize};
use std::fmt;

/// Site, application and entity.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct EntityId(pub [u16; 3]);

/// Up to eleven printable ASCII characters, and then zeros.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Marking([u8; 11]);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Force {
    #[default]
    Other,
    Friendly,
    Opposing,
    Neutral,
}

/// What an entity says it is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Identity {
    pub marking: Marking,
    pub force: Force,
    pub entity_type: EntityType,
}

/// The bits in which all kinds of entity tell of their condition.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Appearance(pub u32);

/// All that is seen of an entity but its motion.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Guise {
    pub marking: Marking,
    pub force: Force,
    pub entity_type: EntityType,
    /// None, slight, moderate or [`Appearance::DESTROYED`].
    pub damage: u8,
    pub smoking_since: Option<f64>,
    pub burning_since: Option<f64>,
}

impl fmt::Display for EntityId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [site, application, entity] = self.0;
        write!(f, "{site}:{application}:{entity}")
    }
}

impl EntityId {
    pub fn parse(text: &str) -> Option<Self> {
        let numbers: Option<Vec<u16>> = text.split(':').map(|word| word.parse().ok()).collect();
        numbers?.try_into().ok().map(Self)
    }
}

impl Marking {
    /// The bytes up to the first zero. One that a terminal might obey, or that is no letter, becomes `?`.
    pub fn new(bytes: &[u8]) -> Self {
        let mut letters = [0; 11];
        let written = bytes.split(|&byte| byte == 0).next().unwrap_or_default().trim_ascii();
        for (letter, &byte) in letters.iter_mut().zip(written) {
            *letter = if byte == b' ' || byte.is_ascii_graphic() { byte } else { b'?' };
        }
        Self(letters)
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default().trim_end_matches('\0')
    }
}

impl Force {
    /// After 0, the standard numbers them in threes: friendly, opposing, neutral, friendly 2…
    pub fn from_number(number: u8) -> Self {
        match number {
            1..=30 => [Self::Neutral, Self::Friendly, Self::Opposing][usize::from(number % 3)],
            _ => Self::Other,
        }
    }

    /// As on military maps, in sRGB.
    pub fn color(self) -> [u8; 3] {
        match self {
            Self::Other => [250, 215, 40],
            Self::Friendly => [30, 130, 255],
            Self::Opposing => [240, 35, 30],
            Self::Neutral => [40, 205, 70],
        }
    }
}

impl Appearance {
    pub const DESTROYED: u8 = 3;
    pub const DAMAGE_SHIFT: u32 = 3;
    pub const SMOKING: u32 = 1 << 5;
    pub const FLAMING: u32 = 1 << 15;
    pub const FROZEN: u32 = 1 << 21;
    pub const POWERED: u32 = 1 << 22;
    pub const DEACTIVATED: u32 = 1 << 23;

    pub fn has(self, bit: u32) -> bool {
        self.0 & bit != 0
    }
}

impl Guise {
    pub(super) fn update(&mut self, identity: Option<Identity>, appearance: Appearance, now: f64) {
        if let Some(Identity { marking, force, entity_type }) = identity {
            *self = Self { marking, force, entity_type, ..*self };
        }
        self.damage = (appearance.0 >> Appearance::DAMAGE_SHIFT) as u8 & Appearance::DESTROYED;
        // A life form's bits of smoke and flame mean other things.
        let can_burn = self.entity_type[0] != super::footing::LIFE_FORM;
        let since =
            |since: Option<f64>, holds: bool| (holds && can_burn).then(|| since.unwrap_or(now));
        let burns = appearance.has(Appearance::FLAMING) || self.is_destroyed();
        self.burning_since = since(self.burning_since, burns);
        self.smoking_since = since(self.smoking_since, appearance.has(Appearance::SMOKING));
    }

    pub fn is_destroyed(&self) -> bool {
        self.damage >= Appearance::DESTROYED
    }

    /// From 0 to 1: how burnt it looks.
    pub fn soot(&self) -> f32 {
        0.3 * f32::from(self.damage.min(Appearance::DESTROYED))
    }
}
