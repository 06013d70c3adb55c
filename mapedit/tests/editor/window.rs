//! The editor's window, driven as a user would, with no display.

use std::path::PathBuf;
use std::process::Stdio;
use std::time::Duration;

use egui::{Event, Key, Modifiers, PointerButton};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use tabor_formats::map::{Cell, Map};
use tabor_mapedit::Editor;
use tabor_ui::{Window, theme};

pub type App = Harness<'static, Editor>;

const SOURCE: &str = "\u{feff}// The yard.\r\n(version: 1, width: 40, height: 4,\r\n\
    terrains: [(symbol: '.', name: \"grass\")], rows: [\"40.\", \"40.\", \"40.\", \"40.\"],\r\n\
    starts: [(player: 1, at: (2, 1)), (player: 2, at: (37, 1))])\r\n";

struct Desk(PathBuf, #[expect(dead_code)] Option<tempfile::TempDir>);

impl Desk {
    fn new(source: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let desk = Self(folder.path().into(), Some(folder));
        std::fs::write(desk.file(), source).unwrap();
        desk
    }

    fn file(&self) -> PathBuf {
        self.0.join("la forêt.map.ron")
    }

    fn text(&self) -> String {
        std::fs::read_to_string(self.file()).unwrap()
    }

    fn open(&self) -> App {
        open(self.file(), self.0.join("home"))
    }

    fn copies(&self) -> usize {
        let files = self.0.join("home/autosave").read_dir().into_iter().flatten().flatten();
        files.filter(|file| file.path().extension().is_some_and(|it| it == "ron")).count()
    }
}

pub fn open(file: PathBuf, home: PathBuf) -> App {
    let editor = Editor::new(Some(file), Default::default(), home);
    let builder = Harness::builder().with_size([1280.0, 800.0]);
    let mut app = builder.build_ui_state(|ui, editor: &mut Editor| editor.show(ui), editor);
    theme::apply(&app.ctx);
    app.run_steps(3);
    app
}

pub fn wait(app: &mut App, is_done: impl Fn(&App) -> bool) {
    for _ in 0..3000 {
        app.step();
        if is_done(app) {
            return app.run_steps(3);
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    panic!("it never came");
}

pub fn shows(app: &App, text: &str) -> bool {
    app.query_all_by_label_contains(text).next().is_some()
}

pub fn click(app: &mut App, label: &str) {
    app.get_by_label(label).click();
    app.run_steps(3);
}

pub fn control(app: &mut App, key: Key) {
    app.key_press_modifiers(Modifiers::COMMAND, key);
    app.run_steps(3);
}

pub fn drag(app: &mut App, tool: &str, from: (u32, u32), to: (u32, u32)) {
    click(app, tool);
    for (cell, pressed) in [(from, true), (to, false)] {
        let pos = app.state().place_of(cell.into());
        app.event(Event::PointerMoved(pos));
        app.run_steps(2);
        app.event(Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE });
        app.run_steps(2);
    }
}

fn walls(app: &App) -> usize {
    app.state().document().map().walls.len()
}

fn with_a_wall(desk: &Desk) -> App {
    let mut app = desk.open();
    drag(&mut app, "Wall (W)", (20, 0), (20, 3));
    assert_eq!(walls(&app), 1);
    app
}

#[test]
fn a_wall_that_cuts_a_start_off_is_a_problem_that_leads_there_until_it_is_undone() {
    let desk = Desk::new(SOURCE);
    let mut app = with_a_wall(&desk);
    app.get_by_label_contains("no way on foot").click();
    app.run_steps(3);
    assert!(shows(&app, "Start at 37,1"));
    control(&mut app, Key::Z);
    assert!(!shows(&app, "no way on foot"));
}

#[test]
fn saving_keeps_the_bytes_of_an_unchanged_map_and_the_comments_of_a_changed_one() {
    let desk = Desk::new(SOURCE);
    control(&mut desk.open(), Key::S);
    assert_eq!(desk.text(), SOURCE);
    control(&mut with_a_wall(&desk), Key::S);
    assert!(desk.text().starts_with("\u{feff}// The yard.\r\n"));
    assert_eq!(Map::load(desk.file()).unwrap().walls[0].to, Cell::new(20, 3));
}

#[test]
fn the_work_of_a_killed_editor_is_offered_again_and_the_file_is_not_touched() {
    // The editor to kill is this very test, in a process of its own.
    if let Some(folder) = std::env::var_os("EDITOR_TO_KILL") {
        return wait(&mut with_a_wall(&Desk(folder.into(), None)), |_| false);
    }
    let desk = Desk::new(SOURCE);
    let mut command = std::process::Command::new(std::env::current_exe().unwrap());
    let mut editor = command.arg("killed_editor").env("EDITOR_TO_KILL", &desk.0).stdout(Stdio::null()).spawn().unwrap();
    wait(&mut desk.open(), |_| desk.copies() == 1);
    assert!(!shows(&desk.open(), "Recover unsaved work?"), "its editor is still running");
    editor.kill().and_then(|()| editor.wait()).unwrap();
    let mut app = desk.open();
    click(&mut app, "Recover");
    assert_eq!((walls(&app), &desk.text()[..]), (1, SOURCE));
    control(&mut app, Key::S);
    wait(&mut app, |_| desk.copies() == 0);
}

#[test]
fn a_new_map_is_recovered_and_saved_under_the_name_that_it_was_given() {
    let desk = Desk::new("");
    std::fs::remove_file(desk.file()).unwrap();
    wait(&mut with_a_wall(&desk), |_| desk.copies() == 1);
    let mut app = desk.open();
    click(&mut app, "Recover");
    control(&mut app, Key::S);
    assert_eq!(Map::load(desk.file()).unwrap().walls.len(), 1);
}

#[test]
fn recovered_work_is_not_saved_unasked_over_a_file_that_has_changed_since() {
    let desk = Desk::new(SOURCE);
    let theirs = SOURCE.replace("(37, 1)", "(30, 2)");
    wait(&mut with_a_wall(&desk), |_| desk.copies() == 1);
    std::fs::write(desk.file(), &theirs).unwrap();
    // The editor that recovers it crashes too.
    click(&mut desk.open(), "Recover");
    let mut app = desk.open();
    click(&mut app, "Recover");
    control(&mut app, Key::S);
    assert_eq!(desk.text(), theirs);
    click(&mut app, "Overwrite");
    assert_eq!(Map::load(desk.file()).unwrap().walls.len(), 1);
}

#[test]
fn quitting_asks_first() {
    let desk = Desk::new(SOURCE);
    let mut app = with_a_wall(&desk);
    control(&mut app, Key::Q);
    click(&mut app, "Cancel");
    assert_eq!(desk.text(), SOURCE);
    control(&mut app, Key::Q);
    click(&mut app, "Save");
    assert_eq!(Map::load(desk.file()).unwrap().walls.len(), 1);
}

#[test]
fn a_change_made_outside_is_noticed_and_not_overwritten_unasked() {
    let desk = Desk::new(SOURCE);
    let theirs = SOURCE.replace("(37, 1)", "(30, 2)");
    let mut app = with_a_wall(&desk);
    std::fs::write(desk.file(), &theirs).unwrap();
    wait(&mut app, |app| shows(app, "The file has changed"));
    click(&mut app, "Keep mine");
    control(&mut app, Key::S);
    assert_eq!(desk.text(), theirs);
    click(&mut app, "Overwrite");
    assert!(desk.text().contains("(37, 1)"));
}

#[test]
fn a_failed_save_keeps_the_document() {
    let desk = Desk::new(SOURCE);
    let mut app = with_a_wall(&desk);
    let mut permissions = desk.file().metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(desk.file(), permissions).unwrap();
    control(&mut app, Key::S);
    assert!(shows(&app, "read-only"));
    assert_eq!((walls(&app), &desk.text()[..]), (1, SOURCE));
}

#[test]
fn a_suggestion_is_accepted_with_its_reasons_on_show() {
    let desk = Desk::new(include_str!("../../../samples/game/maps/old-town.map.ron"));
    let mut app = desk.open();
    let before = app.state().document().map().save_positions.len();
    drag(&mut app, "Threat (X)", (190, 160), (190, 160));
    assert!(shows(&app, "Remove threat"));
    app.get_all_by_label_contains("Accept suggestion").next().unwrap().click();
    app.run_steps(3);
    assert_eq!(app.state().document().map().save_positions.len(), before + 1);
    assert!(shows(&app, "Its score"));
}

#[test]
fn a_playtest_shows_its_figures_and_heat_maps_on_a_map_of_its_size() {
    let report = concat!(env!("CARGO_MANIFEST_DIR"), "/../formats/tests/fixtures/playtest-v1.json").as_ref();
    assert!(
        Desk::new(SOURCE).open().state_mut().show_playtest(report).unwrap_err()[0].message.contains("another size")
    );
    let desk = Desk::new(include_str!("../../../samples/raid/maps/quarry.map.ron"));
    let mut app = desk.open();
    app.state_mut().show_playtest(report).unwrap();
    app.run_steps(2);
    app.get_by_label("Routes");
    app.get_by_label("attacker_wins");
    app.get_by_label("Close the playtest").click();
    app.run_steps(2);
    assert!(app.query_by_label("Routes").is_none());
}

#[test]
fn escape_closes_a_menu() {
    let desk = Desk::new(SOURCE);
    let mut app = desk.open();
    click(&mut app, "File");
    assert!(shows(&app, "Generate"));
    app.key_press(Key::Escape);
    app.run_steps(3);
    assert!(!shows(&app, "Generate"));
}
