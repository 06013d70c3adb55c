//! Units, regions and triggers.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use egui::Key;
use egui_kittest::Harness;
use tabor_engine::Game;
use tabor_formats::map::{Area, Cell, Map, Property};
use tabor_formats::mods::Mod;
use tabor_mapedit::{Editor, Selection, Symmetry};
use tabor_modkit::{Folders, ModKit};
use tabor_ui::{Window, theme};

use crate::window::{App, click, control, drag, shows, wait};

const MAP: &str = r#"(version: 1, width: 60, height: 40, terrains: [(symbol: '.', name: "grass")], rows: [ROWS],
    starts: [(player: 1, at: (5, 5)), (player: 2, at: (54, 34))])"#;
const SCENARIO: &str = "// Mine.\r\n(map: \"m\", players: [(nation: \"crown\"), (nation: \"steppe\")], victory: Script, properties: {\"x\": 1})\r\n";

fn new_mod() -> (tempfile::TempDir, PathBuf) {
    let home = tempfile::tempdir().unwrap();
    let map = MAP.replace("ROWS", &"\"60.\",".repeat(40));
    for (path, text) in
        [("mod.ron", r#"(name: "mine", version: "1.0.0")"#), ("maps/m.map.ron", &map), ("scenarios/s.ron", SCENARIO)]
    {
        tabor_formats::files::write_back(&home.path().join("mine").join(path), text.as_bytes()).unwrap();
    }
    let folder = home.path().join("mine");
    (home, folder)
}

/// With the game that Play has last made.
fn open(folder: &Path) -> (App, Rc<RefCell<Option<Game>>>) {
    let base = Mod::open_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../samples/game")).unwrap();
    let kit = ModKit { base, samples: Vec::new(), folders: Folders::all_in(folder.with_file_name("home")) };
    let played = Rc::<RefCell<Option<Game>>>::default();
    let keeps = played.clone();
    let editor = Editor::with_mods(Some(folder.into()), kit, Vec::new(), Default::default()).unwrap();
    let editor = editor.with_game(Box::new(move |setup, _| {
        keeps.replace(Some(Game::new(setup, None)?));
        Err("there is no window".into())
    }));
    let builder = Harness::builder().with_size([1280.0, 1000.0]);
    let mut app = builder.build_ui_state(|ui, editor: &mut Editor| editor.show(ui), editor);
    theme::apply(&app.ctx);
    app.run_steps(3);
    (app, played)
}

fn make_an_ambush(app: &mut App) {
    drag(app, "Units and buildings (U)", (12, 20), (20, 20));
    drag(app, "Region (N)", (8, 10), (18, 30));
    for label in ["Triggers", "Add a new trigger", "Add an action…", "Spawn units", "Add an action…", "Win"] {
        click(app, label);
    }
}

#[test]
fn a_mission_made_with_the_mouse_plays_unsaved_and_saves_beside_what_the_file_had() {
    let (_home, folder) = new_mod();
    let (mut app, played) = open(&folder);
    assert!(shows(&app, "the mission cannot end"));
    make_an_ambush(&mut app);
    assert!(!shows(&app, "the mission cannot end"));
    click(&mut app, "Play this mission (F5)");
    let mut game = played.take().unwrap();
    game.tick(&[]);
    assert_eq!((game.units_alive(), game.winner()), (12 + 10, Some(1)));
    click(&mut app, "OK");
    let saved = || std::fs::read_to_string(folder.join("scenarios/s.ron")).unwrap();
    assert_eq!(saved(), SCENARIO);
    control(&mut app, Key::Z);
    assert!(shows(&app, "the mission cannot end"));
    control(&mut app, Key::S);
    for part in ["// Mine.\r\n", "properties: {\"x\": 1}", "when: Enters(region: \"region\"),\r\n"] {
        assert!(saved().contains(part), "{}", saved());
    }
}

#[test]
fn a_map_of_the_mod_that_cannot_be_read_is_among_the_problems() {
    let (_home, folder) = new_mod();
    assert!(!shows(&open(&folder).0, "the map is left out"));
    std::fs::write(folder.join("maps/broken.tmx"), "<map").unwrap();
    assert!(shows(&open(&folder).0, "the map is left out"));
}

#[test]
fn unsaved_triggers_are_recovered_after_a_crash() {
    let (home, folder) = new_mod();
    let (mut app, _) = open(&folder);
    make_an_ambush(&mut app);
    let text = app.state().document().scenario().to_owned();
    let is_copy =
        |entry: std::fs::DirEntry| std::fs::read_to_string(entry.path()).is_ok_and(|copy| copy.ends_with(&text));
    wait(&mut app, |_| home.path().join("home/autosave").read_dir().into_iter().flatten().flatten().any(is_copy));
    drop(app);
    let (mut app, _) = open(&folder);
    click(&mut app, "Recover");
    assert_eq!((app.state().document().scenario(), app.state().document().map().regions.len()), (&text[..], 1));
}

#[test]
fn symmetry_mirrors_owners_facings_footprints_and_pastes_and_doubles_nothing() {
    let (_home, folder) = new_mod();
    let (mut app, _) = open(&folder);
    app.state_mut().tool_state().symmetry = Symmetry::HalfTurn;
    drag(&mut app, "Units and buildings (U)", (10, 10), (10, 10));
    click(&mut app, "Town hall");
    for _ in 0..2 {
        drag(&mut app, "Units and buildings (U)", (20, 8), (20, 8));
    }
    drag(&mut app, "Save position (M)", (3, 30), (3, 30));
    let map = |app: &App| -> Map { app.state().document().map().clone() };
    let [unit, other_unit, hall, other_hall] = &map(&app).objects[..] else { panic!("{:?}", map(&app).objects) };
    assert_eq!(
        [&unit.properties["facing"], &other_unit.properties["facing"]],
        [&Property::Integer(150), &Property::Integer(330)]
    );
    assert_eq!(other_hall.properties["player"], Property::Integer(2));
    assert_eq!(other_hall.area().last(), Cell::new(59 - hall.at.x, 39 - hall.at.y));

    app.state_mut().tool_state().selection = Selection::Area(Area::between(Cell::new(9, 9), Cell::new(11, 11)));
    control(&mut app, Key::C);
    control(&mut app, Key::V);
    drag(&mut app, "Select (V)", (9, 20), (9, 20));
    let places: Vec<Cell> = map(&app).objects[4..].iter().map(|object| object.at).collect();
    assert_eq!(places, [Cell::new(10, 21), Cell::new(49, 18)]);

    control(&mut app, Key::A);
    click(&mut app, "Give to player 2, Red");
    assert!(map(&app).objects.iter().all(|object| object.properties["player"] == Property::Integer(2)));
}
