//! The inspector's window, driven as a user would, with no display.
#![cfg(feature = "gui")]

use std::path::{Path, PathBuf};
use std::time::Duration;

use egui::{Key, Modifiers, Pos2, Vec2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use image::RgbaImage;
use serde_json::{Value, json};
use tabor_formats::pack::{Pack, Profile, Size};
use tabor_inspector::Inspector;
use tabor_packer::{Options, Picture, pack_pictures};
use tabor_ui::{Window, theme};

/// What the window chooses for art of 16 pixels.
const ZOOM: f32 = 12.0;

type App = Harness<'static, Inspector>;

fn open(sources: &[&Path]) -> App {
    let inspector = Inspector::new(sources.iter().map(PathBuf::from).collect(), Options::default());
    let mut app = Harness::builder()
        .with_size([1280.0, 800.0])
        .with_step_dt(0.001)
        .build_ui_state(|ui, app: &mut Inspector| app.show(ui), inspector);
    theme::apply(&app.ctx);
    wait(&mut app, |app| !app.state().is_busy());
    app
}

fn wait(app: &mut App, is_done: impl Fn(&App) -> bool) {
    for _ in 0..6000 {
        app.step();
        if is_done(app) {
            return app.run_steps(3);
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    panic!("it never came");
}

fn shows(app: &App, text: &str) -> bool {
    app.query_all_by_label_contains(text).next().is_some()
}

fn click(app: &mut App, label: &str) {
    app.get_by_label(label).click();
    app.run_steps(3);
}

/// Until what has been done is on show, and written.
fn settle(app: &mut App) {
    app.run_steps(3);
    wait(app, |app| !app.state().is_busy());
}

fn press(app: &mut App, label: &str) {
    app.get_by_label_contains(label).click();
    settle(app);
}

/// Replaces the text of a field, or a number.
fn enter(app: &mut App, label: &str, text: &str) {
    app.get_by_label(label).focus();
    app.run_steps(3);
    app.key_press_modifiers(Modifiers::COMMAND, Key::A);
    app.get_by_label(label).type_text(text);
    app.run_steps(3);
    app.key_press(Key::Enter);
    settle(app);
}

fn drag(app: &mut App, from: Pos2, by: Vec2) {
    app.hover_at(from);
    app.drag_at(from);
    app.hover_at(from + by / 2.0);
    app.hover_at(from + by);
    app.drop_at(from + by);
    settle(app);
}

/// Drags the pivot down by so many of the art's pixels.
fn drag_pivot(app: &mut App, pixels: f32) {
    let from = app.get_by_label("Drag to move the pivot").rect().center();
    drag(app, from, vec2(0.0, ZOOM * pixels));
}

fn read(path: PathBuf) -> String {
    std::fs::read_to_string(path).unwrap()
}

fn draw(folder: &Path, name: &str, shade: u8) {
    let image = RgbaImage::from_fn(16, 16, |x, y| [shade, x as u8 * 9, y as u8, 255].into());
    image.save(folder.join(format!("{name}.png"))).unwrap();
}

fn art() -> (tempfile::TempDir, PathBuf) {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("man");
    std::fs::create_dir(&folder).unwrap();
    for (name, shade) in ["walk_e_1", "walk_e_2", "walk_w_1", "walk_w_2"].iter().zip(1..) {
        draw(&folder, name, shade);
    }
    (home, folder)
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

#[test]
fn dropped_art_is_packed_played_and_saved() {
    let (home, folder) = art();
    let mut app = open(&[]);
    assert!(shows(&app, "Drop a folder"));
    app.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(folder)));
    wait(&mut app, |app| shows(app, "4 frames"));
    click(&mut app, "View");
    click(&mut app, "Next frame (Right)");
    assert!(shows(&app, "walk_e_2"));
    app.key_press(Key::ArrowDown);
    app.run_steps(3);
    assert!(shows(&app, "walk_w_2"));
    click(&mut app, "Origin");
    assert!(shows(&app, "copied from the dictionary"));
    click(&mut app, "Bytes tab");
    assert!(shows(&app, "dictionary frames: ") && shows(&app, "walk: "));

    click(&mut app, "Export tab");
    press(&mut app, "Export now");
    wait(&mut app, |app| shows(app, "Saved"));
    assert_eq!(Pack::open(std::fs::read(home.path().join("man.tsp")).unwrap()).unwrap().len(), 4);
}

#[test]
fn changed_files_are_reloaded_and_a_broken_one_shows_its_error() {
    let (_home, folder) = art();
    let mut app = open(&[&folder]);
    std::fs::write(folder.join("flag.png"), "half a file").unwrap();
    wait(&mut app, |app| shows(app, "flag.png: it is not an image"));
    assert!(shows(&app, "4 frames"));
    draw(&folder, "flag", 9);
    wait(&mut app, |app| shows(app, "5 frames") && !shows(app, "not an image"));

    std::fs::write(folder.join("cut.tsp"), b"\x89TSP\x01").unwrap();
    assert!(shows(&open(&[&folder.join("cut.tsp")]), "cut short"));
}

#[test]
fn dragging_the_pivot_writes_the_recipe_and_can_be_undone() {
    let (_home, folder) = art();
    let recipe = || read(folder.join("man.sprite.ron"));
    let mut app = open(&[&folder]);
    drag_pivot(&mut app, 5.0);
    click(&mut app, "Place for: Animation");
    drag_pivot(&mut app, -2.0);
    let both = recipe();
    assert!(both.contains("\n    pivot: (8, 13),\n") && both.contains("\"walk\": (pivot: (8, 11))"), "{both}");

    app.key_press_modifiers(Modifiers::COMMAND, Key::Z);
    settle(&mut app);
    assert_eq!(recipe(), "Sprite(\n    pivot: (8, 13),\n)\n");
    press(&mut app, "Redo");
    assert_eq!(recipe(), both);
}

#[test]
fn in_a_folder_of_sprites_an_edit_touches_the_one_that_was_found() {
    let (home, _) = art();
    let ship = home.path().join("ship");
    std::fs::create_dir(&ship).unwrap();
    draw(&ship, "sail_1", 1);
    draw(&ship, "sail_2", 2);
    let mut app = open(&[home.path()]);
    enter(&mut app, "Find a sprite", "SHI");
    assert!(app.query_by_label("man").is_none());
    app.get_by_label("ship").click();
    settle(&mut app);
    drag_pivot(&mut app, 5.0);

    let pack = Pack::open(tabor_packer::pack(&[home.path()], &Options::default(), &()).unwrap().bytes).unwrap();
    let pivots = ["man/walk_e_1", "ship/sail_1"].map(|name| pack.find(name).unwrap().pivot().map(|pivot| pivot.y));
    assert_eq!(pivots, [None, Some(13)]);
}

#[test]
fn a_plain_sheet_becomes_a_named_timed_atlas_with_a_box() {
    let home = tempfile::tempdir().unwrap();
    let is_drawn = |x, y| (3..13).contains(&(x % 16)) && (2..14).contains(&(y % 16));
    let sheet = RgbaImage::from_fn(64, 48, |x, y| [x as u8, y as u8, 0, if is_drawn(x, y) { 255 } else { 0 }].into());
    sheet.save(home.path().join("tank.png")).unwrap();
    let mut app = open(&[&home.path().join("tank.png")]);
    wait(&mut app, |app| shows(app, "This looks like a sheet"));
    press(&mut app, "Cut into 12 frames");
    press(&mut app, "By row");
    enter(&mut app, "Names of the directions", "n, e, s");
    press(&mut app, "by mirroring");

    click(&mut app, "Frames tab");
    click(&mut app, "tank/0002");
    app.run_steps(600);
    click(&mut app, "tank/0001");
    enter(&mut app, "New animation's name", "fire");
    click(&mut app, "Animation tab");
    press(&mut app, "Loops");
    enter(&mut app, "Time of all frames", "60");
    click(&mut app, "Next frame (Right)");
    if !shows(&app, "Frame 1") {
        click(&mut app, "Next frame (Right)");
    }
    enter(&mut app, "Time of this frame", "250");
    enter(&mut app, "New event", "shot");
    enter(&mut app, "Pivot's y", "12");
    let pivot = app.get_by_label("Drag to move the pivot").rect().center();
    press(&mut app, " Box");
    drag(&mut app, pivot - ZOOM * vec2(4.0, 8.0), ZOOM * vec2(3.0, 5.0));
    enter(&mut app, "Name of box", "hit");

    click(&mut app, "Export tab");
    press(&mut app, "Atlas");
    wait(&mut app, |app| shows(app, "Page 1 of 1"));
    press(&mut app, "Export now");
    let atlas: Value = serde_json::from_str(&read(home.path().join("export/tank.json"))).unwrap();
    let animations = atlas["meta"]["tabor"]["animations"].as_object().unwrap();
    assert_eq!(animations.keys().collect::<Vec<_>>(), ["tank/fire_n", "tank/fire_e", "tank/fire_s", "tank/fire_w"]);
    let fire = &animations["tank/fire_e"];
    assert_eq!(fire["frames"], json!(["tank/0006.png", "tank/0005.png"]));
    assert_eq!((&fire["durations"], &fire["loops"]), (&json!([60, 250]), &json!(false)));
    assert_eq!(fire["events"], json!([{ "name": "shot", "step": 1 }]));
    let frame = &atlas["frames"]["tank/0006.png"];
    assert_eq!(frame["pivot"], json!({ "x": 0.5, "y": 0.75 }));
    assert_eq!(frame["markers"], json!({ "hit": { "x": 4, "y": 4, "w": 3, "h": 5 } }));
}

#[test]
fn a_warning_is_accepted_with_a_click() {
    let (_home, folder) = art();
    draw(&folder, "walk_e_3", 9);
    let mut app = open(&[&folder]);
    assert!(shows(&app, "3 frames in direction e"));
    app.get_by_label("Accept").click();
    settle(&mut app);
    assert!(app.query_by_label("Accept").is_none() && read(folder.join("man.sprite.ron")).contains("accept"));
}

#[test]
fn of_fifty_thousand_frames_only_those_in_view_are_laid_out() {
    let mut options = Options::default();
    options.profile = Profile::Fast;
    let dot = |n: u32| {
        Picture::new(format!("dot {n}x"), Size { width: 1, height: 1 }, &[n as u8, 0, 0, 255], &options).unwrap()
    };
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("many.tsp");
    std::fs::write(&path, pack_pictures((0..50_000).map(dot).collect(), &options, &()).unwrap()).unwrap();
    let mut app = open(&[&path]);
    click(&mut app, "Frames tab");
    assert!((40..120).contains(&app.query_all_by_label_contains("dot ").count()));
    app.get_by_role(egui::accesskit::Role::TextInput).focus();
    app.get_by_role(egui::accesskit::Role::TextInput).type_text("49999");
    app.run_steps(3);
    click(&mut app, "dot 49999x");
    assert!(shows(&app, "This frame is in no animation"));
}
