//! Coming in, choosing, chatting and leaving.

use tabor_formats::mods::ModFingerprint;

use super::{Host, Peer, PeerId, PeerStage};
use crate::lockstep::host::dismissal::Dismissal;
use crate::lockstep::lobby::clean_text;
use crate::lockstep::wire::ToGuest;
use crate::lockstep::{MAX_CHAT, Micros, Proof, SECOND, Seat, ToHost};
use crate::state::MAX_PLAYERS;
use crate::{PlayerId, Text, TurnEntry};

const MAX_OBSERVERS: usize = 16;
const MAX_NAME: usize = 24;
const MAX_PEACE: u32 = 86_400;
/// A peer that has been silent for this long gives its seat up to a new peer of the same name.
const ABSENCE: Micros = 2 * SECOND;
impl Host {
    fn seat(&mut self, player: PlayerId) -> Option<&mut Seat> {
        self.lobby.seats.get_mut(player.index().wrapping_sub(1))
    }

    fn first_seat(&self, suits: impl Fn(&Seat) -> bool) -> Option<PlayerId> {
        self.lobby.seats.iter().position(suits).map(|place| PlayerId(place as i32 + 1))
    }

    pub(super) fn title(&self, id: PeerId) -> String {
        match &self.peers[&id] {
            peer if peer.player == PlayerId::NOBODY => format!("{} (observer)", peer.name),
            peer => self.lobby.title_of(peer.player),
        }
    }

    fn has_room_to_observe(&self) -> bool {
        self.lobby.observers.len() < MAX_OBSERVERS
    }

    pub(super) fn greet(
        &mut self,
        id: PeerId,
        mods: &[ModFingerprint],
        name: &str,
        observes: bool,
        proof: Proof,
    ) -> Result<(), Dismissal> {
        // A proof is of use on one connection only, which a wrong one ends, so the time that this takes tells nothing.
        if self.peer(id).proof.is_some_and(|wanted| wanted != proof) {
            return Err(Dismissal::WrongPassword);
        }
        self.peer(id).name =
            Some(clean_text(name, MAX_NAME)).filter(|name| !name.is_empty()).unwrap_or("player".into());
        if mods != self.version.mods {
            self.enter(id, PeerStage::Refused);
            self.send(id, &ToGuest::Mismatch(self.version.for_guest_with(mods)));
            let name = &self.peers[&id].name;
            let note = Text::message("player-refused", format!("{name} cannot join, having other mods."));
            self.send(PeerId::OWNER, &ToGuest::Note(note.with("name", name)));
        } else if observes {
            self.has_room_to_observe().then(|| self.admit(id, PlayerId::NOBODY)).ok_or(Dismissal::TooManyObservers)?;
        } else if self.lobby.has_started {
            self.enter(id, PeerStage::Returning);
        } else {
            self.admit(id, self.first_seat(|seat| self.lobby.is_open(seat)).ok_or(Dismissal::NoSeat)?);
        }
        Ok(())
    }

    /// A player whose game was killed may be back before the host has noticed.
    pub(super) fn admit_returning_players(&mut self) {
        for id in self.peers_where(|peer| peer.stage == PeerStage::Returning) {
            let name = self.peers[&id].name.clone();
            let now = self.now;
            let is_ghost =
                |peer: &Peer| peer.player != PlayerId::NOBODY && peer.name == name && now - peer.heard > ABSENCE;
            for ghost in self.peers_where(is_ghost) {
                self.disconnected(ghost, "the connection was lost");
            }
            match self.first_seat(|seat| !seat.is_present && seat.name.as_ref() == Some(&name)) {
                Some(player) => self.admit(id, player),
                None if now - self.peers[&id].since > 2 * ABSENCE => {
                    self.disconnected(id, &Dismissal::NoSeatOfThatName.to_string())
                }
                None => {}
            }
        }
    }

    fn admit(&mut self, id: PeerId, player: PlayerId) {
        self.enter(id, if self.lobby.has_started { PeerStage::WantsSnapshot } else { PeerStage::InLobby });
        self.sit(id, player);
        self.send_lobby();
        let note = Text::message("player-joined", format!("{} has joined.", self.title(id)));
        self.broadcast(&ToGuest::Note(note.with("name", &self.peers[&id].name)));
    }

    fn sit(&mut self, id: PeerId, player: PlayerId) {
        let old = std::mem::replace(&mut self.peer(id).player, player);
        let has_started = self.lobby.has_started;
        if let Some(seat) = self.seat(old) {
            seat.is_present = false;
            seat.is_ready = false;
            seat.name.take_if(|_| !has_started);
        }
        let name = self.peer(id).name.clone();
        if let Some(seat) = self.seat(player) {
            seat.name = Some(name.clone());
            seat.is_present = true;
        }
    }

    /// All peers learn at the same tick that this one is out of the game.
    pub(super) fn unseat(&mut self, id: PeerId, cause: &str) {
        let stage = self.peer(id).stage;
        let player = self.peer(id).player;
        if self.peer(id).is_admitted() && stage != PeerStage::Desynced && !self.is_over() {
            let cause = clean_text(cause, MAX_CHAT);
            let note = Text::message("player-out", format!("{} is out: {cause}.", self.title(id)));
            self.broadcast(&ToGuest::Note(note.with("name", &self.peers[&id].name).with("cause", cause)));
        }
        if stage == PeerStage::Playing && player != PlayerId::NOBODY {
            self.announce(id, TurnEntry::Left(player));
        }
        self.sit(id, PlayerId::NOBODY);
    }

    pub(super) fn choose(&mut self, id: PeerId, wish: &ToHost) {
        let own = self.peer(id).player;
        let before = self.lobby.clone();
        let has_room = self.has_room_to_observe();
        match *wish {
            _ if before.has_started => {}
            ToHost::Sit(player)
                if self.seat(player).map_or(player == PlayerId::NOBODY && has_room, |seat| before.is_open(seat)) =>
            {
                self.sit(id, player)
            }
            ToHost::Ready(is_ready) => {
                if let Some(seat) = self.seat(own) {
                    seat.is_ready = is_ready;
                }
            }
            _ if before.is_fixed => {}
            ToHost::Choose { player, nation, team } if player == own || id == PeerId::OWNER => {
                let is_sound = nation < before.nations.len() && (1..=MAX_PLAYERS as i32).contains(&team);
                if let Some(seat) = self.seat(player).filter(|_| is_sound) {
                    seat.nation = nation;
                    seat.team = team;
                }
            }
            ToHost::Bot(player, bot) => {
                if let Some(seat) = self.seat(player) {
                    seat.bot = bot;
                }
            }
            ToHost::Peace(seconds) => self.lobby.peace = seconds.min(MAX_PEACE),
            _ => {}
        }
        if self.lobby != before {
            self.send_lobby();
        }
    }

    pub(super) fn chat(&mut self, id: PeerId, text: &str) {
        self.broadcast(&ToGuest::Chat(self.title(id), clean_text(text, MAX_CHAT)));
    }

    pub(super) fn send_lobby(&mut self) {
        let is_observer = |peer: &&Peer| peer.is_admitted() && peer.player == PlayerId::NOBODY;
        self.lobby.observers = self.peers.values().filter(is_observer).map(|peer| peer.name.clone()).collect();
        for id in self.peers_where(Peer::is_admitted) {
            self.send(id, &ToGuest::Lobby(self.lobby.clone(), self.peers[&id].player));
        }
    }
}
