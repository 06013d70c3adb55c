//! What is worked out ahead for one zone: its gates, and the exact way between every two of them.
//!
//! It all depends only on the cells within [`MARGIN`] of the zone's bounds.

use tabor_formats::map::Cost;
use tabor_formats::nav::ZoneId;

use crate::Zones;
use crate::field::{DistanceField, LANES};
use crate::gate_costs::GateCosts;
use crate::gates;
use crate::geometry::{GridPoint, GridRect, Run, ZoneShape, nearest_in};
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
    /// The least cost in and beside the zone, unless all are plain there.
    pub cheapest: Option<Cost>,
    pub gates: Vec<ZoneGate>,
    /// The zone's cells, as rows with a first column and an end.
    runs: Vec<[i16; 3]>,
    pub costs: GateCosts,
    /// For each gate and each before it, the bends on the way from the earlier to the later.
    pub bends: Vec<(i16, i16)>,
    /// Where each way's bends end, after a first 0. It is empty if all ways are straight.
    pub bend_ends: Vec<u32>,
}

impl ZoneTables {
    /// For the zone `id`, which lies within `bounds`. Gives nothing if it has no cells.
    pub fn new(zones: &Zones, id: ZoneId, bounds: GridRect) -> Option<Self> {
        let runs = zones.labels.runs_of(id, bounds);
        let find_gates = |cheapest: Option<Cost>| {
            gates::find(&zones.labels, cheapest.and(Some(&zones.costs)), id, &runs, zones.lattice.size)
        };
        let mut tables = Self::with_straight_ways(zones, id, &runs, find_gates)?;
        if tables.needs_ways() {
            tables.find_ways(&zones.passable, tables.field_with(zones, true));
        }
        Some(tables)
    }

    /// As if nothing were in the way between its gates. `gates` is told of [`Self::cheapest`].
    pub fn with_straight_ways(
        zones: &Zones,
        id: ZoneId,
        runs: &[Run],
        gates: impl FnOnce(Option<Cost>) -> Vec<(ZoneId, GridPoint)>,
    ) -> Option<Self> {
        let ZoneShape { area, bounds, centroid } = ZoneShape::of(runs);
        let centre = nearest_in(runs.iter().copied(), centroid)?;
        let cheapest = zones.costs.cheapest_unless_plain(&zones.passable, bounds.grown(1));
        let gate = |(other, at): (ZoneId, GridPoint)| ZoneGate { at, other, to_centre: at.octile(centre) as u16 };
        let gates: Vec<ZoneGate> = gates(cheapest).into_iter().map(gate).collect();
        let with_gates = bounds.union(GridRect::around(gates.iter().map(|gate| gate.at)));
        let costs = GateCosts::straight(&gates);
        Some(Self {
            id,
            area: area as u32,
            centre,
            bounds,
            is_open: cheapest.is_none() && zones.passable.is_all_open(with_gates),
            cheapest,
            gates,
            runs: runs.iter().map(|run| [run.y as i16, run.start as i16, run.end as i16]).collect(),
            costs,
            bends: Vec::new(),
            bend_ends: Vec::new(),
        })
    }

    /// Whether the ways between its gates are more than plain geometry.
    pub fn needs_ways(&self) -> bool {
        !self.is_open && !self.gates.is_empty()
    }

    pub fn runs(&self) -> impl Iterator<Item = Run> {
        self.runs.iter().map(|&[y, start, end]| Run { y: y.into(), start: start.into(), end: end.into() })
    }

    /// A field over the zone's cells and its gates, with lane 0.
    pub fn field(&self, zones: &Zones) -> DistanceField {
        self.field_with(zones, false)
    }

    fn field_with(&self, zones: &Zones, needs_lanes: bool) -> DistanceField {
        let outside = self.gates.iter().filter(|gate| gate.other < self.id).map(|gate| Run {
            y: gate.at.y,
            start: gate.at.x,
            end: gate.at.x + 1,
        });
        let runs: Vec<Run> = self.runs().chain(outside).collect();
        DistanceField::new(&zones.passable, &runs, self.cheapest.and(Some(&zones.costs)), needs_lanes)
    }

    fn find_ways(&mut self, passable: &Passable, mut field: DistanceField) {
        let count = self.gates.len();
        let mut way = Vec::new();
        let mut detours: Vec<(usize, usize, u32)> = Vec::new();
        self.bend_ends.reserve_exact(1 + count * (count - 1) / 2);
        self.bend_ends.push(0);
        for first in (0..count).step_by(LANES) {
            let sources = (first..count.min(first + LANES)).enumerate();
            field.spread(sources.clone().map(|(lane, gate)| (lane, self.gates[gate].at, 0)));
            for (lane, to) in sources {
                let distance = |point: GridPoint| field.distance(lane, point).unwrap_or(u16::MAX.into());
                self.gates[to].to_centre = distance(self.centre).min(u16::MAX.into()) as u16;
                for from in 0..to {
                    let start = self.gates[from].at;
                    if self.cheapest.is_some() || !passable.is_clear(start, self.gates[to].at) {
                        detours.push((from, to, distance(start)));
                        way.clear();
                        field.descend(lane, start, &mut way);
                        self.bends.extend(way[..way.len() - 1].iter().map(|bend| (bend.x as i16, bend.y as i16)));
                    }
                    self.bend_ends.push(self.bends.len() as u32);
                }
            }
        }
        let longest = detours.iter().map(|&(_, _, distance)| distance).max().unwrap_or(0);
        self.costs.make_room_for(longest);
        for (from, to, distance) in detours {
            self.costs.set(from, to, distance);
        }
        self.bends.shrink_to_fit();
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
