//! Sound. It follows the game's events, and never touches the simulation.

mod cues;
mod device;
mod mixer;

use std::collections::BTreeMap;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tabor_engine::{Game, PlayerId};
use tabor_formats::diagnostic::{Diagnostic, unknown};
use tabor_formats::media::{Media, MediaFile};

pub use self::cues::Cues;
use self::mixer::{Channel, Clip};
pub use self::mixer::{Mixer, Volumes};

/// Seconds before one sound starts again, on the battlefield and as a notice.
const EFFECT_GAP: f64 = 0.09;
const NOTICE_GAP: f64 = 0.3;
const NOTICE_GAIN: f32 = 0.6;

/// A sound's files, which are played in turn.
#[derive(Default)]
struct Variants {
    clips: Vec<Clip>,
    plays: usize,
    /// In the window's seconds.
    last_played: Option<f64>,
}

pub struct Sounds {
    /// Without one, nothing is decoded or played.
    mixer: Option<Arc<Mutex<Mixer>>>,
    _device: Option<device::Device>,
    known: BTreeMap<String, Variants>,
    last_track: Option<Clip>,
    tracks_started: usize,
    has_told_the_end: bool,
    now: f64,
    fault_sender: Sender<Diagnostic>,
    faults: Receiver<Diagnostic>,
}

impl Default for Sounds {
    fn default() -> Self {
        let (fault_sender, faults) = channel();
        let known = BTreeMap::new();
        Self {
            mixer: None,
            _device: None,
            known,
            last_track: None,
            tracks_started: 0,
            has_told_the_end: false,
            now: 0.0,
            fault_sender,
            faults,
        }
    }
}

impl Sounds {
    /// With no output on this machine, they are silent.
    pub fn on_device(volumes: Volumes) -> Self {
        let mixer = Arc::new(Mutex::new(Mixer::new(volumes)));
        let device = device::open(mixer.clone());
        Self { mixer: Some(mixer).filter(|_| device.is_some()), _device: device, ..Self::default() }
    }

    /// With the mixer, for the caller to render.
    #[cfg(feature = "testing")]
    pub fn on_buffer(volumes: Volumes) -> (Self, Arc<Mutex<Mixer>>) {
        let mixer = Arc::new(Mutex::new(Mixer::new(volumes)));
        (Self { mixer: Some(mixer.clone()), ..Self::default() }, mixer)
    }

    pub fn is_on(&self) -> bool {
        self.mixer.is_some()
    }

    fn mixer(&self) -> Option<MutexGuard<'_, Mixer>> {
        self.mixer.as_ref().map(|mixer| mixer.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// When the mods or the game have changed.
    pub fn forget(&mut self) {
        self.known.clear();
        self.last_track = None;
        self.tracks_started = 0;
        self.has_told_the_end = false;
        if let Some(mut mixer) = self.mixer() {
            mixer.stop_all();
        }
    }

    /// The sounds that have turned out to be missing or damaged. Each is told once.
    pub fn take_faults(&self) -> impl Iterator<Item = Diagnostic> {
        self.faults.try_iter()
    }

    fn load(&self, file: &MediaFile) -> Clip {
        let clip = Clip::default();
        let filled = clip.clone();
        let file = file.clone();
        let faults = self.fault_sender.clone();
        std::thread::spawn(move || {
            let samples = tabor_modkit::sound::decode(&file).map_err(|fault| faults.send(fault));
            filled.get_or_init(|| samples.unwrap_or_default());
        });
        clip
    }

    fn play(&mut self, name: &str, channel: Channel, gains: [f32; 2], media: &Media) {
        if !self.known.contains_key(name) && self.is_on() {
            let clips: Vec<Clip> = media.sound_variants(name).into_iter().map(|(_, file)| self.load(file)).collect();
            if clips.is_empty() {
                _ = self.fault_sender.send(unknown(
                    "sound",
                    name,
                    &media.sounds.keys().map(String::as_str).collect::<Vec<_>>(),
                ));
            }
            self.known.insert(name.into(), Variants { clips, ..Variants::default() });
        }
        let gap = if channel == Channel::Effects { EFFECT_GAP } else { NOTICE_GAP };
        let is_due = |sound: &&mut Variants| {
            !sound.clips.is_empty() && sound.last_played.is_none_or(|last| self.now - last >= gap)
        };
        let Some(sound) = self.known.get_mut(name).filter(is_due) else { return };
        let clip = sound.clips[sound.plays % sound.clips.len()].clone();
        sound.plays += 1;
        sound.last_played = Some(self.now);
        if let Some(mut mixer) = self.mixer() {
            mixer.play(&clip, channel, gains);
        }
    }

    /// For a sound that has no place.
    pub fn notify(&mut self, name: Option<&str>, media: &Media) {
        if let Some(name) = name {
            self.play(name, Channel::Notices, [NOTICE_GAIN; 2], media);
        }
    }

    /// After a tick.
    pub fn follow(&mut self, cues: &Cues, media: &Media) {
        for (name, gains) in cues.placed() {
            self.play(name, Channel::Effects, gains, media);
        }
        for name in &cues.notices {
            self.notify(Some(name), media);
        }
    }

    /// Music is large, so it is decoded each time that it plays, and not kept.
    fn play_next_track(&mut self, music: &[String], media: &Media) {
        let tracks: Vec<&MediaFile> =
            music.iter().flat_map(|name| media.sound_variants(name)).map(|(_, file)| file).collect();
        let is_whole = |clip: &Clip| clip.get().is_none_or(|samples| !samples.frames.is_empty());
        // A track that has failed is told of once, and ends the music.
        let goes_on = self.last_track.as_ref().is_none_or(is_whole);
        if let Some(track) = tracks.get(self.tracks_started % tracks.len().max(1)).filter(|_| goes_on) {
            let clip = self.load(track);
            self.tracks_started += 1;
            self.last_track = Some(clip.clone());
            if let Some(mut mixer) = self.mixer() {
                mixer.play(&clip, Channel::Music, [1.0; 2]);
            }
        }
    }

    /// In each frame. `now` is the window's time.
    pub fn keep_playing(&mut self, game: &Game, player: PlayerId, volumes: Volumes, now: f64, media: &Media) {
        self.now = now;
        let Some(mut mixer) = self.mixer() else { return };
        mixer.volumes = volumes;
        let [has_music, has_ambience] =
            [Channel::Music, Channel::Ambience].map(|channel| mixer.playing_on(channel) > 0);
        drop(mixer);
        let of_scenario = &game.scenario().sounds;
        if let Some(ambience) = of_scenario.ambience.as_ref().filter(|_| !has_ambience) {
            self.play(ambience, Channel::Ambience, [1.0; 2], media);
        }
        if !has_music {
            self.play_next_track(&of_scenario.music, media);
        }
        let own = &game.state.players[player.index()];
        let has_ended = player != PlayerId::NOBODY && (game.winner().is_some() || own.is_defeated != 0);
        if has_ended && !std::mem::replace(&mut self.has_told_the_end, true) {
            let has_won = game.winner() == Some(own.team);
            self.notify(if has_won { &of_scenario.victory } else { &of_scenario.defeat }.as_deref(), media);
        }
    }
}
