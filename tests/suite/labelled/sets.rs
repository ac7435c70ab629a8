//! Many frames from one command, and carrying on with them.

use super::read_json;
use crate::program::Folder;
use std::collections::{BTreeMap, BTreeSet};

const SCENE: &str =
    "(terrain: (source: Hills(size: 1024)), buildings: [(scatter: (count: 2, radius: 20))],
    vehicles: [(scatter: (count: 2, radius: 20))], cameras: [(height: 30, scatter: (count: 2))],
    events: [(action: Explosion(), scatter: (count: 3, radius: 20))])";
const SET: &str =
    "render scene.ron --at 0.5 --camera all --size 96x72 --quality low --view color,instances";

fn contents(folder: &Folder, name: &str) -> BTreeMap<String, Vec<u8>> {
    let files = std::fs::read_dir(folder.path(name)).unwrap().map(Result::unwrap);
    files
        .map(|it| (it.file_name().into_string().unwrap(), std::fs::read(it.path()).unwrap()))
        .collect()
}

#[test]
#[ignore = "needs a graphics driver"]
fn a_set_that_is_killed_damaged_or_extended_ends_as_one_drawn_at_once() {
    let folder = Folder::with_scene(SCENE);
    folder.succeeds(&format!("{SET} --seeds 5..7 -o whole"));
    let whole = contents(&folder, "whole");
    assert_eq!(whole.len(), 6 * 3 + 1);
    assert_eq!(BTreeSet::from_iter(whole.values()).len(), whole.len(), "each is different");
    let last = read_json(&folder, "whole/000005.json");
    assert!(last["seed"] == 7 && last["camera"]["name"] == "camera1-2");
    folder.succeeds(
        "render scene.ron --at 0.5 --seed 7 --camera camera1-2 --size 96x72 --quality low -o a.png",
    );
    assert!(std::fs::read(folder.path("a.png")).unwrap() == whole["000005.color.png"]);

    let mut killed =
        folder.command(&format!("{SET} --seeds 5..6 --threads 1 -o parts")).spawn().unwrap();
    while !folder.path("parts/000001.instances.png").exists()
        && killed.try_wait().unwrap().is_none()
    {
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    killed.kill().and_then(|()| killed.wait()).unwrap();
    std::fs::write(folder.path("parts/000001.color.png"), "cut").unwrap();
    std::fs::write(folder.path("parts/.sandtable-000002.json-a1b2c3"), "").unwrap();
    let made =
        || std::fs::metadata(folder.path("parts/000000.color.png")).unwrap().modified().unwrap();
    let first_made = made();
    folder.succeeds(&format!("{SET} --seeds 5..7 -o parts"));
    assert!(contents(&folder, "parts") == whole && made() == first_made);
}

#[test]
#[ignore = "needs a graphics driver"]
fn a_folder_of_other_frames_is_refused_and_left_as_it_is() {
    let folder = Folder::with_scene(SCENE);
    folder.succeeds(&format!("{SET} -o set"));
    let before = contents(&folder, "set");
    let refused = |command: String| assert!(folder.fails(&command, 1).contains("another command"));
    for (old, new) in [
        ("0.5", "0.6"),
        ("96x", "97x"),
        ("low", "high"),
        ("color,", ""),
        ("all", "camera1-1"),
        ("--at", "--seed 1 --at"),
    ] {
        refused(SET.replace(old, new) + " -o set");
    }
    std::fs::write(folder.path("scene.ron"), SCENE.replace("count: 3", "count: 4")).unwrap();
    refused(format!("{SET} -o set"));
    assert!(contents(&folder, "set") == before);

    std::fs::create_dir(folder.path("theirs")).unwrap();
    std::fs::write(folder.path("theirs/coco.json"), "{}").unwrap();
    refused(format!("{SET} -o theirs"));
}

#[test]
fn options_that_do_not_suit_the_output_are_refused_at_once() {
    let folder = Folder::with_scene(SCENE);
    for (options, remedy) in [
        ("--view color,depth -o a.png", "folder"),
        ("--camera all --until 1 -o a.mp4", "folder"),
        ("--seeds 1..2 -o a.png", "folder"),
        ("--seeds 2..1 -o set", "1..100"),
        ("--seeds 1..2 --seed 3 -o set", "not both"),
        ("--seeds 0..18446744073709551615 -o set", "1000000"),
        ("--view labels --overlay clock -o set", "captions"),
        ("-o a.jpg", ".png"),
    ] {
        let message = folder.fails(&format!("render scene.ron {options}"), 2);
        assert!(message.contains(remedy), "{message}");
    }
    assert!(folder.fails("render scene.ron -o scene.ron/set", 1).contains("scene.ron/set"));
    assert_eq!(contents(&folder, "").len(), 1);
}
