//! The map on the screen: the camera, the pointer, and the order of drawing.

use egui::{Color32, Key, Painter, PointerButton, Pos2, Rect, Sense, Stroke, Ui, vec2};
use tabor_engine::rules::Rules;
use tabor_formats::library::Library;
use tabor_formats::map::{Cell, Map};
use tabor_maps::{MapArt, colour_of_player};
use tabor_ui::{Camera, MapDrawing, MapView, Minimap, Sprites, centre_of, theme};

use super::markers;
use super::overlays::Overlays;
use crate::edit::Touched;
use crate::{Document, ToolState};

const ZOOMS: std::ops::RangeInclusive<f32> = 0.05..=160.0;
/// In cells, how far hills may rise above the map's far edge.
const HILLS: f32 = 14.0;
/// Points on the screen that a click may miss a thing by.
const CLICK_SLACK: f32 = 9.0;
const PAN_POINTS_PER_SECOND: f32 = 900.0;

pub struct Canvas {
    /// None while it fits the whole map.
    camera: Option<Camera>,
    screen: Rect,
    is_tilted: bool,
    pub drawing: MapDrawing,
    pub overlays: Overlays,
    pub sprites: Sprites,
    pub hover: Option<Cell>,
}

impl Default for Canvas {
    fn default() -> Self {
        Self {
            camera: None,
            screen: Rect::from_min_size(Pos2::ZERO, vec2(780.0, 740.0)),
            is_tilted: false,
            drawing: MapDrawing::new(MapArt::for_tools),
            overlays: Overlays::default(),
            sprites: Sprites::new(2048),
            hover: None,
        }
    }
}

impl Canvas {
    fn camera(&self, map: &Map) -> Camera {
        let mut scene = MapView::scene_of(map, self.is_tilted);
        if self.is_tilted && map.tiles.is_none() {
            scene.min.y -= HILLS;
        }
        self.camera.unwrap_or_else(|| Camera::fitting(scene, self.screen.shrink(12.0)))
    }

    pub fn view<'a>(&self, map: &'a Map) -> MapView<'a> {
        MapView::new(map, self.camera(map), self.screen, self.is_tilted)
    }

    pub fn zoom(&self) -> f32 {
        self.camera.map_or(0.0, |camera| camera.zoom)
    }

    pub fn is_tilted(&self) -> bool {
        self.is_tilted
    }

    pub fn fit(&mut self) {
        self.camera = None;
    }

    pub fn look_at(&mut self, map: &Map, at: Pos2, zoom: Option<f32>) {
        let zoom = zoom.unwrap_or(self.camera(map).zoom).clamp(*ZOOMS.start(), *ZOOMS.end());
        self.camera = Some(Camera { centre: self.view(map).in_scene(at, 0.0), zoom });
    }

    pub fn zoom_by(&mut self, map: &Map, factor: f32) {
        self.look_at(map, self.view(map).ground_at(self.screen.center()), Some(self.camera(map).zoom * factor));
    }

    pub fn tilt(&mut self, map: &Map, is_tilted: bool) {
        let middle = self.view(map).ground_at(self.screen.center());
        self.is_tilted = is_tilted;
        if self.camera.is_some() {
            self.look_at(map, middle, None);
        }
    }

    /// For another map.
    pub fn forget(&mut self) {
        self.drawing.forget();
        self.overlays.forget();
        self.sprites.clear();
    }

    /// Brings the survey up to date, and marks what must be painted again.
    pub fn follow(&mut self, document: &mut Document, shows_spots: bool) {
        for touched in document.settle(shows_spots || self.overlays.cover || self.overlays.spots) {
            match touched {
                Touched::Ground(area) => self.drawing.terrain_changed(document.map(), area),
                Touched::Tiles(reach) => self.drawing.layers_changed(document.map(), Some(reach)),
                Touched::Layers => self.drawing.layers_changed(document.map(), None),
                Touched::Things(_) => {}
                Touched::Everything => self.forget(),
            }
        }
        self.overlays.follow(&mut document.live_zones);
    }

    /// Gives the pointer to the camera and to the hand.
    pub fn steer(&mut self, ui: &mut Ui, document: &mut Document, tool_state: &mut ToolState) -> Painter {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        self.screen = response.rect;
        let before = self.camera(document.map());
        let is_typing = theme::are_keys_taken(ui);
        let mut camera = before;
        let is_panning = !is_typing && !tool_state.is_down() && ui.input(|input| input.key_down(Key::Space));
        let buttons = [PointerButton::Middle, PointerButton::Secondary, PointerButton::Primary];
        camera.steer(ui, &response, &buttons[..2 + usize::from(is_panning)], ZOOMS);
        let held = |key| f32::from(!is_typing && ui.input(|input| input.key_down(key)));
        let keys = vec2(held(Key::ArrowRight) - held(Key::ArrowLeft), held(Key::ArrowDown) - held(Key::ArrowUp));
        camera.centre += keys * PAN_POINTS_PER_SECOND * ui.input(|input| input.stable_dt.min(0.1)) / camera.zoom;
        if camera != before {
            self.camera = Some(camera);
            ui.ctx().request_repaint();
        }

        let view = self.view(document.map());
        let was_over = self.hover;
        self.hover = response.interact_pointer_pos().or(response.hover_pos()).map(|point| view.cell_at(point));
        let pressed_at = ui.input(|input| {
            input.pointer.press_origin().or(input.pointer.interact_pos()).filter(|_| input.pointer.primary_pressed())
        });
        let pressed = pressed_at
            .filter(|_| !is_panning && (response.is_pointer_button_down_on() || response.clicked()))
            .map(|point| view.cell_at(point));
        tool_state.reach = (CLICK_SLACK / camera.zoom) as u32;
        match pressed {
            Some(cell) if ui.input(|input| input.modifiers.alt) => tool_state.pick(document.map(), cell),
            Some(cell) => tool_state.press(document, cell),
            None => {}
        }
        if let Some(cell) = self.hover.filter(|_| self.hover != was_over || tool_state.is_down()) {
            tool_state.move_to(document, cell);
        }
        if !ui.input(|input| input.pointer.primary_down()) {
            tool_state.release(document);
        } else if tool_state.is_down() && tool_state.works_while_held() {
            ui.ctx().request_repaint_after_secs(0.03);
        }
        painter
    }

    pub fn draw(
        &mut self,
        painter: &Painter,
        document: &Document,
        tool_state: &ToolState,
        library: &Library,
        rules: Option<&Rules>,
    ) {
        let view = self.view(document.map());
        self.drawing.draw_ground(painter, &view, library);
        self.overlays.draw(painter, &view, document, tool_state);
        markers::things(painter, &view, (library, rules), (&self.drawing, &mut self.sprites), tool_state, self.hover);
        self.drawing.draw_above(painter, &view);
        self.overlays.chokes.draw(painter, &view);
        markers::regions(painter, &view);
        markers::starts_and_marks(painter, &view);
        if let Some(cell) = self.hover.filter(|_| tool_state.paints_tiles() && !tool_state.is_down()) {
            markers::stamp(painter, &view, (self.drawing.art(view.map, library), &mut self.sprites), tool_state, cell);
        }
        markers::tool_state(painter, &view, document, tool_state, self.hover);
    }

    pub fn minimap(&mut self, ui: &mut Ui, map: &Map, library: &Library) {
        let view = self.view(map);
        // The list of layers needs room too.
        let side = if map.tiles.is_some() { ui.available_width() * 0.75 } else { ui.available_width() };
        let minimap = ui.vertical_centered(|ui| Minimap::new(ui, side, map, &mut self.drawing, library)).inner;
        for wall in &map.walls {
            minimap.painter.line_segment(
                [wall.from, wall.to].map(|end| minimap.view.place(centre_of(end))),
                Stroke::new(1.0, Color32::from_gray(235)),
            );
        }
        for start in &map.starts {
            minimap.painter.circle(
                minimap.view.place(centre_of(start.at)),
                4.0,
                theme::rgb(colour_of_player(start.player)),
                Stroke::new(1.0, Color32::WHITE),
            );
        }
        minimap.outline(&view);
        if let Some(at) = minimap.pressed() {
            self.look_at(map, at, Some(self.camera(map).zoom.max(4.0)));
        }
    }
}
