//! The atlas as a Godot 4 `SpriteFrames` resource, in its text form.

use rustc_hash::FxHashSet;
use tabor_formats::pack::Marker;

use super::AtlasPlan;
use super::hash::share_of_255;
use super::plan::Sequence;
use crate::styles::percent;

pub const ENDING: &str = "tres";

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// One animation. Each step is a frame's index and its milliseconds.
fn animation(name: &str, loops: bool, steps: &[(usize, u32)]) -> String {
    // Godot counts a frame's time in units of one over the animation's speed.
    let unit = f64::from(steps.iter().map(|step| step.1).min().unwrap_or(1));
    let step = |&(frame, time): &(usize, u32)| {
        format!("{{\n\"duration\": {:?},\n\"texture\": SubResource(\"frame_{frame}\")\n}}", f64::from(time) / unit)
    };
    let frames = steps.iter().map(step).collect::<Vec<_>>().join(", ");
    format!(
        "{{\n\"frames\": [{frames}],\n\"loop\": {loops},\n\"name\": &{},\n\"speed\": {:?}\n}}",
        quoted(name),
        1000.0 / unit
    )
}

/// A frame's texture. What Godot has no field for is its metadata, which can refer only to the frames before it.
fn texture(plan: &AtlasPlan, number: usize) -> String {
    let page = plan.home(number);
    let spot = plan.spot(number, page);
    let frame = plan.frame(number);
    let rect = frame.rect;
    let canvas = frame.canvas;
    let mut text = format!("\n[sub_resource type=\"AtlasTexture\" id=\"frame_{number}\"]\n");
    text += &format!("atlas = ExtResource(\"page_{page}\")\n");
    text += &format!("region = Rect2({}, {}, {}, {})\n", spot.x, spot.y, rect.width, rect.height);
    let (right, below) = (canvas.width - rect.width, canvas.height - rect.height);
    text += &format!("margin = Rect2({}, {}, {right}, {below})\n", rect.x, rect.y);
    if frame.is_layer {
        return text;
    }
    if let Some(pivot) = frame.pivot {
        text += &format!("metadata/pivot = Vector2({}, {})\n", pivot.x, pivot.y);
    }
    if let Some(mask) = frame.mask {
        text += &format!("metadata/mask = SubResource(\"frame_{mask}\")\n");
        text += &format!("metadata/team_brightness = {:?}\n", share_of_255(frame.team_brightness));
    }
    if let Some(shadow) = frame.shadow {
        text += &format!("metadata/shadow = SubResource(\"frame_{shadow}\")\n");
        text += &format!("metadata/shadow_opacity = {:?}\n", f64::from(percent(frame.shadow_opacity)) / 100.0);
    }
    let marker = |marker: &Marker| {
        let Marker { name, x, y, width, height, .. } = marker;
        let area = if marker.is_point() {
            format!("Vector2({x}, {y})")
        } else {
            format!("Rect2({x}, {y}, {width}, {height})")
        };
        format!("{}: {area}", quoted(name))
    };
    text + &dictionary("markers", frame.markers.iter().map(marker).collect())
}

/// A line of metadata, unless there are no entries.
fn dictionary(name: &str, entries: Vec<String>) -> String {
    if entries.is_empty() { String::new() } else { format!("metadata/{name} = {{\n{}\n}}\n", entries.join(",\n")) }
}

fn events(sequence: &Sequence) -> Option<String> {
    let events = sequence.animation.events.iter();
    let events: Vec<_> =
        events.map(|it| format!("{{\"name\": {}, \"step\": {}}}", quoted(&it.name), it.step)).collect();
    (!events.is_empty()).then(|| format!("{}: [{}]", quoted(&sequence.name), events.join(", ")))
}

pub fn describe(plan: &AtlasPlan) -> String {
    let mut text = String::from("[gd_resource type=\"SpriteFrames\" format=3]\n\n");
    for page in 0..plan.pages.len() {
        text +=
            &format!("[ext_resource type=\"Texture2D\" path={} id=\"page_{page}\"]\n", quoted(&plan.image_name(page)));
    }
    let (layers, figures): (Vec<usize>, Vec<usize>) = plan.frames.exported().partition(|&it| plan.frame(it).is_layer);
    for frame in layers.into_iter().chain(figures) {
        text += &texture(plan, frame);
    }

    let mut animations = Vec::new();
    for Sequence { name, animation: whole, direction, .. } in &plan.sequences {
        let steps: Vec<(usize, u32)> = direction.steps.iter().map(|step| (step.frame, step.milliseconds)).collect();
        animations.push(animation(name, whole.loops, &steps));
    }
    // The resource holds only animations, so a frame in none becomes one.
    let taken: FxHashSet<&str> = plan.sequences.iter().map(|sequence| &sequence.name[..]).collect();
    for number in plan.loose_frames() {
        let frame = plan.frame(number);
        let name = if taken.contains(&frame.name[..]) { frame.key() } else { frame.name.clone() };
        animations.push(animation(&name, false, &[(number, 1000)]));
    }
    text += &format!("\n[resource]\nanimations = [{}]\n", animations.join(", "));
    text + &dictionary("events", plan.sequences.iter().filter_map(events).collect())
}
