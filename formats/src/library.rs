//! Sprite packs, terrains, images and media by name, as maps and definitions refer to them.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use crate::images::Images;
use crate::map::{Ground, Terrain};
use crate::media::Media;
use crate::pack::{Animation, Frame, Pack};

pub type SharedPack = std::sync::Arc<Pack<Cow<'static, [u8]>>>;

/// A pack's number stays the same for as long as the library lives.
#[derive(Clone, Debug, Default)]
pub struct Library {
    packs: Vec<(String, SharedPack)>,
    numbers: BTreeMap<String, usize>,
    /// Sprites that could not be packed or opened. Each has had its error, so what uses it needs none.
    pub broken: BTreeSet<String>,
    /// Those that the mods offer.
    pub terrains: BTreeMap<String, Terrain>,
    pub images: Images,
    pub media: Media,
}

impl Library {
    /// Replaces a pack of the same name.
    pub fn add(&mut self, name: &str, pack: SharedPack) {
        match self.number(name) {
            Some(number) => self.packs[number].1 = pack,
            None => {
                self.numbers.insert(name.to_owned(), self.packs.len());
                self.packs.push((name.to_owned(), pack));
            }
        }
    }

    pub fn add_all(&mut self, other: &Self) {
        for (name, pack) in &other.packs {
            self.add(name, pack.clone());
        }
        self.terrains.extend(other.terrains.clone());
        self.images.add_all(&other.images);
        self.media.sounds.extend(other.media.sounds.clone());
        self.media.fonts.extend(other.media.fonts.clone());
        self.media.translations.extend(other.media.translations.clone());
    }

    /// `terrain` as it is drawn. One that has no image takes the look of the mods' terrain that its texture names.
    pub fn look_of(&self, terrain: &Terrain) -> Terrain {
        let model = self.terrains.get(&format!("{:?}", terrain.shown_texture()).to_lowercase());
        let Some(model) = model.filter(|_| terrain.images().next().is_none()) else { return terrain.clone() };
        let mut look =
            Terrain { colour: Some(terrain.shown_colour()), scale: terrain.scale.or(model.scale), ..model.clone() };
        look.sharp_edges |= terrain.sharp_edges;
        let is_open = !terrain.blocks_sight && terrain.ground != Ground::Blocked;
        if is_open || !terrain.sprites.is_empty() || terrain.edge_sprite.is_some() {
            look.sprites = terrain.sprites.clone();
            look.edge_sprite = terrain.edge_sprite.clone();
        }
        look
    }

    pub fn number(&self, name: &str) -> Option<usize> {
        self.numbers.get(name).copied()
    }

    pub fn pack(&self, number: usize) -> &SharedPack {
        &self.packs[number].1
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.packs.iter().map(|(name, _)| &name[..])
    }

    /// An animation of a pack. Art that is one file puts the file's name in front, as in `knight/Walk`. That may be left
    /// out, and so may the sprite's name in `knight_walk`. Letter case counts only where it tells two apart.
    pub fn animation(&self, number: usize, name: &str) -> Option<&Animation> {
        let (sprite, pack) = &self.packs[number];
        let is_meant = |animation: &&Animation| {
            let Some((start, end)) =
                animation.name.len().checked_sub(name.len()).and_then(|at| animation.name.split_at_checked(at))
            else {
                return false;
            };
            let is_own_name =
                start.strip_suffix(['/', '_', '-', ' ']).is_some_and(|start| start.eq_ignore_ascii_case(sprite));
            end.eq_ignore_ascii_case(name) && (start.is_empty() || is_own_name)
        };
        let in_only_file = || {
            let (file, _) = pack.animations().first()?.name.split_once('/')?;
            let within = |animation: &'_ Animation| {
                Some(animation.name.strip_prefix(file)?.strip_prefix('/')?.eq_ignore_ascii_case(name))
            };
            let matches: Vec<bool> = pack.animations().iter().map(within).collect::<Option<_>>()?;
            Some(&pack.animations()[matches.iter().position(|&is_match| is_match)?])
        };
        pack.animation(name).or_else(|| pack.animations().iter().find(is_meant)).or_else(in_only_file)
    }

    /// What plays for `name`, which is `PACK/ANIMATION`, or `PACK` for its first animation: the pack's number, and
    /// the animation unless the pack is a still.
    pub fn playing(&self, name: &str) -> Option<(usize, Option<&Animation>)> {
        let (sprite, part) = name.split_once('/').map_or((name, None), |(sprite, part)| (sprite, Some(part)));
        let number = self.number(sprite)?;
        Some((number, part.map_or(self.pack(number).animations().first(), |part| self.animation(number, part))))
    }

    /// The pack's number and the frames that may stand for an object of `kind`. That is `PACK/FRAME` or
    /// `PACK/ANIMATION`; or `PACK`, for its animation `stand` or else any of its looks.
    pub fn looks(&self, kind: &str) -> Option<(usize, Vec<Frame<'_>>)> {
        const TOWARDS_THE_VIEWER: u16 = 150;
        let (name, part) = kind.split_once('/').map_or((kind, None), |(name, part)| (name, Some(part)));
        let number = self.number(name)?;
        let pack = self.pack(number);
        let first_of = |animation: &Animation| pack.frame(animation.frame_at(animation.facing(TOWARDS_THE_VIEWER), 0)?);
        let frames: Vec<Frame> = match part {
            Some(part) => {
                let exact = pack.animation(part).and_then(first_of).or(pack.find(part));
                exact.or_else(|| first_of(self.animation(number, part)?)).into_iter().collect()
            }
            None if let Some(standing) = self.animation(number, "stand").and_then(first_of) => vec![standing],
            None if pack.animations().is_empty() => pack.frames().filter(|frame| !frame.is_layer()).collect(),
            None => pack.animations().iter().filter_map(first_of).collect(),
        };
        (!frames.is_empty()).then_some((number, frames))
    }
}
