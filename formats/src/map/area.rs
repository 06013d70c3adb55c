//! Rectangles of cells.

use super::cell::Cell;

/// A rectangle of at least one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Area {
    first: Cell,
    last: Cell,
}

impl Area {
    /// The rectangle with these cells at opposite corners.
    pub fn between(a: Cell, b: Cell) -> Self {
        Self { first: Cell::new(a.x.min(b.x), a.y.min(b.y)), last: Cell::new(a.x.max(b.x), a.y.max(b.y)) }
    }

    /// One cell.
    pub fn at(cell: Cell) -> Self {
        Self { first: cell, last: cell }
    }

    /// The least rectangle that holds all of `cells`, if there are any.
    pub fn around(cells: impl IntoIterator<Item = Cell>) -> Option<Self> {
        cells.into_iter().map(Self::at).reduce(Self::union)
    }

    /// The top left cell.
    pub fn first(self) -> Cell {
        self.first
    }

    /// The bottom right cell.
    pub fn last(self) -> Cell {
        self.last
    }

    /// Cells from left to right.
    pub fn width(self) -> u32 {
        (self.last.x - self.first.x).saturating_add(1)
    }

    /// Cells from top to bottom.
    pub fn height(self) -> u32 {
        (self.last.y - self.first.y).saturating_add(1)
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        self.first.rectangle_to(self.last)
    }

    /// The cell of the rectangle that is nearest to `cell`.
    pub fn nearest(self, cell: Cell) -> Cell {
        Cell::new(cell.x.clamp(self.first.x, self.last.x), cell.y.clamp(self.first.y, self.last.y))
    }

    /// Whether `cell` lies in it.
    pub fn contains(self, cell: Cell) -> bool {
        self.nearest(cell) == cell
    }

    /// The place of `cell` among [`Self::cells`].
    pub fn index_of(self, cell: Cell) -> Option<usize> {
        self.contains(cell)
            .then(|| (cell.y - self.first.y) as usize * self.width() as usize + (cell.x - self.first.x) as usize)
    }

    /// The least rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        Self { first: Self::between(self.first, other.first).first, last: Self::between(self.last, other.last).last }
    }

    /// The part that lies in `other`, if any does.
    #[inline]
    pub fn within(self, other: Self) -> Option<Self> {
        let first = Cell::new(self.first.x.max(other.first.x), self.first.y.max(other.first.y));
        let last = Cell::new(self.last.x.min(other.last.x), self.last.y.min(other.last.y));
        ((first.x <= last.x) & (first.y <= last.y)).then_some(Self { first, last })
    }

    /// Larger by `margin` on each side, as far as cells go.
    pub fn grown(self, margin: u32) -> Self {
        let Self { first, last } = self;
        let first = Cell::new(first.x.saturating_sub(margin), first.y.saturating_sub(margin));
        Self { first, last: Cell::new(last.x.saturating_add(margin), last.y.saturating_add(margin)) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rectangles_that_only_share_rows_or_columns_have_nothing_in_common() {
        let area = |a: (u32, u32), b: (u32, u32)| Area::between(a.into(), b.into());
        let middle = area((4, 4), (6, 6));
        assert_eq!(area((0, 5), (9, 5)).within(middle), Some(area((4, 5), (6, 5))));
        assert!(
            [area((0, 4), (3, 6)), area((7, 0), (9, 9)), area((4, 7), (6, 7))]
                .iter()
                .all(|other| other.within(middle).is_none())
        );
    }
}
