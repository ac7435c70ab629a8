//! The sockets of an exercise. A thread for each that listens does nothing but copy datagrams into
//! a queue, so the system's buffer is emptied however long a tick takes.

use super::Datagrams;
use socket2::{Domain, Protocol, Socket, Type};
use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

/// A second of 50,000 entity states. What comes while so much waits is dropped and counted.
const MOST_WAITING_BYTES: usize = 8 << 20;
/// The system may give less: on Linux, `net.core.rmem_max`.
const BUFFER_BYTES: usize = 4 << 20;
/// A thread sees within this time that it is no longer wanted.
const PATIENCE: Duration = Duration::from_millis(100);
const LOOPBACK_BROADCAST: Ipv4Addr = Ipv4Addr::new(127, 255, 255, 255);

#[derive(Clone, Copy, Debug)]
pub struct Addresses {
    pub send: SocketAddr,
    pub listen: Option<SocketAddr>,
}

/// What has come, and how many more there was no room for.
type Queue = Mutex<(Datagrams, u64)>;

pub struct Link {
    sender: UdpSocket,
    to: SocketAddr,
    queue: Arc<Queue>,
}

fn anywhere(like: IpAddr) -> IpAddr {
    if like.is_ipv4() { Ipv4Addr::UNSPECIFIED.into() } else { Ipv6Addr::UNSPECIFIED.into() }
}

impl Addresses {
    pub fn listening(&self) -> SocketAddr {
        let ip = self.send.ip();
        let usual = if ip.is_loopback() || ip.is_multicast() { ip } else { anywhere(ip) };
        self.listen.unwrap_or(SocketAddr::new(usual, self.send.port()))
    }

    /// The address of the interface that a group is joined on, which may be left to the system.
    fn interface(&self) -> IpAddr {
        match self.listening().ip() {
            ip if ip == LOOPBACK_BROADCAST => Ipv4Addr::LOCALHOST.into(),
            ip if ip.is_multicast() => anywhere(ip),
            ip => ip,
        }
    }

    fn listeners(&self) -> io::Result<Vec<Socket>> {
        let (own, mut sockets) = (self.listening(), Vec::new());
        let at = |ip: IpAddr| SocketAddr::new(ip, own.port());
        if let Some(group) = [own.ip(), self.send.ip()].into_iter().find(IpAddr::is_multicast) {
            // Only Unix binds a socket to a group, which keeps all else from it.
            let socket = listener(at(if cfg!(unix) { group } else { self.interface() }))?;
            match (group, self.interface()) {
                (IpAddr::V4(group), IpAddr::V4(on)) => socket.join_multicast_v4(&group, &on)?,
                (IpAddr::V6(group), _) => socket.join_multicast_v6(&group, 0)?,
                _ => return Err(io::Error::other("an IPv4 group needs an IPv4 interface")),
            }
            #[cfg(target_os = "linux")]
            if group.is_ipv4() {
                socket.set_multicast_all_v4(false)?;
            }
            return Ok(vec![socket]);
        }
        sockets.push(listener(own)?);
        // A socket on loopback hears either broadcasts or what is sent to it alone. A peer may do either.
        if own.ip().is_loopback() && own.is_ipv4() {
            let other = if own.ip() == LOOPBACK_BROADCAST {
                Ipv4Addr::LOCALHOST
            } else {
                LOOPBACK_BROADCAST
            };
            sockets.extend(listener(at(other.into())));
        }
        Ok(sockets)
    }

    fn sender(&self) -> io::Result<Socket> {
        let (socket, to) = (udp(self.send)?, self.send.ip());
        let from = match (to, self.interface()) {
            (IpAddr::V4(_), IpAddr::V4(interface)) if to.is_multicast() => {
                socket.set_multicast_if_v4(&interface)?;
                interface.into()
            }
            (IpAddr::V4(_), _) if to.is_loopback() => Ipv4Addr::LOCALHOST.into(),
            _ if to.is_loopback() => to,
            _ => anywhere(to),
        };
        // A network's own broadcast address looks like any other.
        socket.set_broadcast(to.is_ipv4())?;
        socket.set_nonblocking(true)?;
        _ = socket.set_send_buffer_size(BUFFER_BYTES);
        socket.bind(&SocketAddr::new(from, 0).into())?;
        Ok(socket)
    }
}

fn udp(address: SocketAddr) -> io::Result<Socket> {
    Socket::new(Domain::for_address(address), Type::DGRAM, Some(Protocol::UDP))
}

/// It shares its port with other programs.
fn listener(address: SocketAddr) -> io::Result<Socket> {
    let socket = udp(address)?;
    socket.set_reuse_address(true)?;
    #[cfg(unix)]
    socket.set_reuse_port(true)?;
    _ = socket.set_recv_buffer_size(BUFFER_BYTES);
    socket.set_read_timeout(Some(PATIENCE))?;
    socket.bind(&address.into())?;
    Ok(socket)
}

impl Link {
    pub fn open(addresses: &Addresses) -> io::Result<Self> {
        let (sender, queue) = (UdpSocket::from(addresses.sender()?), Arc::default());
        for socket in addresses.listeners()? {
            let (queue, sender) = (Arc::downgrade(&queue), sender.try_clone()?);
            std::thread::Builder::new().spawn(move || listen(&socket.into(), &sender, &queue))?;
        }
        Ok(Self { sender, to: addresses.send, queue })
    }

    /// It never waits.
    pub fn send(&self, datagram: &[u8]) -> io::Result<()> {
        self.sender.send_to(datagram, self.to).map(drop)
    }

    /// What has come since the last call, and how many more datagrams there was no room for.
    pub fn take(&self) -> (Datagrams, u64) {
        std::mem::take(&mut *self.queue.lock().expect("no listener panics"))
    }
}

/// Of the programs that share a port, only one gets what is sent to 127.0.0.1. If that is the one
/// that sent it, it broadcasts it on loopback for the others.
fn listen(socket: &UdpSocket, sender: &UdpSocket, queue: &Weak<Queue>) {
    let shared = socket.local_addr().ok().filter(|own| own.ip() == Ipv4Addr::LOCALHOST);
    let relay = sender.local_addr().ok().zip(shared.map(|own| (LOOPBACK_BROADCAST, own.port())));
    let mut buffer = vec![0; u16::MAX.into()];
    loop {
        let received = socket.recv_from(&mut buffer);
        let Some(queue) = queue.upgrade() else { return };
        let Ok((length, from)) = received else { continue };
        if let Some((_, everyone)) = relay.filter(|&(ourselves, _)| from == ourselves) {
            _ = sender.send_to(&buffer[..length], everyone);
            continue;
        }
        let (waiting, dropped) = &mut *queue.lock().expect("no taker panics");
        if waiting.memory_bytes() < MOST_WAITING_BYTES {
            waiting.push(&buffer[..length]);
        } else {
            *dropped += 1;
        }
    }
}
