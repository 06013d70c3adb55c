//! A lobby with no window: everyone is ready, and the game starts when all have come.

use tabor_engine::lockstep::ToHost;
use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_formats::units::Count;

use super::runner::POLL;
use crate::Notice;
use crate::lobby::Lobby;
use crate::new_game::NewGame;
use crate::session::Session;

/// For a host, `players` is how many people to wait for, and `ticks` how long the game lasts.
pub fn wait_for_start(
    mut lobby: Lobby,
    players: Option<usize>,
    ticks: Option<u32>,
    tell: &dyn Fn(Notice),
) -> Result<Session, Diagnostics> {
    let mut wanted = 0;
    if let Some(NewGame { game, setup }) = &lobby.offer
        && let Some(address) = lobby.link.address
    {
        let seats = game.players().filter(|&player| setup.is_some() || game.bot_of(player).is_none()).count();
        wanted = players.unwrap_or(seats);
        if wanted > seats {
            return Err(Diagnostic::new(format!("the saved game has seats for only {}", Count(seats, "player"))).into());
        }
        lobby.ticks = Some(ticks.unwrap_or(game.scenario().run_for as u32));
        tell(Notice::Note(format!("waiting for {} on {address}", Count(wanted, "player"))));
    }

    let mut is_ready = false;
    while !lobby.has_started()? {
        for notice in lobby.take_notices() {
            tell(notice);
        }
        if let Some((state, _)) = lobby.lobby()
            && lobby.wish.is_none()
        {
            if !is_ready {
                lobby.send(&ToHost::Ready(true));
                is_ready = true;
            }
            if state.ready() >= Some(wanted) {
                lobby.start()?;
            }
        }
        std::thread::sleep(POLL);
    }
    lobby.into_session()
}
