//! What the player can see, and the fog over the rest.

use egui::{Color32, ColorImage, Context, Painter, Pos2, TextureHandle, TextureId, TextureOptions, Vec2};
use tabor_engine::state::{EntityTable, Row};
use tabor_engine::{CELL, Game, PlayerId};
use tabor_ui::MapView;

use crate::Fog;
use crate::convert::point;

const STEPS_A_TICK: usize = 2;
/// Enough for the light to settle.
const FIRST_STEPS: usize = 60;
/// Of 255. The lie of the land always shows.
const MAX_OPACITY: u32 = 135;

pub struct FogOverlay {
    player: PlayerId,
    fog: Option<Fog>,
    /// For each row, where units have senses. The fog is then only a guide.
    unseen: Option<EntityTable<bool>>,
    /// With whether it is up to date.
    texture: Option<(TextureHandle, bool)>,
}

impl FogOverlay {
    pub fn new(game: &Game, player: PlayerId) -> Self {
        let fog = (game.scenario().has_fog && player != PlayerId::NOBODY)
            .then(|| Fog::new(game.land.map.width(), game.land.map.height()));
        let mut fog_overlay = Self { player, fog, unseen: None, texture: None };
        for _ in 0..FIRST_STEPS / STEPS_A_TICK {
            fog_overlay.follow(game);
        }
        fog_overlay
    }

    fn is_ally(game: &Game, player: PlayerId, row: Row) -> bool {
        game.owner(row) != PlayerId::NOBODY && !game.are_enemies(player, game.owner(row))
    }

    pub fn follow(&mut self, game: &Game) {
        self.fog.take_if(|_| game.winner().is_some());
        let Some(fog) = &mut self.fog else { return self.unseen = None };
        fog.clear_sources();
        for row in
            game.rows().filter(|&row| Self::is_ally(game, self.player, row) && game.state.health[row].unbuilt == 0)
        {
            fog.add_source(point(game.at(row)).into(), game.kind(row).sight as f32 / CELL as f32);
        }
        for _ in 0..STEPS_A_TICK {
            fog.relax();
        }
        self.unseen = game.rules.has_senses().then(|| game.unseen_by(self.player));
        for (_, is_fresh) in self.texture.iter_mut() {
            *is_fresh = false;
        }
    }

    #[inline]
    pub fn sees(&self, at: Pos2) -> bool {
        self.fog.as_ref().is_none_or(|fog| fog.is_seen(at.into()))
    }

    #[inline]
    pub fn shows(&self, game: &Game, row: Row) -> bool {
        self.unseen.as_ref().map_or_else(|| self.sees(point(game.at(row))), |unseen| unseen.get(row) == Some(&false))
            || !game.are_enemies(self.player, game.owner(row))
            || game.is_known_to(self.player, row)
    }

    /// With the cells that it covers.
    fn texture(&mut self, context: &Context) -> Option<(TextureId, Vec2)> {
        let fog = self.fog.as_ref()?;
        let shade = |darkness: u8| Color32::from_black_alpha((u32::from(darkness) * MAX_OPACITY / 255) as u8);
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
