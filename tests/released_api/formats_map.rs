//! `tabor_formats::map` as it was released.

use std::collections::BTreeMap;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::path::Path;

use serde::Serialize;
use tabor_formats::TextErrors;
use tabor_formats::map::{
    Anchor, Area, BadSize, Cell, Cover, Gate, Grid, Ground, Heights, Map, Medium, Object, Properties, Property,
    SavePosition, Sight, SpotProfile, SpotRules, SpotWeights, Start, Terrain, TerrainId, Texture, Wall,
};

implements!(Anchor: Clone + Copy + Debug + Default + Eq + PartialEq + Send + Serialize + Sync + serde::de::DeserializeOwned);

fn anchor_variants(this: Anchor) {
    match this {
        Anchor::Danger => {}
        Anchor::Post => {}
        Anchor::Ally => {}
        _ => {}
    }
}

implements!(Area: Clone + Copy + Debug + Eq + Hash + PartialEq + Send + Sync);

fn area_between(a: Cell, b: Cell) -> Area {
    Area::between(a, b)
}

fn area_at(cell: Cell) -> Area {
    Area::at(cell)
}

fn area_around(cells: impl IntoIterator<Item = Cell>) -> Option<Area> {
    Area::around(cells)
}

fn area_first(this: Area) -> Cell {
    Area::first(this)
}

fn area_last(this: Area) -> Cell {
    Area::last(this)
}

fn area_width(this: Area) -> u32 {
    Area::width(this)
}

fn area_height(this: Area) -> u32 {
    Area::height(this)
}

fn area_cells(this: Area) -> impl Iterator<Item = Cell> + Clone {
    Area::cells(this)
}

fn area_nearest(this: Area, cell: Cell) -> Cell {
    Area::nearest(this, cell)
}

fn area_contains(this: Area, cell: Cell) -> bool {
    Area::contains(this, cell)
}

fn area_index_of(this: Area, cell: Cell) -> Option<usize> {
    Area::index_of(this, cell)
}

fn area_union(this: Area, other: Area) -> Area {
    Area::union(this, other)
}

fn area_within(this: Area, other: Area) -> Option<Area> {
    Area::within(this, other)
}

fn area_grown(this: Area, margin: u32) -> Area {
    Area::grown(this, margin)
}

implements!(BadSize: Clone + Copy + Debug + Display + Eq + PartialEq + Send + Sync + std::error::Error);

implements!(Cell: Clone + Copy + Debug + Default + Display + Eq + From<(u32, u32)> + Hash + PartialEq + Send + Serialize + Sync + serde::de::DeserializeOwned);

fn cell_fields(this: Cell) {
    let Cell { x: _, y: _ } = this;
    let _: u32 = this.x;
    let _: u32 = this.y;
}

const fn cell_new(x: u32, y: u32) -> Cell {
    Cell::new(x, y)
}

fn cell_rectangle_to(this: Cell, corner: Cell) -> impl Iterator<Item = Cell> + Clone {
    Cell::rectangle_to(this, corner)
}

fn cell_line_to(this: Cell, end: Cell) -> impl Iterator<Item = Cell> + Clone {
    Cell::line_to(this, end)
}

fn from_cell(this: Cell) -> (u32, u32) {
    this.into()
}

implements!(Cover: Clone + Copy + Debug + Eq + PartialEq + Send + Sync);

fn cover_fields(this: Cover) {
    let _: Ground = this.ground;
    let _: bool = this.blocks_sight;
}

const _: Cover = Cover::SOLID;

implements!(Gate: Clone + Copy + Debug + Eq + PartialEq + Send + Serialize + Sync + serde::de::DeserializeOwned);

fn gate_variants(this: Gate) {
    match this {
        Gate::Open => {}
        Gate::Closed => {}
        _ => {}
    }
}

implements!(Grid: Clone + Debug + Eq + PartialEq + Send + Sync);

fn grid_width(this: &Grid) -> u32 {
    Grid::width(this)
}

fn grid_height(this: &Grid) -> u32 {
    Grid::height(this)
}

fn grid_contains(this: &Grid, cell: Cell) -> bool {
    Grid::contains(this, cell)
}

fn grid_ground(this: &Grid, cell: Cell) -> Ground {
    Grid::ground(this, cell)
}

fn grid_set_ground(this: &mut Grid, cell: Cell, ground: Ground) {
    Grid::set_ground(this, cell, ground)
}

fn grid_hash(this: &Grid) -> u64 {
    Grid::hash(this)
}

implements!(Ground: Clone + Copy + Debug + Default + Eq + Hash + PartialEq + Send + Serialize + Sync + serde::de::DeserializeOwned);

fn ground_variants(this: Ground) {
    match this {
        Ground::Blocked => {}
        Ground::Land => {}
        Ground::Water => {}
        Ground::Shallows => {}
        _ => {}
    }
}

fn ground_carries(this: Ground, medium: Medium) -> bool {
    Ground::carries(this, medium)
}

implements!(Heights: Clone + Debug + Eq + PartialEq + Send + Sync);

fn heights_step(this: &Heights) -> u32 {
    Heights::step(this)
}

fn heights_columns(this: &Heights) -> u32 {
    Heights::columns(this)
}

fn heights_values(this: &Heights) -> &[u8] {
    Heights::values(this)
}

fn heights_at(this: &Heights, cell: Cell) -> u16 {
    Heights::at(this, cell)
}

const _: u32 = tabor_formats::map::MAX_SIDE;

const _: usize = tabor_formats::map::MAX_TERRAINS;

implements!(Map: Clone + Debug + PartialEq + Send + Sync);

fn map_fields(this: Map) {
    let _: Vec<Wall> = this.walls;
    let _: Vec<Object> = this.objects;
    let _: Vec<Start> = this.starts;
    let _: Vec<SavePosition> = this.save_positions;
    let _: Properties = this.properties;
    let _: Vec<String> = this.packs;
    let _: SpotRules = this.spot_rules;
    let _: BTreeMap<String, SpotProfile> = this.spot_profiles;
}

fn map_bare_cover(this: &Map, cell: Cell) -> Cover {
    Map::bare_cover(this, cell)
}

fn map_cover(this: &Map, area: Area) -> Vec<Cover> {
    Map::cover(this, area)
}

fn map_grid(this: &Map) -> Grid {
    Map::grid(this)
}

fn map_sight(this: &Map) -> Sight {
    Map::sight(this)
}

fn map_new(width: u32, height: u32, terrain: Terrain) -> Result<Map, BadSize> {
    Map::new(width, height, terrain)
}

fn map_load(path: impl AsRef<Path>) -> Result<Map, TextErrors> {
    Map::load(path)
}

fn map_parse(path: impl AsRef<Path>, bytes: &[u8]) -> Result<Map, TextErrors> {
    Map::parse(path, bytes)
}

fn map_to_ron(this: &Map) -> String {
    Map::to_ron(this)
}

fn map_width(this: &Map) -> u32 {
    Map::width(this)
}

fn map_height(this: &Map) -> u32 {
    Map::height(this)
}

fn map_area(this: &Map) -> Area {
    Map::area(this)
}

fn map_profiles(this: &Map) -> BTreeMap<String, SpotProfile> {
    Map::profiles(this)
}

fn map_terrain_id(this: &Map, index: usize) -> Option<TerrainId> {
    Map::terrain_id(this, index)
}

fn map_adopt_terrain(this: &mut Map, terrain: &Terrain) -> Option<TerrainId> {
    Map::adopt_terrain(this, terrain)
}

fn map_change_terrain(this: &mut Map, id: TerrainId, new: Terrain) {
    Map::change_terrain(this, id, new)
}

fn map_terrains(this: &Map) -> &[Terrain] {
    Map::terrains(this)
}

fn map_add_terrain(this: &mut Map, terrain: Terrain) -> Option<TerrainId> {
    Map::add_terrain(this, terrain)
}

fn map_terrain_at(this: &Map, cell: Cell) -> Option<TerrainId> {
    Map::terrain_at(this, cell)
}

fn map_set_terrain(this: &mut Map, cell: Cell, terrain: TerrainId) {
    Map::set_terrain(this, cell, terrain)
}

fn map_heights(this: &Map) -> &Heights {
    Map::heights(this)
}

fn map_heights_mut(this: &mut Map) -> &mut [u8] {
    Map::heights_mut(this)
}

implements!(Medium: Clone + Copy + Debug + Default + Eq + Hash + PartialEq + Send + Sync);

fn medium_variants(this: Medium) {
    match this {
        Medium::Land => {}
        Medium::Water => {}
        _ => {}
    }
}

implements!(Object: Clone + Debug + PartialEq + Send + Serialize + Sync + serde::de::DeserializeOwned);

fn object_fields(this: Object) {
    let _: String = this.kind;
    let _: Cell = this.at;
    let _: Option<(u32, u32)> = this.blocks;
    let _: Properties = this.properties;
}

fn object_new(kind: &str, at: Cell) -> Object {
    Object::new(kind, at)
}

fn object_area(this: &Object) -> Area {
    Object::area(this)
}

fn object_far_corner(this: &Object) -> Option<Cell> {
    Object::far_corner(this)
}

fn properties(value: tabor_formats::map::Properties) -> BTreeMap<String, Property> {
    value
}

implements!(Property: Clone + Debug + Display + PartialEq + Send + Serialize + Sync + serde::de::DeserializeOwned);

fn property_variants(this: Property) {
    match this {
        Property::Flag(value) => {
            let _: bool = value;
        }
        Property::Integer(value) => {
            let _: i64 = value;
        }
        Property::Number(value) => {
            let _: f64 = value;
        }
        Property::Text(value) => {
            let _: String = value;
        }
        _ => {}
    }
}

implements!(SavePosition: Clone + Debug + PartialEq + Send + Serialize + Sync + serde::de::DeserializeOwned);

fn save_position_fields(this: SavePosition) {
    let _: Cell = this.at;
    let _: String = this.name;
    let _: Option<String> = this.side;
    let _: Properties = this.properties;
}

fn save_position_new(at: Cell) -> SavePosition {
    SavePosition::new(at)
}

implements!(Sight: Clone + Debug + Eq + PartialEq + Send + Sync);

fn sight_at(this: &Sight, cell: Cell) -> (u16, bool) {
    Sight::at(this, cell)
}

fn sight_set(this: &mut Sight, cell: Cell, height: u16, blocks_sight: bool) -> bool {
    Sight::set(this, cell, height, blocks_sight)
}

fn sight_hash(this: &Sight) -> u64 {
    Sight::hash(this)
}

implements!(SpotProfile: Clone + Copy + Debug + Default + Eq + PartialEq + Send + Serialize + Sync + serde::de::DeserializeOwned);

fn spot_profile_fields(this: SpotProfile) {
    let _: Anchor = this.anchor;
    let _: (u32, u32) = this.band;
    let _: u32 = this.blast;
    let _: u32 = this.safe_distance;
    let _: u32 = this.route_margin;
    let _: SpotWeights = this.weights;
}

fn spot_profile_usual() -> BTreeMap<String, SpotProfile> {
    SpotProfile::usual()
}

implements!(SpotRules: Clone + Copy + Debug + Default + Eq + PartialEq + Send + Serialize + Sync + serde::de::DeserializeOwned);

fn spot_rules_fields(this: SpotRules) {
    let _: u32 = this.radius;
    let _: u32 = this.long_sight;
    let _: u32 = this.sight_limit;
}

const _: u32 = SpotRules::MAX_CELLS;

fn spot_rules_fault(this: &SpotRules) -> Option<&'static str> {
    SpotRules::fault(this)
}

implements!(SpotWeights: Clone + Copy + Debug + Default + Eq + PartialEq + Send + Serialize + Sync + serde::de::DeserializeOwned);

fn spot_weights_fields(this: SpotWeights) {
    let _: u8 = this.ways_in;
    let _: u8 = this.sight_line;
    let _: u8 = this.band;
    let _: u8 = this.enemy_distance;
    let _: u8 = this.route;
    let _: u8 = this.unseen;
}

implements!(Start: Clone + Debug + PartialEq + Send + Serialize + Sync + serde::de::DeserializeOwned);

fn start_fields(this: Start) {
    let _: u32 = this.player;
    let _: Cell = this.at;
    let _: Properties = this.properties;
}

fn start_new(player: u32, at: Cell) -> Start {
    Start::new(player, at)
}

implements!(Terrain: Clone + Debug + PartialEq + Send + Serialize + Sync + serde::de::DeserializeOwned);

fn terrain_fields(this: Terrain) {
    let _: char = this.symbol;
    let _: String = this.name;
    let _: Ground = this.ground;
    let _: bool = this.blocks_sight;
    let _: Option<[u8; 3]> = this.colour;
    let _: Option<Texture> = this.texture;
}

fn terrain_new(symbol: char, name: &str, ground: Ground, colour: [u8; 3]) -> Terrain {
    Terrain::new(symbol, name, ground, colour)
}

fn terrain_shown_colour(this: &Terrain) -> [u8; 3] {
    Terrain::shown_colour(this)
}

fn terrain_shown_texture(this: &Terrain) -> Texture {
    Terrain::shown_texture(this)
}

implements!(TerrainId: Clone + Copy + Debug + Default + Eq + Hash + PartialEq + Send + Sync);

fn terrain_id_index(this: TerrainId) -> usize {
    TerrainId::index(this)
}

implements!(Texture: Clone + Copy + Debug + Eq + Hash + PartialEq + Send + Serialize + Sync + serde::de::DeserializeOwned);

fn texture_variants(this: Texture) {
    match this {
        Texture::Grass => {}
        Texture::Earth => {}
        Texture::Water => {}
        Texture::Trees => {}
        Texture::Rock => {}
        Texture::Paving => {}
        Texture::Masonry => {}
        _ => {}
    }
}

implements!(Wall: Clone + Debug + PartialEq + Send + Serialize + Sync + serde::de::DeserializeOwned);

fn wall_fields(this: Wall) {
    let _: Cell = this.from;
    let _: Cell = this.to;
    let _: Option<Gate> = this.gate;
    let _: Properties = this.properties;
}

fn wall_new(from: Cell, to: Cell) -> Wall {
    Wall::new(from, to)
}

fn wall_area(this: &Wall) -> Area {
    Wall::area(this)
}
