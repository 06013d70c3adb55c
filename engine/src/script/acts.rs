//! What scripts do to the game. `engine.d.ts` describes each call.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Map, Value, json};
use tabor_formats::diagnostic::{Diagnostic, unknown};

use super::calls::Arguments;
use crate::rules::RESOURCES;
use crate::state::{Clock, MAX_AMOUNT, MAX_PLAYERS, text_to_words};
use crate::{Command, Game, GameEvent, Order, PlayerId};

const MAX_SAID: usize = 1000;
const MAX_BRIEFING: usize = 64 << 10;

impl Game {
    pub(super) fn order_in(&self, given: &Arguments) -> Result<Order, Diagnostic> {
        let player = self.known_player(given.get(0)?)?;
        let to = given.get(1)?;
        let mut fields: Map<String, Value> = given.get(2)?;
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
            "give" => {
                let player = player(0)?;
                let mut stock = [0; RESOURCES.len()];
                for (name, amount) in given.get::<BTreeMap<String, i32>>(1)? {
                    stock[RESOURCES
                        .iter()
                        .position(|known| *known == name)
                        .ok_or_else(|| unknown("resource", &name, &RESOURCES))?] = amount;
                }
                self.earn(player, &stock);
            }
            "say" => {
                let text = given.get::<String>(0)?.chars().take(MAX_SAID).collect();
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
