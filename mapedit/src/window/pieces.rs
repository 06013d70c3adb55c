//! The game's units, buildings and deposits: their palette, how they look on the map, and their fields.

use egui::{Color32, ComboBox, DragValue, ScrollArea, Sense, Slider, Ui, vec2};
use tabor_engine::placed::{self, FACING, OWNER, SHAPES, footprint, kind_of, number};
use tabor_engine::rules::{Form, Kind, Pose, Rules};
use tabor_engine::state::Shape;
use tabor_formats::library::Library;
use tabor_formats::map::{Area, Object};
use tabor_formats::pack::Frame;
use tabor_maps::thing::Thing;
use tabor_maps::{TEAMS, colour_of_player, owner_of};
use tabor_ui::{Figure, MapView, SpriteStyle, centre_of, theme};

use super::Editor;
use crate::tool_state::pieces::{set_facing, set_formation, set_owner};
use crate::{Piece, Tool};

const THUMBNAIL: f32 = 49.0;
const NOBODYS: [u8; 3] = [150, 146, 138];
const MAX_COMPANY: u32 = 200;
const TOWARDS_THE_VIEWER: i32 = 150;

fn colour_of(player: u32) -> [u8; 3] {
    if player == 0 { NOBODYS } else { colour_of_player(player) }
}

/// `degrees` are on the screen.
fn frame_of<'a>(kind: &Kind, library: &'a Library, degrees: i32) -> Option<(usize, Frame<'a>)> {
    let facing = || {
        let pack = library.number(&kind.sprite).filter(|_| !kind.is_building)?;
        let stand = library.animation(pack, kind.animations.wanted(Pose::Stand))?;
        Some((pack, library.pack(pack).frame(stand.frame_at(stand.facing(degrees.rem_euclid(360) as u16), 0)?)?))
    };
    facing().or_else(|| library.looks(&kind.sprite).map(|(pack, frames)| (pack, frames[0])))
}

pub struct PieceLook<'a> {
    pub area: Area,
    pub colour: Color32,
    pub figure: Option<Figure<'a>>,
}

impl<'a> PieceLook<'a> {
    /// Nothing for scenery, and for what a layer shows.
    pub fn new(object: &Object, rules: &Rules, library: &'a Library, view: &MapView) -> Option<Self> {
        let kind = &rules[kind_of(object, rules).filter(|_| object.shape.is_none())?];
        let area = footprint(object, kind, view.map);
        let team = colour_of(owner_of(&object.properties).unwrap_or(0));
        let degrees = number(&object.properties, FACING).unwrap_or(TOWARDS_THE_VIEWER) % 360 + i32::from(view.north());
        let at = centre_of(area.first()).lerp(centre_of(area.last()), 0.5);
        let figure =
            |(pack, frame)| Figure { team: Some(team), is_flat: kind.form.is_flat(), ..Figure::new(pack, frame, at) };
        Some(Self { area, colour: theme::rgb(team), figure: frame_of(kind, library, degrees).map(figure) })
    }
}

/// Returns the player who has been clicked. 0 is nobody.
fn owner_row(ui: &mut Ui, purpose: &str, chosen: Option<u32>, players: usize) -> Option<u32> {
    let mut clicked = None;
    ui.horizontal_wrapped(|ui| {
        ui.label("Owner");
        ui.spacing_mut().item_spacing.x = 3.0;
        for player in (1..=players.min(TEAMS.len()) as u32).chain([0]) {
            let name = TEAMS
                .get((player as usize).wrapping_sub(1))
                .map_or("nobody".into(), |(name, _)| format!("player {player}, {name}"));
            if theme::swatch(ui, theme::rgb(colour_of(player)), &format!("{purpose} {name}"), chosen == Some(player))
                .clicked()
            {
                clicked = Some(player);
            }
        }
    });
    clicked
}

fn shape_title(shape: Shape) -> String {
    theme::sentence(&shape.name()).trim_end_matches('.').into()
}

/// Returns the shape that has been clicked.
fn shape_row(ui: &mut Ui, chosen: Option<Shape>) -> Option<Shape> {
    let shapes = SHAPES.into_iter().chain([Shape::LOOSE]);
    let row = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        ui.spacing_mut().button_padding.x = 6.0;
        shapes.filter(|&shape| ui.selectable_label(chosen == Some(shape), shape_title(shape)).clicked()).last()
    };
    ui.horizontal(row).inner
}

fn facing_slider(ui: &mut Ui, degrees: &mut i32) -> bool {
    let slider = Slider::new(degrees, 0..=359).step_by(15.0).clamping(egui::SliderClamping::Edits);
    ui.add(slider.suffix("°").text("Facing")).changed()
}

/// The value that all have, if they agree.
fn shared<T: PartialEq>(mut values: impl Iterator<Item = T>) -> Option<T> {
    let first = values.next()?;
    values.all(|other| other == first).then_some(first)
}

fn definition<'a>(thing: &Thing, rules: &'a Rules) -> Option<&'a Kind> {
    let Thing::Object(object) = thing else { return None };
    Some(&rules[rules.kind_named(object.kind.split('/').next()?)?])
}

/// The owner of all of `things` that can have one, and the kind, the facing and the formation of the units.
pub fn fields(ui: &mut Ui, things: &mut [Thing], rules: &Rules, players: usize) {
    let can_be_owned = |thing: &&mut Thing| match thing {
        Thing::Wall(_) | Thing::Bridge(_) => true,
        _ => definition(thing, rules).is_some_and(|kind| kind.form != Form::Deposit),
    };
    let mut owned: Vec<&mut Thing> = things.iter_mut().filter(can_be_owned).collect();
    if owned.is_empty() {
        return;
    }
    let chosen = shared(owned.iter_mut().map(|thing| number(thing.properties_mut(), OWNER))).flatten();
    if let Some(player) = owner_row(ui, "Give to", chosen.map(|player| player as u32), players) {
        for thing in &mut owned {
            set_owner(thing.properties_mut(), player);
        }
    }
    let is_unit = |thing: &&mut Thing| definition(thing, rules).is_some_and(|kind| !kind.is_building);
    let as_object = |thing| if let &mut Thing::Object(ref mut object) = thing { Some(object) } else { None };
    let mut units: Vec<&mut Object> = owned.into_iter().filter(is_unit).filter_map(as_object).collect();
    let Some(first) = units.first() else { return };
    let mut degrees = number(&first.properties, FACING).unwrap_or(TOWARDS_THE_VIEWER);
    let mut new_kind = None;
    let title = shared(units.iter().map(|unit| &unit.kind[..])).unwrap_or("several kinds");
    ComboBox::from_label("Unit").selected_text(title).show_ui(ui, |ui| {
        for kind in rules.kinds.iter().filter(|kind| !kind.is_building) {
            if ui.selectable_label(kind.name == title, &kind.name).clicked() {
                new_kind = Some(&kind.name);
            }
        }
    });
    let has_turned = facing_slider(ui, &mut degrees);
    let shape =
        shape_row(ui, shared(units.iter().map(|unit| placed::formation(&unit.properties).unwrap_or(Shape::LOOSE))));
    for unit in &mut units {
        if let Some(kind) = new_kind {
            unit.kind.clone_from(kind);
        }
        if has_turned {
            set_facing(&mut unit.properties, degrees);
        }
        if let Some(shape) = shape {
            set_formation(&mut unit.properties, shape);
        }
    }
}

impl Editor {
    /// What goes with the tools for units and for walls.
    pub(super) fn piece_choices(&mut self, ui: &mut Ui) {
        let players = self.players();
        let tool_state = &mut self.tool_state;
        if matches!(tool_state.tool, Tool::Wall | Tool::Gate | Tool::Bridge) {
            tool_state.wall_owner =
                owner_row(ui, "Build for", Some(tool_state.wall_owner), players).unwrap_or(tool_state.wall_owner);
        }
        let Some(project) = self.project.as_ref().filter(|_| tool_state.tool == Tool::Unit) else { return };
        // Walls, gates and bridges have tools of their own.
        let offered = || project.rules.kinds.iter().filter(|kind| !kind.form.is_line());
        let chosen = offered().find(|kind| tool_state.piece.as_ref().is_some_and(|piece| piece.name == kind.name));
        let chosen = chosen.or(offered().find(|kind| kind.weapon.is_some() && kind.mover == 0)).or(offered().next());
        tool_state.piece = chosen.map(Piece::new);
        tool_state.owner = owner_row(ui, "Place for", Some(tool_state.owner), players).unwrap_or(tool_state.owner);
        ui.add_enabled_ui(tool_state.piece.as_ref().is_some_and(Piece::is_unit), |ui| {
            ui.spacing_mut().slider_width = 84.0;
            facing_slider(ui, &mut tool_state.facing);
            ui.horizontal(|ui| {
                ui.label("A drag places");
                ui.add(DragValue::new(&mut tool_state.company).range(2..=MAX_COMPANY).speed(0.2));
            });
            tool_state.formation = shape_row(ui, Some(tool_state.formation)).unwrap_or(tool_state.formation);
        });
        let group_of = |kind: &Kind| match kind.form {
            _ if !kind.is_building => "Units",
            Form::Deposit => "Deposits",
            _ => "Buildings",
        };
        ScrollArea::vertical().show(ui, |ui| {
            for group in
                ["Units", "Buildings", "Deposits"].into_iter().filter(|&it| offered().any(|kind| group_of(kind) == it))
            {
                ui.weak(group);
                ui.horizontal_wrapped(|ui| {
                    ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
                    for kind in offered().filter(|kind| group_of(kind) == group) {
                        let (rect, response) = ui.allocate_exact_size(vec2(THUMBNAIL, THUMBNAIL), Sense::click());
                        let is_chosen = chosen.is_some_and(|chosen| chosen.name == kind.name);
                        ui.painter().rect_filled(
                            rect,
                            4.0,
                            if is_chosen { ui.visuals().selection.bg_fill } else { theme::BACKDROP },
                        );
                        if let Some((pack, frame)) =
                            frame_of(kind, &self.library, TOWARDS_THE_VIEWER).filter(|_| ui.is_rect_visible(rect))
                        {
                            let style = SpriteStyle {
                                pack: pack as u32,
                                team: Some(colour_of(tool_state.owner)),
                                ..SpriteStyle::at_zoom(1.0)
                            };
                            self.canvas.sprites.batch(ui.painter()).fitted(frame, rect.shrink(3.0), style);
                        }
                        if theme::named(response, &kind.title).clicked() {
                            tool_state.piece = Some(Piece::new(kind));
                        }
                    }
                });
            }
        });
    }
}
