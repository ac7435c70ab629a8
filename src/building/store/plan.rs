//! A building's panels and their cuts, to and from a recording.

use crate::building::cut::{Cut, Triangle};
use crate::building::mould::Facet;
use crate::building::outline::Outline;
use crate::building::panel::{Finish, Panel, Role, Skin};
use crate::building::plan::Plan;
use crate::building::solid::Solid;
use crate::building::texture::{BUILT_IN, Texture};
use crate::mesh::Vertex;
use crate::physics::Pose;
use crate::scenario::Material;
use crate::stored::{self, Corner, Numbered, numbered};
use glam::{Affine2, Affine3A, Mat2};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::sync::Arc;

numbered!(Material: Brick = 0, Stone = 1, Concrete = 2);
numbered!(Role: Footing = 0, Paving = 1, Wall = 2, Partition = 3, Floor = 4, Roof = 5, Trim = 6,
    Joinery = 7);
numbered!(Texture: Brick = 0, Stone = 1, Concrete = 2, Plaster = 3, Tiles = 4, Timber = 5,
    BrokenBrick = 6, BrokenStone = 7, Window = 8, WideWindow = 9, Door = 10, Shutter = 11);

pub fn stored(solid: &Solid, pose: Pose) -> stored::Plan {
    let Plan { ref panels, half_m, seed, material, fragment_size_m, .. } = *solid.plan;
    let panels = panels.iter().zip(&solid.parts).map(|(panel, part)| {
        let Finish { front, back, rim, core } = panel.finish;
        stored::Panel {
            building_from_panel: panel.building_from_panel.to_cols_array(),
            rings: panel.outline.rings.clone(),
            role: panel.role.number(),
            skins: [front, back, rim, core].map(|skin| (skin.texture.number(), skin.tint)),
            facet: panel.facet.as_deref().map(stored_facet),
            points: part.cut.points.clone(),
            triangles: part.cut.triangles.iter().map(|triangle| triangle.corners).collect(),
        }
    });
    let (pose, material, panels) = (pose.into(), material.number(), panels.collect());
    stored::Plan { pose, half_m, seed, material, fragment_size_m, panels }
}

fn stored_facet(
    &Facet { corners, weights_from_outline, back_from_front }: &Facet,
) -> stored::Facet {
    let corner = |Vertex { position, normal, uv, color, gloss, texture }| Corner {
        position,
        normal,
        uv,
        color,
        gloss,
        picture: texture - BUILT_IN as u32,
    };
    stored::Facet {
        corners: corners.map(corner),
        weights_from_outline: weights_from_outline.to_cols_array(),
        back_from_front: back_from_front.to_cols_array(),
    }
}

/// The town's models have so many `pictures`.
pub fn restored(stored: &stored::Plan, pictures: usize) -> Option<Solid> {
    let stored::Plan { ref panels, half_m, seed, material, fragment_size_m, pose: _ } = *stored;
    let both = |stored| Some((panel(stored, pictures)?, cut(stored)?));
    let (panels, cuts) = panels.par_iter().map(both).collect::<Option<_>>()?;
    let plan = Plan::of(panels, half_m, seed, Material::numbered(material)?, fragment_size_m);
    Some(Solid::of(Arc::new(plan), cuts))
}

fn panel(stored: &stored::Panel, pictures: usize) -> Option<Panel> {
    let [front, back, rim, core] = stored
        .skins
        .map(|(texture, tint)| Some(Skin { texture: Texture::numbered(texture)?, tint }));
    let finish = Finish { front: front?, back: back?, rim: rim?, core: core? };
    let frame = Affine3A::from_cols_array(&stored.building_from_panel);
    let outline = stored.rings.first().map(|_| Outline { rings: stored.rings.clone() })?;
    let vertex = |Corner { position, normal, uv, color, gloss, picture }| {
        let texture = (BUILT_IN + (picture as usize).min(pictures.saturating_sub(1))) as u32;
        Vertex { position, normal, uv, color, gloss, texture }
    };
    let facet = stored.facet.as_ref().map(|facet| {
        Box::new(Facet {
            corners: facet.corners.map(vertex),
            weights_from_outline: Mat2::from_cols_array(&facet.weights_from_outline),
            back_from_front: Affine2::from_cols_array(&facet.back_from_front),
        })
    });
    Some(Panel { facet, ..Panel::new(frame, outline, Role::numbered(stored.role)?, finish) })
}

/// Two triangles are neighbours if they run along one side in opposite directions.
fn cut(stored: &stored::Panel) -> Option<Cut> {
    let stored::Panel { points, triangles, .. } = stored;
    points.get(*triangles.as_flattened().iter().max()? as usize)?;
    let sides = |[a, b, c]: [u32; 3]| [[a, b], [b, c], [c, a]];
    let mut owners = FxHashMap::with_capacity_and_hasher(3 * triangles.len(), Default::default());
    for (index, &corners) in (0..).zip(triangles) {
        owners.extend(sides(corners).map(|side| (side, index)));
    }
    let triangle = |&corners: &[u32; 3]| Triangle {
        corners,
        neighbours: sides(corners).map(|[from, to]| owners.get(&[to, from]).copied()),
    };
    Some(Cut { points: points.clone(), triangles: triangles.iter().map(triangle).collect() })
}
