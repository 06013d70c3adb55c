//! Placing the game's units, buildings and deposits.

use tabor_engine::placed::{FACING, FORMATION, OWNER};
use tabor_engine::rules::{Form, Kind};
use tabor_engine::state::Shape;
use tabor_engine::{Angle, CELL, Place, slots, spacing};
use tabor_formats::map::{Area, Cell, Map, Object, Properties, Property};
use tabor_maps::thing::Thing;

use super::ToolState;
use crate::Document;

/// What the tool needs to know of a definition.
#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    pub name: String,
    /// Nothing for a unit.
    size: Option<(u32, u32)>,
    has_owner: bool,
    /// Between the units of a company, in whole cells.
    spacing: i32,
}

impl Piece {
    pub fn new(kind: &Kind) -> Self {
        Self {
            name: kind.name.clone(),
            size: kind.is_building.then_some(kind.size.into()),
            has_owner: kind.form != Form::Deposit,
            spacing: (spacing(kind.radius) + CELL - 1) / CELL,
        }
    }

    pub fn is_unit(&self) -> bool {
        self.size.is_none()
    }
}

/// Player 0 is nobody.
pub fn set_owner(properties: &mut Properties, player: u32) {
    properties.insert(OWNER.into(), Property::Integer(player.into()));
}

pub fn set_facing(properties: &mut Properties, degrees: i32) {
    properties.insert(FACING.into(), Property::Integer(degrees.into()));
}

pub fn set_formation(properties: &mut Properties, shape: Shape) {
    if shape == Shape::LOOSE {
        properties.remove(FORMATION);
    } else {
        properties.insert(FORMATION.into(), Property::Text(shape.name()));
    }
}

/// The cells that something of `size` takes with its middle on `cell`.
pub fn area_around(map: &Map, cell: Cell, size: Option<(u32, u32)>) -> Area {
    let (width, height) =
        size.map_or((1, 1), |(width, height)| (width.clamp(1, map.width()), height.clamp(1, map.height())));
    let first = Cell::new(
        cell.x.saturating_sub(width / 2).min(map.width() - width),
        cell.y.saturating_sub(height / 2).min(map.height() - height),
    );
    Area::between(first, Cell::new(first.x + width - 1, first.y + height - 1))
}

impl ToolState {
    /// The one that a click on `cell` would place.
    pub fn piece_at(&self, map: &Map, cell: Cell) -> Option<Object> {
        let piece = self.piece.as_ref()?;
        let area = area_around(map, cell, piece.size);
        let mut object = Object::new(&piece.name, area.first());
        object.blocks = piece.size.map(|_| (area.width(), area.height()));
        if piece.has_owner {
            set_owner(&mut object.properties, self.owner);
        }
        if piece.is_unit() {
            set_facing(&mut object.properties, self.facing);
        }
        Some(object)
    }

    /// A drag from `first` draws a company up there, facing `last`. A building follows the pointer.
    pub(super) fn put_pieces(&mut self, document: &mut Document, first: Cell, last: Cell) {
        let Some(piece) = self.piece.clone() else { return };
        let is_drag = first.x.abs_diff(last.x).max(first.y.abs_diff(last.y)) > self.reach;
        if !piece.is_unit() || !is_drag {
            let object = self.piece_at(document.map(), if piece.is_unit() { first } else { last });
            return object.into_iter().for_each(|object| self.put(document, &Thing::Object(object)));
        }
        // In steps of 15 degrees.
        self.facing = (i32::from((Place::of(last) - Place::of(first)).angle().degrees()) + 7) / 15 * 15 % 360;
        let places = slots(self.formation, self.company as usize, piece.spacing * CELL).into_iter();
        let places = places.map(|slot| Place::of(first) + slot.rotated(Angle::from_degrees(self.facing)));
        let whole = document.map().area();
        let cells: Vec<Cell> = places.filter(|&at| at == at.within(whole)).map(Place::cell).collect();
        for &cell in &cells {
            let Some(mut object) = self.piece_at(document.map(), cell) else { continue };
            set_formation(&mut object.properties, self.formation);
            self.put(document, &Thing::Object(object));
        }
        self.selection = Area::around(cells).map_or(self.selection, super::Selection::Area);
    }
}
