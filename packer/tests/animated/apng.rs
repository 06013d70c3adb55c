//! The reference is the PNG specification's own procedure, in floating point.

use fastrand::Rng;
use png::{BitDepth, BlendOp, DisposeOp};
use tabor_formats::pack::Rect;

use crate::{HEIGHT, Pixel, SEEDS, WIDTH, any_pixels, any_rect, assert_shows, packed};

struct Patch {
    rect: Rect,
    pixels: Vec<Pixel>,
    blend: BlendOp,
    dispose: DisposeOp,
}

fn any_patches(rng: &mut Rng) -> Vec<Patch> {
    let count = rng.usize(2..7);
    let patch = |number: usize| {
        let rect = if number == 0 { Rect { x: 0, y: 0, width: WIDTH, height: HEIGHT } } else { any_rect(rng) };
        let blend = rng.choice([BlendOp::Source, BlendOp::Over]).unwrap();
        let dispose = rng.choice([DisposeOp::None, DisposeOp::Background, DisposeOp::Previous]).unwrap();
        Patch { rect, pixels: any_pixels(rng, rect), blend, dispose }
    };
    (0..count).map(patch).collect()
}

fn encode(patches: &[Patch], plays: u32, depth: BitDepth) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, WIDTH, HEIGHT);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_depth(depth);
    encoder.set_animated(patches.len() as u32, plays).unwrap();
    let mut writer = encoder.write_header().unwrap();
    for Patch { rect, pixels, blend, dispose } in patches {
        writer.reset_frame_position().unwrap();
        writer.set_frame_dimension(rect.width, rect.height).unwrap();
        writer.set_frame_position(rect.x, rect.y).unwrap();
        writer.set_blend_op(*blend).unwrap();
        writer.set_dispose_op(*dispose).unwrap();
        // A little under the exact level, so that cutting the low byte off would be wrong.
        let wide = |level: u8| (u16::from(level) * 257).saturating_sub(100).to_be_bytes();
        let samples = pixels.concat();
        let samples = if depth == BitDepth::Sixteen { samples.into_iter().flat_map(wide).collect() } else { samples };
        writer.write_image_data(&samples).unwrap();
    }
    writer.finish().unwrap();
    file
}

fn over(under: Pixel, above: Pixel) -> Pixel {
    let [under_alpha, above_alpha] = [under[3], above[3]].map(|alpha| f64::from(alpha) / 255.0);
    let alpha = above_alpha + under_alpha * (1.0 - above_alpha);
    let colour = |i: usize| {
        (f64::from(above[i]) * above_alpha + f64::from(under[i]) * under_alpha * (1.0 - above_alpha)) / alpha
    };
    [colour(0), colour(1), colour(2), alpha * 255.0].map(|level| level.round() as u8)
}

fn reference(patches: &[Patch]) -> Vec<Vec<Pixel>> {
    let mut canvas = vec![[0; 4]; (WIDTH * HEIGHT) as usize];
    let mut frames = Vec::new();
    for Patch { rect, pixels, blend, dispose } in patches {
        let before = canvas.clone();
        let places = (0..rect.width * rect.height)
            .map(|i| ((rect.y + i / rect.width) * WIDTH + rect.x + i % rect.width) as usize);
        for (place, &pixel) in places.clone().zip(pixels) {
            canvas[place] = if *blend == BlendOp::Over { over(canvas[place], pixel) } else { pixel };
        }
        frames.push(canvas.clone());
        if *dispose == DisposeOp::Previous {
            canvas = before;
        }
        for place in places.filter(|_| *dispose == DisposeOp::Background) {
            canvas[place] = [0; 4];
        }
    }
    frames
}

#[test]
fn an_apng_of_8_or_16_bits_shows_what_the_specification_says() {
    for seed in 0..SEEDS {
        let mut rng = Rng::with_seed(seed);
        let patches = any_patches(&mut rng);
        let plays = rng.u32(..4);
        let depth = rng.choice([BitDepth::Eight, BitDepth::Sixteen]).unwrap();
        let packed = packed("a.png", &encode(&patches, plays, depth));
        // An exact half may be rounded either way.
        assert_shows(&packed, &reference(&patches), plays as usize, 1, seed);
        assert_eq!(packed.warnings.len(), usize::from(depth == BitDepth::Sixteen));
    }
}
