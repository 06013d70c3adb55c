//! The sample game's sounds.

use std::path::Path;

use crate::sheets::Failure;
use crate::synth::{FLUTE, HORN, PLUCK, PURE, Track, save_all};

/// A crack, and a boom of this pitch.
fn shot(length: f32, hertz: f32) -> Track {
    Track::new(length)
        .noise(0.0, length * 0.15, (6000.0, 2000.0), 1.0, 0.02)
        .noise(0.0, length, (hertz * 9.0, hertz * 2.0), 0.9, 0.005)
        .tone(0.0, length * 0.4, (hertz, hertz * 0.4), 0.6, PURE)
}

pub fn knock(hertz: f32) -> Track {
    Track::new(0.15).tone(0.0, 0.14, (hertz, hertz * 0.7), 1.0, PLUCK).noise(0.0, 0.05, (3000.0, 900.0), 0.8, 0.02)
}

fn clash(hertz: f32) -> Track {
    let ring = |track: Track, times: f32| track.tone(0.0, 0.3 / times, (hertz * times, hertz * times), 0.5, PURE);
    [1.0, 1.47, 2.09, 2.76].into_iter().fold(Track::new(0.3).noise(0.0, 0.05, (7000.0, 4000.0), 1.2, 0.02), ring)
}

pub fn fall() -> Track {
    Track::new(0.4).tone(0.0, 0.22, (130.0, 55.0), 1.0, PURE).noise(0.0, 0.38, (900.0, 250.0), 0.6, 0.1)
}

pub fn collapse() -> Track {
    let tumble = |track: Track, start: f32| track.noise(start, 0.5, (1100.0, 200.0), 1.0 - start / 2.0, 0.02);
    [0.0, 0.13, 0.31, 0.42, 0.7, 0.95]
        .into_iter()
        .fold(Track::new(1.5).noise(0.0, 1.5, (250.0, 90.0), 1.4, 0.1), tumble)
}

/// Gusts, as a loop.
pub fn wind(length: f32) -> Track {
    let gust = |track: Track, (start, hertz): (f32, f32)| {
        track.noise(start * length, length * 0.8, (hertz, hertz * 0.6), 1.0, 0.35)
    };
    [(0.0, 300.0), (0.22, 480.0), (0.41, 260.0), (0.6, 400.0), (0.81, 340.0)].into_iter().fold(Track::new(length), gust)
}

/// A fife over a drum, in sixteen bars.
fn march() -> Track {
    const BEAT: f32 = 0.3;
    let call = [17, 17, 20, 22, 24, 24, 22, 20, 19, 15, 19, 22, 20, 19, 17, 12];
    let answer = [17, 20, 24, 27, 26, 24, 22, 19, 20, 22, 24, 20, 19, 15, 17, 17];
    let high = [24, 27, 29, 27, 24, 22, 24, 20, 22, 26, 27, 26, 22, 19, 22, 24];
    let mut track = Track::new(64.0 * BEAT).tune(0.0, BEAT, BEAT, &[call, answer, high, answer].concat(), 0.4, FLUTE);
    track = track.tune(0.0, 4.0 * BEAT, 4.0 * BEAT, &[-7, -7, -9, -7].repeat(4), 0.14, HORN);
    for bar in (0..16u8).map(|bar| f32::from(bar) * 4.0 * BEAT) {
        track = track.tone(bar, 0.25, (110.0, 60.0), 0.8, PURE);
        for (beat, gain) in [(0.0, 0.5), (1.0, 0.25), (1.5, 0.25), (2.0, 0.45), (3.0, 0.3)] {
            track = track.noise(bar + beat * BEAT, 0.13, (5000.0, 2500.0), gain, 0.02);
        }
    }
    track
}

pub fn write_all(folder: &Path) -> Result<(), Failure> {
    let sounds = vec![
        ("musket/1", 0.8, shot(0.5, 150.0)),
        ("musket/2", 0.8, shot(0.6, 125.0)),
        ("musket/3", 0.8, shot(0.45, 170.0)),
        ("cannon", 0.95, shot(1.4, 70.0)),
        (
            "blast",
            0.8,
            Track::new(1.0).noise(0.0, 1.0, (900.0, 100.0), 1.0, 0.01).tone(0.0, 0.5, (70.0, 35.0), 0.6, PURE),
        ),
        (
            "splash",
            0.5,
            Track::new(0.8).noise(0.0, 0.8, (1500.0, 6000.0), 1.0, 0.08).tone(0.0, 0.15, (200.0, 500.0), 0.4, PURE),
        ),
        ("clash/1", 0.35, clash(1250.0)),
        ("clash/2", 0.35, clash(1620.0)),
        ("chop", 0.3, knock(240.0)),
        ("fall", 0.4, fall()),
        ("collapse", 0.8, collapse()),
        ("select", 0.25, knock(620.0)),
        (
            "order",
            0.35,
            Track::new(0.25).noise(0.0, 0.12, (4500.0, 2000.0), 0.7, 0.02).noise(
                0.09,
                0.15,
                (4500.0, 2000.0),
                1.0,
                0.02,
            ),
        ),
        ("ready", 0.2, Track::new(0.3).tune(0.0, 0.1, 0.16, &[12, 17], 1.0, FLUTE)),
        ("built", 0.4, Track::new(0.9).tune(0.0, 0.12, 0.6, &[5, 9, 12], 1.0, PLUCK)),
        (
            "alarm",
            0.6,
            Track::new(1.0).tune(0.0, 0.16, 0.16, &[5, 12, 5], 1.0, HORN).tune(0.48, 0.5, 0.5, &[12], 1.0, HORN),
        ),
        ("refusal", 0.25, Track::new(0.25).tune(0.0, 0.11, 0.11, &[-5, -9], 1.0, HORN)),
        (
            "victory",
            0.7,
            Track::new(1.9).tune(0.0, 0.2, 0.22, &[5, 9, 12, 9], 1.0, HORN).tune(
                0.8,
                0.0,
                1.1,
                &[5, 12, 17],
                0.6,
                HORN,
            ),
        ),
        (
            "defeat",
            0.6,
            Track::new(2.2).tune(0.0, 0.4, 0.45, &[5, 3, 1], 1.0, HORN).tune(1.2, 0.0, 1.0, &[0, -12], 0.7, HORN),
        ),
        ("wind", 0.2, wind(8.0)),
        ("march", 0.4, march()),
    ];
    save_all(folder, sounds)
}
