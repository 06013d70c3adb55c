//! The navigation mesh of `polyanya`, made from the outlines of a grid.

use std::collections::BTreeMap;

use polyanya::{Mesh, Triangulation};
use tabor_formats::map::Cell;

type Corner = (i32, i32);

pub struct Navmesh(Mesh);

/// The closed lines between the cells that are inside and the others, with only the corners at which they turn.
/// The first is the outer one.
fn outlines(width: u32, height: u32, is_inside: impl Fn(Cell) -> bool) -> Vec<Vec<Corner>> {
    let is_inside = |x: i32, y: i32| is_inside(Cell::new(x as u32, y as u32));
    // The headings of the edges that leave each corner. The inside is to their right.
    let mut edges: BTreeMap<Corner, Vec<Corner>> = BTreeMap::new();
    for (x, y) in
        (0..height as i32).flat_map(|y| (0..width as i32).map(move |x| (x, y))).filter(|&(x, y)| is_inside(x, y))
    {
        let sides = [((x, y), (1, 0)), ((x + 1, y), (0, 1)), ((x + 1, y + 1), (-1, 0)), ((x, y + 1), (0, -1))];
        for (corner, (dx, dy)) in sides.into_iter().filter(|(_, (dx, dy))| !is_inside(x + dy, y - dx)) {
            edges.entry(corner).or_default().push((dx, dy));
        }
    }
    let mut all = Vec::new();
    while let Some(mut corner) = edges.keys().next().copied() {
        let first = corner;
        let mut outline = Vec::new();
        let mut heading = (0, 0);
        while outline.is_empty() || corner != first {
            let onwards = edges.get_mut(&corner).expect("outlines are closed");
            // Turning right keeps two cells apart that touch only at this corner.
            let next = onwards.swap_remove(onwards.iter().position(|&it| it == (-heading.1, heading.0)).unwrap_or(0));
            if onwards.is_empty() {
                edges.remove(&corner);
            }
            if std::mem::replace(&mut heading, next) != next {
                outline.push(corner);
            }
            corner = (corner.0 + next.0, corner.1 + next.1);
        }
        all.push(outline);
    }
    all
}

impl Navmesh {
    /// The cells that are inside must be connected.
    pub fn new(width: u32, height: u32, is_inside: impl Fn(Cell) -> bool) -> Self {
        let points =
            |outline: Vec<Corner>| outline.into_iter().map(|(x, y)| [x as f32, y as f32].into()).collect::<Vec<_>>();
        let mut outlines = outlines(width, height, is_inside).into_iter().map(points);
        let mut triangulation = Triangulation::from_outer_edges(&outlines.next().expect("some cell is inside"));
        triangulation.add_obstacles(outlines);
        let mut mesh = triangulation.as_navmesh();
        while mesh.merge_polygons() {}
        mesh.bake();
        Self(mesh)
    }

    pub fn has_path(&self, from: Cell, to: Cell) -> bool {
        let [from, to] =
            [from, to].map(|cell| polyanya::Coords::on_mesh([cell.x as f32 + 0.5, cell.y as f32 + 0.5].into()));
        std::hint::black_box(self.0.path(from, to)).is_some()
    }
}
