//! What a replay holds, for `inspect`.

use std::fmt;
use std::path::Path;

use serde::Serialize;
use serde_json::{Map, Value, json};
use tabor_engine::{Tick, Turn, TurnEntry};
use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_formats::games::{DesyncReport, Ending, Record, Replay};
use tabor_formats::text::read_text;

fn open<T>(path: &Path, parse: fn(&[u8]) -> Result<T, tabor_formats::Error>) -> Result<T, Diagnostics> {
    parse(&read_text(path)?).map_err(|error| Diagnostic::at(path, error).into())
}

pub fn open_replay(path: &Path) -> Result<Replay, Diagnostics> {
    open(path, Replay::parse)
}

pub fn open_report(path: &Path) -> Result<DesyncReport, Diagnostics> {
    open(path, DesyncReport::parse)
}

#[derive(Serialize)]
struct ModLine {
    name: String,
    version: String,
    hash: String,
}

#[derive(Serialize)]
struct OrderLine {
    tick: u32,
    player: i32,
    /// How many it is for.
    units: usize,
    command: Map<String, Value>,
}

#[derive(Serialize)]
struct EventLine {
    tick: u32,
    text: String,
}

#[derive(Serialize)]
pub struct Listing {
    kind: &'static str,
    scenario: String,
    seed: u64,
    simulation: u32,
    mods: Vec<ModLine>,
    players: Vec<String>,
    first_tick: u32,
    last_tick: u32,
    /// `whole`, `cut_short` or `damaged`.
    ending: &'static str,
    orders: Vec<OrderLine>,
    events: Vec<EventLine>,
}

impl Listing {
    pub fn new(replay: &Replay) -> Result<Self, Diagnostic> {
        let Replay { first_tick, last_tick, .. } = *replay;
        let header = replay.header.clone();
        let mut orders = Vec::new();
        let mut events = Vec::new();
        let mut place = 0;
        let mut tick = first_tick;
        replay.record(&mut place);
        while let Some(record) = replay.record(&mut place) {
            match record {
                Record::Tick(turn) => {
                    tick = tick.saturating_add(1);
                    for entry in Turn::parse(turn).map_err(|cause| cause.context(format!("tick {tick}")))?.0 {
                        match entry {
                            TurnEntry::Order { player, order, .. } => orders.push(OrderLine {
                                tick,
                                player: player.0,
                                units: order.count(),
                                command: order.command.to_json(),
                            }),
                            TurnEntry::Left(player) => {
                                events.push(EventLine { tick, text: format!("player {} left", player.0) })
                            }
                            TurnEntry::Returned(player) => {
                                events.push(EventLine { tick, text: format!("player {} came back", player.0) })
                            }
                        }
                    }
                }
                Record::Snapshot { .. } => events.push(EventLine { tick, text: "the mods were reloaded".into() }),
                Record::Script(line) => {
                    events.push(EventLine { tick, text: format!("the console ran {}", json!(line)) })
                }
                Record::Check(_) | Record::End => {}
            }
        }
        let mods = header.mods.into_iter().map(|it| ModLine {
            name: it.name,
            version: it.version,
            hash: format!("{:016x}", it.hash),
        });
        Ok(Self {
            kind: "replay",
            mods: mods.collect(),
            scenario: header.scenario,
            seed: header.seed,
            simulation: header.simulation,
            players: header.players,
            ending: match replay.ending {
                Ending::Whole => "whole",
                Ending::CutShort => "cut_short",
                Ending::Damaged => "damaged",
            },
            first_tick,
            last_tick,
            orders,
            events,
        })
    }
}

impl fmt::Display for Listing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { scenario, seed, first_tick, last_tick, ending, .. } = self;
        let length = Tick((last_tick - first_tick) as i32);
        write!(
            f,
            "replay of {scenario} with seed {seed}, ticks {first_tick} to {last_tick} ({length}), {}",
            ending.replace('_', " ")
        )?;
        for own in self.mods.iter() {
            write!(f, "\n  mod {} {} ({})", own.name, own.version, own.hash)?;
        }
        let people = self.players.iter().zip(1..).filter(|(name, _)| !name.is_empty());
        for (name, player) in people {
            write!(f, "\n  player {player}: {name}")?;
        }
        let order = |order: &OrderLine| {
            let fields = order
                .command
                .iter()
                .filter(|(name, _)| *name != "type")
                .map(|(name, value)| format!(" {name} {value}"));
            let name = order.command.get("type").and_then(Value::as_str).unwrap_or_default();
            (order.tick, format!("player {} to {}: {name}{}", order.player, order.units, fields.collect::<String>()))
        };
        let mut lines: Vec<_> =
            self.orders.iter().map(order).chain(self.events.iter().map(|it| (it.tick, it.text.clone()))).collect();
        lines.sort_by_key(|(tick, _)| *tick);
        f.write_str(if lines.is_empty() { "\n  no orders were given" } else { "\n\n     tick   time  what" })?;
        for (tick, text) in lines.iter() {
            write!(f, "\n{tick:>9}{:>7}  {text}", Tick(*tick as i32))?;
        }
        Ok(())
    }
}
