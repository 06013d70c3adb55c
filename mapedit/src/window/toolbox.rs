//! The tools, and the choices that go with each.

use egui::{Button, ComboBox, DragValue, Key, ScrollArea, Sense, Slider, Ui, vec2};
use tabor_formats::library::Library;
use tabor_formats::map::{Bridge, Map};
use tabor_formats::pack::Frame;
use tabor_ui::{PIXELS_PER_CELL, SpriteStyle, Sprites, icon, theme};

use super::details::finish_when_idle;
use crate::edit::Edit;
use crate::tool_state::USUAL_MAX_SLOPE;
use crate::{Document, Relief, Symmetry, Tool, ToolState};

const MAX_RADIUS: u32 = 64;
const THUMBNAIL: f32 = 49.0;

/// Each with its symbol, its name, its key and what it does.
const TOOLS: [(Tool, &str, &str, Key, &str); 17] = [
    (
        Tool::Select,
        icon::SELECTION,
        "Select",
        Key::V,
        "Click a thing, or drag round an area. Drag it to move it; copy, paste and delete work too.",
    ),
    (
        Tool::Brush,
        icon::PAINT_BRUSH,
        "Brush",
        Key::B,
        "Drag to paint terrain. Alt-click picks a terrain; [ and ] change the size.",
    ),
    (Tool::Fill, icon::PAINT_BUCKET, "Fill", Key::F, "Click to fill a patch of one terrain, as far as walls."),
    (Tool::Line, icon::LINE_SEGMENT, "Line", Key::L, "Drag to paint a straight line of terrain."),
    (Tool::Rectangle, icon::RECTANGLE, "Rectangle", Key::R, "Drag to paint a rectangle of terrain."),
    (
        Tool::Height,
        icon::MOUNTAINS,
        "Height",
        Key::H,
        "Hold or drag to shape the ground. The tilted view (T) shows it best.",
    ),
    (Tool::Wall, icon::WALL, "Wall", Key::W, "Drag from one end of a wall to the other."),
    (Tool::Gate, icon::DOOR, "Gate", Key::G, "Drag along a wall to put a gate in it."),
    (Tool::Bridge, icon::BRIDGE, "Bridge", Key::D, "Drag from bank to bank. Walkers cross, and boats pass beneath."),
    (Tool::Object, icon::TREE, "Object", Key::O, "Click to place scenery, or drag for a row of it."),
    (
        Tool::Unit,
        icon::USERS_THREE,
        "Units and buildings",
        Key::U,
        "Click to place one. For a company, drag the way that it is to face.",
    ),
    (
        Tool::Region,
        icon::BOUNDING_BOX,
        "Region",
        Key::N,
        "Drag out a region for triggers. Drag its edge to move it, and name it on the right.",
    ),
    (
        Tool::Erase,
        icon::ERASER,
        "Erase",
        Key::E,
        "Click or drag over walls, bridges, objects, units, starts, save positions and the edges of regions to remove them.",
    ),
    (Tool::Start, icon::FLAG, "Start", Key::S, "Click to add the next player's start, or drag one to move it."),
    (
        Tool::Mark,
        icon::SHIELD,
        "Save position",
        Key::M,
        "Click to mark a save position, or drag one to move it. Coloured dots are suggestions.",
    ),
    (Tool::Threat, icon::CROSSHAIR, "Threat", Key::X, "Click or drag to place a threat, and watch the ranking change."),
    (
        Tool::Probe,
        icon::PATH,
        "Path probe",
        Key::P,
        "Drag from a start to a goal. The path stays, and follows your edits.",
    ),
];

pub fn hint(tool: Tool) -> &'static str {
    TOOLS.iter().find(|entry| entry.0 == tool).map_or("", |entry| entry.4)
}

pub fn show(
    ui: &mut Ui,
    document: &mut Document,
    tool_state: &mut ToolState,
    library: &Library,
    sprites: &mut Sprites,
) {
    ui.add_space(6.0);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        ui.spacing_mut().button_padding.x = 11.0;
        for (tool, symbol, name, key, _) in TOOLS {
            if theme::icon_button(ui, symbol, &format!("{name} ({})", key.name()), tool_state.tool == tool).clicked()
                || theme::pressed(ui, key)
            {
                tool_state.release(document);
                tool_state.tool = tool;
            }
        }
    });
    let named =
        Symmetry::ALL.iter().find(|(symmetry, _)| *symmetry == tool_state.symmetry).map_or("", |(_, name)| name);
    ComboBox::from_id_salt("symmetry")
        .width(ui.available_width())
        .selected_text(format!("{} {named}", icon::FLIP_HORIZONTAL))
        .show_ui(ui, |ui| {
            for (symmetry, name) in Symmetry::ALL {
                ui.selectable_value(&mut tool_state.symmetry, symmetry, name);
            }
        });
    theme::section(ui, TOOLS.iter().find(|entry| entry.0 == tool_state.tool).map_or("", |entry| entry.2));
    if matches!(tool_state.tool, Tool::Brush | Tool::Line | Tool::Height) {
        let paints_tiles = tool_state.paints_tiles();
        let has_radius = tool_state.has_tile_radius();
        let radius = if paints_tiles { &mut tool_state.tile_radius } else { &mut tool_state.radius };
        let grow = i32::from(theme::pressed(ui, Key::CloseBracket)) - i32::from(theme::pressed(ui, Key::OpenBracket));
        *radius = radius.saturating_add_signed(grow * (1 + *radius as i32 / 8));
        ui.add_enabled(
            !paints_tiles || has_radius,
            Slider::new(radius, 0..=MAX_RADIUS).logarithmic(true).text("Radius"),
        );
    }
    match tool_state.tool {
        Tool::Height => relief(ui, document, tool_state),
        Tool::Bridge => {
            ui.add(Slider::new(&mut tool_state.bridge_width, Bridge::WIDTHS).text("Width"));
        }
        Tool::Select => {
            ui.checkbox(&mut tool_state.spares_ground, "Leave the ground alone")
                .on_hover_text("Move, copy and delete only what stands on it");
        }
        Tool::Gate => {
            ui.checkbox(&mut tool_state.gate_is_open, "Open");
        }
        Tool::Object => objects(ui, tool_state, library, sprites),
        Tool::Probe if ui.add_enabled(tool_state.probe.is_some(), Button::new("Remove the path")).clicked() => {
            tool_state.probe = None
        }
        Tool::Wall | Tool::Erase | Tool::Start | Tool::Region => {
            ui.weak(hint(tool_state.tool));
        }
        _ => {}
    }
}

fn relief(ui: &mut Ui, document: &mut Document, tool_state: &mut ToolState) {
    for (relief, name) in [
        (Relief::Raise, "Raise"),
        (Relief::Lower, "Lower"),
        (Relief::Smooth, "Smooth"),
        (Relief::Level, "Level with where I start"),
        (Relief::Plateau, "Plateau"),
        (Relief::Ramp, "Ramp"),
    ] {
        ui.radio_value(&mut tool_state.relief, relief, name);
    }
    match tool_state.relief {
        Relief::Plateau => {
            ui.add(Slider::new(&mut tool_state.plateau_rise, -128..=128).text("Rise"));
            ui.weak("Drag to raise a flat top with cliffs round it. With a rise of 0, start on a top to widen it.");
        }
        Relief::Ramp => _ = ui.weak("Drag from the foot of a cliff to its top, until the rock is gone."),
        _ => {}
    }
    theme::section(ui, "Cliffs");
    let mut max_slope = document.map().max_slope;
    max_slope_fields(ui, &mut max_slope);
    document.apply(Edit::MaxSlope(max_slope));
    finish_when_idle(ui, document, tool_state);
}

pub fn max_slope_fields(ui: &mut Ui, max_slope: &mut Option<u32>) {
    ui.horizontal(|ui| {
        let mut blocks = max_slope.is_some();
        let mut slope = max_slope.unwrap_or(USUAL_MAX_SLOPE);
        ui.checkbox(&mut blocks, "Slopes block above");
        let field = ui.add_enabled(blocks, DragValue::new(&mut slope).range(Map::SLOPES).speed(0.1));
        field.on_hover_text("Sixteenths of a cell that the ground rises in one cell");
        *max_slope = blocks.then_some(slope);
    });
}

/// The cells that a sprite seems to stand on, going by how far it reaches below its pivot.
fn footprint(frame: Frame) -> (u32, u32) {
    let below = (frame.rect().y + frame.rect().height) as f32 - frame.pivot_or_centre().y as f32;
    let depth = (4.0 * below / PIXELS_PER_CELL).round().max(1.0);
    ((depth * 1.2).min(frame.rect().width as f32 / PIXELS_PER_CELL).round().max(1.0) as u32, depth as u32)
}

pub fn footprint_fields(ui: &mut Ui, blocks: &mut Option<(u32, u32)>) {
    ui.horizontal(|ui| {
        let mut does_block = blocks.is_some();
        let (mut width, mut height) = blocks.unwrap_or((1, 1));
        ui.checkbox(&mut does_block, "Blocks");
        for side in [&mut width, &mut height] {
            ui.add_enabled(does_block, DragValue::new(side).range(1..=256).clamp_existing_to_range(false).speed(0.1));
        }
        ui.weak("cells");
        *blocks = does_block.then_some((width, height));
    });
}

fn objects(ui: &mut Ui, tool_state: &mut ToolState, library: &Library, sprites: &mut Sprites) {
    ui.add(egui::TextEdit::singleline(&mut tool_state.object_kind).hint_text("pack, or pack/frame"));
    footprint_fields(ui, &mut tool_state.object_blocks);
    let own =
        tool_state.object_kind.split('/').next().and_then(|name| Some((name, library.pack(library.number(name)?))));
    let parts = own.into_iter().flat_map(|(name, pack)| {
        let animations = pack.animations().iter().map(|animation| &animation.name[..]);
        let stills = pack.frames().filter(|frame| pack.animations().is_empty() && !frame.is_layer()).map(Frame::name);
        animations.chain(stills).take(200).map(move |part| format!("{name}/{part}"))
    });
    let parts: Vec<String> = parts.collect();
    let packs: Vec<String> = library.names().map(str::to_owned).collect();
    ScrollArea::vertical().show(ui, |ui| {
        for (title, kinds) in
            [("Sprite packs", packs), ("In this pack", parts)].into_iter().filter(|(_, kinds)| !kinds.is_empty())
        {
            ui.weak(title);
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
                for (kind, (pack, frames)) in kinds.iter().filter_map(|kind| Some((kind, library.looks(kind)?))) {
                    let (rect, response) = ui.allocate_exact_size(vec2(THUMBNAIL, THUMBNAIL), Sense::click());
                    ui.painter().rect_filled(
                        rect,
                        4.0,
                        if *kind == tool_state.object_kind { ui.visuals().selection.bg_fill } else { theme::BACKDROP },
                    );
                    sprites.batch(ui.painter()).fitted(
                        frames[0],
                        rect.shrink(3.0),
                        SpriteStyle { pack: pack as u32, ..SpriteStyle::at_zoom(1.0) },
                    );
                    if theme::named(response, kind).clicked() {
                        tool_state.object_kind = kind.clone();
                        tool_state.object_blocks = Some(footprint(frames[0]));
                    }
                }
            });
        }
    });
}
