//! The sprites of a folder as a tree, with thumbnails. Only those in view are read.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;

use egui::{Button, Color32, ColorImage, Image, Rect, ScrollArea, TextEdit, TextureHandle, TextureOptions, Ui, vec2};
use image::{RgbaImage, imageops};
use rayon::prelude::*;
use tabor_formats::pack::Pack;
use tabor_packer::Options;
use tabor_packer::editing::Sprite;
use tabor_ui::{icon, theme};

use super::job::Job;
use super::list::matches;

const ROW_HEIGHT: f32 = 34.0;
const THUMBNAIL: f32 = 30.0;
const THUMBNAIL_PIXELS: u32 = 60;
const INDENT: f32 = 12.0;

#[derive(Default)]
pub struct SpriteTree {
    filter: String,
    closed: BTreeSet<String>,
    /// By each sprite's first file, with whether it is current. One that cannot be read has no picture.
    thumbnails: HashMap<PathBuf, (Option<TextureHandle>, bool)>,
    loading: Job<Vec<(PathBuf, Option<ColorImage>)>>,
}

enum Row<'a> {
    Folder(&'a str),
    Sprite(&'a Sprite),
}

fn first_file(sprite: &Sprite) -> PathBuf {
    sprite.files().next().map(PathBuf::from).unwrap_or_default()
}

fn thumbnail(pack: &Pack) -> Option<ColorImage> {
    let frame = pack.frames().find(|frame| !frame.is_layer() && frame.rect().width > 0)?;
    let mut image = RgbaImage::new(frame.rect().width, frame.rect().height);
    frame.decode(&mut image).ok()?;
    let longest = image.width().max(image.height()).max(THUMBNAIL_PIXELS);
    let [width, height] = [image.width(), image.height()].map(|side| (side * THUMBNAIL_PIXELS / longest).max(1));
    let small = imageops::thumbnail(&image, width, height);
    Some(ColorImage::from_rgba_unmultiplied([width as usize, height as usize], &small))
}

impl SpriteTree {
    /// The thumbnails stay on show until their new ones are there.
    pub fn files_changed(&mut self) {
        for (_, is_current) in self.thumbnails.values_mut() {
            *is_current = false;
        }
    }

    /// While something is searched for, all folders are open.
    fn rows<'a>(&self, sprites: &'a [Sprite]) -> Vec<Row<'a>> {
        let mut rows = Vec::new();
        let mut listed = BTreeSet::new();
        'sprites: for sprite in sprites.iter().filter(|sprite| matches(&sprite.name, &self.filter)) {
            for folder in sprite.name.match_indices('/').map(|(end, _)| &sprite.name[..end]) {
                if listed.insert(folder) {
                    rows.push(Row::Folder(folder));
                }
                if self.filter.is_empty() && self.closed.contains(folder) {
                    continue 'sprites;
                }
            }
            rows.push(Row::Sprite(sprite));
        }
        rows
    }

    /// Returns the sprite that was clicked.
    pub fn show<'a>(
        &mut self,
        ui: &mut Ui,
        sprites: &'a [Sprite],
        selected: &Sprite,
        options: &Options,
    ) -> Option<&'a Sprite> {
        ui.add_space(6.0);
        let hint = format!("{} Find among {} sprites", icon::MAGNIFYING_GLASS, sprites.len());
        let search = ui.add(TextEdit::singleline(&mut self.filter).hint_text(hint).desired_width(f32::INFINITY));
        ui.ctx().accesskit_node_builder(search.id, |node| node.set_label("Find a sprite"));
        let rows = self.rows(sprites);
        if rows.is_empty() {
            ui.weak("No sprite has that in its name.");
        }
        let mut clicked = None;
        let mut in_view = Vec::new();
        ui.spacing_mut().item_spacing.y = 1.0;
        ScrollArea::vertical().id_salt("tree").auto_shrink(false).show_rows(ui, ROW_HEIGHT, rows.len(), |ui, shown| {
            for row in &rows[shown] {
                match *row {
                    Row::Folder(folder) => self.folder_row(ui, folder),
                    Row::Sprite(sprite) => {
                        in_view.push(sprite);
                        if self.sprite_row(ui, sprite, sprite.recipe() == selected.recipe()) {
                            clicked = Some(sprite);
                        }
                    }
                }
            }
        });
        self.load_thumbnails(ui, in_view, options);
        clicked
    }

    fn folder_row(&mut self, ui: &mut Ui, folder: &str) {
        let is_closed = self.filter.is_empty() && self.closed.contains(folder);
        let caret = if is_closed { icon::CARET_RIGHT } else { icon::CARET_DOWN };
        let name = folder.rsplit('/').next().unwrap_or_default();
        let button = Button::selectable(false, format!("{caret} {} {name}", icon::FOLDER));
        if indented(ui, folder, button).clicked() && !self.closed.remove(folder) {
            self.closed.insert(folder.into());
        }
    }

    /// Returns whether it was clicked.
    fn sprite_row(&self, ui: &mut Ui, sprite: &Sprite, is_selected: bool) -> bool {
        let name = sprite.name.rsplit('/').next().unwrap_or_default();
        let room = egui::Atom::custom(ui.id().with("thumbnail"), vec2(THUMBNAIL, 1.0));
        let response = indented(ui, &sprite.name, Button::selectable(is_selected, (room, name)));
        let plate = Rect::from_center_size(
            response.rect.left_center() + vec2(4.0 + THUMBNAIL / 2.0, 0.0),
            vec2(THUMBNAIL, THUMBNAIL),
        );
        ui.painter().rect_filled(plate, 3.0, Color32::from_gray(96));
        if let Some((Some(texture), _)) = self.thumbnails.get(&first_file(sprite)) {
            let size = texture.size_vec2() * (THUMBNAIL - 2.0) / texture.size_vec2().max_elem();
            Image::new(texture).paint_at(ui, Rect::from_center_size(plate.center(), size));
        }
        theme::named(response, &sprite.name).clicked()
    }

    fn load_thumbnails(&mut self, ui: &Ui, mut wanted: Vec<&Sprite>, options: &Options) {
        for (file, image) in self.loading.take().and_then(Result::ok).unwrap_or_default() {
            let texture = image.map(|image| ui.ctx().load_texture("thumbnail", image, TextureOptions::LINEAR));
            self.thumbnails.insert(file, (texture, true));
            ui.ctx().request_repaint();
        }
        wanted.retain(|sprite| self.thumbnails.get(&first_file(sprite)).is_none_or(|(_, is_current)| !is_current));
        if !wanted.is_empty() && !self.loading.is_running() {
            let wanted: Vec<Sprite> = wanted.into_iter().cloned().collect();
            let options = options.clone();
            let load =
                move |sprite: &Sprite| (first_file(sprite), sprite.glimpse(&options).ok().as_ref().and_then(thumbnail));
            self.loading.start(ui.ctx(), move |_| Ok(wanted.par_iter().map(load).collect()));
        }
    }
}

fn indented(ui: &mut Ui, path: &str, button: Button) -> egui::Response {
    let row = ui.horizontal(|ui| {
        ui.add_space(INDENT * path.matches('/').count().min(8) as f32);
        ui.add(button.truncate().right_text("").min_size(vec2(ui.available_width(), ROW_HEIGHT)))
    });
    row.inner
}
