//! Props, and the model file that a prop, a building or a vehicle may name.

use super::room::Taken;
use super::scatter::Scatter;
use super::{Context, existing_file, has_room, heading, name_or_number};
use crate::model::{Model, Up};
use crate::scenario::Prop;
use crate::scenario::limits::{MOST_PROPS, SIDE};
use crate::scenario::problem::Problem;
use crate::scenario::value::{Fields, Value};
use glam::{Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Many props may name one large model, which is measured once.
type Sizes = FxHashMap<*const Model, Vec3>;

impl Context<'_> {
    /// The model that the fields `model` and `up` give.
    pub(super) fn model(&self, fields: &Fields) -> Option<Arc<Model>> {
        let (value, up) = (fields.get("model"), fields.get("up").choice(&[Up::Y, Up::Z]));
        match self.models.load(&existing_file(value, self.folder, self.models)?, up) {
            Ok((model, warnings)) => {
                warnings.into_iter().for_each(|warning| value.report(Problem::warning(warning)));
                Some(model)
            }
            Err(message) => {
                value.report(Problem::error(message));
                None
            }
        }
    }
}

/// Scattered props come last, so that they can keep clear of all the others.
pub(super) fn all(list: Value, taken: &mut Taken, context: &Context) -> Vec<Prop> {
    let mut sizes = Sizes::default();
    let read = |(index, item): (usize, _)| {
        Value::record(item, |fields| {
            let scatter = Scatter::read(fields.get("scatter"), "prop", index, context);
            let turns = fields.get("heading").given().is_none();
            Some((item, prop(fields, index, &mut sizes, context)?, scatter, turns))
        })
    };
    let mut written: Vec<_> = list.list().into_iter().enumerate().filter_map(read).collect();
    written.sort_by_key(|(_, _, scatter, _)| scatter.is_some());

    let mut props = Vec::new();
    for (item, original, scatter, turns) in written {
        if !has_room(item, props.len(), scatter.as_ref().map_or(1, |it| it.count), MOST_PROPS) {
            break;
        }
        let radius = f64::from(sizes[&Arc::as_ptr(&original.model)].xz().length()) / 2.0;
        let Some(mut scatter) = scatter else {
            taken.add(original.at, radius * original.scale);
            props.push(original);
            continue;
        };
        for number in 1..=scatter.count {
            let scale = original.scale * scatter.factor().max(0.01);
            let at = scatter.place(original.at, context, |xz| taken.is_clear(xz, radius * scale));
            let heading = if turns { scatter.heading() } else { original.heading };
            let name = format!("{}-{number}", original.name);
            taken.add(at, radius * scale);
            props.push(Prop { name, model: Arc::clone(&original.model), at, heading, scale });
        }
    }
    props
}

fn prop(fields: &Fields, index: usize, sizes: &mut Sizes, context: &Context) -> Option<Prop> {
    let name = name_or_number(fields, "prop", index);
    let at = context.place(fields.get("at")).unwrap_or_default();
    let heading = heading(fields.get("heading")).unwrap_or_default();
    let length_m = fields.get("length").number(SIDE);
    let file = fields.get("model").required("\"crate.glb\"");
    let model = context.model(fields)?;
    let longest = sizes.entry(Arc::as_ptr(&model)).or_insert_with(|| model.size()).max_element();
    let (longest, own_m) = (f64::from(longest), f64::from(longest) * model.unit_m());
    if length_m.is_none() && !SIDE.allow(own_m) {
        let problem =
            Problem::warning(format!("this model is {own_m:.3} m long as its file has it"));
        file.report(problem.remedy("give it a `length` in metres"));
    }
    Some(Prop { name, model, at, heading, scale: length_m.unwrap_or(own_m) / longest })
}
