//! Brings Tiled's JSON, old and new, to the shape of its XML.

use serde_json::{Map, Value};

use super::xml::Element;

/// XML needs these before the other children, in this order.
const FIRST: [&str; 7] = ["editorsettings", "tileoffset", "grid", "properties", "image", "terraintypes", "tileset"];
/// These go into a child, or say only what the element's name does.
const NO_ATTRIBUTES: [&str; 9] = [
    "imagewidth",
    "imageheight",
    "transparentcolor",
    "encoding",
    "compression",
    "startx",
    "starty",
    "propertytypes",
    "tilepropertytypes",
];

pub fn to_element(value: &Value) -> Element {
    let usual = if value["layers"].is_array() { "map" } else { "tileset" };
    element(value["type"].as_str().filter(|name| is_name(name)).unwrap_or(usual), value)
}

fn is_name(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
        && name != "xmlns"
}

fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Bool(flag) => u8::from(*flag).to_string(),
        Value::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join(","),
        _ => value.to_string(),
    }
}

fn with_given(name: &str, attributes: &[(&str, &Value)]) -> Element {
    let given = attributes.iter().filter(|(_, value)| !value.is_null() && **value != "");
    given.fold(Element::new(name), |element, (key, value)| element.with(key, plain(value)))
}

fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn entries(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

/// A class's members come with no type, so theirs is taken from the value.
fn property(element: Element, kind: &Value, value: &Value) -> Element {
    let guessed = match value {
        Value::Bool(_) => "bool",
        Value::Number(number) if number.is_f64() => "float",
        Value::Number(_) => "int",
        Value::Object(_) => "class",
        Value::Array(_) => "list",
        _ => "string",
    };
    let element = element.with_unless("type", kind.as_str().unwrap_or(guessed), "string");
    let item = |item: &Value| {
        property(with_given("item", &[("propertytype", &item["propertytype"])]), &item["type"], &item["value"])
    };
    match value {
        Value::Object(_) => element.holding([properties(value, &Value::Null)]),
        Value::Array(list) => element.holding(list.iter().map(item)),
        Value::Bool(flag) => element.with("value", flag),
        _ => element.with("value", plain(value)),
    }
}

/// Before Tiled 1.2 they were an object, with their types in another.
fn properties(list: &Value, old_types: &Value) -> Element {
    let old = entries(list)
        .map(|(name, value)| property(Element::new("property").with("name", name), &old_types[name], value));
    let new = items(list).map(|item| {
        let named = with_given("property", &[("name", &item["name"]), ("propertytype", &item["propertytype"])]);
        property(named, &item["type"], &item["value"])
    });
    Element::new("properties").holding(old.chain(new))
}

/// Before Tiled 1.2 a tileset's tiles, and their properties, were objects by the tile's number.
fn tiles(tileset: &Value) -> Vec<Element> {
    let mut old: Map<String, Value> = tileset["tiles"].as_object().cloned().unwrap_or_default();
    for (id, properties) in entries(&tileset["tileproperties"]) {
        if let Some(tile) = old.entry(id).or_insert(Map::new().into()).as_object_mut() {
            tile.insert("properties".into(), properties.clone());
            tile.insert("propertytypes".into(), tileset["tilepropertytypes"][id].clone());
        }
    }
    let old = old.iter().map(|(id, tile)| element("tile", tile).with("id", id));
    old.chain(items(&tileset["tiles"]).map(|tile| element("tile", tile))).collect()
}

fn data(layer: &Value) -> Element {
    let encoding = layer["encoding"].as_str().unwrap_or("csv").into();
    with_given("data", &[("encoding", &encoding), ("compression", &layer["compression"])])
}

fn element(name: &str, value: &Value) -> Element {
    let mut node = Element::new(name);
    let is_layer = ["layer", "objectgroup", "imagelayer", "group"].contains(&name);
    for (key, field) in entries(value).filter(|(key, field)| is_name(key) && !field.is_null()) {
        let each = |name: &str| items(field).map(|item| element(name, item)).collect::<Vec<_>>();
        let layer = |layer: &Value| {
            let kind = plain(&layer["type"]).replace("tilelayer", "layer");
            element(if is_name(&kind) { &kind } else { "layer" }, layer)
        };
        match &key[..] {
            "type" if is_layer || ["map", "tileset", "template"].contains(&name) => {}
            "x" | "y" if is_layer && *field == 0 => {}
            "tiles" | "tileproperties" => {}
            _ if NO_ATTRIBUTES.contains(&&key[..]) => {}
            "layers" => node.children.extend(items(field).map(layer)),
            "tilesets" | "objects" | "wangtiles" => node.children.extend(each(key.trim_end_matches('s'))),
            "colors" | "cornercolors" | "edgecolors" => {
                node.children.extend(each(&format!("wang{}", key.trim_end_matches('s'))))
            }
            "wangsets" => node.children.push(Element::new(key).holding(each("wangset"))),
            "terrains" => node.children.push(Element::new("terraintypes").holding(each("terrain"))),
            "terrain" => node.set(key, plain(field).replace("-1", "")),
            "animation" => node.children.push(Element::new(key).holding(each("frame"))),
            "properties" => node.children.push(properties(field, &value["propertytypes"])),
            "chunks" => node.children.push(data(value).holding(each("chunk"))),
            "data" if name == "chunk" => node.text = plain(field),
            "data" => node.children.push(Element { text: plain(field), ..data(value) }),
            "text" if name == "text" => node.text = plain(field),
            "image" => {
                let width = &value["imagewidth"];
                let height = &value["imageheight"];
                let clear = &value["transparentcolor"];
                node.children.push(with_given(
                    key,
                    &[("source", field), ("trans", clear), ("width", width), ("height", height)],
                ));
            }
            "polygon" | "polyline" => {
                let points: Vec<String> = items(field).map(|point| format!("{},{}", point["x"], point["y"])).collect();
                node.children.push(Element::new(key).with("points", points.join(" ")));
            }
            "ellipse" | "point" | "capsule" => node.children.extend((*field == true).then(|| Element::new(key))),
            _ if field.is_object() => node.children.push(element(key, field)),
            _ => node.set(key, plain(field)),
        }
    }
    if name == "tileset" {
        node.children.extend(tiles(value));
    }
    let rank = |child: &Element| FIRST.iter().position(|first| *first == child.name).unwrap_or(FIRST.len());
    node.children.sort_by_key(|child| (rank(child), child.name == "wangsets", child.name == "wangtile"));
    node
}
