//! The fields for a map's terrains, its rules for save positions, its packs and its properties.

use egui::{ComboBox, DragValue, Grid, ScrollArea, TextEdit, Ui};
use tabor_formats::map::{Ground, Map, SpotRules, Terrain, Texture};
use tabor_ui::{icon, theme};

use super::details;

const GROUNDS: [Ground; 4] = [Ground::Land, Ground::Water, Ground::Shallows, Ground::Blocked];
const TEXTURES: [Texture; 7] =
    [Texture::Grass, Texture::Earth, Texture::Water, Texture::Trees, Texture::Rock, Texture::Paving, Texture::Masonry];

fn choice<T: Copy + PartialEq + std::fmt::Debug>(ui: &mut Ui, id: (&str, usize), mut value: T, all: &[T]) -> T {
    ComboBox::from_id_salt(id).selected_text(format!("{value:?}")).show_ui(ui, |ui| {
        for &one in all.iter() {
            ui.selectable_value(&mut value, one, format!("{one:?}"));
        }
    });
    value
}

fn terrain_row(ui: &mut Ui, index: usize, terrain: &mut Terrain) {
    let mut colour = terrain.shown_colour();
    if ui.color_edit_button_srgb(&mut colour).changed() {
        terrain.colour = Some(colour);
    }
    ui.add_sized([130.0, 22.0], TextEdit::singleline(&mut terrain.name));
    terrain.ground = choice(ui, ("ground", index), terrain.ground, &GROUNDS);
    let texture = choice(ui, ("texture", index), terrain.shown_texture(), &TEXTURES);
    if texture != terrain.shown_texture() {
        terrain.texture = Some(texture);
    }
    ui.checkbox(&mut terrain.blocks_sight, "Blocks sight");
    ui.end_row();
}

pub fn show(ui: &mut Ui, map: &mut Map) {
    ScrollArea::vertical().max_height(ui.ctx().content_rect().height() - 170.0).min_scrolled_height(380.0).show(
        ui,
        |ui| {
            theme::section(ui, "Terrains");
            Grid::new("terrains").show(ui, |ui| {
                for (index, mut terrain) in map.terrains().to_vec().into_iter().enumerate() {
                    terrain_row(ui, index, &mut terrain);
                    if let Some(id) = map.terrain_id(index) {
                        map.change_terrain(id, terrain.clone());
                    }
                }
            });
            if ui.button("Add a terrain").clicked() {
                map.adopt_terrain(&Terrain::new(
                    'a',
                    &format!("terrain {}", map.terrains().len() + 1),
                    Ground::Land,
                    [150, 130, 96],
                ));
            }
            theme::section(ui, "Save positions, in cells");
            ui.horizontal(|ui| {
                let rules = &mut map.spot_rules;
                ui.add(
                    DragValue::new(&mut rules.sight_limit)
                        .range(1..=SpotRules::MAX_CELLS)
                        .speed(0.2)
                        .prefix("Sight limit "),
                );
                ui.add(
                    DragValue::new(&mut rules.long_sight)
                        .range(0..=SpotRules::MAX_CELLS)
                        .speed(0.2)
                        .prefix("Scored down past "),
                );
                ui.add(
                    DragValue::new(&mut rules.radius)
                        .range(1..=rules.sight_limit)
                        .speed(0.1)
                        .prefix("Radius for ways in "),
                );
            });
            if !map.packs.is_empty() {
                theme::section(ui, "Sprite packs");
                map.packs.retain(|pack| {
                    ui.horizontal(|ui| {
                        !(ui.label(pack), theme::named(ui.small_button(icon::X), "Remove the pack")).1.clicked()
                    })
                    .inner
                });
            }
            theme::section(ui, "Properties");
            details::properties(ui, &mut map.properties);
        },
    );
}
