//! What grows at each site. A site has dice of its own, so no site needs to know of another.

use super::habitat::Plot;
use super::{Habitat, Plant, Site, Species, Stratum};
use crate::random::{self, ease};
use crate::scenario::Soil;
use glam::{DVec2, Vec3Swizzles};

/// A plant stands within this share of its slot, which keeps two trunks apart.
const SCATTER: f64 = 0.8;
/// Trees of the open field grow only at sites of this rank, and so are seen from far off.
const LONE_RANK: u32 = 2;
/// Conifers take over between these heights below the snow line.
const CONIFERS_M: [f32; 2] = [2500.0, 1400.0];

/// The things that are left to chance at a site.
#[derive(Clone, Copy)]
enum Die {
    East,
    South,
    Presence,
    Species,
    Size,
    Look,
}

/// The noises that are not the woods'.
const STANDS: u64 = 4;
const CONIFERS: u64 = 5;
const BELTS: u64 = 6;
const THICKETS: u64 = 7;
const SWARD: u64 = 8;
const BLOOM: u64 = 9;

impl Habitat {
    /// From 0 to 1.
    fn roll(&self, site: Site, die: Die) -> f32 {
        let seed = self.seed ^ (8 * site.stratum as u64 + die as u64) << 24;
        0.5 + 0.5 * random::white(seed, site.slot.x.into(), site.slot.y.into())
    }

    /// Random bits for all that sets a plant's look apart from its neighbours'.
    pub fn look(&self, site: Site) -> u64 {
        random::derive(self.seed, "look", self.roll(site, Die::Look).to_bits().into())
    }

    /// The world's x and z at which a site's plant would stand.
    pub fn place(&self, site: Site) -> DVec2 {
        let within = DVec2::from([Die::East, Die::South].map(|die| self.roll(site, die).into()));
        site.corner() + (0.5 + SCATTER * (within - 0.5)) * site.stratum.spacing_m()
    }

    pub fn plant(&self, site: Site) -> Option<Plant> {
        let xz = self.place(site);
        let (species, vigour, plot) = match site.stratum {
            _ if self.is_barren() => None,
            Stratum::Trees => self.tree(site, xz),
            Stratum::Undergrowth => self.undergrowth(site, xz),
            Stratum::Grass => self.grass(site, xz),
        }?;
        let height_m = species.height_m() * vigour * (0.72 + 0.46 * self.roll(site, Die::Size));
        let foot = xz.extend(plot.height_m).xzy();
        Some(Plant { site, species, foot, height_m, crowding: plot.canopy() })
    }

    /// From 0 to 1: how nearly a place is on one of the winding lines of hedge that cross the open
    /// country.
    fn belt(&self, xz: DVec2) -> f32 {
        ease(0.03, 0.012, self.noise(BELTS, xz, 330.0).abs())
            * ease(0.0, 0.3, self.noise(THICKETS, xz, 210.0) + self.vegetation - 0.4)
    }

    fn tree(&self, site: Site, xz: DVec2) -> Option<(Species, f32, Plot)> {
        let (woods, roll) = (self.woods(xz), self.roll(site, Die::Presence));
        let open = self.vegetation.sqrt() * if self.is_dry() { 0.25 } else { 1.0 };
        let lone = if site.has_rank(LONE_RANK) { open } else { 0.0 };
        let belt = if self.is_dry() { 0.0 } else { 0.55 * self.belt(xz) };
        // Some trees stray from a wood's edge, and people plant them near houses and roads.
        let chance = |depth: f32, wildness: f32, fertility: f32| {
            let strays = 0.08 + 0.55 * ease(-4.0, 0.0, depth);
            let planted = if wildness < 0.6 { 1.3 * lone + 0.035 * open } else { 0.0 };
            (0.93 * ease(0.0, 1.0, depth)).max((lone * strays).max(planted).max(belt) * fertility)
        };
        if roll >= chance(woods, 0.0, 1.0) {
            return None;
        }
        let plot = self.plot(xz, woods);
        if plot.room.clear_m < 0.0 || roll >= chance(plot.depth, plot.room.wildness, plot.fertility)
        {
            return None;
        }
        let vigour = (0.84 + 0.2 * ease(0.0, 3.0, plot.depth)) * (0.6 + 0.4 * plot.fertility);
        Some((self.tree_species(site, xz, &plot), vigour, plot))
    }

    /// Trees of a kind keep together in stands, which mingle where they meet.
    fn tree_species(&self, site: Site, xz: DVec2, plot: &Plot) -> Species {
        let roll = self.roll(site, Die::Species);
        let stand = self.noise(STANDS, xz, 90.0) + 1.1 * (2.0 * (roll * 16.0).fract() - 1.0);
        let highness = ease(CONIFERS_M[0], CONIFERS_M[1], plot.below_snow_m);
        let coniferous =
            self.noise(CONIFERS, xz, 260.0) + 0.9 * roll - 1.0 + 1.9 * highness + 0.5 * plot.slope;
        match self.terrain.soil() {
            Soil::Snow if stand > 1.0 => Species::Pine,
            Soil::Snow => Species::Spruce,
            Soil::Sand | Soil::Rock if stand > -0.5 && highness < 0.5 => Species::Pine,
            _ if coniferous > 0.0 && (plot.depth > 0.0 || highness > 0.5) => {
                if stand > 0.7 {
                    Species::Pine
                } else {
                    Species::Spruce
                }
            }
            _ if plot.depth < 0.0 && stand > 0.85 => Species::Poplar,
            _ if stand < -0.75 => Species::Birch,
            _ if stand < 0.15 || plot.depth < -1.0 && stand < 0.5 => Species::Oak,
            _ => Species::Beech,
        }
    }

    fn is_dry(&self) -> bool {
        matches!(self.terrain.soil(), Soil::Sand | Soil::Rock)
    }

    /// Bushes hem the woods and fill the hedges, and stones lie where the ground is steep or poor.
    fn undergrowth(&self, site: Site, xz: DVec2) -> Option<(Species, f32, Plot)> {
        const MOST: f32 = 0.45;
        let roll = self.roll(site, Die::Presence);
        let plot = (roll < MOST).then(|| self.plot(xz, self.woods(xz)))?;
        let (open, patch) = (self.vegetation.sqrt(), self.noise(THICKETS, xz, 23.0));
        let hem = ease(-1.2, 0.0, plot.depth) * (0.08 + 0.92 * ease(1.6, 0.4, plot.depth));
        let thicket = open * ease(0.45, 0.9, patch) * if self.is_dry() { 0.6 } else { 0.16 };
        let wild = hem.max(self.belt(xz)).max(thicket + 0.006 * open) * plot.fertility;
        let bushes = MOST * wild * if self.terrain.soil() == Soil::Snow { 0.15 } else { 1.0 };
        let stony = ease(0.15, 0.5, plot.slope) + if self.is_dry() { 0.5 } else { 0.12 };
        let stones = 0.25 * open * stony * ease(-0.2, -0.9, patch) * ease(0.9, 0.7, plot.slope);
        if plot.room.clear_m < -2.0 || plot.above_sea_m < 0.5 {
            None
        } else if roll < bushes {
            let is_scrub = self.is_dry() || self.roll(site, Die::Species) < 0.15;
            Some((if is_scrub { Species::Scrub } else { Species::Bush }, 0.7 + 0.5 * wild, plot))
        } else {
            let size = 0.4 + 0.8 * self.roll(site, Die::Species).powi(2);
            (roll < bushes + stones).then_some((Species::Stone, size, plot))
        }
    }

    fn grass(&self, site: Site, xz: DVec2) -> Option<(Species, f32, Plot)> {
        let sward = 0.6 * self.noise(SWARD, xz, 1.7) + 0.5 * self.noise(SWARD, xz, 9.0);
        let thickness = match self.terrain.soil() {
            Soil::Loam => 1.0,
            Soil::Clay => 0.8,
            Soil::Sand | Soil::Rock => 0.2,
            Soil::Snow => 0.0,
        } * ease(-0.9, 0.3, sward + self.vegetation.sqrt() - 0.6);
        let roll = self.roll(site, Die::Presence);
        let plot = (roll < thickness).then(|| self.plot(xz, self.woods(xz)))?;
        let ground = ease(1.4, 2.0, plot.above_sea_m)
            * ease(0.7, 0.55, plot.slope)
            * ease(100.0, 400.0, plot.below_snow_m);
        let chance = thickness * ground * self.greenness(xz) * (1.0 - 0.6 * plot.canopy());
        let blooms =
            self.roll(site, Die::Species) < 0.3 * ease(0.3, 0.9, self.noise(BLOOM, xz, 7.0));
        let species = if blooms { Species::Flowers } else { Species::Grass };
        (roll < chance && plot.room.grassy_m > 0.0).then_some((species, 1.0 + 0.5 * sward, plot))
    }
}
