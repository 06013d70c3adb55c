//! Orders as they cross the network and lie in replays.

use serde::{Deserialize, Serialize};
use tabor_formats::diagnostic::Diagnostic;

use super::{Command, Order, rows};
use crate::state::{Life, Row};
use crate::{Game, PlayerId};

/// An order without its player. It names rows and not entities, which would take several times the bits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PackedOrder {
    rows: Vec<u8>,
    pub command: Command,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum TurnEntry {
    /// It was given `age` ticks before the one that it runs in.
    Order {
        player: PlayerId,
        age: u16,
        order: PackedOrder,
    },
    Left(PlayerId),
    Returned(PlayerId),
}

/// All that comes from outside in one tick.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Turn(pub Vec<TurnEntry>);

impl PackedOrder {
    /// How many it is for.
    pub fn count(&self) -> usize {
        rows::unpack(&self.rows).count()
    }
}

impl Turn {
    /// No bytes at all if it is empty.
    pub fn to_bytes(&self) -> Vec<u8> {
        if self.0.is_empty() { Vec::new() } else { postcard::to_stdvec(self).unwrap_or_default() }
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, Diagnostic> {
        match postcard::take_from_bytes(bytes) {
            Ok((turn, [])) => Ok(turn),
            _ if bytes.is_empty() => Ok(Self::default()),
            _ => Err(Diagnostic::new("its orders cannot be read")),
        }
    }
}

impl Game {
    pub fn pack(&self, order: Order) -> PackedOrder {
        let mut rows: Vec<Row> = order.to.iter().filter_map(|&entity| self.find(entity)).collect();
        rows.sort_unstable();
        rows.dedup();
        PackedOrder { rows: rows::pack(&rows.into_iter().map(Row::index).collect::<Vec<_>>()), command: order.command }
    }

    /// Those for the next tick. Whoever has taken over a row since an order was given is passed over.
    pub fn orders_in(&self, turn: &Turn) -> Vec<Order> {
        let unpacked = |entry: &TurnEntry| {
            let TurnEntry::Order { player, age, order } = entry else { return None };
            let given = self.now().0 + 1 - i32::from(*age);
            let named = rows::unpack(&order.rows).map_while(|row| self.state.identity.get(Row::new(row)));
            let to = named.filter(|it| it.life != Life::GONE && it.born.0 <= given).map(|it| it.name).collect();
            Some(Order { player: *player, to, command: order.command.clone() })
        };
        turn.0.iter().filter_map(unpacked).collect()
    }
}
