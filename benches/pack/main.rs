//! Sprite packs against the per-frame formats, on each folder in the corpus's `sprites`.

mod peers;
mod scaling;
mod tiled;

use std::collections::HashSet;
use std::path::Path;

use image::RgbaImage;
use rayon::prelude::*;
use tabor_benches::{corpus, geometric_mean, held_by, race, sprite_sets, table};
use tabor_formats::pack::{Pack, Profile};
use tabor_packer::Options;

/// What a peer's index is taken to need for each frame. Tabor's own index and names are counted.
const INDEX_BYTES_A_FRAME: usize = 16;
const DECODE_ROUNDS: usize = 25;
const PACK_ROUNDS: usize = 3;

fn options(profile: Profile) -> Options {
    let mut options = Options::default();
    options.profile = profile;
    options
}

/// Sizes are bytes and times seconds; pairs are for `small` and `fast`.
struct Measured {
    name: String,
    ours: [usize; 2],
    /// optipng, zstd, WebP, JPEG XL.
    peers: [usize; 4],
    lz4: usize,
    decode: [f64; 2],
    portable: [f64; 2],
    /// `png`, `qoi`, WebP.
    peer_decode: [f64; 3],
    pack: [f64; 2],
    webp_pack: f64,
    memory: [usize; 2],
    rgba: usize,
}

fn pack(folder: &Path, profile: Profile) -> Vec<u8> {
    tabor_packer::pack(&[folder], &options(profile), &()).expect("the set packs").bytes
}

fn measure(folder: &Path) -> Measured {
    let files = [Profile::Small, Profile::Fast].map(|profile| pack(folder, profile));
    let [(small_memory, small), (fast_memory, fast)] =
        [0, 1].map(|i| held_by(|| Pack::open(&files[i][..]).expect("the pack opens")));
    let portable = [0, 1].map(|i| Pack::open_portable(&files[i][..]).expect("the pack opens"));

    let mut seen = HashSet::new();
    let distinct = small.frames().filter(|frame| frame.rect().width > 0 && seen.insert(frame.image_id()));
    let mut order: Vec<usize> = distinct.map(|frame| frame.index()).collect();
    fastrand::Rng::with_seed(1).shuffle(&mut order);
    let trimmed = |&index: &usize| {
        let frame = small.frame(index).expect("in range");
        let mut image = RgbaImage::new(frame.rect().width, frame.rect().height);
        frame.decode(&mut image).expect("the frame decodes");
        image
    };
    let frames: Vec<RgbaImage> = order.iter().map(trimmed).collect();

    let encode_all = |encode: fn(&RgbaImage) -> Vec<u8>| frames.par_iter().map(encode).collect::<Vec<_>>();
    let png = encode_all(peers::png);
    let qoi = encode_all(peers::qoi);
    let webp = encode_all(tabor_benches::webp);
    let optipng: Vec<Vec<u8>> = png.par_iter().map(|png| peers::optipng(png)).collect();
    let jpeg_xl: Vec<Vec<u8>> = png.par_iter().map(|png| peers::jpeg_xl(png)).collect();
    let total = |files: &[Vec<u8>]| files.iter().map(Vec::len).sum::<usize>();
    let index = INDEX_BYTES_A_FRAME * small.len();

    let buffer = || vec![0; small.max_frame_bytes()];
    let ours = |pack: &Pack<&[u8]>, out: &mut [u8]| {
        for &index in &order {
            pack.frame(index).expect("in range").decode(out).expect("the frame decodes");
        }
    };
    let mut out: [Vec<u8>; 8] = std::array::from_fn(|_| buffer());
    let [a, b, c, d, e, f, g, h] = &mut out;
    let [small_time, fast_time, small_portable, fast_portable, png_time, optipng_time, qoi_time, webp_time] = race(
        DECODE_ROUNDS,
        [
            &mut || ours(&small, a),
            &mut || ours(&fast, b),
            &mut || ours(&portable[0], c),
            &mut || ours(&portable[1], d),
            &mut || {
                for file in png.iter() {
                    peers::decode_png(file, e);
                }
            },
            &mut || {
                for file in optipng.iter() {
                    peers::decode_png(file, f);
                }
            },
            &mut || {
                for file in qoi.iter() {
                    peers::decode_qoi(file, g);
                }
            },
            &mut || {
                for (file, frame) in webp.iter().zip(&frames) {
                    peers::decode_webp(file, frame.width(), h);
                }
            },
        ],
    );
    let [pack_small, pack_fast, webp_pack] = race(
        PACK_ROUNDS,
        [&mut || drop(pack(folder, Profile::Small)), &mut || drop(pack(folder, Profile::Fast)), &mut || {
            drop(encode_all(tabor_benches::webp))
        }],
    );

    Measured {
        name: folder.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        ours: [files[0].len(), files[1].len()],
        peers: [total(&optipng), peers::zstd_size(&frames), total(&webp), total(&jpeg_xl)].map(|size| size + index),
        lz4: peers::lz4_size(&frames) + index,
        decode: [small_time, fast_time],
        portable: [small_portable, fast_portable],
        peer_decode: [png_time.min(optipng_time), qoi_time, webp_time],
        pack: [pack_small, pack_fast],
        webp_pack,
        memory: [small_memory, fast_memory],
        rgba: frames.iter().map(|frame| frame.len()).sum(),
    }
}

fn report(sets: &[Measured]) {
    let small = |set: &Measured| set.ours[0] as f64 / set.peers.into_iter().min().unwrap_or(0) as f64;
    let fast = |set: &Measured| set.ours[1] as f64 / set.lz4 as f64;
    let sizes = sets.iter().map(|set| {
        let peers = set.peers.map(|size| size.to_string()).join(" | ");
        format!(
            "{} | {peers} | {} | **{:.3}** | {} | {} | **{:.3}**",
            set.name,
            set.ours[0],
            small(set),
            set.lz4,
            set.ours[1],
            fast(set)
        )
    });
    let means = (geometric_mean(sets.iter().map(small)), geometric_mean(sets.iter().map(fast)));
    table(
        "Size, in bytes",
        "set | optipng | zstd+dict | WebP | JPEG XL | `small` | to the best | LZ4+dict | `fast` | to LZ4",
        sizes.chain([format!("geometric mean | | | | | | **{:.3}** | | | **{:.3}**", means.0, means.1)]),
    );
    table(
        "Decoding every frame, in random order on one thread",
        "set | `small` | speed to `png` | to WebP | `fast` | speed to `png` | to `qoi` | portable `small`, `fast`",
        sets.iter().map(|Measured { name, decode: [small, fast], portable, peer_decode: [png, qoi, webp], .. }| {
            let small = format!("{:.2} ms | {:.2}x | {:.2}x", small * 1e3, png / small, webp / small);
            let fast = format!("{:.2} ms | {:.1}x | {:.1}x", fast * 1e3, png / fast, qoi / fast);
            format!("{name} | {small} | {fast} | {:.1} ms, {:.1} ms", portable[0] * 1e3, portable[1] * 1e3)
        }),
    );
    table(
        "Packing on all cores, and the memory of an open pack",
        "set | `small` | speed to WebP | `fast` | speed to WebP | memory of `small` | of `fast` | allowed",
        sets.iter().map(|Measured { name, pack: [small, fast], webp_pack, memory, rgba, .. }| {
            let times = format!("{small:.2} s | {:.1}x | {fast:.3} s | {:.1}x", webp_pack / small, webp_pack / fast);
            let memory = [memory[0], memory[1], (rgba / 6).max(512 << 10)].map(|bytes| format!("{} KiB", bytes >> 10));
            format!("{name} | {times} | {}", memory.join(" | "))
        }),
    );
}

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    if let [_, flag, profile, folder] = &arguments[..]
        && flag == scaling::CHILD_FLAG
    {
        return scaling::child(profile, folder);
    }
    let Some(corpus) = corpus() else { return };
    let folders = sprite_sets(&corpus);
    let sets: Vec<Measured> = folders.iter().map(|folder| measure(folder)).collect();
    report(&sets);
    tiled::measure(&corpus);
    scaling::run(&Pack::open(pack(&folders[0], Profile::Fast)).expect("the pack opens"));
}
