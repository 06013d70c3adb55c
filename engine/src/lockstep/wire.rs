//! The messages, which are written with `postcard`. Only equal versions talk, so they may change freely, but for the
//! version that opens `Hello`.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tabor_formats::mods::ModFingerprint;

use super::{GameVersion, LobbyState};
use crate::desync::Finding;
use crate::{PackedOrder, PlayerId, Turn};

/// Of a message from a guest, and of one with a snapshot or a report that has been asked for.
pub const MAX_MESSAGE_BYTES: usize = 64 << 10;
pub const MAX_FILE_BYTES: usize = 64 << 20;

/// Shows that one knows the password, on one connection only.
pub type Proof = [u8; 32];

/// What the transport is to do.
#[derive(Clone, Debug, PartialEq)]
pub enum Transmission {
    /// It must arrive, after the letters before it.
    Reliable(Vec<u8>),
    /// It may be lost, doubled or late.
    Unreliable(Vec<u8>),
    /// With the reason, for the other side to read.
    Close(String),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ToHost {
    Hello {
        engine: String,
        mods: Vec<ModFingerprint>,
        name: String,
        observes: bool,
        proof: Proof,
    },
    /// `done` is the last tick that it has played; `echo` the time in the host's last beat plus how long it has had it.
    Heartbeat {
        done: Option<i32>,
        echo: Option<u16>,
    },
    /// Taking nobody's seat makes the guest an observer.
    Sit(PlayerId),
    /// For its own seat; the owner may choose for any.
    Choose {
        player: PlayerId,
        nation: usize,
        team: i32,
    },
    Ready(bool),
    Chat(String),
    Order {
        given: i32,
        order: PackedOrder,
    },
    Check {
        tick: i32,
        hash: u64,
    },
    Report(Vec<u8>),
    // The rest are the owner's alone.
    Peace(u32),
    Bot(PlayerId, Option<usize>),
    Start {
        tick: i32,
        last: Option<i32>,
        save: Vec<u8>,
    },
    Snapshot {
        tick: i32,
        save: Vec<u8>,
    },
    Verdict(Verdict),
}

/// What an inquiry into a desync has found.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Verdict {
    Found(Box<Finding>),
    /// With why the cause could not be found, for the players to read.
    Unknown(String),
}

/// A turn that is not empty. They are counted, so that a guest knows when it has all.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct NumberedTurn {
    pub number: u32,
    pub tick: i32,
    pub turn: Turn,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Heartbeat {
    /// The host's clock, in milliseconds.
    pub time: u16,
    /// Up to this tick there have been `count` turns.
    pub sealed: i32,
    pub count: u32,
    /// Bit `n` if the game waits for player `n`.
    pub awaited: u16,
    /// Small turns are repeated, so that a loss seldom has to wait for the resend.
    pub repeated: Vec<NumberedTurn>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ToGuest {
    Heartbeat(Heartbeat),
    Turn(NumberedTurn),
    /// The seats' pings in milliseconds, and the ticks by which orders are delayed.
    Pings(Vec<u16>, u8),
    Mismatch(GameVersion),
    /// With its own seat.
    Lobby(LobbyState, PlayerId),
    /// With who said it.
    Chat(String, String),
    Note(crate::Text),
    /// A snapshot at `tick`, before which there have been `count` turns.
    Begin {
        tick: i32,
        count: u32,
        last: Option<i32>,
        save: Vec<u8>,
    },
    /// `who` had another hash than the owner.
    Desync {
        tick: i32,
        who: String,
        is_you: bool,
        wants_report: bool,
    },
    Verdict(Verdict),
    End,
    // To the owner alone.
    WantSnapshot,
    Compare(Vec<u8>),
}

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(message).unwrap_or_default()
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::take_from_bytes(bytes).ok().filter(|(_, rest)| rest.is_empty()).map(|(message, _)| message)
}

/// The version in a `Hello` of any version.
pub fn engine_in(hello: &[u8]) -> Option<&str> {
    postcard::from_bytes::<(u8, &str)>(hello).ok().filter(|(kind, _)| *kind == 0).map(|(_, engine)| engine)
}
