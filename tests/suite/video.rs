//! Videos, as ffmpeg reads them back.

use crate::program::Folder;
use std::process::Command;

const SCENE: &str = "(events: [(time: 1, action: Explosion(at: (0, 30), charge: 60))],
    cameras: [(at: (0, 0), height: 3, look_at: (0, 30), look_height: 5)])";

#[test]
#[ignore = "needs a graphics driver and ffmpeg"]
fn a_videos_frames_are_the_pictures_of_their_times() {
    let folder = Folder::with_scene(SCENE);
    folder.succeeds("render scene.ron --from 0.8 --until 1.6 --fps 10 --size 160x90 -o a:b.mp4");
    let decoded = Command::new("ffmpeg")
        .args(["-v", "error", "-i"])
        .arg(folder.path("a:b.mp4"))
        .args(["-f", "rawvideo", "-pix_fmt", "rgb24", "-"])
        .output()
        .unwrap();
    let frames: Vec<&[u8]> = decoded.stdout.chunks(160 * 90 * 3).collect();
    assert_eq!(frames.len(), 8);
    folder.succeeds("render scene.ron --at 1.2 --size 160x90 -o a.png");
    let picture = image::open(folder.path("a.png")).unwrap().to_rgb8();
    let difference = |frame: &[u8]| {
        let apart = frame.iter().zip(picture.iter()).map(|(a, b)| f64::from(a.abs_diff(*b)));
        apart.sum::<f64>() / frame.len() as f64
    };
    let [before, same, after] = [3, 4, 5].map(|number| difference(frames[number]));
    assert!(same < 4.0 && same < before.min(after), "{before}, {same}, {after}");
}

#[test]
fn a_video_that_cannot_be_made_is_refused_and_leaves_no_file() {
    let folder = Folder::with_scene(SCENE);
    assert!(folder.fails("render scene.ron --until 1 -o a.png", 2).contains(".mp4"));
    assert!(folder.fails("render scene.ron --from 2 --until 1 -o a.mp4", 2).contains("later"));
    assert!(folder.fails("render scene.ron --until 1 -o no/a.mp4", 1).contains("no/a.mp4"));
    assert!(folder.fails("render scene.ron -o a.mp4", 2).contains("--until"));
    let mut without_ffmpeg = folder.command("render scene.ron --until 1 -o a.mp4");
    let output = without_ffmpeg.env("PATH", folder.path("nowhere")).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("install ffmpeg"));
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 1);
}

#[test]
#[ignore = "needs a graphics driver and ffmpeg"]
fn a_video_has_the_bang_when_it_reaches_the_camera_and_is_the_same_each_time() {
    let folder = Folder::with_scene(SCENE);
    let sound = |options: &str| {
        folder.succeeds(&format!(
            "render scene.ron --from 0.5 --until 1.5 --fps 4 --size 32x18 --quality low {options}"
        ));
        let mut ffmpeg = Command::new("ffmpeg");
        ffmpeg.args("-v quiet -i a.mp4 -vn -ac 1 -ar 8000 -f s8 -".split(' '));
        ffmpeg.current_dir(folder.path("")).output().unwrap().stdout
    };
    let samples = sound("-o a.mp4");
    let bang_s =
        samples.iter().position(|&it| (it as i8).unsigned_abs() > 20).unwrap() as f64 / 8000.0;
    assert!(
        (bang_s - (0.5 + 30.15 / 343.0)).abs() < 0.005 && samples.len().abs_diff(8000) < 200,
        "{bang_s}"
    );
    let first = std::fs::read(folder.path("a.mp4")).unwrap();
    sound("-o a.mp4");
    assert!(std::fs::read(folder.path("a.mp4")).unwrap() == first);
    assert!(sound("--mute -o a.mp4").is_empty());
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 2);
}

#[test]
#[cfg(unix)]
#[ignore = "needs a graphics driver and ffmpeg"]
fn a_video_that_is_interrupted_or_runs_out_of_room_spoils_nothing() {
    let folder = Folder::with_scene(SCENE);
    std::fs::write(folder.path("a.mp4"), "old").unwrap();
    let files = || std::fs::read_dir(folder.path("")).unwrap().count();
    let render = "render scene.ron --size 64x64 --quality low --mute -o a.mp4 --until";

    let mut endless = folder.command(&format!("{render} 9000"));
    // A test that runs in the background or under `nohup` would hand down that these are ignored.
    let heed = || {
        for signal in [libc::SIGINT, libc::SIGHUP] {
            // SAFETY: it sets no handler.
            unsafe { libc::signal(signal, libc::SIG_DFL) };
        }
        Ok(())
    };
    // SAFETY: `signal` may be called between fork and exec.
    let mut child = unsafe { std::os::unix::process::CommandExt::pre_exec(&mut endless, heed) }
        .spawn()
        .unwrap();
    // Its three drafts are there.
    while files() < 5 && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    Command::new("kill").arg(child.id().to_string()).status().unwrap();
    assert!(!child.wait().unwrap().success());

    // The limit is in blocks of 512 bytes, and a write past it fails as on a full disk.
    let limited = format!("trap '' XFSZ; ulimit -f 2; exec \"$0\" {render} 1.5");
    let mut shell = Command::new("sh");
    shell.args(["-c", &limited, env!("CARGO_BIN_EXE_sandtable")]).current_dir(folder.path(""));
    let output = shell.output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write a.mp4"), "{output:?}");
    assert_eq!((output.status.code(), files()), (Some(1), 2));
    assert_eq!(std::fs::read(folder.path("a.mp4")).unwrap(), b"old");
}
