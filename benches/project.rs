//! A project of sprites: `--each` with nothing to do, and how soon the window shows an edit.

use std::path::Path;

use egui::{Key, Modifiers};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use image::{RgbaImage, imageops};
use rayon::prelude::*;
use tabor_benches::{ball, median, table, timed};
use tabor_inspector::Inspector;
use tabor_packer::Options;
use tabor_packer::export::{EachExport, Export};

const SPRITES: u32 = 500;
const FRAMES: u32 = 32;
/// The large sprite has this many directions, and this many frames in each.
const LARGE: (u32, u32) = (8, 125);
const LARGE_SIDE: u32 = 128;

fn save(image: &RgbaImage, path: &Path) {
    std::fs::create_dir_all(path.parent().expect("it is in a folder")).expect("the folder can be written");
    image.save(path).expect("the folder can be written");
}

fn each(home: &Path) {
    let draw = |index: u32, seed| {
        let (sprite, frame) = (index / FRAMES, index % FRAMES);
        save(&ball(sprite, frame, seed), &home.join(format!("art/sprite{sprite}/walk_{frame}.png")));
    };
    (0..SPRITES * FRAMES).into_par_iter().for_each(|index| draw(index, index.into()));
    let all = Export { sources: vec![home.join("art")], output: home.join("out"), ..Export::default() };
    let job = EachExport { all, extension: "tsp", caches: Some(home.join("caches")) };
    let run = || {
        let (seconds, report) = timed(|| job.run(&()).expect("it packs"));
        (seconds, report.sprites.iter().filter(|sprite| !sprite.was_up_to_date).count())
    };
    let full = run();
    let unchanged = run();
    draw(7, 0);
    let rows = [("in full", full), ("nothing changed", unchanged), ("one frame changed", run())].map(
        |(name, (seconds, made))| {
            format!("{name} | {made} | {:.0} ms | **{:.1}%**", seconds * 1e3, 100.0 * seconds / full.0)
        },
    );
    table("`--each` on 500 sprites with 32 frames each", "run | sprites packed | time | of a full run", rows);
}

fn run_until(window: &mut Harness<Inspector>, is_done: impl Fn(&Inspector) -> bool) {
    window.run_steps(2);
    while !is_done(window.state()) {
        std::thread::sleep(std::time::Duration::from_millis(1));
        window.step();
    }
    window.step();
}

/// The milliseconds from Enter in a field until the result is on show: the median and the longest.
fn edit(window: &mut Harness<Inspector>, field: &str, value: fn(u32) -> String) -> String {
    let once = |turn: u32| {
        window.get_by_label(field).focus();
        window.run_steps(3);
        window.key_press_modifiers(Modifiers::COMMAND, Key::A);
        window.get_by_label(field).type_text(&value(turn));
        window.run_steps(3);
        window.key_press(Key::Enter);
        let seconds = timed(|| run_until(window, |inspector| !inspector.is_drafting())).0;
        assert!(window.state().is_busy(), "the edit has been made, so a new pack is due");
        // Every other edit comes while the last one is being packed.
        std::thread::sleep(std::time::Duration::from_millis(450 * u64::from(turn % 2)));
        window.run_steps(2);
        seconds * 1e3
    };
    let times: Vec<f64> = (1..12).map(once).collect();
    format!("**{:.0}** | {:.0}", median(times.clone()), times.into_iter().fold(0.0, f64::max))
}

fn edits(home: &Path) {
    let (directions, steps) = LARGE;
    let mut sheet = RgbaImage::new(steps * LARGE_SIDE, directions * LARGE_SIDE);
    for (row, column) in (0..directions).flat_map(|row| (0..steps).map(move |column| (row, column))) {
        let small = ball(row, column % FRAMES, (row * steps + column).into());
        let frame = imageops::resize(&small, LARGE_SIDE, LARGE_SIDE, imageops::Triangle);
        save(&frame, &home.join(format!("files/walk/{}/{column:03}.png", row * 45)));
        imageops::replace(&mut sheet, &frame, (column * LARGE_SIDE).into(), (row * LARGE_SIDE).into());
    }
    save(&sheet, &home.join("sheet/walk.png"));
    let recipe = r#"(sheet: (size: (128, 128), rows: ["n", "ne", "e", "se", "s", "sw", "w", "nw"]))"#;
    std::fs::write(home.join("sheet/walk.sprite.ron"), recipe).expect("the folder can be written");

    let mut windows = ["files", "sheet"].map(|name| {
        let inspector = Inspector::new(vec![home.join(name)], Options::default());
        let show = |ui: &mut egui::Ui, inspector: &mut Inspector| tabor_ui::Window::show(inspector, ui);
        let mut window = Harness::builder().with_size([1920.0, 1080.0]).build_ui_state(show, inspector);
        tabor_ui::theme::apply(&window.ctx);
        run_until(&mut window, |inspector| !inspector.is_busy());
        window
    });
    type Typed = fn(u32) -> String;
    let fields: [(&str, &str, Typed); 4] = [
        ("the pivot", "Pivot's x", |turn| turn.to_string()),
        ("frame times", "Time of all frames", |turn| turn.to_string()),
        ("an animation's name", "Animation's name", |turn| format!("run{turn}")),
        ("the colour key", "Colour key", |turn| format!("ff00{turn:02x}")),
    ];
    let rows = fields.map(|(name, field, value)| {
        let cells = windows.each_mut().map(|window| {
            let cell = edit(window, field, value);
            run_until(window, |inspector| !inspector.is_busy());
            cell
        });
        format!("{name} | {}", cells.join(" | "))
    });
    let header = "edit | 1,000 files: median | longest | one sheet: median | longest";
    table("From an edit until it is on show, in milliseconds", header, rows);
}

fn main() {
    let home = tempfile::tempdir().expect("a folder");
    each(home.path());
    edits(home.path());
}
