//! The game's window, driven as a player would, with no display.

use std::path::Path;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use tabor_client::{GameWindow, LobbyWindow, MainMenu, Settings};
use tabor_engine::lockstep::{GameVersion, LobbyState};
use tabor_engine::script::Tools;
use tabor_engine::{Game, Setup};
use tabor_formats::mods::{Config, Files, Mod};
use tabor_modkit::{Folders, ModKit};
use tabor_session::{Destination, Link, Lobby, NewGame, Participant, Session, open_replay};
use tabor_ui::{Window, theme};

type App = Harness<'static, GameWindow>;

fn setup(scenario: &str) -> Setup {
    patched_setup(scenario, &[])
}

/// `patches` are the names and the texts of more files for the scenario's mod.
fn patched_setup(scenario: &str, patches: &[(&str, &'static str)]) -> Setup {
    let sample = if scenario == "fantasy" { "../samples/fantasy" } else { "../samples/game" };
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(sample);
    let mut own = Mod::open_folder(&folder).unwrap();
    let no_bots = r#"(players: [(nation: "wardens"), (nation: "wardens")], bots: [], peace: 0)"#;
    let usual = (scenario == "fantasy").then_some(("scenarios/fantasy.patch.ron", no_bots));
    for &(name, text) in usual.iter().chain(patches) {
        own.files.insert(name.into(), std::borrow::Cow::from(text.as_bytes()).into());
    }
    let files = Files::new(vec![own]).unwrap();
    Setup { files: files.into(), scenario: scenario.into(), ..Setup::default() }
}

fn play(session: Session, home: &Path) -> GameWindow {
    let english = Config::load(&[], None, &[("game.language".into(), "en".into())]).unwrap();
    let settings = Settings::new(&english, Folders::all_in(home.into())).unwrap();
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

/// `settings` are as `--set` takes them.
fn open_with(setup: Setup, settings: &[(&str, &str)]) -> (App, tempfile::TempDir) {
    let home = tempfile::tempdir().unwrap();
    let settings: Vec<(String, String)> = settings.iter().map(|&(name, value)| (name.into(), value.into())).collect();
    let settings =
        Settings::new(&Config::load(&[], None, &settings).unwrap(), Folders::all_in(home.path().into())).unwrap();
    let library = setup.files.sprites().0;
    let record = Destination::File(home.path().join("game.replay"));
    let session = Session::alone(Game::new(setup, None).unwrap(), Tools::default(), &record).unwrap();
    (harness(GameWindow::new(session, library, settings)), home)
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

#[test]
fn a_spell_is_cast_from_its_button_and_is_then_not_ready_for_its_key() {
    let (mut app, _home) = open_with(setup("fantasy"), &[("game.language", "en")]);
    let mana = |app: &App| app.state().game().state.players[1].stock[1];
    press(&mut app, Modifiers::COMMAND, Key::A);
    click(&mut app, "Starfall");
    let before = mana(&app);
    let place = places(&app, "healer")[0] + vec2(-40.0, 40.0);
    drag(&mut app, PointerButton::Primary, place, place);
    assert!((38..=41).contains(&(before - mana(&app))));
    press(&mut app, Modifiers::NONE, Key::F);
    drag(&mut app, PointerButton::Primary, place, place);
    app.get_by_label("That is not ready yet.");
}

#[test]
fn an_ability_takes_its_key_from_the_offer_that_had_it() {
    let are_e_keys_on_mend = |patch: &'static str| {
        let patches = [("units/gatherer.patch.ron", patch)];
        let (mut app, _home) = open_with(patched_setup("fantasy", &patches), &[("game.language", "en")]);
        let gatherer = places(&app, "gatherer")[0];
        drag(&mut app, PointerButton::Primary, gatherer, gatherer);
        let texts = app.output().shapes.iter().filter_map(|clipped| match &clipped.shape {
            egui::Shape::Text(text) if text.galley.text() == "E" => Some(text.pos),
            _ => None,
        });
        let mend = app.query_by_label("Mend").map(|button| button.rect());
        texts.map(|at| mend.is_some_and(|mend| mend.contains(at))).collect::<Vec<bool>>()
    };
    assert_eq!(are_e_keys_on_mend("(health: 41)"), [false]);
    assert_eq!(are_e_keys_on_mend(r#"(abilities: ["mend"])"#), [true]);
}

#[test]
fn the_window_the_definitions_and_the_scripts_speak_the_chosen_language() {
    let (mut app, _home) = open_with(setup("holdout"), &[("game.language", "de_AT")]);
    app.get_by_label_contains("Spiel");
    app.get_by_label_contains("Nahrung");
    app.run_steps(65);
    app.get_by_label_contains("Wähle einige Bauern");
    press(&mut app, Modifiers::COMMAND, Key::A);
    app.get_by_label("Pikenier");
}

/// What a player at some place hears of a few seconds of a fight.
#[derive(Debug, Default)]
struct Heard {
    /// The sums of the squares of the left and the right samples.
    power: [f32; 2],
    peak: f32,
    most_voices: usize,
    state_hash: u64,
}

/// Two armies of musketeers fight at 100, 60. The player is neither of them, and stands far off.
fn listen(each_side: u32, camera: Pos2, has_fog: bool, volume: &str) -> Heard {
    let army = |player: u32, y: u32, facing: u32| {
        format!(r#"(player: {player}, units: {{"musketeer": {each_side}}}, at: (100, {y}), facing: {facing})"#)
    };
    let scenario = format!(
        r#"(map: "fords", players: [(nation: "crown"), (nation: "crown"), (nation: "crown")], victory: Script, fog: {has_fog},
            stock: {{"food": 9999, "coal": 99999}}, armies: {{"a": {}, "b": {}}})"#,
        army(2, 52, 180),
        army(3, 68, 0)
    );
    let mut mods = setup("").files.mods.clone();
    mods[0].files.insert("scenarios/volley.ron".into(), std::borrow::Cow::<[u8]>::from(scenario.into_bytes()).into());
    let [grass, ..] = tabor_zonegen::usual_terrains();
    let map = tabor_formats::map::Map::new(400, 130, grass).ok();
    let setup = Setup { files: Files::new(mods).unwrap().into(), scenario: "volley".into(), map, ..Setup::default() };
    let (mut app, _home) = open_with(setup, &[("sound.music", "0"), ("sound.ambience", "0"), ("sound.volume", volume)]);
    let mixer = app.state_mut().sound_to_buffer();
    app.state_mut().look_at(camera, 16.0);
    let mut heard = Heard::default();
    let mut buffer = [[0.0; 2]; 4800];
    for _ in 0..20 {
        app.step();
        // Sounds are decoded in the background.
        while mixer.lock().unwrap().is_waiting() {
            std::thread::yield_now();
        }
        let mut mixer = mixer.lock().unwrap();
        heard.most_voices = heard.most_voices.max(mixer.effects_playing());
        mixer.render(&mut buffer);
        for (side, sample) in buffer.iter().flat_map(|frame| frame.iter().enumerate()) {
            heard.power[side] += sample * sample;
            heard.peak = heard.peak.max(sample.abs());
        }
    }
    heard.state_hash = app.state().game().state.hash();
    heard
}

#[test]
fn a_fight_is_heard_where_it_shows_never_through_the_fog_and_changes_nothing() {
    let to_the_left = listen(10, pos2(135.0, 60.0), false, "100");
    assert!(to_the_left.power[0] > 3.0 * to_the_left.power[1] && to_the_left.power[1] > 0.0, "{to_the_left:?}");
    let quieter = listen(10, pos2(135.0, 60.0), false, "50");
    assert!((0.24..0.27).contains(&(quieter.power[0] / to_the_left.power[0])), "{quieter:?}");
    let far_off = listen(10, pos2(330.0, 60.0), false, "100");
    assert_eq!((far_off.peak, far_off.state_hash), (0.0, to_the_left.state_hash));
    assert_eq!(listen(10, pos2(100.0, 60.0), true, "100").peak, 0.0);
}

#[test]
fn thousands_of_muskets_take_few_voices_and_do_not_clip() {
    let heard = listen(2000, pos2(100.0, 60.0), false, "100");
    assert!((2..=12).contains(&heard.most_voices) && (0.3..=0.901).contains(&heard.peak), "{heard:?}");
}

fn main_menu(home: &Path) -> Harness<'static, MainMenu> {
    let sample =
        |name: &str| Mod::open_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../samples").join(name)).unwrap();
    let mut campaign = sample("campaign");
    campaign.origin = "campaign".into();
    let at_once = br#"(triggers: {"victory": (when: Time(0))})"#;
    campaign.files.insert("scenarios/first-steps.patch.ron".into(), std::borrow::Cow::from(&at_once[..]).into());
    let kit = ModKit { base: sample("game"), samples: vec![campaign], folders: Folders::all_in(home.into()) };
    harness(MainMenu::new(kit, Vec::new(), vec![("game.language".into(), "en".into())]).unwrap())
}

fn click_all(app: &mut Harness<'static, MainMenu>, labels: &[&str]) {
    for label in labels {
        app.get_by_label(label).click();
        app.run_steps(6);
    }
}

#[test]
fn the_main_menu_leads_through_a_campaign_and_remembers_what_is_won() {
    let home = tempfile::tempdir().unwrap();
    let mut app = main_menu(home.path());
    assert!(app.query_by_label_contains("won").is_none());
    click_all(&mut app, &["Play First Steps", "Restart", "Victory", "Main menu"]);
    app.get_by_label_contains("won");
    click_all(&mut app, &["Play First Steps", "Next mission"]);
    app.get_by_label_contains("Bring the cannon to the fort");
}

#[test]
fn a_key_that_is_bound_in_the_menu_is_stored_and_taken_from_its_old_action() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("config.ron"), "// Mine.\n(sound: (music: 7))").unwrap();
    let mut app = main_menu(home.path());
    click_all(&mut app, &["Settings", "The key for: Advance"]);
    app.key_press(Key::S);
    app.run_steps(3);
    let config = Config::load(&[], Some(&home.path().join("config.ron")), &[]).unwrap();
    assert_eq!(
        (config.text("keys.advance"), config.text("keys.stop"), config.number("sound.music")),
        ("S".into(), "".into(), 7)
    );
    click_all(&mut app, &["New game", "Who plays player 1", "Bot: easy", "Watch"]);
    app.get_by_label_contains("You are watching");
}
