//! Who plays each seat of a new game: the scenario's bot, another bot, or the person at this machine.

use tabor_engine::PlayerChoice;
use tabor_engine::rules::NO_BOT;

#[derive(Clone, Debug, Default)]
pub struct Seating {
    /// Bots in place of the scenario's, each with its player's number from 1.
    pub bots: Vec<(usize, String)>,
    /// The game has at least this many players.
    pub players: usize,
    /// The nation and the team for the local player's seat.
    pub own: PlayerChoice,
    /// A person plays here, and takes the first seat that has been given no bot.
    /// Over a network the lobby seats people instead.
    pub has_person: bool,
}

impl Seating {
    /// The choice for each player, from player 1 on.
    pub fn choices(&self) -> Vec<PlayerChoice> {
        let count = self.bots.iter().map(|(player, _)| *player).fold(self.players.max(1), usize::max);
        let mut choices = vec![PlayerChoice::default(); count];
        for (player, name) in &self.bots {
            choices[player - 1].bot = Some(name.clone());
        }

        let is_free = |choice: &PlayerChoice| !self.has_person || choice.bot.as_deref().is_none_or(|bot| bot == NO_BOT);
        if choices.len() == 1 && !is_free(&choices[0]) {
            choices.push(PlayerChoice::default());
        }
        if let Some(own) = choices.iter_mut().find(|choice| is_free(choice)) {
            let bot = if self.has_person { Some(NO_BOT.into()) } else { own.bot.take() };
            *own = PlayerChoice { bot, ..self.own.clone() };
        }
        choices
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_person_takes_the_second_seat_when_the_first_has_been_given_a_bot() {
        let own = PlayerChoice { team: Some(3), ..PlayerChoice::default() };
        let choices = Seating { bots: vec![(1, "hard".into())], players: 1, own, has_person: true }.choices();
        let seats: Vec<_> = choices.iter().map(|choice| (choice.bot.as_deref(), choice.team)).collect();
        assert_eq!(seats, [(Some("hard"), None), (Some(NO_BOT), Some(3))]);
    }
}
