//! Who is near whom. It is made afresh at the end of each tick.

use crate::occupancy::Occupancy;
use crate::rules::{Form, LAYERS, Layer, Layers};
use crate::state::{EntityTable, Life, MAX_PLAYERS, Row};
use crate::{Game, Place};

/// Ends a list. No table has this row.
const NOBODY: Row = Row::new(u32::MAX as usize);
/// The places in [`IndexEntry::next`] of the two lists that an entity can be in.
const FINE: usize = 0;
const COARSE: usize = 1;

/// An entity as it was at the end of the last tick.
#[derive(Clone, Copy, Default)]
pub struct IndexEntry {
    pub at: Place,
    /// The next entity in the same fine square, and in the same coarse one.
    next: [Row; 2],
    pub radius: i16,
    /// If it is fair game, its team's bit in the byte of its layer. The same in the byte for guards, if it guards.
    pub marks: u32,
    pub stance: Stance,
    pub layer: Layer,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Stance {
    #[default]
    Idle,
    Moving,
    /// It fights or holds its ground.
    Firm,
}

/// In marks, the byte for guards comes after those of the layers.
const GUARDS_SHIFT: u32 = 24;

/// The marks of `teams` on each of `layers`.
#[inline]
fn marks_on(layers: Layers, teams: u32) -> u32 {
    LAYERS
        .iter()
        .fold(0, |marks, &(_, layer)| marks | (teams * u32::from(layers.contains(layer))) << (8 * layer as u32))
}

/// The map cut into squares, each with a list of who is in it.
struct Squares {
    shift: u32,
    columns: i32,
    rows: i32,
    first: Vec<Row>,
    marks: Vec<u32>,
    used: Vec<u32>,
}

impl Squares {
    fn new(width: u32, height: u32, cells: u32, has_marks: bool) -> Self {
        let [columns, rows] = [width, height].map(|len| len.div_ceil(cells) as i32);
        let shift = 8 + cells.ilog2();
        let count = (columns * rows) as usize;
        let marks = vec![0; if has_marks { count } else { 0 }];
        Self { shift, columns, rows, first: vec![NOBODY; count], marks, used: Vec::new() }
    }

    #[inline]
    fn add(&mut self, at: Place, row: Row) -> (usize, Row) {
        let square = ((at.y >> self.shift) * self.columns + (at.x >> self.shift)) as usize;
        self.used.push(square as u32);
        (square, std::mem::replace(&mut self.first[square], row))
    }

    /// Calls `visit` with the number, the column and the row of each square within `reach`.
    #[inline]
    fn around(&self, at: Place, reach: i32, mut visit: impl FnMut(usize, i32, i32)) {
        let span =
            |at: i32, count: i32| ((at - reach) >> self.shift).max(0)..(((at + reach) >> self.shift) + 1).min(count);
        for y in span(at.y, self.rows) {
            for x in span(at.x, self.columns) {
                visit((y * self.columns + x) as usize, x, y);
            }
        }
    }
}

pub struct SpatialIndex {
    pub entries: EntityTable<IndexEntry>,
    /// Of two cells a side, with the units.
    fine: Squares,
    /// Of eight, with all that has marks.
    coarse: Squares,
    /// Unlike the rest, it follows the units as they move.
    pub occupancy: Occupancy,
    /// Each player's units and buildings, walls apart.
    pub owned: [Vec<Row>; MAX_PLAYERS + 1],
    /// Each player's buildings, walls too.
    pub buildings: [Vec<Row>; MAX_PLAYERS + 1],
    pub banners: Vec<Row>,
}

impl SpatialIndex {
    pub fn new(width: u32, height: u32) -> Self {
        let fine = Squares::new(width, height, 2, false);
        let coarse = Squares::new(width, height, 8, true);
        Self {
            entries: EntityTable::default(),
            fine,
            coarse,
            occupancy: Occupancy::new(width, height),
            owned: Default::default(),
            buildings: Default::default(),
            banners: Vec::new(),
        }
    }

    /// Visits the units within `reach`, and some beyond, but no more than `most` in each square: however
    /// thick the press, the cost stays bounded.
    #[inline]
    pub fn near(&self, at: Place, reach: i32, most: usize, mut visit: impl FnMut(Row, &IndexEntry)) {
        self.fine.around(at, reach, |square, _, _| self.walk::<FINE>(self.fine.first[square], most, &mut visit));
    }

    #[inline]
    fn walk<const LIST: usize>(&self, mut row: Row, most: usize, mut visit: impl FnMut(Row, &IndexEntry)) {
        for _ in 0..most {
            let Some(head) = self.entries.get(row) else { break };
            visit(row, head);
            row = head.next[LIST];
        }
    }

    /// The `N` nearest squares within `reach` that hold one with any of `marks`.
    #[inline]
    fn squares<const N: usize>(&self, at: Place, reach: i32, marks: u32) -> impl Iterator<Item = usize> + use<N> {
        let mut squares = [(i32::MAX, 0); N];
        let side = 1 << self.coarse.shift;
        self.coarse.around(at, reach, |square, x, y| {
            if self.coarse.marks[square] & marks != 0 {
                let found = (at.distance(Place::new(x * side + side / 2, y * side + side / 2)), square);
                if found < squares[N - 1] && found.0 < reach + side * 3 / 4 {
                    squares[N - 1] = found;
                    squares.sort_unstable();
                }
            }
        });
        squares.into_iter().take_while(|found| found.0 < i32::MAX).map(|(_, square)| square)
    }

    /// Those with any of `marks` in the nearest few squares that hold such.
    pub fn nearby(&self, at: Place, reach: i32, marks: u32) -> Vec<Row> {
        let mut rows = Vec::new();
        for square in self.squares::<8>(at, reach, marks) {
            self.walk::<COARSE>(self.coarse.first[square], 24, |row, head| {
                if head.marks & marks != 0 {
                    rows.push(row);
                }
            });
        }
        rows
    }

    /// In each of the `N` nearest squares within `reach` that hold one with any of `marks`, the nearest such.
    #[inline]
    pub fn nearest<const N: usize>(&self, at: Place, reach: i32, marks: u32) -> impl Iterator<Item = Row> {
        const MAX_ROWS: usize = 128;
        self.squares::<N>(at, reach, marks).filter_map(move |square| {
            let mut best = (i32::MAX, None);
            self.walk::<COARSE>(self.coarse.first[square], MAX_ROWS, |row, head| {
                if head.marks & marks != 0 {
                    best = best.min((at.distance(head.at), Some(row)));
                }
            });
            best.1
        })
    }
}

/// The marks to search for, from one entity's point of view.
pub struct Marks {
    pub own_guards: u32,
    pub enemy_guards: u32,
    /// The entities of other teams that are fair game.
    pub enemies: u32,
    /// Those of them that its weapon can hit.
    pub targets: u32,
}

impl Marks {
    pub fn enemies_on(&self, layers: Layers) -> u32 {
        marks_on(layers, self.enemies & 0xff)
    }
}

impl Game {
    #[inline]
    pub(crate) fn marks(&self, row: Row) -> Marks {
        let own = (1u32 << self.state.players[self.owner(row).index()].team) >> 1;
        let others = if own == 0 { 0 } else { !own & 0xff };
        Marks {
            own_guards: own << GUARDS_SHIFT,
            enemy_guards: (!own & 0xff) << GUARDS_SHIFT,
            enemies: marks_on(Layers::ALL, others),
            targets: marks_on(self.kind(row).weapon.as_ref().map_or(Layers::ALL, |weapon| weapon.hits), others),
        }
    }

    pub(crate) fn rebuild_spatial_index(&mut self) {
        let Self { spatial_index, state, rules, .. } = self;
        for square in spatial_index.fine.used.drain(..) {
            spatial_index.fine.first[square as usize] = NOBODY;
        }
        for square in spatial_index.coarse.used.drain(..) {
            spatial_index.coarse.first[square as usize] = NOBODY;
            spatial_index.coarse.marks[square as usize] = 0;
        }
        for building in
            spatial_index.owned.iter_mut().chain(&mut spatial_index.buildings).chain([&mut spatial_index.banners])
        {
            Vec::clear(building);
        }
        spatial_index.occupancy.clear();
        spatial_index.entries.0.resize(state.identity.len(), IndexEntry::default());
        for (row, identity) in state.rows().zip(state.identity.iter()) {
            match identity.life {
                Life::GONE => continue,
                Life::BANNER => {
                    spatial_index.banners.push(row);
                    continue;
                }
                Life::BUILDING => spatial_index.buildings[identity.owner.index()].push(row),
                _ => {}
            }
            let kind = &rules[identity.kind];
            let at = state.body[row].at;
            let is_moving = state.motion[row].is_moving != 0;
            if kind.form.is_line() || kind.form == Form::Deposit {
                continue;
            }
            spatial_index.owned[identity.owner.index()].push(row);
            let team = (1u32 << state.players[identity.owner.index()].team) >> 1;
            let guards = kind.guards() && state.health[row].unbuilt == 0;
            let layer = kind.layer;
            let marks = team << (8 * layer as u32) | (team * u32::from(guards)) << GUARDS_SHIFT;
            let marks = if kind.capturable { 0 } else { marks };
            let standing = if state.is_firm(row) { Stance::Firm } else { Stance::Idle };
            let stance = if is_moving { Stance::Moving } else { standing };
            let radius = kind.radius as i16;
            let mut head = IndexEntry { at, next: [NOBODY; 2], radius, marks, stance, layer };
            if !kind.is_building {
                let (_, next) = spatial_index.fine.add(at, row);
                head.next[FINE] = next;
                spatial_index.occupancy.enter(at.cell(), layer);
            }
            if marks != 0 {
                let (square, next) = spatial_index.coarse.add(at, row);
                spatial_index.coarse.marks[square] |= marks;
                head.next[COARSE] = next;
            }
            spatial_index.entries[row] = head;
        }
    }
}
