mod art;

use art::{Art, PROFILES, STYLES, Style, assert_comes_back, ball, pack};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tabor_formats::Error;
use tabor_formats::internal::pack::Origin;
use tabor_formats::pack::{Frame, Pack, Rect, Size};
use tabor_packer::{Options, Picture, pack_pictures};

fn animation() -> impl Strategy<Value = Vec<Art>> {
    let width = prop_oneof![1..6u32, 1..70u32, 250..270u32, 510..530u32];
    (0..STYLES.len(), width, 1..40u32, 1..7usize, any::<u64>())
        .prop_map(|(style, width, height, frames, seed)| ball(STYLES[style], width, height, frames, seed))
        .no_shrink()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_mix_of_art_comes_back_from_both_profiles(animations in prop::collection::vec(animation(), 1..4), keep_hidden: bool) {
        let art = animations.concat();
        for profile in PROFILES {
            assert_comes_back(&art, &pack(&art, profile, keep_hidden), keep_hidden);
        }
    }
}

fn dot(name: &str, side: u32, at: Option<(u32, u32)>) -> Art {
    let mut rgba = vec![0; (side * side * 4) as usize];
    if let Some((x, y)) = at {
        rgba[((y * side + x) * 4) as usize..][..4].copy_from_slice(&[1, 2, 3, 4]);
    }
    Art { name: name.into(), size: Size { width: side, height: side }, rgba }
}

#[test]
fn frames_keep_their_place_and_share_identical_pixels() {
    let art = [dot("a", 9, Some((2, 7))), dot("b", 1, Some((0, 0))), dot("clear", 5, None), dot("tiny clear", 1, None)];
    for profile in PROFILES {
        let bytes = pack(&art, profile, false);
        assert_comes_back(&art, &bytes, false);
        let pack = Pack::open(bytes).unwrap();
        assert_eq!(pack.frames().map(|frame| frame.image_id()).collect::<Vec<_>>(), [0, 0, 2, 2]);
        assert_eq!(pack.frame(0).unwrap().rect(), Rect { x: 2, y: 7, width: 1, height: 1 });
        assert_eq!(pack.frame(2).unwrap().rect(), Rect::default());
        assert!(pack.frame(4).is_none() && pack.find("A").is_none());
    }
}

#[test]
fn packs_with_nothing_visible_or_no_frames_work() {
    for profile in PROFILES {
        for art in [vec![], vec![dot("clear", 3, None)]] {
            assert_comes_back(&art, &pack(&art, profile, false), false);
        }
    }
}

#[test]
fn more_frames_than_one_batch_come_back_within_the_memory_bound() {
    let art: Vec<Art> = (0..130).flat_map(|seed| ball(STYLES[seed as usize % 2], 30, 30, 10, seed)).collect();
    for profile in PROFILES {
        let bytes = pack(&art, profile, false);
        assert_comes_back(&art, &bytes, false);
        let pack = Pack::open(bytes).unwrap();
        let trimmed: usize = pack.frames().map(|frame| frame.rect().size().rgba_bytes()).sum();
        assert!(pack.memory_bytes() <= (trimmed / 6).max(512 << 10));
    }
}

#[test]
fn frames_that_resemble_each_other_cost_less_than_strangers() {
    let alike = ball(Style::Pixels, 48, 48, 24, 1);
    let strangers: Vec<Art> = (0..24).flat_map(|seed| ball(Style::Pixels, 48, 48, 1, seed)).collect();
    for profile in PROFILES {
        assert!(pack(&alike, profile, false).len() * 4 < pack(&strangers, profile, false).len() * 3);
    }
}

#[test]
fn the_bytes_are_the_same_for_any_number_of_threads() {
    let art: Vec<Art> = STYLES.into_iter().flat_map(|style| ball(style, 40, 36, 16, 3)).collect();
    for profile in PROFILES {
        let on = |threads| {
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| pack(&art, profile, false))
        };
        assert!(on(1) == on(2) && on(1) == on(7));
    }
}

#[test]
fn a_short_buffer_is_an_error() {
    let pack = Pack::open(pack(&[dot("a", 2, Some((1, 1)))], PROFILES[0], false)).unwrap();
    let frame = pack.frame(0).unwrap();
    assert_eq!(frame.decode(&mut [0; 3]).unwrap_err(), Error::BufferTooSmall { needed: 4, given: 3 });
    assert_eq!(frame.decode_canvas(&mut [0; 4]).unwrap_err(), Error::BufferTooSmall { needed: 16, given: 4 });
}

#[test]
fn bad_pictures_are_refused_with_their_name() {
    let options = Options::default();
    let one = Size { width: 1, height: 1 };
    let refusal = |name: &str, size, rgba: &[u8]| Picture::new(name, size, rgba, &options).unwrap_err().to_string();
    assert!(refusal("../up", one, &[0; 4]).contains("`..`"));
    assert_eq!(refusal("short", one, &[0; 3]), "frame \"short\": its canvas takes 4 bytes, not 3");
    assert!(refusal("wide", Size { width: 16_385, height: 1 }, &[]).contains("16385x1"));
    let twin = Picture::new("twin", one, &[0; 4], &options).unwrap();
    assert!(pack_pictures(vec![twin.clone(), twin], &options, &()).unwrap_err().to_string().contains("\"twin\""));
}

#[test]
fn an_exact_mirror_image_is_stored_once() {
    let mut art = art::ball(art::Style::Rendered, 37, 20, 1, 5);
    let flipped =
        art[0].rgba.as_chunks::<4>().0.chunks(37).flat_map(|row| row.iter().rev().flatten().copied()).collect();
    art.push(Art { name: "flipped".into(), rgba: flipped, ..art[0].clone() });
    for profile in PROFILES {
        let bytes = pack(&art, profile, false);
        assert_comes_back(&art, &bytes, false);
        let pack = Pack::open(bytes).unwrap();
        assert_eq!((pack.parts().images.len(), pack.frame(1).unwrap().is_mirrored()), (1, true));
    }
}

#[test]
fn a_trace_accounts_for_the_bytes_and_names_true_copies() {
    for (style, profile) in art::STYLES.into_iter().flat_map(|style| PROFILES.map(|profile| (style, profile))) {
        let pack = Pack::open(pack(&art::ball(style, 270, 40, 8, 3), profile, false)).unwrap();
        let pixels = |frame: Frame| frame.decode(&mut vec![0; 1 << 16]).unwrap().as_chunks::<4>().0.to_vec();
        let mut copies = 0;
        for frame in pack.frames() {
            let trace = frame.trace().unwrap();
            let own = pixels(frame);
            let unaccounted =
                f64::from(frame.image().len) - trace.iter().map(|pixel| f64::from(pixel.bits)).sum::<f64>() / 8.0;
            assert!((0.0..48.0).contains(&unaccounted), "{unaccounted}");
            let keys: Vec<_> =
                pack.frames().filter_map(|key| Some((key.image().key?, key.rect().width, pixels(key)))).collect();
            for (pixel, traced) in own.iter().zip(trace) {
                if let Origin::Key { key, x, y } = traced.origin {
                    let (_, width, source) = keys.iter().find(|(number, ..)| *number == key).unwrap();
                    assert_eq!(*pixel, source[(y * width + x) as usize]);
                    copies += 1;
                }
                assert!(traced.origin != Origin::Clear || *pixel == [0; 4]);
            }
        }
        assert!(copies > 1000 || matches!(style, art::Style::Noise), "{style:?} {profile}");
    }
}
