//! The building nearest the cursor, as its pentahedra, with a dart along each link that bears load.

use crate::app::job::Job;
use crate::app::ui::theme::{self, DIM, Type};
use crate::app::ui::widgets;
use crate::building::{Anatomy, Building, LinkLoad, Prism};
use crate::render::{Bare, Facet, Sketch};
use crate::world::State;
use egui::{Color32, Ui};
use glam::{DVec3, Vec3};
use std::sync::Arc;

/// The colours of loads, from the first of these to the second, in equal ratios. All are sRGB.
const LOADS_KG: [f32; 2] = [10.0, 10_000.0];
const RAMP: [[f32; 3]; 4] =
    [[50.0, 110.0, 220.0], [40.0, 200.0, 190.0], [255.0, 205.0, 50.0], [235.0, 40.0, 40.0]];
/// A pentahedron has the colour of all that it bears, but paler than its darts.
const PALENESS: f32 = 0.45;
const CRACKED: Vec3 = Vec3::new(96.0, 72.0, 104.0);
/// A dart's half-width, as a share of its length, at the two ends of those loads.
const DART_WIDTHS: [f32; 2] = [0.07, 0.24];
/// Darts stand this far off the faces.
const PROUD_M: f32 = 0.015;

#[derive(Default)]
pub struct Masonry {
    asked: Option<Arc<Building>>,
    opening: Job<Opened>,
    opened: Option<Opened>,
}

struct Opened {
    sketch: Sketch,
    name: String,
    figures: [(&'static str, String); 4],
}

impl Masonry {
    pub fn bare(&self) -> Bare {
        self.opened
            .as_ref()
            .map_or(Bare::Nothing, |opened| Bare::Sketch(opened.sketch.clone(), None))
    }

    pub fn show(&mut self, ui: &mut Ui, state: &State, spot: DVec3) {
        let distance =
            |building: &&Arc<Building>| building.pose().position.distance(spot).to_bits();
        let Some(nearest) = state.town.buildings().iter().min_by_key(distance) else {
            return widgets::words(ui, Type::Body, "This scene has no buildings.", theme::SAND);
        };
        self.opened = self.opening.take().or(self.opened.take());
        if !self.opening.is_running()
            && !self.asked.as_ref().is_some_and(|asked| Arc::ptr_eq(asked, nearest))
        {
            let building = Arc::clone(self.asked.insert(Arc::clone(nearest)));
            self.opening = Job::start(move || open(&building));
        }
        let Some(Opened { name, figures, .. }) = &self.opened else {
            return widgets::words(ui, Type::Body, "Cutting it up…", DIM);
        };
        widgets::section(ui, name);
        figures.iter().for_each(|(name, value)| widgets::figure(ui, name, value));
        widgets::section(ui, "Load");
        let colors = Vec::from_iter((0..16).map(|step| shown(ramp(step as f32 / 15.0))));
        widgets::scale(ui, &colors, [&mass(LOADS_KG[0]), &mass(LOADS_KG[1])]);
        widgets::swatch(ui, shown(CRACKED), "cracked");
        widgets::words(ui, Type::Body, "Point at a building; click to break it.", DIM);
    }
}

fn shown(rgb: Vec3) -> Color32 {
    Color32::from_rgb(rgb.x as u8, rgb.y as u8, rgb.z as u8)
}

fn share_of(load_kg: f32) -> f32 {
    (load_kg / LOADS_KG[0]).log(LOADS_KG[1] / LOADS_KG[0]).clamp(0.0, 1.0)
}

fn ramp(share: f32) -> Vec3 {
    let at = share * (RAMP.len() - 1) as f32;
    let below = (at as usize).min(RAMP.len() - 2);
    Vec3::from(RAMP[below]).lerp(RAMP[below + 1].into(), at - below as f32)
}

fn mass(kg: f32) -> String {
    if kg < 1e3 { format!("{kg:.0} kg") } else { format!("{:.1} t", kg / 1e3) }
}

fn open(building: &Building) -> Opened {
    let Anatomy { prisms, loads } = building.anatomy();
    let facets =
        prisms.iter().flat_map(faces).chain(loads.iter().flat_map(|link| darts(&prisms, link)));
    Opened {
        sketch: Sketch { facets: facets.collect(), pose: building.pose(), scale: 1.0 },
        name: building.name().into(),
        figures: [
            ("Pentahedra standing", theme::count(prisms.len())),
            ("Links under load", theme::count(loads.len())),
            (
                "Weight on the ground",
                mass(prisms.iter().filter(|it| it.is_anchor).map(|it| it.borne_kg).sum()),
            ),
            ("Heaviest link", mass(loads.iter().map(|link| link.load_kg).fold(0.0, f32::max))),
        ],
    }
}

/// Its two triangles, and the sides that no neighbour hides.
fn faces(prism: &Prism) -> Vec<Facet> {
    let whole = ramp(share_of(prism.borne_kg)).lerp(Vec3::splat(255.0), PALENESS);
    let color = CRACKED.lerp(whole, prism.soundness).as_u8vec3().into();
    let facet = |corners, edges| Facet { corners, color, edges };
    let [front, back] = prism.corners;
    let mut facets = vec![facet(front, 0b111), facet([back[0], back[2], back[1]], 0b111)];
    for from in (0..3).filter(|&side| !prism.covered[side]) {
        let to = (from + 1) % 3;
        facets.push(facet([front[from], back[from], back[to]], 0b101));
        facets.push(facet([back[to], front[to], front[from]], 0b101));
    }
    facets
}

/// One on each face of the wall. They point the way that the load goes.
fn darts(prisms: &[Prism], link: &LinkLoad) -> [Facet; 2] {
    let share = share_of(link.load_kg);
    let [a, b, c] = prisms[link.upper].corners[0];
    let front = (b - a).cross(c - a).normalize_or_zero();
    [(0, front), (1, -front)].map(|(face, outward)| {
        let middle = |prism: usize| prisms[prism].corners[face].iter().sum::<Vec3>() / 3.0;
        let from = middle(link.upper) + outward * PROUD_M;
        let along = (middle(link.lower) - from).reject_from_normalized(outward);
        let aside =
            outward.cross(along) * (DART_WIDTHS[0] + share * (DART_WIDTHS[1] - DART_WIDTHS[0]));
        Facet {
            corners: [from - aside, from + along, from + aside],
            color: (0.8 * ramp(share)).as_u8vec3().into(),
            edges: 0,
        }
    })
}
