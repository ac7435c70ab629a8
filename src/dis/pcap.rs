//! The UDP datagrams in a pcap or pcapng file, with their times.

use etherparse::defrag::IpDefragPool;
use etherparse::{EtherType, IpNumber, SlicedPacket, TransportSlice, UdpSlice};
use pcap_parser::{Block, Linktype, PcapBlockOwned, PcapError};
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

/// No packet, with its options, is larger.
const BUFFER_BYTES: usize = 1 << 20;
/// The pieces of a datagram are given up on after so many pieces of others.
const PATIENCE: u64 = 256;

#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", path.display())]
pub struct CaptureError {
    pub path: PathBuf,
    pub fault: Fault,
}

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("cannot read it: {0}")]
    Io(#[from] io::Error),
    #[error(
        "it is not a pcap or pcapng file\n  if it is compressed, unpack it; `editcap` converts other kinds of capture"
    )]
    NotACapture,
    #[error(
        "none of its {packets} packets holds DIS\n  DIS is read from UDP on any port, over Ethernet, loopback, Linux's `any` or raw IP"
    )]
    NoDis { packets: u64 },
    #[error(
        "its packets span {span_s:.0} s, and a capture may span at most {most_s} s\n  cut out the part that you want with `editcap -A TIME -B TIME`"
    )]
    TooLong { span_s: f64, most_s: f64 },
}

/// How far a file was read.
pub struct Extent {
    pub packets: u64,
    /// Whether it is cut short or damaged after those.
    pub is_broken: bool,
}

#[derive(Clone, Copy)]
struct Interface {
    link: Linktype,
    units_per_s: u64,
    offset_s: i64,
}

pub fn is_capture(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["pcap", "pcapng", "cap"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// Hands each datagram to `take`, with its time in seconds.
pub fn read(path: &Path, mut take: impl FnMut(f64, &[u8])) -> Result<Extent, Fault> {
    let reader = pcap_parser::create_reader(BUFFER_BYTES, File::open(path)?);
    let mut reader = reader.map_err(|_| Fault::NotACapture)?;
    let (mut interfaces, mut pieces) = (Vec::new(), Pieces::default());
    let (mut packets, mut time) = (0, 0.0);
    loop {
        match reader.next() {
            Ok((length, block)) => {
                if let Some((link, stamp, frame)) = frame_of(block, &mut interfaces) {
                    (packets, time) = (packets + 1, stamp.unwrap_or(time));
                    if let Some(packet) = unwrapped(link, frame) {
                        pieces.add(&packet, |datagram| take(time, datagram));
                    }
                }
                reader.consume(length);
            }
            Err(PcapError::Incomplete(_)) => {
                let was_spent = reader.reader_exhausted();
                if was_spent || reader.refill().is_err() {
                    return Ok(Extent { packets, is_broken: true });
                }
            }
            Err(error) => {
                return Ok(Extent { packets, is_broken: !matches!(error, PcapError::Eof) });
            }
        }
    }
}

/// The frame in a block, with its time if it has one. Other blocks tell of the `interfaces`.
fn frame_of<'a>(
    block: PcapBlockOwned<'a>,
    interfaces: &mut Vec<Interface>,
) -> Option<(Linktype, Option<f64>, &'a [u8])> {
    match block {
        PcapBlockOwned::LegacyHeader(header) => {
            let units_per_s =
                if header.is_nanosecond_precision() { 1_000_000_000 } else { 1_000_000 };
            interfaces.push(Interface { link: header.network, units_per_s, offset_s: 0 });
        }
        PcapBlockOwned::Legacy(packet) => {
            let Interface { link, units_per_s, .. } = *interfaces.first()?;
            let time = f64::from(packet.ts_sec) + f64::from(packet.ts_usec) / units_per_s as f64;
            return Some((link, Some(time), packet.data));
        }
        PcapBlockOwned::NG(Block::SectionHeader(_)) => interfaces.clear(),
        PcapBlockOwned::NG(Block::InterfaceDescription(it)) => {
            let (base, power): (u64, _) =
                (if it.if_tsresol < 128 { 10 } else { 2 }, it.if_tsresol % 128);
            let units_per_s = base.saturating_pow(power.into());
            interfaces.push(Interface { link: it.linktype, units_per_s, offset_s: it.if_tsoffset });
        }
        PcapBlockOwned::NG(Block::EnhancedPacket(packet)) => {
            let Interface { link, units_per_s, offset_s } =
                *interfaces.get(packet.if_id as usize)?;
            let units = u64::from(packet.ts_high) << 32 | u64::from(packet.ts_low);
            return Some((
                link,
                Some(offset_s as f64 + units as f64 / units_per_s as f64),
                packet.data,
            ));
        }
        PcapBlockOwned::NG(Block::SimplePacket(packet)) => {
            return Some((interfaces.first()?.link, None, packet.data));
        }
        PcapBlockOwned::NG(_) => {}
    }
    None
}

fn unwrapped(link: Linktype, frame: &[u8]) -> Option<SlicedPacket<'_>> {
    let typed = |type_at: usize, payload_at: usize| {
        let ether_type = EtherType(u16::from_be_bytes(*frame.get(type_at..)?.first_chunk()?));
        SlicedPacket::from_ether_type(ether_type, frame.get(payload_at..)?).ok()
    };
    match link {
        Linktype::ETHERNET => typed(12, 14),
        Linktype::LINUX_SLL => typed(14, 16),
        Linktype::LINUX_SLL2 => typed(0, 20),
        Linktype::NULL | Linktype::LOOP => SlicedPacket::from_ip(frame.get(4..)?).ok(),
        Linktype::RAW | Linktype::IPV4 | Linktype::IPV6 => SlicedPacket::from_ip(frame).ok(),
        _ => None,
    }
}

/// Datagrams that were too long for one packet, as a large bundle is.
#[derive(Default)]
struct Pieces {
    pool: IpDefragPool<u64>,
    count: u64,
}

impl Pieces {
    /// `take` gets the datagram that a packet holds or completes.
    fn add(&mut self, packet: &SlicedPacket, take: impl FnOnce(&[u8])) {
        if let Some(TransportSlice::Udp(udp)) = &packet.transport {
            return take(udp.payload());
        }
        if !packet.is_ip_payload_fragmented() {
            return;
        }
        self.count += 1;
        self.pool.retain(|&begun| self.count - begun < PATIENCE);
        if let Ok(Some(whole)) = self.pool.process_sliced_packet(packet, self.count, ()) {
            if let (IpNumber::UDP, Ok(udp)) =
                (whole.ip_number, UdpSlice::from_slice(&whole.payload))
            {
                take(udp.payload());
            }
            self.pool.return_buf(whole);
        }
    }
}
