//! Cuts a picture down to the part that is not clear.

use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::internal::pack::{MAX_SIDE, Pixel, canvas_fits, name_fault};
use tabor_formats::pack::{Point, Rect, Size};

use crate::image::Image;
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
    pub(crate) is_declared_mirror: bool,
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

        let counts = u32::from_le_bytes(if options.keep_hidden { [255; 4] } else { [0, 0, 0, 255] });
        let is_kept = |pixel: &Pixel| u32::from_le_bytes(*pixel) & counts != 0;
        let rows = rgba.as_chunks().0.chunks_exact(canvas.width as usize);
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
        Ok(Self {
            name,
            canvas,
            x: left as u32,
            y: top as u32,
            image: Image { size, pixels },
            pivot: None,
            recipe: 0,
            mask: None,
            shadow: None,
            is_layer: false,
            is_declared_mirror: false,
        })
    }

    pub(crate) fn rect(&self) -> Rect {
        Rect { x: self.x, y: self.y, width: self.image.size.width, height: self.image.size.height }
    }
}
