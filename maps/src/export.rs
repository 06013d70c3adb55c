//! Maps for other tools: a Tiled map with its tileset, and zones and save positions as JSON.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::library::Library;
use tabor_formats::map::{Cell, Map, Medium, SpotProfile};
use tabor_formats::nav::Layer;
use tabor_zonegen::{Mover, Navigator, Ranked, Situation, Spacing, Spots};

use crate::tiled::{Document, losses, write_tmx};

pub struct Export {
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// What the Tiled map that is there already has, and the new one does not.
    pub losses: Vec<String>,
}

/// What to write for `output`, which is a `.tmx` or a `.json`. `map_file` is where the map's paths start from.
pub fn export(map: &Map, map_file: &Path, library: &Library, output: &Path) -> Result<Export, Diagnostic> {
    match output.extension().map(|extension| extension.to_string_lossy().to_lowercase()).as_deref() {
        Some("json") => {
            // Such a file has no layer of Tiled's, so a Tiled map would lose them all.
            let nothing = Document::parse(output, b"<map/>")?;
            let losses = replaced(output).map(|old| losses(&old, &nothing)).unwrap_or_default();
            Ok(Export { files: vec![(output.to_owned(), export_json(map)?.into_bytes())], losses })
        }
        Some("tmx") => {
            let old = replaced(output);
            let files = write_tmx(map, map_file, library, output, old.as_ref())?;
            let new = files.last().map(|(_, xml)| Document::parse(output, xml)).transpose()?;
            Ok(Export { files, losses: old.zip(new).map(|(old, new)| losses(&old, &new)).unwrap_or_default() })
        }
        _ => Err(Diagnostic::new("its name must end in .tmx, for Tiled, or in .json, for zones and save positions")),
    }
}

/// The Tiled map at `output`, if one is there. It is no input, so it is not noted as one.
fn replaced(output: &Path) -> Option<Document> {
    let bytes = output.is_file().then(|| std::fs::read(output).ok())??;
    Document::parse(output, &bytes).ok().filter(Document::is_map)
}

pub fn spot_json(map: &Map, ranked: &Ranked) -> Value {
    let spot = ranked.spot;
    let mark = ranked.spot.mark.and_then(|mark| map.save_positions.get(mark));
    let terms = ranked
        .terms
        .iter()
        .map(|term| json!({ "name": term.name, "measured": term.measured, "points": term.points, "most": term.most }));
    json!({
        "at": spot.at,
        "zone": spot.zone.map(|zone| zone.0),
        "score": ranked.score,
        "ways_in": spot.ways_in(),
        "sight_line": spot.sight_line,
        "marked": mark.is_some(),
        "name": mark.map(|mark| &mark.name),
        "side": mark.and_then(|mark| mark.side.as_ref()),
        "open_directions": spot.open_directions().collect::<Vec<_>>(),
        "terms": terms.collect::<Vec<_>>(),
        "flaw": ranked.flaw.map(|flaw| flaw.to_string()),
    })
}

fn export_json(map: &Map) -> Result<String, Diagnostic> {
    let mut navigator = Navigator::new(map.grid(), Spacing::default(), &[Mover::WALKER, Mover::BOAT])?;
    let nav = navigator.bake();
    let zones = navigator.add(Mover::WALKER)?;
    let ranked = Spots::new(map, zones).rank(zones, &SpotProfile::default(), &Situation::default());
    let layer = |layer: &Layer| {
        let zones = layer.zones.iter().map(|zone| {
            let links = zone.links.iter().map(|(to, distance)| json!({ "to": to.0, "distance": f64::from(distance.0) / 12.0 }));
            json!({ "id": zone.id.0, "centre": zone.centre, "area": zone.area, "pocket": zone.is_pocket, "links": links.collect::<Vec<_>>() })
        });
        let row = |y: u32| {
            let ids: Vec<Option<u32>> =
                (0..map.width()).map(|x| layer.zone_at(Cell::new(x, y)).map(|zone| zone.0)).collect();
            ids.chunk_by(PartialEq::eq).map(|run| json!([run.len(), run[0]])).collect::<Vec<_>>()
        };
        let medium = if layer.medium == Medium::Water { "water" } else { "land" };
        json!({ "medium": medium, "zones": zones.collect::<Vec<_>>(), "rows": (0..map.height()).map(row).collect::<Vec<_>>() })
    };
    let starts = map.starts.iter().map(|start| json!({ "player": start.player, "at": start.at }));
    let spots = ranked.iter().filter(|ranked| ranked.flaw.is_none()).map(|ranked| spot_json(map, ranked));
    let layers: Vec<_> = nav.layers.iter().map(layer).collect();
    let starts: Vec<_> = starts.collect();
    let spots: Vec<_> = spots.collect();
    Ok(json!({ "version": 1, "width": map.width(), "height": map.height(), "starts": starts, "layers": layers, "spots": spots }).to_string() + "\n")
}
