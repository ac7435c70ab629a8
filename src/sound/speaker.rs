//! Sound as it happens. The device is opened and fed on a thread of its own, so that one that is
//! slow or missing holds nothing up.

use super::{Listener, Passage, Stereo, Synth, device};
use crate::world::State;
use std::sync::mpsc::{self, Receiver, SyncSender, TryRecvError, TrySendError};

/// So many passages may wait for the device.
const QUEUE: usize = 64;
/// A longer step in the world's time is a jump, and what lay between is not played.
const JUMP_S: f64 = 1.0;
/// When the world has stood still for this long it is paused, and engines stop.
const PAUSE_S: f32 = 0.3;

/// By default it is mute.
#[derive(Default)]
pub struct Speaker {
    passages: Option<SyncSender<Passage>>,
    before: Option<Listener>,
}

/// What a device plays.
pub(super) struct Feed {
    passages: Receiver<Passage>,
    synth: Synth,
    rate: f32,
    unfed_s: f32,
}

impl Speaker {
    /// Returns at once. With no device it stays silent.
    pub fn open() -> Self {
        let (sender, passages) = mpsc::sync_channel(QUEUE);
        let feed =
            |rate| Feed { passages, synth: Synth::new(rate), rate: rate as f32, unfed_s: 0.0 };
        std::thread::spawn(|| device::play(feed));
        Self { passages: Some(sender), before: None }
    }

    /// Call it for each frame.
    pub fn hear(&mut self, state: &State, now: Listener) {
        let step_s = self.before.map(|before| now.time - before.time);
        let Some(passages) = self.passages.as_ref().filter(|_| step_s != Some(0.0)) else { return };
        let before =
            self.before.replace(now).filter(|it| (0.0..JUMP_S).contains(&(now.time - it.time)));
        let sent = passages.try_send(Passage::between(before.as_ref(), &now, state));
        if let Err(TrySendError::Disconnected(_)) = sent {
            self.passages = None;
        }
    }
}

impl Feed {
    /// The next so many samples, until the speaker is dropped.
    pub fn samples(&mut self, count: usize) -> Option<Vec<Stereo>> {
        loop {
            match self.passages.try_recv() {
                Ok(passage) => self.synth.hear(passage),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => return None,
            }
            self.unfed_s = 0.0;
        }
        if self.unfed_s > PAUSE_S {
            self.synth.stop_engines();
        }
        self.unfed_s += count as f32 / self.rate;
        Some(self.synth.play(count))
    }
}
