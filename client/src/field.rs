//! The battlefield on the screen: the camera, the order of drawing, and the minimap.

use egui::{
    Color32, Mesh, Painter, PointerButton, Pos2, Rect, Response, Sense, Stroke, TextureOptions, Ui, Vec2, vec2,
};
use tabor_engine::rules::WALKERS;
use tabor_engine::state::{Body, EntityTable, Life, Row};
use tabor_engine::{Entity, Game, PlayerId};
use tabor_formats::library::Library;
use tabor_formats::map::{Area, Cell};
use tabor_maps::{MapArt, pixels};
use tabor_ui::{Camera, DrapedPicture, Figure, MapDrawing, MapView, Minimap, PIXELS_PER_CELL, Scene, Sprites, theme};
use tabor_zonegen::Zone;

use crate::bot_overlay::BotOverlay;
use crate::convert::{cells, colour, point};
use crate::effects::Effects;
use crate::figures::FigurePicker;
use crate::fog_overlay::FogOverlay;
use crate::selection::Selection;
use crate::settings::Settings;
use crate::sound::Cues;
use crate::water::Water;

const ZOOMS: std::ops::RangeInclusive<f32> = 2.0..=32.0;
/// A game with more units than this of the player's own starts further off.
const LARGE_ARMY: usize = 500;
/// One who watches starts with the whole map, if it fits at this zoom.
const MIN_ZOOM_FOR_ALL: f32 = 5.0;

struct ZoneOverlay {
    /// The land's revision that it shows.
    revision: Option<u64>,
    list: Vec<Zone>,
    picture: DrapedPicture,
}

pub struct Battlefield {
    camera: Camera,
    screen: Rect,
    drawing: MapDrawing,
    pub sprites: Sprites,
    pub fog_overlay: FogOverlay,
    pub bot_overlay: BotOverlay,
    water: Water,
    effects: Effects,
    /// Each entity as it was a tick ago.
    before: EntityTable<(Entity, Body)>,
    pub shows_zones: bool,
    pub shows_paths: bool,
    zones: ZoneOverlay,
    pub drawn: usize,
}

impl Battlefield {
    pub fn new(game: &Game, player: PlayerId) -> Self {
        let mut field = Self {
            camera: Camera { centre: Pos2::ZERO, zoom: PIXELS_PER_CELL },
            screen: Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 600.0)),
            drawing: MapDrawing::new(MapArt::for_game),
            sprites: Sprites::new(3072),
            fog_overlay: FogOverlay::new(game, player),
            bot_overlay: BotOverlay::default(),
            water: Water::default(),
            effects: Effects::default(),
            before: EntityTable::default(),
            shows_zones: false,
            shows_paths: false,
            zones: ZoneOverlay {
                revision: None,
                list: Vec::new(),
                picture: DrapedPicture::new(4, TextureOptions::NEAREST),
            },
            drawn: 0,
        };
        let size = vec2(game.land.map.width() as f32, game.land.map.height() as f32);
        let whole =
            (field.screen.size() / (MapView::scene_of(&game.land.map, true).size() * vec2(1.0, 1.12))).min_elem();
        if player == PlayerId::NOBODY && whole >= MIN_ZOOM_FOR_ALL {
            field.look_at(game, (size / 2.0).to_pos2(), Some(whole.min(PIXELS_PER_CELL)));
            return field;
        }
        let player = player.max(PlayerId(1));
        let own: Vec<Pos2> =
            game.rows().filter(|&row| game.owner(row) == player).map(|row| point(game.at(row))).collect();
        let middle = (own.iter().fold(Vec2::ZERO, |sum, at| sum + at.to_vec2()) / own.len().max(1) as f32).to_pos2();
        let nearest = own.iter().copied().min_by_key(|at| at.distance(middle) as u32);
        let zoom = (own.len() > LARGE_ARMY).then_some(PIXELS_PER_CELL / 2.0);
        field.look_at(game, nearest.unwrap_or(point(game.state.players[player.index()].start)), zoom);
        field
    }

    pub fn view<'a>(&self, game: &'a Game) -> MapView<'a> {
        MapView::new(&game.land.map, self.camera, self.screen, true)
    }

    pub fn look_at(&mut self, game: &Game, at: Pos2, zoom: Option<f32>) {
        self.camera = Camera { centre: self.view(game).in_scene(at, 0.0), zoom: zoom.unwrap_or(self.camera.zoom) };
    }

    /// When the definitions or the sprites have changed.
    pub fn forget(&mut self) {
        self.sprites.clear();
        self.drawing.forget();
        self.zones.picture.clear();
        self.effects = Effects::default();
        self.zones.revision = None;
    }

    /// When the game has gone to another time.
    pub fn jump(&mut self) {
        self.effects = Effects::default();
        self.zones.revision = None;
        self.before = EntityTable::default();
    }

    /// Before a tick.
    pub fn remember(&mut self, game: &Game) {
        self.before =
            game.state.identity.iter().map(|identity| identity.name).zip(game.state.body.iter().copied()).collect();
    }

    /// After a tick.
    pub fn follow(&mut self, game: &Game, library: &Library) {
        self.fog_overlay.follow(game);
        self.water.follow(game, &self.view(game));
        self.effects.follow(game, &FigurePicker::new(game, library, 0.0, 0), &self.fog_overlay);
    }

    /// The sounds of the last tick, as they are heard from the camera.
    pub fn cues<'a>(&'a self, game: &'a Game, library: &'a Library, player: PlayerId) -> Cues<'a> {
        let mut cues = Cues::new(game, self.view(game), &self.fog_overlay);
        cues.add_events(player);
        cues.add_animations(&mut FigurePicker::new(game, library, 0.0, 0));
        cues
    }

    pub fn steer(
        &mut self,
        ui: &mut Ui,
        game: &Game,
        Settings { keys, pan_speed, edge_width, .. }: &Settings,
    ) -> (Response, Painter) {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        self.screen = response.rect;
        self.camera.steer(ui, &response, &[PointerButton::Middle], ZOOMS);
        let held = |action| f32::from(keys.is_down(ui, action));
        let way = vec2(held("pan_right") - held("pan_left"), held("pan_down") - held("pan_up"));
        let way = (way + way_at_the_edge(ui, *edge_width)).clamp(Vec2::splat(-1.0), Vec2::splat(1.0));
        self.camera.centre += way * *pan_speed * ui.input(|input| input.stable_dt.min(0.1)) / self.camera.zoom;
        self.camera.centre = MapView::scene_of(&game.land.map, true).clamp(self.camera.centre);
        if way != Vec2::ZERO {
            ui.ctx().request_repaint();
        }
        self.shows_zones ^= keys.pressed(ui, "zones");
        self.bot_overlay.is_hidden ^= keys.pressed(ui, "senses");
        self.shows_paths ^= keys.pressed(ui, "paths");
        (response, painter)
    }

    /// Where it is `share` of the way from the last tick to this one, and whether it has moved.
    #[inline]
    fn between_ticks(&self, game: &Game, row: Row, share: f32) -> (Pos2, bool) {
        let now = game.at(row);
        let before = self.before.get(row).filter(|(name, _)| *name == game.entity_id(row));
        let before = before.map_or(now, |(_, body)| body.at);
        (point(before).lerp(point(now), share), before != now)
    }

    pub fn draw(&mut self, painter: &Painter, game: &Game, library: &Library, selection: &Selection, share: f32) {
        let view = self.view(game);
        let map = &*game.land.map;
        self.drawing.draw_ground(painter, &view, library);
        // Tiles draw their own water.
        if self.drawing.art(map, library).shows_terrain(map) {
            self.water.draw(painter, game, &view);
        }
        if self.shows_zones {
            self.draw_zones(painter, game, &view);
        }
        self.bot_overlay.draw_cones(painter, game, &view, selection.player);
        let mut scene = Scene::new(view, library);
        let mut figures = FigurePicker::new(game, library, share, view.north());
        let Some(area) = scene.area else { return };
        self.drawing.add_standing(painter, &view, &mut scene);
        scene.add_bridges(&map.bridges);
        scene.add_walls(&map.walls);
        for object in map.objects.iter().filter(|object| object.area().within(area).is_some()) {
            scene.add_object(object);
        }
        self.effects.add_corpses(&mut scene, &mut figures);
        let mut is_selected = EntityTable::<bool>::with_rows(game.state.identity.len());
        let mut rings = Mesh::default();
        let mut bars = Mesh::default();
        for &row in &selection.rows {
            is_selected[row] = true;
        }
        for row in game.rows().filter(|&row| area.contains(game.at(row).cell()) && self.fog_overlay.shows(game, row)) {
            let (at, has_moved) = self.between_ticks(game, row, share);
            let Some(figure) = figures.living(row, at, has_moved) else { continue };
            let Some(foot) = scene.add(figure) else { continue };
            if is_selected[row] {
                ring(&mut rings, game, &view, row, foot, Color32::from_rgba_unmultiplied(255, 250, 210, 150));
            } else if !game.kind(row).is_building && !figure.frame.takes_team_colour() {
                // Nothing else would tell its side.
                ring(&mut rings, game, &view, row, foot, theme::rgb(colour(game.owner(row))));
            }
            for aura in
                game.kind(row).abilities.iter().map(|&place| &game.rules.abilities[place]).filter(|it| it.is_aura)
            {
                let sprite = aura.sprite.as_ref().filter(|_| game.state.health[row].unbuilt == 0);
                let age = figures.milliseconds_since(game.state.identity[row].born);
                if let Some((pack, frame)) = sprite.and_then(|sprite| figures.frame_of(sprite, Default::default(), age))
                {
                    scene.add(Figure { is_flat: true, ..Figure::new(pack, frame, at) });
                }
            }
            let foot = if game.kind(row).flies() { view.place_above(at, cells(game.kind(row).altitude)) } else { foot };
            if game.kind(row).senses.is_some() {
                pointer(&mut bars, &view, foot, game.owner(row));
            }
            if is_selected[row] || game.kind(row).is_building {
                bar(&mut bars, game, &view, row, foot, is_selected[row]);
            }
        }
        for ghost in selection.ghosts(game, &mut figures) {
            scene.add(ghost);
        }
        self.drawn = scene.draw_over(painter, &mut self.sprites, rings);
        self.drawing.draw_above(painter, &view);
        let mut figures = FigurePicker::new(game, library, share, view.north());
        self.effects.draw(painter, game, &view, &mut figures, &mut self.sprites);
        crate::missiles::draw(painter, game, &view, &self.fog_overlay, &mut figures, &mut self.sprites);
        self.fog_overlay.draw(painter, &view);
        painter.add(bars);
        self.bot_overlay.draw_rankings(painter, &view);
        if self.shows_paths {
            self.draw_paths(painter, game, &view, area);
        }
    }

    fn draw_zones(&mut self, painter: &Painter, game: &Game, view: &MapView) {
        let ZoneOverlay { revision, list, picture } = &mut self.zones;
        let zones = game.land.zones(WALKERS);
        if revision.replace(game.land.revision) != Some(game.land.revision) {
            let old = std::mem::replace(list, zones.list());
            let changed = list.iter().filter(|zone| {
                old.binary_search_by_key(&zone.id, |old| old.id).ok().is_none_or(|at| old[at] != **zone)
            });
            for area in changed.filter_map(|zone| zones.bounds(zone.id)) {
                picture.invalidate(area.grown(8));
            }
        }
        picture.draw(painter, view, &|patch| pixels::zones(zones, list, patch));
    }

    /// Those of formations, and of units that are in none.
    fn draw_paths(&self, painter: &Painter, game: &Game, view: &MapView, area: Area) {
        const MAX_ROWS: usize = 400;
        let leads = |&row: &Row| game.state.motion[row].is_moving != 0 && game.banner_of(row).is_none();
        let rows = game.state.rows().filter(leads).filter(|&row| area.contains(game.at(row).cell()));
        for row in rows.filter(|&row| self.fog_overlay.shows(game, row)).take(MAX_ROWS) {
            let way: Vec<Pos2> = [game.at(row)].into_iter().chain(game.way(row)).map(point).collect();
            let width = if game.state.identity[row].life == Life::BANNER { 2.5 } else { 1.0 };
            painter.line(
                view.line(&way),
                Stroke::new(width, theme::rgb(colour(game.owner(row))).lerp_to_gamma(Color32::WHITE, 0.5)),
            );
        }
    }

    /// Returns the cell that has been given as an order.
    pub fn minimap(&mut self, ui: &mut Ui, game: &Game, library: &Library, side: f32) -> Option<Cell> {
        let view = self.view(game);
        let minimap = Minimap::new(ui, side, &game.land.map, &mut self.drawing, library);
        self.fog_overlay.draw(&minimap.painter, &minimap.view);
        // One dot for each two points of the screen is enough, however many stand there.
        let across = side as usize / 2 + 2;
        let mut mesh = Mesh::default();
        let mut is_dotted = vec![false; across * across];
        for row in game.rows() {
            let at = minimap.response.rect.clamp(minimap.view.place(point(game.at(row))));
            let is_large = game.kind(row).size[0] > 1;
            let dot = (at - minimap.response.rect.min) / 2.0;
            if self.fog_overlay.shows(game, row)
                && (!std::mem::replace(&mut is_dotted[dot.y as usize * across + dot.x as usize], true) || is_large)
            {
                let size = Vec2::splat(if is_large { 4.0 } else { 2.0 });
                mesh.add_colored_rect(
                    Rect::from_center_size(at, size),
                    theme::rgb(colour(game.owner(row))).gamma_multiply(1.3).to_opaque(),
                );
            }
        }
        minimap.painter.add(mesh);
        minimap.outline(&view);
        let at = minimap.pressed()?;
        if ui.input(|input| input.pointer.primary_down() || input.pointer.primary_released()) {
            self.look_at(game, at, None);
        }
        minimap.response.secondary_clicked().then(|| Cell::new(at.x as u32, at.y as u32))
    }
}

/// Which way the view scrolls while the pointer is within `width` of the window's edge.
fn way_at_the_edge(ui: &Ui, width: f32) -> Vec2 {
    let inner = ui.ctx().content_rect().shrink(width);
    let pointer = ui.input(|input| input.pointer.hover_pos()).filter(|_| width > 0.0 && !theme::are_keys_taken(ui));
    let side = |at: f32, least: f32, most: f32| f32::from(at >= most) - f32::from(at < least);
    pointer.map_or(Vec2::ZERO, |at| vec2(side(at.x, inner.min.x, inner.max.x), side(at.y, inner.min.y, inner.max.y)))
}

/// A disc under a unit or a building.
fn ring(mesh: &mut Mesh, game: &Game, view: &MapView, row: Row, foot: Pos2, rim: Color32) {
    const CORNERS: u32 = 16;
    let kind = game.kind(row);
    let first = mesh.vertices.len() as u32;
    let radius = (vec2(kind.size[0] as f32, kind.size[1] as f32) * 0.72 + Vec2::splat(kind.radius as f32 / 220.0))
        * vec2(1.0, 0.5)
        * view.zoom();
    mesh.colored_vertex(foot, Color32::from_white_alpha(20));
    for corner in 0..CORNERS {
        let way = Vec2::angled(corner as f32 * std::f32::consts::TAU / CORNERS as f32);
        mesh.colored_vertex(foot + way * radius, rim);
        mesh.add_triangle(first, first + 1 + corner, first + 1 + (corner + 1) % CORNERS);
    }
}

/// Over one whom a tight map may hide.
fn pointer(mesh: &mut Mesh, view: &MapView, foot: Pos2, owner: PlayerId) {
    let tip = foot - vec2(0.0, 2.7 * view.zoom() + 4.0);
    for (size, drop, ink) in [(6.5, 2.0, Color32::WHITE), (4.5, 0.0, theme::rgb(colour(owner)))] {
        let first = mesh.vertices.len() as u32;
        let corners = [vec2(0.0, drop), vec2(-size, drop - 1.6 * size), vec2(size, drop - 1.6 * size)];
        for corner in corners {
            mesh.colored_vertex(tip + corner, ink);
        }
        mesh.add_triangle(first, first + 1, first + 2);
    }
}

/// Health, for what is hurt; and how far a building has risen.
fn bar(mesh: &mut Mesh, game: &Game, view: &MapView, row: Row, foot: Pos2, is_selected: bool) {
    let kind = game.kind(row);
    let health = game.state.health[row];
    if health.wounds == 0 && (health.unbuilt == 0 || kind.form.is_line() && !is_selected) {
        return;
    }
    let share = game.health(row) as f32 / game.stats(row).health as f32;
    let (width, height) =
        if kind.is_building { (kind.size[0] as f32 * 0.7 + 0.3, 2.0 + kind.size[1] as f32 * 0.5) } else { (1.1, 2.7) };
    let whole = Rect::from_center_size(foot - vec2(0.0, height * view.zoom()), vec2(width * view.zoom(), 3.0));
    let fill = if health.unbuilt > 0 { theme::ACCENT } else { theme::ERROR.lerp_to_gamma(theme::GOOD, share) };
    mesh.add_colored_rect(whole.expand(1.0), Color32::from_black_alpha(190));
    mesh.add_colored_rect(whole.with_max_x(whole.min.x + whole.width() * share), fill);
}
