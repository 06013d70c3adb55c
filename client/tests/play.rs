//! The game's window, driven as a player would, with no display.

use std::path::Path;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use tabor_client::{GameWindow, LobbyWindow, Settings};
use tabor_engine::lockstep::{GameVersion, LobbyState};
use tabor_engine::script::Tools;
use tabor_engine::{Game, Setup};
use tabor_formats::mods::{Files, Mod};
use tabor_modkit::Folders;
use tabor_session::{Destination, Link, Lobby, NewGame, Participant, Session, open_replay};
use tabor_ui::{Window, theme};

type App = Harness<'static, GameWindow>;

fn setup(scenario: &str) -> Setup {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../samples/game");
    let files = Files::new(vec![Mod::open_folder(&folder).unwrap()]).unwrap();
    Setup { files: files.into(), scenario: scenario.into(), ..Setup::default() }
}

fn play(session: Session, home: &Path) -> GameWindow {
    let settings = Settings::new(&Default::default(), Folders::all_in(home.into())).unwrap();
    GameWindow::new(session, setup("").files.sprites().0, settings)
}

fn harness<W: Window>(window: W) -> Harness<'static, W> {
    let builder = Harness::builder().with_size([1280.0, 800.0]).with_step_dt(0.1);
    let mut app = builder.build_ui_state(|ui, window: &mut W| window.show(ui), window);
    theme::apply(&app.ctx);
    app.run_steps(3);
    app
}

/// With the folder that it writes to.
fn open() -> (App, tempfile::TempDir) {
    let home = tempfile::tempdir().unwrap();
    let tools = Tools { debugger: Some(Default::default()), watch: None };
    let record = Destination::File(home.path().join("game.replay"));
    let session = Session::alone(Game::new(setup("holdout"), None).unwrap(), tools, &record).unwrap();
    (harness(play(session, home.path())), home)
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

fn click<W>(app: &mut Harness<W>, label: &str) {
    app.get_by_label(label).click();
    app.run_steps(3);
}

fn press<W>(app: &mut Harness<W>, modifiers: Modifiers, key: Key) {
    app.key_press_modifiers(modifiers, key);
    app.run_steps(3);
}

#[test]
fn boxed_peasants_build_and_a_group_brings_them_back() {
    let (mut app, _home) = open();
    let all = egui::Rect::from_points(&places(&app, "peasant")).expand(24.0);
    drag(&mut app, PointerButton::Primary, all.min, all.max);
    assert_eq!(app.state().selection().len(), 12);
    press(&mut app, Modifiers::COMMAND, Key::Num1);
    click(&mut app, "House");
    let hall = places(&app, "hall")[0];
    let site = places(&app, "hall")[0] - vec2(170.0, 0.0);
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
    let (mut app, _home) = open();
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
    let (mut app, _home) = open();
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
    let (mut app, _home) = open();
    press(&mut app, Modifiers::NONE, Key::F6);
    app.run_steps(60);
    assert_eq!(app.state().game().now().0, 100);
    press(&mut app, Modifiers::NONE, Key::F10);
    app.get_by_label_contains("start = [305,83]");
    press(&mut app, Modifiers::NONE, Key::F5);
    assert!(app.state().game().now().0 > 100);
}

#[test]
fn a_replay_shows_the_orders_again_and_seeks_both_ways() {
    let (mut app, home) = open();
    press(&mut app, Modifiers::COMMAND, Key::A);
    let goal = places(&app, "hall")[0] + vec2(220.0, 20.0);
    drag(&mut app, PointerButton::Secondary, goal, goal);
    app.run_steps(250);
    let (last, hash) = Some(app.state().game()).map(|game| (game.now().0, game.state.hash())).unwrap();
    drop(app);
    let session = Session::replaying(open_replay(&home.path().join("game.replay")).unwrap(), Tools::default()).unwrap();
    let mut app = harness(play(session, home.path()));
    press(&mut app, Modifiers::NONE, Key::P);
    let bar = app.get_by_role(egui::accesskit::Role::Slider).rect();
    for (at, ticks) in [
        (bar.right_center(), last..last + 1),
        (bar.center(), last / 2 - 5..last / 2 + 5),
        (bar.right_center(), last..last + 1),
    ] {
        drag(&mut app, PointerButton::Primary, at, at);
        assert!((0..1000).any(|_| (app.step(), ticks.contains(&app.state().game().now().0)).1));
    }
    assert_eq!(app.state().game().state.hash(), hash);
}

#[test]
fn two_meet_in_the_lobby_choose_talk_and_play() {
    let home = tempfile::tempdir().unwrap();
    let setup = setup("skirmish");
    let participant = |name: &str| Participant {
        version: GameVersion::new(&setup.files),
        name: name.into(),
        ..Participant::default()
    };
    let game = Game::new(setup.clone(), None).unwrap();
    let host = Link::host(([127, 0, 0, 1], 0).into(), participant("Ada"), LobbyState::new(&game, false)).unwrap();
    let guest = Link::join(host.address.unwrap(), participant("Bo")).unwrap();
    let mut apps = [(host, Some(NewGame { game, setup: Some(setup) })), (guest, None)].map(|(link, offer)| {
        let home = home.path().to_owned();
        harness(LobbyWindow::new(Lobby::new(link, offer, home.clone()), Box::new(move |session| play(session, &home))))
    });
    let until = |apps: &mut [Harness<LobbyWindow>; 2], place: usize, label: &str, count: usize| {
        let waits = std::iter::repeat_with(|| std::thread::sleep(std::time::Duration::from_millis(10)));
        let shows = |()| {
            (apps.iter_mut().for_each(Harness::step), apps[place].query_all_by_label_contains(label).count() == count).1
        };
        assert!(waits.take(3000).any(shows), "{label}");
    };
    until(&mut apps, 1, "Bo (you)", 1);
    click(&mut apps[1], "Nation of player 2");
    click(&mut apps[1], "Crown");
    for app in apps.iter_mut() {
        click(app, "Ready");
    }
    until(&mut apps, 0, "when all are ready", 0);
    click(&mut apps[0], "Start");
    until(&mut apps, 1, "Peace for 2:5", 1);
    press(&mut apps[1], Modifiers::NONE, Key::Enter);
    apps[1].event(Event::Text("Hold, if you can".into()));
    press(&mut apps[1], Modifiers::NONE, Key::Enter);
    until(&mut apps, 0, "Bo (player 2): Hold, if you can", 1);
    let game = apps[0].state().play().unwrap().game();
    assert_eq!(game.rules.nations[game.state.players[2].nation as usize].name, "crown");
    assert_eq!(game.players().filter_map(|player| game.bot_of(player)).count(), 0);
}
