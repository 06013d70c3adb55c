//! The game's window, driven as a player would, with no display.
#![cfg(feature = "gui")]

use std::path::Path;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use tabor_engine::script::{Match, Tools};
use tabor_engine::{Game, Setup};
use tabor_formats::internal::mods::{Files, Mod};
use tabor_modkit::Folders;
use tabor_view::{Play, Settings, Window, theme};

type App = Harness<'static, Play>;

fn open(saves: &Path) -> App {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../samples/game");
    let files = Files::new(vec![Mod::open_folder(&folder).unwrap()]).unwrap();
    let (library, setup) =
        (files.sprites().0, Setup { files: files.into(), scenario: "skirmish".into(), ..Setup::default() });
    let tools = Tools { debugger: Some(Default::default()), watch: None };
    let running = Match::new(Game::new(setup, Some(&library)).unwrap(), tools).unwrap();
    let play = Play::new(running, library, Settings::new(&Default::default(), Folders::all_in(saves.into())).unwrap());
    let builder = Harness::builder().with_size([1280.0, 800.0]).with_step_dt(0.1);
    let mut app = builder.build_ui_state(|ui, play: &mut Play| play.show(ui), play);
    theme::apply(&app.ctx);
    app.run_steps(3);
    app
}

fn places(app: &App, kind: &str) -> Vec<Pos2> {
    let game = app.state().game();
    let rows = game.rows().filter(|&row| game.owner(row).0 == 1 && game.kind(row).name == kind);
    let places: Vec<Pos2> = rows.map(|row| pos2(game.at(row).x as f32, game.at(row).y as f32) / 256.0).collect();
    drop(game);
    places.into_iter().map(|at| app.state().place_of(at)).collect()
}

fn drag(app: &mut App, button: PointerButton, from: Pos2, to: Pos2) {
    for (pos, pressed) in [(from, true), (to, false)] {
        app.event(Event::PointerMoved(pos));
        app.event(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
        app.step();
    }
    app.run_steps(4);
}

fn click(app: &mut App, label: &str) {
    app.get_by_label(label).click();
    app.run_steps(3);
}

fn press(app: &mut App, modifiers: Modifiers, key: Key) {
    app.key_press_modifiers(modifiers, key);
    app.run_steps(3);
}

#[test]
fn boxed_peasants_build_and_a_group_brings_them_back() {
    let mut app = open(Path::new(""));
    let all = egui::Rect::from_points(&places(&app, "peasant")).expand(24.0);
    drag(&mut app, PointerButton::Primary, all.min, all.max);
    assert_eq!(app.state().selection().len(), 12);
    press(&mut app, Modifiers::COMMAND, Key::Num1);
    click(&mut app, "House");
    let (hall, site) = (places(&app, "hall")[0], places(&app, "hall")[0] - vec2(170.0, 0.0));
    drag(&mut app, PointerButton::Primary, site, site);
    assert!(places(&app, "house")[0].distance(site) < 16.0);
    drag(&mut app, PointerButton::Primary, hall, hall);
    click(&mut app, "Peasant");
    app.run_steps(50);
    assert_eq!(places(&app, "peasant").len(), 13);
    press(&mut app, Modifiers::NONE, Key::Num1);
    assert_eq!(app.state().selection().len(), 12);
}

#[test]
fn a_right_click_sends_the_army_and_loading_takes_it_back() {
    let saves = tempfile::tempdir().unwrap();
    let mut app = open(saves.path());
    press(&mut app, Modifiers::NONE, Key::P);
    press(&mut app, Modifiers::COMMAND, Key::S);
    let saved_at = app.state().game().now();
    press(&mut app, Modifiers::NONE, Key::P);
    press(&mut app, Modifiers::COMMAND, Key::A);
    let goal = places(&app, "hall")[0] + vec2(220.0, 20.0);
    drag(&mut app, PointerButton::Secondary, goal, goal);
    app.run_steps(200);
    assert!(places(&app, "pikeman").iter().all(|at| at.distance(goal) < 170.0));
    press(&mut app, Modifiers::COMMAND, Key::L);
    assert!((saved_at.0..saved_at.0 + 15).contains(&app.state().game().now().0));
}

#[test]
fn the_console_completes_and_remembers() {
    let mut app = open(Path::new(""));
    press(&mut app, Modifiers::NONE, Key::F1);
    for (text, key) in [
        ("Engine.sp", Key::Tab),
        ("('cannon', 1, [90, 290]) > 0 && !Engine.say('Boom')", Key::Enter),
        ("", Key::ArrowUp),
        ("", Key::Enter),
    ] {
        app.event(Event::Text(text.into()));
        app.step();
        press(&mut app, Modifiers::NONE, key);
    }
    assert_eq!((places(&app, "cannon").len(), app.get_all_by_label("true").count()), (2, 2));
    app.get_by_label("Boom");
}

#[test]
fn the_debugger_panel_holds_the_game_steps_and_lets_it_go_on() {
    let mut app = open(Path::new(""));
    press(&mut app, Modifiers::NONE, Key::F6);
    app.run_steps(60);
    assert_eq!(app.state().game().now().0, 100);
    press(&mut app, Modifiers::NONE, Key::F10);
    app.get_by_label_contains("start = [305,83]");
    press(&mut app, Modifiers::NONE, Key::F5);
    assert!(app.state().game().now().0 > 100);
}
