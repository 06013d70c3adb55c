//! The game's time: each order gets its tick, and each tick is sealed when its time comes and nobody lags.

use std::collections::{BTreeMap, VecDeque};

use super::{Host, PATIENCE, Peer, PeerId, PeerStage};
use crate::lockstep::wire::{Heartbeat, NumberedTurn, ToGuest, encode};
use crate::lockstep::{MAX_CUSHION, MILLISECOND, Micros, SECOND, TICK, Transmission};
use crate::{PackedOrder, PlayerId, TICKS_PER_SECOND, Turn, TurnEntry};

/// Ticks that an order is delayed beyond the worst ping, for the guests' cushions; and the most in all. An order that
/// comes later than that runs in the next tick.
const SPARE_DELAY: i32 = 2;
const MAX_DELAY: i32 = 20;
/// The game waits for a player who is further behind than this many ticks plus their ping.
const MAX_LAG: i32 = MAX_CUSHION + TICKS_PER_SECOND;
/// A turn goes with its own tick's beat as a letter, and with so many more beats if they have room.
const REPEATS: i32 = 2;
const ROOM_FOR_REPEATS: usize = 200;
const LOBBY_BEAT_PERIOD: Micros = 5 * TICK;
/// Each snapshot costs the owner a moment, so they are not made more often.
const SNAPSHOT_PERIOD: Micros = 2 * SECOND;
/// How long the end waits for observers.
const GRACE: Micros = 10 * SECOND;

#[derive(Default)]
pub struct TurnSchedule {
    pub sealed: i32,
    last: Option<i32>,
    /// When the next tick is to be sealed.
    due: Micros,
    planned: BTreeMap<i32, Turn>,
    count: u32,
    /// Those that a snapshot of the owner's game may lack.
    kept: VecDeque<NumberedTurn>,
    awaited: u16,
    /// When the last snapshot was asked for, and whether it has yet to come.
    asked: Option<(Micros, bool)>,
    has_ended: bool,
}

impl TurnSchedule {
    fn beat(&self) -> Heartbeat {
        let recent = self.kept.iter().rev().skip_while(|turn| turn.tick == self.sealed);
        let recent = recent.take_while(|turn| turn.tick >= self.sealed - REPEATS);
        let repeated =
            recent.filter(|turn| encode(turn).len() <= ROOM_FOR_REPEATS / REPEATS as usize).cloned().collect();
        Heartbeat { time: 0, sealed: self.sealed, count: self.count, awaited: self.awaited, repeated }
    }
}

impl Peer {
    fn ping_ticks(&self) -> i32 {
        ((self.ping.unwrap_or(0) + TICK / 2) / TICK) as i32
    }

    fn lags(&self, sealed: i32, most: i32) -> bool {
        self.done.is_none_or(|done| sealed - done > most + self.ping_ticks().min(3 * TICKS_PER_SECOND))
    }
}

impl Host {
    pub(super) fn is_over(&self) -> bool {
        self.sequence.as_ref().is_some_and(|sequence| sequence.has_ended)
    }

    pub(super) fn start(&mut self, tick: i32, last: Option<i32>, save: Vec<u8>) {
        if self.sequence.is_none() {
            self.sequence = Some(TurnSchedule { sealed: tick, last, ..TurnSchedule::default() });
            self.lobby.has_started = true;
            self.send_lobby();
            for id in self.peers_where(Peer::is_admitted) {
                let is_awaited = id == PeerId::OWNER || self.peer(id).player != PlayerId::NOBODY;
                self.enter(id, if is_awaited { PeerStage::Playing } else { PeerStage::Following });
                self.send(id, &ToGuest::Begin { tick, count: 0, last, save: save.clone() });
            }
        }
    }

    /// Gives a snapshot to all who want one, with the turns since.
    pub(super) fn send_snapshot(&mut self, tick: i32, save: &[u8]) {
        let Some(sequence) = &mut self.sequence else { return };
        sequence.asked = Some((self.now, false));
        let later: Vec<NumberedTurn> = sequence.kept.iter().filter(|turn| turn.tick > tick).cloned().collect();
        let begin =
            ToGuest::Begin { tick, count: sequence.count - later.len() as u32, last: sequence.last, save: save.into() };
        for id in self.peers_where(|peer| peer.stage == PeerStage::WantsSnapshot) {
            self.enter(id, PeerStage::Following);
            self.send(id, &begin);
            for turn in later.iter() {
                self.send(id, &ToGuest::Turn(turn.clone()));
            }
        }
    }

    /// The same for all, so that the host has no edge.
    fn delay(&self) -> i32 {
        let pings = self.peers.values().filter(|peer| peer.stage == PeerStage::Playing).map(Peer::ping_ticks);
        (pings.max().unwrap_or(0) + SPARE_DELAY).min(MAX_DELAY)
    }

    /// The first tick from `wanted` on that is open and keeps its entries in order.
    fn place(&mut self, id: PeerId, wanted: i32, entry: impl FnOnce(i32) -> TurnEntry) {
        let Some((sequence, peer)) = self.sequence.as_mut().zip(self.peers.get_mut(&id)) else { return };
        peer.planned = wanted.max(peer.planned).max(sequence.sealed + 1);
        sequence.planned.entry(peer.planned).or_default().0.push(entry(peer.planned));
    }

    pub(super) fn announce(&mut self, id: PeerId, entry: TurnEntry) {
        self.place(id, 0, |_| entry);
    }

    /// The order counts as given by the peer's seat, whatever the peer claims.
    pub(super) fn plan(&mut self, id: PeerId, given: i32, order: PackedOrder) {
        let stage = self.peer(id).stage;
        let player = self.peer(id).player;
        let Some(given) = self.sequence.as_ref().map(|sequence| given.clamp(0, sequence.sealed)) else { return };
        if stage == PeerStage::Playing && player != PlayerId::NOBODY {
            let age = |tick: i32| (tick - given).try_into().unwrap_or(u16::MAX);
            self.place(id, given + self.delay(), |tick| TurnEntry::Order { player, age: age(tick), order });
        }
    }

    /// Returns whether it has sealed one.
    fn seal(&mut self) -> bool {
        let Some(sequence) = self.sequence.as_mut().filter(|it| self.now >= it.due && it.last != Some(it.sealed))
        else {
            return false;
        };
        let lagging =
            self.peers.values().filter(|peer| peer.stage == PeerStage::Playing && peer.lags(sequence.sealed, MAX_LAG));
        sequence.awaited = lagging.fold(0, |all, peer| all | 1 << peer.player.0);
        if sequence.awaited != 0 {
            sequence.due = self.now;
            return false;
        }
        sequence.sealed += 1;
        sequence.due = sequence.due.max(self.now - 4 * TICK) + TICK;
        let owner = self.peers.get(&PeerId::OWNER).and_then(|owner| owner.done).unwrap_or(0);
        sequence.kept.retain(|turn| turn.tick > owner - REPEATS);
        if let Some(turn) = sequence.planned.remove(&sequence.sealed) {
            let numbered = NumberedTurn { number: sequence.count, tick: sequence.sealed, turn };
            sequence.kept.push_back(numbered.clone());
            sequence.count += 1;
            for id in self.peers_where(Peer::gets_turns) {
                self.send(id, &ToGuest::Turn(numbered.clone()));
            }
        }
        true
    }

    fn send_beats(&mut self) {
        let time = (self.now / MILLISECOND) as u16;
        let beat = self.sequence.as_ref().map(TurnSchedule::beat);
        let both = [Heartbeat::default(), beat.unwrap_or_default()]
            .map(|beat| encode(&ToGuest::Heartbeat(Heartbeat { time, ..beat })));
        let for_peer = |(&id, peer): (&PeerId, &Peer)| {
            (id, Transmission::Unreliable(both[usize::from(peer.gets_turns())].clone()))
        };
        self.outbox.extend(self.peers.iter().map(for_peer));
        self.next_beat = self.now + if self.sequence.is_some() { 2 * TICK } else { LOBBY_BEAT_PERIOD };
        if self.now >= self.next_pings {
            let of_seat = |player: i32| self.peers.values().find(|peer| peer.player.0 == player)?.ping;
            let pings = (1..=self.lobby.seats.len() as i32).map(|it| (of_seat(it).unwrap_or(0) / MILLISECOND) as u16);
            let bytes = encode(&ToGuest::Pings(pings.collect(), self.delay() as u8));
            self.outbox.extend(
                self.peers_where(Peer::is_admitted).into_iter().map(|id| (id, Transmission::Unreliable(bytes.clone()))),
            );
            self.next_pings = self.now + SECOND;
        }
    }

    /// Late joiners get a snapshot. Once a player has caught up, the game waits for them again.
    fn serve_late_joiners(&mut self) {
        let is_wanted = self.peers.values().any(|peer| peer.stage == PeerStage::WantsSnapshot);
        let Some(sequence) = &mut self.sequence else { return };
        let sealed = sequence.sealed;
        let now = self.now;
        if is_wanted && sequence.asked.is_none_or(|(when, is_pending)| !is_pending && now - when > SNAPSHOT_PERIOD) {
            sequence.asked = Some((now, true));
            self.send(PeerId::OWNER, &ToGuest::WantSnapshot);
        }
        for id in self.peers_where(|peer| {
            peer.stage == PeerStage::Following && peer.player != PlayerId::NOBODY && !peer.lags(sealed, MAX_LAG / 2)
        }) {
            self.enter(id, PeerStage::Playing);
            self.announce(id, TurnEntry::Returned(self.peers[&id].player));
        }
        let is_stuck =
            |peer: &Peer| peer.gets_turns() && peer.lags(sealed, MAX_LAG) && now - peer.progressed > 2 * PATIENCE;
        for id in self.peers_where(is_stuck).into_iter().filter(|&id| id != PeerId::OWNER) {
            self.disconnected(id, "the game stood still for too long");
        }
    }

    /// Once all have had the last tick's hash checked.
    fn end_when_all_are_done(&mut self) {
        let Some(sequence) = self.sequence.as_mut().filter(|it| it.last == Some(it.sealed) && !it.has_ended) else {
            return;
        };
        let waited = self.now - sequence.due;
        let is_awaited = |peer: &Peer| {
            let patience =
                if peer.player == PlayerId::NOBODY && peer.stage != PeerStage::Playing { GRACE } else { 2 * PATIENCE };
            peer.is_admitted() && peer.checked != sequence.last && waited < patience
        };
        if !self.peers.values().any(is_awaited) && !self.checks.has_inquiry() {
            sequence.has_ended = true;
            self.broadcast(&ToGuest::End);
        }
    }

    pub(super) fn keep_time(&mut self) {
        self.serve_late_joiners();
        if self.seal() || self.now >= self.next_beat {
            self.send_beats();
        }
        self.end_when_all_are_done();
    }
}
