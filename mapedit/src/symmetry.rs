//! Mirror symmetry, for fair maps: whatever is done in one place is done in its images too.

use tabor_formats::map::Cell;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Symmetry {
    #[default]
    None,
    LeftRight,
    TopBottom,
    HalfTurn,
    FourWays,
}

impl Symmetry {
    pub const ALL: [(Self, &str); 5] = [
        (Self::None, "No symmetry"),
        (Self::LeftRight, "Left and right"),
        (Self::TopBottom, "Top and bottom"),
        (Self::HalfTurn, "Half a turn"),
        (Self::FourWays, "Four ways"),
    ];

    /// For the place itself and each image, whether it is mirrored across and down.
    pub fn flips(self) -> &'static [(bool, bool)] {
        match self {
            Self::None => &[(false, false)],
            Self::LeftRight => &[(false, false), (true, false)],
            Self::TopBottom => &[(false, false), (false, true)],
            Self::HalfTurn => &[(false, false), (true, true)],
            Self::FourWays => &[(false, false), (true, true), (true, false), (false, true)],
        }
    }

    /// For each of the [`Self::flips`], the way there on a grid whose last cell is `last`.
    pub fn images(self, last: Cell) -> impl Iterator<Item = impl Fn(Cell) -> Cell + Copy> {
        let flip = |is_flipped: bool, at: u32, last: u32| if is_flipped { last.saturating_sub(at) } else { at };
        self.flips().iter().map(move |&(across, down)| {
            move |cell: Cell| Cell::new(flip(across, cell.x, last.x), flip(down, cell.y, last.y))
        })
    }
}
