//! The real window, worked with keys and the mouse on a display of its own. Its title tells how far
//! it has got, so no test waits by the clock.

mod driving;
mod pictures;
mod scenes;
mod sound;

use crate::program::Folder;
use image::RgbImage;
use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

/// From 50 m straight above with a 90° view, a pixel of a window 400 high is a quarter of a metre.
const SCENE: &str = r#"(
    vehicles: [(name: "jeep", at: (0, 0), heading: 0, driver: Player)],
    cameras: [(name: "plan", at: (200, 0), height: 50, look_at: (200, 0), fov: 90)],
)"#;

/// A child that does not outlive a failed test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

impl Running {
    /// What it prints as it ends well.
    fn report(mut self) -> serde_json::Value {
        let mut report = String::new();
        self.0.stdout.take().unwrap().read_to_string(&mut report).unwrap();
        assert!(self.0.wait().unwrap().success());
        serde_json::from_str(&report).unwrap()
    }
}

struct Screen {
    _server: Running,
    display: String,
}

impl Screen {
    fn start() -> Self {
        let arguments = "-displayfd 1 -nolisten tcp -noreset -screen 0 1280x800x24".split(' ');
        let mut server = Running(
            Command::new("Xvfb")
                .args(arguments)
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
        );
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { _server: server, display: format!(":{number}") }
    }

    /// Opens the folder's scene, and gives its window the focus. Returns the window's number too.
    fn open(&self, folder: &Folder, options: &str) -> (Running, String) {
        self.open_with(folder.command(&format!("scene.ron --size 600x400 --report {options}")))
    }

    fn launch(&self, mut command: Command) -> Running {
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY");
        Running(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap())
    }

    fn open_with(&self, command: Command) -> (Running, String) {
        let program = self.launch(command);
        let window = self.wait_for("search --name Sandtable.*click", |found| !found.is_empty());
        self.xdotool(&format!("windowfocus --sync {window}"));
        (program, window)
    }

    fn xdotool(&self, arguments: &str) -> String {
        let output = Command::new("xdotool")
            .args(arguments.split(' '))
            .env("DISPLAY", &self.display)
            .output()
            .unwrap();
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }

    #[track_caller]
    fn wait_for_title(&self, window: &str, part: &str) -> String {
        self.wait_for(&format!("getwindowname {window}"), |title| title.contains(part))
    }

    #[track_caller]
    fn wait_for_speed(&self, window: &str, passes: impl Fn(u32) -> bool) {
        let query = format!("getwindowname {window}");
        self.wait_for(&query, |title| dials(title).is_some_and(|(speed, _)| passes(speed)));
    }

    /// Returns once frames have been drawn that know of all the keys and clicks so far.
    fn settle(&self, window: &str) {
        for (key, tool) in [(2, "drag:"), (1, "click:")] {
            self.xdotool(&format!("key {key}"));
            self.wait_for_title(window, tool);
        }
    }

    /// Takes one with F12, and takes it out of the folder.
    fn screenshot(&self, window: &str, folder: &Folder) -> RgbImage {
        self.settle(window);
        self.xdotool("key F12");
        let is_picture = |path: &PathBuf| path.extension().is_some_and(|kind| kind == "png");
        let path = until("a screenshot", || {
            let mut files =
                std::fs::read_dir(folder.path("")).unwrap().map(|file| file.unwrap().path());
            files.find(is_picture)
        });
        let picture = image::open(&path).unwrap().into_rgb8();
        std::fs::remove_file(path).unwrap();
        picture
    }

    #[track_caller]
    fn wait_for(&self, query: &str, passes: impl Fn(&str) -> bool) -> String {
        until(query, || Some(self.xdotool(query)).filter(|answer| passes(answer)))
    }
}

/// Repeats a look until it finds something. The limit only ends a test that has gone wrong.
#[track_caller]
fn until<T>(sought: &str, look: impl Fn() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(started.elapsed() < Duration::from_secs(120), "waited in vain for `{sought}`");
        std::thread::sleep(Duration::from_millis(30));
    }
}

/// The speed and heading in a title such as `Sandtable | scene | 31 km/h, 340° | click: 10 kg`.
fn dials(title: &str) -> Option<(u32, u32)> {
    let (speed, heading) = title.split(" | ").find_map(|part| part.split_once(" km/h, "))?;
    speed.parse().ok().zip(heading.trim_end_matches('°').parse().ok())
}
