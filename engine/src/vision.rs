//! The one rule of sight. Bots, the window and its sounds all go by it.
//!
//! The map is cut into squares. A unit or a building sees each square whose middle is within its `sight` of the middle of
//! its own. A unit with `senses` sees only the places in its field of view.

use std::ops::RangeInclusive;

use crate::state::{Life, Row};
use crate::{CELL, Game, Place, PlayerId};

/// Cells along a square's side.
pub const SQUARE_CELLS: u32 = 4;
const SQUARE: i32 = SQUARE_CELLS as i32 * CELL;
const BITS: usize = i32::BITS as usize;

/// A set of the map's squares.
#[derive(Clone)]
pub struct Squares {
    columns: usize,
    rows: usize,
    /// A bit for each, row by row.
    pub(crate) words: Vec<i32>,
}

impl Squares {
    /// `words` may be too few, or none.
    fn new(game: &Game, words: &[i32]) -> Self {
        let [columns, rows] =
            [game.source.width(), game.source.height()].map(|len| len.div_ceil(SQUARE_CELLS) as usize);
        let mut words = words.to_vec();
        words.resize((columns * rows).div_ceil(BITS), 0);
        Self { columns, rows, words }
    }

    #[inline]
    pub fn contains(&self, x: usize, y: usize) -> bool {
        let bit = y * self.columns + x;
        x < self.columns && y < self.rows && self.words[bit / BITS] >> (bit % BITS) & 1 != 0
    }

    #[inline]
    pub fn covers(&self, place: Place) -> bool {
        self.contains(place.x.div_euclid(SQUARE) as usize, place.y.div_euclid(SQUARE) as usize)
    }

    /// Whether it holds any square that the entity stands on.
    fn touches(&self, game: &Game, row: Row) -> bool {
        if game.state.identity[row].life != Life::BUILDING {
            return self.covers(game.at(row));
        }
        let [first, last] = [game.area(row).first(), game.area(row).last()];
        let squares = |first: u32, last: u32| (first / SQUARE_CELLS) as usize..=(last / SQUARE_CELLS) as usize;
        squares(first.y, last.y).any(|y| squares(first.x, last.x).any(|x| self.contains(x, y)))
    }

    /// What lies off the map is passed over.
    #[inline]
    fn insert(&mut self, columns: RangeInclusive<i32>, y: i32) {
        let Some(start) = usize::try_from(y).ok().filter(|&y| y < self.rows).map(|y| y * self.columns) else { return };
        let mut bit = start + (*columns.start()).max(0) as usize;
        let end = start + (columns.end() + 1).clamp(0, self.columns as i32) as usize;
        while bit < end {
            let count = (BITS - bit % BITS).min(end - bit);
            self.words[bit / BITS] |= ((u32::MAX >> (BITS - count)) << (bit % BITS)) as i32;
            bit += count;
        }
    }

    pub(crate) fn add(&mut self, other: &Self) {
        for (word, more) in self.words.iter_mut().zip(&other.words) {
            *word |= more;
        }
    }
}

/// What one side sees at one moment.
pub struct Vision {
    /// By those who see all round.
    squares: Squares,
    /// The units with senses from left to right, so that only a strip of them need be asked.
    keen: Vec<(Place, Row)>,
    furthest_sight: i32,
}

impl Vision {
    pub fn new(game: &Game, player: PlayerId) -> Self {
        let (keen, plain): (Vec<Row>, Vec<Row>) =
            game.watchers(player).partition(|&row| game.kind(row).senses.is_some());
        let eye = |row: Row| (game.kind(row).sight, game.at(row).y / SQUARE, game.at(row).x / SQUARE);
        let mut eyes: Vec<(i32, i32, i32)> = plain.into_iter().map(eye).collect();
        eyes.sort_unstable();
        eyes.dedup();
        let mut squares = Squares::new(game, &[]);
        for alike in eyes.chunk_by(|a, b| a.0 == b.0) {
            let sight = alike[0].0;
            for down in -sight / SQUARE..=sight / SQUARE {
                let across = (sight.pow(2) - (down * SQUARE).pow(2)).isqrt() / SQUARE;
                for &(_, y, x) in alike {
                    squares.insert(x - across..=x + across, y + down);
                }
            }
        }
        for revealed in game.state.revealed.iter().filter(|revealed| !game.are_enemies(player, revealed.player)) {
            for y in revealed.from.y / SQUARE..=revealed.to.y / SQUARE {
                squares.insert(revealed.from.x / SQUARE..=revealed.to.x / SQUARE, y);
            }
        }
        let furthest_sight = keen.iter().map(|&row| game.kind(row).sight).max().unwrap_or(0);
        let mut keen: Vec<(Place, Row)> = keen.into_iter().map(|row| (game.at(row), row)).collect();
        keen.sort_unstable();
        Self { squares, keen, furthest_sight }
    }

    fn keen_near(&self, place: Place, margin: i32) -> impl Iterator<Item = Row> {
        let reach = self.furthest_sight + margin;
        let strip = &self.keen[self.keen.partition_point(|(at, _)| at.x < place.x - reach)..];
        strip.iter().take_while(move |(at, _)| at.x <= place.x + reach).map(|&(_, row)| row)
    }

    #[inline]
    pub fn sees_place(&self, game: &Game, place: Place) -> bool {
        self.squares.covers(place) || self.keen_near(place, 0).any(|watcher| game.sees_place(watcher, place, false))
    }

    pub fn sees(&self, game: &Game, row: Row) -> bool {
        let margin = game.kind(row).size[0] as i32 * CELL;
        self.squares.touches(game, row) || self.keen_near(game.at(row), margin).any(|watcher| game.sees(watcher, row))
    }

    /// The squares whose middles are seen.
    pub fn squares(&self, game: &Game) -> Squares {
        let mut squares = self.squares.clone();
        for &(at, watcher) in &self.keen {
            let sight = game.kind(watcher).sight;
            let span =
                |at: i32, count: usize| ((at - sight) / SQUARE).max(0)..((at + sight) / SQUARE + 1).min(count as i32);
            for y in span(at.y, squares.rows) {
                for x in span(at.x, squares.columns) {
                    let middle = Place::new(x * SQUARE + SQUARE / 2, y * SQUARE + SQUARE / 2);
                    if !squares.covers(middle) && game.sees_place(watcher, middle, false) {
                        squares.insert(x..=x, y);
                    }
                }
            }
        }
        squares
    }
}

impl Game {
    /// The finished units and buildings of the player's side.
    fn watchers(&self, player: PlayerId) -> impl Iterator<Item = Row> {
        let allies = self.players().filter(move |&other| !self.are_enemies(player, other));
        let rows = allies.flat_map(|ally| &self.spatial_index.owned[ally.index()]).copied();
        rows.filter(|&row| self.state.health[row].unbuilt == 0 && self.state.identity[row].life != Life::GONE)
    }

    /// The squares that the player's side has seen, unless the scenario shows the ground from the start.
    pub fn explored_by(&self, player: PlayerId) -> Option<Squares> {
        let is_hidden = self.scenario().has_fog && !self.scenario().is_explored && player != PlayerId::NOBODY;
        is_hidden.then(|| Squares::new(self, &self.state.explored[player.index()]))
    }

    /// Those that are nobody's, and stand where the player's side has never looked.
    pub(crate) fn undiscovered_by(&self, player: PlayerId) -> Vec<Row> {
        let Some(explored) = self.explored_by(player) else { return Vec::new() };
        self.rows().filter(|&row| self.owner(row) == PlayerId::NOBODY && !explored.touches(self, row)).collect()
    }

    /// For each of `rows`, whether the player's side sees it now.
    pub(crate) fn are_seen_by(&self, player: PlayerId, rows: &[Row]) -> Vec<bool> {
        if rows.is_empty() {
            return Vec::new();
        }
        let vision = Vision::new(self, player);
        if self.revision.sight_goes_by_squares() {
            return rows.iter().map(|&row| vision.sees(self, row)).collect();
        }
        let middle = |part: i32| part / SQUARE * SQUARE + SQUARE / 2;
        let eye = |row: Row| (Place::new(middle(self.at(row).x), middle(self.at(row).y)), self.kind(row).sight);
        let mut eyes: Vec<_> = self.watchers(player).filter(|&row| self.kind(row).senses.is_none()).map(eye).collect();
        eyes.sort_unstable();
        eyes.dedup();
        let is_seen = |&row: &Row| {
            eyes.iter().any(|&(at, sight)| at.distance(self.nearest_part(row, at)) <= sight)
                || vision.keen.iter().any(|&(_, watcher)| self.sees(watcher, row))
        };
        rows.iter().map(is_seen).collect()
    }
}
