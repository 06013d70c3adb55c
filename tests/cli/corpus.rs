//! Real art through `pack` and `unpack`.

use std::io::BufReader;
use std::path::Path;

use crate::sandbox::{Sandbox, corpus, files_under};

/// The visible pixels of a PNG, worked out from its raw samples and not by the packer's route.
fn visible_pixels(path: &Path) -> (u32, Vec<[u8; 4]>) {
    let mut decoder = png::Decoder::new(BufReader::new(std::fs::File::open(path).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut samples = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut samples).unwrap();
    if info.bit_depth == png::BitDepth::Sixteen {
        let round = |sample: &[u8; 2]| (f64::from(u16::from_be_bytes(*sample)) / 257.0).round() as u8;
        samples = samples.as_chunks().0.iter().map(round).collect();
    }
    let pixel = |samples: &[u8]| match *samples {
        [_, 0] | [_, _, _, 0] => [0; 4],
        [grey] => [grey, grey, grey, 255],
        [grey, alpha] => [grey, grey, grey, alpha],
        [red, green, blue] => [red, green, blue, 255],
        _ => samples.try_into().unwrap(),
    };
    (info.width, samples.chunks(info.color_type.samples()).map(pixel).collect())
}

fn images_under(folder: &Path) -> Vec<String> {
    files_under(folder).into_iter().filter(|name| name.ends_with(".png")).collect()
}

fn assert_comes_back(folder: &Path) {
    let images: Vec<String> = images_under(folder);
    assert!(!images.is_empty());
    for profile in ["small", "fast"] {
        let sandbox = Sandbox::new();
        sandbox.ok(&["pack", folder.to_str().unwrap(), "-o", "out.tsp", "--profile", profile]);
        sandbox.ok(&["check", "out.tsp"]);
        sandbox.ok(&["unpack", "out.tsp", "-o", "back"]);
        assert_eq!(images_under(&sandbox.path("back")), images);
        for name in &images {
            assert!(visible_pixels(&sandbox.path("back").join(name)) == visible_pixels(&folder.join(name)), "{name}");
        }
    }
}

#[test]
fn the_sample_sheets_come_back_cell_by_cell() {
    let sandbox = Sandbox::new();
    let art = Path::new(env!("CARGO_MANIFEST_DIR")).join("samples/art/musketeer");
    sandbox.ok(&["pack", art.to_str().unwrap(), "-o", "out.tsp"]);
    sandbox.ok(&["unpack", "out.tsp", "-o", "back"]);
    for name in ["walk", "walk_team", "walk_shadow"] {
        let sheet = image::open(art.join(format!("{name}.png"))).unwrap();
        for cell in 0..80 {
            let drawn = sheet.crop_imm(cell % 10 * 144, cell / 10 * 96, 144, 96).into_rgba8();
            assert!(sandbox.open(&format!("back/{name}/{cell:04}.png")) == drawn, "{name} {cell}");
        }
    }
}

#[test]
fn corpus_sheets_find_their_masks_and_shadows() {
    let (sandbox, Some(corpus)) = (Sandbox::new(), corpus()) else { return };
    let path = |name: &str| corpus.join("sheets").join(name).to_str().unwrap().to_owned();
    let carrier = sandbox.json(&["pack", &path("carrier"), "--grid", "6x5", "-o", "out.tsp"]);
    assert_eq!((&carrier["team_colour_frames"], carrier["animations"].as_array().unwrap().len()), (&180.into(), 1));
    let soldier = path("unit_assault.png");
    let shadow = path("unit_assault_s.png");
    assert_eq!(sandbox.json(&["pack", &soldier, &shadow, "--sheet", "64", "-o", "out.tsp"])["shadow_frames"], 50);
}

#[test]
fn corpus_aseprite_files_match_their_exports() {
    let (sandbox, Some(corpus)) = (Sandbox::new(), corpus()) else { return };
    let folder = corpus.join("aseprite");
    let mut compared = 0;
    for file in files_under(&folder).iter().filter_map(|name| name.strip_suffix(".aseprite")) {
        sandbox.ok(&[
            "pack",
            folder.join(format!("{file}.aseprite")).to_str().unwrap(),
            "-o",
            "out.tsp",
            "--profile",
            "fast",
        ]);
        sandbox.ok(&["unpack", "out.tsp", "-o", file]);
        for (number, frame) in files_under(&sandbox.path(file)).iter().enumerate() {
            // Exports named otherwise show one layer or a tileset.
            let whole =
                Some(format!("{file}.png")).filter(|_| number == 0 && !["tileset", "layers_and_tags"].contains(&file));
            for export in
                whole.into_iter().chain([format!("{file}_{:02}.png", number + 1)]).map(|name| folder.join(name))
            {
                if export.exists() {
                    let (width, own) = visible_pixels(&sandbox.path(file).join(frame));
                    let (expected_width, expected) = visible_pixels(&export);
                    let differing = own.iter().zip(&expected).filter(|(a, b)| a != b).count();
                    // That export is from before Aseprite 1.3.15, which was wrong where two channels are equal.
                    let allowed = if file == "blend_hue" { 238 } else { 0 };
                    assert_eq!((width, own.len(), differing), (expected_width, expected.len(), allowed), "{export:?}");
                    compared += 1;
                }
            }
        }
    }
    assert!(compared >= 24, "{compared}");
}

#[test]
fn every_corpus_sprite_comes_back() {
    let Some(corpus) = corpus() else { return };
    for set in corpus.join("sprites").read_dir().unwrap() {
        assert_comes_back(&set.unwrap().path());
    }
}

#[test]
fn every_kind_of_png_comes_back() {
    let Some(corpus) = corpus() else { return };
    assert_comes_back(&corpus.join("png"));
    let warnings = Sandbox::new().ok(&["pack", corpus.join("png").to_str().unwrap(), "-o", "out.tsp"]).stderr;
    assert_eq!(warnings.lines().count(), 1);
}
