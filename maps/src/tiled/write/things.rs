//! Brings a Tiled map's objects up to date with the map's walls, objects, starts, save positions and regions.

use std::collections::{HashMap, VecDeque};

use kurbo::{Affine, Point, Rect, Vec2};
use tabor_formats::map::{Cell, Gate, Map, Properties, Property};

use super::edits::Edits;
use crate::thing::Thing;
use crate::tiled::frame::Frame;
use crate::tiled::properties::{self, Warnings, flag, plain_name, spelt, with_properties};
use crate::tiled::read::layers::Leaf;
use crate::tiled::read::objects::{SourceObject, THING_CLASSES};
use crate::tiled::read::{BLOCKING_NAMES, BLOCKING_PROPERTIES};
use crate::tiled::xml::Element;
use crate::tiled::{Reading, names};
use crate::tiles::pixel_pair;

/// A thing as Tiled has it, but for its place.
struct Spelling {
    class: String,
    name: String,
    properties: Properties,
}

fn spelling(thing: &Thing) -> Spelling {
    let mut own = thing.clone().properties_mut().clone();
    let name = match (thing, own.get("name")) {
        (Thing::Mark(mark), _) => mark.name.clone(),
        (Thing::Region(region), _) => region.name.clone(),
        (_, Some(Property::Text(name))) if !name.is_empty() => {
            own.remove("name").map(|name| name.to_string()).unwrap_or_default()
        }
        _ => String::new(),
    };
    let (class, field, value) = match thing {
        Thing::Start(start) => ("start", "player", Some(Property::Integer(start.player.into()))),
        Thing::Mark(mark) => ("save_position", "side", mark.side.clone().map(Property::Text)),
        Thing::Region(_) => ("region", "name", None),
        Thing::Wall(wall) if wall.gate.is_none() => ("wall", "open", None),
        Thing::Wall(wall) => ("gate", "open", Some(Property::Flag(wall.gate == Some(Gate::Open)))),
        Thing::Bridge(bridge) => ("bridge", "width", Some(Property::Integer(bridge.width.into()))),
        Thing::Object(object) => {
            let blocks = object.far_corner().is_some();
            let seems_to = flag(&own, &BLOCKING_PROPERTIES[1..], &Warnings::default()) == Some(true);
            (&object.kind[..], "blocks", (blocks || seems_to).then_some(Property::Flag(blocks)))
        }
    };
    let mut properties = spelt(&own, &[field]);
    properties.extend(value.map(|value| (field.to_owned(), value)));
    let means_more = [&THING_CLASSES[..], &BLOCKING_NAMES, &[""]].concat().contains(&&plain_name(class)[..]);
    if means_more && matches!(thing, Thing::Object(_)) {
        properties.insert(names::OBJECT.into(), Property::Flag(true));
    }
    Spelling { class: class.into(), name, properties }
}

fn corner(cell: Cell) -> Point {
    Point::new(cell.x.into(), cell.y.into())
}

/// In cells: a point, a line, or the corners of a rectangle.
pub fn outline_of(thing: &Thing) -> Vec<Point> {
    let middle = |cell: Cell| corner(cell) + Vec2::splat(0.5);
    match thing {
        Thing::Wall(wall) => vec![middle(wall.from), middle(wall.to)],
        Thing::Bridge(bridge) => vec![middle(bridge.from), middle(bridge.to)],
        Thing::Object(_) | Thing::Region(_) => {
            let Rect { x0, y0, x1, y1 } =
                Rect::from_points(corner(thing.area().first()), corner(thing.area().last()) + Vec2::splat(1.0));
            [(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(Point::from).into()
        }
        _ => vec![middle(thing.area().first())],
    }
}

/// Gives `object` the place and the shape of `thing`. `to_tiled` leads from cells to its layer.
fn set_outline(object: &mut Element, thing: &Thing, to_tiled: Affine) {
    let outline: Vec<Point> = outline_of(thing).into_iter().map(|point| to_tiled * point).collect();
    let (x, y) = pixel_pair(outline[0]);
    let from_first = outline.iter().map(|&point| pixel_pair((point - outline[0]).to_point()));
    let points: Vec<(f32, f32)> = from_first.collect();
    let listed = |name: &str| {
        Element::new(name).with("points", points.iter().map(|(x, y)| format!("{x},{y}")).collect::<Vec<_>>().join(" "))
    };
    object.attributes.retain(|(name, _)| !["width", "height", "rotation"].contains(&&name[..]));
    object.children.retain(|child| !["point", "polyline", "polygon", "ellipse", "capsule"].contains(&&child.name[..]));
    object.set("x", x);
    object.set("y", y);
    match points[..] {
        [_] => object.children.push(Element::new("point")),
        [_, _] => object.children.push(listed("polyline")),
        [_, (_, 0.0), (width, height), _] => {
            object.set("width", width);
            object.set("height", height);
        }
        _ => object.children.push(listed("polygon")),
    }
}

/// `object`, which stood for `old`, changed to stand for `new`.
fn changed(object: &Element, old: &Thing, new: &Thing, to_tiled: Affine) -> Element {
    let mut object = object.clone();
    let before = spelling(old);
    let after = spelling(new);
    if before.class != after.class {
        object.set(if object.get("class").is_some() { "class" } else { "type" }, after.class);
    }
    if before.name != after.name {
        object.set("name", after.name);
    }
    properties::change(&mut object, &before.properties, &after.properties);
    let has_art = object.get("gid").is_some() || object.get("template").is_some();
    let size = |thing: &Thing| match thing {
        Thing::Object(object) => object.blocks,
        Thing::Region(region) => Some((region.area().width(), region.area().height())),
        _ => None,
    };
    if size(old) != size(new) && !has_art {
        set_outline(&mut object, new, to_tiled);
    } else if old.area().first() != new.area().first() {
        let shift = to_tiled * corner(new.area().first()) - to_tiled * corner(old.area().first());
        let (x, y) = pixel_pair(Point::from(object.pair::<f64>("x", "y").unwrap_or_default()) + shift);
        object.set("x", x);
        object.set("y", y);
    }
    object
}

/// The map's things that no object stands for yet, by what they have in common with the object's.
struct Unclaimed {
    things: Vec<Option<Thing>>,
}

impl Unclaimed {
    /// Gives each of `sources` that has nothing yet the things whose keys are those of its own.
    fn claim(&mut self, sources: &[SourceObject], claims: &mut [Vec<Thing>], key: impl Fn(&Thing) -> Option<String>) {
        let mut places: HashMap<String, VecDeque<usize>> = HashMap::new();
        for (place, key) in
            self.things.iter().enumerate().filter_map(|(place, thing)| Some((place, key(thing.as_ref()?)?)))
        {
            places.entry(key).or_default().push_back(place);
        }
        for (source, claim) in sources.iter().zip(claims).filter(|(_, claim)| claim.is_empty()) {
            let found: Option<Vec<usize>> =
                source.things.iter().map(|thing| places.get_mut(&key(thing)?)?.pop_front()).collect();
            *claim = found.into_iter().flatten().filter_map(|place| self.things[place].take()).collect();
        }
    }
}

fn shape_of(thing: &Thing) -> Option<u32> {
    if let Thing::Object(object) = thing { object.shape } else { None }
}

/// For each source object, the things that it stands for now; and the things that are new.
fn match_things(sources: &[SourceObject], map: &Map) -> (Vec<Vec<Thing>>, Vec<Thing>) {
    let mut unclaimed = Unclaimed { things: Thing::all(map).map(|(id, _)| Thing::get(map, id)).collect() };
    let mut claims = vec![Vec::new(); sources.len()];
    unclaimed.claim(sources, &mut claims, |thing| Some(format!("{thing:?}")));
    for thing in &mut unclaimed.things {
        let shape = thing.as_ref().and_then(shape_of).map(|id| id as usize);
        if let Some(id) = shape
            .filter(|&id| sources.get(id).is_some_and(|source| source.things.iter().any(|it| shape_of(it).is_some())))
        {
            claims[id].extend(thing.take());
        }
    }
    // A line of several walls stays only as a whole. Any other thing may have been changed in its place, or moved.
    let single = |source: &SourceObject| SourceObject {
        things: source.things.clone().into_iter().filter(|_| source.things.len() == 1).collect(),
        place: source.place,
    };
    let singles: Vec<SourceObject> = sources.iter().map(single).collect();
    unclaimed.claim(&singles, &mut claims, |thing| {
        shape_of(thing).is_none().then(|| format!("{:?} {:?}", std::mem::discriminant(thing), outline_of(thing)))
    });
    unclaimed.claim(&singles, &mut claims, |thing| {
        let first = thing.area().first();
        Some(format!("{:?}", thing.moved(|cell| Some(Cell::new(cell.x - first.x, cell.y - first.y)))))
    });
    unclaimed.claim(&singles, &mut claims, |thing| {
        if let Thing::Region(region) = thing { Some(region.name.clone()) } else { None }
    });
    (claims, unclaimed.things.into_iter().flatten().collect())
}

fn offset_of(leaf: &Leaf) -> Vec2 {
    leaf.path().map(|element| Vec2::from(element.pair::<f64>("offsetx", "offsety").unwrap_or_default())).sum()
}

fn new_object(thing: &Thing, id: u32, to_tiled: Affine) -> Element {
    let Spelling { class, name, properties } = spelling(thing);
    let object =
        Element::new("object").with("id", id).with_unless("name", &name[..], "").with_unless("type", &class[..], "");
    let mut object = with_properties(object, &properties);
    set_outline(&mut object, thing, to_tiled);
    object
}

/// Returns the objects that need a layer of Tabor's own, if the file has none. `next_id` is moved on past the new objects.
pub fn update(edits: &mut Edits, leaves: &[Leaf], source: &Reading, map: &Map, next_id: &mut u32) -> Vec<Element> {
    let frame: &Frame = &source.frame;
    let mut new_id = || {
        *next_id += 1;
        *next_id - 1
    };
    let (claims, new_things) = match_things(&source.objects, map);
    let elements: Vec<Vec<&Element>> = leaves.iter().map(|leaf| leaf.element.all("object").collect()).collect();
    let is_kept = |place: usize| super::layers::is_kept(source, map, place);
    let mut new_things = new_things;
    for (object, now) in source.objects.iter().zip(claims).filter(|(object, _)| !object.things.is_empty()) {
        let layer = object.place.0;
        let element = elements[object.place.0][object.place.1];
        let to_tiled = frame.cells_to_objects(offset_of(&leaves[layer]));
        match &now[..] {
            _ if !is_kept(layer) => new_things.extend(now),
            [] => edits.remove(element),
            _ if now == object.things => {}
            [first, copies @ ..] => {
                if *first != object.things[0] {
                    edits.replace(element, &changed(element, &object.things[0], first, to_tiled));
                }
                for copy in copies {
                    edits.insert_after(
                        element,
                        &changed(element, &object.things[0], copy, to_tiled).with("id", new_id()),
                    );
                }
            }
        }
    }
    let own_layer = source.own_layer.filter(|&place| is_kept(place)).map(|place| &leaves[place]);
    let to_tiled = frame.cells_to_objects(own_layer.map_or(Vec2::ZERO, offset_of));
    let objects: Vec<Element> = new_things.iter().map(|thing| new_object(thing, new_id(), to_tiled)).collect();
    let Some(own_layer) = own_layer else { return objects };
    for object in &objects {
        edits.append(own_layer.element, object);
    }
    Vec::new()
}
