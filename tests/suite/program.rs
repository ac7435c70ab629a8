//! Running the real binary in a folder of its own.

use serde_json::Value;
use std::path::PathBuf;
use std::process::{Command, Output};

pub struct Folder(tempfile::TempDir);

impl Folder {
    /// It holds the scenario as `scene.ron`.
    pub fn with_scene(text: &str) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        std::fs::write(folder.path("scene.ron"), text).unwrap();
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// The arguments are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sandtable"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command
    }

    pub fn succeeds(&self, arguments: &str) -> Output {
        let output = self.command(arguments).output().unwrap();
        assert!(
            output.status.success(),
            "{arguments}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        output
    }

    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_slice(&self.succeeds(arguments).stdout).unwrap()
    }

    /// The message of a run that must end with this exit code and print no data.
    pub fn fails(&self, arguments: &str, code: i32) -> String {
        let output = self.command(arguments).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(code), "{arguments}: {message}");
        assert!(output.stdout.is_empty());
        message
    }

    /// The script as a command, in the Python that `.ci/install peers` has given `tests/peers.txt`.
    pub fn python(&self, script: &str) -> Command {
        let mut python =
            Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/target/python/bin/python"));
        python.args(["-c", script]).current_dir(self.0.path());
        python
    }

    /// What a script for [`Self::python`] prints.
    pub fn python_json(&self, script: &str) -> Value {
        let output = self.python(script).output().expect("`.ci/install peers` has been run");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        serde_json::from_slice(&output.stdout).unwrap()
    }

    /// The width and the samples of a float32 TIFF.
    pub fn tiff(&self, name: &str) -> (usize, Vec<f32>) {
        let file = std::io::BufReader::new(std::fs::File::open(self.path(name)).unwrap());
        let mut decoder = tiff::decoder::Decoder::new(file).unwrap();
        let tiff::decoder::DecodingResult::F32(samples) = decoder.read_image().unwrap() else {
            panic!("{name} is not float32")
        };
        (decoder.dimensions().unwrap().0 as usize, samples)
    }
}

pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}

/// The scenes that are kept beside the repository.
pub fn shared_scenario(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(format!("../shared/scenarios/{name}.ron"))
}
