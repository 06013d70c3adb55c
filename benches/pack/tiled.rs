//! A picture that repeats itself, against its PNG: each texture in the corpus's `ground`, tiled.

use std::path::Path;

use image::{RgbaImage, imageops};
use tabor_benches::{oxipng_bytes, table};
use tabor_formats::pack::Size;
use tabor_packer::{Options, Picture, pack_pictures};

const COPIES: u32 = 4;

fn row(path: &Path) -> String {
    let tile = image::open(path).expect("the texture opens").into_rgba8();
    let size = Size { width: COPIES * tile.width(), height: COPIES * tile.height() };
    let mut tiled = RgbaImage::new(size.width, size.height);
    imageops::tile(&mut tiled, &tile);
    let options = Options::default();
    let picture = Picture::new("ground", size, &tiled, &options).expect("it is within the limits");
    let ours = pack_pictures(vec![picture], &options, &()).expect("it packs").len();
    let peer = oxipng_bytes(tiled);
    let name = path.file_stem().unwrap_or_default().display();
    format!("{name} | {}x{} | {peer} | {ours} | **{:.3}**", size.width, size.height, ours as f64 / peer as f64)
}

pub fn measure(corpus: &Path) {
    let entries = corpus.join("ground").read_dir().expect("the corpus has a folder `ground`");
    let mut textures: Vec<_> = entries.flatten().map(|entry| entry.path()).filter(|path| path.is_file()).collect();
    textures.sort();
    let header = "texture | pixels | oxipng's default | `small` | ratio";
    table("A texture tiled four by four, in bytes", header, textures.iter().map(|path| row(path)));
}
