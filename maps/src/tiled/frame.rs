//! Between Tiled's coordinates and the map's.
//!
//! Tabor has no staggered grid. A staggered map's tiles lie on an isometric grid, which has room for all of them.

use kurbo::{Affine, Point, Rect, Vec2};
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::map::tiles::{Projection, TileGrid};
use tabor_formats::map::{Area, BadSize, Cell};

use super::xml::Element;
use crate::tiles::Lattice;

/// A tile's column and row in Tiled.
pub type TiledCell = (i32, i32);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    Orthogonal,
    Isometric,
    Staggered { shifts_columns: bool, shifts_even: bool },
}

#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub layout: Layout,
    pub grid: TileGrid,
    /// Where the map's first tile lies on Tiled's grid, once that is made isometric.
    pub origin: (i32, i32),
    pub tiles: Area,
    /// As the file states it, in Tiled's tiles.
    pub stated_size: (u32, u32),
    pub is_infinite: bool,
}

impl Frame {
    /// It has one tile, until it is fitted.
    pub fn read(root: &Element, cells_per_tile: u32) -> Result<Self, Diagnostic> {
        let mut tile_size =
            root.pair::<u16>("tilewidth", "tileheight").map(|(width, height)| (u32::from(width), u32::from(height)))?;
        let layout = match &root.get("orientation").unwrap_or("orthogonal").to_lowercase()[..] {
            "orthogonal" => Layout::Orthogonal,
            "isometric" => Layout::Isometric,
            "staggered" => {
                tile_size = (tile_size.0 & !1, tile_size.1 & !1);
                let axis = root.get("staggeraxis");
                let index = root.get("staggerindex");
                Layout::Staggered { shifts_columns: axis == Some("x"), shifts_even: index == Some("even") }
            }
            other => {
                let cause = format!("it is {other:.20}, and Tabor reads only orthogonal, isometric and staggered maps");
                return Err(Diagnostic::new(cause));
            }
        };
        if tile_size.0 == 0 || tile_size.1 == 0 {
            return Err(Diagnostic::new("its tiles have no size"));
        }
        let projection = if layout == Layout::Orthogonal { Projection::Orthogonal } else { Projection::Isometric };
        let mut grid = TileGrid::new(projection, tile_size, cells_per_tile);
        if let Some(order) = root.get("renderorder").filter(|_| layout == Layout::Orthogonal) {
            grid.reversed = (order.starts_with("left"), order.ends_with("up"));
        }
        let stated_size = root.pair("width", "height")?;
        let is_infinite = root.flag("infinite", false);
        Ok(Self { layout, grid, origin: (0, 0), tiles: Area::at(Cell::default()), stated_size, is_infinite })
    }

    /// Makes it hold Tiled's tiles from `first` on.
    pub fn fit(&mut self, first: TiledCell, (width, height): (u32, u32)) -> Result<(), Diagnostic> {
        BadSize::check(width, height)?;
        // The outermost tiles are among the two by two in each corner.
        let ends = |first: i32, count: u32| {
            [0, 1, count.saturating_sub(2), count - 1].map(|step| first + step.min(count - 1) as i32)
        };
        let outer: Vec<TiledCell> =
            ends(first.0, width).into_iter().flat_map(|x| ends(first.1, height).map(|y| (x, y))).collect();
        let (across, down): (Vec<i32>, Vec<i32>) = outer.iter().map(|&tile| self.unstaggered(tile)).unzip();
        let range =
            |all: Vec<i32>| all.iter().fold((i32::MAX, i32::MIN), |(low, high), &at| (low.min(at), high.max(at)));
        let (left, right) = range(across);
        let (top, bottom) = range(down);
        self.origin = (left, top);
        self.tiles = Area::between(Cell::default(), Cell::new(right.abs_diff(left), bottom.abs_diff(top)));
        BadSize::check(self.cells().width(), self.cells().height())?;
        if matches!(self.layout, Layout::Staggered { .. }) {
            let boxes = outer.iter().filter_map(|&tile| self.tile_of(tile));
            let boxes = boxes.map(|tile| self.lattice().pixels_of(self.grid.cells_of(Area::at(tile))));
            let Rect { x0, y0, x1, y1 } = boxes.reduce(|a, b| a.union(b)).unwrap_or_default().round();
            self.grid.bounds = Some((x0 as i32, y0 as i32, x1 as i32, y1 as i32));
        }
        Ok(())
    }

    pub fn lattice(&self) -> Lattice {
        Lattice::of(&self.grid)
    }

    pub fn cells(&self) -> Area {
        self.grid.cells_of(self.tiles)
    }

    /// In half tiles, how far right of Tiled's left edge the isometric grid's tile 0, 0 has its top corner.
    fn half_tiles_right(&self) -> i32 {
        match self.layout {
            Layout::Orthogonal => 0,
            Layout::Isometric => self.stated_size.1 as i32,
            Layout::Staggered { shifts_even, .. } => i32::from(!shifts_even),
        }
    }

    fn unstaggered(&self, (x, y): TiledCell) -> (i32, i32) {
        let Layout::Staggered { shifts_columns, shifts_even } = self.layout else { return (x, y) };
        let shift = |line: i32| (line & 1) ^ i32::from(shifts_even);
        // Its top corner, in half tiles.
        let (right, down) = if shifts_columns { (x + 1, 2 * y + shift(x)) } else { (2 * x + shift(y) + 1, y) };
        let right = right - self.half_tiles_right();
        ((down + right) / 2, (down - right) / 2)
    }

    pub fn tile_of(&self, tiled: TiledCell) -> Option<Cell> {
        let (x, y) = self.unstaggered(tiled);
        Some(Cell::new((x - self.origin.0).try_into().ok()?, (y - self.origin.1).try_into().ok()?))
            .filter(|&tile| self.tiles.contains(tile))
    }

    pub fn tiled_cell_of(&self, tile: Cell) -> TiledCell {
        let (x, y) = (tile.x as i32 + self.origin.0, tile.y as i32 + self.origin.1);
        let Layout::Staggered { shifts_columns, .. } = self.layout else { return (x, y) };
        let right = x - y + self.half_tiles_right();
        let down = x + y;
        if shifts_columns { (right - 1, down.div_euclid(2)) } else { ((right - 1).div_euclid(2), down) }
    }

    /// Where the top left corner of Tiled's view lies in the map's pixels.
    pub fn screen_origin(&self) -> Point {
        let first = self.lattice().tiles_to_pixels() * Point::new(self.origin.0.into(), self.origin.1.into());
        Point::new(-f64::from(self.half_tiles_right()) * self.lattice().tile.width / 2.0, 0.0) - first.to_vec2()
    }

    /// From where Tiled says that objects are to the map's pixels.
    pub fn objects_to_pixels(&self) -> Affine {
        let lattice = self.lattice();
        if self.layout != Layout::Isometric {
            return Affine::translate(self.screen_origin().to_vec2());
        }
        // They are measured along the grid, in tile heights both ways.
        let origin = Vec2::new(self.origin.0.into(), self.origin.1.into());
        lattice.tiles_to_pixels() * Affine::translate(-origin) * Affine::scale(1.0 / lattice.tile.height)
    }

    /// From cells to where Tiled says that the objects of a layer with `offset` are.
    pub fn cells_to_objects(&self, offset: Vec2) -> Affine {
        self.objects_to_pixels().then_translate(offset).inverse() * self.lattice().cells_to_pixels()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_staggered_tile_lies_where_tiled_draws_it_and_finds_its_way_back() {
        for (axis, index) in [("x", "odd"), ("x", "even"), ("y", "odd"), ("y", "even")] {
            let root = Element::new("map").with("orientation", "staggered").with("staggeraxis", axis);
            let mut frame =
                Frame::read(&root.with("staggerindex", index).with("tilewidth", 64).with("tileheight", 32), 1).unwrap();
            frame.fit((-3, -2), (6, 5)).unwrap();
            for (x, y) in (-3..3).flat_map(|x| (-2..3).map(move |y| (x, y))) {
                let tile = frame.tile_of((x, y)).unwrap();
                assert_eq!(frame.tiled_cell_of(tile), (x, y));
                let shift = |line: i32| i32::from((line % 2 == 0) == (index == "even"));
                let corner =
                    if axis == "x" { (32 * x, 32 * y + 16 * shift(x)) } else { (64 * x + 32 * shift(y), 16 * y) };
                let drawn = frame.lattice().pixels_of(Area::at(tile)).origin() - frame.screen_origin();
                assert_eq!((drawn.x as i32, drawn.y as i32), corner);
            }
        }
    }
}
