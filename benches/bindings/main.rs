//! The C library and the web package against the Rust crate, on each folder in the corpus's `sprites`.

#![allow(unsafe_code)]

use std::collections::HashSet;
use std::io::{BufRead, BufReader, Write};
use std::mem::MaybeUninit;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tabor_benches::{corpus, race, sprite_sets, table, webp};
use tabor_c::decode::tabor_pack_decode;
use tabor_c::pack::{TaborPack, tabor_pack_close, tabor_pack_open};
use tabor_formats::pack::{Pack, Profile};
use tabor_packer::{AtlasOptions, Options};

const ROUNDS: usize = 25;
/// What a page loads when it imports `index.js` and opens a pack.
const DECODER_FILES: [&str; 4] = ["packs.wasm", "index.js", "pack.js", "wasm.js"];

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

fn pack(folder: &Path, profile: Profile) -> Vec<u8> {
    let mut options = Options::default();
    options.profile = profile;
    tabor_packer::pack(&[folder], &options, &()).expect("the set packs").bytes
}

fn name_of(folder: &Path) -> String {
    folder.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// The seconds that decoding every distinct frame takes from Rust, from C and from Node.js.
fn decode_times(file: &[u8]) -> [f64; 3] {
    let pack = Pack::open(file).expect("the pack opens");
    let mut seen = HashSet::new();
    let mut order: Vec<usize> =
        pack.frames().filter(|frame| seen.insert(frame.image_id())).map(|frame| frame.index()).collect();
    fastrand::Rng::with_seed(1).shuffle(&mut order);

    let mut opened = MaybeUninit::uninit();
    // SAFETY: the file outlives the pack, and a status of 0 means that there is a pack.
    let c_pack = unsafe {
        assert_eq!(tabor_pack_open(file.as_ptr(), file.len(), Some(&mut opened)), 0);
        Box::from_raw(opened.assume_init())
    };
    // Through a pointer, so that the call is not inlined, as it is not in a C program.
    let c_decode = std::hint::black_box(
        tabor_pack_decode as unsafe extern "C" fn(Option<&TaborPack>, usize, u32, u32, *mut u8, usize, usize) -> i32,
    );

    let mut copy = tempfile::NamedTempFile::new().expect("a file can be made");
    copy.write_all(file).expect("the file can be written");
    let mut node = Command::new("node")
        .args([&in_project("benches/bindings/decode.js"), copy.path()])
        .arg(format!("{order:?}"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("Node.js starts");
    let mut requests = node.stdin.take().expect("it is piped");
    let mut replies = BufReader::new(node.stdout.take().expect("it is piped")).lines();

    let mut rust_out = vec![0; pack.max_frame_bytes()];
    let mut c_out = rust_out.clone();
    let mut web = f64::INFINITY;
    let [rust, c, _] = race(
        ROUNDS,
        [
            &mut || {
                for &index in &order {
                    pack.frame(index).expect("in range").decode(&mut rust_out).expect("the frame decodes");
                }
            },
            &mut || {
                for &index in &order {
                    // SAFETY: the buffer has that length.
                    assert_eq!(unsafe { c_decode(Some(&*c_pack), index, 0, 0, c_out.as_mut_ptr(), c_out.len(), 0) }, 0);
                }
            },
            &mut || {
                writeln!(requests).expect("Node.js listens");
                let reply = replies.next().and_then(Result::ok).expect("Node.js answers");
                web = web.min(reply.parse().expect("the answer is in seconds"));
            },
        ],
    );
    drop(requests);
    node.wait().expect("Node.js ends");
    tabor_pack_close(Some(c_pack));
    [rust, c, web]
}

fn gzipped_size(bytes: &[u8]) -> usize {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("memory can be written").len()
}

/// The bytes of an atlas of the pack, with its pages as lossless WebP and its JSON gzipped.
fn webp_atlas_size(file: &[u8]) -> usize {
    let pack = Pack::open(file).expect("the pack opens");
    let atlas = tabor_packer::atlas(&pack, Path::new("atlas.png"), &AtlasOptions::default()).expect("the set fits");
    let size = |(path, bytes): &(PathBuf, Vec<u8>)| {
        if path.extension().is_some_and(|extension| extension == "png") {
            webp(&image::load_from_memory(bytes).expect("the page decodes").into_rgba8()).len()
        } else {
            gzipped_size(bytes)
        }
    };
    atlas.files.iter().map(size).sum()
}

fn main() {
    let Some(corpus) = corpus() else { return };
    let dist = in_project("bindings/web/dist");
    if !dist.exists() {
        eprintln!("skipped: run bindings/web/build first");
        return;
    }
    let mut times = Vec::new();
    let mut sizes = Vec::new();
    for folder in sprite_sets(&corpus) {
        for (profile, profile_name) in [(Profile::Small, "small"), (Profile::Fast, "fast")] {
            let file = pack(&folder, profile);
            let [rust, c, web] = decode_times(&file);
            let cells =
                format!("{:.2} ms | **{:.2}x** | {:.2} ms | **{:.2}x**", rust * 1e3, c / rust, web * 1e3, web / rust);
            times.push(format!("{} | `{profile_name}` | {cells}", name_of(&folder)));
            if profile == Profile::Small {
                sizes.push((name_of(&folder), webp_atlas_size(&file), file.len()));
            }
        }
    }
    table(
        "Decoding every frame through a binding",
        "set | profile | Rust | C's time to Rust's | Node.js | its time to Rust's",
        times,
    );

    let decoder: usize = DECODER_FILES
        .iter()
        .map(|name| gzipped_size(&std::fs::read(dist.join(name)).expect("the file is built")))
        .sum();
    let peer_total: usize = sizes.iter().map(|(_, peer, _)| peer).sum();
    let total = decoder + sizes.iter().map(|(_, _, ours)| ours).sum::<usize>();
    let row = |name: &str, peer: usize, ours: usize| {
        format!("{name} | {peer} | {ours} | **{:.3}**", ours as f64 / peer as f64)
    };
    let sets = sizes.iter().map(|(name, peer, ours)| row(name, *peer, *ours));
    table(
        "Bytes to download",
        "what | WebP atlas and gzipped JSON | Tabor | ratio",
        sets.chain([format!("the decoder and its glue, gzipped | | **{decoder}** |"), row("all", peer_total, total)]),
    );
}
