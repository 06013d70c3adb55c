//! The ways in which units move. Each has zones of its own.

use std::collections::BTreeMap;

use tabor_formats::map::{Medium, Speed};
use tabor_formats::mods::Fields;
use tabor_zonegen::Mover;

const MAX_MOVERS: usize = 8;
const MAX_MOVEMENTS: usize = 16;

#[derive(Clone, Debug, PartialEq)]
pub struct Movement {
    pub mover: Mover,
    /// By the terrain's name, in place of its own speed.
    pub terrain_speeds: BTreeMap<String, Speed>,
}

impl Movement {
    pub(super) const WALKING: Self = Self { mover: Mover::WALKER, terrain_speeds: BTreeMap::new() };

    /// Reads a unit's, and gives its place in `all`, where it is added if it is new.
    pub(super) fn read(fields: &mut Fields, all: &mut Vec<Self>) -> usize {
        let medium =
            fields.get("moves_on").and_then(|it| it.one_of(&[("Land", Medium::Land), ("Water", Medium::Water)]));
        let width = fields.whole("width", 1..=Mover::MAX_WIDTH as i32, 1) as u32;
        let speeds = fields.entries("terrain_speeds").into_iter().map(|(name, speed)| (name.to_owned(), speed.speed()));
        let own = Self { mover: Mover::new(medium.unwrap_or_default(), width), terrain_speeds: speeds.collect() };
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
