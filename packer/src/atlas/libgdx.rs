//! The atlas as libGDX's `TextureAtlas` reads it. An animation's steps are regions of one name, by index.

use rustc_hash::FxHashSet;
use tabor_formats::diagnostic::Diagnostic;

use super::AtlasPlan;
use crate::Problem;
use crate::layers::{MASK_ENDING, SHADOW_ENDING};
use crate::names::unused;
use crate::styles::percent;

pub const ENDING: &str = "atlas";

/// A line with a colon is a field, and each line is trimmed.
fn spelt(name: &str) -> String {
    name.trim().replace(|letter: char| letter == ':' || letter.is_control(), "_")
}

struct AtlasWriter<'a> {
    plan: &'a AtlasPlan<'a>,
    /// The regions of each page.
    pages: Vec<String>,
    taken: FxHashSet<String>,
    renamed: Vec<(String, String)>,
}

pub fn describe(plan: &AtlasPlan, warnings: &mut Vec<Problem>) -> Result<String, Problem> {
    if spelt(plan.stem) != plan.stem {
        let cause = Diagnostic::new("libGDX cannot read a page's name that has a colon or starts with a space");
        return Err(cause.with_help("choose another output").into());
    }
    let pages = vec![String::new(); plan.pages.len()];
    let mut writer = AtlasWriter { plan, pages, taken: FxHashSet::default(), renamed: Vec::new() };
    for sequence in &plan.sequences {
        let name = writer.name(&sequence.name);
        for (index, step) in sequence.direction.steps.iter().enumerate() {
            let mut fields = format!("duration: {}\nloop: {}\n", step.milliseconds, u8::from(sequence.animation.loops));
            for event in sequence.animation.events.iter().filter(|event| event.step == index) {
                fields += &format!("event_{}: 1\n", spelt(&event.name));
            }
            writer.add_with_layers(&name, Some(index), step.frame, sequence.page, fields);
        }
    }
    for frame in plan.loose_frames() {
        let name = writer.name(&plan.frame(frame).name);
        writer.add_with_layers(&name, None, frame, None, String::new());
    }
    if let [(old, new), others @ ..] = &writer.renamed[..] {
        let more = if others.is_empty() { String::new() } else { format!(", and {} more are renamed", others.len()) };
        warnings.push(Problem::new(format!("for libGDX, {old:?} is called {new:?}{more}")));
    }

    let page = |(number, regions): (usize, &String)| {
        let size = plan.pages[number].size;
        let premultiplied = if plan.options.premultiply { "pma: true\n" } else { "" };
        format!("{}\nsize: {}, {}\n{premultiplied}{regions}", plan.image_name(number), size.width, size.height)
    };
    Ok(writer.pages.iter().enumerate().map(page).collect::<Vec<_>>().join("\n"))
}

impl AtlasWriter<'_> {
    fn name(&mut self, wanted: &str) -> String {
        let plain = Some(spelt(wanted)).filter(|name| !name.is_empty()).unwrap_or("_".into());
        let name = unused(&mut self.taken, plain);
        if name != wanted {
            self.renamed.push((wanted.into(), name.clone()));
        }
        name
    }

    fn add_with_layers(
        &mut self,
        name: &str,
        index: Option<usize>,
        frame: usize,
        page: Option<usize>,
        mut fields: String,
    ) {
        let facts = self.plan.frame(frame);
        // libGDX measures upwards from the bottom.
        let up = |from_top: i32, height: u32| i64::from(facts.canvas.height) - i64::from(from_top) - i64::from(height);
        for marker in facts.markers {
            let size = if marker.is_point() { String::new() } else { format!(", {}, {}", marker.width, marker.height) };
            fields += &format!("marker_{}: {}, {}{size}\n", spelt(&marker.name), marker.x, up(marker.y, marker.height));
        }
        if let Some(centre) = facts.nine_slice() {
            let right = i64::from(facts.canvas.width) - i64::from(centre.x) - i64::from(centre.width);
            fields += &format!("split: {}, {right}, {}, {}\n", centre.x, centre.y, up(centre.y, centre.height));
        }
        self.add(name, index, frame, page, &fields);
        if let Some(mask) = facts.mask {
            self.add(
                &format!("{name}{MASK_ENDING}"),
                index,
                mask,
                page,
                &format!("brightness: {}\n", facts.team_brightness),
            );
        }
        if let Some(shadow) = facts.shadow {
            let opacity = format!("opacity: {}\n", percent(facts.shadow_opacity));
            self.add(&format!("{name}{SHADOW_ENDING}"), index, shadow, page, &opacity);
        }
    }

    /// The region is on `page` if the frame is.
    fn add(&mut self, name: &str, index: Option<usize>, frame: usize, page: Option<usize>, fields: &str) {
        let plan = self.plan;
        let page =
            page.filter(|&page| plan.pages[page].frames.binary_search(&frame).is_ok()).unwrap_or(plan.home(frame));
        let spot = plan.spot(frame, page);
        let frame = plan.frame(frame);
        let rect = frame.rect;
        let canvas = frame.canvas;
        let text = &mut self.pages[page];
        *text += &format!("{name}\n");
        if let Some(index) = index {
            *text += &format!("index: {index}\n");
        }
        *text += &format!("bounds: {}, {}, {}, {}\n", spot.x, spot.y, rect.width, rect.height);
        let below = canvas.height - rect.y - rect.height;
        *text += &format!("offsets: {}, {below}, {}, {}\n", rect.x, canvas.width, canvas.height);
        if spot.is_turned {
            *text += "rotate: true\n";
        }
        if let Some(pivot) = frame.pivot {
            *text += &format!("origin: {}, {}\n", pivot.x, i64::from(canvas.height) - i64::from(pivot.y));
        }
        *text += fields;
    }
}
