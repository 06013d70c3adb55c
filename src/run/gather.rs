//! A lobby with no window: everyone is ready, and the game starts when all have come.

use tabor_engine::lockstep::ToHost;
use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_formats::units::Count;
use tabor_session::{Gathering, Session};

use super::{Args, NAP, tell};
use crate::console::{
    Outcome, {self},
};

pub fn gather(mut gathering: Gathering, args: &Args) -> Outcome<Session> {
    let (mut wanted, mut is_ready) = (0, false);
    if let Some(((game, setup), address)) = gathering.offer.as_ref().zip(gathering.link.address) {
        let seats = game.players().filter(|&player| setup.is_some() || game.bot_of(player).is_none()).count();
        wanted = args.launch.network.players.map_or(seats, usize::from);
        if wanted > seats {
            return Err(Diagnostic::new(format!("the saved game has seats for only {}", Count(seats, "player"))).into());
        }
        gathering.ticks = Some(args.ticks.unwrap_or(game.scenario().run_for as u32));
        console::note(format!("waiting for {} on {address}", Count(wanted, "player")));
    }
    while !gathering.has_begun().map_err(Diagnostic::new)? {
        gathering.take_notices().into_iter().for_each(|notice| tell(notice, &mut Diagnostics::default()));
        if let Some((lobby, _)) = gathering.lobby().filter(|_| gathering.wish.is_none()) {
            if !std::mem::replace(&mut is_ready, true) {
                gathering.send(&ToHost::Ready(true));
            }
            if lobby.ready() >= Some(wanted) {
                gathering.start()?;
            }
        }
        std::thread::sleep(NAP);
    }
    gathering.into_session()
}
