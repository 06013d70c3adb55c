//! The sounds that a tick calls for. All of one name become one, so that a volley costs no more than a shot.

use std::collections::BTreeMap;

use egui::Pos2;
use tabor_engine::rules::Weapon;
use tabor_engine::{Game, GameEvent, Place, PlayerId};
use tabor_ui::{MapView, PIXELS_PER_CELL};

use crate::convert::point;
use crate::effects::effect_at;
use crate::figures::FigurePicker;
use crate::fog_overlay::FogOverlay;

/// The loudness of one sound in the middle of the screen, and the most that many together come to.
const ONE: f32 = 0.5;
const MANY: f32 = 1.0;
/// A sound fades out over so many half screens beyond the edge.
const FADE: f32 = 0.8;
/// How far to one side a sound at the edge is heard, from 0 to 1.
const WIDTH: f32 = 0.8;

/// Left and right, for a sound at `at` on the screen.
fn gains_at(view: &MapView, at: Pos2) -> [f32; 2] {
    let off = (at - view.screen.center()) / (view.screen.size() / 2.0);
    let nearness = (1.0 - (off.abs().max_elem() - 1.0) / FADE).clamp(0.0, 1.0);
    let height = (view.zoom() / PIXELS_PER_CELL).sqrt().clamp(0.4, 1.0);
    let pan = off.x.clamp(-1.0, 1.0) * WIDTH;
    [1.0 - pan, 1.0 + pan].map(|side| side.sqrt() * ONE * nearness * height)
}

pub struct Cues<'a> {
    game: &'a Game,
    view: MapView<'a>,
    fog: &'a FogOverlay,
    /// By name, the sums of the squares of the gains.
    power: BTreeMap<&'a str, [f32; 2]>,
    /// Those that have no place.
    pub notices: Vec<&'a str>,
}

impl<'a> Cues<'a> {
    pub fn new(game: &'a Game, view: MapView<'a>, fog: &'a FogOverlay) -> Self {
        Self { game, view, fog, power: BTreeMap::new(), notices: Vec::new() }
    }

    /// What the fog hides is not heard either.
    fn add(&mut self, sound: Option<&'a String>, at: Place) {
        let Some(sound) = sound.filter(|_| self.fog.sees(self.game, at)) else { return };
        let gains = gains_at(&self.view, self.view.place(point(at)));
        if gains != [0.0; 2] {
            let power = self.power.entry(sound).or_default();
            *power = [0, 1].map(|side| power[side] + gains[side].powi(2));
        }
    }

    fn add_effect(&mut self, effect: Option<usize>, at: Place) {
        let game = self.game;
        self.add(effect.and_then(|effect| game.rules.effects[effect_at(game, effect, at)].sound.as_ref()), at);
    }

    pub fn add_events(&mut self, player: PlayerId) {
        let game = self.game;
        let rules = &game.rules;
        let of_scenario = &game.scenario().sounds;
        let has_blast = |weapon: &Weapon| weapon.missile.is_some_and(|missile| missile.blast > 0);
        for event in &game.events {
            match event {
                GameEvent::Fired(shot) if let Some(weapon) = &rules[shot.kind].weapon => {
                    self.add(weapon.sound.as_ref(), shot.from);
                    self.add_effect(weapon.shot_effect, shot.from);
                }
                GameEvent::Landed(shot) if let Some(weapon) = &rules[shot.kind].weapon => {
                    self.add_effect(weapon.hit_effect, shot.to)
                }
                GameEvent::Struck { by, at, .. } if let Some(weapon) = &rules[*by].weapon => {
                    self.add(weapon.sound.as_ref().filter(|_| weapon.missile.is_none()), *at);
                    self.add_effect(weapon.hit_effect.filter(|_| !has_blast(weapon)), *at);
                }
                GameEvent::Died(identity, body) => {
                    self.add(rules[identity.kind].sounds.death.as_ref(), body.at);
                    self.add_effect(rules[identity.kind].death_effect, body.at);
                }
                GameEvent::Used(used) => {
                    self.add(rules.abilities[used.ability].sound.as_ref(), used.at);
                    self.add_effect(rules.abilities[used.ability].effect, used.at);
                }
                GameEvent::EffectPlayed(effect, at) => self.add_effect(Some(*effect), Place::of(*at)),
                GameEvent::SoundPlayed { name, at, player: to } if [player, PlayerId::NOBODY].contains(to) => {
                    match at {
                        Some(at) => self.add(Some(name), Place::of(*at)),
                        None => self.notices.push(name),
                    }
                }
                GameEvent::Trained(entity) | GameEvent::Built(entity) => {
                    let own =
                        game.find(*entity).filter(|&row| game.owner(row) == player && !game.kind(row).form.is_line());
                    self.notices.extend(own.and_then(|row| game.kind(row).sounds.ready.as_deref()));
                }
                GameEvent::Researched(by, _) if *by == player => self.notices.extend(of_scenario.research.as_deref()),
                GameEvent::Refused(to, _) if *to == player => self.notices.extend(of_scenario.refusal.as_deref()),
                _ => {}
            }
        }
    }

    /// Those of the events that the units' animations have passed in this tick.
    pub fn add_animations(&mut self, figures: &mut FigurePicker<'a>) {
        let game = self.game;
        let Some(area) = self.view.visible(8.0) else { return };
        for row in
            game.rows().filter(|&row| !game.kind(row).sounds.events.is_empty() && area.contains(game.at(row).cell()))
        {
            for event in figures.events_passed(row) {
                self.add(game.kind(row).sounds.events.get(event), game.at(row));
            }
        }
    }

    /// Each with its gains.
    pub fn placed(&self) -> impl Iterator<Item = (&'a str, [f32; 2])> {
        self.power.iter().map(|(&name, power)| {
            let gains = power.map(f32::sqrt);
            (name, gains.map(|gain| gain * (MANY / gains[0].max(gains[1])).min(1.0)))
        })
    }
}
