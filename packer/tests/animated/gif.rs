//! The reference is the `gif-dispose` crate.

use fastrand::Rng;
use gif::{DisposalMethod, Repeat};

use crate::{HEIGHT, Pixel, SEEDS, WIDTH, any_rect, assert_shows, packed};

fn any_file(rng: &mut Rng, repeat: Option<Repeat>) -> Vec<u8> {
    let palette: Vec<u8> = (0..4 * 3).map(|_| rng.u8(..)).collect();
    let mut encoder = gif::Encoder::new(Vec::new(), WIDTH as u16, HEIGHT as u16, &palette).unwrap();
    if let Some(repeat) = repeat {
        encoder.set_repeat(repeat).unwrap();
    }
    for _ in 0..rng.usize(2..7) {
        let rect = any_rect(rng);
        let disposals =
            [DisposalMethod::Any, DisposalMethod::Keep, DisposalMethod::Background, DisposalMethod::Previous];
        let frame = gif::Frame {
            left: rect.x as u16,
            top: rect.y as u16,
            width: rect.width as u16,
            height: rect.height as u16,
            dispose: rng.choice(disposals).unwrap(),
            transparent: rng.bool().then_some(1),
            buffer: (0..rect.width * rect.height).map(|_| rng.u8(..4)).collect(),
            ..gif::Frame::default()
        };
        encoder.write_frame(&frame).unwrap();
    }
    encoder.into_inner().unwrap()
}

fn reference(file: &[u8]) -> Vec<Vec<Pixel>> {
    let mut decoder = gif::Decoder::new(file).unwrap();
    let mut screen = gif_dispose::Screen::new_decoder(&decoder);
    let mut frames = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        screen.blit_frame(frame).unwrap();
        frames.push(screen.pixels_rgba().pixels().map(|it| [it.r, it.g, it.b, it.a]).collect());
    }
    frames
}

#[test]
fn a_gif_shows_what_the_reference_does_and_plays_once_more_than_it_repeats() {
    for seed in 0..SEEDS {
        let mut rng = Rng::with_seed(seed);
        let counts =
            [(None, 1), (Some(Repeat::Infinite), 0), (Some(Repeat::Finite(1)), 2), (Some(Repeat::Finite(4)), 5)];
        let (repeat, plays) = rng.choice(counts).unwrap();
        let file = any_file(&mut rng, repeat);
        assert_shows(&packed("a.gif", &file), &reference(&file), plays, 0, seed);
    }
}

#[test]
fn a_huge_count_of_plays_is_a_loop_with_a_warning() {
    let file = any_file(&mut Rng::with_seed(1), Some(Repeat::Finite(u16::MAX)));
    let packed = packed("a.gif", &file);
    assert!(packed.warnings[0].to_string().contains("plays 65536 times, which is packed as a loop"));
    assert_shows(&packed, &reference(&file), 0, 0, 1);
}
