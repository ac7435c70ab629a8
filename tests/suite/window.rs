//! The real window, worked with keys and the mouse on a display of its own.

use crate::program::{Folder, number};
use std::io::{BufRead, BufReader, Read};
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
        let arguments = "-displayfd 1 -nolisten tcp -noreset -screen 0 800x600x24".split(' ');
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
        let mut command = folder.command(&format!("scene.ron --size 600x400 --report {options}"));
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY");
        let program =
            Running(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
        let window = self.wait_for("search --name Sandtable.*km/h", |found| !found.is_empty());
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

    /// Repeats a query until its answer passes. The limit only ends a test that has gone wrong.
    fn wait_for(&self, query: &str, passes: impl Fn(&str) -> bool) -> String {
        let started = Instant::now();
        loop {
            let answer = self.xdotool(query);
            if passes(&answer) {
                return answer;
            }
            assert!(
                started.elapsed() < Duration::from_secs(120),
                "`{query}` still gives `{answer}`"
            );
            std::thread::sleep(Duration::from_millis(30));
        }
    }
}

/// The speed and heading in a title such as `Sandtable | scene | 31 km/h, 340° | click: 10 kg`.
fn dials(title: &str) -> Option<(u32, u32)> {
    let (speed, heading) = title.split(" | ").find_map(|part| part.split_once(" km/h, "))?;
    speed.parse().ok().zip(heading.trim_end_matches('°').parse().ok())
}

#[test]
#[ignore = "needs Xvfb, xdotool and a graphics driver"]
fn keys_drive_the_jeep_and_the_mouse_digs_under_the_cursor() {
    let (screen, folder) = (Screen::start(), Folder::with_scene(SCENE));
    let (program, window) = screen.open(&folder, "--export-terrain ground.tif --region 200,0,100");
    let title = format!("getwindowname {window}");

    screen.xdotool("keydown Up");
    screen.wait_for(&title, |title| dials(title).is_some_and(|(speed, _)| speed > 20));
    screen.xdotool("keydown Left");
    screen.wait_for(&title, |title| {
        dials(title).is_some_and(|(_, heading)| (10..340).contains(&heading))
    });
    // The title is set after a frame is shown, so the new charge means the new camera is on screen.
    screen.xdotool("keyup Left keyup Up keydown space key c key c key c key bracketright");
    screen.wait_for(&title, |title| title.contains("25 kg"));
    screen.xdotool(&format!("mousemove --window {window} 420 120 click 1 key bracketright"));
    screen.wait_for(&title, |title| {
        title.contains("50 kg") && dials(title).is_some_and(|(speed, _)| speed == 0)
    });
    screen.xdotool(&format!("key 2 mousemove --window {window} 200 300 mousedown 1 mousemove --window {window} 240 300 mouseup 1"));
    // The world has taken in the drag once it has answered a later key.
    screen.xdotool("keyup space keydown Down");
    screen.wait_for(&title, |title| {
        title.contains("trench") && dials(title).is_some_and(|(speed, _)| speed > 0)
    });
    screen.xdotool("keyup Down key ctrl+q");

    let report = program.report();
    let jeep = &report["vehicles"][0];
    assert!(
        number(&jeep["position"][0]) < -0.5 && number(&jeep["position"][1]) > 3.0,
        "it went north, then west: {jeep}"
    );
    assert!((10.0..340.0).contains(&number(&jeep["heading"])));
    assert_eq!(report["explosions"].as_array().unwrap().len(), 1);

    // The cursor was 120 pixels right of the middle and 80 above it: 30 m east and 20 m north.
    let (width, heights) = folder.tiff("ground.tif");
    let bowl: Vec<usize> = (0..heights.len() / 2).filter(|&index| heights[index] < -0.3).collect();
    let mean_m = |of: &dyn Fn(&usize) -> usize| {
        bowl.iter().map(of).sum::<usize>() as f64 / bowl.len() as f64 / 10.0
    };
    let (east, north) =
        (mean_m(&|index| index % width) - 50.0, 50.0 - mean_m(&|index| index / width));
    assert!(
        (east - 30.0).abs() < 0.4 && (north - 20.0).abs() < 0.4,
        "the crater is at {east}, {north}"
    );
    // The drag ran from 25 to 15 m west, 25 m south.
    assert!(
        (252..350).all(|column| heights[750 * width + column] < -1.4)
            && heights[750 * width + 400] == 0.0
    );
}

#[test]
#[ignore = "needs Xvfb, xdotool and a graphics driver"]
fn the_free_camera_takes_the_driving_keys_and_leaves_those_that_dig() {
    let (screen, folder) = (Screen::start(), Folder::with_scene("(vehicles: [(kind: Excavator)])"));
    let (program, window) = screen.open(&folder, "");
    let title = format!("getwindowname {window}");
    screen.xdotool("key c key c keydown w keydown j keydown k");
    screen.wait_for(&title, |title| title.contains("free camera") && title.contains("of soil"));
    screen.xdotool("key ctrl+q");

    let digger = &program.report()["vehicles"][0];
    assert!(
        number(&digger["position"][1]).abs() < 0.01 && number(&digger["load"]) > 0.0,
        "{digger}"
    );
    assert!(
        number(&digger["joints"][0]) > 10.0 && number(&digger["joints"][1]) < -10.0,
        "{digger}"
    );
}

#[test]
#[ignore = "needs Xvfb, xdotool, a graphics driver and PulseAudio"]
fn the_engine_is_heard_through_a_sound_server_unless_muted() {
    let (screen, folder) = (Screen::start(), Folder::with_scene(SCENE));
    let socket = folder.path("pulse.socket");
    let with_server = |mut command: Command| {
        command.env("HOME", folder.path("")).env("XDG_RUNTIME_DIR", folder.path(""));
        command.env("PULSE_SERVER", format!("unix:{}", socket.display()));
        Running(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap())
    };
    let mut server = Command::new("pulseaudio");
    server.args(["-n", "--exit-idle-time=-1", "-L", "module-null-sink norewinds=1", "-L"]);
    server.arg(format!("module-native-protocol-unix auth-anonymous=1 socket={}", socket.display()));
    let mut server = with_server(server);
    while !socket.exists() {
        assert!(server.0.try_wait().unwrap().is_none(), "the server has ended");
        std::thread::sleep(Duration::from_millis(10));
    }
    let loudest = |options: &str| {
        let mut parec = Command::new("parec");
        parec.args(
            "-d null.monitor --format=s16le --rate=2000 --channels=1 --latency-msec=50".split(' '),
        );
        let mut ear = with_server(parec);
        let mut pipe = ear.0.stdout.take().unwrap();
        let heard = std::thread::spawn(move || {
            let mut bytes = Vec::new();
            pipe.read_to_end(&mut bytes).map(|_| bytes).unwrap()
        });
        let mut window =
            folder.command(&format!("scene.ron --size 160x100 --until 2 --report {options}"));
        window.env("DISPLAY", &screen.display).env_remove("WAYLAND_DISPLAY");
        with_server(window).report();
        drop(ear);
        let bytes = heard.join().unwrap();
        bytes.as_chunks().0.iter().map(|&sample| i16::from_le_bytes(sample)).max().unwrap()
    };
    assert_eq!(loudest("--mute"), 0);
    assert!(loudest("") > 500);
}
