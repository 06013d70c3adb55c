//! The files of painting programs, which are packed as their flattened picture.

use serde_json::json;

use crate::mods::zip_of;
use crate::sandbox::{BLUE, CLEAR, RED, Sandbox, pack_and_unpack, strip};

const HALF_RED: [u8; 4] = [255, 0, 0, 51];

fn png(sandbox: &Sandbox, pixels: &[[u8; 4]]) -> Vec<u8> {
    sandbox.save("scratch.png", &strip(pixels));
    sandbox.read("scratch.png")
}

/// Of three pixels by one, in RGB with a fourth channel, each row packed as one literal run.
fn photoshop(layer_count: i16, planes: [[u8; 3]; 4]) -> Vec<u8> {
    let words = |values: &[u16]| values.iter().flat_map(|value| value.to_be_bytes()).collect::<Vec<u8>>();
    let header = words(&[1, 0, 0, 0, 4, 0, 1, 0, 3, 8, 3]);
    let palette_resources_and_layers = words(&[0, 0, 0, 0, 0, 6, 0, 2, layer_count as u16]);
    let rows = planes.map(|plane| [&[2], &plane[..]].concat()).concat();
    [b"8BPS".to_vec(), header, palette_resources_and_layers, words(&[1, 4, 4, 4, 4]), rows].concat()
}

/// Red, a fifth of red and nothing, as they look on white.
const ON_WHITE: [[u8; 3]; 4] = [[255, 255, 255], [0, 204, 255], [0, 204, 255], [255, 51, 0]];

#[test]
fn krita_openraster_photoshop_and_tiff_files_are_packed_flat() {
    let sandbox = Sandbox::new();
    let pixels = [RED, HALF_RED, CLEAR];
    let merged = png(&sandbox, &pixels);
    for name in ["art/a.kra", "art/b.ORA"] {
        zip_of(&sandbox, name, &[("mimetype", b"image/openraster"), ("mergedimage.png", &merged)]);
    }
    sandbox.write("art/c.psd", photoshop(-1, ON_WHITE));
    strip(&pixels).save(sandbox.path("art/d.tiff")).unwrap();
    // With a positive count of layers, the fourth channel is a saved selection.
    sandbox.write("art/e.psd", photoshop(1, ON_WHITE));
    pack_and_unpack(&sandbox, &[]);
    for name in ["a", "b", "c", "d"] {
        assert_eq!(sandbox.open(&format!("back/{name}.png")), strip(&pixels), "{name}");
    }
    assert_eq!(sandbox.open("back/e.png"), strip(&[RED, [255, 204, 204, 255], [255; 4]]));
}

#[test]
fn an_export_wins_over_its_working_file_and_unread_art_gets_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.save("art/knight.png", &strip(&[BLUE]));
    sandbox.write("art/Knight.psd", photoshop(-1, ON_WHITE));
    for name in ["knight.xcf", "mage.xcf", "notes.txt", "sketch.kra"] {
        sandbox.write(&format!("art/{name}"), "?");
    }
    let summary = sandbox.json(&["pack", "art", "-o", "out.tsp"]);
    let texts =
        |field: &str| summary[field].as_array().unwrap().iter().map(|it| it.as_str().unwrap().replace('\\', "/"));
    assert_eq!(summary["frames"], json!(1));
    assert_eq!(texts("skipped").collect::<Vec<_>>(), ["art/knight.xcf", "art/notes.txt", "art/Knight.psd"]);
    let warnings: Vec<String> = texts("warnings").collect();
    assert!(
        warnings[0].starts_with("art/mage.xcf: it is left out")
            && warnings[1].starts_with("art/sketch.kra: it is left out")
    );
}

#[test]
fn a_working_file_that_is_cut_short_or_has_no_flattened_picture_is_refused() {
    let sandbox = Sandbox::new();
    let whole = photoshop(-1, ON_WHITE);
    for length in 4..whole.len() {
        sandbox.write(&format!("cut/{length}.psd"), &whole[..length]);
    }
    let run = sandbox.run(&["pack", "cut", "-o", "out.tsp"]);
    assert_eq!(run.stderr.matches("it is cut short").count(), whole.len() - 4, "{}", run.stderr);
    zip_of(&sandbox, "a.ora", &[("stack.xml", b"<image/>")]);
    sandbox.refuses(&["pack", "a.ora", "-o", "out.tsp"], &["no flattened picture"]);
}
