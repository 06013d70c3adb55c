//! What a frame of each window costs outside the rasteriser: input, the work, drawing and tessellation.

mod maps;

use std::path::Path;

use egui::{Context, Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, pos2, vec2};
use tabor_benches::{percentile, sample_game, table, timed};
use tabor_client::{GameWindow, Settings};
use tabor_engine::{Game, Setup};
use tabor_formats::map::{Cell, Map};
use tabor_formats::mods::{Files, Mod};
use tabor_mapedit::{Editor, Paint, Stamp};
use tabor_maps::tiles::WangBrush;
use tabor_modkit::Folders;
use tabor_ui::{Window, theme};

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
fn battle(zoom: f32, has_tiles: bool) -> String {
    let mut library = files().sprites().0;
    let home = tempfile::tempdir().expect("a folder");
    let mut setup = Setup { files: files().into(), scenario: "battle".into(), ..Setup::default() };
    if has_tiles {
        let path = home.path().join("bench.map.ron");
        let map = maps::tiled(&path);
        tabor_maps::images::add_images(&map, &path, &mut library);
        setup.map = Some(map);
    }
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
    let ground = if has_tiles { "tiles" } else { "terrain" };
    format!("on {ground}, at {zoom} points a cell | {fewest} | **{median:.2}** | {high:.2}")
}

/// One long stroke with zones on. `tiles` are the layer and what to paint on it; without them the stroke is of forest.
fn paint(map: impl Fn(&Path) -> Map, tiles: Option<(usize, Paint)>, zoom: Option<f32>, is_tilted: bool) -> (f64, f64) {
    let home = tempfile::tempdir().expect("a folder");
    let path = home.path().join("bench.map.ron");
    let map = map(&path);
    let side = map.width();
    std::fs::write(&path, map.to_ron()).expect("the folder can be written");
    let mut desktop = Desktop::new(Editor::new(Some(path), files().sprites().0, home.path().into()));
    desktop.settle();
    if let Some((layer, paint)) = tiles {
        let tool_state = desktop.1.tool_state();
        tool_state.layer = layer;
        tool_state.paint = paint;
        tool_state.tile_radius = tool_state.radius;
    }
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
        let [small, large] = [(256, 625), (1024, 10_000)]
            .map(|(side, objects)| paint(|_| maps::with_objects(side, objects), None, zoom, is_tilted));
        format!("{name} | {:.2} | **{:.2}** | {:.2} | **{:.1}x**", small.0, large.0, large.1, large.0 / small.0)
    });
    table("A frame of painting, in milliseconds", "view | 256x256 | 1024x1024 | 95th percentile | ratio", rows);
    let brushes = [(3, Paint::Stamp(Stamp::of(41))), (0, Paint::Wang(WangBrush { tileset: 0, set: 0, terrain: 2 }))];
    let rows = views.map(|(name, zoom, is_tilted)| {
        let frames = brushes.clone().map(|brush| paint(maps::tiled, Some(brush), zoom, is_tilted));
        format!("{name} | {}", frames.map(|(median, high)| format!("**{median:.2}** | {high:.2}")).join(" | "))
    });
    table(
        "A frame of painting tiles, in milliseconds",
        "view | trees | 95th percentile | water with shores | 95th percentile",
        rows,
    );
    let rows = [false, true].into_iter().flat_map(|has_tiles| [2.5, 5.0, 16.0].map(|zoom| battle(zoom, has_tiles)));
    table("A frame of the game, in milliseconds", "the battle | fewest sprites | median | 95th percentile", rows);
}
