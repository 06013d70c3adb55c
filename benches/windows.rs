//! What a frame of each window costs outside the rasteriser: input, the work, drawing and tessellation.

use egui::{Context, Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, pos2, vec2};
use tabor_benches::{percentile, sample_game, table, timed};
use tabor_client::{GameWindow, Settings};
use tabor_engine::{Game, Setup};
use tabor_formats::map::{Cell, Object};
use tabor_formats::mods::{Files, Mod};
use tabor_mapedit::Editor;
use tabor_modkit::Folders;
use tabor_ui::{Window, theme};
use tabor_zonegen::{Landscape, generate};

const FRAMES: usize = 400;
const SCREEN: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1920.0, 1080.0));

struct Desktop<W>(Context, W);

impl<W: Window> Desktop<W> {
    fn new(window: W) -> Self {
        let context = Context::default();
        theme::apply(&context);
        Self(context, window)
    }

    /// In milliseconds.
    fn frame(&mut self, events: Vec<Event>) -> f64 {
        let input = RawInput { screen_rect: Some(SCREEN), max_texture_side: Some(8192), events, ..Default::default() };
        let draw = || {
            let mut output = self.0.run_ui(input, |ui| self.1.show(ui));
            output.textures_delta.clear();
            self.0.tessellate(output.shapes, output.pixels_per_point)
        };
        timed(draw).0 * 1e3
    }

    fn press(&mut self, key: Key) {
        let event =
            |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE };
        self.frame(vec![event(true), event(false)]);
    }

    /// Until all that shows is painted.
    fn settle(&mut self) {
        for _ in 0..60 {
            _ = self.frame(Vec::new());
        }
    }
}

/// The median, and the time that 95 frames in 100 keep within.
fn spread(frames: Vec<f64>) -> (f64, f64) {
    (percentile(&frames, 50), percentile(&frames, 95))
}

fn files() -> Files {
    Mod::open_folder(&sample_game()).and_then(|base| Files::new(vec![base])).expect("the samples are sound")
}

/// The whole battle on the screen, with the game running: its ticks count too.
fn battle(zoom: f32) -> String {
    let library = files().sprites().0;
    let home = tempfile::tempdir().expect("a folder");
    let setup = Setup { files: files().into(), scenario: "battle".into(), ..Setup::default() };
    let session = Game::new(setup, None)
        .and_then(|game| tabor_session::Session::alone(game, Default::default(), &Default::default()))
        .expect("the samples are sound");
    let settings =
        Settings::new(&Default::default(), Folders::all_in(home.path().into())).expect("the defaults are sound");
    let mut desktop = Desktop::new(GameWindow::new(session, library, settings));
    desktop.1.look_at(pos2(520.0, 715.0), zoom);
    desktop.settle();
    let mut fewest = usize::MAX;
    let frame = |_| (desktop.frame(Vec::new()), fewest = fewest.min(desktop.1.sprites_drawn())).0;
    let (median, high) = spread((0..3 * FRAMES).map(frame).collect());
    format!("the battle at {zoom} points a cell | {fewest} | **{median:.2}** | {high:.2}")
}

/// One long stroke of forest, with zones on.
fn paint(side: u32, objects: u32, zoom: Option<f32>, is_tilted: bool) -> (f64, f64) {
    let mut landscape = Landscape::default();
    let mut rng = fastrand::Rng::with_seed(1);
    landscape.width = side;
    landscape.height = side;
    let mut map = generate(&landscape).expect("a good size");
    let home = tempfile::tempdir().expect("a folder");
    map.objects.extend((0..objects).map(|_| {
        let mut tree = Object::new("tree", Cell::new(rng.u32(..side), rng.u32(..side)));
        tree.blocks = Some((1, 1));
        tree
    }));
    let path = home.path().join("bench.map.ron");
    std::fs::write(&path, map.to_ron()).expect("the folder can be written");
    let mut desktop = Desktop::new(Editor::new(Some(path), files().sprites().0, home.path().into()));
    desktop.settle();
    desktop.press(Key::Num1);
    if is_tilted {
        desktop.press(Key::T);
    }
    // With no zoom given, each map fills the window.
    let zoom = zoom.unwrap_or(1024.0 / side as f32);
    desktop.1.look_at(Cell::new(side / 2, side / 2), zoom);
    desktop.settle();
    let at = |frame: usize| {
        SCREEN.center() + zoom.min(4.0) * vec2(100.0 * (frame as f32 / 23.0).sin(), frame as f32 / 4.0 - 50.0)
    };
    desktop.frame(vec![Event::PointerMoved(at(0))]);
    let press =
        Event::PointerButton { pos: at(0), button: PointerButton::Primary, pressed: true, modifiers: Modifiers::NONE };
    desktop.frame(vec![press]);
    let frames = (1..FRAMES).map(|frame| desktop.frame(vec![Event::PointerMoved(at(frame))])).collect();
    assert!(desktop.1.document().is_mid_step(), "the brush has painted");
    spread(frames)
}

fn main() {
    let views = [
        ("all the map from above", None, false),
        ("from above", Some(4.0), false),
        ("as in the game", Some(16.0), true),
    ];
    let rows = views.map(|(name, zoom, is_tilted)| {
        let [small, large] = [(256, 625), (1024, 10_000)].map(|(side, objects)| paint(side, objects, zoom, is_tilted));
        format!("{name} | {:.2} | **{:.2}** | {:.2} | **{:.1}x**", small.0, large.0, large.1, large.0 / small.0)
    });
    table("A frame of painting, in milliseconds", "view | 256x256 | 1024x1024 | 95th percentile | ratio", rows);
    table(
        "A frame of the game, in milliseconds",
        "view | fewest sprites | median | 95th percentile",
        [2.5, 5.0, 16.0].map(battle),
    );
}
