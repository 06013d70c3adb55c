//! Maps of what each pixel of a frame costs, and of where it comes from.

use egui::{Color32, ColorImage, Context, Sense, TextureHandle, TextureOptions, Ui, vec2};
use tabor_formats::internal::pack::{Origin, PixelTrace};
use tabor_formats::pack::Frame;

use super::shown::OpenPack;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Overlay {
    Cost,
    Origin,
}

/// Colours at rising costs in bits.
const HEAT: [(f32, Color32); 5] = [
    (0.0, Color32::from_rgb(14, 12, 36)),
    (2.0, Color32::from_rgb(84, 28, 122)),
    (6.0, Color32::from_rgb(192, 58, 96)),
    (12.0, Color32::from_rgb(248, 142, 52)),
    (24.0, Color32::from_rgb(252, 250, 180)),
];
const ORIGINS: [(&str, Color32); 5] = [
    ("clear", Color32::from_rgb(14, 12, 36)),
    ("copied from the dictionary", Color32::from_rgb(70, 190, 120)),
    ("copied from a neighbour", Color32::from_rgb(72, 140, 240)),
    ("a palette colour", Color32::from_rgb(240, 214, 90)),
    ("stored", Color32::from_rgb(226, 84, 72)),
];

fn heat(bits: f32) -> Color32 {
    let band = HEAT.windows(2).find(|band| bits < band[1].0);
    band.map_or(HEAT[4].1, |band| band[0].1.lerp_to_gamma(band[1].1, (bits - band[0].0) / (band[1].0 - band[0].0)))
}

fn kind(origin: Origin) -> (&'static str, Color32) {
    ORIGINS[match origin {
        Origin::Clear => 0,
        Origin::Key { .. } => 1,
        Origin::Left | Origin::Above => 2,
        Origin::Palette => 3,
        Origin::Stored => 4,
    }]
}

pub fn legend(ui: &mut Ui, overlay: Overlay) {
    let entry = |ui: &mut Ui, colour: Color32, text: &str| {
        let (rect, _) = ui.allocate_exact_size(vec2(11.0, 11.0), Sense::hover());
        ui.painter().rect_filled(rect, 2.0, colour);
        ui.small(text);
    };
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 1.0);
        ui.spacing_mut().interact_size.y = 14.0;
        match overlay {
            Overlay::Cost => {
                ui.horizontal(|ui| {
                    for (bits, colour) in HEAT.iter() {
                        entry(ui, *colour, &bits.to_string());
                    }
                    ui.small("bits");
                });
            }
            Overlay::Origin => {
                for (name, colour) in ORIGINS.iter() {
                    ui.horizontal(|ui| entry(ui, *colour, name));
                }
            }
        }
    });
}

pub struct PixelMap {
    pub of: (usize, Overlay),
    pub texture: TextureHandle,
    pixels: Vec<PixelTrace>,
}

impl PixelMap {
    /// None if the frame is empty, damaged or too large for a texture.
    pub fn new(context: &Context, frame: Frame, overlay: Overlay) -> Option<Self> {
        let size = [frame.rect().width as usize, frame.rect().height as usize];
        let fits = size.iter().all(|len| (1..=context.input(|input| input.max_texture_side)).contains(len));
        let pixels = fits.then(|| frame.trace().ok())??;
        let colour =
            |pixel: &PixelTrace| if overlay == Overlay::Cost { heat(pixel.bits) } else { kind(pixel.origin).1 };
        let texture = context.load_texture(
            "pixel map",
            ColorImage::new(size, pixels.iter().map(colour).collect()),
            TextureOptions::NEAREST,
        );
        Some(Self { of: (frame.index(), overlay), texture, pixels })
    }

    /// `index` is the pixel's place in the frame's rectangle.
    pub fn describe(&self, open: &OpenPack, index: usize) -> String {
        let PixelTrace { bits, origin } = self.pixels[index];
        let source = match origin {
            Origin::Key { key, x, y } => {
                open.keys.get(key as usize).and_then(|&frame| open.pack.frame(frame)).map(|frame| {
                    format!("copied from {} at {}, {}", frame.name(), frame.rect().x + x, frame.rect().y + y)
                })
            }
            _ => None,
        };
        format!("{bits:.1} bits, {}", source.as_deref().unwrap_or(kind(origin).0))
    }
}
