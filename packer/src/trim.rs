//! Cuts a picture down to the part that is not clear.

use std::sync::Arc;

use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::internal::pack::{MAX_SIDE, Pixel, canvas_fits, name_fault};
use tabor_formats::pack::{Marker, Point, Rect, Size};

use crate::image::Image;
use crate::styles::StyleFields;
use crate::{Options, Problem};

/// A named and trimmed picture, ready to become a frame of a pack.
#[derive(Clone, Debug)]
pub struct Picture {
    pub(crate) name: String,
    pub(crate) canvas: Size,
    pub(crate) x: u32,
    pub(crate) y: u32,
    pub(crate) image: Image,
    pub(crate) pivot: Option<Point>,
    /// Its recipe's place in the list of them.
    pub(crate) recipe: usize,
    /// Its layers' places among the pictures.
    pub(crate) mask: Option<usize>,
    pub(crate) shadow: Option<usize>,
    pub(crate) is_layer: bool,
    /// The picture that a recipe declares it a mirror image of.
    pub(crate) mirror_of: Option<usize>,
    /// In order of name.
    pub(crate) markers: Vec<Marker>,
    /// Where it differs from its recipe.
    pub(crate) style: Option<Arc<StyleFields>>,
}

pub(crate) fn check_canvas(Size { width, height }: Size) -> Result<(), Diagnostic> {
    if canvas_fits(width, height) {
        return Ok(());
    }
    Err(Diagnostic::new(format!(
        "it is {width}x{height}, and a frame must be 1 to {MAX_SIDE} pixels a side and at most 8192x8192 in area"
    )))
}

impl Picture {
    /// Trims `rgba`: the rows of `canvas` from the top, four bytes a pixel, alpha straight.
    /// `name` is a relative path with `/` between its parts and no extension.
    pub fn new(name: impl Into<String>, canvas: Size, rgba: &[u8], options: &Options) -> Result<Self, Problem> {
        let name: String = name.into();
        let fault = |cause: Diagnostic| Problem::new(cause.context(format!("frame {name:?}")));
        check_canvas(canvas).map_err(fault)?;
        if let Some(cause) = name_fault(&name) {
            return Err(fault(cause.into()));
        }
        if rgba.len() != canvas.rgba_bytes() {
            return Err(fault(format!("its canvas takes {} bytes, not {}", canvas.rgba_bytes(), rgba.len()).into()));
        }

        let whole = Rect { x: 0, y: 0, width: canvas.width, height: canvas.height };
        Ok(Self::trimmed(name, canvas, whole, rgba.as_chunks().0, options.keep_hidden))
    }

    /// Trims `pixels`, which fill `part` of the canvas. The rest of the canvas is clear.
    pub(crate) fn trimmed(name: String, canvas: Size, part: Rect, pixels: &[Pixel], keep_hidden: bool) -> Self {
        let counts = u32::from_le_bytes(if keep_hidden { [255; 4] } else { [0, 0, 0, 255] });
        let is_kept = |pixel: &Pixel| u32::from_le_bytes(*pixel) & counts != 0;
        let rows = pixels.chunks_exact(part.width.max(1) as usize);
        let mut left = usize::MAX;
        let mut top = usize::MAX;
        let mut right = 0;
        let mut bottom = 0;
        for (y, row) in rows.clone().enumerate() {
            if let (Some(first), Some(last)) = (row.iter().position(is_kept), row.iter().rposition(is_kept)) {
                left = left.min(first);
                top = top.min(y);
                right = right.max(last + 1);
                bottom = y + 1;
            }
        }
        left = left.min(right);
        top = top.min(bottom);

        let size = Size { width: (right - left) as u32, height: (bottom - top) as u32 };
        let mut pixels = Vec::with_capacity(size.pixels());
        for row in rows.take(bottom).skip(top) {
            pixels.extend(row[left..right].iter().map(|pixel| if is_kept(pixel) { *pixel } else { [0; 4] }));
        }
        let (x, y) = if pixels.is_empty() { (0, 0) } else { (part.x + left as u32, part.y + top as u32) };
        Self::placed(name, canvas, (x, y), Image::new(size, pixels))
    }

    /// For an image that is trimmed already.
    pub(crate) fn placed(name: String, canvas: Size, (x, y): (u32, u32), image: Image) -> Self {
        Self {
            name,
            canvas,
            x,
            y,
            image,
            pivot: None,
            recipe: 0,
            mask: None,
            shadow: None,
            is_layer: false,
            mirror_of: None,
            markers: Vec::new(),
            style: None,
        }
    }

    /// Takes another's canvas and pixels.
    pub(crate) fn redraw(&mut self, like: Self) {
        self.canvas = like.canvas;
        self.x = like.x;
        self.y = like.y;
        self.image = like.image;
    }

    /// Adds a marker, in place of any of its name.
    pub(crate) fn mark(&mut self, marker: Marker) {
        match self.markers.binary_search_by(|other| other.name.cmp(&marker.name)) {
            Ok(place) => self.markers[place] = marker,
            Err(place) => self.markers.insert(place, marker),
        }
    }

    pub(crate) fn rect(&self) -> Rect {
        Rect { x: self.x, y: self.y, width: self.image.size.width, height: self.image.size.height }
    }
}
