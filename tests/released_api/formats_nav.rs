//! `tabor_formats::nav` as it was released.

use std::fmt::Debug;
use std::hash::Hash;

use tabor_formats::map::{Cell, Grid, Map, Medium, SpotRules};
use tabor_formats::nav::{BakedSpots, Distance, Layer, Nav, Spot, Zone, ZoneId};

implements!(BakedSpots: Clone + Debug + Eq + PartialEq + Send + Sync);

fn baked_spots_fields(this: BakedSpots) {
    let _: u64 = this.sight_hash;
    let _: SpotRules = this.rules;
    let _: Vec<Spot> = this.spots;
}

implements!(Distance: Clone + Copy + Debug + Default + Eq + Hash + Ord + PartialEq + PartialOrd + Send + Sync);

fn distance_fields(this: Distance) {
    let _: fn(u32) -> Distance = Distance;
    let _ = this.0;
}

const _: Distance = Distance::STRAIGHT;

const _: Distance = Distance::DIAGONAL;

implements!(Layer: Clone + Debug + Eq + PartialEq + Send + Sync);

fn layer_fields(this: Layer) {
    let _: Medium = this.medium;
    let _: u32 = this.unit_width;
    let _: u32 = this.zone_size;
    let _: Vec<Zone> = this.zones;
}

fn layer_zone_at(this: &Layer, cell: Cell) -> Option<ZoneId> {
    Layer::zone_at(this, cell)
}

implements!(Nav: Clone + Debug + Eq + PartialEq + Send + Sync);

fn nav_fields(this: Nav) {
    let _: u32 = this.width;
    let _: u32 = this.height;
    let _: u64 = this.grid_hash;
    let _: Vec<Layer> = this.layers;
    let _: Option<BakedSpots> = this.spots;
}

fn nav_matches(this: &Nav, grid: &Grid) -> bool {
    Nav::matches(this, grid)
}

fn nav_matches_map(this: &Nav, map: &Map) -> bool {
    Nav::matches_map(this, map)
}

fn nav_from_bytes(file: &[u8]) -> Result<Nav, tabor_formats::Error> {
    Nav::from_bytes(file)
}

fn nav_to_bytes(this: &Nav) -> Vec<u8> {
    Nav::to_bytes(this)
}

implements!(Spot: Clone + Copy + Debug + Eq + PartialEq + Send + Sync);

fn spot_fields(this: Spot) {
    let _: Cell = this.at;
    let _: Option<ZoneId> = this.zone;
    let _: u16 = this.open;
    let _: u32 = this.sight_line;
    let _: Option<usize> = this.mark;
}

const _: u16 = Spot::RAYS;

fn spot_ways_in(this: &Spot) -> u32 {
    Spot::ways_in(this)
}

fn spot_open_directions(this: &Spot) -> impl Iterator<Item = u16> + use<> {
    Spot::open_directions(this)
}

implements!(Zone: Clone + Debug + Eq + PartialEq + Send + Sync);

fn zone_fields(this: Zone) {
    let _: ZoneId = this.id;
    let _: Cell = this.centre;
    let _: u32 = this.area;
    let _: bool = this.is_pocket;
    let _: Vec<(ZoneId, Distance)> = this.links;
}

implements!(ZoneId: Clone + Copy + Debug + Eq + Hash + Ord + PartialEq + PartialOrd + Send + Sync);

fn zone_id_fields(this: ZoneId) {
    let _: fn(u32) -> ZoneId = ZoneId;
    let _ = this.0;
}
