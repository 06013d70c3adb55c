//! The per-frame formats that a game would otherwise use, each at its best settings.

#![allow(unsafe_code)]

use std::io::Cursor;
use std::path::Path;
use std::process::Command;

use image::RgbaImage;
use rayon::prelude::*;

/// The dictionary sizes that the dictionary peers may choose from.
const DICTIONARY_BYTES: [usize; 3] = [4 << 10, 16 << 10, 64 << 10];

pub fn png(frame: &RgbaImage) -> Vec<u8> {
    let mut out = Vec::new();
    let mut encoder = png::Encoder::new(&mut out, frame.width(), frame.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().and_then(|mut writer| writer.write_image_data(frame)).expect("PNG encodes");
    out
}

pub fn decode_png(bytes: &[u8], out: &mut [u8]) {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::ALPHA);
    decoder.read_info().and_then(|mut reader| reader.next_frame(out)).expect("PNG decodes");
}

pub fn qoi(frame: &RgbaImage) -> Vec<u8> {
    qoi::encode_to_vec(frame.as_raw(), frame.width(), frame.height()).expect("QOI encodes")
}

pub fn decode_qoi(bytes: &[u8], out: &mut [u8]) {
    let mut decoder = qoi::Decoder::new(bytes).expect("QOI opens");
    let len = decoder.required_buf_len();
    decoder.decode_to_buf(&mut out[..len]).expect("QOI decodes");
}

pub fn decode_webp(bytes: &[u8], width: u32, out: &mut [u8]) {
    // SAFETY: both buffers are passed with their true lengths.
    let pixels = unsafe {
        libwebp_sys::WebPDecodeRGBAInto(bytes.as_ptr(), bytes.len(), out.as_mut_ptr(), out.len(), width as i32 * 4)
    };
    assert!(!pixels.is_null());
}

/// The frames' sizes and the dictionary's, for the best size of dictionary trained by zstd.
fn with_best_dictionary(frames: &[RgbaImage], size: impl Fn(&[u8], &[u8]) -> usize + Sync) -> usize {
    let samples: Vec<&[u8]> = frames.iter().map(|frame| &frame.as_raw()[..]).collect();
    let total = |&most: &usize| {
        let dictionary = zstd::dict::from_samples(&samples, most).unwrap_or_default();
        dictionary.len() + samples.par_iter().map(|sample| size(sample, &dictionary)).sum::<usize>()
    };
    DICTIONARY_BYTES.iter().map(total).min().unwrap_or(0)
}

pub fn zstd_size(frames: &[RgbaImage]) -> usize {
    with_best_dictionary(frames, |frame, dictionary| {
        zstd::bulk::Compressor::with_dictionary(19, dictionary)
            .and_then(|mut zstd| zstd.compress(frame))
            .expect("zstd compresses")
            .len()
    })
}

pub fn lz4_size(frames: &[RgbaImage]) -> usize {
    with_best_dictionary(frames, |frame, dictionary| {
        let mut lz4 = lzzzz::lz4_hc::Compressor::with_dict(dictionary, 12).expect("LZ4 starts");
        lz4.next_to_vec(frame, &mut Vec::new()).expect("LZ4 compresses")
    })
}

pub fn optipng(png: &[u8]) -> Vec<u8> {
    convert(png, |from, to| Command::new("optipng").args(["-quiet", "-o2", "-out"]).args([to, from]).output())
}

pub fn jpeg_xl(png: &[u8]) -> Vec<u8> {
    convert(png, |from, to| {
        Command::new("cjxl").args([from, to]).args(["-d", "0", "-e", "7", "--num_threads=0"]).output()
    })
}

fn convert(png: &[u8], run: impl Fn(&Path, &Path) -> std::io::Result<std::process::Output>) -> Vec<u8> {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let from = folder.path().join("in.png");
    let to = folder.path().join("out");
    std::fs::write(&from, png).expect("the temporary folder is writable");
    let output = run(&from, &to).expect("optipng and cjxl are installed (Debian: optipng, libjxl-tools)");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    std::fs::read(to).expect("the converter wrote its output")
}
