//! The loads that the workings show.

use super::{blast, plain};

#[test]
fn all_the_weight_of_a_house_or_its_ruin_reaches_the_ground() {
    let mut state = plain("(storeys: 2)");
    let mut weights_kg = Vec::new();
    for _ in 0..2 {
        let prisms = state.town.buildings()[0].anatomy().prisms;
        let weight_kg: f32 = prisms.iter().map(|prism| prism.mass_kg).sum();
        let grounded_kg: f32 = prisms.iter().filter(|it| it.is_anchor).map(|it| it.borne_kg).sum();
        assert!((grounded_kg / weight_kg - 1.0).abs() < 1e-3, "{grounded_kg} of {weight_kg} kg");
        weights_kg.push(weight_kg);
        blast(&mut state, [5.0, 4.5, 1.0], 15.0, 8.0);
    }
    assert!(weights_kg[1] < 0.99 * weights_kg[0]);
}
