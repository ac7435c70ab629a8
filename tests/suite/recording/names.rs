//! What a recording tells of the machine that made it.

use crate::program::Folder;
use std::fs;

#[test]
fn a_recording_has_its_models_but_not_the_folder_that_they_lay_in() {
    let folder = Folder::with_scene("()");
    let home = folder.path("private-name");
    fs::create_dir(&home).unwrap();
    fs::write(home.join("a.obj"), "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n").unwrap();
    for (model, tells) in [("a.obj".into(), false), (home.join("a.obj"), true)] {
        let scene = format!("(terrain: (source: Flat(size: 50)), props: [(model: {model:?})])");
        fs::write(home.join("a.ron"), scene).unwrap();
        let mut simulate = folder.command("simulate --until 0.1 --record a.mcap");
        assert!(simulate.arg(home.join("a.ron")).output().unwrap().status.success());
        let bytes = fs::read(folder.path("a.mcap")).unwrap();
        assert_eq!(String::from_utf8_lossy(&bytes).contains("private-name"), tells);
        folder.succeeds("check a.mcap");
    }
}
