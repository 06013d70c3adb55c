//! The pictures on the panels: buttons for kinds, upgrades and abilities, and the icons of resources.

use egui::{Align2, Color32, FontId, Rect, Response, Sense, Ui, Vec2, vec2};
use tabor_engine::rules::KindFamily;
use tabor_engine::state::Identity;
use tabor_engine::{Game, PlayerId, QueueItem};
use tabor_formats::library::Library;
use tabor_formats::pack::Frame;
use tabor_ui::{SpriteStyle, Sprites, icon, theme};

use crate::convert::colour;
use crate::figures::portrait;
use crate::words::Translate;

const TILE: Vec2 = vec2(76.0, 70.0);

/// A pack's number, and a frame of it.
pub type Picture<'a> = (usize, Frame<'a>);

pub struct Portraits<'a> {
    pub library: &'a Library,
    pub sprites: &'a mut Sprites,
}

impl<'a> Portraits<'a> {
    pub fn icon(&self, sprite: Option<&String>) -> Option<Picture<'a>> {
        self.library.looks(sprite?).map(|(pack, frames)| (pack, frames[0]))
    }

    pub fn draw(&mut self, ui: &Ui, (pack, frame): Picture, rect: Rect, owner: PlayerId, tint: Color32) {
        let style = SpriteStyle { pack: pack as u32, team: Some(colour(owner)), tint, zoom: 1.0 };
        self.sprites.batch(ui.painter()).fitted(frame, rect, style);
    }

    /// A button with a picture over its title. With no picture, it has `symbol`.
    pub fn tile(
        &mut self,
        ui: &mut Ui,
        title: &str,
        picture: Result<Picture, &str>,
        owner: PlayerId,
        is_dim: bool,
    ) -> Response {
        let (rect, response) = ui.allocate_exact_size(TILE, Sense::click());
        let painter = ui.painter().with_clip_rect(rect.intersect(ui.clip_rect()));
        let tint = Color32::WHITE.gamma_multiply(if is_dim { 0.4 } else { 1.0 });
        painter.rect_filled(rect, 4.0, ui.style().interact(&response).weak_bg_fill);
        let above_title = rect.with_max_y(rect.max.y - 14.0).shrink(3.0);
        match picture {
            Ok(picture) => self.draw(ui, picture, above_title, owner, tint),
            Err(symbol) => {
                _ = painter.text(above_title.center(), Align2::CENTER_CENTER, symbol, FontId::proportional(30.0), tint)
            }
        }
        // A long title gets smaller letters.
        let usual = painter.layout_no_wrap(title.into(), FontId::proportional(11.5), tint).size().x;
        let size = (11.5 * (TILE.x - 4.0) / usual).clamp(8.5, 11.5);
        painter.text(
            rect.center_bottom() - vec2(0.0, 2.0),
            Align2::CENTER_BOTTOM,
            title,
            FontId::proportional((size * 2.0).floor() / 2.0),
            tint,
        );
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, title));
        response
    }

    /// For an item of a queue, in the look and the colour of `like`.
    pub fn item_tile(
        &mut self,
        ui: &mut Ui,
        game: &Game,
        item: QueueItem,
        like: Identity,
        count: usize,
        is_dim: bool,
    ) -> Response {
        let rules = &game.rules;
        let (own_icon, kind) = match item {
            QueueItem::Kind(kind) => (None, Some(kind)),
            QueueItem::Upgrade(upgrade) => {
                let upgrade = &rules.upgrades[upgrade];
                (self.icon(upgrade.icon.as_ref()), upgrade.improves.iter().find_map(KindFamily::first))
            }
        };
        let look = &rules.nations[like.nation as usize].look;
        let of_kind = kind
            .and_then(|kind| self.icon(rules[kind].icon.as_ref()).or_else(|| portrait(game, self.library, kind, look)));
        let response = self.tile(ui, &ui.item_title(game, item), own_icon.or(of_kind).ok_or(""), like.owner, is_dim);
        if matches!(item, QueueItem::Upgrade(_)) {
            let corner = response.rect.left_top() + vec2(3.0, 3.0);
            ui.painter().text(corner, Align2::LEFT_TOP, icon::ARROW_FAT_UP, FontId::proportional(17.0), theme::ACCENT);
        }
        if count > 0 {
            theme::caption(ui.painter(), response.rect.right_top() + vec2(-6.0, 4.0), Align2::RIGHT_TOP, count);
        }
        response
    }
}
