//! The inspector's window, driven as a user would, with no display.
#![cfg(feature = "gui")]

use std::path::{Path, PathBuf};
use std::time::Duration;

use egui::{Key, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use image::RgbaImage;
use tabor_formats::pack::{Pack, Profile, Size};
use tabor_inspector::Inspector;
use tabor_packer::{Options, Picture, pack_pictures};
use tabor_ui::{Window, theme};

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
    click(&mut app, "Next frame (Right)");
    assert!(shows(&app, "walk_e_2"));
    app.key_press(Key::ArrowDown);
    app.run_steps(3);
    assert!(shows(&app, "walk_w_2"));
    click(&mut app, "Origin");
    assert!(shows(&app, "copied from the dictionary"));
    click(&mut app, "Bytes");
    assert!(shows(&app, "dictionary frames: ") && shows(&app, "walk: "));

    app.get_by_label_contains("Save pack").click();
    app.run_steps(20);
    app.key_press(Key::Enter);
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
fn dragging_the_pivot_writes_the_recipe() {
    let (_home, folder) = art();
    let mut app = open(&[&folder]);
    let drag = |app: &mut App, pixels: f32| {
        let from = app.get_by_label("Drag to move the pivot").rect().center();
        let by = vec2(0.0, 12.0 * pixels);
        app.hover_at(from);
        app.drag_at(from);
        app.hover_at(from + by);
        app.drop_at(from + by);
        app.run_steps(3);
        wait(app, |app| !app.state().is_busy());
    };
    drag(&mut app, 5.0);
    assert!(shows(&app, "8, 13"));
    click(&mut app, "Drag for this animation only");
    drag(&mut app, -2.0);
    let recipe = std::fs::read_to_string(folder.join("man.sprite.ron")).unwrap();
    assert_eq!(recipe, "Sprite(\n    animations: {\"walk\": (pivot: (8, 11))},\n    pivot: (8, 13),\n)\n");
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
    click(&mut app, "Frames");
    assert!((40..120).contains(&app.query_all_by_label_contains("dot ").count()));
    app.get_by_role(egui::accesskit::Role::TextInput).focus();
    app.get_by_role(egui::accesskit::Role::TextInput).type_text("49999");
    app.run_steps(3);
    click(&mut app, "dot 49999x");
    assert!(shows(&app, "This frame is in no animation"));
}
