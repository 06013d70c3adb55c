//! The ways in which units move. Each has zones of its own.

use std::collections::BTreeMap;

use tabor_formats::map::{Medium, Speed};
use tabor_formats::mods::{Fields, Value};
use tabor_zonegen::Mover;

const MAX_MOVERS: usize = 8;
const MAX_MOVEMENTS: usize = 16;

/// What a unit moves on. Buildings stand on land.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layer {
    #[default]
    Land,
    Water,
    Air,
}

pub const LAYERS: [(&str, Layer); 3] = [("Land", Layer::Land), ("Water", Layer::Water), ("Air", Layer::Air)];

impl Layer {
    /// The sky has a map of its own, which is all land.
    #[inline]
    pub fn medium(self) -> Medium {
        if self == Self::Water { Medium::Water } else { Medium::Land }
    }
}

/// What a weapon or an ability can hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layers([bool; LAYERS.len()]);

impl Layers {
    pub const ALL: Self = Self([true; 3]);
    pub const BELOW_THE_AIR: Self = Self([true, true, false]);

    pub(super) fn read(list: Value) -> Self {
        let named: Vec<Layer> = list.list().into_iter().filter_map(|name| name.one_of(&LAYERS)).collect();
        Self(LAYERS.map(|(_, layer)| named.contains(&layer)))
    }

    #[inline]
    pub fn contains(self, layer: Layer) -> bool {
        self.0[layer as usize]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Movement {
    pub layer: Layer,
    pub mover: Mover,
    /// By the terrain's name, in place of its own speed.
    pub terrain_speeds: BTreeMap<String, Speed>,
}

impl Movement {
    pub(super) const WALKING: Self = Self { layer: Layer::Land, mover: Mover::WALKER, terrain_speeds: BTreeMap::new() };

    /// Reads a unit's, and gives its place in `all`, where it is added if it is new.
    pub(super) fn read(fields: &mut Fields, all: &mut Vec<Self>) -> usize {
        let layer = fields.get("moves_on").and_then(|layer| layer.one_of(&LAYERS)).unwrap_or_default();
        let width = fields.whole("width", 1..=Mover::MAX_WIDTH as i32, 1) as u32;
        let speeds = fields.entries("terrain_speeds").into_iter().map(|(name, speed)| (name.to_owned(), speed.speed()));
        let own = Self { layer, mover: Mover::new(layer.medium(), width), terrain_speeds: speeds.collect() };
        // A flyer may have inherited a width and speeds.
        let own = if layer == Layer::Air { Self { layer, ..Self::WALKING } } else { own };
        if let Some(place) = all.iter().position(|known| *known == own) {
            return place;
        }
        all.push(own);
        let is_first_of_its_mover = |place: &usize| all[..*place].iter().all(|other| other.mover != all[*place].mover);
        let last = all.len() - 1;
        if is_first_of_its_mover(&last) && (0..last).filter(is_first_of_its_mover).count() == MAX_MOVERS {
            fields.whole.fault(format!("the units have more than {MAX_MOVERS} pairs of `moves_on` and `width` in all"));
        } else if last == MAX_MOVEMENTS {
            let cause = format!(
                "the units have more than {MAX_MOVEMENTS} sets of `moves_on`, `width` and `terrain_speeds` in all"
            );
            fields.whole.fault(cause);
        }
        last
    }
}
