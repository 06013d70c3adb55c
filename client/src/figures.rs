//! Which frame shows each unit and building at a moment.

use egui::{Color32, Pos2};
use tabor_engine::rules::{Form, KindId};
use tabor_engine::state::{Body, Identity, Row};
use tabor_engine::{Game, TICKS_PER_SECOND, Tick};
use tabor_formats::library::Library;
use tabor_formats::map::Medium;
use tabor_formats::pack::{Animation, Frame};
use tabor_ui::Figure;

use crate::convert::colour;

const TICK_MILLISECONDS: f32 = 1000.0 / TICKS_PER_SECOND as f32;

/// A unit's animations.
#[derive(Clone, Copy)]
struct UnitAnimations<'a> {
    pack: usize,
    stand: &'a Animation,
    walk: &'a Animation,
    die: &'a Animation,
    /// With its length, and how much faster it plays so that its first event falls on the blow.
    attack: Option<(&'a Animation, f32, f32)>,
}

/// It lasts for one frame of the window.
pub struct FigurePicker<'a> {
    game: &'a Game,
    library: &'a Library,
    /// In ticks.
    share: f32,
    /// Degrees that the map is turned by on the screen.
    north: u16,
    moves: Vec<Option<Option<UnitAnimations<'a>>>>,
}

/// A building in its nation's look if its sprite has one, and a unit as it stands.
pub fn portrait<'a>(game: &Game, library: &'a Library, kind: KindId, look: &str) -> Option<(usize, Frame<'a>)> {
    let sprite = &game.rules[kind].sprite;
    library.looks(&format!("{sprite}/{look}")).or_else(|| library.looks(sprite)).map(|(pack, frames)| (pack, frames[0]))
}

impl<'a> FigurePicker<'a> {
    pub fn new(game: &'a Game, library: &'a Library, share: f32, north: u16) -> Self {
        Self { game, library, share, north, moves: vec![None; game.rules.kinds.len()] }
    }

    #[inline]
    fn moves(&mut self, id: KindId) -> Option<UnitAnimations<'a>> {
        let kind = &self.game.rules[id];
        let library = self.library;
        *self.moves.get_mut(id.index())?.get_or_insert_with(|| {
            let pack = library.number(&kind.sprite)?;
            let named = |name: &str| library.animation(pack, name);
            let timed = |attack: &'a Animation| {
                let steps = &attack.directions[0].steps;
                let blow = attack.events.first().zip(kind.weapon.as_ref()).map(|(event, weapon)| {
                    steps.iter().take(event.step).map(|step| step.milliseconds as f32).sum::<f32>()
                        / (weapon.windup as f32 * TICK_MILLISECONDS)
                });
                (attack, attack.directions[0].milliseconds() as f32, blow.unwrap_or(1.0).clamp(0.5, 2.0))
            };
            let stand = named("stand")?;
            Some(UnitAnimations {
                pack,
                stand,
                walk: named("walk").unwrap_or(stand),
                die: named("die").unwrap_or(stand),
                attack: named("attack").map(timed),
            })
        })
    }

    #[inline]
    pub fn milliseconds_since(&self, tick: Tick) -> f32 {
        ((self.game.now().0 - tick.0) as f32 + self.share) * TICK_MILLISECONDS
    }

    #[inline]
    fn posed(&self, pack: usize, animation: &Animation, body: Body, milliseconds: f32, at: Pos2) -> Option<Figure<'a>> {
        let frame =
            animation.frame_at(animation.facing((body.facing.degrees() + self.north) % 360), milliseconds as u64)?;
        Some(Figure::new(pack, self.library.pack(pack).frame(frame)?, at))
    }

    pub fn building(&self, identity: Identity, is_open: bool, at: Pos2) -> Option<Figure<'a>> {
        let form = self.game.rules.kinds.get(identity.kind.index())?.form;
        let look = match form {
            Form::Gate => ["closed", "open"][usize::from(is_open)],
            _ => &self.game.rules.nations.get(identity.nation as usize)?.look,
        };
        let (pack, frame) = portrait(self.game, self.library, identity.kind, look)?;
        Some(Figure { team: Some(colour(identity.owner)), is_flat: form.is_flat(), ..Figure::new(pack, frame, at) })
    }

    #[inline]
    pub fn living(&mut self, row: Row, at: Pos2, has_moved: bool) -> Option<Figure<'a>> {
        let state = &self.game.state;
        let kind = self.game.kind(row);
        if kind.is_building {
            let risen = 1.0 - state.health[row].unbuilt as f32 / kind.time as f32;
            let tint =
                if risen < 1.0 { Color32::from_gray(200).gamma_multiply(0.35 + 0.55 * risen) } else { Color32::WHITE };
            return Some(Figure { tint, ..self.building(state.identity[row], state.work[row].is_open(), at)? });
        }
        let moves = self.moves(state.identity[row].kind)?;
        let swing = self.milliseconds_since(state.arms[row].swing);
        // Each unit has its own phase, or an army would move as one.
        let own_time = self.milliseconds_since(Tick(0)) + (row.index() * 137 % 1000) as f32;
        let (animation, time) = match moves.attack {
            _ if has_moved && state.motion[row].is_moving != 0 => (moves.walk, own_time),
            Some((attack, length, rate)) if swing * rate < length => (attack, swing * rate),
            _ => (moves.stand, own_time),
        };
        // A boat beneath a bridge is in its shade.
        let building_over = || self.game.find(self.game.land.building_on(self.game.at(row).cell()));
        let is_beneath = kind.medium == Medium::Water && building_over().is_some();
        Some(Figure {
            team: Some(colour(state.identity[row].owner)),
            is_flat: is_beneath,
            tint: if is_beneath { Color32::from_gray(150) } else { Color32::WHITE },
            ..self.posed(moves.pack, animation, state.body[row], time, at)?
        })
    }

    pub fn dead(&mut self, identity: Identity, body: Body, milliseconds: f32) -> Option<Figure<'a>> {
        let at = crate::convert::point(body.at);
        if self.game.rules.kinds.get(identity.kind.index())?.is_building {
            let tint =
                Color32::from_gray(110).gamma_multiply(Some(1.0 - milliseconds / 900.0).filter(|left| *left > 0.0)?);
            return Some(Figure { tint, ..self.building(identity, false, at)? });
        }
        let moves = self.moves(identity.kind)?;
        let time = milliseconds.min(moves.die.directions[0].milliseconds() as f32 - 1.0);
        Some(Figure {
            team: Some(colour(identity.owner)),
            is_flat: time < milliseconds,
            ..self.posed(moves.pack, moves.die, body, time, at)?
        })
    }
}
