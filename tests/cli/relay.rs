//! A bad line on loopback, between one guest and the host.

use std::net::{SocketAddr, UdpSocket};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// It stops when it is dropped.
pub struct Relay {
    pub address: String,
    _life: Arc<()>,
}

impl Relay {
    /// It loses a tenth of the packets, doubles a twentieth, and holds each for 10 to 40 ms.
    pub fn to(host: &str, seed: u64) -> Self {
        let host = host.parse::<SocketAddr>().unwrap();
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        socket.set_read_timeout(Some(Duration::from_millis(4))).unwrap();
        let relay = Self { address: socket.local_addr().unwrap().to_string(), _life: Arc::new(()) };
        let life = Arc::downgrade(&relay._life);
        let mut rng = fastrand::Rng::with_seed(seed);
        std::thread::spawn(move || {
            let mut guest = host;
            let mut held = Vec::new();
            let mut buffer = [0; 2048];
            while life.strong_count() > 0 {
                if let Ok((len, from)) = socket.recv_from(&mut buffer) {
                    guest = if from == host { guest } else { from };
                    for _ in 0..[0, 0, 2].get(rng.usize(..20)).copied().unwrap_or(1) {
                        let due = Instant::now() + Duration::from_millis(rng.u64(10..40));
                        held.push((due, if from == host { guest } else { host }, buffer[..len].to_vec()));
                    }
                }
                for (_, to, bytes) in held.extract_if(.., |(due, ..)| *due <= Instant::now()) {
                    _ = socket.send_to(&bytes, to);
                }
            }
        });
        relay
    }
}
