//! Folders of labelled frames, and cameras and captions that are added from outside a scenario.

mod cameras;
mod sets;
mod truth;

use crate::program::Folder;
use serde_json::Value;

const SCENE: &str = r#"(
    terrain: (source: Bumpy(size: 256, cell: 8, amplitude: 1), vegetation: 0),
    buildings: [(name: "whole", at: (-22, 14)), (name: "say \"ah\", =1\n", at: (20, 16)), (name: "behind", at: (0, -110))],
    vehicles: [(name: "truck", kind: Truck, at: (-14, -8), heading: 70, driver: Route(points: [(40, 0)])), (name: "tank", kind: Tank, at: (0, 24))],
    cameras: [(name: "high", at: (3, -30), height: 60, look_at: (0, 5)), (name: "low", at: (0, -45), height: 8)],
    events: [
        (action: Explosion(at: (-6, -20), charge: 27)), (action: Explosion(at: (-1, -20), charge: 8)),
        (action: Explosion(at: (20, 11), height: 2, charge: 60)),
    ],
)"#;

fn read_json(folder: &Folder, name: &str) -> Value {
    serde_json::from_slice(&std::fs::read(folder.path(name)).unwrap()).unwrap()
}
