//! Bots. Each has a thread, a QuickJS and a copy of the game of its own, which holds only what its side knows.
//!
//! A bot is shown a tick once that tick's scripts are done, and thinks while the game is drawn. Its orders and its memory
//! enter the game at the start of the next tick, however long it took. So every machine runs it alike, nothing of it crosses
//! the network, and a game that is loaded in between simply has it think again.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};

use tabor_formats::diagnostic::{Diagnostic, Diagnostics};

use super::host::Host;
use super::{Note, Output};
use crate::rules::bot_path;
use crate::script::thread::on_own_thread;
use crate::state::{State, text_of, words_of};
use crate::{Game, Order, PlayerId};

#[derive(Default)]
pub struct Thought {
    pub orders: Vec<Order>,
    pub output: Vec<Output>,
    pub notes: Vec<Note>,
    memory: Option<String>,
}

pub struct Bot {
    player: PlayerId,
    /// In ticks, those of its handlers.
    periods: Vec<i32>,
    pictures: Sender<State>,
    thoughts: Receiver<Thought>,
    is_thinking: bool,
}

fn think(host: &Host, player: PlayerId, picture: State) -> Thought {
    let (now, memory) = (picture.now().0, text_of(&picture.minds[player.index()]));
    host.desk.game().into_iter().next().expect("a bot has a game").adopt(picture);
    host.refill();
    host.restore(&memory);
    let listeners = host.desk.listeners.borrow();
    let starts = listeners.iter().enumerate().filter(|(_, it)| it.period == 0 && memory.is_empty());
    let due = listeners.iter().enumerate().filter(|(_, it)| it.period > 0 && now % it.period == 0);
    starts.chain(due).for_each(|(index, _)| host.handle(index, "{}"));
    let (memory, desk) = (host.save().map(|(memory, _)| memory), &host.desk);
    Thought { orders: desk.orders.take(), output: desk.output.take(), notes: desk.notes.take(), memory }
}

impl Bot {
    /// Fails if its module does not load.
    pub fn new(game: &Game, player: PlayerId, name: &str) -> Result<Self, Diagnostics> {
        let (path, copy) = (bot_path(name, &game.files)?, game.twin());
        let ((pictures, inbox), (outbox, thoughts), (tell, loaded)) = (channel(), channel(), channel());
        on_own_thread(move || {
            let host = Host::new(copy.files.clone(), Some(Arc::new(Mutex::new(copy))), None, Some(player));
            let host = host.map_err(|error| tell.send(Err(Diagnostics::from(error)))).ok()?;
            host.load(&[path]);
            let (errors, listeners) = (host.take_errors(), host.desk.listeners.borrow().clone());
            let periods = listeners.iter().map(|listener| listener.period).filter(|&period| period > 0).collect();
            tell.send(if errors.is_empty() { Ok(periods) } else { Err(errors) }).ok()?;
            inbox.iter().try_for_each(|picture| outbox.send(think(&host, player, picture))).ok()
        })?;
        let periods =
            loaded.recv().unwrap_or_else(|_| Err(Diagnostic::new(format!("the bot `{name}` failed")).into()))?;
        Ok(Self { player, periods, pictures, thoughts, is_thinking: false })
    }

    /// Shows it the game, if its time has come. Whatever it was thinking is dropped.
    pub fn prompt(&mut self, game: &Game) {
        self.hear();
        let (state, player) = (&game.state, self.player.index());
        let is_due = state.minds[player].is_empty() || self.periods.iter().any(|period| game.now().0 % period == 0);
        if is_due && game.winner().is_none() && state.players[player].is_defeated == 0 {
            self.is_thinking = self.pictures.send(game.picture_for(self.player)).is_ok();
        }
    }

    fn hear(&mut self) -> Option<Thought> {
        let failed =
            |_| Thought { output: vec![Output::Error("a bot has stopped for good".into())], ..Thought::default() };
        std::mem::take(&mut self.is_thinking).then(|| self.thoughts.recv().unwrap_or_else(failed))
    }

    /// Waits for it, and keeps its memory.
    pub fn conclude(&mut self, game: &mut Game) -> Thought {
        let thought = self.hear().unwrap_or_default();
        thought.memory.iter().for_each(|memory| game.state.minds[self.player.index()] = words_of(memory));
        thought
    }
}
