//! Starling's XML, which Sparrow and Flixel use too.

use std::path::Path;

use roxmltree::{Document, Node};
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::pack::{Point, Rect, Size};
use tabor_formats::text::Text;

use super::description::{Description, Page, Region, Turn, file_beside, frame_name};

pub fn read(path: &Path, text: &Text) -> Result<Description, Diagnostic> {
    text.check_xml_depth()?;
    let document = Document::parse(text.text.trim_start()).map_err(|error| {
        text.error(error.pos().row as usize, Some(error.pos().col as usize), format!("it is not XML: {error}").into())
    })?;
    let root = document.root_element();
    if !root.has_tag_name("TextureAtlas") {
        return Err("it is not a Starling atlas, since it has no <TextureAtlas>".into());
    }
    // Flash exports often name a page that has since been renamed with its description.
    let named = root.attribute("imagePath").map(|image| file_beside(path, image));
    let twin = path.with_extension("png");
    let page = named.filter(|named| named.exists() || !twin.exists()).unwrap_or(twin);

    let mut description =
        Description { pages: vec![Page { path: page, is_premultiplied: false }], ..Description::default() };
    for node in root.children().filter(|node| node.has_tag_name("SubTexture")) {
        let fault = |cause| text.error(document.text_pos_at(node.range().start).row as usize, None, cause);
        let mut region = region(node).map_err(fault)?;
        // Adobe Animate gives the pivot for an animation's first frame only.
        let stem = |region: &Region| region.name.trim_end_matches(|letter: char| letter.is_ascii_digit()).to_owned();
        let before = description.regions.last().filter(|before| stem(before) == stem(&region));
        region.pivot = region.pivot.or(before.and_then(|before| before.pivot));
        description.regions.push(region);
    }
    Ok(description)
}

fn region(node: Node) -> Result<Region, Diagnostic> {
    let number = |name: &str| {
        let parsed = node.attribute(name).map(|value| value.trim().parse::<f64>().map(f64::round));
        parsed.transpose().map_err(|_| Diagnostic::new(format!("`{name}` must be a number")))
    };
    let required = |name: &str| number(name)?.ok_or_else(|| Diagnostic::new(format!("a <SubTexture> needs `{name}`")));
    // The size is as it lies on the page.
    let lying = (required("width")? as u32, required("height")? as u32);
    let is_rotated = node.attribute("rotated").is_some_and(|value| value.eq_ignore_ascii_case("true") || value == "1");
    let (width, height) = if is_rotated { (lying.1, lying.0) } else { lying };
    let canvas =
        number("frameWidth")?.zip(number("frameHeight")?).filter(|&(width, height)| width > 0.0 && height > 0.0);
    let (canvas_width, canvas_height) = canvas.map_or((width, height), |(width, height)| (width as u32, height as u32));
    Ok(Region {
        name: frame_name(node.attribute("name").ok_or("a <SubTexture> needs `name`")?),
        rect: Rect { x: required("x")? as u32, y: required("y")? as u32, width, height },
        turn: if is_rotated { Turn::Clockwise } else { Turn::None },
        offset: Point { x: -number("frameX")?.unwrap_or(0.0) as i32, y: -number("frameY")?.unwrap_or(0.0) as i32 },
        canvas: Size { width: canvas_width, height: canvas_height },
        pivot: number("pivotX")?.zip(number("pivotY")?).map(|(x, y)| Point { x: x as i32, y: y as i32 }),
        ..Region::default()
    })
}
