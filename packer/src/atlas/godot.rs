//! The atlas as a Godot 4 `SpriteFrames` resource, in its text form.

use super::AtlasPlan;
use super::layout::size_of;
use crate::animate::sequences;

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

/// `images` are the pages' file names.
pub fn describe(plan: &AtlasPlan, images: &[String]) -> String {
    let mut text = String::from("[gd_resource type=\"SpriteFrames\" format=3]\n\n");
    for (page, image) in images.iter().enumerate() {
        text += &format!("[ext_resource type=\"Texture2D\" path={} id=\"page_{page}\"]\n", quoted(image));
    }
    for &frame in &plan.frames {
        let place = plan.layout.place(frame);
        let size = size_of(frame);
        let rect = frame.rect();
        let canvas = frame.canvas();
        text += &format!(
            "\n[sub_resource type=\"AtlasTexture\" id=\"frame_{}\"]\natlas = ExtResource(\"page_{}\")\n",
            frame.index(),
            place.page
        );
        text += &format!("region = Rect2({}, {}, {}, {})\n", place.spot.x, place.spot.y, size.width, size.height);
        text += &format!(
            "margin = Rect2({}, {}, {}, {})\n",
            rect.x,
            rect.y,
            canvas.width - size.width,
            canvas.height - size.height
        );
    }

    let mut is_loose = vec![true; plan.frames.len()];
    let mut animations = Vec::new();
    for (name, whole, direction) in sequences(plan.animations) {
        let steps: Vec<(usize, u32)> = direction.steps.iter().map(|step| (step.frame, step.milliseconds)).collect();
        for step in steps.iter() {
            is_loose[step.0] = false;
        }
        animations.push(animation(&name, whole.loops, &steps));
    }
    // The resource holds only animations, so a frame in none becomes one.
    let loose = plan.frames.iter().filter(|frame| is_loose[frame.index()]);
    let is_taken = |name: &str| sequences(plan.animations).any(|(other, ..)| other == name);
    animations.extend(loose.map(|frame| {
        let name = if is_taken(frame.name()) { format!("{}.png", frame.name()) } else { frame.name().to_owned() };
        animation(&name, false, &[(frame.index(), 1000)])
    }));
    text + &format!("\n[resource]\nanimations = [{}]\n", animations.join(", "))
}
