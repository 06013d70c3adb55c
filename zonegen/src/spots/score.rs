//! Scores places for the moment: who is running, from where, and from whom.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use tabor_formats::map::{Anchor, Cell, SpotProfile, SpotRules};
use tabor_formats::nav::{Spot, ZoneId};

use super::{Flaw, Spots};
use crate::Zones;
use crate::sight::can_see;

/// Each term is a share of this.
const FULL: u32 = 100;
/// By the number of ways in. One is a trap, and many cannot all be watched.
const WAYS_IN: [u32; 13] = [0, 70, 100, 100, 85, 70, 55, 42, 30, 20, 12, 5, 0];
/// Outside its band by this many cells, a place gets half the term.
const BAND_SLACK: u32 = 6;
/// A choice looks at no more routes than this, which bounds its cost when an enemy holds the only way out.
const MAX_ROUTES: usize = 6;
const NAMES: [&str; 6] = ["ways_in", "sight_line", "band", "enemy_distance", "route", "unseen"];

/// What is known when a place is chosen. Whatever is left out does not count.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Situation<'a> {
    /// Where the soldier is. Without it, a place must be reachable from a start, or lie in the largest
    /// stretch of land.
    pub from: Option<Cell>,
    /// Where enemies are known to be.
    pub enemies: &'a [Cell],
    /// What is about to blow up.
    pub dangers: &'a [Cell],
    /// Whom to stay near.
    pub ally: Option<Cell>,
    /// The soldier's side. With none, positions marked for any side count.
    pub side: Option<&'a str>,
    /// Places that others hold. Only [`Spots::choose`] passes them over.
    pub taken: &'a [Cell],
}

/// One reason for a score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Term {
    /// As in `SpotWeights`.
    pub name: &'static str,
    /// What was measured: a number of ways in or of enemies who see the place, or else cells.
    pub measured: u32,
    /// What it adds to the score.
    pub points: u32,
    /// What it could add at best.
    pub most: u32,
}

/// A place with its score.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ranked {
    /// The place.
    pub spot: Spot,
    /// The sum of the terms' points: up to 1,000.
    pub score: u32,
    /// Those that count in the situation.
    pub terms: Vec<Term>,
    /// What rules it out, if anything does.
    pub flaw: Option<Flaw>,
}

pub fn of_ways_in(ways: u32) -> u32 {
    WAYS_IN[ways as usize]
}

pub fn of_sight_line(line: u32, rules: SpotRules) -> u32 {
    // Even below the long line, shorter is a little better, so that equal places are rare.
    let room = (rules.sight_limit + 1).saturating_sub(rules.long_sight).max(1);
    (FULL - line.min(rules.long_sight) / 4).saturating_sub(FULL * line.saturating_sub(rules.long_sight) / room)
}

fn squared(a: Cell, b: Cell) -> u64 {
    u64::from(a.x.abs_diff(b.x).min(1 << 15)).pow(2) + u64::from(a.y.abs_diff(b.y).min(1 << 15)).pow(2)
}

fn nearest(cells: &[Cell], to: Cell) -> Option<u64> {
    cells.iter().map(|&cell| squared(cell, to)).min()
}

fn root(squared: u64) -> u32 {
    (squared as u32).isqrt()
}

/// How near the line between two cells comes to a third.
fn closest(a: Cell, b: Cell, to: Cell) -> u32 {
    let [(dx, dy), (tx, ty)] = [b, to]
        .map(|cell| (i64::from(cell.x.min(1 << 14)) - i64::from(a.x), i64::from(cell.y.min(1 << 14)) - i64::from(a.y)));
    let length = dx * dx + dy * dy;
    let along = dx * tx + dy * ty;
    root(if along <= 0 {
        squared(a, to)
    } else if along >= length {
        squared(b, to)
    } else {
        ((dx * ty - dy * tx).pow(2) / length) as u64
    })
}

struct Scoring<'a> {
    spots: &'a Spots,
    zones: &'a Zones,
    profile: &'a SpotProfile,
    now: &'a Situation<'a>,
    anchors: &'a [Cell],
    /// Each term's best, which is 0 if it does not count. They add up to 1,000.
    most: [u32; 6],
    /// Whether the route counts. It takes a search.
    scores_route: bool,
    /// Those that a place may lie in.
    regions: Vec<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Measure {
    measured: u32,
    /// How good that is, up to [`FULL`].
    share: u32,
}

/// One for each term.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Measures {
    ways_in: Measure,
    sight_line: Measure,
    band: Measure,
    enemy_distance: Measure,
    route: Measure,
    unseen: Measure,
}

impl Measure {
    /// For a term that has not been measured.
    const BEST: Self = Self { measured: 0, share: FULL };
}

impl Measures {
    /// In the order of [`NAMES`].
    fn in_order(&self) -> [Measure; 6] {
        [self.ways_in, self.sight_line, self.band, self.enemy_distance, self.route, self.unseen]
    }
}
/// A score, and a place in the list to break ties.
type RankKey = (u32, Reverse<usize>);

impl<'a> Scoring<'a> {
    fn new(spots: &'a Spots, zones: &'a Zones, profile: &'a SpotProfile, now: &'a Situation<'a>) -> Self {
        let anchors = match profile.anchor {
            Anchor::Post => now.from.as_slice(),
            Anchor::Ally => now.ally.as_slice(),
            _ => now.dangers,
        };
        let w = profile.weights;
        let has_enemies = !now.enemies.is_empty();
        let counts = [true, true, !anchors.is_empty(), has_enemies, has_enemies && now.from.is_some(), has_enemies];
        let weights = [w.ways_in, w.sight_line, w.band, w.enemy_distance, w.route, w.unseen];
        let mut most: [u32; 6] = std::array::from_fn(|i| u32::from(weights[i]) * u32::from(counts[i]));
        let total = most.iter().sum::<u32>().max(1);
        let mut sum = 0;
        for most in &mut most {
            let before = sum;
            sum += *most;
            *most = 1000 * sum / total - 1000 * before / total;
        }
        let regions = spots.regions(zones, now.from);
        let [.., most_for_route, _] = most;
        Self { spots, zones, profile, now, anchors, most, scores_route: most_for_route > 0, regions }
    }

    fn flaw(&self, spot: &Spot) -> Option<Flaw> {
        let side = spot.mark.and_then(|mark| self.spots.marked.get(mark)?.1.as_deref());
        let is_reachable = |zone: ZoneId| {
            self.zones.graph.slot(zone).is_some_and(|slot| self.regions.contains(&self.zones.graph[slot].region))
        };
        let in_blast = self.profile.blast > 0
            && nearest(self.now.dangers, spot.at)
                .is_some_and(|squared| squared <= u64::from(self.profile.blast).pow(2));
        let flaws = [
            (!spot.zone.is_some_and(is_reachable), Flaw::CutOff),
            (in_blast, Flaw::InBlast),
            (side.zip(self.now.side).is_some_and(|(its, own)| its != own), Flaw::OtherSide),
        ];
        self.spots.flaw(spot).or(flaws.into_iter().find(|(holds, _)| *holds).map(|(_, flaw)| flaw))
    }

    /// What takes no search. The route and the enemies' sight are taken at their best.
    fn at_a_glance(&self, spot: &Spot) -> Measures {
        let SpotProfile { band: (least, most), safe_distance, .. } = *self.profile;
        let mut measures = Measures {
            ways_in: Measure { measured: spot.ways_in(), share: of_ways_in(spot.ways_in()) },
            sight_line: Measure { measured: spot.sight_line, share: of_sight_line(spot.sight_line, self.spots.rules) },
            band: Measure::BEST,
            enemy_distance: Measure::BEST,
            route: Measure::BEST,
            unseen: Measure::BEST,
        };
        if let Some(cells) = nearest(self.anchors, spot.at).map(root) {
            let outside = least.saturating_sub(cells).max(cells.saturating_sub(most)).min(1 << 16);
            measures.band = Measure { measured: cells, share: FULL * BAND_SLACK / (BAND_SLACK + outside) };
        }
        if let Some(cells) = nearest(self.now.enemies, spot.at).map(root) {
            let share = (FULL * cells).checked_div(safe_distance).map_or(FULL, |share| share.min(FULL));
            measures.enemy_distance = Measure { measured: cells, share };
        }
        measures
    }

    fn add_sight(&self, spot: &Spot, measures: &mut Measures) {
        // Nobody further off than its longest line can see it.
        let in_range = |enemy: &&Cell| {
            spot.sight_line > self.spots.rules.sight_limit || root(squared(**enemy, spot.at)) <= spot.sight_line + 1
        };
        let seen_by = self
            .now
            .enemies
            .iter()
            .filter(in_range)
            .filter(|&&enemy| can_see(&self.spots.sight, spot.at, enemy))
            .count() as u32;
        measures.unseen = Measure { measured: seen_by, share: if seen_by == 0 { FULL } else { 0 } };
    }

    /// A route is not blamed for how near an enemy it starts.
    fn add_route(&self, spot: &Spot, measures: &mut Measures) {
        let Some(from) = self.now.from.filter(|_| self.scores_route) else { return };
        let path = self.zones.path(from, spot.at).unwrap_or_default();
        let rate = |&enemy: &Cell| {
            let start = root(squared(from, enemy));
            let cells = path.windows(2).map(|line| closest(line[0], line[1], enemy)).fold(start, u32::min);
            (
                (FULL * cells).checked_div(start.min(self.profile.route_margin)).map_or(FULL, |share| share.min(FULL)),
                cells,
            )
        };
        let worst = self.now.enemies.iter().map(rate).min();
        measures.route = worst.map_or(Measure::BEST, |(share, cells)| Measure { measured: cells, share });
    }

    fn score(&self, measures: &Measures) -> u32 {
        measures.in_order().iter().zip(self.most).map(|(measure, most)| measure.share * most / FULL).sum()
    }

    fn ranked(&self, spot: &Spot, measures: &Measures, flaw: Option<Flaw>) -> Ranked {
        let term = |i: usize| Term {
            name: NAMES[i],
            measured: measures.in_order()[i].measured,
            points: measures.in_order()[i].share * self.most[i] / FULL,
            most: self.most[i],
        };
        Ranked {
            spot: *spot,
            score: self.score(measures),
            terms: (0..NAMES.len()).filter(|&i| self.most[i] > 0).map(term).collect(),
            flaw,
        }
    }

    fn in_full(&self, spot: &Spot) -> Ranked {
        let mut measures = self.at_a_glance(spot);
        self.add_sight(spot, &mut measures);
        self.add_route(spot, &mut measures);
        self.ranked(spot, &measures, self.flaw(spot))
    }
}

impl Spots {
    /// The regions that a soldier may be in: the one of `from`, or those of the starts, or else the largest.
    pub(super) fn regions(&self, zones: &Zones, from: Option<Cell>) -> Vec<u32> {
        let cells = from.as_ref().map_or(&self.starts[..], std::slice::from_ref).iter();
        let regions: Vec<u32> = cells.filter_map(|&cell| Some(zones.graph[zones.locate(cell)?.1].region)).collect();
        if from.is_some() || !regions.is_empty() {
            return regions;
        }
        // With a zone's id to break ties, since the regions' numbers depend on the history of edits.
        let mut sizes: BTreeMap<u32, (u32, ZoneId)> = BTreeMap::new();
        for (_, member) in zones.graph.members() {
            let size = sizes.entry(member.region).or_insert((0, member.tables.id));
            *size = (size.0 + member.tables.area, size.1.max(member.tables.id));
        }
        sizes.into_iter().max_by_key(|(_, size)| *size).map(|(region, _)| region).into_iter().collect()
    }

    /// Marked and proposed, each cell once.
    fn all(&self) -> impl Iterator<Item = &Spot> {
        self.marked().chain(self.proposed().filter(|spot| self.marked().all(|marked| marked.at != spot.at)))
    }

    /// Scores any place, sound or not.
    pub fn score(&self, zones: &Zones, profile: &SpotProfile, now: &Situation, spot: &Spot) -> Ranked {
        Scoring::new(self, zones, profile, now).in_full(spot)
    }

    /// Every place that is not ruled out, best first, and then the marked ones that are.
    pub fn rank(&self, zones: &Zones, profile: &SpotProfile, now: &Situation) -> Vec<Ranked> {
        let scoring = Scoring::new(self, zones, profile, now);
        let worth_scoring = self.all().filter(|spot| spot.mark.is_some() || scoring.flaw(spot).is_none());
        let mut ranked: Vec<Ranked> = worth_scoring.map(|spot| scoring.in_full(spot)).collect();
        ranked.sort_by_key(|ranked| (ranked.flaw.is_some(), Reverse(ranked.score)));
        ranked
    }

    /// The first of [`Self::rank`], for far less work. Only if the six most promising places all lie past an
    /// enemy may a better one be missed.
    pub fn choose(&self, zones: &Zones, profile: &SpotProfile, now: &Situation) -> Option<Ranked> {
        let scoring = Scoring::new(self, zones, profile, now);
        let spots: Vec<&Spot> = self.marked().chain(self.proposed()).collect();
        let hope = |(place, spot): (usize, &&Spot)| (scoring.score(&scoring.at_a_glance(spot)), Reverse(place));
        let mut hopes: BinaryHeap<RankKey> = spots.iter().enumerate().map(hope).collect();
        let mut best: Option<(RankKey, Measures)> = None;
        let mut routes: usize = 0;
        while routes < MAX_ROUTES
            && let Some((_, place)) = hopes.pop().filter(|hope| best.is_none_or(|(best, _)| *hope > best))
        {
            let spot = spots[place.0];
            if scoring.flaw(spot).is_none() && !now.taken.contains(&spot.at) {
                let mut measures = scoring.at_a_glance(spot);
                scoring.add_sight(spot, &mut measures);
                if best.is_none_or(|(best, _)| (scoring.score(&measures), place) > best) {
                    scoring.add_route(spot, &mut measures);
                    routes += usize::from(measures.route.share < FULL);
                    best = best.max(Some(((scoring.score(&measures), place), measures)));
                }
            }
        }
        best.map(|((_, place), measures)| scoring.ranked(spots[place.0], &measures, None))
    }
}
