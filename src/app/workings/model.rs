//! A model through the simplifier, as its bare triangles: the prop nearest the cursor, or where
//! there are none, the player's vehicle.

use crate::app::job::Job;
use crate::app::ui::theme::{self, SAND, Type};
use crate::app::ui::widgets;
use crate::mesh::{Method, Target};
use crate::model::{Coarser, Model, Part};
use crate::physics::Pose;
use crate::render::{Bare, Class, Facet, Frame, MOST_FACETS, Sketch};
use crate::world::State;
use egui::Ui;
use glam::{Affine3A, DVec3, Vec3};
use std::sync::Arc;

const RATIOS: [f64; 2] = [0.002, 1.0];
const METHODS: [(Method, &str); 2] =
    [(Method::Quadric, "Quadric"), (Method::AveragePlane, "Average plane")];
const CLAY: [u8; 3] = [240, 214, 170];

/// By its place in the state's list.
#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Prop(usize),
    Vehicle(usize),
}

pub struct Simplifier {
    ratio: f64,
    method: Method,
    asked: Option<(Subject, f64, Method)>,
    working: Job<Option<Thinned>>,
    thinned: Option<Thinned>,
}

struct Thinned {
    subject: Subject,
    facets: Arc<[Facet]>,
    figures: [(&'static str, String); 3],
}

impl Default for Simplifier {
    fn default() -> Self {
        Self {
            ratio: 0.25,
            method: Method::default(),
            asked: None,
            working: Job::default(),
            thinned: None,
        }
    }
}

impl Subject {
    fn model(self, state: &State) -> Option<&Model> {
        match self {
            Self::Prop(index) => Some(state.scenery.props().nth(index)?.model()),
            Self::Vehicle(index) => Some(state.vehicles[index].model()),
        }
    }

    /// With its scale.
    fn pose(self, state: &State) -> Option<(Pose, f32)> {
        match self {
            Self::Prop(index) => {
                state.scenery.props().nth(index).map(|prop| (prop.pose(), prop.scale()))
            }
            Self::Vehicle(index) => Some((state.vehicles[index].pose(), 1.0)),
        }
    }

    /// Where each of the model's parts is, in the subject's own frame.
    fn parts(self, state: &State, model: &Model) -> Vec<Affine3A> {
        let Self::Vehicle(index) = self else {
            return model.parts.iter().map(|part| Affine3A::from_translation(part.pivot)).collect();
        };
        let (vehicle, body) = (&state.vehicles[index], state.vehicles[index].pose());
        let local = |(part, scale): (Pose, f32)| {
            Affine3A::from_scale_rotation_translation(
                Vec3::splat(scale),
                (body.rotation.conjugate() * part.rotation).as_quat(),
                (body.rotation.conjugate() * (part.position - body.position)).as_vec3(),
            )
        };
        vehicle.part_poses().into_iter().zip(vehicle.part_scales()).map(local).collect()
    }
}

impl Simplifier {
    pub fn bare(&self, frame: &Frame) -> Bare {
        let sketched = self.thinned.as_ref().and_then(|Thinned { subject, facets, .. }| {
            let ((before, _), (after, scale)) =
                subject.pose(frame.previous).zip(subject.pose(frame.state))?;
            let sketch = Sketch {
                facets: Arc::clone(facets),
                pose: before.lerp(&after, frame.fraction),
                scale,
            };
            let class = if let Subject::Prop(_) = subject { Class::Prop } else { Class::Vehicle };
            Some(Bare::Sketch(sketch, Some(class)))
        });
        sketched.unwrap_or_default()
    }

    pub fn show(&mut self, ui: &mut Ui, state: &State, vehicle: Option<usize>, spot: DVec3) {
        let props = state.scenery.props().enumerate();
        let nearest = props.min_by_key(|(_, prop)| prop.centre().distance(spot).to_bits());
        let Some(subject) =
            nearest.map(|(index, _)| Subject::Prop(index)).or(vehicle.map(Subject::Vehicle))
        else {
            return widgets::words(ui, Type::Body, "Drop a model on the window to try it.", SAND);
        };
        widgets::section(ui, "Method");
        self.method = widgets::choice(ui, &METHODS, self.method).unwrap_or(self.method);
        let words = format!("{:.1}%", 100.0 * self.ratio);
        self.ratio =
            widgets::ratio_slider(ui, ("Ratio", &words), self.ratio, RATIOS).unwrap_or(self.ratio);

        self.thinned = self.working.take().flatten().or(self.thinned.take());
        let (state, wanted) = (state.clone(), (subject, self.ratio, self.method));
        if !self.working.is_running() && self.asked.replace(wanted) != Some(wanted) {
            self.working = Job::start(move || thin(&state, wanted));
        }
        if let Some(Thinned { figures, .. }) = &self.thinned {
            widgets::section(ui, if self.working.is_running() { "Working" } else { "Result" });
            figures.iter().for_each(|(name, value)| widgets::figure(ui, name, value));
        }
    }
}

fn thin(state: &State, (subject, ratio, method): (Subject, f64, Method)) -> Option<Thinned> {
    let mut whole = subject.model(state)?.clone();
    whole.forget_normals();
    let before = whole.triangle_count();
    let target = Target::Triangles(((before as f64 * ratio) as usize).clamp(1, MOST_FACETS / 2));
    let (Coarser { model, error }, thinning) = whole.simplified(target, method);
    let figures = [
        (
            "Triangles",
            format!("{} of {}", theme::count(model.triangle_count()), theme::count(before)),
        ),
        ("Error", format!("{:.2}% of its size", 100.0 * error)),
        ("Time", format!("{} ms", thinning.as_millis())),
    ];
    let facets_of = |(Part { mesh, .. }, placing): (&Part, Affine3A)| {
        let corner = |index: u32| placing.transform_point3(mesh.vertices[index as usize].position);
        // Both sides, as a model may be made of open sheets.
        let sides = mesh.triangles.iter().flat_map(|&[a, b, c]| [[a, b, c], [a, c, b]]);
        Vec::from_iter(sides.map(|side| Facet {
            corners: side.map(corner),
            color: CLAY,
            edges: 0b111,
        }))
    };
    let facets = model.parts.iter().zip(subject.parts(state, &model)).flat_map(facets_of).collect();
    Some(Thinned { subject, facets, figures })
}
