//! H.264 video in an MP4 file. Pictures go down a pipe to ffmpeg, which encodes them meanwhile.
//! Sound waits in a file, and a second run of ffmpeg puts the two together.

use super::{ExportError, OutputFile};
use glam::UVec2;
use image::RgbImage;
use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::thread::JoinHandle;

/// What every player shows with the right colours. Its sides must be even.
const FILTERS: &str = "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,format=yuv420p";
const ENCODING: &str = "-c:v libx264 -preset veryfast -crf 18 -colorspace bt709 \
    -color_primaries bt709 -color_trc iec61966-2-1 -f nut pipe:1";
const JOINING: &str = "-c:v copy -c:a aac -aac_coder fast -b:a 160k -movflags +faststart -f mp4";

pub struct Video {
    /// It is dropped first, so that ffmpeg has ended before the drafts are removed.
    encoder: Ffmpeg,
    out: OutputFile,
    /// Drafts that are never put in place.
    pictures: OutputFile,
    sound: OutputFile,
}

struct Ffmpeg {
    child: Child,
    /// What it has to say, which is only ever why it failed.
    complaints: Option<JoinHandle<io::Result<String>>>,
}

impl Video {
    pub fn new(out: OutputFile, size: UVec2, per_second: f64) -> Result<Self, ExportError> {
        let (pictures, sound) = (out.another_draft()?, out.another_draft()?);
        let input = format!("-f rawvideo -pix_fmt rgb24 -s {}x{} -r {per_second}", size.x, size.y);
        let mut command = Ffmpeg::command();
        command.args(input.split(' ')).args(["-i", "-", "-vf", FILTERS]);
        // Given a name, ffmpeg would make the draft again if Ctrl+C removed it while it started.
        let draft = File::options().write(true).open(pictures.draft_path());
        command
            .args(ENCODING.split_whitespace())
            .stdout(draft.map_err(|error| out.failure(error))?);
        Ok(Self { encoder: Ffmpeg::start(command)?, out, pictures, sound })
    }

    pub fn push(&mut self, picture: &RgbImage) -> Result<(), ExportError> {
        let pipe = self.encoder.child.stdin.as_mut().expect("it was given a pipe");
        let written =
            pipe.write_all(picture).or_else(|error| self.encoder.finish().and(Err(error)));
        written.map_err(|error| self.out.failure(error))
    }

    /// Left and right, each from -1 to 1. A video that is given none has no sound track.
    pub fn push_sound(&mut self, samples: &[[f32; 2]]) -> Result<(), ExportError> {
        let bytes = |sample: &f32| ((sample * f32::from(i16::MAX)).round() as i16).to_le_bytes();
        let bytes = Vec::from_iter(samples.as_flattened().iter().flat_map(bytes));
        self.sound.write_all(&bytes).map_err(|error| self.out.failure(error))
    }

    /// `sound_rate` is in samples a second, if it has any.
    pub fn commit(mut self, sound_rate: Option<u32>) -> Result<(), ExportError> {
        self.encoder.finish().and(self.sound.flush()).map_err(|error| self.out.failure(error))?;
        let mut command = Ffmpeg::command();
        command.args(["-f", "nut", "-i"]).arg(address(&self.pictures)?);
        if let Some(rate) = sound_rate {
            command
                .args(format!("-f s16le -ac 2 -ar {rate} -i").split(' '))
                .arg(address(&self.sound)?);
        }
        command.args(JOINING.split(' ')).arg(address(&self.out)?);
        Ffmpeg::start(command)?.finish().map_err(|error| self.out.failure(error))?;
        self.out.commit()
    }
}

/// ffmpeg would take a relative path with a colon in it for that of a server.
fn address(file: &OutputFile) -> Result<PathBuf, ExportError> {
    std::path::absolute(file.draft_path()).map_err(|error| file.failure(error))
}

impl Ffmpeg {
    /// Without `-xerror` it calls it a success when the disk fills as it ends a file.
    fn command() -> Command {
        let mut command = Command::new("ffmpeg");
        command.args(["-v", "error", "-xerror", "-y"]);
        command
    }

    fn start(mut command: Command) -> Result<Self, ExportError> {
        let started = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn();
        let mut child = started.map_err(ExportError::NoFfmpeg)?;
        let said = child.stderr.take();
        let complaints = said.map(|said| std::thread::spawn(|| io::read_to_string(said)));
        Ok(Self { child, complaints })
    }

    /// Waiting closes the pipe, at which ffmpeg ends.
    fn finish(&mut self) -> io::Result<()> {
        let status = self.child.wait()?;
        let said = self.complaints.take().and_then(|it| it.join().ok()?.ok()).unwrap_or_default();
        if status.success() {
            return Ok(());
        }
        let reason = said.lines().next().map_or(status.to_string(), Into::into);
        Err(io::Error::other(format!("ffmpeg failed: {reason}")))
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
