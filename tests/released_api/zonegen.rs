//! `tabor_zonegen` as it was released.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use tabor_formats::map::{Area, BadSize, Cell, Grid, Ground, Map, Medium, Sight, SpotProfile, SpotRules};
use tabor_formats::nav::{BakedSpots, Nav, Spot, Zone, ZoneId};
use tabor_zonegen::{
    Advice, Danger, Flaw, Landscape, Mover, Navigator, Ranked, Repair, Situation, Spacing, Spots, Term, Zones,
};

implements!(Advice: Clone + Copy + Debug + Display + Eq + PartialEq + Send + Sync);

fn advice_variants(this: Advice) {
    match this {
        Advice::Radius { percent_blind, suggested } => {
            let _: u32 = percent_blind;
            let _: u32 = suggested;
        }
        Advice::SightLimit { zones, suggested } => {
            let _: usize = zones;
            let _: u32 = suggested;
        }
        Advice::NoCover => {}
        _ => {}
    }
}

fn reexported_bad_size(value: tabor_zonegen::BadSize) -> tabor_formats::map::BadSize {
    value
}

fn reexported_cell(value: tabor_zonegen::Cell) -> tabor_formats::map::Cell {
    value
}

implements!(Danger: Clone + Debug + Default + Eq + PartialEq + Send + Sync);

fn danger_set(this: &mut Danger, zone: ZoneId, percent: u16) {
    Danger::set(this, zone, percent)
}

fn danger_get(this: &Danger, zone: ZoneId) -> u16 {
    Danger::get(this, zone)
}

fn reexported_distance(value: tabor_zonegen::Distance) -> tabor_formats::nav::Distance {
    value
}

implements!(tabor_zonegen::Error: Clone + Copy + Debug + Display + Eq + From<BadSize> + PartialEq + Send + Sync + std::error::Error);

fn error_variants(this: tabor_zonegen::Error) {
    match this {
        tabor_zonegen::Error::Size(value) => {
            let _: BadSize = value;
        }
        tabor_zonegen::Error::TooManyZones => {}
        tabor_zonegen::Error::StaleNav => {}
        _ => {}
    }
}

implements!(Flaw: Clone + Copy + Debug + Display + Eq + PartialEq + Send + Sync);

fn flaw_variants(this: Flaw) {
    match this {
        Flaw::Blocked => {}
        Flaw::Blind => {}
        Flaw::Exposed => {}
        Flaw::CutOff => {}
        Flaw::InBlast => {}
        Flaw::OtherSide => {}
        _ => {}
    }
}

implements!(Landscape: Clone + Debug + Default + Send + Sync);

fn landscape_fields(this: Landscape) {
    let _: u64 = this.seed;
    let _: u32 = this.width;
    let _: u32 = this.height;
    let _: u32 = this.players;
}

implements!(Mover: Clone + Copy + Debug + Eq + Hash + PartialEq + Send + Sync);

const _: u32 = Mover::MAX_WIDTH;

const _: Mover = Mover::WALKER;

const _: Mover = Mover::BOAT;

const fn mover_new(medium: Medium, width: u32) -> Mover {
    Mover::new(medium, width)
}

implements!(Navigator: Clone + Debug + PartialEq + Send + Sync);

fn navigator_new(grid: Grid, spacing: Spacing, movers: &[Mover]) -> Result<Navigator, tabor_zonegen::Error> {
    Navigator::new(grid, spacing, movers)
}

fn navigator_from_nav(grid: Grid, nav: &Nav) -> Result<Navigator, tabor_zonegen::Error> {
    Navigator::from_nav(grid, nav)
}

fn navigator_add(this: &mut Navigator, mover: Mover) -> Result<&Zones, tabor_zonegen::Error> {
    Navigator::add(this, mover)
}

fn navigator_zones(this: &Navigator, mover: Mover) -> Option<&Zones> {
    Navigator::zones(this, mover)
}

fn navigator_grid(this: &Navigator) -> &Grid {
    Navigator::grid(this)
}

fn navigator_edit(this: &mut Navigator, edits: impl IntoIterator<Item = (Cell, Ground)>) -> Vec<(Mover, Repair)> {
    Navigator::edit(this, edits)
}

fn navigator_bake(this: &Navigator) -> Nav {
    Navigator::bake(this)
}

implements!(Ranked: Clone + Debug + Eq + PartialEq + Send + Sync);

fn ranked_fields(this: Ranked) {
    let _: Spot = this.spot;
    let _: u32 = this.score;
    let _: Vec<Term> = this.terms;
    let _: Option<Flaw> = this.flaw;
}

implements!(Repair: Clone + Debug + Default + Eq + PartialEq + Send + Sync);

fn repair_fields(this: Repair) {
    let _: Vec<ZoneId> = this.redone;
    let _: Vec<ZoneId> = this.removed;
    let _: Option<Area> = this.changed;
}

implements!(Situation<'static>: Clone + Copy + Debug + Default + Send + Sync);

fn situation_fields(this: Situation<'_>) {
    let _: Option<Cell> = this.from;
    let _: &[Cell] = this.enemies;
    let _: &[Cell] = this.dangers;
    let _: Option<Cell> = this.ally;
    let _: Option<&str> = this.side;
    let _: &[Cell] = this.taken;
}

implements!(Spacing: Clone + Copy + Debug + Default + Eq + PartialEq + Send + Sync);

fn spacing_variants(this: Spacing) {
    match this {
        Spacing::Count(value) => {
            let _: u32 = value;
        }
        Spacing::Size(value) => {
            let _: u32 = value;
        }
        _ => {}
    }
}

fn reexported_spot(value: tabor_zonegen::Spot) -> tabor_formats::nav::Spot {
    value
}

implements!(Spots: Clone + Debug + PartialEq + Send + Sync);

fn spots_advice(this: &Spots, zones: &Zones) -> Option<Advice> {
    Spots::advice(this, zones)
}

fn spots_measure(this: &Spots, zones: &Zones, at: Cell) -> Spot {
    Spots::measure(this, zones, at)
}

fn spots_ways_in(this: &Spots, at: Cell) -> u32 {
    Spots::ways_in(this, at)
}

fn spots_flaw(this: &Spots, spot: &Spot) -> Option<Flaw> {
    Spots::flaw(this, spot)
}

fn spots_score(this: &Spots, zones: &Zones, profile: &SpotProfile, now: &Situation<'_>, spot: &Spot) -> Ranked {
    Spots::score(this, zones, profile, now, spot)
}

fn spots_rank(this: &Spots, zones: &Zones, profile: &SpotProfile, now: &Situation<'_>) -> Vec<Ranked> {
    Spots::rank(this, zones, profile, now)
}

fn spots_choose(this: &Spots, zones: &Zones, profile: &SpotProfile, now: &Situation<'_>) -> Option<Ranked> {
    Spots::choose(this, zones, profile, now)
}

fn spots_new(map: &Map, zones: &Zones) -> Spots {
    Spots::new(map, zones)
}

fn spots_with_rules(map: &Map, zones: &Zones, rules: SpotRules) -> Spots {
    Spots::with_rules(map, zones, rules)
}

fn spots_rules(this: &Spots) -> SpotRules {
    Spots::rules(this)
}

fn spots_sight(this: &Spots) -> &Sight {
    Spots::sight(this)
}

fn spots_set_marks(this: &mut Spots, map: &Map, zones: &Zones) {
    Spots::set_marks(this, map, zones)
}

fn spots_edit(this: &mut Spots, zones: &Zones, repair: &Repair, cells: impl IntoIterator<Item = (Cell, u16, bool)>) {
    Spots::edit(this, zones, repair, cells)
}

fn spots_marked(this: &Spots) -> impl Iterator<Item = &Spot> {
    Spots::marked(this)
}

fn spots_proposed(this: &Spots) -> impl Iterator<Item = &Spot> {
    Spots::proposed(this)
}

fn spots_bake(this: &Spots) -> BakedSpots {
    Spots::bake(this)
}

implements!(Term: Clone + Copy + Debug + Eq + PartialEq + Send + Sync);

fn term_fields(this: Term) {
    let _: &'static str = this.name;
    let _: u32 = this.measured;
    let _: u32 = this.points;
    let _: u32 = this.most;
}

fn reexported_zone(value: tabor_zonegen::Zone) -> tabor_formats::nav::Zone {
    value
}

fn reexported_zone_id(value: tabor_zonegen::ZoneId) -> tabor_formats::nav::ZoneId {
    value
}

implements!(Zones: Clone + Debug + PartialEq + Send + Sync);

fn zones_group_paths(this: &Zones, starts: &[Cell], to: Cell, danger: &Danger) -> Vec<Option<Vec<Cell>>> {
    Zones::group_paths(this, starts, to, danger)
}

fn zones_path(this: &Zones, from: Cell, to: Cell) -> Option<Vec<Cell>> {
    Zones::path(this, from, to)
}

fn zones_path_avoiding(this: &Zones, from: Cell, to: Cell, danger: &Danger) -> Option<Vec<Cell>> {
    Zones::path_avoiding(this, from, to, danger)
}

fn zones_is_reachable(this: &Zones, from: Cell, to: Cell) -> bool {
    Zones::is_reachable(this, from, to)
}

fn zones_nearest_reachable(this: &Zones, from: Cell, to: Cell) -> Option<Cell> {
    Zones::nearest_reachable(this, from, to)
}

fn zones_edit(this: &mut Zones, edits: impl IntoIterator<Item = (Cell, bool)>) -> Repair {
    Zones::edit(this, edits)
}

fn zones_build(
    width: u32,
    height: u32,
    spacing: Spacing,
    is_open: impl Fn(Cell) -> bool + Sync,
) -> Result<Zones, tabor_zonegen::Error> {
    Zones::build(width, height, spacing, is_open)
}

fn zones_width(this: &Zones) -> u32 {
    Zones::width(this)
}

fn zones_height(this: &Zones) -> u32 {
    Zones::height(this)
}

fn zones_zone_size(this: &Zones) -> u32 {
    Zones::zone_size(this)
}

fn zones_zone_at(this: &Zones, cell: Cell) -> Option<ZoneId> {
    Zones::zone_at(this, cell)
}

fn zones_is_open(this: &Zones, cell: Cell) -> bool {
    Zones::is_open(this, cell)
}

fn zones_is_clear(this: &Zones, from: Cell, to: Cell) -> bool {
    Zones::is_clear(this, from, to)
}

fn zones_bounds(this: &Zones, id: ZoneId) -> Option<Area> {
    Zones::bounds(this, id)
}

fn zones_list(this: &Zones) -> Vec<Zone> {
    Zones::list(this)
}

fn can_see(sight: &Sight, from: Cell, to: Cell) -> bool {
    tabor_zonegen::can_see(sight, from, to)
}

fn generate(landscape: &Landscape) -> Result<Map, BadSize> {
    tabor_zonegen::generate(landscape)
}
