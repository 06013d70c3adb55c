//! Which frame shows each unit and building at a moment.

use egui::{Color32, Pos2, Vec2, vec2};
use tabor_engine::rules::{Form, KindId, Layer, Pose};
use tabor_engine::state::{Body, Identity, Row};
use tabor_engine::{Angle, Game, TICKS_PER_SECOND, Tick};
use tabor_formats::library::Library;
use tabor_formats::pack::{Animation, Frame};
use tabor_ui::Figure;

use crate::convert::{cells, colour};

pub const TICK_MILLISECONDS: f32 = 1000.0 / TICKS_PER_SECOND as f32;
/// A flyer falls in so long, and one with no animation for its death fades.
const FALLING_MILLISECONDS: f32 = 600.0;
const FADING_MILLISECONDS: f32 = 900.0;

/// A unit's animations.
#[derive(Clone, Copy)]
struct UnitAnimations<'a> {
    pack: usize,
    stand: &'a Animation,
    walk: &'a Animation,
    die: Option<&'a Animation>,
    /// With its length, and how much faster it plays so that its first event falls on the blow.
    attack: Option<(&'a Animation, f32, f32)>,
    cast: Option<&'a Animation>,
}

/// An animation as far as it has played.
struct Playing<'a> {
    animation: &'a Animation,
    milliseconds: f32,
    rate: f32,
}

/// It lasts for one frame of the window.
pub struct FigurePicker<'a> {
    game: &'a Game,
    pub library: &'a Library,
    /// In ticks.
    share: f32,
    /// Degrees that the map is turned by on the screen.
    north: u16,
    moves: Vec<Option<Option<UnitAnimations<'a>>>>,
}

/// A building in its nation's look if its sprite has one, and a unit as it stands.
pub fn portrait<'a>(game: &Game, library: &'a Library, kind: KindId, look: &str) -> Option<(usize, Frame<'a>)> {
    let kind = &game.rules[kind];
    let look = if kind.is_building { look } else { kind.animations.wanted(Pose::Stand) };
    let looks = library.looks(&format!("{}/{look}", kind.sprite)).or_else(|| library.looks(&kind.sprite));
    looks.map(|(pack, frames)| (pack, frames[0]))
}

fn milliseconds_to_step(animation: &Animation, step: usize) -> f32 {
    animation.directions[0].steps.iter().take(step).map(|step| step.milliseconds as f32).sum()
}

impl<'a> FigurePicker<'a> {
    pub fn new(game: &'a Game, library: &'a Library, share: f32, north: u16) -> Self {
        Self { game, library, share, north, moves: vec![None; game.rules.kinds.len()] }
    }

    /// Nothing for a sprite that has no animations.
    #[inline]
    fn moves(&mut self, id: KindId) -> Option<UnitAnimations<'a>> {
        let kind = self.game.rules.kinds.get(id.index())?;
        let library = self.library;
        *self.moves[id.index()].get_or_insert_with(|| {
            let pack = library.number(&kind.sprite)?;
            let of_pose = |pose: Pose| library.animation(pack, kind.animations.wanted(pose));
            let timed = |attack: &'a Animation| {
                let blow = attack.events.first().zip(kind.weapon.as_ref()).map(|(event, weapon)| {
                    milliseconds_to_step(attack, event.step) / (weapon.windup as f32 * TICK_MILLISECONDS)
                });
                (attack, attack.directions[0].milliseconds() as f32, blow.unwrap_or(1.0).clamp(0.5, 2.0))
            };
            let stand = of_pose(Pose::Stand).or(of_pose(Pose::Walk)).or(library.pack(pack).animations().first())?;
            Some(UnitAnimations {
                pack,
                stand,
                walk: of_pose(Pose::Walk).unwrap_or(stand),
                die: of_pose(Pose::Die),
                attack: of_pose(Pose::Attack).map(timed),
                cast: of_pose(Pose::Cast).or(of_pose(Pose::Attack)),
            })
        })
    }

    #[inline]
    pub fn milliseconds_since(&self, tick: Tick) -> f32 {
        ((self.game.now().0 - tick.0) as f32 + self.share) * TICK_MILLISECONDS
    }

    #[inline]
    fn direction(&self, animation: &Animation, facing: Angle) -> usize {
        animation.facing((facing.degrees() + self.north) % 360)
    }

    #[inline]
    fn frame(&self, pack: usize, animation: &Animation, facing: Angle, milliseconds: f32) -> Option<Frame<'a>> {
        self.library.pack(pack).frame(animation.frame_at(self.direction(animation, facing), milliseconds as u64)?)
    }

    /// The pack and the frame of a missile's or an effect's sprite.
    pub fn frame_of(&self, sprite: &str, facing: Angle, milliseconds: f32) -> Option<(usize, Frame<'a>)> {
        match self.library.playing(sprite)? {
            (pack, Some(animation)) => Some((pack, self.frame(pack, animation, facing, milliseconds)?)),
            (_, None) => self.library.looks(sprite).map(|(pack, frames)| (pack, frames[0])),
        }
    }

    /// In pixels from its pivot, the point that a kind's missiles leave from, if its weapon names one.
    pub fn muzzle(&mut self, id: KindId, facing: Angle) -> Option<Vec2> {
        let kind = &self.game.rules[id];
        let name = kind.weapon.as_ref()?.missile_look.from.as_ref()?;
        let on = |frame: Frame| {
            let point = frame.marker(name)?;
            Some(vec2((point.x - frame.pivot_or_centre().x) as f32, (point.y - frame.pivot_or_centre().y) as f32))
        };
        let Some(moves) = self.moves(id).filter(|_| !kind.is_building) else {
            return self.library.looks(&kind.sprite)?.1.into_iter().find_map(on);
        };
        let animation = moves.attack.map_or(moves.stand, |(attack, ..)| attack);
        let steps = &animation.directions[self.direction(animation, facing)].steps;
        let at_the_blow = animation.events.first().and_then(|event| steps.get(event.step));
        at_the_blow
            .into_iter()
            .chain(steps)
            .filter_map(|step| self.library.pack(moves.pack).frame(step.frame))
            .find_map(on)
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
    fn playing(&self, moves: &UnitAnimations<'a>, row: Row, has_moved: bool) -> Playing<'a> {
        let state = &self.game.state;
        let at_rate =
            |animation, milliseconds: f32, rate: f32| Playing { animation, milliseconds: milliseconds * rate, rate };
        let swing = self.milliseconds_since(state.arms[row].swing);
        let last_use =
            self.game.kind(row).abilities.iter().filter_map(|&ability| self.game.last_use(row, ability)).max();
        let casting = moves.cast.zip(last_use.map(|tick| self.milliseconds_since(tick)));
        // Each unit has its own phase, or an army would move as one.
        let own_time = self.milliseconds_since(Tick(0)) + (row.index() * 137 % 1000) as f32;
        match (casting, moves.attack) {
            _ if has_moved && state.motion[row].is_moving != 0 => at_rate(moves.walk, own_time, 1.0),
            (Some((cast, time)), _) if time < cast.directions[0].milliseconds() as f32 => at_rate(cast, time, 1.0),
            (_, Some((attack, length, rate))) if swing * rate < length => at_rate(attack, swing, rate),
            _ => at_rate(moves.stand, own_time, 1.0),
        }
    }

    /// The names of the events that a unit's animation passes in this tick.
    pub fn events_passed(&mut self, row: Row) -> Vec<&'a str> {
        let Some(moves) = self.moves(self.game.state.identity[row].kind) else { return Vec::new() };
        let Playing { animation, milliseconds, rate } = self.playing(&moves, row, true);
        let length = animation.directions[0].milliseconds().max(1) as f32;
        let is_passed = |step: usize| {
            let until = milliseconds_to_step(animation, step) - milliseconds;
            (0.0..TICK_MILLISECONDS * rate).contains(&if animation.loops { until.rem_euclid(length) } else { until })
        };
        animation.events.iter().filter(|event| is_passed(event.step)).map(|event| &event.name[..]).collect()
    }

    /// A unit as it stands still.
    fn still(&mut self, id: KindId, facing: Angle) -> Option<(usize, Frame<'a>)> {
        match self.moves(id) {
            Some(moves) => Some((moves.pack, self.frame(moves.pack, moves.stand, facing, 0.0)?)),
            None => portrait(self.game, self.library, id, ""),
        }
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
        let facing = state.body[row].facing;
        let (pack, frame) = match self.moves(state.identity[row].kind) {
            Some(moves) => {
                let Playing { animation, milliseconds, .. } = self.playing(&moves, row, has_moved);
                (moves.pack, self.frame(moves.pack, animation, facing, milliseconds)?)
            }
            None => self.still(state.identity[row].kind, facing)?,
        };
        // A boat beneath a bridge is in its shade.
        let building_over = || self.game.find(self.game.land.building_on(self.game.at(row).cell()));
        let is_beneath = kind.layer == Layer::Water && building_over().is_some();
        Some(Figure {
            team: Some(colour(state.identity[row].owner)),
            is_flat: is_beneath,
            tint: if is_beneath { Color32::from_gray(150) } else { Color32::WHITE },
            altitude: cells(kind.altitude),
            ..Figure::new(pack, frame, at)
        })
    }

    pub fn dead(&mut self, identity: Identity, body: Body, milliseconds: f32) -> Option<Figure<'a>> {
        let at = crate::convert::point(body.at);
        let kind = self.game.rules.kinds.get(identity.kind.index())?;
        let team = Some(colour(identity.owner));
        let altitude = cells(kind.altitude) * (1.0 - (milliseconds / FALLING_MILLISECONDS).powi(2)).max(0.0);
        let dying = self.moves(identity.kind).and_then(|moves| Some((moves.pack, moves.die?)));
        if let Some((pack, die)) = dying.filter(|_| !kind.is_building) {
            let time = milliseconds.min(die.directions[0].milliseconds() as f32 - 1.0);
            let is_flat = time < milliseconds && altitude == 0.0;
            return Some(Figure {
                team,
                is_flat,
                altitude,
                ..Figure::new(pack, self.frame(pack, die, body.facing, time)?, at)
            });
        }
        let tint = Color32::from_gray(110)
            .gamma_multiply(Some(1.0 - milliseconds / FADING_MILLISECONDS).filter(|left| *left > 0.0)?);
        if kind.is_building {
            return Some(Figure { tint, ..self.building(identity, false, at)? });
        }
        let (pack, frame) = self.still(identity.kind, body.facing)?;
        Some(Figure { team, tint, altitude, ..Figure::new(pack, frame, at) })
    }
}
