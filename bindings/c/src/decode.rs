//! Decoding a frame into the caller's memory.

use std::cell::Cell;

use tabor_formats::pack::{Frame, Rect};

use crate::arguments::{output_array, required};
use crate::pack::TaborPack;
use crate::status::{Failure, TABOR_BAD_ARGUMENT, TABOR_SHORT_BUFFER, status};

/// A flag of `tabor_pack_decode`: multiply red, green and blue by alpha.
pub const TABOR_PREMULTIPLY: u32 = 1;
/// A flag of `tabor_pack_decode`: paint the team's parts in `team_colour`, and keep their shading.
pub const TABOR_TEAM_COLOUR: u32 = 2;
/// A flag of `tabor_pack_decode`: write the whole canvas, and not only the trimmed frame.
pub const TABOR_WHOLE_CANVAS: u32 = 4;

/// A thread keeps its scratch buffer between calls, unless it has grown past this.
const MAX_KEPT_SCRATCH_BYTES: usize = 4 << 20;

thread_local! {
    static SCRATCH: Cell<Vec<u8>> = const { Cell::new(Vec::new()) };
}

/// Decodes a frame as rows of red, green, blue and alpha bytes, from the top. With no `flags`, that is the trimmed
/// frame with straight alpha. `team_colour` is 0xRRGGBB.
///
/// `stride` is the number of bytes from one row's start to the next, or 0 if the rows have no gaps. The gaps are left
/// as they are, and the last row needs none, so `rgba` may point into a locked texture or an atlas.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabor_pack_decode(
    pack: Option<&TaborPack>,
    frame: usize,
    flags: u32,
    team_colour: u32,
    rgba: *mut u8,
    length: usize,
    stride: usize,
) -> i32 {
    status(|| {
        let frame = required(pack, "pack")?.frame(frame)?;
        let decoding = Decoding::new(frame, flags, team_colour, stride)?;
        let needed = decoding.needed_bytes();
        if length < needed {
            let message = format!("the buffer holds {length} bytes and the frame needs {needed}");
            return Err(Failure::new(TABOR_SHORT_BUFFER, message));
        }
        // SAFETY: the caller has `length` bytes there. The decoders write each byte before they read it.
        let out = unsafe { output_array(rgba, needed, "rgba")?.assume_init_mut() };
        decoding.run(out)
    })
}

/// Decodes a frame's whole canvas, with straight alpha and no gaps. It needs 4 * canvas_width * canvas_height bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabor_pack_decode_canvas(
    pack: Option<&TaborPack>,
    frame: usize,
    rgba: *mut u8,
    length: usize,
) -> i32 {
    // SAFETY: the caller's buffer is passed on as it is.
    unsafe { tabor_pack_decode(pack, frame, TABOR_WHOLE_CANVAS, 0, rgba, length, 0) }
}

struct Decoding<'a> {
    frame: Frame<'a>,
    team: Option<[u8; 3]>,
    premultiplies: bool,
    /// The part of the canvas that is written.
    area: Rect,
    stride: usize,
}

impl<'a> Decoding<'a> {
    fn new(frame: Frame<'a>, flags: u32, team_colour: u32, stride: usize) -> Result<Self, Failure> {
        if flags & !(TABOR_PREMULTIPLY | TABOR_TEAM_COLOUR | TABOR_WHOLE_CANVAS) != 0 {
            return Err(Failure::new(TABOR_BAD_ARGUMENT, format!("`flags` is {flags}, which has an unknown flag")));
        }
        let canvas = Rect { x: 0, y: 0, width: frame.canvas().width, height: frame.canvas().height };
        let area = if flags & TABOR_WHOLE_CANVAS != 0 { canvas } else { frame.rect() };
        let row_bytes = area.width as usize * 4;
        if (1..row_bytes).contains(&stride) {
            let message = format!("`stride` is {stride} and a row takes {row_bytes} bytes");
            return Err(Failure::new(TABOR_BAD_ARGUMENT, message));
        }
        let [_, team @ ..] = team_colour.to_be_bytes();
        Ok(Self {
            frame,
            team: (flags & TABOR_TEAM_COLOUR != 0).then_some(team),
            premultiplies: flags & TABOR_PREMULTIPLY != 0,
            area,
            stride: stride.max(row_bytes),
        })
    }

    fn row_bytes(&self) -> usize {
        self.area.width as usize * 4
    }

    fn needed_bytes(&self) -> usize {
        match self.area.height as usize {
            0 => 0,
            rows => self.stride.saturating_mul(rows - 1).saturating_add(self.row_bytes()),
        }
    }

    fn run(&self, out: &mut [u8]) -> Result<(), Failure> {
        if out.is_empty() {
            return Ok(());
        }
        let is_in_place = self.area == self.frame.rect() && self.stride == self.row_bytes();
        let bytes_of = |frame: Frame| frame.rect().size().rgba_bytes();
        let mask_bytes = self.team.and(self.frame.team_mask()).map_or(0, bytes_of);
        if is_in_place {
            return with_scratch(mask_bytes, |mask| self.decode(out, mask));
        }
        with_scratch(mask_bytes + bytes_of(self.frame), |scratch| {
            let (mask, pixels) = scratch.split_at_mut(mask_bytes);
            self.decode(pixels, mask)?;
            self.copy_rows(pixels, out);
            Ok(())
        })
    }

    fn decode(&self, pixels: &mut [u8], mask: &mut [u8]) -> Result<(), Failure> {
        let pixels = match self.team {
            Some(team) => self.frame.decode_team(team, pixels, mask)?,
            None => self.frame.decode(pixels)?,
        };
        if self.premultiplies {
            for [colour @ .., alpha] in pixels.as_chunks_mut::<4>().0 {
                *colour = colour.map(|channel| ((u16::from(channel) * u16::from(*alpha) + 127) / 255) as u8);
            }
        }
        Ok(())
    }

    fn copy_rows(&self, pixels: &[u8], out: &mut [u8]) {
        let rect = self.frame.rect();
        if self.area != rect {
            for row in out.chunks_mut(self.stride) {
                row[..self.row_bytes()].fill(0);
            }
        }
        if pixels.is_empty() {
            return;
        }
        let left = (rect.x - self.area.x) as usize * 4;
        let rows = out.chunks_mut(self.stride).skip((rect.y - self.area.y) as usize);
        for (row, source) in rows.zip(pixels.chunks(rect.width as usize * 4)) {
            row[left..][..source.len()].copy_from_slice(source);
        }
    }
}

fn with_scratch<R>(bytes: usize, work: impl FnOnce(&mut [u8]) -> R) -> R {
    if bytes == 0 {
        return work(&mut []);
    }
    let mut scratch = SCRATCH.take();
    scratch.resize(scratch.len().max(bytes), 0);
    let result = work(&mut scratch[..bytes]);
    if scratch.len() <= MAX_KEPT_SCRATCH_BYTES {
        SCRATCH.set(scratch);
    }
    result
}
