//! What the window plays.

use super::{Running, SCENE, Screen};
use crate::program::Folder;
use std::io::Read;
use std::process::{Command, Stdio};
use std::time::Duration;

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
