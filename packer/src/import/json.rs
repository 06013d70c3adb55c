//! TexturePacker's JSON as a hash, an array or a multi-pack, with what Aseprite, PixiJS and Tabor add to it.

use std::collections::BTreeMap;
use std::path::Path;

use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::{Map, Value};
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::pack::{Animation, Direction, Event, Marker, Point, Rect, Size, Step};
use tabor_formats::text::{Text, read_text};

use super::description::{Description, Page, Region, Turn, file_beside, frame_name};
use crate::aseprite::slices::{self, Slice};
use crate::aseprite::{AsepriteTag, TagSequence, sequences};
use crate::atlas::{ExportedAnimation, NINE_SLICE, TaborMeta};
use crate::styles::StyleFields;

#[derive(Default, Deserialize)]
#[serde(default)]
struct File {
    frames: Value,
    /// A multi-pack's pages.
    textures: Vec<Texture>,
    animations: BTreeMap<String, Vec<String>>,
    meta: Meta,
}

#[derive(Deserialize)]
struct Texture {
    image: String,
    frames: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Meta {
    app: String,
    image: Option<String>,
    related_multi_packs: Vec<String>,
    #[serde(rename = "frameTags")]
    frame_tags: Vec<Tag>,
    slices: Vec<Slice>,
    tabor: Option<TaborMeta>,
}

#[derive(Deserialize)]
struct Tag {
    name: String,
    from: usize,
    to: usize,
    #[serde(default)]
    direction: String,
    /// A number, or one in a string.
    #[serde(default)]
    repeat: Value,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
struct Area {
    x: f64,
    y: f64,
    w: f64,
    h: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    frame: Area,
    #[serde(default)]
    rotated: bool,
    sprite_source_size: Option<Area>,
    source_size: Option<Area>,
    /// These two are shares of the canvas.
    pivot: Option<Area>,
    anchor: Option<Area>,
    duration: Option<f64>,
    scale9_borders: Option<Area>,
    borders: Option<Borders>,
    /// The rest are Tabor's.
    #[serde(default)]
    markers: BTreeMap<String, Area>,
    mask: Option<String>,
    shadow: Option<String>,
    shadow_opacity: Option<f64>,
    team_brightness: Option<f64>,
}

#[derive(Deserialize)]
struct Borders {
    left: f64,
    top: f64,
    right: f64,
    bottom: f64,
}

fn parse(text: &Text) -> Result<File, Diagnostic> {
    serde_json::from_str(&text.text).map_err(|error| {
        let message = error.to_string();
        let cause = message.split(" at line ").next().unwrap_or_default();
        text.error(error.line(), Some(error.column()), format!("it is not an atlas's JSON: {cause}").into())
    })
}

pub fn read(path: &Path, text: &Text) -> Result<Description, Diagnostic> {
    let mut file = parse(text)?;
    let tabor = file.meta.tabor.take();
    let mut reader = JsonReader { tabor: tabor.as_ref(), ..JsonReader::default() };
    reader.add_file(path, &mut file)?;
    for other in file.meta.related_multi_packs.iter().map(|name| file_beside(path, name)) {
        if other != path && !reader.description.others.contains(&other) {
            let mut other_file = parse(&Text::decode(&other, &read_text(&other)?)?)?;
            reader.add_file(&other, &mut other_file).map_err(|cause| Diagnostic::at(&other, cause))?;
            file.animations.append(&mut other_file.animations);
            reader.description.others.push(other);
        }
    }

    if let Some(tabor) = &tabor {
        reader.link_layers()?;
        reader.description.animations = Some(reader.animations(&tabor.animations)?);
        return Ok(reader.description);
    }
    for (name, frames) in file.animations {
        let frames = frames.iter().map(|name| reader.find(name)).collect::<Result<_, _>>()?;
        reader.description.tags.push(TagSequence { name, frames, plays_once: false });
    }
    let mut description = reader.description;
    add_aseprite_fields(&file.meta, &mut description)?;
    Ok(description)
}

#[derive(Default)]
struct JsonReader<'a> {
    description: Description,
    tabor: Option<&'a TaborMeta>,
    /// Each region's place, by its name as it is written.
    places: FxHashMap<String, usize>,
    /// The names of each region's mask and shadow.
    layers: Vec<[Option<String>; 2]>,
}

impl JsonReader<'_> {
    fn add_file(&mut self, path: &Path, file: &mut File) -> Result<(), Diagnostic> {
        if file.textures.is_empty() {
            let image = file.meta.image.as_ref().map_or(path.with_extension("png"), |image| file_beside(path, image));
            return self.add_page(&image, file.frames.take());
        }
        for texture in &mut file.textures {
            self.add_page(&file_beside(path, &texture.image), texture.frames.take())?;
        }
        Ok(())
    }

    fn add_page(&mut self, image: &Path, frames: Value) -> Result<(), Diagnostic> {
        let named = |(place, entry): (usize, Value)| {
            (entry["filename"].as_str().map_or(place.to_string(), String::from), entry)
        };
        let entries: Vec<(String, Value)> = match frames {
            Value::Object(entries) => entries.into_iter().collect(),
            Value::Array(entries) => entries.into_iter().enumerate().map(named).collect(),
            _ => return Err("it is not an atlas's JSON, since it has no `frames` or `textures`".into()),
        };
        for (name, entry) in entries {
            // Tabor lists a frame on each page whose animations need it.
            if self.tabor.is_some() && self.places.contains_key(&name) {
                continue;
            }
            let entry =
                Entry::deserialize(entry).map_err(|error| Diagnostic::new(format!("frame {name:?}: {error}")))?;
            self.description.regions.push(self.region(&name, &entry));
            self.places.insert(name, self.layers.len());
            self.layers.push([entry.mask, entry.shadow]);
        }
        let is_premultiplied = self.tabor.is_some_and(|tabor| tabor.premultiplied);
        self.description.pages.push(Page { path: image.into(), is_premultiplied });
        Ok(())
    }

    fn region(&self, name: &str, entry: &Entry) -> Region {
        let whole = |value: f64| value.round() as u32;
        let point = |x: f64, y: f64| Point { x: x.round() as i32, y: y.round() as i32 };
        let frame = entry.frame;
        let trimmed = entry.sprite_source_size.unwrap_or_default();
        let canvas = entry.source_size.unwrap_or(frame);
        let marker = |name: &str, area: Area| {
            Marker::new(name, (area.x.round() as i32, area.y.round() as i32), (whole(area.w), whole(area.h)))
        };
        let within_borders = entry.borders.as_ref().map(|&Borders { left, top, right, bottom }| Area {
            x: left,
            y: top,
            w: canvas.w - left - right,
            h: canvas.h - top - bottom,
        });
        let nine_slice = entry.scale9_borders.or(within_borders).map(|area| marker(NINE_SLICE, area));
        let turns_back = self.tabor.is_some_and(|tabor| tabor.anticlockwise);
        let has_style = entry.shadow_opacity.is_some() || entry.team_brightness.is_some();
        Region {
            name: frame_name(name),
            page: self.description.pages.len(),
            rect: Rect { x: whole(frame.x), y: whole(frame.y), width: whole(frame.w), height: whole(frame.h) },
            turn: match (entry.rotated, turns_back) {
                (false, _) => Turn::None,
                (true, false) => Turn::Clockwise,
                (true, true) => Turn::Anticlockwise,
            },
            offset: point(trimmed.x, trimmed.y),
            canvas: Size { width: whole(canvas.w), height: whole(canvas.h) },
            pivot: entry.pivot.or(entry.anchor).map(|share| point(share.x * canvas.w, share.y * canvas.h)),
            milliseconds: entry.duration.map(|duration| whole(duration).max(1)),
            markers: nine_slice
                .into_iter()
                .chain(entry.markers.iter().map(|(name, &area)| marker(name, area)))
                .collect(),
            style: has_style.then(|| StyleFields {
                team_colours: None,
                team_brightness: entry.team_brightness.map(|share| (share * 255.0).round() as u8),
                shadow_opacity: entry.shadow_opacity.map(|share| whole(share * 100.0).min(100) as u8),
            }),
            ..Region::default()
        }
    }

    fn find(&self, name: &str) -> Result<usize, Diagnostic> {
        self.places
            .get(name)
            .copied()
            .ok_or_else(|| format!("it refers to the frame {name:?}, which it does not have").into())
    }

    fn link_layers(&mut self) -> Result<(), Diagnostic> {
        for frame in 0..self.layers.len() {
            let [mask, shadow] = self.layers[frame].each_ref().map(|name| name.as_ref().map(|name| self.find(name)));
            self.description.regions[frame].mask = mask.transpose()?;
            self.description.regions[frame].shadow = shadow.transpose()?;
        }
        Ok(())
    }

    /// Puts the directions that were exported one by one together again.
    fn animations(&self, exported: &Map<String, Value>) -> Result<Vec<Animation>, Diagnostic> {
        let mut animations: BTreeMap<String, Animation> = BTreeMap::new();
        for (name, entry) in exported {
            let fault = |cause: &dyn std::fmt::Display| Diagnostic::new(format!("animation {name:?}: {cause}"));
            let entry = ExportedAnimation::deserialize(entry).map_err(|error| fault(&error))?;
            if entry.frames.is_empty() || entry.frames.len() != entry.durations.len() || entry.durations.contains(&0) {
                return Err(fault(&"it needs frames, and a duration of at least 1 for each"));
            }
            let steps =
                entry.frames.iter().zip(entry.durations).map(|(name, time)| Ok(Step::new(self.find(name)?, time)));
            let steps = steps.collect::<Result<_, Diagnostic>>()?;
            let whole_name = entry.animation.unwrap_or_else(|| name.clone());
            let new = || Animation::new(whole_name.clone(), entry.loops, Vec::new());
            let animation = animations.entry(whole_name.clone()).or_insert_with(new);
            animation.directions.push(Direction::new(
                entry.direction,
                entry.heading.map(|heading| heading % 360),
                steps,
            ));
            animation.events = entry.events.into_iter().map(|event| Event::new(event.name, event.step)).collect();
            animation.events.sort_by_key(|event| event.step);
            let is_past =
                |event: &Event| animation.directions.iter().any(|direction| event.step >= direction.steps.len());
            if animation.events.iter().any(is_past) {
                return Err(fault(&"an event comes after its end"));
            }
        }
        Ok(animations.into_values().collect())
    }
}

/// Aseprite's tags and slices count frames in the order of the file.
fn add_aseprite_fields(meta: &Meta, description: &mut Description) -> Result<(), Diagnostic> {
    description.is_ordered = meta.app.contains("aseprite") || !meta.frame_tags.is_empty();
    let mut tags = Vec::new();
    for tag in &meta.frame_tags {
        if tag.from > tag.to || tag.to >= description.regions.len() {
            let cause = Diagnostic::new(format!("the tag {:?} has frames that the atlas lacks", tag.name));
            return Err(cause.with_help("export it again, with empty frames kept"));
        }
        let repeats = tag.repeat.as_u64().or_else(|| tag.repeat.as_str()?.parse().ok());
        tags.push(AsepriteTag {
            name: tag.name.clone(),
            first: tag.from,
            last: tag.to,
            is_reversed: tag.direction.ends_with("reverse"),
            bounces: tag.direction.starts_with("pingpong"),
            repeats: repeats.unwrap_or(0).min(u16::MAX.into()) as usize,
        });
    }
    description.tags.extend(sequences(&tags)?);
    for (frame, region) in description.regions.iter_mut().enumerate() {
        region.pivot = region.pivot.or_else(|| slices::pivot(&meta.slices, frame));
        region.markers.extend(slices::markers(&meta.slices, frame));
    }
    Ok(())
}
