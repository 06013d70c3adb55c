//! Seeded test art in the styles that take different paths through the codecs.

#![allow(dead_code)]

use fastrand::Rng;
use tabor_formats::pack::{Pack, Profile, Size};
use tabor_packer::{Options, Picture, pack_pictures};

pub const PROFILES: [Profile; 2] = [Profile::Small, Profile::Fast];

#[derive(Clone, Copy, Debug)]
pub enum Style {
    /// Few colours, hard edges.
    Pixels,
    /// Smooth shading, soft edges and a shadow.
    Rendered,
    Noise,
}

pub const STYLES: [Style; 3] = [Style::Pixels, Style::Rendered, Style::Noise];

#[derive(Clone, Debug)]
pub struct Art {
    pub name: String,
    pub size: Size,
    pub rgba: Vec<u8>,
}

/// A textured ball that drifts and changes a little from frame to frame.
pub fn ball(style: Style, width: u32, height: u32, frames: usize, seed: u64) -> Vec<Art> {
    let mut rng = Rng::with_seed(seed);
    let colours: Vec<[u8; 4]> = (0..12).map(|_| [rng.u8(..), rng.u8(..), rng.u8(..), 255]).collect();
    let texture: Vec<usize> = (0..4096).map(|_| rng.usize(..12)).collect();
    let mut pixel = |frame: i32, x: i32, y: i32| {
        let (x, y) = (x - frame % 3, y + if 2 * x > width as i32 { frame % 4 } else { 0 });
        let (u, v) = ((2 * x + 1) * 128 / width as i32 - 128, (2 * y + 1) * 128 / height as i32 - 128);
        let inside = 120 - (u * u + v * v).isqrt();
        let grain = texture[(x * 7 + y * 131) as usize % 4096];
        match style {
            Style::Pixels if inside < 0 => [9, 9, 9, 0],
            Style::Pixels if rng.u8(..8) == 0 => colours[rng.usize(..12)],
            Style::Pixels => colours[grain],
            Style::Rendered if inside < 0 => [0, 0, 0, (v + inside * 3).clamp(0, 120) as u8],
            Style::Rendered => {
                let light = 130 - u / 3 - v / 3 + grain as i32 * 3 + rng.i32(0..3);
                [light as u8, (light * 3 / 4) as u8, (light / 3) as u8, (inside * 20).min(255) as u8]
            }
            Style::Noise => [rng.u8(..), rng.u8(..), rng.u8(..), rng.u8(..).saturating_sub(40)],
        }
    };
    let mut draw = |frame: usize| {
        let places = (0..height as i32).flat_map(|y| (0..width as i32).map(move |x| (x, y)));
        let rgba = places.flat_map(|(x, y)| pixel(frame as i32, x, y)).collect();
        Art { name: format!("{style:?}/{seed}/{frame}"), size: Size { width, height }, rgba }
    };
    (0..frames).map(&mut draw).collect()
}

pub fn pack(art: &[Art], profile: Profile, keep_hidden: bool) -> Vec<u8> {
    let mut options = Options::default();
    options.profile = profile;
    options.keep_hidden = keep_hidden;
    let pictures = art.iter().map(|art| Picture::new(&art.name, art.size, &art.rgba, &options).unwrap()).collect();
    pack_pictures(pictures, &options, &()).unwrap()
}

/// Holds both the vector and the portable decoder to the art.
pub fn assert_comes_back(art: &[Art], bytes: &[u8], keep_hidden: bool) {
    for pack in [Pack::open, Pack::open_portable, Pack::open_with_vectors_128].map(|open| open(bytes).unwrap()) {
        pack.verify().unwrap();
        assert_eq!(pack.len(), art.len());
        for (index, art) in art.iter().enumerate() {
            let frame = pack.find(&art.name).unwrap();
            assert_eq!((frame.index(), frame.canvas()), (index, art.size));
            let visible = |pixel: &[u8; 4]| if pixel[3] > 0 || keep_hidden { *pixel } else { [0; 4] };
            let expected: Vec<u8> = art.rgba.as_chunks().0.iter().flat_map(visible).collect();
            assert!(frame.decode_canvas(&mut vec![0xaa; art.rgba.len()]).unwrap() == expected, "{}", art.name);
        }
    }
}
