//! A page's description in the "JSON (Hash)" form of TexturePacker, which Phaser and PixiJS load.

use serde_json::{Map, Value, json};
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::pack::{Direction, Frame};

use super::AtlasPlan;
use super::layout::size_of;
use crate::Problem;
use crate::animate::sequences;

fn key(frame: Frame) -> String {
    format!("{}.png", frame.name())
}

/// The page that holds all of an animation's frames, if one does.
fn page_of(plan: &AtlasPlan, direction: &Direction) -> Option<usize> {
    let mut pages = direction.steps.iter().map(|step| plan.layout.place(plan.frames[step.frame]).page);
    pages.next().filter(|&first| pages.all(|page| page == first))
}

pub fn describe(plan: &AtlasPlan, page: usize, image: &str) -> Vec<u8> {
    let entry = |&frame: &Frame| {
        let spot = plan.layout.place(frame).spot;
        let size = size_of(frame);
        let rect = frame.rect();
        let canvas = frame.canvas();
        let mut entry = json!({
            // The size is that before any turn.
            "frame": { "x": spot.x, "y": spot.y, "w": size.width, "h": size.height },
            "rotated": spot.is_turned,
            "trimmed": size != canvas,
            "spriteSourceSize": { "x": rect.x, "y": rect.y, "w": size.width, "h": size.height },
            "sourceSize": { "w": canvas.width, "h": canvas.height },
        });
        if let Some(pivot) = frame.pivot() {
            let share = |at: i32, of: u32| f64::from(at) / f64::from(of);
            // Phaser reads either name, PixiJS only the second.
            entry["pivot"] = json!({ "x": share(pivot.x, canvas.width), "y": share(pivot.y, canvas.height) });
            entry["anchor"] = entry["pivot"].clone();
        }
        (key(frame), entry)
    };
    let frames: Map<String, Value> =
        plan.frames.iter().filter(|&&frame| plan.layout.place(frame).page == page).map(entry).collect();
    let whole = sequences(plan.animations).filter(|(_, _, direction)| page_of(plan, direction) == Some(page));
    let keys = |direction: &Direction| direction.steps.iter().map(|step| key(plan.frames[step.frame])).collect();
    let animations: Map<String, Value> = whole.map(|(name, _, direction)| (name, keys(direction))).collect();
    let size = plan.layout.pages[page];
    let mut meta = json!({ "app": "Tabor", "version": "1.0", "image": image, "format": "RGBA8888", "size": { "w": size.width, "h": size.height }, "scale": "1" });
    if page == 0 && plan.stems.len() > 1 {
        meta["related_multi_packs"] = plan.stems[1..].iter().map(|stem| format!("{stem}.json")).collect();
    }
    format!("{:#}\n", json!({ "frames": frames, "animations": animations, "meta": meta })).into_bytes()
}

/// Engines look an animation's frames up on its own page only.
pub fn split_animations(plan: &AtlasPlan) -> Option<Problem> {
    let mut split = sequences(plan.animations).filter(|(_, _, direction)| page_of(plan, direction).is_none());
    let (first, ..) = split.next()?;
    let advice = "allow a larger size, or look their frames up by name";
    Some(Problem::new(
        Diagnostic::new(format!(
            "the JSON leaves out {first:?} and {} more animations that lie on several pages",
            split.count()
        ))
        .with_help(advice),
    ))
}
