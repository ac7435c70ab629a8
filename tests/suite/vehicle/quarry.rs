use super::*;
use crate::program::{Folder, number, shared_scenario};

/// The change of the ground's volume within a square of flat ground at height 0.
fn volume_m3(state: &State, (east, north): (f64, f64), half_m: i32, of: fn(f64) -> f64) -> f64 {
    let at = |step: IVec2| DVec2::new(east, -north) + step.as_dvec2() * 0.1;
    let steps = terrain::points(IVec2::splat(-10 * half_m), IVec2::splat(10 * half_m));
    steps.map(|step| of(state.terrain.height(at(step))) * 0.01).sum()
}

fn carried_m3(state: &State) -> f64 {
    state.vehicles.iter().map(Vehicle::load_m3).sum()
}

#[test]
#[ignore = "reads ../shared"]
fn in_five_minutes_of_the_shared_quarry_two_loads_arrive_and_the_pit_equals_the_heap() {
    let folder = Folder::with_scene(&std::fs::read_to_string(shared_scenario("quarry")).unwrap());
    let report =
        folder.json("simulate scene.ron --until 300 --export-terrain a.tif --region 10,-20,80");
    let (width, heights) = folder.tiff("a.tif");
    let volume_m3 = |east: f64, north: f64| -> f64 {
        let place =
            |k: usize| DVec2::new((k % width) as f64 * 0.1 - 30.0, 20.0 - (k / width) as f64 * 0.1);
        let near = (0..heights.len()).filter(|&k| place(k).distance(DVec2::new(east, north)) < 7.0);
        near.map(|k| f64::from(heights[k]) * 0.01).sum()
    };
    let carried_m3 =
        number(&report["vehicles"][0]["load"]) + number(&report["vehicles"][1]["load"]);
    let (pit_m3, heap_m3) = (-volume_m3(0.0, 7.0), volume_m3(30.0, -40.0));
    assert!(number(&report["vehicles"][1]["loads_delivered"]) >= 2.0 && heap_m3 > 10.0);
    assert_within((heap_m3 + carried_m3) / pit_m3, 0.9..1.1);
}

#[test]
#[ignore = "reads ../shared"]
fn over_the_whole_map_of_the_shared_quarry_only_the_soil_that_is_being_carried_is_missing() {
    let mut state = world(&std::fs::read_to_string(shared_scenario("quarry")).unwrap());
    state.run_until(300.0);
    let point_m2 = state.terrain.lattice().spacing_m.element_product();
    let changes_m = crate::ruts::changes_m(&state.terrain);
    let dug_m3 = -changes_m.iter().map(|m| m.min(0.0)).sum::<f64>() * point_m2;
    let lost_m3 = -changes_m.iter().sum::<f64>() * point_m2 - carried_m3(&state);
    assert!(dug_m3 > 20.0 && lost_m3.abs() < 0.03 * dug_m3, "{lost_m3} of {dug_m3} m³");
}

#[test]
fn a_digger_and_a_truck_that_start_far_from_their_work_find_it_and_lose_no_soil() {
    // Rock takes no ruts, so all that changes is dug or tipped.
    let mut state = world(
        r#"(terrain: (soil: Rock), vehicles: [
            (kind: Excavator, at: (-12, -4), heading: 250, driver: Dig(at: (0, 7), load: "truck")),
            (name: "truck", kind: Truck, at: (60, 30), driver: Haul(from: (3, -5), to: (-20, -70)))])"#,
    );
    let mut nearest_m = f64::MAX;
    watch(&mut state, 330.0, |State { vehicles, .. }| {
        nearest_m = nearest_m.min(vehicles[0].position().distance(vehicles[1].position()));
    });
    let [pit_m3, heap_m3] = [(0.0, 7.0), (-20.0, -70.0)].map(|at| volume_m3(&state, at, 7, |m| m));
    assert!(state.vehicles[1].loads() >= Some(2) && nearest_m > 3.5, "{heap_m3} m³, {nearest_m} m");
    assert_within((heap_m3 + carried_m3(&state)) / -pit_m3, 0.98..1.02);
}

#[test]
fn a_truck_that_tips_facing_downhill_still_empties_its_bed() {
    let text = r#"(vehicles: [(kind: Excavator, driver: Dig(at: (-7, 0), load: "truck")),
        (name: "truck", kind: Truck, at: (7, 0), driver: Haul(to: (7, 60)))])"#;
    let scenario = scenario::Document::parse("hill", text, "".as_ref()).unwrap().scenario;
    let mut state = State::new(scenario, profile(|north| 0.2 * (north - 25.0).max(0.0)));
    state.run_until(110.0);
    assert_eq!(state.vehicles[1].loads(), Some(1));
    assert!(state.terrain.height(DVec2::new(7.0, -58.5)) > 0.2 * 33.5 + 0.5);
}

#[test]
fn a_digger_without_a_truck_heaps_the_soil_beside_it_and_does_not_undermine_itself() {
    let mut state = world("(vehicles: [(kind: Excavator, driver: Dig(at: (0, 7)))])");
    watch(&mut state, 240.0, |state| {
        assert_within(state.vehicles[0].position().length(), 0.0..0.3)
    });
    let pit_m3 = volume_m3(&state, (0.0, 0.0), 14, |m| (-m).max(0.0));
    let heap_m3 = volume_m3(&state, (0.0, 0.0), 14, |m| m.max(0.0));
    assert_within(heap_m3, 15.0..40.0);
    assert_within((heap_m3 + carried_m3(&state)) / pit_m3, 0.98..1.02);
}

#[test]
fn keys_alone_fill_a_bucket_lift_it_and_tip_it() {
    let moves = [
        (0.0, "0, 0, 0, 1"),
        (0.6, "0, -1, 0, 0"),
        (1.3, "0, 0, -0.3, -0.5"),
        (4.3, "0, 1, 0, -0.4"),
        (5.8, "1, 0, 0, 0"),
        (7.8, "0, 0, 0, 1"),
    ];
    let events =
        moves.map(|(time, joints)| format!("(time: {time}, action: Drive(joints: ({joints})))"));
    let mut state =
        world(&format!("(vehicles: [(kind: Excavator)], events: [{}])", events.join(",")));
    state.run_until(7.8);
    let dug_m3 = carried_m3(&state);
    assert_within(dug_m3, 0.8..1.21);
    let soil = state.vehicles[0].model().parts.iter().position(|part| part.name == "load").unwrap();
    assert_eq!(state.vehicles[0].part_scales()[soil], 1.0);
    state.run_until(12.0);
    assert_eq!((carried_m3(&state), state.vehicles[0].part_scales()[soil]), (0.0, 0.0));
    assert_within(volume_m3(&state, (0.0, 0.0), 10, |m| m.max(0.0)) / dug_m3, 0.97..1.03);
}
