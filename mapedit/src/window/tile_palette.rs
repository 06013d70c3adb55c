//! A tileset to pick a stamp from, and the fields that say what its tiles mean for the ground.

use egui::{Button, Color32, ComboBox, Pos2, Rect, ScrollArea, Sense, Stroke, StrokeKind, TextEdit, Ui, Vec2, vec2};
use tabor_formats::library::Library;
use tabor_formats::map::Speed;
use tabor_formats::map::tiles::{NUMBER_BITS, Projection, TileArt, TileCover, Tileset};
use tabor_formats::map::{Area, Cell, Ground};
use tabor_maps::tiles::TilePictures;
use tabor_ui::{Sprites, icon, theme};

use super::canvas::Canvas;
use super::files::FileAction;
use crate::art::{change_covers, cover_of};
use crate::{Document, Paint, Stamp, ToolState};

/// Points across that a tile is shown with.
const TILE_WIDTHS: (f32, f32) = (24.0, 52.0);
/// Each with its name, and the colour that marks its tiles.
const GROUNDS: [(Ground, &str, Color32); 4] = [
    (Ground::Blocked, "Blocks", Color32::from_rgb(240, 60, 50)),
    (Ground::Water, "Water", Color32::from_rgb(40, 90, 255)),
    (Ground::Shallows, "Shallows", Color32::from_rgb(120, 230, 240)),
    (Ground::Land, "Land", Color32::from_rgb(110, 220, 90)),
];
const HIDES: Color32 = Color32::from_rgb(40, 30, 60);

type StampChange = fn(&Stamp) -> Stamp;
type CoverChange = Box<dyn Fn(&mut TileCover)>;

#[derive(Default)]
pub struct TilePalette {
    /// The place in the map's list of the tileset on show.
    tileset: usize,
}

/// A tileset's tiles in rows: as they lie in its image, or else as many as fit side by side.
struct Sheet {
    /// A collection has gaps in its numbers, so they are listed.
    listed: Option<Vec<u32>>,
    count: u32,
    columns: u32,
    cell: Vec2,
}

impl Sheet {
    fn new(set: &Tileset, pictures: &TilePictures, width: f32) -> Self {
        let listed: Option<Vec<u32>> = set
            .image
            .is_none()
            .then(|| set.tiles.iter().filter(|(_, tile)| tile.image.is_some()).map(|(&number, _)| number).collect());
        let (own_width, own_height) = if listed.is_some() { (64, 64) } else { set.tile_size };
        let fitting = pictures.columns(set).map_or(f32::MAX, |columns| width / columns as f32);
        let across = (own_width as f32).min(fitting).clamp(TILE_WIDTHS.0, TILE_WIDTHS.1);
        let cell = vec2(across, (across * own_height as f32 / own_width.max(1) as f32).clamp(8.0, 2.0 * across));
        let columns = pictures.columns(set).unwrap_or(((width / across) as u32).max(1));
        Self { count: listed.as_ref().map_or(set.count, |all| all.len() as u32), listed, columns, cell }
    }

    fn size(&self) -> Vec2 {
        vec2(self.columns as f32, self.count.div_ceil(self.columns) as f32) * self.cell
    }

    fn number_at(&self, at: Cell) -> Option<u32> {
        let place = Some(at.y * self.columns + at.x).filter(|&place| place < self.count)?;
        Some(self.listed.as_ref().map_or(place, |all| all[place as usize]))
    }

    /// `offset` is from its top left corner.
    fn cell_at(&self, offset: Vec2) -> Cell {
        let at = offset / self.cell;
        Cell::new((at.x as u32).min(self.columns - 1), (at.y as u32).min(self.count.saturating_sub(1) / self.columns))
    }
}

impl TilePalette {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        document: &mut Document,
        tool_state: &mut ToolState,
        library: &Library,
        canvas: &mut Canvas,
    ) -> Option<FileAction> {
        let Some(art) = document.map().tiles.as_ref().filter(|art| !art.tilesets.is_empty()) else {
            ui.weak("Add an image of tiles, or one of Tiled's tilesets.");
            return ui.button(format!("{} Add a tileset…", icon::PLUS)).clicked().then_some(FileAction::Tileset);
        };
        let Paint::Stamp(stamp) = &mut tool_state.paint else { return None };
        self.tileset = self.tileset.min(art.tilesets.len() - 1);
        let wants_tileset = ui.horizontal(|ui| self.tileset_chooser(ui, art)).inner;
        ui.horizontal(|ui| stamp_buttons(ui, stamp, art));
        let tiles: Vec<u32> = stamp.tiles.iter().copied().filter(|&tile| tile != 0).collect();
        cover_fields(ui, document, &tiles, if tiles.len() > 1 { "These tiles" } else { "This tile" });
        let map = document.map();
        let art = map.tiles.as_ref()?;
        let pictures = &canvas.drawing.art(map, library).tiles;
        ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
        let width = ui.available_width() - ui.spacing().scroll.allocated_width();
        ScrollArea::both().id_salt(self.tileset).auto_shrink(false).show(ui, |ui| {
            self.sheet(ui, art, (pictures, &mut canvas.sprites), stamp, width);
        });
        wants_tileset.then_some(FileAction::Tileset)
    }

    /// Returns whether another is to be added.
    fn tileset_chooser(&mut self, ui: &mut Ui, art: &TileArt) -> bool {
        let chooser = ComboBox::from_id_salt("tileset").width(ui.available_width() - 44.0).truncate();
        chooser.selected_text(&art.tilesets[self.tileset].name).show_ui(ui, |ui| {
            for (place, set) in art.tilesets.iter().enumerate() {
                ui.selectable_value(&mut self.tileset, place, &set.name);
            }
        });
        theme::named(ui.button(icon::PLUS), "Add a tileset…").clicked()
    }

    fn sheet(
        &self,
        ui: &mut Ui,
        art: &TileArt,
        (pictures, sprites): (&TilePictures, &mut Sprites),
        stamp: &mut Stamp,
        width: f32,
    ) {
        let set = &art.tilesets[self.tileset];
        let sheet = Sheet::new(set, pictures, width);
        let (response, painter) = ui.allocate_painter(sheet.size(), Sense::click_and_drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, "Tile palette"));
        let cell_at = |point: Pos2| sheet.cell_at(point - response.rect.min);
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| !response.drag_stopped()) {
            let picked = Area::between(
                cell_at(ui.input(|input| input.pointer.press_origin()).unwrap_or(pointer)),
                cell_at(pointer),
            );
            let tiles = picked.cells().map(|at| sheet.number_at(at).map_or(0, |number| set.first + number));
            *stamp = Stamp { width: picked.width(), tiles: tiles.collect() };
        }
        let seen = Area::between(cell_at(painter.clip_rect().min), cell_at(painter.clip_rect().max));
        let rect_of =
            |at: Cell| Rect::from_min_size(response.rect.min + vec2(at.x as f32, at.y as f32) * sheet.cell, sheet.cell);
        let shown: Vec<(u32, Rect)> = seen.cells().filter_map(|at| Some((sheet.number_at(at)?, rect_of(at)))).collect();
        painter.rect_filled(response.rect, 0.0, theme::BACKDROP);
        let mut batch = sprites.batch(&painter);
        for &(number, rect) in &shown {
            if let Some(picture) = pictures.tile(art, self.tileset, number) {
                batch.fitted_tile((self.tileset, number), &picture, rect.shrink(0.5));
            }
        }
        drop(batch);
        for (number, rect) in shown {
            let cover = cover_of(art, set.first + number);
            let ground =
                GROUNDS.iter().find(|(ground, ..)| Some(*ground) == cover.ground).map(|&(_, _, colour)| colour);
            for (colour, place) in
                ground.into_iter().chain((cover.blocks_sight == Some(true)).then_some(HIDES)).zip(0u8..)
            {
                painter.circle(
                    rect.right_bottom() - vec2(5.0 + 8.0 * f32::from(place), 5.0),
                    3.5,
                    colour,
                    Stroke::new(1.0, Color32::WHITE),
                );
            }
            if stamp.tiles.iter().any(|tile| tile & NUMBER_BITS == set.first + number) {
                painter.rect_stroke(rect, 0.0, Stroke::new(2.0, theme::ACCENT), StrokeKind::Inside);
            }
        }
    }
}

fn stamp_buttons(ui: &mut Ui, stamp: &mut Stamp, art: &TileArt) {
    if theme::icon_button(ui, icon::ERASER, "Erase tiles", stamp.tiles == [0]).clicked() {
        *stamp = Stamp::of(0);
    }
    // On an isometric map, flipping the pictures does not flip the rows and columns.
    ui.add_enabled_ui(art.grid.projection == Projection::Orthogonal || stamp.tiles.len() == 1, |ui| {
        let changes: [(_, _, StampChange); 3] = [
            (icon::FLIP_HORIZONTAL, "Flip the stamp across", Stamp::flipped_across),
            (icon::FLIP_VERTICAL, "Flip the stamp down", Stamp::flipped_down),
            (icon::ARROW_CLOCKWISE, "Turn the stamp", Stamp::turned),
        ];
        for (symbol, name, change) in changes {
            if theme::icon_button(ui, symbol, name, false).clicked() {
                *stamp = change(stamp);
            }
        }
    });
}

/// Sets what all of `tiles` say of the ground. A second click on a ground takes it back.
pub fn cover_fields(ui: &mut Ui, document: &mut Document, tiles: &[u32], title: &str) {
    let Some((art, &first)) = document.map().tiles.as_ref().zip(tiles.first()) else { return };
    let shown = cover_of(art, first);
    let all_have = |ground: Ground| tiles.iter().all(|&tile| cover_of(art, tile).ground == Some(ground));
    let mut change: Option<CoverChange> = None;
    ui.weak(title);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.spacing_mut().button_padding.x = 4.0;
        for (ground, name, _) in GROUNDS {
            let is_on = all_have(ground);
            if ui.add(Button::new(name).selected(is_on)).clicked() {
                change = Some(Box::new(move |cover| cover.ground = (!is_on).then_some(ground)));
            }
        }
    });
    ui.horizontal(|ui| {
        let mut hides = shown.blocks_sight.unwrap_or(shown.ground == Some(Ground::Blocked));
        if ui.checkbox(&mut hides, "Hides").on_hover_text("Nobody sees through it").changed() {
            change = Some(Box::new(move |cover| {
                cover.blocks_sight = Some(hides).filter(|&hides| hides != (cover.ground == Some(Ground::Blocked)))
            }));
        }
        // Each name would add a terrain to the map, so it counts only once it is typed in full.
        let id = ui.id().with("yields");
        let mut text: String = ui.data(|data| data.get_temp(id)).or(shown.yields.clone()).unwrap_or_default();
        let field = theme::named(
            ui.add(TextEdit::singleline(&mut text).id(id).hint_text("yields nothing")),
            "The resource that it yields",
        );
        if field.lost_focus() {
            let yields = Some(text.trim().to_owned()).filter(|name| !name.is_empty());
            change = Some(Box::new(move |cover| cover.yields = yields.clone()));
        }
        if field.has_focus() {
            ui.data_mut(|data| data.insert_temp(id, text));
        } else {
            ui.data_mut(|data| data.remove::<String>(id));
        }
    });
    // Each speed would add a terrain too, so it counts once the drag is over.
    let id = ui.id().with("speed");
    let mut speed = ui.data(|data| data.get_temp(id)).or(shown.speed).unwrap_or_default();
    if super::settings::speed_field(ui, &mut speed, "The speed on it").dragged() {
        ui.data_mut(|data| data.insert_temp(id, speed));
    } else {
        ui.data_mut(|data| data.remove::<Speed>(id));
        if speed != shown.speed.unwrap_or_default() {
            change = Some(Box::new(move |cover| cover.speed = Some(speed).filter(|&speed| speed != Speed::PLAIN)));
        }
    }
    let mut map = change.as_ref().map(|_| document.map().clone());
    if let Some((art, change)) = map.as_mut().and_then(|map| map.tiles.as_mut()).zip(change) {
        change_covers(art, tiles, change);
    }
    if let Some(map) = map {
        document.replace_map(map);
    }
}
