//! The fields for a map's terrains, its tiles, its rules for save positions, its packs and its properties.

use egui::{ComboBox, DragValue, Grid, ScrollArea, TextEdit, Ui};
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::map::tiles::MAX_CELLS_PER_TILE;
use tabor_formats::map::{Ground, Map, Speed, SpotRules, Terrain, Texture};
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

pub fn speed_field(ui: &mut Ui, speed: &mut Speed, name: &str) -> egui::Response {
    let mut percent = speed.percent();
    let field =
        DragValue::new(&mut percent).range(Speed::RANGE).prefix("Speed ").suffix("%").update_while_editing(false);
    let response = theme::named(ui.add_sized([100.0, 22.0], field), name);
    *speed = Speed::new(percent).unwrap_or(*speed);
    response
}

fn terrain_row(ui: &mut Ui, index: usize, terrain: &mut Terrain) {
    let before = terrain.clone();
    let mut colour = terrain.shown_colour();
    if ui.color_edit_button_srgb(&mut colour).changed() {
        terrain.colour = Some(colour);
    }
    ui.add_sized([130.0, 22.0], TextEdit::singleline(&mut terrain.name));
    terrain.ground = choice(ui, ("ground", index), terrain.ground, &GROUNDS);
    if let Some(image) = terrain.images().next() {
        ui.add_sized([100.0, 22.0], egui::Label::new(image.rsplit('/').next().unwrap_or_default()).truncate());
    } else {
        let texture = choice(ui, ("texture", index), terrain.shown_texture(), &TEXTURES);
        if texture != terrain.shown_texture() {
            terrain.texture = Some(texture);
        }
    }
    ui.checkbox(&mut terrain.blocks_sight, "Blocks sight");
    speed_field(ui, &mut terrain.speed, &format!("The speed on {}", before.name));
    let mut resource = before.resource().unwrap_or_default().to_owned();
    theme::named(
        ui.add_sized([100.0, 22.0], TextEdit::singleline(&mut resource).hint_text("yields nothing")),
        &format!("What {} yields", before.name),
    );
    // A new colour or texture must not change what it yields.
    if terrain.resource().unwrap_or_default() != resource {
        terrain.yields = Some(resource);
    }
}

fn list_field(ui: &mut Ui, name: &str, list: &mut Vec<String>, hint: &str) {
    let label = ui.label(name);
    let mut text = list.join(",");
    if ui.add(TextEdit::singleline(&mut text).hint_text(hint).desired_width(420.0)).labelled_by(label.id).changed() {
        *list = text.split(',').map(String::from).collect();
    }
    ui.end_row();
}

fn look_fields(ui: &mut Ui, terrain: &mut Terrain) {
    let mut image: Vec<String> = terrain.image.take().into_iter().collect();
    list_field(ui, "Image", &mut image, "a path from the map's folder");
    terrain.image = Some(image.join(",")).filter(|path| !path.is_empty());
    list_field(ui, "Variants", &mut terrain.variants, "more images, with commas between");
    list_field(ui, "Frames", &mut terrain.frames, "the images that follow it in an animation");
    list_field(ui, "Sprites", &mut terrain.sprites, "what stands on it, like tree, rock");
    ui.label("");
    ui.horizontal(|ui| {
        let mut scale = terrain.scale.unwrap_or(1.0);
        let mut milliseconds = terrain.milliseconds.unwrap_or(100);
        if ui.add(DragValue::new(&mut scale).range(0.01..=64.0).speed(0.01).prefix("Scale ")).changed() {
            terrain.scale = Some(scale);
        }
        if !terrain.frames.is_empty()
            && ui.add(DragValue::new(&mut milliseconds).range(1..=60_000).suffix(" ms a frame")).changed()
        {
            terrain.milliseconds = Some(milliseconds);
        }
        ui.checkbox(&mut terrain.sharp_edges, "Sharp edges");
    });
    ui.end_row();
}

fn terrains(ui: &mut Ui, map: &mut Map) {
    let open_id = ui.id().with("open terrain");
    let mut open: Option<usize> = ui.data(|data| data.get_temp(open_id)).flatten();
    for (index, mut terrain) in
        map.terrains().to_vec().into_iter().enumerate().filter(|(_, terrain)| !terrain.from_tiles)
    {
        ui.horizontal(|ui| {
            terrain_row(ui, index, &mut terrain);
            if theme::icon_button(ui, icon::IMAGE, &format!("The look of {}", terrain.name), open == Some(index))
                .clicked()
            {
                open = Some(index).filter(|_| open != Some(index));
            }
        });
        if open == Some(index) {
            ui.indent("look", |ui| Grid::new("look").num_columns(2).show(ui, |ui| look_fields(ui, &mut terrain)));
        }
        map.change_terrain(map.terrain_id(index).unwrap_or_default(), terrain);
    }
    ui.data_mut(|data| data.insert_temp(open_id, open));
}

/// Takes the spaces and the empty entries out of what was typed, and checks it.
pub fn tidy(map: &mut Map) -> Result<(), Diagnostic> {
    for (index, mut terrain) in map.terrains().to_vec().into_iter().enumerate() {
        for list in [&mut terrain.variants, &mut terrain.frames, &mut terrain.sprites] {
            *list = list.iter().map(|entry| entry.trim().to_owned()).filter(|entry| !entry.is_empty()).collect();
        }
        terrain.check()?;
        map.change_terrain(map.terrain_id(index).unwrap_or_default(), terrain);
    }
    Ok(())
}

pub fn show(ui: &mut Ui, map: &mut Map) {
    ScrollArea::vertical().max_height(ui.ctx().content_rect().height() - 170.0).min_scrolled_height(380.0).show(
        ui,
        |ui| {
            theme::section(ui, "Terrains");
            terrains(ui, map);
            if ui.button("Add a terrain").clicked() {
                map.adopt_terrain(&Terrain::new(
                    'a',
                    &format!("terrain {}", map.terrains().len() + 1),
                    Ground::Land,
                    [150, 130, 96],
                ));
            }
            theme::section(ui, "Cliffs");
            super::toolbox::max_slope_fields(ui, &mut map.max_slope);
            if let Some(art) = &mut map.tiles {
                theme::section(ui, "Tiles");
                ui.horizontal(|ui| {
                    ui.add(
                        DragValue::new(&mut art.grid.cells_per_tile)
                            .range(1..=MAX_CELLS_PER_TILE)
                            .speed(0.05)
                            .prefix("Cells across a tile "),
                    )
                    .on_hover_text("More cells give finer collision, and smaller units");
                    ui.checkbox(&mut art.grid.hides_terrain, "Draw only the tiles, and no terrain beneath them");
                });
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
