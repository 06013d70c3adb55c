//! The reference is libwebp.
#![allow(unsafe_code, reason = "libwebp is a C library")]

use fastrand::Rng;
use image::codecs::webp::WebPEncoder;
use libwebp_sys::{WebPAnimDecoderDelete, WebPAnimDecoderGetNext, WebPAnimDecoderNew, WebPData};

use crate::{HEIGHT, Pixel, SEEDS, WIDTH, any_pixels, any_rect, assert_shows, packed};

fn chunk(name: &[u8; 4], content: &[u8]) -> Vec<u8> {
    [name, &(content.len() as u32).to_le_bytes(), content, &[0][..content.len() % 2]].concat()
}

fn triples(numbers: &[u32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes().into_iter().take(3)).collect()
}

fn any_file(rng: &mut Rng, plays: u8) -> Vec<u8> {
    let is_animated_with_alpha = [0x12, 0, 0, 0];
    let mut body = b"WEBP".to_vec();
    body.extend(chunk(b"VP8X", &[&is_animated_with_alpha[..], &triples(&[WIDTH - 1, HEIGHT - 1])].concat()));
    body.extend(chunk(b"ANIM", &[9, 9, 9, 255, plays, 0]));
    for _ in 0..rng.usize(2..7) {
        let rect = any_rect(rng);
        let mut still = Vec::new();
        let pixels = any_pixels(rng, rect).concat();
        WebPEncoder::new_lossless(&mut still)
            .encode(&pixels, rect.width, rect.height, image::ExtendedColorType::Rgba8)
            .unwrap();
        let header = triples(&[rect.x / 2, rect.y / 2, rect.width - 1, rect.height - 1, 50]);
        let blending_and_disposal = [rng.u8(..4)];
        body.extend(chunk(b"ANMF", &[&header[..], &blending_and_disposal, &still[12..]].concat()));
    }
    chunk(b"RIFF", &body)
}

fn reference(file: &[u8]) -> Vec<Vec<Pixel>> {
    let data = WebPData { bytes: file.as_ptr(), size: file.len() };
    let mut frames = Vec::new();
    let mut pixels = std::ptr::null_mut();
    // SAFETY: `file` outlives the decoder. With the default options each frame is a whole canvas of RGBA, which
    // stays valid until the next call.
    unsafe {
        let decoder = WebPAnimDecoderNew(&data, std::ptr::null());
        assert!(!decoder.is_null());
        while WebPAnimDecoderGetNext(decoder, &mut pixels, &mut 0) != 0 {
            frames.push(std::slice::from_raw_parts(pixels.cast::<Pixel>(), (WIDTH * HEIGHT) as usize).to_vec());
        }
        WebPAnimDecoderDelete(decoder);
    }
    frames
}

#[test]
fn an_animated_webp_shows_exactly_what_libwebp_does() {
    for seed in 0..SEEDS {
        let mut rng = Rng::with_seed(seed);
        let plays = rng.u8(..4);
        let file = any_file(&mut rng, plays);
        assert_shows(&packed("a.webp", &file), &reference(&file), plays.into(), 0, seed);
    }
}
