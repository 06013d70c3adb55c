//! Writes the recipe that makes unpacked frames into the same pack again.

use std::collections::BTreeSet;
use std::path::Path;

use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::files::write_file;
use tabor_formats::internal::pack::Style;
use tabor_formats::pack::{Frame, Marker, Pack};

use crate::recipe::{ENDING, RecipeText, folder_name, is_recipe, list, quoted, spelt_animation, spelt_marker};
use crate::styles::percent;
use crate::{Problem, TeamColours, layers};

const HEADING: &str = "// Written by `tabor unpack`, which replaces it until you change it. Checksum ";

fn checksum(body: &str) -> String {
    format!("{:08x}", miniz_oxide::mz_adler32_oxide(1, body.as_bytes()))
}

/// Writes the recipe into `folder`, unless there is one that someone has worked on. Then it returns a warning.
pub fn unpack_recipe(pack: &Pack, folder: &Path) -> Result<Option<Problem>, Problem> {
    let path = folder.join(folder_name(folder).unwrap_or_default() + ENDING);
    let is_untouched = |other: &Path| {
        let text = std::fs::read_to_string(other).unwrap_or_default();
        let parts = text.strip_prefix(HEADING).and_then(|rest| rest.split_once('\n'));
        other == path && parts.is_some_and(|(stated, body)| stated == checksum(body))
    };
    let mut entries = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    if let Some(other) = entries.find(|entry| is_recipe(entry) && !is_untouched(entry)) {
        let cause = Diagnostic::at(&other, "it is kept, so the pack's animations and pivots are not written");
        return Ok(Some(cause.with_help("unpack into an empty folder").into()));
    }
    let RecipeText(body) = recipe(pack);
    write_file(&path, format!("{HEADING}{}\n{body}", checksum(&body)).as_bytes())?;
    Ok(None)
}

/// The fields of a sprite or a frame, each as `name: value`.
fn style_fields(style: &Style) -> Vec<String> {
    let colours = style.key_ranges.iter().map(|&range| quoted(&TeamColours(range).to_string()));
    vec![
        format!("team_colors: {}", list(colours)),
        format!("team_brightness: {}", style.team_brightness),
        format!("shadow_opacity: {}", percent(style.shadow_opacity)),
    ]
}

fn marker_fields(markers: &[Marker]) -> Vec<String> {
    let field = |(field, of_points): (&str, bool)| {
        let own = markers.iter().filter(|marker| marker.is_point() == of_points);
        let entries: Vec<String> =
            own.map(|marker| format!("{}: {}", quoted(&marker.name), spelt_marker(marker))).collect();
        (!entries.is_empty()).then(|| format!("{field}: {{{}}}", entries.join(", ")))
    };
    [("points", true), ("boxes", false)].into_iter().filter_map(field).collect()
}

fn frame_fields(frame: Frame) -> Vec<String> {
    let mut fields: Vec<String> =
        frame.pivot().iter().map(|pivot| format!("pivot: ({}, {})", pivot.x, pivot.y)).collect();
    fields.extend(marker_fields(frame.markers()));
    fields.extend(frame.style().into_iter().flat_map(style_fields));
    for (field, layer, is_mask) in [("mask", frame.team_mask(), true), ("shadow", frame.shadow(), false)] {
        let unfound = layer.filter(|layer| !layers::bases(layer.name(), is_mask).any(|base| base == frame.name()));
        fields.extend(unfound.map(|layer| format!("{field}: {}", quoted(layer.name()))));
    }
    fields
}

/// What all frames have in common is said once, for the sprite.
fn recipe(pack: &Pack) -> RecipeText {
    let frames: Vec<(Frame, Vec<String>)> =
        pack.frames().filter(|it| !it.is_layer()).map(|it| (it, frame_fields(it))).collect();
    let mut shared: BTreeSet<&String> = frames.iter().take(1).flat_map(|(_, fields)| fields).collect();
    shared.retain(|field| !field.starts_with("mask") && !field.starts_with("shadow:"));
    shared.retain(|field| frames.iter().all(|(_, fields)| fields.contains(field)));

    let mut text = String::from("Sprite(\n");
    for field in shared.iter().filter(|field| !field.ends_with("[]")) {
        text += &format!("    {field},\n");
    }
    text += "    find_animations: false,\n";
    let name_of = |frame: usize| pack.frame(frame).map_or("", Frame::name);
    let animations = pack.animations().iter().map(|it| (&it.name[..], spelt_animation(it, &name_of)));
    let own_fields = frames.iter().filter_map(|(frame, fields)| {
        let own: Vec<&str> = fields.iter().filter(|field| !shared.contains(field)).map(String::as_str).collect();
        (!own.is_empty()).then(|| (frame.name(), format!("({})", own.join(", "))))
    });
    for (field, entries) in [("animations", animations.collect::<Vec<_>>()), ("frames", own_fields.collect())] {
        if !entries.is_empty() {
            let lines: String =
                entries.iter().map(|(name, value)| format!("        {}: {value},\n", quoted(name))).collect();
            text += &format!("    {field}: {{\n{lines}    }},\n");
        }
    }
    RecipeText(text + ")\n")
}
