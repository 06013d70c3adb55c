//! One machine's whole part in a game over a network, but for the socket and the clock: its guest, the host if it is here,
//! and the transport.

use std::net::SocketAddr;

use tabor_engine::lockstep::{
    GameVersion, Guest, Host, LobbyState, MAX_FILE_BYTES, Micros, PeerId, Proof, SECOND, Transmission,
};
use tabor_formats::diagnostic::Diagnostic;

use crate::quic::{Packet, Traffic, Transport, TransportEvent};
use crate::trust::Password;

const REDIAL: Micros = 5 * SECOND;

/// Who takes part.
#[derive(Clone, Default)]
pub struct Participant {
    pub version: GameVersion,
    pub name: String,
    pub observes: bool,
    pub password: Option<String>,
}

enum Role {
    Hosting(Box<Host>),
    Joined(HostConnection),
}

/// The line to the host. A handshake resends ever more slowly, so on a bad line a fresh one is the quicker way.
struct HostConnection {
    host: SocketAddr,
    line: PeerId,
    /// When the handshake last got on; nothing once the host has spoken.
    since: Option<Micros>,
}

impl HostConnection {
    fn redial(&mut self, now: Micros, transport: &mut Transport, guest: &mut Guest) {
        let most = if transport.traffic.received == 0 { 3 * REDIAL } else { 12 * REDIAL };
        if self.since.is_none_or(|since| now - since < REDIAL) || guest.end.is_some() {
            return;
        }
        transport.send(self.line, Transmission::Close("called again".into()));
        guest.hang_up();
        match (now < most).then(|| transport.dial(self.host).ok()).flatten() {
            Some(line) => {
                self.line = line;
                self.since = Some(now);
            }
            None => guest.disconnected("there is no answer; check the address, and that its UDP port is open"),
        }
    }
}

pub struct NetworkNode {
    pub guest: Guest,
    role: Role,
    transport: Transport,
    password: Option<Password>,
}

impl NetworkNode {
    fn new(participant: Participant, role: Role, transport: Transport) -> Self {
        let password = participant.password.as_deref().map(Password::new);
        Self {
            guest: Guest::new(participant.version, &participant.name, participant.observes),
            role,
            transport,
            password,
        }
    }

    pub fn hosting(participant: Participant, lobby: LobbyState) -> Result<Self, Diagnostic> {
        let mut host = Host::new(participant.version.clone(), lobby);
        host.connected(PeerId::OWNER, None);
        let transport =
            Transport::listening().map_err(|error| Diagnostic::new(format!("cannot host a game: {error}")))?;
        let mut node = Self::new(participant, Role::Hosting(host.into()), transport);
        node.guest.connected(Proof::default());
        Ok(node)
    }

    pub fn joining(participant: Participant, host: SocketAddr) -> Result<Self, Diagnostic> {
        let mut transport = Transport::new(None);
        let line = transport.dial(host).map_err(|error| Diagnostic::new(format!("cannot join {host}: {error}")))?;
        Ok(Self::new(participant, Role::Joined(HostConnection { host, line, since: Some(0) }), transport))
    }

    pub fn is_host(&self) -> bool {
        matches!(self.role, Role::Hosting(_))
    }

    pub fn traffic(&self) -> Traffic {
        self.transport.traffic
    }

    pub(crate) fn transport(&mut self) -> &mut Transport {
        &mut self.transport
    }

    /// Takes the packets that have come by `now`, which counts from its making, and gives those to be sent. Call it every
    /// few milliseconds.
    pub fn exchange(&mut self, now: Micros, packets: impl IntoIterator<Item = Packet>) -> Vec<Packet> {
        let Self { guest, role, transport, password } = self;
        let proof = |secret: &[u8; 32]| password.as_ref().map(|password| password.proof(secret));
        transport.advance(now);
        for packet in packets {
            transport.receive(packet);
        }
        guest.advance(now);
        match role {
            Role::Joined(call) => {
                call.redial(now, transport, guest);
                for (_, heard) in
                    transport.listen(|_| MAX_FILE_BYTES).into_iter().filter(|(line, _)| *line == call.line)
                {
                    call.since = matches!(heard, TransportEvent::Connected(_)).then_some(now);
                    match heard {
                        TransportEvent::Connected(secret) => guest.connected(proof(&secret).unwrap_or_default()),
                        TransportEvent::Message(bytes) => guest.receive(&bytes),
                        TransportEvent::Lost(cause) => guest.disconnected(&cause),
                    }
                }
                for parcel in guest.outbox.drain(..) {
                    transport.send(call.line, parcel);
                }
            }
            Role::Hosting(host) => {
                host.advance(now);
                for parcel in guest.outbox.drain(..) {
                    if let Transmission::Reliable(bytes) | Transmission::Unreliable(bytes) = parcel {
                        host.receive(PeerId::OWNER, &bytes);
                    }
                }
                for (id, heard) in transport.listen(|id| host.largest_message(id)) {
                    match heard {
                        TransportEvent::Connected(secret) => host.connected(id, proof(&secret)),
                        TransportEvent::Message(bytes) => host.receive(id, &bytes),
                        TransportEvent::Lost(cause) => host.disconnected(id, &cause),
                    }
                }
                for (id, parcel) in host.outbox.drain(..) {
                    match parcel {
                        _ if id != PeerId::OWNER => transport.send(id, parcel),
                        Transmission::Reliable(bytes) | Transmission::Unreliable(bytes) => guest.receive(&bytes),
                        Transmission::Close(cause) => guest.disconnected(&cause),
                    }
                }
            }
        }
        transport.flush()
    }
}
