//! The wood's sounds.

use std::path::Path;

use crate::sheets::Failure;
use crate::sounds::{collapse, fall, knock, wind};
use crate::synth::{FLUTE, HORN, PLUCK, PURE, Track, save_all};

/// A harp under a slow flute, in eight bars.
fn lull() -> Track {
    const BEAT: f32 = 0.36;
    let chords = [[0, 7, 12, 15, 12, 7], [-4, 3, 8, 12, 8, 3], [3, 10, 15, 19, 15, 10], [-2, 5, 10, 14, 10, 5]]
        .concat()
        .repeat(2);
    let air = [19, 24, 20, 24, 22, 19, 17, 14, 15, 19, 24, 27, 26, 22, 22, 19];
    Track::new(48.0 * BEAT).tune(0.0, BEAT, 1.6, &chords, 0.5, PLUCK).tune(
        0.0,
        3.0 * BEAT,
        3.0 * BEAT,
        &air,
        0.22,
        FLUTE,
    )
}

/// Wind and crickets, as a loop.
fn night() -> Track {
    let chirp = |track: Track, start: f32| track.tune(start, 0.05, 0.04, &[50; 4], 0.12, PURE);
    [0.3, 1.1, 1.7, 2.9, 3.5, 4.2, 5.4].into_iter().fold(wind(6.0), chirp)
}

pub fn write_all(folder: &Path) -> Result<(), Failure> {
    let chime = |length: f32, notes: &[i32]| {
        Track::new(length).tune(0.0, 0.07, length - 0.07 * notes.len() as f32, notes, 1.0, PURE)
    };
    let sounds = vec![
        (
            "bow",
            0.5,
            Track::new(0.3).tone(0.0, 0.2, (260.0, 190.0), 1.0, PLUCK).noise(0.02, 0.27, (6000.0, 2500.0), 0.6, 0.2),
        ),
        ("thud", 0.3, knock(170.0)),
        ("tap", 0.2, knock(420.0)),
        ("fire", 0.7, Track::new(0.7).noise(0.0, 0.7, (500.0, 2200.0), 1.0, 0.15)),
        ("wings", 0.25, Track::new(0.35).noise(0.0, 0.35, (350.0, 120.0), 1.0, 0.3)),
        (
            "roar",
            0.7,
            Track::new(0.9).tone(0.0, 0.9, (150.0, 70.0), 0.4, HORN).noise(0.0, 0.9, (1200.0, 300.0), 1.0, 0.2),
        ),
        ("mend", 0.4, chime(0.8, &[24, 28, 31, 36])),
        ("starfall", 0.8, chime(1.3, &[43, 39, 36, 31, 27, 24]).noise(0.3, 1.0, (900.0, 120.0), 2.5, 0.05)),
        ("fall", 0.4, fall()),
        ("collapse", 0.8, collapse()),
        ("select", 0.2, chime(0.25, &[24])),
        ("order", 0.25, chime(0.35, &[19, 24])),
        ("ready", 0.3, chime(0.6, &[12, 19, 24])),
        ("alarm", 0.6, Track::new(0.9).tune(0.0, 0.2, 0.28, &[19, 18, 19, 12], 1.0, FLUTE)),
        ("victory", 0.7, Track::new(2.2).tune(0.0, 0.13, 1.4, &[3, 7, 10, 15, 19, 27], 1.0, PLUCK)),
        ("defeat", 0.6, Track::new(2.4).tune(0.0, 0.3, 1.4, &[12, 8, 3, 0], 1.0, PLUCK)),
        ("night", 0.18, night()),
        ("lull", 0.4, lull()),
    ];
    save_all(folder, sounds)
}
