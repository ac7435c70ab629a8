//! The recordings of every version, which are kept in `tests/recordings` and never made again.

use crate::program::number;
use glam::DVec2;
use sandtable::export::Report;
use sandtable::run::Run;
use sandtable::stored::VERSION;
use serde_json::Value;

/// Whether a value has all that is expected of it, with numbers to a few hundredths.
fn meets(value: &Value, expected: &Value) -> bool {
    match expected {
        Value::Object(fields) => fields.iter().all(|(key, field)| meets(&value[key], field)),
        Value::Array(items) => {
            let values = value.as_array().filter(|values| values.len() == items.len());
            values.is_some_and(|values| values.iter().zip(items).all(|(a, b)| meets(a, b)))
        }
        Value::Number(_) => (number(value) - number(expected)).abs() < 0.03,
        _ => value == expected,
    }
}

#[test]
fn a_recording_of_each_version_still_shows_what_its_run_did_and_can_be_resumed() {
    for version in 1..=VERSION {
        let path = format!("{}/tests/recordings/{version}", env!("CARGO_MANIFEST_DIR"));
        let mut run = Run::of_recording(format!("{path}.mcap").as_ref()).unwrap();
        assert_eq!(run.recording().unwrap().version(), version);
        let moments = std::fs::read(format!("{path}.json")).unwrap();
        for moment in serde_json::from_slice::<Vec<Value>>(&moments).unwrap() {
            run.reach(number(&moment["report"]["time"])).unwrap();
            let report = serde_json::to_value(Report::of(run.state())).unwrap();
            assert!(meets(&report, &moment["report"]), "{report:#}");
            for point in moment["ground"].as_array().unwrap() {
                let height_m =
                    run.state().terrain.height(DVec2::new(number(&point[0]), -number(&point[1])));
                assert!(meets(&height_m.into(), &point[2]), "{height_m} at {point}");
            }
        }
        run.take_control().unwrap();
        run.reach(run.state().time() + 8.0).unwrap();
        assert!(run.state().debris.is_at_rest());
    }
}
