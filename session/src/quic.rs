//! The transport: QUIC, with letters on one stream each way and beats as datagrams. Packets and the time come from outside.

use std::collections::{BTreeMap, VecDeque};
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use quinn_proto::{
    AckFrequencyConfig, ClientConfig, Connection, ConnectionError, ConnectionHandle, DatagramEvent, Dir, Endpoint,
    EndpointConfig, Event, Incoming, RandomConnectionIdGenerator, ServerConfig, StreamId, TransportConfig, VarInt,
};
use tabor_engine::lockstep::{MAX_FILE_BYTES, Micros, PeerId, Transmission};
use tabor_formats::internal::{Reader, Writer};

use crate::congestion::CubicWithFloorConfig;
use crate::trust::{self, SetupError};

/// Past the first, a newcomer must show that its address is its own; past the second it is turned away.
const CROWDED: usize = 24;
const MAX_LINES: usize = 64;
/// Of IPv4 and UDP.
const HEADER_BYTES: u64 = 28;
const MAX_LENGTH: usize = 5;

pub type Packet = (SocketAddr, Vec<u8>);

/// In bytes on the wire.
#[derive(Clone, Copy, Debug, Default)]
pub struct Traffic {
    pub sent: u64,
    pub received: u64,
}

pub enum TransportEvent {
    /// With the connection's own secret.
    Connected([u8; 32]),
    Message(Vec<u8>),
    Lost(String),
}

struct PeerConnection {
    id: PeerId,
    connection: Connection,
    incoming: Option<StreamId>,
    outgoing: Option<StreamId>,
    unread: Vec<u8>,
    unsent: VecDeque<u8>,
}

pub struct Transport {
    endpoint: Endpoint,
    lines: BTreeMap<ConnectionHandle, PeerConnection>,
    last_id: usize,
    epoch: Instant,
    now: Instant,
    outgoing: Vec<Packet>,
    pub traffic: Traffic,
}

fn tuning() -> Arc<TransportConfig> {
    // Beats go both ways anyway, so acknowledgements can wait for one and need no packets of their own.
    let mut acks = AckFrequencyConfig::default();
    acks.ack_eliciting_threshold(VarInt::from_u32(8)).max_ack_delay(Some(Duration::from_millis(200)));
    let mut config = TransportConfig::default();
    config
        .ack_frequency_config(Some(acks))
        .congestion_controller_factory(Arc::new(CubicWithFloorConfig))
        // The protocol minds silence itself.
        .max_idle_timeout(Some(VarInt::from_u32(90_000).into()))
        .initial_rtt(Duration::from_millis(250))
        .max_concurrent_bidi_streams(VarInt::from_u32(0))
        .max_concurrent_uni_streams(VarInt::from_u32(1))
        // An old beat is of no use, so few wait when the line is full.
        .datagram_send_buffer_size(400)
        .datagram_receive_buffer_size(Some(64 << 10));
    config.into()
}

fn cause_of(error: ConnectionError) -> String {
    match error {
        ConnectionError::ApplicationClosed(close) => String::from_utf8_lossy(&close.reason).into(),
        ConnectionError::TimedOut => "the connection was lost".into(),
        other => format!("the connection failed: {other}"),
    }
}

impl PeerConnection {
    fn close(&mut self, now: Instant, cause: &str) {
        self.connection.close(now, VarInt::from_u32(0), cause.as_bytes().to_vec().into());
    }

    fn read_stream(&mut self) {
        self.incoming = self.incoming.or_else(|| self.connection.streams().accept(Dir::Uni));
        let Some(mut stream) = self.incoming.map(|id| self.connection.recv_stream(id)) else { return };
        let Ok(mut chunks) = stream.read(true) else { return };
        while let Ok(Some(chunk)) = chunks.next(usize::MAX) {
            self.unread.extend(chunk.bytes);
        }
        // Whatever is to be sent is asked for after this anyway.
        _ = chunks.finalize();
    }

    /// A letter is a length and so many bytes.
    fn take_messages(&mut self, largest: usize, heard: &mut Vec<TransportEvent>) {
        let mut rest = &self.unread[..];
        loop {
            let mut reader = Reader::new(rest);
            let letter = match reader.varint() {
                Ok(len) if len as usize <= largest => reader.bytes(len as usize).ok(),
                Err(_) if rest.len() < MAX_LENGTH => None,
                _ => return heard.push(TransportEvent::Lost("a message was too long".into())),
            };
            let Some(letter) = letter else { break };
            heard.push(TransportEvent::Message(letter.to_vec()));
            rest = reader.rest();
        }
        self.unread.drain(..self.unread.len() - rest.len());
    }

    fn listen(&mut self, largest: usize) -> Vec<TransportEvent> {
        let mut heard = Vec::new();
        let mut lost = None;
        while let Some(event) = self.connection.poll() {
            match event {
                Event::Connected => heard.extend(trust::secret_of(&self.connection).map(TransportEvent::Connected)),
                Event::ConnectionLost { reason } => lost = Some(TransportEvent::Lost(cause_of(reason))),
                _ => {}
            }
        }
        if !self.connection.is_handshaking() && (lost.is_some() || !self.connection.is_closed()) {
            self.read_stream();
            self.take_messages(largest, &mut heard);
            heard.extend(
                std::iter::from_fn(|| self.connection.datagrams().recv())
                    .map(|beat| TransportEvent::Message(beat.into())),
            );
            if self.unsent.len() > 2 * MAX_FILE_BYTES {
                heard.push(TransportEvent::Lost("nothing gets through".into()));
            }
        }
        heard.extend(lost);
        heard
    }

    fn write_stream(&mut self) {
        while !self.unsent.is_empty() {
            self.outgoing = self.outgoing.or_else(|| self.connection.streams().open(Dir::Uni));
            let write = |id| self.connection.send_stream(id).write(self.unsent.as_slices().0).ok();
            let Some(written) = self.outgoing.and_then(write) else { return };
            self.unsent.drain(..written);
        }
    }
}

impl Transport {
    /// With no `server` it only dials.
    pub fn new(server: Option<ServerConfig>) -> Self {
        let mut config = EndpointConfig::default();
        // Each packet carries one, and there are few lines to tell apart.
        config.cid_generator(|| Box::new(RandomConnectionIdGenerator::new(4)));
        let endpoint = Endpoint::new(config.into(), server.map(Arc::new), false, None);
        let now = Instant::now();
        Self {
            endpoint,
            lines: BTreeMap::new(),
            last_id: PeerId::OWNER.0,
            epoch: now,
            now,
            outgoing: Default::default(),
            traffic: Traffic::default(),
        }
    }

    pub fn listening() -> Result<Self, SetupError> {
        let mut config = ServerConfig::with_crypto(Arc::new(trust::for_host()?));
        config.transport_config(tuning());
        Ok(Self::new(Some(config)))
    }

    pub fn dial(&mut self, host: SocketAddr) -> Result<PeerId, SetupError> {
        let mut config = ClientConfig::new(Arc::new(trust::for_guest()?));
        config.transport_config(tuning());
        let line = self.endpoint.connect(self.now, config, host, "tabor")?;
        Ok(self.add(line))
    }

    fn add(&mut self, (handle, connection): (ConnectionHandle, Connection)) -> PeerId {
        self.last_id += 1;
        let id = PeerId(self.last_id);
        self.lines.insert(
            handle,
            PeerConnection {
                id,
                connection,
                incoming: None,
                outgoing: None,
                unread: Vec::new(),
                unsent: VecDeque::new(),
            },
        );
        id
    }

    pub fn advance(&mut self, now: Micros) {
        self.now = self.epoch + Duration::from_micros(now.max(0) as u64);
    }

    fn answer(&mut self, incoming: Incoming, reply: &mut Vec<u8>) {
        if self.lines.len() >= MAX_LINES {
            _ = self.endpoint.refuse(incoming, reply);
        } else if self.lines.len() >= CROWDED && !incoming.remote_address_validated() {
            _ = self.endpoint.retry(incoming, reply).map_err(|error| self.endpoint.ignore(error.into_incoming()));
        } else if let Ok(line) = self.endpoint.accept(incoming, self.now, reply, None) {
            self.add(line);
        }
    }

    pub fn receive(&mut self, (from, bytes): Packet) {
        let mut reply = Vec::new();
        self.traffic.received += bytes.len() as u64 + HEADER_BYTES;
        match self.endpoint.handle(self.now, from, None, None, bytes[..].into(), &mut reply) {
            Some(DatagramEvent::ConnectionEvent(handle, event)) => {
                self.lines.get_mut(&handle).map(|line| line.connection.handle_event(event)).unwrap_or_default()
            }
            Some(DatagramEvent::NewConnection(incoming)) => self.answer(incoming, &mut reply),
            Some(DatagramEvent::Response(_)) | None => {}
        }
        if !reply.is_empty() {
            self.outgoing.push((from, reply));
        }
    }

    /// `largest` says how long a letter each may send.
    pub fn listen(&mut self, largest: impl Fn(PeerId) -> usize) -> Vec<(PeerId, TransportEvent)> {
        let mut all = Vec::new();
        for line in self.lines.values_mut() {
            if line.connection.poll_timeout().is_some_and(|due| due <= self.now) {
                line.connection.handle_timeout(self.now);
            }
            all.extend(line.listen(largest(line.id)).into_iter().map(|heard| (line.id, heard)));
        }
        all
    }

    pub fn send(&mut self, id: PeerId, parcel: Transmission) {
        let Some(line) = self.lines.values_mut().find(|line| line.id == id) else { return };
        match parcel {
            Transmission::Reliable(bytes) => {
                let mut framed = Vec::new();
                framed.blob(bytes);
                line.unsent.extend(framed);
            }
            Transmission::Unreliable(bytes) => _ = line.connection.datagrams().send(bytes.into(), true),
            Transmission::Close(cause) => line.close(self.now, &cause),
        }
    }

    pub fn close_all(&mut self, cause: &str) {
        for line in self.lines.values_mut() {
            line.close(self.now, cause);
        }
    }

    /// Whether all that have come are closed; and with `is_thorough`, whether the other ends must know that by now.
    pub fn is_closed(&self, is_thorough: bool) -> bool {
        self.lines.values().all(|line| line.connection.is_closed() && !is_thorough)
    }

    pub fn flush(&mut self) -> Vec<Packet> {
        for (&handle, line) in &mut self.lines {
            line.write_stream();
            while let Some(event) = line.connection.poll_endpoint_events() {
                if let Some(event) = self.endpoint.handle_event(handle, event) {
                    line.connection.handle_event(event);
                }
            }
            let mut bytes = Vec::new();
            while let Some(transmit) = line.connection.poll_transmit(self.now, 1, &mut bytes) {
                self.outgoing.push((transmit.destination, std::mem::take(&mut bytes)));
            }
        }
        self.lines.retain(|_, line| !line.connection.is_drained());
        self.traffic.sent += self.outgoing.iter().map(|(_, bytes)| bytes.len() as u64 + HEADER_BYTES).sum::<u64>();
        std::mem::take(&mut self.outgoing)
    }
}
