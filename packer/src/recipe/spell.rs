//! Writes values as a recipe has them.

use tabor_formats::pack::{Animation, Direction, Event, Marker};

use crate::animate::heading_of;

pub fn quoted(text: &str) -> String {
    format!("{text:?}")
}

/// Of values that are spelt already.
pub fn list(values: impl IntoIterator<Item = impl ToString>) -> String {
    format!("[{}]", values.into_iter().map(|value| value.to_string()).collect::<Vec<_>>().join(", "))
}

pub fn spelt_marker(marker: &Marker) -> String {
    let Marker { x, y, width, height, .. } = marker;
    if marker.is_point() { format!("({x}, {y})") } else { format!("({x}, {y}, {width}, {height})") }
}

pub fn spelt_events(events: &[Event]) -> String {
    list(events.iter().map(|event| format!("({}, {})", quoted(&event.name), event.step)))
}

/// The value of `directions`, for an entry of `animations`.
pub fn spelt_directions<'a>(directions: &[&Direction], name_of: &dyn Fn(usize) -> &'a str) -> String {
    let mut text = String::from("[\n");
    for Direction { name, heading, steps, .. } in directions {
        let mut fields = Vec::new();
        if !name.is_empty() {
            fields.push(format!("name: {}", quoted(name)));
        }
        if let Some(heading) = heading.filter(|&heading| Some(heading) != heading_of(name)) {
            fields.push(format!("heading: {heading}"));
        }
        fields.push(format!("frames: {}", list(steps.iter().map(|step| quoted(name_of(step.frame))))));
        fields.push(format!("times: {}", list(steps.iter().map(|step| step.milliseconds))));
        text += &format!("            ({}),\n", fields.join(", "));
    }
    text + "        ]"
}

/// An entry of `animations` that names each frame.
pub fn spelt_animation<'a>(animation: &Animation, name_of: &dyn Fn(usize) -> &'a str) -> String {
    let loops = if animation.loops { "" } else { "loops: false, " };
    let events = if animation.events.is_empty() {
        String::new()
    } else {
        format!("events: {}, ", spelt_events(&animation.events))
    };
    let directions: Vec<&Direction> = animation.directions.iter().collect();
    format!("({loops}{events}directions: {})", spelt_directions(&directions, name_of))
}
