//! What each cell costs to cross, and what a straight line over them does.

use tabor_formats::map::{CellCosts, Cost};

use crate::geometry::{GridPoint, GridRect};
use crate::passable::Passable;

/// A blocked cell keeps its cost for when it is opened again.
#[derive(Clone, PartialEq, Eq)]
pub struct Costs {
    pub cells: CellCosts,
    pub width: usize,
}

impl Costs {
    #[inline]
    fn index(&self, point: GridPoint) -> usize {
        point.y as usize * self.width + point.x as usize
    }

    /// `point` must be on the grid.
    #[inline]
    pub fn at(&self, point: GridPoint) -> Cost {
        self.cells.get(self.index(point))
    }

    pub fn set(&mut self, point: GridPoint, cost: Cost) {
        self.cells.set(self.index(point), cost);
    }

    /// The least cost of the open cells in `rect`, unless they are all plain.
    pub fn cheapest_unless_plain(&self, passable: &Passable, rect: GridRect) -> Option<Cost> {
        let all = Some(self.cells.as_slice()).filter(|all| !all.is_empty())?;
        let mut runs = Vec::new();
        passable.runs(rect.intersection(passable.bounds), &mut runs);
        let costs = runs.iter().flat_map(|run| &all[self.index(run.rect().min)..=self.index(run.rect().max)]).copied();
        let (least, most) = (costs.clone().min()?, costs.max()?);
        (least != Cost::PLAIN || most != Cost::PLAIN).then_some(least)
    }

    /// The cost of the line between two cells' centres, in hundredths of the unit of distance. Each cell counts for as much
    /// of the line as lies in it.
    pub fn along(&self, from: GridPoint, to: GridPoint) -> u64 {
        let length = u64::from(from.octile(to));
        let all = self.cells.as_slice();
        if all.is_empty() || length == 0 {
            return 100 * length;
        }
        let across = (u64::from(from.x.abs_diff(to.x)), (to.x - from.x).signum() as isize);
        let down = (u64::from(from.y.abs_diff(to.y)), (to.y - from.y).signum() as isize * self.width as isize);
        let ((long, forwards), (short, aside)) = if across.0 >= down.0 { (across, down) } else { (down, across) };
        // Progress is counted so that the line crosses each border between cells at a whole number.
        let column_width = 2 * short.max(1);
        let end = long * column_width;
        let mut next_row = long;
        let mut index = self.index(from);
        let mut done = 0;
        let mut sum = 0;
        while done < end {
            let next_column = end.min(done + if done == 0 { column_width / 2 } else { column_width });
            if next_row < next_column {
                sum += (next_row - done) * u64::from(all[index].percent());
                index = index.wrapping_add_signed(aside);
                done = next_row;
                next_row += 2 * long;
            }
            sum += (next_column - done) * u64::from(all[index].percent());
            index = index.wrapping_add_signed(forwards);
            done = next_column;
        }
        sum * length / end
    }
}
