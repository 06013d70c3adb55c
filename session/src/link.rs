//! A node on a real socket and the real clock. It has a thread of its own, so that a slow frame or a long load looks
//! like neither a bad ping nor a lost player.

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use tabor_engine::lockstep::{LobbyState, Micros};
use tabor_formats::diagnostic::Diagnostic;

use crate::{NetworkNode, Participant};

const NAP: Duration = Duration::from_millis(2);
/// So that a flood cannot keep the game's own packets from going out.
const MAX_PACKETS_AT_ONCE: usize = 2048;
/// How long a host stays for the end of the game to reach everyone, and how long a machine stays to say goodbye.
const LINGER: Duration = Duration::from_secs(5);
const FAREWELL: Duration = Duration::from_millis(250);

type SharedNode = Arc<Mutex<NetworkNode>>;

fn lock(node: &SharedNode) -> MutexGuard<'_, NetworkNode> {
    node.lock().unwrap_or_else(PoisonError::into_inner)
}

struct NetworkThread {
    socket: UdpSocket,
    node: SharedNode,
    began: Instant,
}

impl NetworkThread {
    fn run_while(&self, goes_on: impl Fn() -> bool) {
        let mut buffer = [0; 2048];
        while goes_on() {
            // An error is at worst a lost packet, which the transport makes up for.
            let mut receive =
                || self.socket.recv_from(&mut buffer).ok().map(|(len, from)| (from, buffer[..len].to_vec()));
            let packets: Vec<_> = std::iter::from_fn(&mut receive).take(MAX_PACKETS_AT_ONCE).collect();
            let outgoing = lock(&self.node).exchange(self.began.elapsed().as_micros() as Micros, packets);
            for (to, bytes) in outgoing {
                _ = self.socket.send_to(&bytes, to);
            }
            std::thread::sleep(NAP);
        }
    }

    fn wind_down(&self, most: Duration, is_thorough: bool) {
        let start = Instant::now();
        self.run_while(|| start.elapsed() < most && !lock(&self.node).transport().is_closed(is_thorough));
    }

    fn run(self, is_wanted: &AtomicBool) {
        self.run_while(|| is_wanted.load(Ordering::Relaxed));
        if lock(&self.node).guest.end == Some(Ok(())) {
            self.wind_down(LINGER, false);
        }
        let is_host = lock(&self.node).is_host();
        lock(&self.node).transport().close_all(if is_host { "the host has left" } else { "left the game" });
        self.wind_down(FAREWELL, true);
    }
}

/// Dropping it takes leave.
pub struct Link {
    node: SharedNode,
    /// Where the host is, if there is a socket.
    pub address: Option<SocketAddr>,
    thread_state: Option<(Arc<AtomicBool>, JoinHandle<()>)>,
}

impl Link {
    /// With no socket: its owner calls [`NetworkNode::exchange`].
    pub fn without_socket(node: Arc<Mutex<NetworkNode>>) -> Self {
        Self { node, address: None, thread_state: None }
    }

    fn open(node: NetworkNode, local: SocketAddr, host: Option<SocketAddr>) -> std::io::Result<Self> {
        let socket = UdpSocket::bind(local)?;
        let node = Arc::new(Mutex::new(node));
        let is_wanted = Arc::new(AtomicBool::new(true));
        socket.set_nonblocking(true)?;
        let address = host.map_or_else(|| socket.local_addr(), Ok)?;
        let thread_state = NetworkThread { socket, node: node.clone(), began: Instant::now() };
        let flag = is_wanted.clone();
        let thread = std::thread::Builder::new().name("network".into()).spawn(move || thread_state.run(&flag))?;
        Ok(Self { node, address: Some(address), thread_state: Some((is_wanted, thread)) })
    }

    /// It listens on `address` and nowhere else.
    pub fn host(address: SocketAddr, participant: Participant, lobby: LobbyState) -> Result<Self, Diagnostic> {
        Self::open(NetworkNode::hosting(participant, lobby)?, address, None)
            .map_err(|error| Diagnostic::new(format!("cannot listen on {address}: {error}")))
    }

    pub fn join(host: SocketAddr, participant: Participant) -> Result<Self, Diagnostic> {
        let local = match host {
            _ if host.ip().is_loopback() => host.ip(),
            SocketAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
            SocketAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
        };
        Self::open(NetworkNode::joining(participant, host)?, (local, 0).into(), Some(host))
            .map_err(|error| Diagnostic::new(format!("cannot join {host}: {error}")))
    }

    /// Hold it only briefly.
    pub fn node(&self) -> MutexGuard<'_, NetworkNode> {
        lock(&self.node)
    }

    /// Another door to the same node.
    pub(crate) fn shared(&self) -> Self {
        Self::without_socket(self.node.clone())
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        if let Some((is_wanted, thread)) = self.thread_state.take() {
            is_wanted.store(false, Ordering::Relaxed);
            _ = thread.join();
        }
    }
}
