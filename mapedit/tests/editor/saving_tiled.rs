//! A Tiled map that is edited at random and saved reads back as it was in the editor.

use std::path::{Path, PathBuf};

use fastrand::Rng;
use tabor_formats::map::Map;
use tabor_mapedit::{Document, Paint, Stamp, Tool, ToolState, reframed};
use tabor_maps::tiled::{self, ReadOptions, write_tmx};

use crate::document::drag;
use crate::tiles::samples;

const TOOLS: [Tool; 9] =
    [Tool::Brush, Tool::Line, Tool::Wall, Tool::Gate, Tool::Object, Tool::Start, Tool::Mark, Tool::Erase, Tool::Select];

fn edit(document: &mut Document, rng: &mut Rng) {
    let mut tool_state = ToolState::default();
    tool_state.object_kind = "hut".into();
    tool_state.object_blocks = Some((2, 3));
    tool_state.reach = 2;
    for _ in 0..25 {
        let map = document.map();
        let art = map.tiles.as_ref().unwrap();
        let first_tile = art.tilesets.first().map_or(0, |set| set.first);
        tool_state.paint = Paint::Stamp(Stamp::of(first_tile).with_flips(rng.u32(..8) << 29));
        tool_state.layer = rng.usize(..art.layers.len().max(1));
        let mut cells = [(); 2].map(|()| (rng.u32(..map.width()), rng.u32(..map.height())));
        if let Some(object) = rng.choice(&map.objects).filter(|_| rng.bool()) {
            cells[0] = (object.at.x, object.at.y);
        }
        drag(document, &mut tool_state, TOOLS[rng.usize(..TOOLS.len())], &cells);
    }
}

/// What a game has of it, and its tiles. Tiled keeps things in its own order.
fn summary(map: &Map) -> Vec<String> {
    let objects = map.objects.iter().map(|object| format!("{} at {:?}", object.kind, object.area()));
    let mut lines: Vec<String> = objects.collect();
    lines.extend(map.walls.iter().map(|wall| format!("{wall:?}")));
    lines.extend(map.starts.iter().map(|start| format!("{start:?}")));
    lines.extend(map.save_positions.iter().map(|position| format!("{position:?}")));
    lines.sort();
    lines.push(format!("grid {}", map.grid().hash()));
    let layers = map.tiles.iter().flat_map(|art| &art.layers);
    lines.extend(layers.flat_map(|layer| layer.tiles.placed().map(|tile| format!("{} has {tile:?}", layer.name))));
    lines
}

fn check(path: &Path) {
    let source = tiled::Document::load(path).unwrap();
    let Ok(reading) = source.read(ReadOptions::default()) else { return };
    let mut document = Document::new(reading.map).unwrap();
    let mut rng = Rng::with_seed(1);
    let text = std::fs::read_to_string(path).unwrap();
    // An infinite map is as large as its tiles reach, and a staggered one keeps its size.
    if !text.contains("infinite=\"1\"") && !text.contains("\"staggered\"") {
        let map = document.map();
        document.replace_map(reframed(map, (map.width() + 6, map.height() + 4), (4, 2)).unwrap());
    }
    edit(&mut document, &mut rng);
    let (_, xml) = write_tmx(document.map(), path, &Default::default(), path, Some(&source)).unwrap().pop().unwrap();
    let saved = tiled::Document::parse(path, &xml).unwrap().read(ReadOptions::default()).unwrap().map;
    let (expected, found) = (summary(document.map()), summary(&saved));
    assert_eq!(expected.iter().zip(&found).find(|(a, b)| a != b), None, "{}", path.display());
    assert_eq!(expected.len(), found.len(), "{}", path.display());
}

#[test]
fn the_sample_map_reads_back() {
    check(&samples().join("lakeside.tmx"));
}

#[test]
fn every_corpus_map_reads_back() {
    let Some(corpus) = std::env::var_os("TABOR_CORPUS").map(PathBuf::from) else {
        // Not `eprintln!`, which the test harness would swallow.
        return std::io::Write::write_all(&mut std::io::stderr(), b"skipped: TABOR_CORPUS is not set\n").unwrap();
    };
    let files = walkdir::WalkDir::new(corpus.join("tiled")).into_iter().map(|entry| entry.unwrap().into_path());
    for path in files.filter(|path| path.extension().is_some_and(|ending| ending == "tmx")) {
        check(&path);
    }
}
