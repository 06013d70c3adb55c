//! The list of a map's layers, and the settings of the one that is selected.

use egui::{Button, ComboBox, DragValue, Grid, RichText, ScrollArea, Slider, TextEdit, Ui, vec2};
use tabor_formats::map::Area;
use tabor_formats::map::tiles::{Depth, Layer, MAX_LAYERS};
use tabor_ui::{icon, theme};

use super::details::finish_when_idle;
use crate::edit::Edit;
use crate::{Document, ToolState};

const DEPTHS: [(Depth, &str); 3] =
    [(Depth::Below, "Beneath units"), (Depth::Sorted, "Tall tiles among units"), (Depth::Above, "Over units")];

pub fn show(ui: &mut Ui, document: &mut Document, tool_state: &mut ToolState) {
    let Some(art) = &document.map().tiles else { return };
    let mut layers = art.layers.clone();
    let selected = &mut tool_state.layer;
    *selected = (*selected).min(layers.len().saturating_sub(1));
    theme::section(ui, "Layers");
    ScrollArea::vertical().id_salt("layers").max_height(150.0).auto_shrink([false, true]).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for (place, layer) in layers.iter_mut().enumerate().rev() {
            ui.horizontal(|ui| row(ui, layer, place, selected));
        }
    });
    ui.horizontal(|ui| buttons(ui, &mut layers, selected, art.grid.tiles_of(document.map().area())));
    if let Some(layer) = layers.get_mut(*selected) {
        ui.collapsing("Layer settings", |ui| ui.push_id(*selected, |ui| settings(ui, layer)));
    }
    if layers != art.layers {
        document.apply(Edit::Layers(layers));
    }
    finish_when_idle(ui, document, tool_state);
}

fn row(ui: &mut Ui, layer: &mut Layer, place: usize, selected: &mut usize) {
    let (eye, verb) = if layer.hidden { (icon::EYE_SLASH, "Show") } else { (icon::EYE, "Hide") };
    layer.hidden ^= theme::named(ui.add(Button::new(eye).frame(false)), &format!("{verb} {}", layer.name)).clicked();
    let name =
        layer.group.iter().flat_map(|group| &group.names).chain([&layer.name]).cloned().collect::<Vec<_>>().join(" / ");
    let kind = match (&layer.image, &layer.objects) {
        (Some(_), _) => "image",
        (_, Some(_)) => "objects",
        _ if layer.blocks => "blocks",
        _ => "",
    };
    let button = Button::selectable(*selected == place, name).right_text(RichText::new(kind).small().weak());
    if ui.add(button.min_size(vec2(ui.available_width(), 20.0)).truncate()).clicked() {
        *selected = place;
    }
}

fn buttons(ui: &mut Ui, layers: &mut Vec<Layer>, selected: &mut usize, size: Area) {
    let mut button = |symbol: &str, name: &str, is_enabled: bool| {
        theme::named(ui.add_enabled(is_enabled, Button::new(symbol)), name).clicked()
    };
    // Tiled's groups stay as they are, so a layer moves only within its own.
    let can_swap = |other: Option<usize>| {
        other.and_then(|other| layers.get(other)).zip(layers.get(*selected)).is_some_and(|(a, b)| a.group == b.group)
    };
    let can_raise = can_swap(Some(*selected + 1));
    let can_lower = can_swap(selected.checked_sub(1));
    if button(icon::PLUS, "Add a layer", layers.len() < MAX_LAYERS) {
        let outermost = |place: usize| layers.get(place)?.group.as_ref()?.names.first();
        let mut place = (*selected + 1).min(layers.len());
        while outermost(place).is_some() && outermost(place) == outermost(*selected) {
            place += 1;
        }
        layers.insert(place, Layer::new(&format!("Layer {}", layers.len() + 1), size));
        *selected = place;
    }
    if button(icon::ARROW_UP, "Raise the layer", can_raise) {
        layers.swap(*selected, *selected + 1);
        *selected += 1;
    }
    if button(icon::ARROW_DOWN, "Lower the layer", can_lower) {
        layers.swap(*selected, *selected - 1);
        *selected -= 1;
    }
    if button(icon::TRASH, "Remove the layer", layers.get(*selected).is_some_and(|layer| layer.objects.is_none())) {
        layers.remove(*selected);
        *selected = selected.saturating_sub(1);
    }
}

fn settings(ui: &mut Ui, layer: &mut Layer) {
    Grid::new("layer").num_columns(2).show(ui, |ui| {
        let label = ui.label("Name");
        ui.add(TextEdit::singleline(&mut layer.name)).labelled_by(label.id);
        ui.end_row();
        ui.label("Opacity");
        let mut opacity = layer.opacity;
        if ui.add(Slider::new(&mut opacity, 0.0..=1.0).fixed_decimals(2)).changed() {
            layer.opacity = opacity;
        }
        ui.end_row();
        ui.label("Offset");
        ui.horizontal(|ui| {
            for length in [&mut layer.offset.0, &mut layer.offset.1] {
                ui.add(DragValue::new(length).range(-1e6..=1e6).clamp_existing_to_range(false).suffix(" px"));
            }
        });
        ui.end_row();
        ui.label("Drawn");
        let named = DEPTHS.iter().find(|(depth, _)| *depth == layer.depth).map_or("", |(_, name)| name);
        ComboBox::from_id_salt("depth").selected_text(named).show_ui(ui, |ui| {
            for (depth, name) in DEPTHS {
                ui.selectable_value(&mut layer.depth, depth, name);
            }
        });
        ui.end_row();
    });
    if layer.has_tiles() {
        ui.checkbox(&mut layer.blocks, "Every tile in it blocks");
    }
}
