//! Mixes the sounds that are playing into one stereo stream. It knows no device, so a test can render it to a buffer.

use std::sync::{Arc, OnceLock};

use tabor_formats::mods::Config;
use tabor_modkit::sound::Samples;

/// Frames in a second.
pub const RATE: u32 = 48_000;
/// Effects that play at once, in all and of one sound. More would only be noise.
const MAX_EFFECTS: usize = 32;
const MAX_OF_ONE: usize = 6;
/// The limiter keeps the mix below this, and takes about a third of a second to let go.
const CEILING: f32 = 0.9;
const RELEASE: f32 = 3.0 / RATE as f32;

/// It is decoded in the background. Whatever plays it waits for that.
pub type Clip = Arc<OnceLock<Samples>>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Channel {
    Effects,
    /// What the player is told, which is heard in any din.
    Notices,
    Ambience,
    Music,
}

/// Per cent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volumes {
    pub all: i32,
    pub effects: i32,
    pub ambience: i32,
    pub music: i32,
}

impl Volumes {
    pub fn new(config: &Config) -> Self {
        let [all, effects, ambience, music] =
            ["volume", "effects", "ambience", "music"].map(|name| config.number(&format!("sound.{name}")));
        Self { all, effects, ambience, music }
    }

    fn gain(self, channel: Channel) -> f32 {
        let own = match channel {
            Channel::Effects | Channel::Notices => self.effects,
            Channel::Ambience => self.ambience,
            Channel::Music => self.music,
        };
        (self.all * own) as f32 / 10_000.0
    }
}

struct Voice {
    clip: Clip,
    channel: Channel,
    /// Left and right.
    gains: [f32; 2],
    /// In the clip's frames.
    position: f64,
}

impl Voice {
    /// Adds its next frames to `out`. Returns whether it goes on.
    fn add_to(&mut self, out: &mut [[f32; 2]], volume: f32) -> bool {
        let Some(Samples { rate, frames }) = self.clip.get() else { return true };
        let loops = self.channel == Channel::Ambience && !frames.is_empty();
        let step = f64::from(*rate) / f64::from(RATE);
        for mixed in out {
            if loops && self.position >= frames.len() as f64 {
                self.position %= frames.len() as f64;
            }
            let Some(this) = frames.get(self.position as usize) else { return false };
            let next = frames.get(self.position as usize + 1).unwrap_or(if loops { &frames[0] } else { this });
            let share = (self.position - self.position as usize as f64) as f32;
            for side in 0..2 {
                let sample = f32::from(this[side]) * (1.0 - share) + f32::from(next[side]) * share;
                mixed[side] += sample / 32_768.0 * self.gains[side] * volume;
            }
            self.position += step;
        }
        true
    }
}

pub struct Mixer {
    pub(crate) volumes: Volumes,
    voices: Vec<Voice>,
    limiter_gain: f32,
}

impl Mixer {
    pub(crate) fn new(volumes: Volumes) -> Self {
        Self { volumes, voices: Vec::new(), limiter_gain: 1.0 }
    }

    /// It is left out if too many are playing.
    pub(crate) fn play(&mut self, clip: &Clip, channel: Channel, gains: [f32; 2]) {
        let alike = self.voices.iter().filter(|voice| Arc::ptr_eq(&voice.clip, clip)).count();
        if alike < MAX_OF_ONE && self.playing_on(channel) < MAX_EFFECTS {
            self.voices.push(Voice { clip: clip.clone(), channel, gains, position: 0.0 });
        }
    }

    pub(crate) fn playing_on(&self, channel: Channel) -> usize {
        self.voices.iter().filter(|voice| voice.channel == channel).count()
    }

    #[cfg(feature = "testing")]
    pub fn effects_playing(&self) -> usize {
        self.playing_on(Channel::Effects)
    }

    /// Whether a sound that is to play has yet to be decoded.
    #[cfg(feature = "testing")]
    pub fn is_waiting(&self) -> bool {
        self.voices.iter().any(|voice| voice.clip.get().is_none())
    }

    pub(crate) fn stop_all(&mut self) {
        self.voices.clear();
    }

    /// Fills `out` with the next frames, at 48,000 a second.
    pub fn render(&mut self, out: &mut [[f32; 2]]) {
        out.fill([0.0; 2]);
        let volumes = self.volumes;
        self.voices.retain_mut(|voice| voice.add_to(out, volumes.gain(voice.channel)));
        for frame in out {
            let peak = frame[0].abs().max(frame[1].abs());
            self.limiter_gain =
                (self.limiter_gain + RELEASE * (1.0 - self.limiter_gain)).min(CEILING / peak.max(CEILING));
            *frame = frame.map(|sample| sample * self.limiter_gain);
        }
    }
}
