//! The time before a game over a network: the lobby, and for a latecomer the wait for a snapshot.

use std::path::PathBuf;

use tabor_engine::lockstep::{GuestEvent, LobbyState, ToHost};
use tabor_engine::script::{RunningGame, Tools};
use tabor_engine::{Game, PlayerChoice, PlayerId, Setup};
use tabor_formats::diagnostic::{Diagnostic, Diagnostics, unknown};

use crate::recorder::Recorder;
use crate::{Destination, Link, NetworkSession, NewGame, Notice, OrderSource, Session};

pub struct Lobby {
    pub link: Link,
    /// The host's game, until the host starts it.
    pub offer: Option<NewGame>,
    /// How long the game lasts, if it has an end.
    pub ticks: Option<u32>,
    /// What this player asks for once they have a seat.
    pub wish: Option<PlayerChoice>,
    pub tools: Tools,
    pub record: Destination,
    /// The folder for desync reports.
    pub reports: PathBuf,
}

impl Lobby {
    pub fn new(link: Link, offer: Option<NewGame>, reports: PathBuf) -> Self {
        Self { link, offer, ticks: None, wish: None, tools: Tools::default(), record: Destination::Nowhere, reports }
    }

    /// The lobby's state and this player's seat, once the host has let them in.
    pub fn lobby(&self) -> Option<(LobbyState, PlayerId)> {
        let guest = &self.link.node().guest;
        guest.lobby.clone().map(|state| (state, guest.player))
    }

    pub fn send(&self, message: &ToHost) {
        self.link.node().guest.send(message);
    }

    pub fn take_notices(&self) -> Vec<Notice> {
        let guest = &mut self.link.node().guest;
        let chat = guest.news.extract_if(.., |news| matches!(news, GuestEvent::Chat(..) | GuestEvent::Note(_)));
        let notice = |news| match news {
            GuestEvent::Chat(who, text) => Some(Notice::Chat(who, text)),
            GuestEvent::Note(text) => Some(Notice::Message(text)),
            _ => None,
        };
        chat.filter_map(notice).collect()
    }

    /// For the host. Everyone, the host too, begins from the snapshot that this sends.
    pub fn start(&mut self) -> Result<(), Diagnostics> {
        let Some((NewGame { game, setup }, (state, _))) = self.offer.as_ref().zip(self.lobby()) else { return Ok(()) };
        let offered = LobbyState::new(game, false);
        let players = state.choices();
        let peace = Some(state.peace);
        let changed = setup.clone().filter(|_| offered.choices() != players || Some(offered.peace) != peace);
        let anew = changed.map(|setup| Game::new(Setup { players, peace, ..setup }, None)).transpose()?;
        let tick = game.now().0;
        let save = anew.as_ref().unwrap_or(game).save();
        self.send(&ToHost::Start { tick, last: self.ticks.map(|ticks| tick.saturating_add_unsigned(ticks)), save });
        self.offer = None;
        Ok(())
    }

    fn tell_wish(&mut self) -> Result<(), Diagnostic> {
        let Some((state, player)) = self.lobby() else { return Ok(()) };
        let Some((wish, seat)) = self.wish.take().zip(state.seats.get(player.index().wrapping_sub(1))) else {
            return Ok(());
        };
        let names: Vec<&str> = state.nations.iter().map(|(name, _)| &name[..]).collect();
        let place =
            |name: String| names.iter().position(|own| *own == name).ok_or_else(|| unknown("nation", &name, &names));
        let nation = wish.nation.map_or(Ok(seat.nation), place)?;
        let team = wish.team.unwrap_or(seat.team);
        self.send(&ToHost::Choose { player, nation, team });
        Ok(())
    }

    /// Whether the game has come. Fails if it never will.
    pub fn has_started(&mut self) -> Result<bool, Diagnostic> {
        self.tell_wish()?;
        let guest = &self.link.node().guest;
        match &guest.end {
            Some(end) if guest.start_snapshot.is_none() => {
                let cause = end.clone().err().unwrap_or_else(|| Diagnostic::new("the game is over"));
                Err(match self.link.address {
                    Some(address) => cause.context(address),
                    None => cause,
                })
            }
            _ => Ok(guest.start_snapshot.is_some()),
        }
    }

    /// Once it [has begun](Self::has_started).
    pub fn into_session(self) -> Result<Session, Diagnostics> {
        let (start_snapshot, name) = {
            let guest = &mut self.link.node().guest;
            (guest.start_snapshot.take(), guest.name.clone())
        };
        let (start_snapshot, (state, player)) = start_snapshot.zip(self.lobby()).ok_or("the game has not begun")?;
        let named = |errors: Diagnostics| errors.context("the host's game");
        let game = Game::load(&start_snapshot.save, None).map_err(named)?;
        if game.state.players.len() != state.seats.len() + 1 {
            return Err(named("it does not have the lobby's players".into()));
        }
        let title = if player == PlayerId::NOBODY { format!("{name} (observer)") } else { state.title_of(player) };
        let names = state.seats.into_iter().map(|seat| seat.name.unwrap_or_default()).collect();
        let recorder = Recorder::new(
            &self.record,
            &game,
            &start_snapshot.save,
            names,
            &format!("{}, {title}", game.scenario().name),
        );
        let network = NetworkSession::new(self.link, game.now(), start_snapshot.last, title, self.reports);
        Ok(Session::new(
            RunningGame::new(game, self.tools)?,
            OrderSource::Network(network.into()),
            player,
            Some(recorder),
        ))
    }
}
