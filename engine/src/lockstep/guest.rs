//! One player's side: it gathers the turns, and says when to play each.

use tabor_formats::diagnostic::Diagnostic;

use super::pace::Pacing;
use super::turns::Turns;
use super::wire::{Heartbeat, ToGuest, decode, encode};
use super::{GameVersion, LobbyState, MILLISECOND, Micros, Proof, SECOND, TICK, ToHost, Transmission, silence};
use crate::lockstep::Verdict;
use crate::lockstep::lobby::clean_text;
use crate::state::MAX_PLAYERS;
use crate::{PlayerId, Tick, Turn};

const BEAT_PERIOD: Micros = 4 * TICK;
/// A stall shorter than this is not worth a word.
const NOTICEABLE: Micros = SECOND / 4;
const MAX_TEXT: usize = 2000;
/// Of the turns and the news that have not been taken. Only a faulty host comes near it.
const MAX_IN_HAND: usize = 1 << 18;

pub struct StartSnapshot {
    pub save: Vec<u8>,
    /// The tick at which the game ends, if it has one.
    pub last: Option<Tick>,
}

/// What the game has to show or to do.
#[derive(Debug)]
pub enum GuestEvent {
    /// With who said it.
    Chat(String, String),
    Note(crate::Text),
    Desync {
        tick: Tick,
        who: String,
        wants_report: bool,
    },
    Verdict(Verdict),
    WantSnapshot,
    Compare(Vec<u8>),
}

/// How the connection is doing.
#[derive(Clone, Debug, Default)]
pub struct ConnectionStatus {
    /// In milliseconds, from player 1 on.
    pub pings: Vec<u16>,
    /// The ticks from giving an order to its running.
    pub delay: u8,
    /// Who keeps the game waiting.
    pub awaited: Vec<String>,
    pub stalled_ticks: u32,
}

#[derive(Default)]
pub struct Guest {
    version: GameVersion,
    pub name: String,
    observes: bool,
    pub lobby: Option<LobbyState>,
    /// Nobody for an observer.
    pub player: PlayerId,
    pub start_snapshot: Option<StartSnapshot>,
    pub news: Vec<GuestEvent>,
    pub outbox: Vec<Transmission>,
    /// Why it is over, unless the game has simply reached its end.
    pub end: Option<Result<(), Diagnostic>>,
    turns: Option<Turns>,
    pace: Pacing,
    standing: ConnectionStatus,
    awaited: u16,
    is_desynced: bool,
    now: Micros,
    /// Once connected: when the host was last heard, and when the next beat is due.
    times: Option<(Micros, Micros)>,
    /// The time in the host's last beat, and when that came.
    echo: Option<(u16, Micros)>,
}

impl Guest {
    pub fn new(version: GameVersion, name: &str, observes: bool) -> Self {
        Self { version, name: name.into(), observes, ..Self::default() }
    }

    pub fn connected(&mut self, proof: Proof) {
        let engine = self.version.engine.clone();
        let mods = self.version.mods.clone();
        let name = self.name.clone();
        self.send(&ToHost::Hello { engine, mods, name, observes: self.observes, proof });
        self.times = Some((self.now, self.now));
    }

    /// The connection is given up before the host has said anything, and another will be tried.
    pub fn hang_up(&mut self) {
        self.times = None;
    }

    /// A peer that has played the last tick has lost nothing.
    pub fn disconnected(&mut self, cause: &str) {
        let is_done =
            !self.is_desynced && self.turns.as_ref().is_some_and(|it| it.last.is_some() && it.done == it.last);
        self.finish(if is_done { Ok(()) } else { Err(Diagnostic::new(clean_text(cause, MAX_TEXT))) });
    }

    fn finish(&mut self, end: Result<(), Diagnostic>) {
        if self.end.is_none() {
            self.end = Some(end);
            self.outbox.push(Transmission::Close("left the game".into()));
        }
    }

    pub fn send(&mut self, message: &ToHost) {
        if self.end.is_none() {
            self.outbox.push(Transmission::Reliable(encode(message)));
        }
    }

    pub fn receive(&mut self, bytes: &[u8]) {
        let in_hand = self.turns.as_ref().map_or(0, Turns::in_hand);
        let Some(message) = decode(bytes).filter(|_| in_hand + self.news.len() < MAX_IN_HAND) else {
            return self.finish(Err(Diagnostic::new("the host sent what cannot be read")));
        };
        for (heard, _) in self.times.iter_mut() {
            *heard = self.now;
        }
        match message {
            ToGuest::Heartbeat(beat) => self.hear_beat(beat),
            ToGuest::Turn(turn) => {
                if let Some(turns) = self.turns.as_mut() {
                    turns.add(turn.clone());
                }
            }
            ToGuest::Pings(pings, delay) => {
                self.standing.pings = pings;
                self.standing.delay = delay;
            }
            ToGuest::Mismatch(host) => {
                self.finish(Err(Diagnostic::new(clean_text(&self.version.differences(&host), MAX_TEXT))))
            }
            ToGuest::Lobby(lobby, player)
                if lobby.seats.len() <= MAX_PLAYERS && player.index() <= lobby.seats.len() =>
            {
                self.lobby = Some(lobby);
                self.player = player;
            }
            ToGuest::Chat(who, text) => {
                self.news.push(GuestEvent::Chat(clean_text(&who, 64), clean_text(&text, MAX_TEXT)))
            }
            ToGuest::Note(mut note) => {
                for part in note.values.values_mut().chain([&mut note.plain]) {
                    *part = clean_text(part, MAX_TEXT);
                }
                self.news.push(GuestEvent::Note(note));
            }
            ToGuest::Begin { tick, count, last, save } if self.turns.is_none() && (0..i32::MAX).contains(&tick) => {
                self.turns = Some(Turns::new(tick, count, last));
                self.start_snapshot = Some(StartSnapshot { save, last: last.map(Tick) });
            }
            ToGuest::Desync { tick, who, is_you, wants_report } if tick >= 0 => {
                self.is_desynced |= is_you;
                self.news.push(GuestEvent::Desync { tick: Tick(tick), who: clean_text(&who, 64), wants_report });
            }
            ToGuest::Verdict(verdict) => {
                self.news.push(GuestEvent::Verdict(verdict));
                if self.is_desynced {
                    self.finish(Err(Diagnostic::new("your game has come to differ from the host's")));
                }
            }
            ToGuest::End => self.disconnected("the game is over"),
            ToGuest::WantSnapshot => self.news.push(GuestEvent::WantSnapshot),
            ToGuest::Compare(report) => self.news.push(GuestEvent::Compare(report)),
            _ => self.finish(Err(Diagnostic::new("the host sent what makes no sense"))),
        }
        if let Some([first, last]) = self.turns.as_mut().and_then(Turns::gather) {
            self.pace.arrive(first, last);
        }
    }

    fn hear_beat(&mut self, beat: Heartbeat) {
        self.echo = Some((beat.time, self.now));
        self.awaited = beat.awaited;
        if let Some(turns) = &mut self.turns {
            for turn in beat.repeated {
                turns.add(turn);
            }
            turns.seal(beat.count, beat.sealed);
        }
    }

    /// Call it every few milliseconds, and before what has been received is handed over.
    pub fn advance(&mut self, now: Micros) {
        self.now = now;
        let turns = self.turns.as_ref().filter(|turns| turns.last != Some(turns.complete) && !self.is_desynced);
        self.pace.advance(now, turns.map(|turns| turns.complete.saturating_add(1)));
        let Some((heard, due)) = self.times.filter(|_| self.end.is_none()) else { return };
        if now - heard > silence(self.turns.is_some()) {
            self.disconnected("the host has stopped answering");
        } else if now >= due {
            let echo = self.echo.take().map(|(time, at)| time.wrapping_add(((now - at) / MILLISECOND) as u16));
            let done = self.turns.as_ref().and_then(|turns| turns.done);
            self.outbox.push(Transmission::Unreliable(encode(&ToHost::Heartbeat { done, echo })));
            self.times = Some((heard, now + BEAT_PERIOD));
        }
    }

    /// The next tick's turn, if it is here and its time has come.
    pub fn take_turn(&mut self) -> Option<Turn> {
        let turns = self
            .turns
            .as_mut()
            .filter(|turns| turns.taken < turns.complete && self.end.is_none() && !self.is_desynced)?;
        self.pace.since(turns.taken + 1).filter(|&since| since >= 0)?;
        Some(turns.take())
    }

    /// How long ago the last tick that was taken was due.
    pub fn since_turn(&self) -> Micros {
        self.turns.as_ref().and_then(|turns| self.pace.since(turns.taken)).unwrap_or(0)
    }

    /// The game has played this tick, or has been loaded at it.
    pub fn played(&mut self, tick: Tick) {
        for turns in self.turns.iter_mut() {
            turns.done = Some(tick.0);
        }
    }

    pub fn status(&self) -> ConnectionStatus {
        let mut awaited = Vec::new();
        if let Some(lobby) = self.lobby.as_ref().filter(|_| self.end.is_none()) {
            let players = (0..=lobby.seats.len() as i32).filter(|player| self.awaited >> player & 1 != 0);
            awaited.extend(players.map(|player| lobby.title_of(PlayerId(player))));
            if awaited.is_empty() && self.pace.stall > NOTICEABLE {
                awaited.push("the host".into());
            }
        }
        ConnectionStatus { awaited, stalled_ticks: self.pace.stalled_ticks, ..self.standing.clone() }
    }
}
