//! Sprite packs by name, as maps and definitions refer to them.

use std::borrow::Cow;

use crate::pack::{Frame, Pack};

pub type SharedPack = std::sync::Arc<Pack<Cow<'static, [u8]>>>;

/// A pack's number stays the same for as long as the library lives.
#[derive(Clone, Debug, Default)]
pub struct Library(Vec<(String, SharedPack)>);

impl Library {
    /// Replaces a pack of the same name.
    pub fn add(&mut self, name: &str, pack: SharedPack) {
        match self.number(name) {
            Some(number) => self.0[number].1 = pack,
            None => self.0.push((name.to_owned(), pack)),
        }
    }

    pub fn add_all(&mut self, other: &Self) {
        for (number, name) in other.names().enumerate() {
            self.add(name, other.pack(number).clone());
        }
    }

    pub fn number(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|(known, _)| known == name)
    }

    pub fn pack(&self, number: usize) -> &SharedPack {
        &self.0[number].1
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| &name[..])
    }

    /// The pack's number and the frames that may stand for an object of `kind`. That is `PACK/FRAME` or
    /// `PACK/ANIMATION`; or `PACK`, for its animation `stand` or else any of its looks.
    pub fn looks(&self, kind: &str) -> Option<(usize, Vec<Frame<'_>>)> {
        const TOWARDS_THE_VIEWER: u16 = 150;
        let (name, part) = kind.split_once('/').map_or((kind, None), |(name, part)| (name, Some(part)));
        let number = self.number(name)?;
        let pack = self.pack(number);
        let first_of =
            |name: &str| pack.animation(name).and_then(|it| pack.frame(it.frame_at(it.facing(TOWARDS_THE_VIEWER), 0)?));
        let frames: Vec<Frame> = match (part, first_of("stand")) {
            (Some(part), _) => first_of(part).or(pack.find(part)).into_iter().collect(),
            (None, Some(standing)) => vec![standing],
            (None, None) if pack.animations().is_empty() => pack.frames().filter(|frame| !frame.is_layer()).collect(),
            (None, None) => pack.animations().iter().filter_map(|animation| first_of(&animation.name)).collect(),
        };
        (!frames.is_empty()).then_some((number, frames))
    }
}
