//! libGDX's `.atlas` text, in its older and its newer form. Spine writes it too.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::pack::{Marker, Point, Rect, Size};
use tabor_formats::text::Text;

use super::description::{Description, Page, Region, Turn, file_beside, frame_name};
use crate::atlas::NINE_SLICE;

const REGION_FIELDS: [&str; 10] =
    ["bounds", "xy", "size", "offsets", "offset", "orig", "rotate", "index", "split", "origin"];

/// A page or a region: a name on a line of its own, and the fields below it.
struct Block<'a> {
    name: &'a str,
    is_page: bool,
    fields: BTreeMap<&'a str, &'a str>,
}

fn blocks(text: &str) -> Vec<Block<'_>> {
    let mut blocks: Vec<Block> = Vec::new();
    let mut follows_gap = true;
    for line in text.lines().map(str::trim) {
        match (line.split_once(':'), blocks.last_mut()) {
            _ if line.is_empty() => follows_gap = true,
            (Some((field, values)), Some(block)) => _ = block.fields.insert(field.trim(), values.trim()),
            // libGDX itself passes over fields before the first page.
            (Some(_), None) => {}
            (None, _) => {
                blocks.push(Block { name: line, is_page: std::mem::take(&mut follows_gap), fields: BTreeMap::new() })
            }
        }
    }
    blocks
}

impl Block<'_> {
    fn numbers<const N: usize>(&self, field: &str, text: &Text) -> Result<Option<[i32; N]>, Diagnostic> {
        let Some(values) = self.fields.get(field) else { return Ok(None) };
        let numbers: Option<Vec<i32>> = values.split(',').map(|value| value.trim().parse().ok()).collect();
        let numbers = numbers.and_then(|numbers| numbers.try_into().ok());
        numbers.map(Some).ok_or_else(|| text.error_at(values, format!("`{field}` needs {N} whole numbers")))
    }

    /// Four numbers that the older form gives as two fields.
    fn four(&self, field: &str, older: [&str; 2], text: &Text) -> Result<[Option<[i32; 2]>; 2], Diagnostic> {
        match self.numbers(field, text)? {
            Some([a, b, c, d]) => Ok([Some([a, b]), Some([c, d])]),
            None => Ok([self.numbers(older[0], text)?, self.numbers(older[1], text)?]),
        }
    }

    fn region(&self, page: usize, text: &Text) -> Result<Region, Diagnostic> {
        let fault = |cause: &str| text.error_at(self.name, format!("frame {:?}: {cause}", self.name));
        let unsigned = |pair: [i32; 2]| u32::try_from(pair[0]).ok().zip(u32::try_from(pair[1]).ok());
        let [corner, size] = self.four("bounds", ["xy", "size"], text)?.map(|pair| pair.and_then(unsigned));
        let ((x, y), (width, height)) =
            corner.zip(size).ok_or_else(|| fault("it needs `bounds`, or `xy` and `size`"))?;
        let [offset, canvas] = self.four("offsets", ["offset", "orig"], text)?;
        let [left, bottom] = offset.unwrap_or_default();
        let (canvas_width, canvas_height) =
            canvas.and_then(unsigned).filter(|&size| size != (0, 0)).unwrap_or((width, height));
        // libGDX measures upwards from the bottom.
        let from_top = |up: i32| (canvas_height as i32).saturating_sub(up);
        let turn = match self.fields.get("rotate").map(|value| value.to_lowercase()).as_deref() {
            None | Some("false" | "0") => Turn::None,
            Some("true" | "90") => Turn::Anticlockwise,
            Some("180") => Turn::Half,
            Some("270") => Turn::Clockwise,
            Some(_) => return Err(fault("it can be rotated only by right angles")),
        };
        let nine_slice = self.numbers("split", text)?.map(|[left, right, top, bottom]| {
            let between = |whole: u32, start: i32, end: i32| whole.saturating_sub_signed(start.saturating_add(end));
            Marker::new(NINE_SLICE, (left, top), (between(width, left, right), between(height, top, bottom)))
        });
        let name = frame_name(self.name);
        Ok(Region {
            name: match self.numbers("index", text)? {
                Some([index]) if index >= 0 => format!("{name}_{index}"),
                _ => name,
            },
            page,
            rect: Rect { x, y, width, height },
            turn,
            offset: Point { x: left, y: from_top(bottom).saturating_sub_unsigned(height) },
            canvas: Size { width: canvas_width, height: canvas_height },
            pivot: self.numbers("origin", text)?.map(|[x, up]| Point { x, y: from_top(up) }),
            markers: nine_slice.into_iter().collect(),
            ..Region::default()
        })
    }
}

pub fn read(path: &Path, text: &Text) -> Result<Description, Diagnostic> {
    let mut description = Description::default();
    let mut unread: BTreeSet<&str> = BTreeSet::new();
    for block in blocks(&text.text) {
        if block.is_page {
            let is_premultiplied = block.fields.get("pma") == Some(&"true");
            description.pages.push(Page { path: file_beside(path, block.name), is_premultiplied });
        } else {
            description.regions.push(block.region(description.pages.len() - 1, text)?);
            unread.extend(block.fields.keys().filter(|field| !REGION_FIELDS.contains(field)));
        }
    }
    if !unread.is_empty() {
        let fields: Vec<&str> = unread.into_iter().collect();
        description.warnings.push(format!("these fields of its frames are not read: {}", fields.join(", ")).into());
    }
    Ok(description)
}
