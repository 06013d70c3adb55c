//! A large image that can be zoomed and panned: a sheet, or an atlas's page.

use egui::emath::TSTransform;
use egui::{Color32, ColorImage, Context, Painter, PointerButton, Pos2, Rect, Response, Sense, TextureFilter};
use egui::{TextureHandle, TextureOptions, Ui, Vec2, pos2, vec2};
use image::{RgbaImage, imageops};
use tabor_ui::{Camera, theme};

use super::look::ViewOptions;

const ZOOMS: std::ops::RangeInclusive<f32> = 1.0 / 64.0..=64.0;
const MAX_FIT: f32 = 8.0;
/// Room for the labels round a sheet.
const BORDER: f32 = 34.0;

pub struct PictureView {
    texture: TextureHandle,
    size: Vec2,
    /// None until the user steers; till then it fits the picture.
    camera: Option<Camera>,
}

impl PictureView {
    /// An image that is too large for a texture is shown with less detail.
    pub fn new(context: &Context, image: &RgbaImage, old: Option<&Self>) -> Self {
        let largest = context.input(|input| input.max_texture_side) as u32;
        let shrink = image.width().max(image.height()).div_ceil(largest);
        let smaller = (shrink > 1)
            .then(|| imageops::thumbnail(image, image.width().div_ceil(shrink), image.height().div_ceil(shrink)));
        let shown = smaller.as_ref().unwrap_or(image);
        let pixels = ColorImage::from_rgba_unmultiplied([shown.width() as usize, shown.height() as usize], shown);
        let options = TextureOptions { magnification: TextureFilter::Nearest, ..TextureOptions::LINEAR };
        let size = vec2(image.width() as f32, image.height() as f32);
        let camera = old.filter(|old| old.size == size).and_then(|old| old.camera);
        Self { texture: context.load_texture("picture", pixels, options), size, camera }
    }

    /// Returns the way from the picture's pixels to the screen too.
    pub fn show(&mut self, ui: &mut Ui, look: ViewOptions) -> (Response, Painter, TSTransform) {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        let whole = Rect::from_min_size(Pos2::ZERO, self.size);
        let fit = Camera::fitting(whole, response.rect.shrink(BORDER));
        let before = self.camera.unwrap_or(Camera { zoom: fit.zoom.min(MAX_FIT), ..fit });
        let mut camera = before;
        camera.steer(ui, &response, &[PointerButton::Primary, PointerButton::Middle, PointerButton::Secondary], ZOOMS);
        if camera != before {
            self.camera = Some(camera);
        }
        if theme::pressed(ui, egui::Key::F) {
            self.camera = None;
        }
        let to_screen = camera.transform(response.rect);
        look.paint_background(&painter, (to_screen * whole).intersect(response.rect));
        painter.image(
            self.texture.id(),
            to_screen * whole,
            Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
            Color32::WHITE,
        );
        (response, painter, to_screen)
    }
}
