//! Starts a game: alone, as the host of a network game, or as a guest.

use std::net::SocketAddr;
use std::path::PathBuf;

use tabor_engine::lockstep::LobbyState;
use tabor_engine::script::Tools;
use tabor_engine::{PlayerChoice, PlayerId};
use tabor_formats::diagnostic::Diagnostics;

use crate::link::Link;
use crate::lobby::Lobby;
use crate::new_game::NewGame;
use crate::node::Participant;
use crate::recorder::Destination;
use crate::session::Session;

pub enum LaunchMode {
    Alone { game: NewGame, observes: bool },
    Host { game: NewGame, address: SocketAddr, participant: Participant },
    Join { address: SocketAddr, participant: Participant },
}

pub struct Launch {
    pub mode: LaunchMode,
    pub tools: Tools,
    pub record: Destination,
    /// The nation and the team to ask a lobby for.
    pub wish: PlayerChoice,
    /// The folder for desync reports.
    pub reports: PathBuf,
}

pub enum Started {
    /// The game is running.
    Session(Box<Session>),
    /// The game starts when all players have come.
    Lobby(Box<Lobby>),
}

impl Launch {
    pub fn start(self) -> Result<Started, Diagnostics> {
        let Self { mode, tools, record, wish, reports } = self;
        let lobby = match mode {
            LaunchMode::Alone { game, observes } => {
                let mut session = Session::alone(game.game, tools, &record)?;
                session.setup = game.setup;
                if observes {
                    session.player = PlayerId::NOBODY;
                }
                return Ok(Started::Session(session.into()));
            }
            LaunchMode::Host { game, address, participant } => {
                let link = Link::host(address, participant, LobbyState::new(&game.game, game.setup.is_none()))?;
                Lobby::new(link, Some(game), reports)
            }
            LaunchMode::Join { address, participant } => Lobby::new(Link::join(address, participant)?, None, reports),
        };
        Ok(Started::Lobby(Lobby { tools, record, wish: Some(wish), ..lobby }.into()))
    }
}
