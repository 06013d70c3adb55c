//! The terrains that mods offer to maps, in `terrains/NAME.ron`.

use super::{FieldReader, Files, Value};
use crate::diagnostic::Diagnostics;
use crate::map::{Ground, Terrain};

const GROUNDS: [(&str, Ground); 4] =
    [("Land", Ground::Land), ("Water", Ground::Water), ("Shallows", Ground::Shallows), ("Blocked", Ground::Blocked)];

impl Files {
    /// Each with its file's name. One that has errors is left out.
    pub fn terrains(&self) -> (Vec<Terrain>, Diagnostics) {
        let mut terrains = Vec::new();
        let mut errors = Diagnostics::default();
        for name in self.names("terrains", ".ron") {
            let reader = FieldReader::default();
            let definition = self.definition(&format!("terrains/{name}.ron"));
            match definition.and_then(|node| reader.finish(read_terrain(name, reader.value(&node)))) {
                Ok(terrain) => terrains.push(terrain),
                Err(more) => errors.extend(more),
            }
        }
        (terrains, errors)
    }
}

fn read_terrain(name: &str, value: Value) -> Terrain {
    let mut fields = value.fields();
    let texts = |list: Vec<Value>| list.into_iter().map(Value::text).collect();
    let terrain = Terrain {
        symbol: name.chars().find(|letter| letter.is_alphabetic()).unwrap_or('a'),
        name: name.into(),
        ground: fields.get("ground").and_then(|ground| ground.one_of(&GROUNDS)).unwrap_or_default(),
        blocks_sight: fields.flag("blocks_sight"),
        speed: fields.get("speed").map(Value::speed).unwrap_or_default(),
        colour: fields.get("colour").and_then(Value::colour),
        texture: None,
        yields: Some(fields.text("yields", "")),
        image: fields.get("image").map(Value::text),
        variants: texts(fields.list("variants")),
        frames: texts(fields.list("frames")),
        milliseconds: fields.get("milliseconds").map(|time| time.whole(1..=60_000) as u32),
        scale: fields.get("scale").map(|scale| scale.decimal(0..=64) as f32 / 1000.0),
        tinted: fields.flag("tinted"),
        sharp_edges: fields.flag("sharp_edges"),
        sprites: texts(fields.list("sprites")),
        edge_sprite: fields.get("edge_sprite").map(Value::text),
        from_tiles: false,
    };
    if let Err(cause) = terrain.check() {
        value.fault(cause);
    }
    terrain
}
