//! Save positions as a `.nav` file holds them.

use super::zone::ZoneId;
use crate::bytes::{Reader, Writer};
use crate::error::{Error, ensure};
use crate::map::{Cell, Map, SpotRules};

/// A place to hide in, with its fixed measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spot {
    /// The cell.
    pub at: Cell,
    /// Its zone, unless nobody can stand there.
    pub zone: Option<ZoneId>,
    /// Bit `n` is set if there is a way in from `30 * n` degrees clockwise from the top of the map.
    pub open: u16,
    /// The longest line of sight, in cells, up to one past the limit.
    pub sight_line: u32,
    /// Its place in [`Map::save_positions`], if the map maker marked it.
    pub mark: Option<usize>,
}

impl Spot {
    /// The number of directions that are looked in for ways in.
    pub const RAYS: u16 = 12;

    #[doc(hidden)]
    pub fn new(at: Cell, zone: Option<ZoneId>, open: u16, sight_line: u32) -> Self {
        Self { at, zone, open, sight_line, mark: None }
    }

    /// The number of ways in.
    pub fn ways_in(&self) -> u32 {
        self.open.count_ones()
    }

    /// The ways in, in degrees clockwise from the top of the map, for whoever holds the place to watch.
    pub fn open_directions(&self) -> impl Iterator<Item = u16> + use<> {
        let open = self.open;
        (0..Self::RAYS).filter(move |ray| open >> ray & 1 != 0).map(|ray| ray * (360 / Self::RAYS))
    }
}

/// A map's save positions, and what they were measured on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BakedSpots {
    /// The [`Sight::hash`](crate::map::Sight::hash) of the map.
    pub sight_hash: u64,
    /// The rules that they were measured by.
    pub rules: SpotRules,
    /// All that are marked, sound or not, in the map's order; then those proposed, by zone.
    pub spots: Vec<Spot>,
}

impl BakedSpots {
    #[doc(hidden)]
    pub fn new(sight_hash: u64, rules: SpotRules, spots: Vec<Spot>) -> Self {
        Self { sight_hash, rules, spots }
    }

    pub(crate) fn matches(&self, map: &Map) -> bool {
        let marked = self.spots.iter().filter(|spot| spot.mark.is_some()).map(|spot| spot.at);
        self.rules == map.spot_rules
            && marked.eq(map.save_positions.iter().map(|mark| mark.at))
            && self.sight_hash == map.sight().hash()
    }

    pub(crate) fn write(&self) -> Vec<u8> {
        let mut out = self.sight_hash.to_le_bytes().to_vec();
        for cells in [self.rules.radius, self.rules.long_sight, self.rules.sight_limit] {
            out.varint(cells);
        }
        out.count(self.spots.len());
        for spot in &self.spots {
            let zone = spot.zone.map_or(0, |zone| zone.0 + 1);
            let mark = spot.mark.map_or(0, |mark| mark as u32 + 1);
            for field in [spot.at.x, spot.at.y, zone, spot.open.into(), spot.sight_line, mark] {
                out.varint(field);
            }
        }
        out
    }

    pub(crate) fn read(reader: &mut Reader, width: u32, height: u32) -> Result<Self, Error> {
        let sight_hash = u64::from_le_bytes(reader.array()?);
        let rules = SpotRules { radius: reader.varint()?, long_sight: reader.varint()?, sight_limit: reader.varint()? };
        let count = reader.count(usize::MAX)?;
        let spots = reader.list(count, |reader| {
            let at = Cell::new(reader.varint()?, reader.varint()?);
            let zone = reader.varint()?.checked_sub(1).map(ZoneId);
            let open = reader.varint()?;
            let sight_line = reader.varint()?;
            let mark = (reader.varint()? as usize).checked_sub(1);
            ensure(at.x < width && at.y < height && open >> Spot::RAYS == 0, "a save position is impossible")?;
            Ok(Spot { at, zone, open: open as u16, sight_line, mark })
        })?;
        Ok(Self { sight_hash, rules, spots })
    }
}
