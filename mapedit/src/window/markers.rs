//! Draws what stands on the map, and what the hand is about to do.

use egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};
use tabor_engine::rules::Rules;
use tabor_formats::library::Library;
use tabor_formats::map::{Area, Bridge, Cell, Gate};
use tabor_maps::tiles::{StandingTile, single_tile};
use tabor_maps::{MapArt, colour_of_player};
use tabor_ui::{Figure, MapDrawing, MapView, Scene, Sprites, centre_of, icon, theme};

use super::pieces::PieceLook;
use crate::tool_state::area_of;
use crate::{Document, Paint, Symmetry, Tool, ToolState};

const INK: Color32 = Color32::from_rgb(24, 20, 16);
const FOOTPRINT: Color32 = Color32::from_rgb(150, 104, 66);
const PLANKS: [Color32; 2] = [Color32::from_rgb(176, 128, 76), Color32::from_rgb(162, 116, 66)];
const MISSING: Color32 = Color32::from_rgb(240, 60, 200);
const REGION: Color32 = Color32::from_rgb(120, 220, 255);
const PATH: Color32 = Color32::from_rgb(255, 214, 40);
/// Below this zoom sprites are specks, and plain marks say more.
const MIN_ZOOM_FOR_SPRITES: f32 = 3.0;

/// A line that shows on any ground.
pub fn edged_line(painter: &Painter, points: Vec<Pos2>, width: f32, colour: Color32) {
    painter.line(points.clone(), Stroke::new(width + 2.0, Color32::from_black_alpha(150)));
    painter.line(points, Stroke::new(width, colour));
}

fn block(mesh: &mut Mesh, view: &MapView, area: Area, colour: Color32) {
    if view.north() != 0 {
        let first = mesh.vertices.len() as u32;
        for corner in view.outline(area).into_iter().take(4) {
            mesh.colored_vertex(corner, colour);
        }
        return mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
    }
    let min = view.place(centre_of(area.first()) - Vec2::splat(0.5));
    let max = view.place(centre_of(area.last()) + Vec2::splat(0.5));
    let rect = Rect::from_two_pos(min, max);
    mesh.add_colored_rect(Rect::from_center_size(rect.center(), rect.size().max(Vec2::splat(2.0))), colour);
}

pub fn things(
    painter: &Painter,
    view: &MapView,
    (library, rules): (&Library, Option<&Rules>),
    (drawing, sprites): (&MapDrawing, &mut Sprites),
    tool_state: &ToolState,
    hover: Option<Cell>,
) {
    let map = view.map;
    let mut scene = Scene::new(*view, library);
    let mut mesh = Mesh::default();
    let (Some(area), has_sprites) = (scene.area, view.zoom() >= MIN_ZOOM_FOR_SPRITES) else { return };
    for object in map.objects.iter().filter(|object| object.area().within(area).is_some()) {
        if let Some(look) = rules.and_then(|rules| PieceLook::new(object, rules, library, view)) {
            let is_drawn = has_sprites && look.figure.is_some_and(|figure| scene.add(figure).is_some());
            block(&mut mesh, view, look.area, look.colour.gamma_multiply(if is_drawn { 0.45 } else { 1.0 }));
            continue;
        }
        let is_missing = has_sprites && !scene.add_object(object);
        if object.shape.is_none() && (is_missing || !has_sprites || !view.is_tilted && object.blocks.is_some()) {
            block(&mut mesh, view, object.area(), if is_missing { MISSING } else { FOOTPRINT });
        }
    }
    if view.is_tilted {
        drawing.add_standing(painter, view, &mut scene);
    }
    if view.is_tilted && has_sprites {
        scene.add_bridges(&map.bridges);
        scene.add_walls(&map.walls);
    } else {
        for cell in map.bridges.iter().filter(|bridge| bridge.bounds().within(area).is_some()).flat_map(Bridge::cells) {
            block(&mut mesh, view, Area::at(cell), PLANKS[((cell.x + cell.y) % 2) as usize]);
        }
        let colours =
            [(None, [226, 220, 204]), (Some(Gate::Open), [130, 220, 120]), (Some(Gate::Closed), [236, 150, 50])];
        let cells = |gate| {
            map.walls
                .iter()
                .filter(move |wall| wall.gate == gate && wall.area().within(area).is_some())
                .flat_map(|wall| wall.from.line_to(wall.to))
        };
        for cell in cells(None) {
            block(&mut mesh, view, Area::at(cell), INK);
        }
        for vertex in mesh.vertices.iter_mut().filter(|vertex| vertex.color == INK) {
            vertex.pos += Vec2::splat((view.zoom() / 4.0).max(1.0));
        }
        for (gate, colour) in colours {
            for cell in cells(gate) {
                block(&mut mesh, view, Area::at(cell), theme::rgb(colour));
            }
        }
    }
    if let Some(ghost) = hover
        .filter(|_| tool_state.tool == Tool::Object && !tool_state.is_down())
        .map(|cell| tool_state.object_area(map, cell))
    {
        let figure = scene.figure(
            &tool_state.object_kind,
            ghost.first(),
            centre_of(ghost.first()).lerp(centre_of(ghost.last()), 0.5),
        );
        figure.map(|figure| scene.add(Figure { tint: Color32::from_white_alpha(150), ..figure }));
    }
    let ghost = hover
        .filter(|_| tool_state.tool == Tool::Unit && !tool_state.is_down())
        .and_then(|cell| tool_state.piece_at(map, cell));
    if let Some(figure) =
        ghost.zip(rules).and_then(|(ghost, rules)| PieceLook::new(&ghost, rules, library, view)?.figure)
    {
        scene.add(Figure { tint: Color32::from_white_alpha(150), ..figure });
    }
    painter.add(mesh);
    scene.draw(painter, sprites);
}

/// The stamp, faintly, where a click would put it.
pub fn stamp(
    painter: &Painter,
    view: &MapView,
    (art, sprites): (&MapArt, &mut Sprites),
    tool_state: &ToolState,
    cell: Cell,
) {
    let (Paint::Stamp(stamp), Some((tiles, layer))) = (&tool_state.paint, tool_state.layer_of(view.map)) else {
        return;
    };
    let at = tiles.grid.tile_at(cell);
    let area = tool_state.brush_tiles(at, at);
    let mut batch = sprites.batch(painter);
    for at in area.cells() {
        // Its first rows and columns may lie off the map.
        let tile = stamp.get(stamp.width - 1 - (area.last().x - at.x), stamp.height() - 1 - (area.last().y - at.y));
        if let Some(shown) = single_tile(tiles, &art.tiles, layer, at, tile) {
            batch.tile(&StandingTile { tint: [255, 255, 255, 190], ..shown }, view);
        }
    }
}

pub fn regions(painter: &Painter, view: &MapView) {
    for region in &view.map.regions {
        edged_line(painter, view.outline(region.area()), 1.5, REGION);
        let corner = view.place(centre_of(region.area().first()));
        theme::caption(painter, corner + vec2(4.0, 2.0), Align2::LEFT_TOP, &region.name);
    }
}

pub fn starts_and_marks(painter: &Painter, view: &MapView) {
    let map = view.map;
    for wall in &map.walls {
        if let Some(player) = tabor_maps::owner_of(&wall.properties) {
            let line = view.line(&[wall.from, wall.to].map(centre_of));
            painter.line(line, Stroke::new(2.0, theme::rgb(colour_of_player(player))));
        }
    }
    let has_sprites = view.zoom() >= MIN_ZOOM_FOR_SPRITES;
    for mark in &map.save_positions {
        let at = view.place(centre_of(mark.at));
        painter.circle(at, 8.0, Color32::WHITE, Stroke::new(1.5, INK));
        painter.text(at, Align2::CENTER_CENTER, icon::SHIELD, FontId::proportional(12.0), INK);
        if !mark.name.is_empty() && has_sprites {
            theme::caption(painter, at + vec2(0.0, 13.0), Align2::CENTER_TOP, &mark.name);
        }
    }
    for start in &map.starts {
        let at = view.place(centre_of(start.at));
        painter.circle(at, 11.0, theme::rgb(colour_of_player(start.player)), Stroke::new(2.0, Color32::WHITE));
        painter.text(at, Align2::CENTER_CENTER, start.player, FontId::proportional(14.0), Color32::WHITE);
    }
}

pub fn tool_state(painter: &Painter, view: &MapView, document: &Document, tool_state: &ToolState, hover: Option<Cell>) {
    let map = view.map;
    let size = pos2(view.map.width() as f32, view.map.height() as f32);
    let axes = [
        (Symmetry::TopBottom, [pos2(size.x / 2.0, 0.0), pos2(size.x / 2.0, size.y)]),
        (Symmetry::LeftRight, [pos2(0.0, size.y / 2.0), pos2(size.x, size.y / 2.0)]),
    ];
    for (_, axis) in axes.iter().filter(|(without, _)| ![Symmetry::None, *without].contains(&tool_state.symmetry)) {
        painter.extend(Shape::dashed_line(
            &view.line(axis),
            Stroke::new(1.0, Color32::from_white_alpha(150)),
            12.0,
            12.0,
        ));
    }
    if let Some(area) = area_of(map, tool_state.selection) {
        let is_tiny = area.width().max(area.height()) as f32 * view.zoom() < 24.0;
        let ring = || view.circle(centre_of(area.first()).lerp(centre_of(area.last()), 0.5), 15.0 / view.zoom());
        edged_line(painter, if is_tiny { ring() } else { view.outline(area) }, 2.0, theme::ACCENT);
    }
    for cell in
        hover.into_iter().flat_map(|cell| tool_state.symmetry.images(map.area().last()).map(move |image| image(cell)))
    {
        let outline = match tool_state.tool {
            _ if tool_state.paints_tiles()
                && let Some(art) = &map.tiles =>
            {
                let at = art.grid.tile_at(cell);
                let has_radius = matches!(tool_state.tool, Tool::Brush | Tool::Line) && tool_state.has_tile_radius();
                view.outline(art.grid.cells_of(tool_state.brush_tiles(at, at).grown(if has_radius {
                    tool_state.tile_radius
                } else {
                    0
                })))
            }
            Tool::Brush | Tool::Line | Tool::Height => view.circle(centre_of(cell), tool_state.radius as f32 + 0.5),
            Tool::Object => view.outline(tool_state.object_area(map, cell)),
            Tool::Unit if let Some(object) = tool_state.piece_at(map, cell) => view.outline(object.area()),
            _ => view.outline(Area::at(cell)),
        };
        edged_line(painter, outline, 1.0, Color32::WHITE);
    }
    if let Some((from, to)) = tool_state.probe {
        probe(painter, view, document, from, to);
    }
}

/// The way is found again for each frame, so it follows every edit.
fn probe(painter: &Painter, view: &MapView, document: &Document, from: Cell, to: Cell) {
    let zones = [document.live_zones.land_zones(), document.live_zones.water_zones()]
        .into_iter()
        .find(|zones| zones.zone_at(from).is_some());
    let goal = zones.and_then(|zones| zones.nearest_reachable(from, to));
    let cells = zones.zip(goal).and_then(|(zones, goal)| zones.path(from, goal)).unwrap_or_default();
    let path: Vec<Pos2> = cells.iter().copied().map(centre_of).collect();
    let (colour, text) = match zones.zip(goal) {
        Some((zones, goal)) if goal == to => {
            let length = path.windows(2).fold(0.0, |sum, line| sum + line[0].distance(line[1]));
            (PATH, format!("{length:.0} cells, {:.0} s", tabor_maps::walking_seconds(zones, &cells)))
        }
        Some(_) => (theme::ERROR, "no way there".into()),
        None => (theme::ERROR, "the start is blocked".into()),
    };
    edged_line(painter, view.line(&path), 3.0, colour);
    for end in [from, to] {
        _ = painter.circle(view.place(centre_of(end)), 5.0, colour, Stroke::new(1.5, INK));
    }
    theme::caption(painter, view.place(centre_of(to)) + vec2(12.0, 0.0), Align2::LEFT_CENTER, text);
}
