//! What scripts do to the game. `engine.d.ts` describes each call.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Map, Value, json};
use tabor_formats::diagnostic::{Diagnostic, unknown};
use tabor_formats::map::Cell;

use super::calls::Arguments;
use super::stats::StatsInThousandths;
use crate::rules::Stock;
use crate::state::{Clock, Duty, Entity, MAX_AMOUNT, MAX_PLAYERS, ObjectiveState, Row, text_to_words};
use crate::{Command, Game, GameEvent, Order, Place, PlayerId, Text};

const MAX_SAID: usize = 1000;
const MAX_BRIEFING: usize = 64 << 10;

impl Game {
    pub(super) fn order_in(&self, given: &Arguments) -> Result<Order, Diagnostic> {
        let player = self.known_player(given.get(0)?)?;
        let to = given.get(1)?;
        let mut fields: Map<String, Value> = given.get(2)?;
        // An ability's target may be a cell.
        if fields.get("target").is_some_and(Value::is_array) && fields.get("type").is_some_and(|name| name == "use") {
            let cell = fields.remove("target").unwrap_or_default();
            fields.insert("at".into(), cell);
        }
        if self.revision.script_orders_stay_on_the_map() {
            for name in ["at", "to"] {
                if let Some(field) = fields.get_mut(name)
                    && let Ok(at) = <[i64; 2]>::deserialize(&*field)
                {
                    *field = json!(self.cell(at));
                }
            }
        }
        Ok(Order { player, to, command: Command::from_json(fields)? })
    }

    /// Returns whether it is a unit, and there is room for it near `to`.
    fn teleport(&mut self, row: Row, to: Cell) -> bool {
        let kind = self.kind(row);
        let Some(open) = self.open_near(kind.mover, to).filter(|_| !kind.is_building) else { return false };
        self.state.body[row].at = Place::of(open);
        self.state.arms[row].foe = Entity::NONE;
        self.assign_duty(row, Duty { place: Place::of(open), ..Duty::default() });
        true
    }

    pub(super) fn act(&mut self, call: &str, given: &Arguments) -> Result<Value, Diagnostic> {
        let player = |place: usize| self.known_player(given.get(place)?);
        match call {
            "order" => {
                let refusal = self.execute_order(&self.order_in(given)?).err();
                self.apply_land_changes();
                return Ok(json!(refusal.map(|refusal| refusal.to_string())));
            }
            "spawn" => {
                let row = self.spawn(self.known_kind(&given.get::<String>(0)?)?, player(1)?, self.cell(given.get(2)?));
                self.apply_land_changes();
                return Ok(json!(row.map(|row| self.entity_id(row))));
            }
            "hurt" => {
                match (
                    self.find(given.get(0)?),
                    given.get::<i64>(1)?.clamp((-MAX_AMOUNT).into(), MAX_AMOUNT.into()) as i32,
                ) {
                    (Some(row), amount @ ..0) => {
                        self.state.health[row].wounds = (self.state.health[row].wounds + amount).max(0)
                    }
                    (Some(row), amount) => self.wound(row, amount, PlayerId::NOBODY),
                    (None, _) => {}
                }
            }
            "remove" => {
                if let Some(row) = self.find(given.get(0)?) {
                    self.remove(row);
                }
            }
            "setOwner" => {
                let owner = player(1)?;
                if let Some(row) = self.find(given.get(0)?) {
                    self.hand_over(row, owner);
                }
            }
            "setStats" => {
                let wanted: StatsInThousandths = given.get(1)?;
                if let Some(row) = self.find(given.get(0)?) {
                    self.set_lasting_stats(row, wanted.over(self.lasting_stats(row)));
                }
            }
            "teleport" => {
                let to = self.cell(given.get(1)?);
                return Ok(json!(self.find(given.get(0)?).is_some_and(|row| self.teleport(row, to))));
            }
            "playEffect" => {
                let effect = self.rules.effect_named(&given.get::<String>(0)?)?;
                self.events.push(GameEvent::EffectPlayed(effect, self.cell(given.get(1)?)));
            }
            // A sound that is missing is no error, since players need not have the same ones.
            "playSound" => self.events.push(GameEvent::SoundPlayed {
                name: given.get(0)?,
                at: given.get::<Option<_>>(1)?.map(|at| self.cell(at)),
                player: given.get::<Option<PlayerId>>(2)?.unwrap_or_default(),
            }),
            "moveCamera" => {
                let player = given.get::<Option<PlayerId>>(1)?.unwrap_or_default();
                self.events.push(GameEvent::CameraMoved(player, self.cell(given.get(0)?)));
            }
            "setObjective" => {
                let objective = self.mission().objective_named(&given.get::<String>(0)?)?;
                let name = given.get::<String>(1)?;
                let states =
                    [ObjectiveState::HIDDEN, ObjectiveState::OPEN, ObjectiveState::DONE, ObjectiveState::FAILED];
                let names = states.map(ObjectiveState::name);
                let state = states.into_iter().find(|state| state.name() == name);
                let state = state.ok_or_else(|| unknown("state", &name, &names.each_ref().map(String::as_str)))?;
                self.set_objective(objective, state);
            }
            "give" => {
                let player = player(0)?;
                let mut stock = Stock::default();
                for (name, amount) in given.get::<BTreeMap<String, i32>>(1)? {
                    stock[self.rules.resource_named(&name)?] = amount;
                }
                self.earn(player, &stock);
            }
            "say" => {
                let mut text = match Text::from_json(&given.get(0)?) {
                    Some(text) => text,
                    None => given.get::<String>(0)?.as_str().into(),
                };
                for part in text.values.values_mut().chain([&mut text.plain]) {
                    *part = part.chars().take(MAX_SAID).collect();
                }
                self.events.push(GameEvent::Said(given.get::<Option<PlayerId>>(1)?.unwrap_or_default(), text));
            }
            "brief" => {
                let player = player(0)?;
                let text = Some(given.get::<String>(1)?).filter(|text| text.len() <= MAX_BRIEFING);
                self.state.briefs[player.index()] = text_to_words(
                    &text.ok_or_else(|| Diagnostic::new(format!("it is over {MAX_BRIEFING} bytes as JSON")))?,
                );
            }
            "win" => match given.get::<usize>(0)? {
                _ if self.winner().is_some() => {}
                0 => self.state.clock[0].winner = Clock::DRAW,
                team @ ..=MAX_PLAYERS => self.state.clock[0].winner = team as i32,
                team => return Err(Diagnostic::new(format!("there is no team {team}"))),
            },
            "defeat" => self.defeat(player(0)?),
            "setDanger" => {
                let player = player(0)?;
                let zone = given.get::<i32>(1)?;
                let percent = given.get::<u16>(2)?;
                let others = self.state.dangers[player.index()]
                    .as_chunks::<2>()
                    .0
                    .iter()
                    .copied()
                    .filter(|[own, _]| *own != zone);
                self.state.dangers[player.index()] =
                    others.chain((percent > 0).then_some([zone, percent.into()])).flatten().collect();
            }
            _ => return Err(Diagnostic::new("there is no such call")),
        }
        Ok(Value::Null)
    }
}
