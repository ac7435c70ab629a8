//! Trees, bushes, stones and grass. What grows at a place follows from the seed and the untouched
//! map, and is worked out when it is asked for, so the state holds only what has been felled.
//! `docs/vegetation.md` has the rules.

mod clearings;
mod felling;
mod habitat;
mod plant;
mod site;
mod sowing;
mod store;

pub use felling::{FALL_S, Fall, Remains};
pub use habitat::Habitat;
pub use plant::{Plant, Species};
pub use site::{Site, Stratum};

use crate::physics::Contact;
use crate::scenario::Scenario;
use crate::terrain::Terrain;
use glam::{DVec2, DVec3, IVec2, Vec3Swizzles};
use serde::Serialize;
use std::collections::BTreeMap;
use std::sync::Arc;

/// Falls are kept by squares of the map this wide, so that a new one copies few of the others.
const PLOT_M: f64 = 64.0;
/// No trunk is thicker than twice this.
const STOUTEST_M: f64 = 1.0;

/// A clone is a snapshot, and shares every plot in which nothing more falls.
#[derive(Clone, Serialize)]
pub struct Flora {
    #[serde(skip)]
    habitat: Arc<Habitat>,
    plots: Arc<BTreeMap<[i32; 2], Arc<Vec<Fall>>>>,
}

fn plot_of(site: Site) -> [i32; 2] {
    (site.corner() / PLOT_M).floor().as_ivec2().into()
}

/// Where a site's fall is among those of its plot, or would go.
fn place_in(plot: &[Fall], site: Site) -> Result<usize, usize> {
    let order = |site: Site| (site.stratum as u8, site.slot.to_array());
    plot.binary_search_by_key(&order(site), |fall| order(fall.site))
}

impl Flora {
    pub fn new(scenario: &Scenario, terrain: &Terrain) -> Self {
        Self { habitat: Arc::new(Habitat::new(scenario, terrain)), plots: Arc::default() }
    }

    /// What grows where, before anything is felled.
    pub fn habitat(&self) -> &Arc<Habitat> {
        &self.habitat
    }

    /// What has become of a site's plant, unless it still stands.
    pub fn fall_at(&self, site: Site) -> Option<&Fall> {
        let plot = self.plots.get(&plot_of(site))?;
        place_in(plot, site).ok().map(|index| &plot[index])
    }

    /// The latest fall of each site that has had one.
    pub fn falls(&self) -> impl Iterator<Item = &Fall> {
        self.plots.values().flat_map(|plot| plot.iter())
    }

    /// The falls that another snapshot, earlier or later, does not have.
    pub fn falls_not_in<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a Fall> {
        let plots = (!Arc::ptr_eq(&self.plots, &other.plots)).then(|| self.plots.iter());
        plots.into_iter().flatten().flat_map(|(key, ours)| {
            let theirs = other.plots.get(key);
            let differs = theirs.is_none_or(|theirs| !Arc::ptr_eq(ours, theirs));
            let falls = differs.then(|| ours.iter()).into_iter().flatten();
            falls.filter(move |fall| theirs.is_none_or(|theirs| !theirs.contains(fall)))
        })
    }

    /// It takes the place of any earlier fall at its site.
    pub fn fell(&mut self, fall: Fall) {
        let plot = Arc::make_mut(&mut self.plots).entry(plot_of(fall.site)).or_default();
        let plot = Arc::make_mut(plot);
        match place_in(plot, fall.site) {
            Ok(index) => plot[index] = fall,
            Err(index) => plot.insert(index, fall),
        }
    }

    /// The plants of a stratum that grew within `reach_m` of a place, standing or not.
    pub fn grown_near(
        &self,
        stratum: Stratum,
        centre: DVec2,
        reach_m: f64,
    ) -> impl Iterator<Item = Plant> {
        let slot = |xz: DVec2| (xz / stratum.spacing_m()).floor().as_ivec2();
        let last = if self.habitat.is_barren() { IVec2::MIN } else { slot(centre + reach_m) };
        crate::terrain::points(slot(centre - reach_m), last)
            .map(move |slot| Site { stratum, slot })
            .filter(move |&site| self.habitat.place(site).distance(centre) < reach_m)
            .filter_map(|site| self.habitat.plant(site))
    }

    /// The deepest overlap of a sphere with the trunk of a standing tree.
    pub fn touch(&self, centre: DVec3, radius_m: f64) -> Option<Contact> {
        let trees = self.grown_near(Stratum::Trees, centre.xz(), radius_m + STOUTEST_M);
        Contact::deepest(trees.filter(|tree| self.fall_at(tree.site).is_none()).map(|tree| {
            let (normal, apart_m) = (centre - tree.nearest_on_stem(centre)).normalize_and_length();
            let depth_m = radius_m + tree.trunk_radius_m() - apart_m;
            (depth_m > 0.0).then_some(Contact { normal, depth_m })
        }))
    }
}
