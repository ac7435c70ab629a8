//! Falls to and from a recording.

use super::{Fall, Remains, Site, Stratum};
use crate::stored::{self, Numbered, numbered};

numbered!(Remains: Lying = 0, Stump = 1, Nothing = 2);
numbered!(Stratum: Trees = 0, Undergrowth = 1, Grass = 2);

impl Fall {
    pub fn stored(&self) -> stored::Fall {
        let Self {
            site: Site { stratum, slot },
            remains,
            time,
            ground_m,
            toward_rad,
            tilt_rad,
            scorch,
        } = *self;
        let (stratum, remains) = (stratum.number(), remains.number());
        stored::Fall { stratum, slot, remains, time, ground_m, toward_rad, tilt_rad, scorch }
    }

    pub fn restored(stored: &stored::Fall) -> Option<Self> {
        let stored::Fall { stratum, slot, remains, time, ground_m, toward_rad, tilt_rad, scorch } =
            *stored;
        let (site, remains) =
            (Site { stratum: Stratum::numbered(stratum)?, slot }, Remains::numbered(remains)?);
        Some(Self { site, remains, time, ground_m, toward_rad, tilt_rad, scorch })
    }
}
