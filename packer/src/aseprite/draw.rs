//! Lays a frame's cels over one another.

use std::borrow::Cow;

use image::RgbaImage;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::internal::pack::{MAX_CANVAS_PIXELS, Pixel};

use super::blend::{BlendMode, blend, scale};
use super::read::{AsepriteFile, AsepriteFrame, AsepriteLayer, Cel, TileBits, broken};

/// `drawn` says for each layer whether to draw it.
pub fn frame(file: &AsepriteFile, frame: usize, drawn: &[bool]) -> Result<RgbaImage, Diagnostic> {
    let painter = FramePainter { file, frame: &file.frames[frame], drawn };
    let mut canvas = painter.blank();
    let background = (0..drawn.len()).find(|&layer| drawn[layer] && file.layers[layer].is_background);
    let Some(background) = background else {
        return painter.lay_group(&mut canvas, None).map(|()| canvas);
    };
    // The background comes first, whatever the z-indices say. In it, the clear index is a colour like the others.
    if file.pixel_bytes == 1 {
        for pixel in canvas.pixels_mut() {
            pixel.0 = painter.frame.palette[usize::from(file.clear_index)];
        }
    }
    painter.lay_cel(&mut canvas, background)?;
    if file.blends_groups {
        // The layers above the background are then a group too.
        painter.blend_group(&mut canvas, None, BlendMode::Normal, u8::MAX)?;
    } else {
        painter.lay_group(&mut canvas, None)?;
    }
    Ok(canvas)
}

struct FramePainter<'a> {
    file: &'a AsepriteFile<'a>,
    frame: &'a AsepriteFrame<'a>,
    drawn: &'a [bool],
}

impl FramePainter<'_> {
    fn blank(&self) -> RgbaImage {
        RgbaImage::new(self.file.canvas.width, self.file.canvas.height)
    }

    /// The layers that are drawn together in `group`, from the back. A z-index counts hidden ones too.
    fn layers_in(&self, group: Option<usize>) -> Vec<usize> {
        let layers = &self.file.layers;
        // A layer counts as at the top if its group is not drawn by itself.
        let home = |layer: usize| {
            layers[layer].parent.filter(|&parent| self.file.blends_groups && (self.drawn[parent] || !self.drawn[layer]))
        };
        let mut members: Vec<(i64, usize)> =
            (0..).zip((0..layers.len()).filter(|&layer| home(layer) == group)).collect();
        members.sort_by_key(|(place, layer)| {
            let z_index = self.frame.cels.get(layer).map_or(0, |cel| i64::from(cel.z_index));
            (place + z_index, z_index)
        });
        let members = members.into_iter().map(|(_, layer)| layer);
        members.filter(|&layer| self.drawn[layer] && !layers[layer].is_background).collect()
    }

    fn lay_group(&self, canvas: &mut RgbaImage, group: Option<usize>) -> Result<(), Diagnostic> {
        for index in self.layers_in(group) {
            let layer = &self.file.layers[index];
            if layer.is_group && self.file.blends_groups {
                self.blend_group(canvas, Some(index), layer.mode, layer.opacity)?;
            } else {
                self.lay_cel(canvas, index)?;
            }
        }
        Ok(())
    }

    /// Draws a group by itself, and blends it as one layer.
    fn blend_group(
        &self,
        canvas: &mut RgbaImage,
        group: Option<usize>,
        mode: BlendMode,
        opacity: u8,
    ) -> Result<(), Diagnostic> {
        let mut flattened = self.blank();
        self.lay_group(&mut flattened, group)?;
        for (under, over) in canvas.pixels_mut().zip(flattened.pixels()) {
            under.0 = blend(under.0, over.0, mode, opacity);
        }
        Ok(())
    }

    fn lay_cel(&self, canvas: &mut RgbaImage, layer: usize) -> Result<(), Diagnostic> {
        match self.frame.cels.get(&layer) {
            Some(cel) => lay(canvas, self.file, &self.frame.palette, &self.file.layers[layer], cel),
            None => Ok(()),
        }
    }
}

/// `count` things of `bytes` each.
fn unpack(data: &[u8], is_compressed: bool, count: usize, bytes: usize) -> Result<Cow<'_, [u8]>, Diagnostic> {
    if count as u64 > MAX_CANVAS_PIXELS {
        return Err(Diagnostic::new("a cel or a tileset is larger than 8192x8192 in area").with_help("crop it"));
    }
    let inflate = || decompress_to_vec_zlib_with_limit(data, count * bytes).ok().map(Cow::Owned);
    let data = if is_compressed { inflate() } else { Some(Cow::Borrowed(data)) };
    data.filter(|data| data.len() >= count * bytes).ok_or_else(|| broken("some pixels do not unpack"))
}

fn lay(
    canvas: &mut RgbaImage,
    file: &AsepriteFile,
    palette: &[Pixel; 256],
    layer: &AsepriteLayer,
    cel: &Cel,
) -> Result<(), Diagnostic> {
    let colour = |pixels: &[u8], index: usize| match pixels[index * file.pixel_bytes..][..file.pixel_bytes] {
        [index] if index == file.clear_index => [0; 4],
        [index] => palette[usize::from(index)],
        [grey, alpha] => [grey, grey, grey, alpha],
        ref rgba => rgba.try_into().unwrap_or_default(),
    };
    let opacity = scale(layer.opacity.into(), cel.opacity.into()) as u8;
    let mut paint = |width: usize, height: usize, pixel: &dyn Fn(usize, usize) -> Pixel| {
        let on_canvas =
            |at: i32, len: usize, side: u32| i64::from(at).max(0)..(i64::from(at) + len as i64).min(side.into());
        for y in on_canvas(cel.at.y, height, canvas.height()) {
            for x in on_canvas(cel.at.x, width, canvas.width()) {
                let over = pixel((x - i64::from(cel.at.x)) as usize, (y - i64::from(cel.at.y)) as usize);
                let under = &mut canvas[(x as u32, y as u32)].0;
                *under = blend(*under, over, layer.mode, opacity);
            }
        }
    };
    let (width, height) = (cel.size.width as usize, cel.size.height as usize);
    let Some(bits) = cel.tiles else {
        let pixels = unpack(cel.data, cel.is_compressed, cel.size.pixels(), file.pixel_bytes)?;
        paint(width, height, &|x, y| colour(&pixels, y * width + x));
        return Ok(());
    };
    let tileset = layer.tileset.and_then(|id| file.tilesets.get(&id)).ok_or_else(|| broken("a tileset is missing"))?;
    let data = tileset
        .data
        .ok_or_else(|| Diagnostic::new("its tileset is in another file").with_help("embed it and save again"))?;
    let pixels = unpack(data, true, tileset.tiles.saturating_mul(tileset.size.pixels()), file.pixel_bytes)?;
    let tiles = unpack(cel.data, true, cel.size.pixels(), bits.bytes)?;
    let across = tileset.size.width as usize;
    let down = tileset.size.height as usize;
    paint(width * across, height * down, &|x, y| {
        let tile = &tiles[(y / down * width + x / across) * bits.bytes..][..bits.bytes];
        let tile = tile.iter().rev().fold(0, |tile, &byte| tile << 8 | u32::from(byte));
        let number = (tile & bits.number) as usize;
        let (x, y) = flip(bits, tile, (x % across, y % down), (across, down));
        let exists = number < tileset.tiles && x < across && y < down;
        if exists { colour(&pixels, (number * down + y) * across + x) } else { [0; 4] }
    });
    Ok(())
}

/// The pixel of the stored tile that shows at (`x`, `y`).
fn flip(bits: TileBits, tile: u32, (x, y): (usize, usize), (width, height): (usize, usize)) -> (usize, usize) {
    let x = if tile & bits.flip_x != 0 { width - 1 - x } else { x };
    let y = if tile & bits.flip_y != 0 { height - 1 - y } else { y };
    if tile & bits.flip_diagonal != 0 { (y, x) } else { (x, y) }
}
