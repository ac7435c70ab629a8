//! What is odd about where buildings stand.

use crate::physics::Footprint;
use crate::scenario::{Building, BuildingKind};
use crate::terrain::Terrain;

/// Buildings that overlap by less than this only share a wall.
const PARTY_WALL_M: f64 = 0.5;
/// Shallower water than this stays below the ground floor.
const FLOODING_M: f64 = 0.3;

/// Those that stand in an earlier one or in the sea: the index of each, what is wrong, and the
/// remedy. A wall may do either, as a corner or a breakwater.
pub fn misplaced(
    buildings: &[Building],
    terrain: &Terrain,
    sea_m: Option<f64>,
) -> Vec<(usize, String, &'static str)> {
    let sites: Vec<_> = (buildings.iter().enumerate())
        .filter(|(_, one)| one.kind != BuildingKind::Wall || one.model.is_some())
        .map(|(index, one)| (index, &one.name, Footprint::of(one)))
        .collect();
    let odd = |count: usize| {
        let (index, name, site) = sites[count];
        let earlier =
            sites[..count].iter().find(|(.., other)| site.overlap_m(other) > PARTY_WALL_M);
        if let Some((_, other, _)) = earlier {
            let message = format!("`{name}` overlaps the building `{other}`");
            return Some((index, message, "move one of them, or make it smaller"));
        }
        let depth_m = Some(sea_m? - terrain.height(site.at)).filter(|&m| m > FLOODING_M)?;
        Some((index, format!("`{name}` stands in {depth_m:.1} m of water"), "move it ashore"))
    };
    (0..sites.len()).filter_map(odd).collect()
}
