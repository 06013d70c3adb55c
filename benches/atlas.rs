//! The area of atlases against the `texture_packer` crate's, and their bytes against oxipng's, on each folder in the corpus's `sprites`.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use image::RgbaImage;
use rayon::prelude::*;
use tabor_benches::{corpus, oxipng_bytes, sprite_sets, table};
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

fn area_row(pack: &Pack) -> String {
    let mut frames: Vec<_> = pack.frames().filter(|frame| frame.rect().width > 0).collect();
    frames.sort_by_key(|frame| (Reverse((frame.rect().height, frame.rect().width)), frame.image_id()));
    frames.dedup_by_key(|frame| frame.image_id());
    let sizes: Vec<Size> = frames.iter().map(|frame| frame.rect().size()).collect();
    let cells = [false, true].map(|rotate| {
        let mut options = AtlasOptions::default();
        options.rotate = rotate;
        let atlas = tabor_packer::atlas(pack, Path::new("atlas.png"), &options).expect("the set fits");
        let ours = atlas.pages.iter().map(|page| page.pixels()).sum::<usize>();
        let peer = peer_area(&sizes, &options);
        format!("{peer} | {ours} | **{:.3}**", ours as f64 / peer as f64)
    });
    cells.join(" | ")
}

fn bytes_row(pack: &Pack) -> String {
    let page = |name: &str| {
        let atlas = tabor_packer::atlas(pack, Path::new(name), &AtlasOptions::default()).expect("the set fits");
        atlas.files.into_iter().next().expect("the page comes first").1
    };
    let png = page("atlas.png");
    let webp = page("atlas.webp").len();
    // The peer starts from plain pixels, so that it gains nothing from Tabor's choices.
    let peer = oxipng_bytes(image::load_from_memory(&png).expect("the page opens").into_rgba8());
    let ratio = |bytes: usize| bytes as f64 / peer as f64;
    format!("{peer} | {} | **{:.3}** | {webp} | **{:.3}**", png.len(), ratio(png.len()), ratio(webp))
}

fn main() {
    let Some(corpus) = corpus() else { return };
    let open = |folder: PathBuf| {
        let packed = tabor_packer::pack(&[&folder], &Options::default(), &()).expect("the set packs");
        (folder.file_name().unwrap_or_default().display().to_string(), Pack::open(packed.bytes).expect("it opens"))
    };
    let sets: Vec<(String, Pack)> = sprite_sets(&corpus).into_iter().map(open).collect();
    let rows = |row: fn(&Pack) -> String| sets.iter().map(move |(name, pack)| format!("{name} | {}", row(pack)));
    let header = "set | `texture_packer` | Tabor | ratio | rotated: `texture_packer` | Tabor | ratio";
    table("Area, in pixels", header, rows(area_row));
    table("The page's bytes", "set | oxipng's default | Tabor's PNG | ratio | Tabor's WebP | ratio", rows(bytes_row));
}
