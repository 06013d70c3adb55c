//! Who is there and what they have chosen. The host has the one that counts, and sends it whenever it changes.

use serde::{Deserialize, Serialize};

use crate::rules::NO_BOT;
use crate::{Game, PlayerChoice, PlayerId, TICKS_PER_SECOND};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Seat {
    /// It stays when the player leaves a running game, so that they can come back.
    pub name: Option<String>,
    pub is_present: bool,
    pub is_ready: bool,
    /// A place in [`LobbyState::nations`].
    pub nation: usize,
    pub team: i32,
    /// A place in [`LobbyState::bots`]: who plays if the seat stays open.
    pub bot: Option<usize>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LobbyState {
    /// The scenario's name and its title.
    pub scenario: String,
    pub title: String,
    /// From player 1 on.
    pub seats: Vec<Seat>,
    pub observers: Vec<String>,
    /// Each with its title.
    pub nations: Vec<(String, String)>,
    pub bots: Vec<String>,
    /// In seconds.
    pub peace: u32,
    /// It is a saved game, so only the seats are to be chosen.
    pub is_fixed: bool,
    pub has_started: bool,
}

impl LobbyState {
    /// With the choices that `game` has.
    pub fn new(game: &Game, is_fixed: bool) -> Self {
        let mut bots = game.scenario().bots.clone();
        let seat = |player: PlayerId| {
            let place = |name: String| {
                bots.iter().position(|known| *known == name).unwrap_or_else(|| {
                    bots.push(name);
                    bots.len() - 1
                })
            };
            let own = game.state.players[player.index()];
            Seat { nation: own.nation as usize, team: own.team, bot: game.bot_of(player).map(place), ..Seat::default() }
        };
        Self {
            scenario: game.scenario().name.clone(),
            title: game.scenario().title.clone(),
            seats: game.players().map(seat).collect(),
            bots,
            nations: game.rules.nations.iter().map(|nation| (nation.name.clone(), nation.title.clone())).collect(),
            peace: (game.state.clock[0].peace_until.0 / TICKS_PER_SECOND) as u32,
            is_fixed,
            ..Self::default()
        }
    }

    pub fn choices(&self) -> Vec<PlayerChoice> {
        let nation = |seat: &Seat| self.nations.get(seat.nation).map(|(name, _)| name.clone());
        let bot = |seat: &Seat| self.bots.get(seat.bot.filter(|_| !seat.is_present)?).cloned();
        let choice = |seat: &Seat| PlayerChoice {
            nation: nation(seat),
            team: Some(seat.team),
            bot: bot(seat).or(Some(NO_BOT.into())),
        };
        self.seats.iter().map(choice).collect()
    }

    /// A saved game's bots keep their seats.
    pub fn is_open(&self, seat: &Seat) -> bool {
        !(seat.is_present || self.is_fixed && seat.bot.is_some())
    }

    /// How many people have seats, if all of them are ready.
    pub fn ready(&self) -> Option<usize> {
        let present = self.seats.iter().filter(|seat| seat.is_present);
        present.clone().all(|seat| seat.is_ready).then(|| present.count())
    }

    /// Like `Ada (player 2)`, since names need not differ.
    pub fn title_of(&self, player: PlayerId) -> String {
        match self.seats.get(player.index().wrapping_sub(1)).and_then(|seat| seat.name.as_ref()) {
            Some(name) => format!("{name} (player {})", player.0),
            None if player == PlayerId::NOBODY => "the host".into(),
            None => format!("player {}", player.0),
        }
    }
}

/// What another machine has sent, fit to be shown on one line.
pub fn clean_text(text: &str, most: usize) -> String {
    text.trim().chars().filter(|character| !character.is_control()).take(most).collect()
}
