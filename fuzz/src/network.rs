//! A host and two guests, among whose own messages the input's are slipped.

use std::sync::LazyLock;

use tabor_engine::lockstep::{GameVersion, Guest, Host, LobbyState, PeerId, TICK, ToHost, Transmission};

use crate::games::{FILES, orders, play_turns, small_game};
use crate::pieces::{join, split};

/// What the first byte of a piece says, besides how many ticks pass after it: its lowest two bits.
const FROM_GUEST: u8 = 0;
const FROM_STRANGER: u8 = 1;
const TO_GUEST: u8 = 2;
const START: u8 = 3;

struct Table {
    host: Host,
    guests: [Guest; 2],
    now: i64,
    ticks: [i32; 2],
    /// What the host has sent to the second guest.
    heard: Vec<Vec<u8>>,
    turns: Vec<tabor_engine::Turn>,
}

impl Table {
    fn new() -> Self {
        static OFFER: LazyLock<(GameVersion, LobbyState)> =
            LazyLock::new(|| (GameVersion::new(&FILES), LobbyState::new(&small_game(), false)));
        let mut host = Host::new(OFFER.0.clone(), OFFER.1.clone());
        let mut guests = ["a", "b"].map(|name| Guest::new(OFFER.0.clone(), name, false));
        for id in 0..3 {
            host.connected(PeerId(id), None);
        }
        for guest in guests.iter_mut() {
            guest.connected(Default::default());
        }
        let mut table = Self { host, guests, now: 0, ticks: [0; 2], heard: Vec::new(), turns: Vec::new() };
        table.step();
        table
    }

    fn step(&mut self) {
        let bytes = |parcel| {
            if let Transmission::Reliable(bytes) | Transmission::Unreliable(bytes) = parcel {
                Some(bytes)
            } else {
                None
            }
        };
        self.now += TICK;
        self.host.advance(self.now);
        for (id, guest) in self.guests.iter_mut().enumerate() {
            guest.advance(self.now);
            let turn = guest.take_turn();
            self.ticks[id] += i32::from(turn.is_some());
            guest.played(tabor_engine::Tick(self.ticks[id]));
            let turn = turn.filter(|turn| !turn.0.is_empty());
            self.turns.extend(turn);
            guest.status();
            guest.since_turn();
            guest.lobby.as_ref().map(LobbyState::choices);
            for message in guest.outbox.drain(..).filter_map(bytes) {
                self.host.receive(PeerId(id), &message);
            }
        }
        for (id, message) in self.host.outbox.drain(..).filter_map(|(id, parcel)| Some((id.0, bytes(parcel)?))) {
            if let Some(guest) = self.guests.get_mut(id) {
                guest.receive(&message);
            }
            if id == 1 {
                self.heard.push(message);
            }
        }
    }

    fn play(input: &[u8]) -> Self {
        let mut table = Self::new();
        for (&first, message) in split(input).into_iter().filter_map(<[u8]>::split_first).take(64) {
            match first & 3 {
                FROM_GUEST => table.host.receive(PeerId(1), message),
                FROM_STRANGER => table.host.receive(PeerId(2), message),
                TO_GUEST => table.guests[1].receive(message),
                _ => table.guests[0].send(&ToHost::Start {
                    tick: 0,
                    last: Some(first.into()).filter(|_| first > 127),
                    save: Vec::new(),
                }),
            }
            for _ in 0..=first >> 2 & 15 {
                table.step();
            }
        }
        table
    }
}

pub fn messages(input: &[u8]) -> bool {
    let table = Table::play(input);
    assert!(!matches!(table.guests[0].end, Some(Err(_))), "the owner has been dropped");
    let has_turns = !table.turns.is_empty();
    play_turns(table.turns);
    has_turns
}

pub fn talks() -> Vec<Vec<u8>> {
    let game = small_game();
    let version = GameVersion::new(&FILES);
    let piece = |first: u8, message: &ToHost| {
        [vec![first | 4], postcard::to_stdvec(message).expect("it fits in memory")].concat()
    };
    let hello = ToHost::Hello {
        engine: version.engine,
        mods: version.mods,
        name: "c".into(),
        observes: true,
        proof: Default::default(),
    };
    let player = tabor_engine::PlayerId(2);
    let early = [
        ToHost::Sit(player),
        ToHost::Choose { player, nation: 0, team: 3 },
        ToHost::Ready(true),
        ToHost::Chat("hello".into()),
    ];
    let late = orders(&game).into_iter().map(|order| ToHost::Order { given: 1, order: game.pack(order) });
    let late = late.chain([ToHost::Check { tick: 1, hash: 2 }, ToHost::Heartbeat { done: Some(3), echo: Some(4) }]);
    let early =
        early.iter().map(|message| piece(FROM_GUEST, message)).chain([vec![START | 8], piece(FROM_STRANGER, &hello)]);
    let talk = join(early.chain(late.map(|message| piece(FROM_GUEST, &message))).chain([vec![START | 60]]));
    let mut heard = Table::play(&talk).heard;
    heard.sort_by_key(|message| (message[0], std::cmp::Reverse(message.len())));
    heard.dedup_by_key(|message| message[0]);
    let echoed =
        join([talk.clone()].into_iter().chain(heard.into_iter().map(|message| [vec![TO_GUEST], message].concat())));
    vec![talk, echoed]
}
