//! Tiled's maps and a map's own art, in the editor's window.

use std::path::PathBuf;

use egui::Key;
use tabor_formats::map::{Cell, Ground, Map};
use tempfile::TempDir;

use crate::tiles::samples;
use crate::window::{App, click, control, drag, open, shows};

/// The sample Tiled map, as it would be saved on Windows.
struct Project(TempDir);

impl Project {
    fn new() -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        for name in ["meadow.png", "trees.png"] {
            std::fs::copy(samples().join(name), project.path(name)).unwrap();
        }
        let source = std::fs::read_to_string(samples().join("lakeside.tmx")).unwrap();
        let source = source.replace("</map>", " <!-- Mind the lake. -->\n</map>").replace('\n', "\r\n");
        std::fs::write(project.path("m.tmx"), format!("\u{feff}{source}")).unwrap();
        project
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn text(&self) -> String {
        std::fs::read_to_string(self.path("m.tmx")).unwrap()
    }

    fn open(&self) -> App {
        open(self.path("m.tmx"), self.path("home"))
    }

    fn saved(&self) -> Map {
        tabor_maps::open_map(&self.path("m.tmx"), None).unwrap().0
    }
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &std::path::Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

#[test]
fn a_tiled_map_is_saved_in_place_with_only_its_edits_changed() {
    let project = Project::new();
    let source = project.text();
    let mut app = project.open();
    control(&mut app, Key::S);
    assert!(shows(&app, "Saved") && project.text() == source);

    drag(&mut app, "Brush (B)", (112, 80), (112, 80));
    control(&mut app, Key::S);
    let saved = project.text();
    assert_eq!(
        (saved.split("\r\n").zip(source.split("\r\n")).filter(|(a, b)| a != b).count(), saved.len()),
        (1, source.len() - 1)
    );

    drag(&mut app, "Wall (W)", (30, 70), (30, 90));
    control(&mut app, Key::S);
    assert_eq!(project.saved().walls[0].to, Cell::new(30, 90));
    assert!(project.text().contains("Mind the lake"));

    control(&mut app, Key::Z);
    control(&mut app, Key::Z);
    control(&mut app, Key::S);
    assert!(project.text() == source);
}

#[test]
fn a_tile_that_is_said_to_be_water_is_water_everywhere_and_stays_so() {
    let project = Project::new();
    let mut app = project.open();
    click(&mut app, "Water");
    let grass = Cell::new(30, 90);
    assert_eq!(app.state().document().map().bare_cover(grass).ground, Ground::Water);
    control(&mut app, Key::S);
    assert_eq!(project.saved().bare_cover(grass).ground, Ground::Water);
}

#[test]
fn layers_are_added_moved_and_hidden() {
    let project = Project::new();
    let mut app = project.open();
    for label in ["Add a layer", "Raise the layer", "Hide Trees"] {
        click(&mut app, label);
    }
    control(&mut app, Key::S);
    let layers = project.saved().tiles.unwrap().layers;
    let shown: Vec<_> = layers.iter().map(|layer| (&layer.name[..], layer.hidden)).collect();
    assert_eq!(shown, [("Ground", false), ("Paths", false), ("Layer 5", false), ("Flowers", false), ("Trees", true)]);
}

#[test]
fn a_missing_image_is_a_problem_that_offers_to_find_it() {
    let project = Project::new();
    std::fs::remove_file(project.path("trees.png")).unwrap();
    let app = project.open();
    assert!(shows(&app, "trees.png is missing") && shows(&app, "Find it"));
}

#[test]
fn a_dropped_image_becomes_a_terrain_to_paint_with() {
    let project = Project::new();
    let mut app = open(project.path("maps/new.map.ron"), project.path("home"));
    app.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(project.path("meadow.png"))));
    app.run_steps(3);
    click(&mut app, "A terrain");
    drag(&mut app, "Brush (B)", (50, 50), (50, 50));
    let map = app.state().document().map();
    let painted = &map.terrains()[map.terrain_at(Cell::new(50, 50)).unwrap().index()];
    assert_eq!((&painted.name[..], painted.image.as_deref()), ("meadow", Some("../meadow.png")));
}
