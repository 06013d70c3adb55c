//! One of the sprite's image files, with the cells that it is cut into. Colours are picked from it too.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Align2, Color32, Context, CursorIcon, Rect, Stroke, StrokeKind, Ui, pos2, vec2};
use image::RgbaImage;
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::pack;
use tabor_formats::stamps::{CacheKey, stamp};
use tabor_formats::values::Colour;
use tabor_packer::editing::{
    RecipeFields, SheetFields, apply_colour_key, guess_colour_key, guess_sheet, list, quoted, read_still, team_range,
};
use tabor_ui::theme;

use super::edits::Edits;
use super::job::Job;
use super::look::ViewOptions;
use super::picture::PictureView;

const PROPOSED: Color32 = Color32::from_rgb(110, 220, 255);
/// A picture is taken for a sheet if it seems to have this many frames.
const MIN_FRAMES: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pick {
    ColourKey,
    TeamColour,
}

/// The file, its stamp and the colour key.
type Source = (PathBuf, Option<CacheKey>, Option<[u8; 3]>);

pub struct SheetImage {
    /// With the colour key applied, or the guessed one.
    pub pixels: RgbaImage,
    pub guessed: SheetFields,
    pub guessed_frames: usize,
    /// The background, if the picture has no clear pixels and no colour key.
    pub guessed_key: Option<[u8; 3]>,
    /// As it is in the file.
    original: RgbaImage,
}

#[derive(Default)]
pub struct SheetView {
    pub image: Option<Arc<SheetImage>>,
    /// How the sheet would be cut, while its recipe does not cut it.
    pub proposal: Option<SheetFields>,
    pub pick: Option<Pick>,
    /// The file that was chosen, of several.
    pub file: Option<PathBuf>,
    source: Option<Source>,
    loading: Job<SheetImage>,
    view: Option<PictureView>,
    cells: Option<(SheetFields, Vec<pack::Rect>)>,
}

fn load(path: &Path, key: Option<[u8; 3]>) -> Result<SheetImage, Diagnostic> {
    let bytes = std::fs::read(path).map_err(|error| Diagnostic::unreadable(path, error))?;
    let original = read_still(path, &bytes)?;
    let guessed_key = guess_colour_key(&original).filter(|_| key.is_none());
    let mut pixels = original.clone();
    if let Some(key) = key.or(guessed_key) {
        apply_colour_key(&mut pixels, key);
    }
    let guessed = guess_sheet(&pixels);
    let guessed_frames = cells(&guessed, &pixels).len();
    Ok(SheetImage { pixels, guessed, guessed_frames, guessed_key, original })
}

fn cells(sheet: &SheetFields, image: &RgbaImage) -> Vec<pack::Rect> {
    sheet.sheet().and_then(|sheet| sheet.cells(image).ok()).unwrap_or_default()
}

impl SheetView {
    pub fn is_busy(&self) -> bool {
        self.loading.is_running()
    }

    /// Whether the picture seems to hold many frames.
    pub fn looks_like_a_sheet(&self) -> bool {
        self.image.as_ref().is_some_and(|image| image.guessed_frames >= MIN_FRAMES)
    }

    /// Reads the file, if that or the colour key has changed. Returns whether there is a new picture.
    pub fn update(&mut self, context: &Context, path: &Path, key: Option<[u8; 3]>) -> bool {
        let source = (path.to_owned(), path.metadata().ok().as_ref().map(stamp), key);
        let finished = self.loading.take();
        if self.source.as_ref() != Some(&source) && !self.loading.is_running() {
            let path = path.to_owned();
            self.loading.start(context, move |_| Ok(load(&path, key)?));
            self.source = Some(source);
        }
        // What is wrong with the file is reported with the sprite.
        let Some(loaded) = finished else { return false };
        self.image = loaded.ok().map(Arc::new);
        self.view = self.image.as_ref().map(|image| {
            let shown = if image.guessed_key.is_some() { &image.original } else { &image.pixels };
            PictureView::new(context, shown, self.view.as_ref())
        });
        self.proposal = self.image.as_ref().filter(|_| self.looks_like_a_sheet()).map(|image| image.guessed.clone());
        self.cells = None;
        true
    }

    /// The cells of the picture on show.
    pub fn cells(&mut self, sheet: &SheetFields) -> &[pack::Rect] {
        if self.cells.as_ref().is_none_or(|(known, _)| known != sheet) {
            self.cells = self.image.as_ref().map(|image| (sheet.clone(), cells(sheet, &image.pixels)));
        }
        self.cells.as_ref().map_or(&[], |(_, cells)| cells)
    }

    pub fn show(&mut self, ui: &mut Ui, fields: &RecipeFields, look: ViewOptions, edits: &mut Edits) {
        let (Some(view), Some(image)) = (&mut self.view, self.image.clone()) else { return };
        let (response, painter, to_screen) = view.show(ui, ViewOptions { background: None, ..look });
        if let Some(sheet) = fields.sheet.clone().or_else(|| self.proposal.clone()) {
            let colour = if fields.sheet.is_some() { theme::ACCENT } else { PROPOSED };
            let cells = self.cells(&sheet);
            let columns = cells.iter().take_while(|cell| cell.y == cells[0].y).count();
            for (place, cell) in cells.iter().enumerate() {
                let corner = pos2(cell.x as f32, cell.y as f32);
                let rect = to_screen * Rect::from_min_size(corner, vec2(cell.width as f32, cell.height as f32));
                if !response.rect.expand(40.0).intersects(rect) || rect.width() < 3.0 {
                    continue;
                }
                painter.rect_stroke(rect, 0.0, Stroke::new(1.0, colour), StrokeKind::Middle);
                if rect.width() >= 34.0 {
                    let font = egui::FontId::proportional(11.0);
                    painter.text(rect.min + vec2(3.0, 2.0), Align2::LEFT_TOP, place, font, Color32::WHITE);
                }
                if let Some(name) = sheet.columns.get(place).filter(|_| place < columns) {
                    theme::caption(&painter, rect.center_top() - vec2(0.0, 6.0), Align2::CENTER_BOTTOM, name);
                }
                if let Some(name) = sheet.rows.get(place / columns).filter(|_| place % columns == 0) {
                    theme::caption(&painter, rect.left_center() - vec2(8.0, 0.0), Align2::RIGHT_CENTER, name);
                }
            }
        }

        let Some(pick) = self.pick else { return };
        let hint = if pick == Pick::ColourKey {
            "Click the colour to make clear"
        } else {
            "Click a part that has the team's colour"
        };
        theme::caption(&painter, response.rect.center_top() + vec2(0.0, 10.0), Align2::CENTER_TOP, hint);
        let response = theme::named(response, hint).on_hover_cursor(CursorIcon::Crosshair);
        let at =
            response.interact_pointer_pos().filter(|_| response.clicked()).map(|at| (to_screen.inverse() * at).floor());
        let pixel = at.and_then(|at| image.original.get_pixel_checked(at.x as i32 as u32, at.y as i32 as u32));
        if let Some([red, green, blue, _]) = pixel.map(|pixel| pixel.0).filter(|pixel| pixel[3] > 0) {
            if pick == Pick::ColourKey {
                edits.set("color_key", Some(quoted(&Colour([red, green, blue]).to_string())));
            } else {
                let colours = fields.team_colors.iter().copied().chain([team_range(&image.pixels, [red, green, blue])]);
                edits.set("team_colors", Some(list(colours.map(|colours| quoted(&colours.to_string())))));
            }
            self.pick = None;
        }
        if theme::pressed(ui, egui::Key::Escape) {
            self.pick = None;
        }
    }
}
