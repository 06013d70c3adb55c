//! The units, buildings, walls and bridges that a map places.

use std::collections::BTreeMap;

use tabor_formats::map::{Area, Cell, Gate, Map, Object, Properties};

pub use crate::land::kind_of;
use crate::land::{first_of_form, wall_and_gate};
use crate::rules::{Form, Kind};
use crate::state::{Row, Shape};
use crate::{Angle, Game, PlayerId};

/// The properties that a game reads.
pub const OWNER: &str = "player";
pub const FACING: &str = "facing";
pub const FORMATION: &str = "formation";
pub const SHAPES: [Shape; 3] = [Shape::LINE, Shape::COLUMN, Shape::SQUARE];

/// Units stand in one formation if so many cells lie between each and the next, beyond their own size.
const COMPANY_GAP: u32 = 2;
const MAX_COMPANY: usize = 400;

pub fn number(properties: &Properties, name: &str) -> Option<i32> {
    properties.get(name)?.to_string().parse().ok()
}

pub fn formation(properties: &Properties) -> Option<Shape> {
    let name = properties.get(FORMATION)?.to_string();
    SHAPES.into_iter().find(|shape| shape.name().eq_ignore_ascii_case(&name))
}

/// The cells that `object` takes as a `kind`. If it `blocks` another size, it keeps the corner that is furthest from the
/// middle of the map, so that mirrored buildings stay mirrored.
pub fn footprint(object: &Object, kind: &Kind, map: &Map) -> Area {
    let [width, height] = kind.size.map(|side| side.max(1));
    let (blocked_width, blocked_height) = object.blocks.filter(|_| kind.is_building).unwrap_or((width, height));
    let first = |at: u32, blocked: u32, side: u32, whole: u32| match (2 * at + blocked).cmp(&whole) {
        std::cmp::Ordering::Less => at,
        std::cmp::Ordering::Equal => (2 * at + blocked).saturating_sub(side) / 2,
        std::cmp::Ordering::Greater => (at + blocked).saturating_sub(side),
    };
    let x = first(object.at.x, blocked_width, width, map.width());
    let y = first(object.at.y, blocked_height, height, map.height());
    Area::between(Cell::new(x, y), Cell::new(x + width - 1, y + height - 1))
}

/// What the members of a formation have in common: their owner, kind, shape and heading.
type CompanyKey = [i32; 4];

impl Game {
    /// What belongs to a player who is not in the game is nobody's.
    pub(super) fn spawn_map_objects(&mut self) {
        let map = self.source.clone();
        let players = self.state.players.len() as i32;
        let owner = |properties: &Properties| {
            PlayerId(number(properties, OWNER).filter(|number| (0..players).contains(number)).unwrap_or(0))
        };
        let mut companies: BTreeMap<CompanyKey, Vec<Row>> = BTreeMap::new();
        for object in &map.objects {
            let Some(kind) = kind_of(object, &self.rules) else { continue };
            let area = footprint(object, &self.rules[kind], &map);
            let middle = Cell::new(area.first().x + area.width() / 2, area.first().y + area.height() / 2);
            let spawned = self.spawn(kind, owner(&object.properties), middle);
            let Some(row) = spawned.filter(|_| !self.rules[kind].is_building) else { continue };
            if let Some(degrees) = number(&object.properties, FACING) {
                self.state.body[row].facing = Angle::from_degrees(degrees.rem_euclid(360));
            }
            if let Some(shape) = formation(&object.properties) {
                let key = [self.owner(row).0, kind.0, shape.0, self.state.body[row].facing.0];
                companies.entry(key).or_default().push(row);
            }
        }
        for ([_, _, shape, heading], rows) in companies {
            for company in self.clusters(&rows) {
                self.form(&company, Shape(shape), Angle(heading));
            }
        }
        if let Some([plain, gate]) = wall_and_gate(&self.rules) {
            for layer in [Some(Gate::Closed), Some(Gate::Open), None] {
                for wall in map.walls.iter().filter(|wall| wall.gate == layer) {
                    for cell in wall.from.line_to(wall.to) {
                        let row = self.spawn(if layer.is_some() { gate } else { plain }, owner(&wall.properties), cell);
                        if let Some(row) = row {
                            self.state.work[row].load = i32::from(layer == Some(Gate::Open));
                        }
                    }
                }
            }
        }
        if let Some(piece) = first_of_form(&self.rules, Form::Bridge) {
            for bridge in &map.bridges {
                for cell in bridge.cells().filter(|&cell| map.bridged_cover(cell).is_some()) {
                    self.spawn(piece, owner(&bridge.properties), cell);
                }
            }
        }
    }

    /// `rows` are of one kind. They are split into groups that stand together.
    fn clusters(&self, rows: &[Row]) -> Vec<Vec<Row>> {
        let reach = COMPANY_GAP + (crate::spacing(self.kind(rows[0]).radius) / crate::CELL) as u32;
        let mut left: BTreeMap<(u32, u32), Vec<Row>> = BTreeMap::new();
        for &row in rows {
            left.entry((self.at(row).cell().y, self.at(row).cell().x)).or_default().push(row);
        }
        let mut clusters = Vec::new();
        while let Some((_, mut cluster)) = left.pop_first() {
            let mut done = 0;
            while let Some(&row) = cluster.get(done).filter(|_| cluster.len() < MAX_COMPANY) {
                let near = Area::at(self.at(row).cell()).grown(reach).cells();
                cluster.extend(near.filter_map(|cell| left.remove(&(cell.y, cell.x))).flatten());
                done += 1;
            }
            clusters.push(cluster);
        }
        clusters
    }
}
