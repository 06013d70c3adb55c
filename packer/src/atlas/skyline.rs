//! Fills one page: always the lowest gap of the skyline, with the rectangle that suits it best.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use tabor_formats::pack::Size;

/// Which rectangle to take, of those that suit a gap equally well.
#[derive(Clone, Copy)]
pub enum Prefer {
    Tall,
    Wide,
    Large,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct SkylinePosition {
    pub x: u32,
    pub y: u32,
    pub is_turned: bool,
}

pub struct Filled {
    /// The rectangles that found room, by their number.
    pub spots: Vec<(usize, SkylinePosition)>,
    /// How far they reach.
    pub extent: Size,
}

/// A level stretch of the skyline.
#[derive(Clone, Copy)]
struct Ledge {
    x: u32,
    width: u32,
    top: u32,
}

/// `rectangles` are numbers and sizes.
pub fn fill(rectangles: &[(usize, Size)], page: Size, may_turn: bool, prefer: Prefer) -> Filled {
    let mut by_size: BTreeMap<(u32, u32), Vec<usize>> = BTreeMap::new();
    for &(number, size) in rectangles.iter().rev() {
        by_size.entry((size.width, size.height)).or_default().push(number);
    }
    // Each size in each allowed turn, with its place in `stock`.
    let turns = by_size
        .keys()
        .enumerate()
        .flat_map(|(kind, &(width, height))| [(width, height, kind, false), (height, width, kind, true)]);
    let mut shapes: Vec<_> =
        turns.filter(|&(width, height, _, is_turned)| !is_turned || may_turn && width != height).collect();
    shapes.sort_by_key(|&(width, height, ..)| match prefer {
        Prefer::Tall => Reverse((height, width)),
        Prefer::Wide => Reverse((width, height)),
        Prefer::Large => Reverse((width + height, height)),
    });
    let mut stock: Vec<Vec<usize>> = by_size.into_values().collect();

    let mut filled = Filled { spots: Vec::new(), extent: Size::default() };
    let mut skyline = vec![Ledge { x: 0, width: page.width, top: 0 }];
    while let Some((at, &gap)) = skyline
        .iter()
        .enumerate()
        .min_by_key(|(_, ledge)| ledge.top)
        .filter(|(_, gap)| gap.top < page.height && !shapes.is_empty())
    {
        let [left, right] =
            [at.wrapping_sub(1), at + 1].map(|side| skyline.get(side).map_or(page.height, |ledge| ledge.top));
        let fitting = shapes.iter().filter(|shape| shape.0 <= gap.width && gap.top + shape.1 <= page.height);
        // Filling the gap's width counts most, and then coming level with a neighbour.
        let best = fitting.min_by_key(|shape| (shape.0 != gap.width, ![left, right].contains(&(gap.top + shape.1))));
        if let Some(&(width, height, kind, is_turned)) = best {
            let top = gap.top + height;
            let leans_left = top == left || top != right && left >= right;
            let (x, rest_x) = if leans_left { (gap.x, gap.x + width) } else { (gap.x + gap.width - width, gap.x) };
            let mut ledges = [Ledge { x, width, top }, Ledge { x: rest_x, width: gap.width - width, top: gap.top }];
            ledges.sort_by_key(|ledge| ledge.x);
            skyline.splice(at..=at, ledges.into_iter().filter(|ledge| ledge.width > 0));
            filled.spots.extend(stock[kind].pop().map(|number| (number, SkylinePosition { x, y: gap.top, is_turned })));
            filled.extent = Size { width: filled.extent.width.max(x + width), height: filled.extent.height.max(top) };
            if stock[kind].is_empty() {
                shapes.retain(|shape| shape.2 != kind);
            }
        } else {
            skyline[at].top = left.min(right);
        }
        skyline.dedup_by(|next, ledge| {
            ledge.width += if next.top == ledge.top { next.width } else { 0 };
            next.top == ledge.top
        });
    }
    filled
}
