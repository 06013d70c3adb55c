//! A page's description in the "JSON (Hash)" form of TexturePacker, which PixiJS loads.

use serde_json::{Map, Value, json};
use tabor_formats::pack::Marker;

use super::plan::Sequence;
use super::{AtlasPlan, TaborMeta};

/// A byte as a share of 255, to as many places as tell bytes apart.
pub fn share_of_255(value: u8) -> f64 {
    (f64::from(value) / 255.0 * 1000.0).round() / 1000.0
}

fn area(marker: &Marker) -> Value {
    let Marker { x, y, width, height, .. } = marker;
    if marker.is_point() { json!({ "x": x, "y": y }) } else { json!({ "x": x, "y": y, "w": width, "h": height }) }
}

/// A frame's entry. Phaser's multi-atlas has the same.
pub fn entry(plan: &AtlasPlan, frame: usize, page: usize) -> Value {
    let spot = plan.spot(frame, page);
    let frame = plan.frame(frame);
    let rect = frame.rect;
    let canvas = frame.canvas;
    let mut entry = json!({
        // The size is that before any turn.
        "frame": { "x": spot.x, "y": spot.y, "w": rect.width, "h": rect.height },
        "rotated": spot.is_turned,
        "trimmed": rect.size() != canvas,
        "spriteSourceSize": { "x": rect.x, "y": rect.y, "w": rect.width, "h": rect.height },
        "sourceSize": { "w": canvas.width, "h": canvas.height },
    });
    if let Some(pivot) = frame.pivot {
        let share = |at: i32, of: u32| f64::from(at) / f64::from(of);
        // Phaser reads either name, PixiJS only the second.
        entry["pivot"] = json!({ "x": share(pivot.x, canvas.width), "y": share(pivot.y, canvas.height) });
        entry["anchor"] = entry["pivot"].clone();
    }
    if let Some(mask) = frame.mask {
        entry["mask"] = plan.frame(mask).key().into();
        entry["teamBrightness"] = share_of_255(frame.team_brightness).into();
    }
    if let Some(shadow) = frame.shadow {
        entry["shadow"] = plan.frame(shadow).key().into();
        entry["shadowOpacity"] = (f64::from(crate::styles::percent(frame.shadow_opacity)) / 100.0).into();
    }
    if !frame.markers.is_empty() {
        entry["markers"] = frame.markers.iter().map(|marker| (marker.name.clone(), area(marker))).collect();
    }
    if let Some(centre) = frame.nine_slice() {
        let rest = |whole: u32, start: i32, length: u32| i64::from(whole) - i64::from(start) - i64::from(length);
        let right = rest(canvas.width, centre.x, centre.width);
        let bottom = rest(canvas.height, centre.y, centre.height);
        // The first is for PixiJS, and the second for Phaser.
        entry["borders"] = json!({ "left": centre.x, "top": centre.y, "right": right, "bottom": bottom });
        entry["scale9Borders"] = area(centre);
    }
    entry
}

pub fn describe(plan: &AtlasPlan, page: usize) -> Vec<u8> {
    let keyed = |&frame: &usize| (plan.frame(frame).key(), entry(plan, frame, page));
    let frames: Map<String, Value> = plan.pages[page].frames.iter().map(keyed).collect();
    // PixiJS looks these up on their own page only.
    let whole = plan.sequences.iter().filter(|sequence| sequence.page == Some(page));
    let keys = |sequence: &Sequence| sequence.frames().map(|frame| plan.frame(frame).key()).collect();
    let animations: Map<String, Value> = whole.map(|sequence| (sequence.name.clone(), keys(sequence))).collect();
    let size = plan.pages[page].size;
    let mut meta = json!({
        "app": "Tabor",
        "version": "1.0",
        "image": plan.image_name(page),
        "format": "RGBA8888",
        "size": { "w": size.width, "h": size.height },
        "scale": plan.options.stated_scale.to_string(),
    });
    if page == 0 {
        if plan.pages.len() > 1 {
            meta["related_multi_packs"] = (1..plan.pages.len()).map(|page| plan.json_name(page)).collect();
        }
        meta["tabor"] = json!(TaborMeta::new(plan));
    }
    format!("{:#}\n", json!({ "frames": frames, "animations": animations, "meta": meta })).into_bytes()
}
