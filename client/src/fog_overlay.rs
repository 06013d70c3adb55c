//! What the player sees by the engine's rule, and the fog over the rest.

use egui::{Color32, ColorImage, Context, Painter, TextureHandle, TextureId, TextureOptions, Vec2};
use tabor_engine::state::{EntityTable, Row};
use tabor_engine::{Game, Place, PlayerId, Squares, Vision};
use tabor_ui::MapView;

use crate::Fog;

/// Enough for the light to settle.
const FIRST_STEPS: usize = 16;
/// Of 255, over ground that is known.
const MAX_OPACITY: u32 = 135;
/// Fields of view take longer to draw, so the fog follows them only every so many ticks.
const SENSES_PERIOD: i32 = 4;

struct Sight {
    vision: Vision,
    unseen: EntityTable<bool>,
    explored: Option<Squares>,
}

pub struct FogOverlay {
    player: PlayerId,
    fog: Option<Fog>,
    sight: Option<Sight>,
    /// With whether it is up to date.
    texture: Option<(TextureHandle, bool)>,
}

impl FogOverlay {
    pub fn new(game: &Game, player: PlayerId) -> Self {
        let mut fog_overlay = Self { player, fog: None, sight: None, texture: None };
        fog_overlay.follow(game);
        fog_overlay
    }

    pub fn follow(&mut self, game: &Game) {
        if !game.scenario().has_fog || self.player == PlayerId::NOBODY || game.winner().is_some() {
            self.fog = None;
            self.sight = None;
            return;
        }
        let is_new = self.fog.is_none();
        let fog = self.fog.get_or_insert_with(|| Fog::new(game.land.map.width(), game.land.map.height()));
        let vision = Vision::new(game, self.player);
        if is_new || game.now().0 % SENSES_PERIOD == 0 || !game.rules.has_senses() {
            let squares = vision.squares(game);
            fog.set_sources(|x, y| squares.contains(x, y));
        }
        for _ in 0..if is_new { FIRST_STEPS } else { 1 } {
            fog.relax();
        }
        self.sight =
            Some(Sight { vision, unseen: game.unseen_by(self.player), explored: game.explored_by(self.player) });
        if let Some((_, is_fresh)) = &mut self.texture {
            *is_fresh = false;
        }
    }

    #[inline]
    pub fn sees(&self, game: &Game, at: Place) -> bool {
        self.sight.as_ref().is_none_or(|sight| sight.vision.sees_place(game, at))
    }

    #[inline]
    pub fn shows(&self, game: &Game, row: Row) -> bool {
        let Some(sight) = &self.sight else { return true };
        let is_unseen =
            sight.unseen.get(row).copied().unwrap_or_else(|| game.are_enemies(self.player, game.owner(row)));
        !is_unseen || game.is_known_to(self.player, row)
    }

    /// With the cells that it covers.
    fn texture(&mut self, context: &Context) -> Option<(TextureId, Vec2)> {
        let fog = self.fog.as_ref()?;
        let explored = self.sight.as_ref()?.explored.as_ref();
        let shade = |([x, y], darkness): ([usize; 2], u8)| {
            let is_known = explored.is_none_or(|explored| explored.contains(x, y));
            Color32::from_black_alpha(if is_known { (u32::from(darkness) * MAX_OPACITY / 255) as u8 } else { darkness })
        };
        let image = || ColorImage::new(fog.size(), fog.darkness().map(shade).collect());
        let (texture, is_fresh) =
            self.texture.get_or_insert_with(|| (context.load_texture("fog", image(), TextureOptions::LINEAR), true));
        if !std::mem::replace(is_fresh, true) {
            texture.set(image(), TextureOptions::LINEAR);
        }
        Some((texture.id(), texture.size_vec2() * fog.cells_per_point()))
    }

    pub fn draw(&mut self, painter: &Painter, view: &MapView) {
        if let Some(((texture, cells), area)) = self.texture(painter.ctx()).zip(view.visible(0.0)) {
            painter.add(view.drape(area, texture, cells, Color32::WHITE));
        }
    }
}
