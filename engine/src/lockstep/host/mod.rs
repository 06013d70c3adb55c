//! The host: who is connected, what each may send, and how much.

mod checks;
mod dismissal;
mod seating;
mod sequence;

use std::collections::BTreeMap;

use self::checks::Checks;
use self::sequence::TurnSchedule;
use super::wire::{MAX_MESSAGE_BYTES, ToGuest, decode, encode, engine_in};
use super::{
    GameVersion, LobbyState, MAX_FILE_BYTES, MILLISECOND, Micros, Proof, SECOND, ToHost, Transmission, silence,
};
use crate::PlayerId;
use crate::lockstep::host::dismissal::Dismissal;

/// Each message costs one, with more for its size. A peer earns so many a second, and can save up so many.
const ALLOWANCE: Micros = 100;
const SAVINGS: Micros = 600;
const BYTES_PER_COST: usize = 256;
const UNITS_PER_COST: usize = 2000;
const CHAT_COST: usize = 20;
/// Nobody stays longer in a stage that should pass.
const PATIENCE: Micros = 60 * SECOND;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PeerId(pub usize);

impl PeerId {
    /// The guest on the host's own machine.
    pub const OWNER: Self = Self(0);
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum PeerStage {
    Greeting,
    /// It has been told why not, and should go.
    Refused,
    /// It waits to see whether the holder of a seat in its name is still there.
    Returning,
    InLobby,
    WantsSnapshot,
    /// It gets the turns, and nobody waits for it: an observer, or a player who is catching up.
    Following,
    Playing,
    /// Its game differs, and it waits to hear why.
    Desynced,
}

struct Peer {
    stage: PeerStage,
    /// When it came to it, and when it was last heard.
    since: Micros,
    heard: Micros,
    name: String,
    player: PlayerId,
    /// What it must show, if there is a password.
    proof: Option<Proof>,
    /// What it may still send, in the time that it took to earn.
    credit: Micros,
    ping: Option<Micros>,
    /// The last tick that it has played, and when it first said so.
    done: Option<i32>,
    progressed: Micros,
    /// The tick of its last order, which no later one runs before.
    planned: i32,
    /// Its hashes that the owner has yet to match, and the last tick that has been.
    hashes: BTreeMap<i32, u64>,
    checked: Option<i32>,
}

impl Peer {
    fn is_admitted(&self) -> bool {
        !matches!(self.stage, PeerStage::Greeting | PeerStage::Refused | PeerStage::Returning)
    }

    fn gets_turns(&self) -> bool {
        matches!(self.stage, PeerStage::Following | PeerStage::Playing)
    }

    /// Returns whether it could afford it.
    fn spend(&mut self, cost: usize) -> bool {
        self.credit -= cost as Micros * SECOND / ALLOWANCE;
        self.credit >= 0
    }
}

pub struct Host {
    version: GameVersion,
    lobby: LobbyState,
    peers: BTreeMap<PeerId, Peer>,
    sequence: Option<TurnSchedule>,
    checks: Checks,
    now: Micros,
    next_beat: Micros,
    /// When the players' pings are next sent round.
    next_pings: Micros,
    pub outbox: Vec<(PeerId, Transmission)>,
}

impl Host {
    pub fn new(version: GameVersion, lobby: LobbyState) -> Self {
        Self {
            version,
            lobby,
            peers: BTreeMap::new(),
            sequence: None,
            checks: Checks::default(),
            now: 0,
            next_beat: 0,
            next_pings: 0,
            outbox: Vec::new(),
        }
    }

    /// With the proof that it must give, if there is a password.
    pub fn connected(&mut self, id: PeerId, proof: Option<Proof>) {
        let peer = Peer {
            stage: PeerStage::Greeting,
            since: self.now,
            heard: self.now,
            name: String::new(),
            player: PlayerId::default(),
            proof,
            credit: SAVINGS * SECOND / ALLOWANCE,
            ping: None,
            done: None,
            progressed: self.now,
            planned: 0,
            hashes: BTreeMap::new(),
            checked: None,
        };
        self.peers.insert(id, peer);
    }

    /// It has gone, or is to go.
    pub fn disconnected(&mut self, id: PeerId, cause: &str) {
        if self.peers.contains_key(&id) {
            self.unseat(id, cause);
            self.peers.remove(&id);
            self.outbox.push((id, Transmission::Close(cause.into())));
            self.send_lobby();
        }
    }

    /// The transport refuses a longer message before it has all arrived.
    pub fn largest_message(&self, id: PeerId) -> usize {
        if id == PeerId::OWNER || self.checks.awaits_report_of(id) { MAX_FILE_BYTES } else { MAX_MESSAGE_BYTES }
    }

    /// Whatever is wrong with it drops that peer and nothing else.
    pub fn receive(&mut self, id: PeerId, bytes: &[u8]) {
        let Some(peer) = self.peers.get_mut(&id) else { return };
        peer.credit = (peer.credit + self.now - peer.heard).min(SAVINGS * SECOND / ALLOWANCE);
        peer.heard = self.now;
        let other =
            engine_in(bytes).filter(|engine| peer.stage == PeerStage::Greeting && *engine != self.version.engine);
        if let Some(engine) = other {
            let cause = format!("the host has Tabor {}, and you have {engine:.40}", self.version.engine);
            self.disconnected(id, &cause);
        } else if let Err(dismissal) = self.admissible(id, bytes).and_then(|message| self.act(id, message)) {
            self.disconnected(id, &dismissal.to_string());
        }
    }

    fn admissible(&mut self, id: PeerId, bytes: &[u8]) -> Result<ToHost, Dismissal> {
        let bytes = Some(bytes).filter(|bytes| bytes.len() <= self.largest_message(id)).ok_or(Dismissal::TooLong)?;
        let message = decode(bytes).ok_or(Dismissal::Malformed)?;
        let cost = match &message {
            _ if id == PeerId::OWNER => 0,
            ToHost::Report(_) => 1,
            ToHost::Chat(_) | ToHost::Sit(_) => CHAT_COST + bytes.len() / BYTES_PER_COST,
            ToHost::Order { order, .. } => 1 + bytes.len() / BYTES_PER_COST + order.count() / UNITS_PER_COST,
            _ => 1 + bytes.len() / BYTES_PER_COST,
        };
        self.peer(id).spend(cost).then_some(message).ok_or(Dismissal::Flood)
    }

    fn peer(&mut self, id: PeerId) -> &mut Peer {
        self.peers.get_mut(&id).expect("it is connected")
    }

    fn enter(&mut self, id: PeerId, stage: PeerStage) {
        let now = self.now;
        let peer = self.peer(id);
        peer.stage = stage;
        peer.since = now;
        peer.progressed = now;
    }

    /// A wish that has crossed with a change, like a choice in a lobby that has just closed, is passed over.
    fn act(&mut self, id: PeerId, message: ToHost) -> Result<(), Dismissal> {
        let stage = self.peer(id).stage;
        let is_owner = id == PeerId::OWNER;
        match message {
            ToHost::Heartbeat { done, echo } => self.hear_beat(id, done, echo),
            ToHost::Hello { mods, name, observes, proof, .. } if stage == PeerStage::Greeting => {
                return self.greet(id, &mods, &name, observes, proof);
            }
            _ if !self.peer(id).is_admitted() => return Err(Dismissal::OutOfPlace),
            ToHost::Chat(text) => self.chat(id, &text),
            ToHost::Sit(_) | ToHost::Choose { .. } | ToHost::Ready(_) => self.choose(id, &message),
            ToHost::Order { given, order } => self.plan(id, given, order),
            ToHost::Check { tick, hash } => return self.check(id, tick, hash),
            ToHost::Report(report) => return self.take_report(id, report),
            ToHost::Peace(_) | ToHost::Bot(..) if is_owner => self.choose(id, &message),
            ToHost::Start { tick, last, save } if is_owner => self.start(tick, last, save),
            ToHost::Snapshot { tick, save } if is_owner => self.send_snapshot(tick, &save),
            ToHost::Verdict(verdict) if is_owner => self.close_inquiry(verdict),
            _ => return Err(Dismissal::OutOfPlace),
        }
        Ok(())
    }

    fn hear_beat(&mut self, id: PeerId, done: Option<i32>, echo: Option<u16>) {
        let now = self.now;
        let sealed = self.sequence.as_ref().map(|sequence| sequence.sealed);
        let peer = self.peer(id);
        if let Some(echo) = echo {
            // Rounding can put it a little ahead.
            let ping = Micros::from((((now / MILLISECOND) as u16).wrapping_sub(echo) as i16).max(0)) * MILLISECOND;
            peer.ping = Some(peer.ping.map_or(ping, |old| (7 * old + ping) / 8));
        }
        let done = done.map(|tick| tick.max(0)).min(sealed);
        if done > peer.done {
            peer.done = done;
            peer.progressed = now;
        }
    }

    fn send(&mut self, id: PeerId, message: &ToGuest) {
        self.outbox.push((id, Transmission::Reliable(encode(message))));
    }

    fn peers_where(&self, is_meant: impl Fn(&Peer) -> bool) -> Vec<PeerId> {
        self.peers.iter().filter(|(_, peer)| is_meant(peer)).map(|(&id, _)| id).collect()
    }

    fn broadcast(&mut self, message: &ToGuest) {
        for id in self.peers_where(Peer::is_admitted) {
            self.send(id, message);
        }
    }

    /// Call it every few milliseconds, and before what has been received is handed over.
    pub fn advance(&mut self, now: Micros) {
        self.now = now;
        let is_stuck =
            |peer: &Peer| matches!(peer.stage, PeerStage::Greeting | PeerStage::Refused) && now - peer.since > PATIENCE;
        for id in self.peers_where(|peer| now - peer.heard > silence(peer.done.is_some()) || is_stuck(peer)) {
            self.disconnected(id, "the connection was lost");
        }
        self.admit_returning_players();
        self.keep_time();
        self.watch_inquiry();
    }
}
