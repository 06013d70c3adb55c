//! Orders, the only input of a game. One that cannot be carried out changes nothing, and says why in an event.

mod abilities;
mod economy;
mod military;
mod plans;
mod refusal;
mod rows;
mod turn;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::map::Cell;

pub use self::plans::Step;
pub use self::refusal::Refusal;
pub use self::turn::{PackedOrder, Turn, TurnEntry};
use crate::state::{Entity, Life, PlayerId, Row, Task};
use crate::{Angle, Game, GameEvent};

#[derive(Clone, Debug, PartialEq)]
pub struct Order {
    pub player: PlayerId,
    /// Units or buildings. Those that are not the player's are passed over.
    pub to: Vec<Entity>,
    pub command: Command,
}

/// Definitions go by their names. Replays store a command by its place in this list, so new ones go last.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Command {
    /// For a building, where those whom it trains are to go. `facing` is in degrees clockwise from the top.
    Move {
        at: Cell,
        facing: Option<i32>,
    },
    /// Like a move, but they fight whoever is on the way.
    Advance {
        at: Cell,
        facing: Option<i32>,
    },
    Attack {
        target: Entity,
    },
    Stop,
    Hold,
    Hunt,
    /// `line`, `column`, `square`, or `loose` to break ranks.
    Form {
        shape: String,
    },
    /// Gathers, builds or repairs what is there.
    Work {
        at: Cell,
    },
    /// With its middle on `at`; a wall or a gate runs from there to `to`.
    Build {
        kind: String,
        at: Cell,
        to: Option<Cell>,
    },
    Train {
        kind: String,
        count: Option<u32>,
    },
    Research {
        upgrade: String,
    },
    /// The last thing in the queue.
    Cancel,
    Gate {
        open: bool,
    },
    Destroy,
    /// Turns those who neither move nor fight.
    Face {
        degrees: i32,
    },
    /// All the zones that the player's routes are to shun, each with the per cent more that a step in it counts.
    Avoid {
        zones: Vec<(u32, u16)>,
    },
    /// It does nothing but tell the scripts.
    Signal {
        name: String,
        at: Option<Cell>,
    },
    /// Each of them that is ready goes into range, and uses it once.
    Use {
        ability: String,
        target: Option<Entity>,
        at: Option<Cell>,
    },
    /// They advance there and back, again and again.
    Patrol {
        at: Cell,
    },
    /// It follows the orders that they have.
    Queued(Step),
}

impl Command {
    /// From an object whose `type` names the command, as scripts give it.
    pub fn from_json(mut fields: Map<String, Value>) -> Result<Self, Diagnostic> {
        let Some(Value::String(name)) = fields.remove("type") else {
            return Err(Diagnostic::new("the command has no `type`"));
        };
        if fields.remove("queued").is_some_and(|queued| queued == true) {
            let step = Step::deserialize(json!({ &name: fields }));
            return step.map(Self::Queued).map_err(|error| Diagnostic::new(format!("queued {name}: {error}")));
        }
        let bare = fields.is_empty().then(|| Self::deserialize(json!(name)).ok()).flatten();
        bare.map_or_else(|| Self::deserialize(json!({ &name: fields })), Ok)
            .map_err(|error| Diagnostic::new(format!("{name}: {error}")))
    }

    pub fn to_json(&self) -> Map<String, Value> {
        let (command, queued) = match self {
            Self::Queued(step) => (json!(step), Some(("queued".into(), true.into()))),
            _ => (json!(self), None),
        };
        let (name, fields) = match command {
            Value::Object(outer) => {
                outer.into_iter().next().map(|(name, fields)| (json!(name), fields)).unwrap_or_default()
            }
            name => (name, Value::Null),
        };
        let given = fields.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
        given.map(|(name, value)| (name.clone(), value.clone())).chain(queued).chain([("type".into(), name)]).collect()
    }
}

impl Game {
    /// In rising order.
    fn rows_ordered(&self, order: &Order) -> Vec<Row> {
        let mut rows: Vec<Row> = order.to.iter().filter_map(|&entity| self.find(entity)).collect();
        rows.retain(|&row| self.owner(row) == order.player);
        rows.sort_unstable();
        rows.dedup();
        rows
    }

    /// Gives the reason if it is refused.
    pub(crate) fn execute_order(&mut self, order: &Order) -> Result<(), Refusal> {
        self.carry_out(order)?;
        if order.command.replaces_plans() && !self.state.plans.is_empty() {
            self.forget_plans(order.player, &self.rows_ordered(order));
        }
        Ok(())
    }

    /// The units' plans stay.
    fn carry_out(&mut self, order: &Order) -> Result<(), Refusal> {
        if !self.players().any(|player| player == order.player) {
            return Err(Refusal::NoSuchPlayer);
        }
        let rows = self.rows_ordered(order);
        let (units, buildings): (Vec<Row>, Vec<Row>) =
            rows.iter().partition(|&&row| self.state.identity[row].life == Life::UNIT);
        let workers: Vec<Row> = units.iter().copied().filter(|&row| self.stats(row).carries > 0).collect();
        let on_map = |cell: &Cell| self.land.map.area().nearest(*cell);
        match &order.command {
            Command::Move { at, facing } => self.send(&units, &buildings, Task::MOVE, on_map(at), *facing),
            Command::Advance { at, facing } => self.send(&units, &buildings, Task::ADVANCE, on_map(at), *facing),
            Command::Attack { target } => self.attack(&rows, *target),
            Command::Patrol { at } => self.patrol(order.player, &units, on_map(at)),
            Command::Queued(step) => self.add_step(order.player, &units, &workers, step),
            Command::Stop => self.stand(&units, Task::IDLE),
            Command::Hold => self.stand(&units, Task::HOLD),
            Command::Hunt => self.stand(&units, Task::HUNT),
            Command::Form { shape } => self.form_up(&units, shape),
            Command::Work { at } => self.set_to_work(&workers, on_map(at)),
            Command::Build { kind, at, to } => self.order_building(&workers, kind, on_map(at), to.as_ref().map(on_map)),
            Command::Train { kind, count } => self.train(&buildings, kind, count.unwrap_or(1)),
            Command::Research { upgrade } => self.research(&buildings, upgrade),
            Command::Cancel => self.cancel(&buildings),
            Command::Gate { open } => self.set_gates(&buildings, *open),
            Command::Destroy => self.destroy(&rows),
            Command::Face { degrees } => self.face(&units, Angle::from_degrees(*degrees)),
            Command::Avoid { zones } => self.avoid(order.player, zones),
            Command::Use { ability, target, at } => self.order_use(&rows, ability, *target, at.as_ref().map(on_map)),
            Command::Signal { name, at } => {
                let ids = rows.iter().map(|&row| self.entity_id(row)).collect();
                let at = at.as_ref().map(on_map);
                self.events.push(GameEvent::Signalled { player: order.player, ids, name: name.clone(), at });
                Ok(())
            }
        }
    }
}
