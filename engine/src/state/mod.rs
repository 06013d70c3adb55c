//! All that changes in a game, as flat tables of integers. It is hashed and saved as it lies.

mod components;
mod hash;
mod row;
mod table;

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};
use tabor_formats::games::SavedTable;

pub use self::components::*;
pub use self::row::{EntityTable, Row};
pub use self::table::{Table, TableField};

pub const TICKS_PER_SECOND: i32 = 25;
pub const MAX_PLAYERS: usize = 8;
pub const MAX_ENTITIES: usize = 1 << INDEX_BITS;
const INDEX_BITS: u32 = 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub struct Tick(pub i32);

impl std::fmt::Display for Tick {
    /// Like `4:07`.
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.pad(&format!("{}:{:02}", self.0 / TICKS_PER_SECOND / 60, self.0 / TICKS_PER_SECOND % 60))
    }
}

/// Counted from 1; 0 owns what is nobody's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable, Serialize, Deserialize)]
#[repr(transparent)]
pub struct PlayerId(pub i32);

impl PlayerId {
    pub const NOBODY: Self = Self(0);

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A row of the entities' tables, with the count of its uses, so that the name of what is gone finds nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable, Serialize, Deserialize)]
#[repr(transparent)]
pub struct Entity(pub i32);

impl Entity {
    pub const NONE: Self = Self(0);

    #[inline]
    pub fn row(self) -> Row {
        Row::new(self.0 as usize % MAX_ENTITIES)
    }

    /// The next name for `row`, after this one.
    pub(crate) fn after(self, row: Row) -> Self {
        Self(((self.0 >> INDEX_BITS) % 2047 + 1) << INDEX_BITS | row.index() as i32)
    }
}

/// One of the state's tables, for code that treats them all alike.
pub struct NamedTable<'a> {
    pub name: &'static str,
    pub table: &'a dyn Table,
    /// It has a row for each entity.
    pub is_per_entity: bool,
}

macro_rules! state {
    (each entity: $($(#[$own_doc:meta])* $own:ident: $own_type:ty,)* ; others: $($(#[$doc:meta])* $other:ident: $type:ty,)*) => {
        #[derive(Clone, Debug, Default)]
        pub struct State {
            $($(#[$own_doc])* pub $own: EntityTable<$own_type>,)*
            $($(#[$doc])* pub $other: Vec<$type>,)*
        }

        impl State {
            pub fn tables(&self) -> Vec<NamedTable<'_>> {
                vec![
                    $(NamedTable { name: stringify!($own), table: &self.$own.0, is_per_entity: true },)*
                    $(NamedTable { name: stringify!($other), table: &self.$other, is_per_entity: false },)*
                ]
            }

            pub(crate) fn tables_mut(&mut self) -> Vec<(&'static str, &mut dyn Table)> {
                vec![$((stringify!($own), &mut self.$own.0),)* $((stringify!($other), &mut self.$other),)*]
            }

            /// A table that a later version has added is missing from a save, and starts as zeros.
            pub(crate) fn complete(&mut self) {
                let rows = self.identity.len();
                let players = self.players.len();
                $(if self.$own.is_empty() { self.$own = EntityTable::with_rows(rows) })*
                for table in self.of_players().into_iter().filter(|table| table.is_empty()) {
                    table.resize(players, Vec::new());
                }
            }

            /// Empties an entity's row, or adds it at the end.
            pub(crate) fn clear_row(&mut self, row: Row) {
                $(self.$own.reset(row);)*
            }
        }
    };
}

state! {
    each entity:
    identity: Identity,
    body: Body,
    health: Health,
    motion: Motion,
    duty: Duty,
    arms: Arms,
    work: Work,
    drill: Drill,
    senses: Senses,
    /// The cells still to be passed, the last first, each as `y << 16 | x`.
    route: Vec<i32>,
    /// What a building is to make: each is a [`QueueItem`](crate::QueueItem) as an integer.
    queue: Vec<i32>,
    /// A banner's members.
    members: Vec<i32>,
    casting: Casting,
    /// Pairs of an ability and the tick at which it was last used.
    cooldowns: Vec<i32>,
    /// Pairs of an ability that works on it and the tick at which that ends.
    boosts: Vec<i32>,
    /// What scripts have added to its [`Stats`](crate::rules::Stats), if anything.
    changes: Vec<i32>,
    ;
    others:
    /// One row.
    clock: Clock,
    /// The first is nobody.
    players: Player,
    /// Each player's upgrades.
    upgrades: Vec<i32>,
    /// Each player's pairs of a zone and the per cent more that a step in it counts.
    dangers: Vec<i32>,
    /// Once the scripts have started, one row: the characters of what they keep, as JSON.
    script: Vec<i32>,
    /// For each player, as characters: the bot's name, the bot's memory and the briefing. The last two are JSON.
    bots: Vec<i32>,
    minds: Vec<i32>,
    briefs: Vec<i32>,
    shots: Shot,
    /// Those who wait for a route, in turn.
    waiting: EntityRef,
    /// The rows that can be used again.
    free: EntityRef,
    /// If the scenario starts unexplored, for each player: a bit for each square that their side has seen.
    explored: Vec<i32>,
    /// For each of the scenario's triggers: how it stands, and what its conditions have counted.
    triggers: TriggerState,
    tallies: Vec<i32>,
    counters: Counter,
    objectives: Progress,
    revealed: Revealed,
    /// The orders that groups of units have yet to carry out. `orders/plans.rs` has their layout.
    plans: Vec<i32>,
}

impl State {
    /// The tables that have a list for each player.
    pub(crate) fn of_players(&mut self) -> [&mut Vec<Vec<i32>>; 6] {
        [&mut self.upgrades, &mut self.dangers, &mut self.bots, &mut self.minds, &mut self.briefs, &mut self.explored]
    }

    /// Every row, including those of banners and those that are free.
    #[inline]
    pub fn rows(&self) -> impl Iterator<Item = Row> + Clone + use<> {
        (0..self.identity.len()).map(Row::new)
    }

    /// The row of `entity`, if it is still there.
    #[inline]
    pub fn find(&self, entity: Entity) -> Option<Row> {
        let identity = self.identity.get(entity.row())?;
        (identity.name == entity && identity.life != Life::GONE).then_some(entity.row())
    }

    #[inline]
    pub fn now(&self) -> Tick {
        self.clock[0].tick
    }

    /// Whether it fights or holds its ground, and so does not give way.
    #[inline]
    pub(crate) fn is_firm(&self, row: Row) -> bool {
        self.motion[row].is_moving == 0 && (self.arms[row].foe != Entity::NONE || self.duty[row].task == Task::HOLD)
    }

    /// A copy with the names of the tables and their fields.
    pub fn saved_tables(&self) -> Vec<SavedTable> {
        let table = |NamedTable { name, table, .. }| SavedTable {
            name: name.into(),
            fields: table.fields().into_iter().map(|field| field.name).collect(),
            words: table.words().into_owned(),
        };
        self.tables().into_iter().map(table).collect()
    }
}

/// A text as a row of a table.
pub(crate) fn text_to_words(text: &str) -> Vec<i32> {
    text.chars().map(|character| character as i32).collect()
}

pub(crate) fn words_to_text(words: &[i32]) -> String {
    words.iter().filter_map(|&word| char::from_u32(word as u32)).collect()
}

#[cfg(target_endian = "big")]
compile_error!("the state is hashed as it lies in memory, which must be little-endian for all players to agree");
