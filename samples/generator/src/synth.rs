//! Makes sounds from noise and sine waves, and writes them as WAV files. Times are in seconds.

use std::f32::consts::TAU;
use std::path::Path;

use glam::Vec2;

use crate::sheets::Failure;
use crate::solid::chance;

const RATE: u32 = 16_000;

/// glam takes its sines from libm, which gives the same ones on every machine.
fn sine(turns: f32) -> f32 {
    Vec2::from_angle(turns.fract() * TAU).y
}

/// Hertz, for so many semitones above the A of 220.
pub fn pitch(semitones: i32) -> f32 {
    220.0 * 1.059_463_1f32.powi(semitones)
}

/// The loudness of each harmonic, and how long a note takes to start.
#[derive(Clone, Copy)]
pub struct Timbre(pub &'static [f32], pub f32);

pub const FLUTE: Timbre = Timbre(&[1.0, 0.25, 0.08], 0.04);
pub const HORN: Timbre = Timbre(&[1.0, 0.7, 0.5, 0.3, 0.15], 0.03);
pub const PLUCK: Timbre = Timbre(&[1.0, 0.45, 0.2, 0.1], 0.003);
pub const PURE: Timbre = Timbre(&[1.0], 0.003);

pub struct Track(Vec<f32>);

impl Track {
    pub fn new(length: f32) -> Self {
        Self(vec![0.0; (length * RATE as f32) as usize])
    }

    /// `wave` takes the share of its `length` that has gone. What passes the end comes round to the start, so that a loop has no seam.
    fn add(mut self, start: f32, length: f32, mut wave: impl FnMut(f32) -> f32) -> Self {
        let first = (start * RATE as f32) as usize;
        let count = (length * RATE as f32) as usize;
        let whole = self.0.len();
        for step in 0..count {
            self.0[(first + step) % whole] += wave(step as f32 / count as f32);
        }
        self
    }

    /// A note that slides between two pitches and dies away.
    pub fn tone(
        self,
        start: f32,
        length: f32,
        hertz: (f32, f32),
        gain: f32,
        Timbre(harmonics, attack): Timbre,
    ) -> Self {
        let mut turns = 0.0f32;
        self.add(start, length, |share| {
            turns = (turns + (hertz.0 + (hertz.1 - hertz.0) * share) / RATE as f32).fract();
            let wave: f32 =
                harmonics.iter().zip(1u8..).map(|(level, number)| level * sine(turns * f32::from(number))).sum();
            // What is struck dies away at once, and what is blown holds.
            let fading = if attack < 0.01 { (1.0 - share).powi(3) } else { (4.0 - 4.0 * share).min(1.0) };
            wave * gain * (share * length / attack).min(1.0) * fading
        })
    }

    /// Notes one after another, each `beat` long.
    pub fn tune(self, start: f32, beat: f32, ring: f32, semitones: &[i32], gain: f32, timbre: Timbre) -> Self {
        let add = |track: Self, (&note, place): (&i32, u16)| {
            track.tone(start + beat * f32::from(place), ring, (pitch(note), pitch(note)), gain, timbre)
        };
        semitones.iter().zip(0..).fold(self, add)
    }

    /// Noise whose highest pitch slides between two. It swells for the share `peak` of its length, and then dies away.
    pub fn noise(self, start: f32, length: f32, hertz: (f32, f32), gain: f32, peak: f32) -> Self {
        let mut filtered = [0.0f32; 2];
        let mut step = 0;
        self.add(start, length, |share| {
            step += 1;
            let cutoff = TAU * (hertz.0 + (hertz.1 - hertz.0) * share) / RATE as f32;
            let smoothing = cutoff / (1.0 + cutoff);
            filtered[0] +=
                smoothing * (2.0 * chance(step, (start * 1000.0) as i32, hertz.0 as i32) - 1.0 - filtered[0]);
            filtered[1] += smoothing * (filtered[0] - filtered[1]);
            let level = if share < peak { share / peak } else { ((1.0 - share) / (1.0 - peak)).powi(3) };
            filtered[1] / smoothing.sqrt() * gain * level
        })
    }

    /// With its loudest sample at `peak`.
    pub fn save(&self, path: &Path, peak: f32) -> Result<(), Failure> {
        std::fs::create_dir_all(path.with_file_name(""))?;
        let format = hound::WavSpec {
            channels: 1,
            sample_rate: RATE,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let loudest = self.0.iter().fold(0.0f32, |most, sample| most.max(sample.abs()));
        let mut writer = hound::WavWriter::create(path, format)?;
        for sample in &self.0 {
            writer.write_sample((sample / loudest * peak * f32::from(i16::MAX)) as i16)?;
        }
        Ok(writer.finalize()?)
    }
}

/// Each has a name, a peak and a track.
pub fn save_all(folder: &Path, sounds: Vec<(&str, f32, Track)>) -> Result<(), Failure> {
    sounds.into_iter().try_for_each(|(name, peak, track)| track.save(&folder.join(format!("{name}.wav")), peak))
}
