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

fn assert_comes_back(folder: &Path) {
    let images: Vec<String> = files_under(folder).into_iter().filter(|name| name.ends_with(".png")).collect();
    assert!(!images.is_empty());
    for profile in ["small", "fast"] {
        let sandbox = Sandbox::new();
        sandbox.ok(&["pack", folder.to_str().unwrap(), "-o", "out.tsp", "--profile", profile]);
        sandbox.ok(&["check", "out.tsp"]);
        sandbox.ok(&["unpack", "out.tsp", "-o", "back"]);
        assert_eq!(files_under(&sandbox.path("back")), images);
        for name in &images {
            assert!(visible_pixels(&sandbox.path("back").join(name)) == visible_pixels(&folder.join(name)), "{name}");
        }
    }
}

#[test]
fn the_sample_art_comes_back() {
    assert_comes_back(&Path::new(env!("CARGO_MANIFEST_DIR")).join("samples/art/musketeer"));
}

#[test]
fn every_corpus_sprite_comes_back() {
    let Some(corpus) = corpus() else { return };
    corpus.join("sprites").read_dir().unwrap().for_each(|set| assert_comes_back(&set.unwrap().path()));
}

#[test]
fn every_kind_of_png_comes_back() {
    let Some(corpus) = corpus() else { return };
    assert_comes_back(&corpus.join("png"));
    let warnings = Sandbox::new().ok(&["pack", corpus.join("png").to_str().unwrap(), "-o", "out.tsp"]).stderr;
    assert_eq!(warnings.lines().count(), 1);
}
