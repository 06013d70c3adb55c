//! The tools: what pressing, dragging and letting go on a cell does to the document.

mod ground;
pub mod pieces;
mod relief;
mod tiles;

use tabor_engine::state::Shape;
use tabor_formats::map::{Area, Bridge, Cell, Gate, Map, Object, Region, SavePosition, Start, TerrainId, Wall};

use tabor_maps::thing::{Thing, ThingId, ThingKind};
use tabor_maps::tiles::WangBrush;

pub use self::pieces::Piece;
pub use self::relief::USUAL_MAX_SLOPE;
use crate::{Document, Stamp, Symmetry, clip, mirror};

/// What the brush, the line, the rectangle and the fill lay down.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Paint {
    #[default]
    Terrain,
    Stamp(Stamp),
    Wang(WangBrush),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    Select,
    #[default]
    Brush,
    Fill,
    Line,
    Rectangle,
    Height,
    Wall,
    Gate,
    Bridge,
    Object,
    /// A unit, a building or a deposit of the game.
    Unit,
    Region,
    Start,
    Erase,
    Mark,
    Threat,
    Probe,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Relief {
    #[default]
    Raise,
    Lower,
    Smooth,
    /// To the height where the stroke began.
    Level,
    /// A flat top with a sheer edge, above or below where the stroke began.
    Plateau,
    /// An even slope from where the drag began to where it is.
    Ramp,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Selection {
    #[default]
    Nothing,
    Thing(ThingId),
    Area(Area),
}

#[derive(Clone, Debug, Default)]
pub struct ToolState {
    pub tool: Tool,
    pub paint: Paint,
    pub terrain: TerrainId,
    /// The place in the map's list of the layer that tiles go on.
    pub layer: usize,
    /// The brush's radius for tiles, in tiles.
    pub tile_radius: u32,
    /// In cells; 0 is a single cell.
    pub radius: u32,
    pub relief: Relief,
    /// In sixteenths of a cell.
    pub plateau_rise: i32,
    pub bridge_width: u32,
    pub symmetry: Symmetry,
    pub object_kind: String,
    pub object_blocks: Option<(u32, u32)>,
    pub piece: Option<Piece>,
    /// Of new units and buildings, and of new walls and bridges. 0 is nobody.
    pub owner: u32,
    pub wall_owner: u32,
    /// In degrees clockwise from the top.
    pub facing: i32,
    /// The shape and the size of a company that is dragged out.
    pub formation: Shape,
    pub company: u32,
    pub gate_is_open: bool,
    /// Copying, moving and deleting an area leave its terrain and heights alone.
    pub spares_ground: bool,
    /// How far off a click may be and still find a thing, in cells.
    pub reach: u32,
    pub selection: Selection,
    /// What follows the pointer until a click puts it down, and whether with its ground.
    pub pasting: Option<(Map, bool)>,
    pub threat: Option<Cell>,
    pub probe: Option<(Cell, Cell)>,
    stroke: Option<Stroke>,
}

#[derive(Clone, Copy, Debug)]
struct Stroke {
    first: Cell,
    last: Cell,
    /// The height at `first`, before the stroke.
    level: u8,
    /// What is being moved, as it was.
    carried: Selection,
}

impl ToolState {
    pub fn is_down(&self) -> bool {
        self.stroke.is_some()
    }

    /// Whether the tool goes on working while the pointer is still.
    pub fn works_while_held(&self) -> bool {
        self.tool == Tool::Height && !matches!(self.relief, Relief::Plateau | Relief::Ramp)
    }

    /// Takes up what lies at `cell`, to paint with it.
    pub fn pick(&mut self, map: &Map, cell: Cell) {
        match self.layer_of(map).filter(|_| self.paint != Paint::Terrain) {
            Some((art, layer)) => self.paint = Paint::Stamp(Stamp::of(layer.tiles.get(art.grid.tile_at(cell)))),
            None => self.terrain = map.painted_at(cell).unwrap_or_default(),
        }
    }

    pub fn press(&mut self, document: &mut Document, cell: Cell) {
        if let Some((clip, with_ground)) = self.pasting.take() {
            document.abandon_step();
            let (ids, area) = self.paste(document, &clip, cell, with_ground);
            let area = Selection::Area(area);
            self.selection = if let ([id], false) = (&ids[..], with_ground) { Selection::Thing(*id) } else { area };
            return document.finish_step();
        }
        document.finish_step();
        let near = Thing::near(document.map(), cell, self.reach);
        let nearest = |kind: ThingKind| {
            near.iter().find(|id| id.0 == kind).map_or(Selection::Nothing, |&id| Selection::Thing(id))
        };
        self.selection = match (self.tool, self.selection) {
            (Tool::Select, Selection::Area(area)) if area.contains(cell) => self.selection,
            (Tool::Select, _) => near.first().map_or(Selection::Nothing, |&id| Selection::Thing(id)),
            (Tool::Mark, _) => nearest(ThingKind::Mark),
            (Tool::Start, _) => nearest(ThingKind::Start),
            (Tool::Region, _) => nearest(ThingKind::Region),
            (Tool::Threat | Tool::Probe, _) => self.selection,
            _ => Selection::Nothing,
        };
        let carried = if matches!(self.tool, Tool::Threat | Tool::Probe) { Selection::Nothing } else { self.selection };
        let level = clip::height_near(document.map(), cell.x as i32, cell.y as i32);
        self.stroke = Some(Stroke { first: cell, last: cell, level, carried });
        self.work(document, cell);
    }

    /// With its images. Returns the things that it adds at `cell`, and the area that it covers there.
    fn paste(&self, document: &mut Document, clip: &Map, cell: Cell, with_ground: bool) -> (Vec<ThingId>, Area) {
        let cell = paste_place(document.map(), cell, with_ground);
        let ids = clip::paste(document, clip, cell, with_ground);
        let whole = document.map().area();
        let area = Area::between(cell, whole.nearest(Cell::new(cell.x + clip.width() - 1, cell.y + clip.height() - 1)));
        if with_ground {
            mirror::mirror_ground(document, self.symmetry, area);
        }
        for thing in ids.iter().filter_map(|&id| Thing::get(document.map(), id)).collect::<Vec<_>>() {
            mirror::add_images(document, self.symmetry, &thing);
        }
        (ids, area)
    }

    /// The pointer is over `cell`, with the button up or down.
    pub fn move_to(&mut self, document: &mut Document, cell: Cell) {
        if let Some((clip, with_ground)) = &self.pasting {
            document.abandon_step();
            self.paste(document, clip, cell, *with_ground);
        } else if self.stroke.is_some_and(|stroke| stroke.last != cell || self.works_while_held()) {
            self.work(document, cell);
        }
    }

    pub fn release(&mut self, document: &mut Document) {
        if self.stroke.take().is_some() {
            document.finish_step();
        }
    }

    pub fn cancel(&mut self, document: &mut Document) {
        if self.stroke.take().is_some() | self.pasting.take().is_some() {
            document.abandon_step();
        }
        self.selection = Selection::Nothing;
    }

    fn work(&mut self, document: &mut Document, cell: Cell) {
        let Some(Stroke { first, last, level, carried }) = self.stroke else { return };
        self.stroke = Some(Stroke { first, last: cell, level, carried });
        // Only brushes build up. The other tools do their work afresh wherever the pointer is now.
        let is_ramp = self.tool == Tool::Height && self.relief == Relief::Ramp;
        if is_ramp || !matches!(self.tool, Tool::Brush | Tool::Height | Tool::Erase | Tool::Fill | Tool::Object) {
            document.abandon_step();
        }
        match self.tool {
            _ if carried != Selection::Nothing => self.carry(document, carried, clip::between(first, cell)),
            Tool::Select => {
                self.selection = if first == cell {
                    Selection::Nothing
                } else {
                    Selection::Area(clip::whole_tiles(document.map(), Area::between(first, cell)))
                }
            }
            _ if self.paints_tiles() => self.work_on_tiles(document, [first, last, cell]),
            Tool::Brush => self.paint(document, ground::stroke(last, cell, self.radius)),
            Tool::Line => self.paint(document, ground::stroke(first, cell, self.radius)),
            Tool::Rectangle => self.paint(document, Area::between(first, cell).cells().collect()),
            Tool::Fill if !document.is_mid_step() => self.fill(document, cell),
            Tool::Height if is_ramp => self.lay_ramp(document, first, cell),
            Tool::Height if self.relief == Relief::Plateau => self.raise_plateau(document, level, last, cell),
            Tool::Height => self.shape(document, level, cell),
            Tool::Bridge => {
                let mut bridge = Bridge::new(first, cell);
                bridge.width = self.bridge_width.max(1);
                self.put_owned(document, Thing::Bridge(bridge));
            }
            Tool::Wall | Tool::Gate => {
                let mut wall = Wall::new(first, cell);
                wall.gate =
                    (self.tool == Tool::Gate).then_some(if self.gate_is_open { Gate::Open } else { Gate::Closed });
                self.put_owned(document, Thing::Wall(wall));
            }
            Tool::Object => self.put_object(document, cell),
            Tool::Unit => self.put_pieces(document, first, cell),
            Tool::Region if first != cell => {
                let name = mirror::unused_region_name(document.map(), "region");
                self.put(document, &Thing::Region(Region::new(&name, Area::between(first, cell))));
            }
            Tool::Region => self.selection = Selection::Nothing,
            Tool::Start => self.put(document, &Thing::Start(Start::new(0, cell))),
            Tool::Mark => self.put(document, &Thing::Mark(SavePosition::new(cell))),
            Tool::Erase => {
                let images =
                    self.symmetry.images(document.map().area().last()).flat_map(|image| last.line_to(cell).map(image));
                document.remove(images.flat_map(|cell| Thing::near(document.map(), cell, self.reach)).collect());
            }
            Tool::Threat => self.threat = Some(cell),
            Tool::Probe => self.probe = Some((first, cell)),
            Tool::Fill => {}
        }
    }

    /// Adds a thing and its images, and selects it.
    pub(crate) fn put(&mut self, document: &mut Document, thing: &Thing) {
        self.selection = mirror::add_once(document, thing.clone()).map_or(self.selection, Selection::Thing);
        mirror::add_images(document, self.symmetry, thing);
    }

    fn put_owned(&mut self, document: &mut Document, mut thing: Thing) {
        if self.wall_owner != 0 {
            pieces::set_owner(thing.properties_mut(), self.wall_owner);
        }
        self.put(document, &thing);
    }

    /// The cells that an object would take if it were put down with its middle on `cell`.
    pub fn object_area(&self, map: &Map, cell: Cell) -> Area {
        pieces::area_around(map, cell, self.object_blocks)
    }

    /// Dragging plants a row, with room between.
    fn put_object(&mut self, document: &mut Document, cell: Cell) {
        let area = self.object_area(document.map(), cell);
        let is_crowded = document.is_mid_step()
            && document.map().objects.iter().any(|other| other.area().grown(2).within(area).is_some());
        if !is_crowded && !self.object_kind.is_empty() {
            let mut object = Object::new(&self.object_kind, area.first());
            object.blocks = self.object_blocks.map(|_| (area.width(), area.height()));
            self.put(document, &Thing::Object(object));
        }
    }

    /// What is carried stops at the map's edge.
    fn carry(&mut self, document: &mut Document, carried: Selection, by: (i32, i32)) {
        let (Some(from), all) = (area_of(document.map(), carried), document.map().area()) else { return };
        let by = if matches!(carried, Selection::Area(_)) { clip::snapped(document.map(), by) } else { by };
        let least = clip::between(from.first(), all.first());
        let most = clip::between(from.last(), all.last());
        let shift = |cell: Cell| clip::shifted(cell, (by.0.clamp(least.0, most.0), by.1.clamp(least.1, most.1)), all);
        let Some(to) = shift(from.first()).zip(shift(from.last())).map(|(first, last)| Area::between(first, last))
        else {
            return;
        };
        if let Selection::Thing(id) = carried {
            if let Some(moved) = Thing::get(document.map(), id).and_then(|thing| thing.moved(shift)) {
                document.replace(id, moved);
            }
            return;
        }
        if let Some(part) = clip::copy(document.map(), from).filter(|_| to != from) {
            clip::clear(document, from, !self.spares_ground);
            clip::paste(document, &part, to.first(), !self.spares_ground);
        }
        self.selection = Selection::Area(to);
    }

    /// The selection as a map of its own, and whether its ground counts.
    pub fn copy(&self, map: &Map) -> Option<(Map, bool)> {
        let area = area_of(map, self.selection)?;
        let mut part = clip::copy(map, area)?;
        let Selection::Thing(id) = self.selection else { return Some((part, !self.spares_ground)) };
        part.walls.clear();
        part.bridges.clear();
        part.objects.clear();
        part.starts.clear();
        part.save_positions.clear();
        part.regions.clear();
        Thing::get(map, id)?
            .moved(|cell| clip::shifted(cell, clip::between(area.first(), Cell::default()), map.area()))?
            .insert(&mut part, 0);
        Some((part, false))
    }

    pub fn delete(&mut self, document: &mut Document) {
        match std::mem::take(&mut self.selection) {
            Selection::Thing(id) if Thing::get(document.map(), id).is_some() => document.remove(vec![id]),
            Selection::Area(area) => clip::clear(document, area, !self.spares_ground),
            _ => {}
        }
        document.finish_step();
    }
}

/// Ground goes on whole tiles.
fn paste_place(map: &Map, cell: Cell, with_ground: bool) -> Cell {
    if with_ground { clip::whole_tiles(map, Area::at(cell)).first() } else { cell }
}

pub fn area_of(map: &Map, selection: Selection) -> Option<Area> {
    match selection {
        Selection::Nothing => None,
        Selection::Thing(id) => Thing::get(map, id).map(|thing| thing.area()),
        Selection::Area(area) => area.within(map.area()),
    }
}
