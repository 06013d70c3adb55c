//! What a worker can build, or a building can train or research.

use crate::game::Game;
use crate::rules::{KindId, Stock};
use crate::state::Row;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QueueItem {
    /// A unit or a building.
    Kind(KindId),
    /// By its place in the rules' upgrades.
    Upgrade(usize),
}

impl QueueItem {
    /// The state holds a kind as its id, and an upgrade as the complement of its place, which is negative.
    pub fn from_word(word: i32) -> Self {
        if word < 0 { Self::Upgrade(!word as usize) } else { Self::Kind(KindId(word)) }
    }

    pub fn to_word(self) -> i32 {
        match self {
            Self::Kind(kind) => kind.0,
            Self::Upgrade(upgrade) => !(upgrade as i32),
        }
    }
}

/// What the definitions of kinds and of upgrades have in common.
pub struct ItemFacts<'a> {
    pub name: &'a str,
    pub title: &'a str,
    pub description: &'a str,
    pub cost: Stock,
    /// In ticks.
    pub time: i32,
}

impl Game {
    pub fn item(&self, item: QueueItem) -> ItemFacts<'_> {
        match item {
            QueueItem::Kind(kind) => {
                let kind = &self.rules[kind];
                ItemFacts {
                    name: &kind.name,
                    title: &kind.title,
                    description: &kind.description,
                    cost: kind.cost,
                    time: kind.time,
                }
            }
            QueueItem::Upgrade(upgrade) => {
                let upgrade = &self.rules.upgrades[upgrade];
                ItemFacts {
                    name: &upgrade.name,
                    title: &upgrade.title,
                    description: &upgrade.description,
                    cost: upgrade.cost,
                    time: upgrade.time,
                }
            }
        }
    }

    /// What a building is to make, in order.
    pub fn queue(&self, building: Row) -> impl Iterator<Item = QueueItem> {
        self.state.queue[building].iter().copied().map(QueueItem::from_word)
    }
}
