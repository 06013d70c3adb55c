//! What can be laid over the terrain: zones and their links, who can get where, cover, slope and speed.

use egui::{Color32, Mesh, Painter, Pos2, Rect, TextureOptions, Vec2};
use tabor_formats::map::Cell;
use tabor_maps::pixels;
use tabor_ui::{DrapedPicture, MapView, centre_of};
use tabor_zonegen::Zone;

use super::chokes::ChokeOverlay;
use crate::live_zones::LiveZones;
use crate::{Document, ToolState};

/// Links between zones that show smaller than this many points are only clutter.
const MIN_ZONE_POINTS: f32 = 22.0;

pub struct Overlays {
    pub zones: bool,
    pub reach: bool,
    pub cover: bool,
    pub spots: bool,
    pub slope: bool,
    pub speed: bool,
    pub chokes: ChokeOverlay,
    zone_picture: DrapedPicture,
    reach_picture: DrapedPicture,
    cover_picture: DrapedPicture,
    slope_picture: DrapedPicture,
    speed_picture: DrapedPicture,
    reached: PaintedReach,
}

impl Default for Overlays {
    fn default() -> Self {
        let [zone_picture, reach_picture, cover_picture, slope_picture, speed_picture] =
            [4, 1, 1, 1, 1].map(|finest| DrapedPicture::new(finest, TextureOptions::NEAREST));
        Self {
            zones: false,
            reach: false,
            cover: false,
            spots: false,
            slope: false,
            speed: false,
            chokes: ChokeOverlay::default(),
            slope_picture,
            speed_picture,
            zone_picture,
            reach_picture,
            cover_picture,
            reached: PaintedReach::default(),
        }
    }
}

impl Overlays {
    pub fn forget(&mut self) {
        for picture in [
            &mut self.zone_picture,
            &mut self.reach_picture,
            &mut self.cover_picture,
            &mut self.slope_picture,
            &mut self.speed_picture,
        ] {
            DrapedPicture::clear(picture);
        }
        self.reached.from = None;
        self.chokes.forget();
    }

    pub fn follow(&mut self, live_zones: &mut LiveZones) {
        for area in live_zones.changed.drain(..) {
            self.zone_picture.invalidate(area.grown(1));
            self.reach_picture.invalidate(area);
            self.slope_picture.invalidate(area);
            self.speed_picture.invalidate(area);
            self.cover_picture.invalidate(area.grown(live_zones.spots.rules().radius));
        }
    }

    /// A wall can change who reaches zones far from it.
    fn follow_reach(&mut self, live_zones: &LiveZones, from: Cell) {
        if (self.reached.revision, self.reached.from) != (live_zones.revision, Some(from)) {
            let zones = live_zones.land_zones();
            let now: Vec<Zone> =
                live_zones.land_list().iter().filter(|zone| zones.is_reachable(from, zone.centre)).cloned().collect();
            let holds = |list: &[Zone], zone: &Zone| list.binary_search_by_key(&zone.id, |other| other.id).is_ok();
            let flipped =
                live_zones.land_list().iter().filter(|zone| holds(&now, zone) != holds(&self.reached.zones, zone));
            for area in flipped.filter_map(|zone| zones.bounds(zone.id)) {
                self.reach_picture.invalidate(area);
            }
            self.reached = PaintedReach { revision: live_zones.revision, from: Some(from), zones: now };
        }
    }

    pub fn draw(&mut self, painter: &Painter, view: &MapView, document: &Document, tool_state: &ToolState) {
        let live_zones = &document.live_zones;
        let land = live_zones.land_zones();
        let water = live_zones.water_zones();
        let largest = || live_zones.land_list().iter().max_by_key(|zone| zone.area).map(|zone| zone.centre);
        if self.reach
            && let Some(from) = tool_state
                .probe
                .map(|(from, _)| from)
                .or(document.map().starts.first().map(|start| start.at))
                .or_else(largest)
        {
            self.follow_reach(live_zones, from);
            self.reach_picture.draw(painter, view, &|patch| pixels::reach(land, from, patch));
        }
        if self.cover {
            self.cover_picture.draw(painter, view, &|patch| pixels::cover(land, &live_zones.spots, patch));
        }
        if self.slope {
            self.slope_picture.draw(painter, view, &|patch| pixels::slope(land, document.map(), patch));
        }
        if self.speed {
            self.speed_picture.draw(painter, view, &|patch| pixels::speed(land, live_zones.grid(), patch));
        }
        if self.zones {
            let layers = [(land, live_zones.land_list()), (water, live_zones.water_list())];
            self.zone_picture.draw(painter, view, &|patch| pixels::land_and_water(layers, patch));
            if view.zoom() * land.zone_size() as f32 >= MIN_ZONE_POINTS {
                for list in [live_zones.land_list(), live_zones.water_list()].iter() {
                    links(painter, view, list, land.zone_size());
                }
            }
        }
    }
}

/// All in one mesh, since there are thousands.
fn links(painter: &Painter, view: &MapView, list: &[Zone], zone_size: u32) {
    let (Some(area), mut mesh) = (view.visible(2.0 * zone_size as f32), Mesh::default()) else { return };
    let mut quad = |corners: [Pos2; 4], colour: Color32| {
        let first = mesh.vertices.len() as u32;
        for corner in corners {
            mesh.colored_vertex(corner, colour);
        }
        mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
    };
    for zone in list.iter().filter(|zone| !zone.is_pocket && area.contains(zone.centre)) {
        let from = view.place(centre_of(zone.centre));
        for (other, _) in zone.links.iter().filter(|link| link.0 > zone.id) {
            let to = view.place(centre_of(list[list.partition_point(|zone| zone.id < *other)].centre));
            let aside = (to - from).normalized().rot90() * 0.55;
            quad([from - aside, to - aside, to + aside, from + aside], Color32::from_white_alpha(90));
        }
        let dot = Rect::from_center_size(from, Vec2::splat(4.0));
        quad([dot.left_top(), dot.right_top(), dot.right_bottom(), dot.left_bottom()], Color32::WHITE);
    }
    painter.add(mesh);
}

/// What the reach overlay was last painted for.
#[derive(Default)]
struct PaintedReach {
    revision: u64,
    from: Option<Cell>,
    /// Those that could be reached.
    zones: Vec<Zone>,
}
