//! What a frame of each window costs outside the rasteriser: input, the work, drawing and tessellation.

use std::borrow::Cow;
use std::path::Path;

use egui::{Context, Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, pos2, vec2};
use tabor_benches::{median, table, timed};
use tabor_formats::internal::Library;
use tabor_formats::map::{Cell, Object};
use tabor_formats::pack::Pack;
use tabor_mapedit::Editor;
use tabor_view::{Window, theme};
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
        (0..60).for_each(|_| _ = self.frame(Vec::new()));
    }
}

/// The median, and the time that 95 frames in 100 keep within.
fn spread(mut frames: Vec<f64>) -> (f64, f64) {
    frames.sort_by(f64::total_cmp);
    (median(frames.clone()), frames[frames.len() * 95 / 100])
}

fn sprites() -> Library {
    let (mut library, folder) = (Library::default(), Path::new(env!("CARGO_MANIFEST_DIR")).join("../samples/game"));
    for name in ["tree", "rock", "house"] {
        let bytes = std::fs::read(folder.join(format!("sprites/{name}.tsp"))).expect("the samples are there");
        library.add(name, Pack::open(Cow::from(bytes)).expect("the samples are sound").into());
    }
    library
}

/// One long stroke of forest, with zones on.
fn paint(side: u32, objects: u32, zoom: f32, is_tilted: bool) -> (f64, f64) {
    let (mut landscape, mut rng) = (Landscape::default(), fastrand::Rng::with_seed(1));
    (landscape.width, landscape.height) = (side, side);
    let (mut map, home) = (generate(&landscape).expect("a good size"), tempfile::tempdir().expect("a folder"));
    map.objects.extend((0..objects).map(|_| {
        let mut tree = Object::new("tree", Cell::new(rng.u32(..side), rng.u32(..side)));
        tree.blocks = Some((1, 1));
        tree
    }));
    let path = home.path().join("bench.map.ron");
    std::fs::write(&path, map.to_ron()).expect("the folder can be written");
    let mut desktop = Desktop::new(Editor::new(Some(path), sprites(), home.path().into()));
    desktop.settle();
    desktop.press(Key::Num1);
    is_tilted.then(|| desktop.press(Key::T));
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
    let views = [("all the map from above", 1.0, false), ("from above", 4.0, false), ("as in the game", 16.0, true)];
    let rows = views.map(|(name, zoom, is_tilted)| {
        let [small, large] = [(256, 625), (1024, 10_000)].map(|(side, objects)| paint(side, objects, zoom, is_tilted));
        format!("{name} | {:.2} | **{:.2}** | {:.2} | **{:.1}x**", small.0, large.0, large.1, large.0 / small.0)
    });
    table("A frame of painting, in milliseconds", "view | 256x256 | 1024x1024 | 95th percentile | ratio", rows);
}
