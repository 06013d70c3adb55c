//! The reader against stored packs. The fixtures stand for their format version for good: the
//! generator beside them shows what is in them, and they are never made again.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use tabor_formats::internal::Container;
use tabor_formats::internal::pack::{KIND, tag};
use tabor_formats::pack::{Marker, Pack, Point, Profile, Size};

#[path = "fixtures/pack_art.rs"]
mod pack_art;

const FIXTURES: [(&[u8], Profile); 2] = [
    (include_bytes!("fixtures/pack-v1-small.tsp"), Profile::Small),
    (include_bytes!("fixtures/pack-v1-fast.tsp"), Profile::Fast),
];

thread_local! {
    /// Bytes that this thread has asked for, and those that it has given back.
    static ALLOCATED: Cell<(usize, usize)> = const { Cell::new((0, 0)) };
}

struct Counting;

#[allow(unsafe_code)]
// SAFETY: all the work is left to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATED.set((ALLOCATED.get().0 + layout.size(), ALLOCATED.get().1));
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        ALLOCATED.set((ALLOCATED.get().0, ALLOCATED.get().1 + layout.size()));
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn assert_holds_the_art(pack: &Pack<&[u8]>) {
    let art = pack_art::frames();
    assert_eq!(pack.len(), art.len());
    assert_eq!(pack.animations().iter().map(|animation| &animation.name[..]).collect::<Vec<_>>(), ["ball", "flag"]);
    let shown = |time| pack.frame(pack.animation("flag").unwrap().frame_at(0, time).unwrap()).unwrap().name();
    assert_eq!([0, 399, 400].map(shown), ["flag/0", "flag/3", "flag/0"]);
    for (name, width, height, rgba) in art {
        let frame = pack.find(&name).unwrap();
        assert_eq!(frame.canvas(), Size { width, height });
        assert!(frame.decode_canvas(&mut vec![1; rgba.len()]).unwrap() == rgba, "{name}");
    }
}

#[test]
fn version_1_packs_open_whole_on_both_code_paths() {
    for (bytes, profile) in FIXTURES {
        for pack in [Pack::open, Pack::open_portable, Pack::open_with_vectors_128].map(|open| open(bytes).unwrap()) {
            pack.verify().unwrap();
            assert_eq!(pack.profile(), profile);
            assert_holds_the_art(&pack);
        }
    }
}

#[test]
fn version_1_packs_keep_their_pivots_events_and_layers() {
    for (bytes, _) in FIXTURES {
        let pack = Pack::open(bytes).unwrap();
        let [ball, flag, band] = ["ball/0", "flag/0", "wide band turned"].map(|name| pack.find(name).unwrap());
        assert_eq!([ball.pivot(), flag.pivot()], [Some(Point { x: 9, y: 18 }), Some(Point { x: 12, y: -3 })]);
        let bounce = pack.animation("ball").unwrap();
        assert_eq!((bounce.loops, &bounce.events[0].name[..], bounce.events[0].step), (false, "bounce", 2));
        assert_eq!((ball.shadow().unwrap().name(), ball.shadow_opacity()), ("ball_shadow/0", 102));
        assert!(flag.team_mask().unwrap().is_layer() && !flag.is_layer() && band.is_mirrored());
        let mut rgba = vec![0; 4096];
        let mut scratch = vec![0; 4096];
        let green =
            |rgba: &[u8]| rgba.chunks(4).map(|pixel| pixel[1] > pixel[0] && pixel[0] == pixel[2]).collect::<Vec<_>>();
        assert_eq!(green(flag.decode_team([0, 200, 0], &mut rgba, &mut scratch).unwrap())[..3], [true, true, false]);
        assert_eq!(green(band.decode_team([0, 200, 0], &mut rgba, &mut scratch).unwrap())[299..301], [true, false]);
    }
}

#[test]
fn many_threads_decode_from_one_pack() {
    for (bytes, _) in FIXTURES {
        let pack = Pack::open(bytes).unwrap();
        std::thread::scope(|scope| {
            for _ in 0..8 {
                drop(scope.spawn(|| assert_holds_the_art(&pack)));
            }
        });
    }
}

#[test]
fn finding_and_decoding_a_frame_allocates_nothing() {
    for (bytes, _) in FIXTURES {
        let pack = Pack::open(bytes).unwrap();
        let mut buffer = vec![0; 1 << 16];
        let before = ALLOCATED.get();
        for frame in pack.frames() {
            pack.find(frame.name()).unwrap().decode_canvas(&mut buffer).unwrap();
            frame.decode_team([1, 2, 3], &mut buffer, &mut [0; 4096]).unwrap();
        }
        assert_eq!(ALLOCATED.get(), before);
    }
}

#[test]
fn a_pack_reports_the_memory_that_it_holds() {
    for (bytes, _) in FIXTURES {
        ALLOCATED.set((0, 0));
        let pack = Pack::open(bytes).unwrap();
        assert_eq!(pack.memory_bytes(), ALLOCATED.get().0 - ALLOCATED.get().1);
    }
}

#[test]
fn every_truncation_is_refused() {
    for (bytes, _) in FIXTURES {
        assert!((0..bytes.len()).all(|len| Pack::open(&bytes[..len]).is_err()));
    }
}

/// Opens damaged bytes and decodes what it can. Returns whether the damage was noticed.
fn survive(bytes: &[u8]) -> bool {
    ALLOCATED.set((0, 0));
    let opened =
        Pack::open(bytes).and_then(|fast| Ok((fast, Pack::open_portable(bytes)?, Pack::open_with_vectors_128(bytes)?)));
    assert!(ALLOCATED.get().0 < 16 << 20);
    let Ok((pack, portable, narrow)) = opened else { return true };
    let mut a = vec![0; 1 << 14];
    let mut b = vec![0; 1 << 14];
    for (frame, twins) in pack.frames().zip(portable.frames().zip(narrow.frames())) {
        for twin in <[_; 2]>::from(twins) {
            assert_eq!(frame.decode_canvas(&mut a), twin.decode_canvas(&mut b));
        }
        let _ = frame.decode_team([1, 2, 3], &mut a, &mut b);
    }
    pack.verify().is_err()
}

#[test]
fn every_flipped_byte_is_noticed_and_decodes_without_a_panic() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (bytes, _) in FIXTURES {
        for at in 0..bytes.len() {
            let mut damaged = bytes.to_vec();
            damaged[at] ^= rng.u8(1..);
            assert!(survive(&damaged), "byte {at}");
        }
    }
}

#[test]
fn tables_that_are_wrong_under_a_right_checksum_cause_no_panic() {
    let mut rng = fastrand::Rng::with_seed(2);
    for (bytes, _) in FIXTURES {
        let container = Container::open(&KIND, bytes).unwrap();
        let body = |tag| container.read(bytes, tag, |reader| Ok(reader.bytes(reader.rest().len())?.to_vec())).unwrap();
        let tables: Vec<_> = KIND
            .tags
            .iter()
            .filter(|&&tag| tag != tag::DATA && container.has(tag))
            .map(|&tag| (tag, body(tag)))
            .collect();
        let data = body(tag::DATA);
        let mut refused = 0;
        for _ in 0..1500 {
            let mut damaged = tables.clone();
            let table = &mut damaged[rng.usize(..tables.len())].1;
            let at = rng.usize(..table.len());
            table[at] = if rng.bool() { rng.u8(..) } else { table[at] ^ 1 };
            refused += usize::from(survive(&Container::write(&KIND, &damaged, &[(tag::DATA, &data)])));
        }
        assert!(refused > 500);
    }
}

#[test]
fn a_version_1_pack_with_markers_and_repeats_opens_whole() {
    let bytes = &include_bytes!("fixtures/pack-v1-markers-repeats.tsp")[..];
    assert!(bytes.windows(4).any(|tag| tag == b"REPT"));
    let pack = Pack::open(bytes).unwrap();
    let markers = [Marker::new("hit", (1, 2), (3, 4)), Marker::new("muzzle", (9, -2), (0, 0))];
    assert_eq!(pack.find("gun").unwrap().markers(), markers);
    let tile = |x: u32, y: u32| [(x * 11) as u8, (y * 17) as u8, (x * y) as u8, 255];
    let tiles: Vec<u8> = (0..96 * 80).flat_map(|at| tile(at % 96 % 23, at / 96 % 13)).collect();
    assert!(pack.find("tiles").unwrap().decode(&mut vec![1; tiles.len()]).unwrap() == tiles);
}
