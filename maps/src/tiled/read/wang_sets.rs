//! A tileset's Wang sets, also as Tiled wrote them before 1.5.

use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::map::tiles::WangSet;

use crate::tiled::xml::Element;

const GREY: [u8; 4] = [160, 160, 160, 255];

fn terrain(element: &Element) -> (String, [u8; 3]) {
    let [red, green, blue, _] = element.colour("color").unwrap_or(GREY);
    (element.own_name().into(), [red, green, blue])
}

/// Terrain types had only corners, which each tile named itself, from 0.
fn terrain_types(tileset: &Element, types: &Element) -> Result<WangSet, Diagnostic> {
    let mut set = WangSet {
        name: "Terrains".into(),
        terrains: types.all("terrain").map(terrain).collect(),
        ..WangSet::default()
    };
    for tile in tileset.all("tile") {
        let corner = |text: &str| text.trim().parse().map_or(0, |place: u8| place.saturating_add(1));
        let corners: Vec<u8> = tile.get("terrain").unwrap_or_default().split(',').map(corner).collect();
        if let [top_left, top_right, bottom_left, bottom_right] = corners[..] {
            set.tiles.insert(tile.number("id", 0)?, [0, top_right, 0, bottom_right, 0, bottom_left, 0, top_left]);
        }
    }
    Ok(set)
}

fn wang_set(element: &Element) -> Result<WangSet, Diagnostic> {
    let colours: Vec<&Element> = element.children.iter().filter(|child| child.name.ends_with("color")).collect();
    let mut set = WangSet { name: element.own_name().into(), ..WangSet::default() };
    set.terrains = colours.iter().copied().map(terrain).collect();
    for tile in element.all("wangtile") {
        let text = tile.get("wangid").unwrap_or_default();
        let terrains: Option<Vec<u8>> = match text.strip_prefix("0x").map(|digits| u32::from_str_radix(digits, 16)) {
            Some(bits) => bits.ok().map(|bits| (0..8).map(|place| (bits >> (4 * place) & 15) as u8).collect()),
            None => text.split(',').map(|number| number.trim().parse().ok()).collect(),
        };
        let mut terrains: [u8; 8] =
            terrains.and_then(|all| all.try_into().ok()).ok_or_else(|| format!("{text:.40?} is no Wang id"))?;
        // Edges and corners once had a list of colours each.
        for (place, terrain) in terrains.iter_mut().enumerate().filter(|(_, terrain)| **terrain > 0) {
            let list = if place % 2 == 0 { "wangedgecolor" } else { "wangcornercolor" };
            let mut own = colours.iter().zip(1..=u8::MAX).filter(|(colour, _)| colour.name == list);
            *terrain = own.nth(usize::from(*terrain) - 1).map_or(*terrain, |(_, number)| number);
        }
        set.tiles.insert(tile.number("tileid", 0)?, terrains);
    }
    Ok(set)
}

pub fn read(tileset: &Element) -> Result<Vec<WangSet>, Diagnostic> {
    let old = tileset.all("terraintypes").map(|types| terrain_types(tileset, types));
    let new = tileset.all("wangsets").flat_map(|list| list.all("wangset")).map(wang_set);
    let may = |name: &str| tileset.child("transformations").is_some_and(|allowed| allowed.flag(name, false));
    let transforms = (may("hflip"), may("vflip"), may("rotate"));
    old.chain(new).map(|set| set.map(|set| WangSet { transforms, ..set })).collect()
}
