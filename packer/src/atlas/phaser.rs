//! Phaser's multi-atlas, and the animations that its `load.animation` reads.

use serde_json::{Value, json};
use tabor_formats::pack::Step;

use super::plan::Sequence;
use super::{AtlasPlan, TaborMeta, hash};

pub const ANIMATIONS_ENDING: &str = "anims.json";

pub fn describe(plan: &AtlasPlan) -> Vec<u8> {
    let texture = |page: usize| {
        // Phaser finds a frame on any page, and refuses a name that comes twice.
        let frames = plan.pages[page].frames.iter().filter(|&&frame| plan.home(frame) == page).map(|&frame| {
            let mut entry = hash::entry(plan, frame, page);
            entry["filename"] = plan.frame(frame).key().into();
            entry
        });
        let size = plan.pages[page].size;
        json!({
            "image": plan.image_name(page),
            "format": "RGBA8888",
            "size": { "w": size.width, "h": size.height },
            "scale": plan.options.stated_scale,
            "frames": frames.collect::<Value>(),
        })
    };
    let textures: Value = (0..plan.pages.len()).map(texture).collect();
    let meta = json!({ "app": "Tabor", "version": "1.0", "tabor": TaborMeta::new(plan) });
    format!("{:#}\n", json!({ "textures": textures, "meta": meta })).into_bytes()
}

/// The texture's key is the atlas's name.
pub fn animations(plan: &AtlasPlan) -> Vec<u8> {
    let animation = |sequence: &Sequence| {
        let steps = &sequence.direction.steps;
        let is_even = steps.iter().all(|step| step.milliseconds == steps[0].milliseconds);
        let frame = |step: &Step| {
            let mut frame = json!({ "key": plan.stem, "frame": plan.frame(step.frame).key() });
            // Older versions of Phaser add this to the rate's time, so it is given only where it is needed.
            if !is_even {
                frame["duration"] = step.milliseconds.into();
            }
            frame
        };
        json!({
            "key": sequence.name,
            "type": "frame",
            "frames": steps.iter().map(frame).collect::<Value>(),
            "frameRate": 1000.0 * steps.len() as f64 / sequence.direction.milliseconds() as f64,
            "repeat": if sequence.animation.loops { -1 } else { 0 },
        })
    };
    format!("{:#}\n", json!({ "anims": plan.sequences.iter().map(animation).collect::<Value>() })).into_bytes()
}
