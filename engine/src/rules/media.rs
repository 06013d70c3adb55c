//! The icons, the effects' sprites and the sounds that definitions name. A game plays without them, so they are
//! checked apart from the rest.

use std::cell::RefCell;
use std::sync::Arc;

use tabor_formats::diagnostic::{Diagnostic, unknown};
use tabor_formats::library::Library;
use tabor_formats::mods::Value;

#[derive(Clone, Debug, PartialEq)]
pub enum MediaName {
    Sprite(String),
    Sound(String),
    /// A named point on the frames of a sprite.
    Point {
        sprite: String,
        point: String,
    },
    /// An event in the animations of a sprite.
    Event {
        sprite: String,
        event: String,
    },
}

#[derive(Clone, Debug)]
pub struct MediaReference {
    pub name: MediaName,
    /// The name of the mod that makes it.
    pub owner: Arc<str>,
    /// It has the file and the line.
    place: Diagnostic,
}

impl MediaReference {
    /// An error, if `library` lacks it.
    pub fn fault(&self, library: &Library) -> Option<Diagnostic> {
        let pack_of = |sprite: &str| library.number(sprite).map(|number| library.pack(number));
        let among = |what: &str, name: &str, mut known: Vec<&str>| {
            known.sort_unstable();
            known.dedup();
            (!known.contains(&name)).then(|| unknown(what, name, &known))
        };
        let cause = match &self.name {
            MediaName::Sprite(name) => match name.split_once('/').unwrap_or((name, "")) {
                (sprite, _) if library.broken.contains(sprite) || library.looks(name).is_some() => None,
                (sprite, _) if pack_of(sprite).is_none() => among("sprite", sprite, library.names().collect()),
                (sprite, part) => Some(format!("the sprite `{sprite}` has no animation or frame `{part}`").into()),
            },
            MediaName::Sound(name) if !library.media.sound_variants(name).is_empty() => None,
            MediaName::Sound(name) => among("sound", name, library.media.sounds.keys().map(String::as_str).collect()),
            MediaName::Point { sprite, point } => {
                let markers = pack_of(sprite)?.frames().flat_map(|frame| frame.markers());
                among("point", point, markers.map(|marker| &marker.name[..]).collect())
            }
            MediaName::Event { sprite, event } => {
                let events = pack_of(sprite)?.animations().iter().flat_map(|animation| &animation.events);
                among("animation event", event, events.map(|event| &event.name[..]).collect())
            }
        };
        Some(self.place.with_cause(cause?))
    }
}

#[derive(Default)]
pub struct MediaReferences(pub RefCell<Vec<MediaReference>>);

impl MediaReferences {
    pub fn note(&self, at: Value, name: MediaName) {
        self.0.borrow_mut().push(MediaReference { name, owner: at.node.owner.clone(), place: at.error("") });
    }

    fn read(&self, field: Option<Value>, sort: fn(String) -> MediaName) -> Option<String> {
        let name = field?.try_text_or_fault()?;
        self.note(field?, sort(name.clone()));
        Some(name)
    }

    pub fn sprite(&self, field: Option<Value>) -> Option<String> {
        self.read(field, MediaName::Sprite)
    }

    pub fn sound(&self, field: Option<Value>) -> Option<String> {
        self.read(field, MediaName::Sound)
    }
}
