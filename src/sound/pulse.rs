//! The device on Linux: a PulseAudio server, or PipeWire in its place. Speaking its protocol
//! directly needs no library at build time or at run time.

use super::speaker::Feed;
use super::{RATE, Stereo};
use pulseaudio::protocol::{self, Command, CommandReply};
use std::io::BufReader;
use std::os::unix::net::UnixStream;

/// What the server keeps in hand. With less it runs dry while software drawing has every core.
const LATENCY_MS: u32 = 70;
const SAMPLE_BYTES: u32 = size_of::<Stereo>() as u32;

struct Server {
    socket: BufReader<UnixStream>,
    version: u16,
}

/// Plays the feed that is made for the device's rate, until either ends.
pub(super) fn play(feed: impl FnOnce(u32) -> Feed) -> Option<()> {
    let mut server = Server::connect()?;
    let stream: protocol::CreatePlaybackStreamReply =
        server.ask(Command::CreatePlaybackStream(stream()))?;
    let (mut feed, mut wanted_bytes) = (feed(RATE), stream.requested_bytes);
    loop {
        let samples = feed.samples((wanted_bytes / SAMPLE_BYTES) as usize)?;
        let bytes = Vec::from_iter(samples.as_flattened().iter().flat_map(|it| it.to_le_bytes()));
        protocol::write_memblock(server.socket.get_mut(), stream.channel, &bytes, 0).ok()?;
        wanted_bytes = server.next_request()?;
    }
}

fn stream() -> protocol::PlaybackStreamParams {
    let target_length = RATE * LATENCY_MS / 1000 * SAMPLE_BYTES;
    protocol::PlaybackStreamParams {
        sample_spec: protocol::SampleSpec {
            format: protocol::SampleFormat::Float32Le,
            channels: 2,
            sample_rate: RATE,
        },
        channel_map: protocol::ChannelMap::stereo(),
        buffer_attr: protocol::stream::BufferAttr { target_length, ..Default::default() },
        flags: protocol::stream::StreamFlags { adjust_latency: true, ..Default::default() },
        sink_name: Some(protocol::DEFAULT_SINK.to_owned()),
        props: named(protocol::Prop::MediaName),
        ..Default::default()
    }
}

fn named(prop: protocol::Prop) -> protocol::Props {
    let mut props = protocol::Props::new();
    props.set(prop, c"Sandtable");
    props
}

impl Server {
    fn connect() -> Option<Self> {
        let socket = BufReader::new(UnixStream::connect(pulseaudio::socket_path_from_env()?).ok()?);
        let mut server = Self { socket, version: protocol::MAX_VERSION };
        // The server knows its own user's programs by this.
        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
        let greeting = protocol::AuthParams {
            version: server.version,
            supports_shm: false,
            supports_memfd: false,
            cookie: cookie.unwrap_or(vec![0; 256]),
        };
        server.version =
            server.ask::<protocol::AuthReply>(Command::Auth(greeting))?.version.min(server.version);
        let name = Command::SetClientName(named(protocol::Prop::ApplicationName));
        server.ask::<protocol::SetClientNameReply>(name).map(|_| server)
    }

    fn ask<Reply: CommandReply>(&mut self, command: Command) -> Option<Reply> {
        protocol::write_command_message(self.socket.get_mut(), 0, &command, self.version).ok()?;
        Some(protocol::read_reply_message(&mut self.socket, self.version).ok()?.1)
    }

    /// Waits until it asks for so many more bytes. What else it has to tell is of no account.
    fn next_request(&mut self) -> Option<u32> {
        loop {
            match protocol::read_command_message(&mut self.socket, self.version).ok()?.1 {
                Command::Request(request) => return Some(request.length),
                Command::PlaybackStreamKilled(_) => return None,
                _ => {}
            }
        }
    }
}
