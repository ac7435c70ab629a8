//! The device on Windows and macOS, through `cpal`.

use super::speaker::Feed;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use std::sync::mpsc;

/// Plays the feed that is made for the device's rate, until the feed ends.
pub(super) fn play(feed: impl FnOnce(u32) -> Feed) -> Option<()> {
    let device = cpal::default_host().default_output_device()?;
    let config = device.default_output_config().ok()?.config();
    let (channels, mut feed) = (usize::from(config.channels), feed(config.sample_rate));
    let (end, ended) = mpsc::sync_channel(1);
    let fill = move |out: &mut [f32], _: &cpal::OutputCallbackInfo| {
        out.fill(0.0);
        let Some(samples) = feed.samples(out.len() / channels) else {
            _ = end.try_send(());
            return;
        };
        for (speakers, [left, right]) in out.chunks_mut(channels).zip(samples) {
            match speakers {
                [first, second, ..] => (*first, *second) = (left, right),
                alone => alone.fill(left.midpoint(right)),
            }
        }
    };
    let stream = device.build_output_stream(config, fill, drop, None).ok()?;
    stream.play().ok()?;
    ended.recv().ok()
}
