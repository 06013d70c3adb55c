//! A Tiled file as a tree in the shape of its XML form, whichever form it has.

use std::path::Path;
use std::str::FromStr;

use serde_json::Value;
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::text::{self, Text};

#[derive(Clone, Debug, Default)]
pub struct Element {
    pub name: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
}

impl Element {
    pub fn load(path: &Path) -> Result<Self, Diagnostic> {
        let bytes = text::read_text(path)?;
        let text = Text::decode(path, &bytes)?;
        let error_at = |line: usize, cause: String| text.error(line.max(1), None, cause.into());
        if text.text.trim_start().starts_with('{') {
            let value: Value = serde_json::from_str(&text.text)
                .map_err(|error| error_at(error.line(), format!("the JSON is broken: {error}")))?;
            return Ok(from_json(
                value["type"].as_str().unwrap_or(if value["layers"].is_array() { "map" } else { "tileset" }),
                &value,
            ));
        }
        text.check_xml_depth()?;
        // Old versions of Tiled wrote a DOCTYPE.
        let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
        let document = roxmltree::Document::parse_with_options(text.text.trim_start(), options);
        document
            .map(|document| from_xml(document.root_element()))
            .map_err(|error| error_at(error.pos().row as usize, format!("the XML is broken: {error}")))
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| &value[..])
    }

    pub fn number<T: FromStr>(&self, name: &str, default: T) -> Result<T, Diagnostic> {
        let parse = |text: &str| {
            text.trim().parse().ok().filter(|_| text.trim().parse::<f64>().is_ok_and(|number| number.abs() < 1e10))
        };
        self.get(name).map_or(Ok(default), |text| {
            parse(text).ok_or_else(|| {
                Diagnostic::new(format!("the {name} of a {} is {text:.40?}, which is no such number", self.name))
            })
        })
    }

    pub fn flag(&self, name: &str, default: bool) -> bool {
        self.get(name).map_or(default, |text| text == "1" || text == "true")
    }

    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }
}

fn from_xml(element: roxmltree::Node) -> Element {
    Element {
        name: element.tag_name().name().into(),
        attributes: element.attributes().map(|attribute| (attribute.name().into(), attribute.value().into())).collect(),
        children: element.children().filter(roxmltree::Node::is_element).map(from_xml).collect(),
        text: element.children().filter(roxmltree::Node::is_text).filter_map(|node| node.text()).collect(),
    }
}

fn from_json(name: &str, value: &Value) -> Element {
    let plain = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let with = |name: &str, attributes: &[(&str, &Value)]| {
        let given = attributes.iter().filter(|(_, value)| !value.is_null());
        Element {
            name: name.into(),
            attributes: given.map(|(key, value)| ((*key).into(), plain(value))).collect(),
            ..Element::default()
        }
    };
    let mut node = with(name, &[]);
    for (key, field) in value.as_object().into_iter().flatten() {
        let items = || field.as_array().into_iter().flatten();
        let each = |name: &str| items().map(|item| from_json(name, item)).collect::<Vec<_>>();
        let holding = |name: &str, children: Vec<Element>| Element {
            children,
            ..with(name, &[("encoding", &value["encoding"]), ("compression", &value["compression"])])
        };
        match &key[..] {
            "layers" => node
                .children
                .extend(items().map(|item| from_json(&plain(&item["type"]).replace("tilelayer", "layer"), item))),
            "tilesets" | "tiles" | "objects" => node.children.extend(each(key.trim_end_matches('s'))),
            "properties" => node.children.push(holding(key, each("property"))),
            "animation" => node.children.push(holding(key, each("frame"))),
            "chunks" => node.children.push(holding("data", each("chunk"))),
            "data" => {
                let text =
                    field.as_str().map_or_else(|| items().map(|tile| tile.to_string() + ",").collect(), str::to_owned);
                if name == "chunk" {
                    node.text = text
                } else {
                    node.children.push(Element { text, ..holding(key, Vec::new()) })
                }
            }
            "image" => node.children.push(with(key, &[("source", field), ("trans", &value["transparentcolor"])])),
            "polygon" | "polyline" => {
                let points: Vec<String> = items().map(|point| format!("{},{}", point["x"], point["y"])).collect();
                node.children.push(with(key, &[("points", &points.join(" ").into())]));
            }
            "ellipse" | "point" | "capsule" if *field == true => node.children.push(with(key, &[])),
            _ if field.is_object() => node.children.push(from_json(key, field)),
            _ => node.attributes.push((key.clone(), plain(field))),
        }
    }
    node
}
