//! Starts a game: alone, as the host of a network game, or as a guest.

use std::net::SocketAddr;
use std::path::PathBuf;

use tabor_engine::lockstep::Lobby;
use tabor_engine::script::Tools;
use tabor_engine::{Choice, PlayerId};
use tabor_formats::diagnostic::Diagnostics;

use crate::gathering::Gathering;
use crate::link::Link;
use crate::new_game::NewGame;
use crate::node::Visitor;
use crate::recorder::Destination;
use crate::session::Session;

pub enum Mode {
    Alone { game: NewGame, observes: bool },
    Host { game: NewGame, address: SocketAddr, visitor: Visitor },
    Join { address: SocketAddr, visitor: Visitor },
}

pub struct Launch {
    pub mode: Mode,
    pub tools: Tools,
    pub record: Destination,
    /// The nation and the team to ask a lobby for.
    pub wish: Choice,
    /// The folder for desync reports.
    pub reports: PathBuf,
}

pub enum Started {
    /// The game is running.
    Session(Box<Session>),
    /// The game starts when all players have come.
    Lobby(Box<Gathering>),
}

impl Launch {
    pub fn start(self) -> Result<Started, Diagnostics> {
        let Self { mode, tools, record, wish, reports } = self;
        let lobby = match mode {
            Mode::Alone { game, observes } => {
                let mut session = Session::alone(game.game, tools, &record)?;
                if observes {
                    session.player = PlayerId::NOBODY;
                }
                return Ok(Started::Session(session.into()));
            }
            Mode::Host { game, address, visitor } => {
                let link = Link::host(address, visitor, Lobby::new(&game.game, game.setup.is_none()))?;
                Gathering::new(link, Some(game), reports)
            }
            Mode::Join { address, visitor } => Gathering::new(Link::join(address, visitor)?, None, reports),
        };
        Ok(Started::Lobby(Gathering { tools, record, wish: Some(wish), ..lobby }.into()))
    }
}
