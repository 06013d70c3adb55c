//! The area of atlases against the `texture_packer` crate's, on each folder in the corpus's `sprites`.

use std::cmp::Reverse;
use std::path::Path;

use image::RgbaImage;
use rayon::prelude::*;
use tabor_benches::{corpus, sprite_sets, table};
use tabor_formats::pack::{Pack, Size};
use tabor_packer::{AtlasOptions, Options};
use texture_packer::texture::Texture;
use texture_packer::{TexturePacker, TexturePackerConfig};

/// The peer's least area over several page widths, given the distinct trimmed frames tallest first.
fn peer_area(sizes: &[Size], options: &AtlasOptions) -> usize {
    let at_width = |max_width: u32| {
        let mut packer = TexturePacker::new_skyline(TexturePackerConfig {
            max_width,
            max_height: options.max_size,
            allow_rotation: options.rotate,
            texture_padding: options.padding.into(),
            trim: false,
            ..TexturePackerConfig::default()
        });
        sizes
            .iter()
            .enumerate()
            .try_for_each(|(key, size)| packer.pack_own(key, RgbaImage::new(size.width, size.height)))
            .ok()?;
        Some(packer.width() as usize * packer.height() as usize)
    };
    [256, 512, 1024, 2048, 4096].into_par_iter().filter_map(at_width).min().expect("the set fits on a page")
}

fn row(folder: &Path) -> String {
    let pack = Pack::open(tabor_packer::pack(&[folder], &Options::default(), &()).expect("the set packs").bytes)
        .expect("the pack opens");
    let mut frames: Vec<_> = pack.frames().filter(|frame| frame.rect().width > 0).collect();
    frames.sort_by_key(|frame| (Reverse((frame.rect().height, frame.rect().width)), frame.image_id()));
    frames.dedup_by_key(|frame| frame.image_id());
    let sizes: Vec<Size> = frames.iter().map(|frame| frame.rect().size()).collect();
    let cells = [false, true].map(|rotate| {
        let mut options = AtlasOptions::default();
        options.rotate = rotate;
        let atlas = tabor_packer::atlas(&pack, Path::new("atlas.png"), &options).expect("the set fits");
        let ours = atlas.pages.iter().map(|page| page.pixels()).sum::<usize>();
        let peer = peer_area(&sizes, &options);
        format!("{peer} | {ours} | **{:.3}**", ours as f64 / peer as f64)
    });
    format!("{} | {}", folder.file_name().unwrap_or_default().display(), cells.join(" | "))
}

fn main() {
    let Some(corpus) = corpus() else { return };
    let header = "set | `texture_packer` | Tabor | ratio | rotated: `texture_packer` | Tabor | ratio";
    table("Area, in pixels", header, sprite_sets(&corpus).iter().map(|folder| row(folder)));
}
