//! Contact sheets: many frames on one picture, in titled rows.

use image::{GenericImage, Pixel, Rgba, RgbaImage, imageops};
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::pack::{Frame, Pack, Point};

use crate::diff::Diff;
use crate::extent::Extent;
use crate::pack::loose_frames;

const MAX_SIDE: u32 = 16_384;
/// The sheet is this wide, or wider if that brings it nearer to a square.
const DEFAULT_WIDTH: u32 = 1400;
/// Larger frames are scaled down.
const MAX_CELL: u32 = 256;
const GAP: u32 = 6;
const LINE: u32 = 18;
const LETTER: u32 = get_raster_width(FontWeight::Regular, RasterHeight::Size16) as u32;
const MAX_CAPTION: usize = 24;
const PAPER: Rgba<u8> = Rgba([35, 38, 44, 255]);
const GROUND: Rgba<u8> = Rgba([126, 136, 120, 255]);
const TITLE: [u8; 3] = [240, 178, 70];
const CAPTION: [u8; 3] = [200; 3];

/// Frames that share one size of cell, each with its caption.
struct FrameStrip<'a> {
    title: String,
    frames: Vec<(String, Frame<'a>)>,
}

pub struct ContactSheet<'a>(Vec<FrameStrip<'a>>);

impl<'a> ContactSheet<'a> {
    /// A strip for each direction of each animation, and then the other frames.
    pub fn of_pack(pack: &'a Pack) -> Self {
        let mut strips = Vec::new();
        for animation in pack.animations() {
            for direction in &animation.directions {
                let frames = direction.steps.iter().filter_map(|step| pack.frame(step.frame));
                let frames = frames.enumerate().map(|(step, frame)| (step.to_string(), frame)).collect();
                strips.push(FrameStrip {
                    title: format!("{} {}", animation.name, direction.name).trim().to_owned(),
                    frames,
                });
            }
        }
        strips.extend(
            loose_frames(pack)
                .map(|frame| FrameStrip { title: frame.name().into(), frames: vec![(String::new(), frame)] }),
        );
        Self(strips)
    }

    /// Each frame that differs, before and after.
    pub fn of_diff(diff: &Diff, old: &'a Pack, new: &'a Pack) -> Self {
        let strip = |name: &String| {
            let sides = [("old", old), ("new", new)].into_iter();
            FrameStrip {
                title: name.clone(),
                frames: sides.filter_map(|(side, pack)| Some((side.into(), pack.find(name)?))).collect(),
            }
        };
        Self(
            diff.changed.iter().map(|change| &change.name).chain(&diff.added).chain(&diff.removed).map(strip).collect(),
        )
    }

    pub fn png(&self, team: Option<[u8; 3]>) -> Result<Vec<u8>, Diagnostic> {
        let fitting = [MAX_CELL, MAX_CELL / 4, MAX_CELL / 16].into_iter().map(|largest| self.lay_out(largest));
        let mut fitting = fitting.filter(|(_, size)| size.iter().all(|&side| side <= MAX_SIDE));
        let (blocks, [width, height]) = fitting
            .next()
            .ok_or_else(|| Diagnostic::new("there are too many frames for one picture").with_help("use --window"))?;
        let mut sheet = RgbaImage::from_pixel(width, height, PAPER);
        for (strip, block) in self.0.iter().zip(blocks) {
            write(&mut sheet, block.at, &strip.title, block.size[0], TITLE);
            for ((caption, frame), place) in strip.frames.iter().zip(0..) {
                let [x, y] = [
                    block.at[0] + place % block.columns * block.pitch[0],
                    block.at[1] + LINE + place / block.columns * block.pitch[1],
                ];
                sheet.copy_from(&block.draw(*frame, team)?, x, y).map_err(Diagnostic::new)?;
                write(&mut sheet, [x, y + block.cell[1]], caption, block.pitch[0], CAPTION);
            }
        }
        let mut png = std::io::Cursor::new(Vec::new());
        sheet.write_to(&mut png, image::ImageFormat::Png).map_err(Diagnostic::new)?;
        Ok(png.into_inner())
    }

    /// Sets the strips down like words on a page.
    fn lay_out(&self, largest: u32) -> (Vec<StripLayout>, [u32; 2]) {
        let area: u64 = self
            .0
            .iter()
            .map(|strip| StripLayout::new(strip, largest, DEFAULT_WIDTH).size.map(u64::from).iter().product::<u64>())
            .sum();
        let room = DEFAULT_WIDTH.max(area.isqrt() as u32);
        let mut at = [GAP; 2];
        let mut size = [2 * GAP; 2];
        let place = |strip: &FrameStrip| {
            let block = StripLayout::new(strip, largest, room);
            if at[0] + block.size[0] > room && at[0] > GAP {
                at = [GAP, size[1]];
            }
            let block = StripLayout { at, ..block };
            size = [0, 1].map(|i| size[i].max(at[i] + block.size[i] + GAP));
            at[0] += block.size[0] + 2 * GAP;
            block
        };
        (self.0.iter().map(place).collect(), size)
    }
}

/// A strip's place on the sheet.
struct StripLayout {
    extent: Extent,
    cell: [u32; 2],
    pitch: [u32; 2],
    columns: u32,
    at: [u32; 2],
    size: [u32; 2],
}

impl StripLayout {
    fn new(strip: &FrameStrip, largest: u32, room: u32) -> Self {
        let extent = Extent::of_pixels(strip.frames.iter().map(|(_, frame)| *frame)).grown(2);
        let shrink = extent.size()[0].max(extent.size()[1]).div_ceil(largest);
        let cell = extent.size().map(|len| len.div_ceil(shrink));
        let caption = strip.frames.iter().map(|(caption, _)| caption.len() as u32).max().unwrap_or(0);
        let pitch = [cell[0].max(caption * LETTER) + GAP / 2, cell[1] + if caption > 0 { LINE } else { 0 }];
        let count = strip.frames.len() as u32;
        let title = strip.title.chars().count().min(MAX_CAPTION) as u32;
        let columns = count.min(room / pitch[0]).max(1);
        let size = [(columns * pitch[0]).max(title * LETTER), LINE + count.div_ceil(columns) * pitch[1]];
        Self { extent, cell, pitch, columns, at: [0; 2], size }
    }

    fn draw(&self, frame: Frame, team: Option<[u8; 3]>) -> Result<RgbaImage, Diagnostic> {
        let [width, height] = self.extent.size();
        let pivot = frame.pivot_or_centre();
        let mut image = RgbaImage::from_pixel(width.min(MAX_SIDE), height.min(MAX_SIDE), GROUND);
        let corner = Point {
            x: (-self.extent.min[0] - i64::from(pivot.x)) as i32,
            y: (-self.extent.min[1] - i64::from(pivot.y)) as i32,
        };
        tabor_packer::compose(&mut image, corner, frame, team).map_err(Diagnostic::from)?;
        Ok(if self.cell == [width, height] { image } else { imageops::thumbnail(&image, self.cell[0], self.cell[1]) })
    }
}

/// A text that is too long loses its start, since names differ most at their ends.
fn write(sheet: &mut RgbaImage, [left, top]: [u32; 2], text: &str, width: u32, [red, green, blue]: [u8; 3]) {
    let excess = text.chars().count().saturating_sub((width / LETTER) as usize);
    let letters =
        text.chars().skip(excess).enumerate().map(|(place, letter)| if excess > 0 && place < 2 { '.' } else { letter });
    let raster = |letter| get_raster(letter, FontWeight::Regular, RasterHeight::Size16);
    for (letter, left) in
        letters.filter_map(|letter| raster(letter).or(raster('?'))).zip((left..).step_by(LETTER as usize))
    {
        for (row, y) in letter.rows().zip(top..) {
            for (&ink, x) in row.iter().zip(left..) {
                let pixel = &mut sheet[(x, y)];
                pixel.blend(&Rgba([red, green, blue, ink]));
                pixel[3] = 255;
            }
        }
    }
}
