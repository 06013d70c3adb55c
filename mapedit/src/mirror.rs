//! The mirror images of things and of ground.

use tabor_engine::placed::{FACING, OWNER, number};
use tabor_formats::map::tiles::{FLIP_X, Projection};
use tabor_formats::map::{Area, Cell, Map, Property};
use tabor_maps::thing::{Thing, ThingId};
use tabor_modkit::missions::unused_name;

use crate::clip::{height_near, lattice};
use crate::edit::Edit;
use crate::{Document, Symmetry};

/// The player whose start is the image of this one's. Without such starts, players pair off in the order of the images.
fn counterpart(map: &Map, player: u32, image: impl Fn(Cell) -> Cell, place: usize) -> u32 {
    let own = map.starts.iter().find(|start| start.player == player).map(|start| image(start.at));
    let other = map.starts.iter().find(|start| Some(start.at) == own);
    other.map_or(((player - 1) ^ place as u32) + 1, |start| start.player)
}

/// Whether `new` would only double `old`.
fn doubles(new: &Thing, old: &Thing) -> bool {
    let same_ends = |a: [Cell; 2], b: [Cell; 2]| a == b || a == [b[1], b[0]];
    match (new, old) {
        (Thing::Wall(new), Thing::Wall(old)) => {
            new.gate == old.gate && same_ends([new.from, new.to], [old.from, old.to])
        }
        (Thing::Bridge(new), Thing::Bridge(old)) => {
            new.width == old.width && same_ends([new.from, new.to], [old.from, old.to])
        }
        (Thing::Object(new), Thing::Object(old)) => new.kind == old.kind && new.area() == old.area(),
        _ => std::mem::discriminant(new) == std::mem::discriminant(old) && new.area() == old.area(),
    }
}

fn is_there(map: &Map, thing: &Thing) -> bool {
    let alike = Thing::all(map).filter(|(_, area)| *area == thing.area());
    alike.filter_map(|(id, _)| Thing::get(map, id)).any(|old| doubles(thing, &old))
}

/// The images of `thing`, without itself. An object near the axis has no image that would overlap it.
fn images(map: &Map, symmetry: Symmetry, thing: &Thing) -> Vec<Thing> {
    let mut found: Vec<Thing> = Vec::new();
    for (place, (image, &(across, down))) in
        symmetry.images(map.area().last()).zip(symmetry.flips()).enumerate().skip(1)
    {
        let Some(mut mirrored) = thing.moved(|cell| map.area().contains(cell).then(|| image(cell))) else { continue };
        let properties = mirrored.properties_mut();
        if let Some(player) = number(properties, OWNER).filter(|&player| player > 0) {
            properties.insert(OWNER.into(), Property::Integer(counterpart(map, player as u32, image, place).into()));
        }
        if let Some(degrees) = number(properties, FACING).map(i64::from) {
            let degrees = if across { -degrees } else { degrees };
            let degrees = if down { 180 - degrees } else { degrees };
            properties.insert(FACING.into(), Property::Integer(degrees.rem_euclid(360)));
        }
        let overlaps =
            |other: &Thing| matches!(thing, Thing::Object(_)) && other.area().within(mirrored.area()).is_some();
        if !found.iter().chain([thing]).any(overlaps) {
            found.push(mirrored);
        }
    }
    found
}

/// Adds the images of a thing that the map has. Each start gets the next free player, and each region a free name.
pub fn add_images(document: &mut Document, symmetry: Symmetry, thing: &Thing) {
    for mut image in images(document.map(), symmetry, thing) {
        if let Thing::Region(region) = &mut image {
            region.name = unused_region_name(document.map(), &region.name);
        }
        add_once(document, image);
    }
}

pub fn unused_region_name(map: &Map, stem: &str) -> String {
    unused_name(stem, |name| map.regions.iter().any(|region| region.name == name))
}

/// Nothing if the map has its like in that place.
pub fn add_once(document: &mut Document, mut thing: Thing) -> Option<ThingId> {
    if is_there(document.map(), &thing) {
        return None;
    }
    if let Thing::Start(start) = &mut thing {
        let starts = &document.map().starts;
        start.player = (1..).find(|&player| starts.iter().all(|other| other.player != player)).unwrap_or(1);
    }
    document.add(thing)
}

/// Copies the terrain, the heights and the tiles of `area` to its images.
pub fn mirror_ground(document: &mut Document, symmetry: Symmetry, area: Area) {
    for (place, &(across, down)) in symmetry.flips().iter().enumerate().skip(1) {
        let map = document.map();
        let image_on = |whole: Area| symmetry.images(whole.last()).nth(place).expect("each flip has an image");
        let image = image_on(map.area());
        let terrain = area.cells().filter_map(|cell| Some((image(cell), map.painted_at(cell)?)));
        let mut edits = vec![Edit::Terrain(terrain.collect())];
        // Heights lie on the corners of cells.
        let corner =
            |at: u32, side: u32, is_flipped: bool| if is_flipped { side as i32 - at as i32 } else { at as i32 };
        let height = |(point, at): (usize, Cell)| {
            let [x, y] = [corner(at.x, map.width(), across), corner(at.y, map.height(), down)];
            area.contains(Cell::new(x.try_into().ok()?, y.try_into().ok()?)).then(|| (point, height_near(map, x, y)))
        };
        edits.push(Edit::Heights(lattice(map).filter_map(height).collect()));
        if let Some(art) = &map.tiles {
            let image = image_on(art.grid.tiles_of(map.area()));
            // Art that is seen from the front may be mirrored across, but must stay upright.
            let flips = if across && art.grid.projection == Projection::Orthogonal { FLIP_X } else { 0 };
            for (number, layer) in art.layers.iter().enumerate().filter(|(_, layer)| layer.has_tiles()) {
                let tile =
                    |at: Cell| Some(layer.tiles.get(at)).filter(|&tile| tile != 0).map_or(0, |tile| tile ^ flips);
                edits.push(Edit::Tiles(
                    number,
                    art.grid.tiles_of(area).cells().map(|at| (image(at), tile(at))).collect(),
                ));
            }
        }
        for edit in edits {
            document.apply(edit);
        }
    }
}
