//! How units, buildings and scenarios look and sound. The simulation reads none of it.

use std::collections::BTreeMap;

use tabor_formats::mods::{Fields, Value};

use super::catalogue::Catalogue;
use super::media::MediaName;

/// What a unit does, and so which animation shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pose {
    Stand,
    Walk,
    Attack,
    Die,
    /// It uses an ability.
    Cast,
}

const POSES: [&str; 5] = ["stand", "walk", "attack", "die", "cast"];

/// The animations that a unit's definition names, by [`Pose`].
#[derive(Debug, Default)]
pub struct Animations([Option<String>; POSES.len()]);

impl Animations {
    pub(super) fn read(fields: &mut Fields) -> Self {
        let Some(mut named) = fields.get("animations").map(Value::fields) else { return Self::default() };
        Self(POSES.map(|pose| named.get(pose).map(Value::text)))
    }

    /// The sprite must have one that is named.
    pub fn named(&self, pose: Pose) -> Option<&str> {
        self.0[pose as usize].as_deref()
    }

    /// What is played, if the sprite has it.
    pub fn wanted(&self, pose: Pose) -> &str {
        self.named(pose).unwrap_or(POSES[pose as usize])
    }
}

/// Of a unit or a building.
#[derive(Debug, Default)]
pub struct KindSounds {
    pub select: Option<String>,
    pub order: Option<String>,
    /// It has been trained or built.
    pub ready: Option<String>,
    pub death: Option<String>,
    /// By the names of events in its animations.
    pub events: BTreeMap<String, String>,
}

impl KindSounds {
    pub(super) fn read(mut fields: Fields, sprite: &str, Catalogue { media, .. }: &Catalogue) -> Self {
        let event = |(event, sound): (&str, Value)| {
            media.note(sound, MediaName::Event { sprite: sprite.into(), event: event.into() });
            Some((event.to_owned(), media.sound(Some(sound))?))
        };
        Self {
            select: media.sound(fields.get("select")),
            order: media.sound(fields.get("order")),
            ready: media.sound(fields.get("ready")),
            death: media.sound(fields.get("death")),
            events: fields.entries("events").into_iter().filter_map(event).collect(),
        }
    }
}

#[derive(Debug, Default)]
pub struct ScenarioSounds {
    /// Played in turn.
    pub music: Vec<String>,
    pub ambience: Option<String>,
    /// The player is attacked, or has run out of something.
    pub alarm: Option<String>,
    pub refusal: Option<String>,
    pub research: Option<String>,
    pub victory: Option<String>,
    pub defeat: Option<String>,
}

impl ScenarioSounds {
    pub(super) fn read(mut fields: Fields, Catalogue { media, .. }: &Catalogue) -> Self {
        Self {
            music: fields.list("music").into_iter().filter_map(|name| media.sound(Some(name))).collect(),
            ambience: media.sound(fields.get("ambience")),
            alarm: media.sound(fields.get("alarm")),
            refusal: media.sound(fields.get("refusal")),
            research: media.sound(fields.get("research")),
            victory: media.sound(fields.get("victory")),
            defeat: media.sound(fields.get("defeat")),
        }
    }
}
