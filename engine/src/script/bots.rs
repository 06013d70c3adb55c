//! Bots. Each has a thread, a QuickJS and a copy of the game of its own, which holds only what its side knows.
//!
//! A bot is shown a tick once that tick's scripts are done, and thinks while the game is drawn. Its orders and its memory
//! enter the game at the start of the next tick, however long it took. So every machine runs it alike, nothing of it crosses
//! the network, and a game that is loaded in between simply has it think again.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tabor_formats::diagnostic::{Diagnostic, Diagnostics};

use super::host::ScriptHost;
use super::{Debugger, Note, Output};
use crate::rules::bot_path;
use crate::script::thread::on_own_thread;
use crate::state::{State, text_to_words, words_to_text};
use crate::{Game, Order, PlayerId};

#[derive(Default)]
pub struct BotTurn {
    pub orders: Vec<Order>,
    pub output: Vec<Output>,
    pub notes: Vec<Note>,
    memory: Option<String>,
}

impl BotTurn {
    pub fn has_resigned(&self) -> bool {
        self.output.iter().any(|line| matches!(line, Output::BotFailed(..)))
    }
}

pub struct Bot {
    pub player: PlayerId,
    /// In ticks, those of its handlers.
    periods: Vec<i32>,
    states: Sender<State>,
    turns: Receiver<BotTurn>,
    is_thinking: bool,
    /// The turn that it has finished, until the next tick takes it.
    finished: Option<BotTurn>,
}

fn think(host: &ScriptHost, player: PlayerId, known_state: State) -> BotTurn {
    let now = known_state.now().0;
    let memory = words_to_text(&known_state.minds[player.index()]);
    host.script_context.game().into_iter().next().expect("a bot has a game").adopt(known_state);
    host.refill();
    host.restore(&memory);
    let listeners = host.script_context.listeners.borrow();
    let starts = listeners.iter().enumerate().filter(|(_, it)| it.period == 0 && memory.is_empty());
    let due = listeners.iter().enumerate().filter(|(_, it)| it.period > 0 && now % it.period == 0);
    for (index, _) in starts.chain(due) {
        host.handle(index, "{}");
    }
    let memory = host.save().map(|(memory, _)| memory);
    let script_context = &host.script_context;
    BotTurn {
        orders: script_context.orders.take(),
        output: script_context.output.take(),
        notes: script_context.notes.take(),
        memory,
    }
}

impl Bot {
    /// Fails if its module does not load.
    pub fn new(
        game: &Game,
        player: PlayerId,
        name: &str,
        debugger: Option<Arc<Debugger>>,
    ) -> Result<Self, Diagnostics> {
        let path = bot_path(name, &game.files)?;
        let copy = game.duplicate();
        let (states, inbox) = channel();
        let (outbox, turns) = channel();
        let (tell, loaded) = channel();
        on_own_thread(move || {
            let host = ScriptHost::new(
                copy.files.clone(),
                copy.revision,
                Some(Arc::new(Mutex::new(copy))),
                debugger,
                Some(player),
            );
            let host = host.map_err(|error| tell.send(Err(Diagnostics::from(error)))).ok()?;
            host.load(&[path]);
            let errors = host.take_errors();
            let listeners = host.script_context.listeners.borrow().clone();
            let periods = listeners.iter().map(|listener| listener.period).filter(|&period| period > 0).collect();
            tell.send(if errors.is_empty() { Ok(periods) } else { Err(errors) }).ok()?;
            for known_state in inbox {
                outbox.send(think(&host, player, known_state)).ok()?;
            }
            Some(())
        })?;
        let periods =
            loaded.recv().unwrap_or_else(|_| Err(Diagnostic::new(format!("the bot `{name}` failed")).into()))?;
        Ok(Self { player, periods, states, turns, is_thinking: false, finished: None })
    }

    /// Shows it the game, if its time has come. Whatever it was thinking is dropped.
    pub fn start_turn(&mut self, game: &Game) {
        self.hear();
        let state = &game.state;
        let player = self.player.index();
        let is_due = state.minds[player].is_empty() || self.periods.iter().any(|period| game.now().0 % period == 0);
        if is_due && game.winner().is_none() && state.players[player].is_defeated == 0 {
            self.is_thinking = self.states.send(game.state_known_to(self.player)).is_ok();
        }
    }

    /// Waits up to `patience` for it to finish thinking, and returns whether it has.
    pub fn is_done_within(&mut self, patience: Duration) -> bool {
        if self.is_thinking {
            self.finished = Some(match self.turns.recv_timeout(patience) {
                Ok(turn) => turn,
                Err(RecvTimeoutError::Timeout) => return false,
                Err(RecvTimeoutError::Disconnected) => {
                    BotTurn { output: vec![Output::Error("a bot has stopped for good".into())], ..BotTurn::default() }
                }
            });
            self.is_thinking = false;
        }
        true
    }

    fn hear(&mut self) -> Option<BotTurn> {
        self.is_done_within(Duration::MAX);
        self.finished.take()
    }

    /// Waits for it, and keeps its memory.
    pub fn finish_turn(&mut self, game: &mut Game) -> BotTurn {
        let mut turn = self.hear().unwrap_or_default();
        if game.revision.failing_bots_resign() {
            for line in &mut turn.output {
                if let Output::Error(error) = line {
                    *line = Output::BotFailed(self.player, error.clone());
                }
            }
        }
        for memory in turn.memory.iter() {
            game.state.minds[self.player.index()] = text_to_words(memory);
        }
        turn
    }
}
