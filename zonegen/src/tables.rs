//! What is worked out ahead for one zone: its gates, and the exact way between every two of them.
//!
//! It all depends only on the cells within [`MARGIN`] of the zone's bounds.

use tabor_formats::nav::ZoneId;

use crate::field::{DistanceField, LANES};
use crate::gates;
use crate::geometry::{GridPoint, GridRect, Run, ZoneShape, nearest_in};
use crate::labels::Labels;
use crate::passable::Passable;

/// One cell to a gate outside, and one more to what lies beside that.
pub const MARGIN: i32 = 2;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ZoneGate {
    pub at: GridPoint,
    pub other: ZoneId,
    pub to_centre: u16,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ZoneTables {
    pub id: ZoneId,
    pub area: u32,
    pub centre: GridPoint,
    pub bounds: GridRect,
    /// Nothing near blocks any line, so that distances are plain geometry.
    pub is_open: bool,
    pub gates: Vec<ZoneGate>,
    /// The zone's cells, as rows with a first column and an end.
    runs: Vec<[i16; 3]>,
    /// Between each two gates, as a square.
    costs: Vec<u16>,
    /// For each gate and each before it, the bends on the way from the earlier to the later.
    bends: Vec<(i16, i16)>,
    bend_ends: Vec<u32>,
}

impl ZoneTables {
    /// For the zone `id`, which lies within `bounds`. Gives nothing if it has no cells.
    pub fn new(passable: &Passable, labels: &Labels, id: ZoneId, bounds: GridRect, zone_size: i32) -> Option<Self> {
        let runs = labels.runs_of(id, bounds);
        let ZoneShape { area, bounds, centroid } = ZoneShape::of(&runs);
        let centre = nearest_in(runs.iter().copied(), centroid)?;
        let gate = |(other, at): (ZoneId, GridPoint)| ZoneGate { at, other, to_centre: at.octile(centre) as u16 };
        let gates: Vec<ZoneGate> = gates::find(labels, id, &runs, zone_size).into_iter().map(gate).collect();
        let is_open = passable.is_all_open(bounds.union(GridRect::around(gates.iter().map(|gate| gate.at))));
        let costs = gates.iter().flat_map(|a| gates.iter().map(|b| a.at.octile(b.at) as u16)).collect();
        let runs = runs.iter().map(|run| [run.y as i16, run.start as i16, run.end as i16]).collect();
        let mut tables = Self {
            id,
            area: area as u32,
            centre,
            bounds,
            is_open,
            gates,
            runs,
            costs,
            bends: Vec::new(),
            bend_ends: Vec::new(),
        };
        if !is_open && !tables.gates.is_empty() {
            tables.find_ways(passable, tables.field(labels));
        }
        Some(tables)
    }

    pub fn runs(&self) -> impl Iterator<Item = Run> {
        self.runs.iter().map(|&[y, start, end]| Run { y: y.into(), start: start.into(), end: end.into() })
    }

    /// A field over the zone's cells and its gates.
    pub fn field(&self, labels: &Labels) -> DistanceField {
        let outside = self.gates.iter().filter(|gate| gate.other < self.id).map(|gate| Run {
            y: gate.at.y,
            start: gate.at.x,
            end: gate.at.x + 1,
        });
        DistanceField::new(labels, &self.runs().chain(outside).collect::<Vec<_>>())
    }

    fn find_ways(&mut self, passable: &Passable, mut field: DistanceField) {
        let count = self.gates.len();
        let mut way = Vec::new();
        self.bend_ends.push(0);
        for first in (0..count).step_by(LANES) {
            let sources = (first..count.min(first + LANES)).enumerate();
            field.spread(sources.clone().map(|(lane, gate)| (lane, self.gates[gate].at, 0)));
            for (lane, to) in sources {
                let distance =
                    |point: GridPoint| field.distance(lane, point).map_or(u16::MAX, |distance| distance as u16);
                self.gates[to].to_centre = distance(self.centre);
                for from in 0..to {
                    let start = self.gates[from].at;
                    let end = self.gates[to].at;
                    if !passable.is_clear(start, end) {
                        self.costs[from * count + to] = distance(start);
                        self.costs[to * count + from] = distance(start);
                        way.clear();
                        field.descend(lane, start, &mut way);
                        self.bends.extend(way[..way.len() - 1].iter().map(|bend| (bend.x as i16, bend.y as i16)));
                    }
                    self.bend_ends.push(self.bends.len() as u32);
                }
            }
        }
        self.bends.shrink_to_fit();
        self.bend_ends.shrink_to_fit();
    }

    /// The distance from one gate to each.
    #[inline]
    pub fn costs_from(&self, gate: usize) -> &[u16] {
        &self.costs[gate * self.gates.len()..][..self.gates.len()]
    }

    /// Adds the way between two gates, as its bends and its end.
    pub fn add_way(&self, from: usize, to: usize, points: &mut Vec<GridPoint>) {
        let early = from.min(to);
        let late = from.max(to);
        let first = points.len();
        if let Some(&[start, end]) = self
            .bend_ends
            .get(late * late.saturating_sub(1) / 2 + early..)
            .and_then(<[u32]>::first_chunk)
            .filter(|_| from != to)
        {
            points.extend(
                self.bends[start as usize..end as usize].iter().map(|&(x, y)| GridPoint::new(x.into(), y.into())),
            );
        }
        if from > to {
            points[first..].reverse();
        }
        points.push(self.gates[to].at);
    }
}
