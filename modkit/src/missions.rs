//! A mod's missions as files: which map goes with which scenario, making a new one, and the campaign.

use std::path::{Path, PathBuf};

use tabor_engine::rules::Rules;
use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_formats::files::{folder_of, has_ending, real_path, write_file};
use tabor_formats::map::{Cell, Ground, Map, Start};
use tabor_formats::mods::{Files, Node, PATCH_ENDING};
use tabor_formats::text::read_text;
use tabor_zonegen::{Landscape, generate};

use crate::edit_file;
use crate::layout::manifest_in;

const MAP_ENDINGS: [&str; 2] = [".map.ron", ".tmx"];
const NEW_SIDE: u32 = 160;
const NEW_STOCK: i32 = 2000;

/// The mod's folder that `path` is, or lies in.
pub fn mod_around(path: &Path) -> Option<PathBuf> {
    let whole = std::path::absolute(path).ok()?;
    let whole = real_path(&whole).unwrap_or(whole);
    whole.ancestors().find(|folder| manifest_in(folder).is_some()).map(PathBuf::from)
}

/// Whether `path` lies directly in this folder of a mod.
fn lies_in(path: &Path, name: &str) -> bool {
    let whole = std::path::absolute(path).unwrap_or_default();
    folder_of(&whole).ends_with(name) && manifest_in(folder_of(folder_of(&whole))).is_some()
}

/// What scenarios call the map at `path`, if it is among a mod's maps.
pub fn map_name(path: &Path) -> Option<String> {
    let name = path.file_name()?.to_str().filter(|_| lies_in(path, "maps"))?;
    let ending = MAP_ENDINGS.iter().find(|ending| name.to_lowercase().ends_with(*ending))?;
    Some(name.get(..name.len() - ending.len())?.into())
}

pub fn is_scenario(path: &Path) -> bool {
    lies_in(path, "scenarios")
        && has_ending(path, "ron")
        && !path.to_string_lossy().to_lowercase().ends_with(PATCH_ENDING)
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

pub fn maps_of(folder: &Path) -> Vec<PathBuf> {
    files_in(&folder.join("maps")).into_iter().filter(|path| map_name(path).is_some()).collect()
}

#[derive(Clone, Debug, PartialEq)]
pub struct MissionFiles {
    pub name: String,
    pub scenario: PathBuf,
    /// Nothing if its map is generated, or is another mod's.
    pub map: Option<PathBuf>,
}

pub fn missions_of(folder: &Path) -> Vec<MissionFiles> {
    let maps = maps_of(folder);
    let mission = |scenario: PathBuf| {
        let node = read_text(&scenario).ok().and_then(|bytes| Node::parse(&scenario, "", &bytes).ok());
        let wanted = node.and_then(|node| node.field("map")?.as_text());
        let map = maps.iter().find(|map| wanted.is_some() && map_name(map) == wanted).cloned();
        MissionFiles { name: scenario.file_stem().unwrap_or_default().to_string_lossy().into(), scenario, map }
    };
    files_in(&folder.join("scenarios")).into_iter().filter(|path| is_scenario(path)).map(mission).collect()
}

/// The first of `STEM`, `STEM-2` and so on that is free.
pub fn unused_name(stem: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let name = |copy| if copy == 1 { stem.to_owned() } else { format!("{stem}-{copy}") };
    (1..).map(name).find(|name| !is_taken(name)).unwrap_or_default()
}

/// Two players with nothing but a stock, and a trigger for the first one's defeat.
fn first_scenario(map: &str, rules: &Rules) -> Result<Node, Diagnostics> {
    let nations = [rules.nations.first(), rules.nations.last()].map(|nation| nation.map(|it| Node::text(&it.name)));
    let [Some(first), Some(second)] = nations else { return Err("the mods define no nation".into()) };
    let stock = rules.resources.iter().fold(Node::record("{"), |all, it| all.with(&it.name, Node::plain(NEW_STOCK)));
    let map = Node::text(map);
    let text = format!(
        "(map: {map}, players: [(nation: {first}), (nation: {second})], stock: {stock}, victory: Script,
          triggers: {{\"defeat\": (when: Not(Owns(player: 1)), then: [Lose(team: 1)])}})"
    );
    Node::parse("a new scenario".as_ref(), "", text.as_bytes())
}

/// Writes a scenario for one of the mod's maps, and gives its path.
pub fn new_scenario(folder: &Path, map: &str, files: &Files, rules: &Rules) -> Result<PathBuf, Diagnostics> {
    let path_of = |name: &str| format!("scenarios/{name}.ron");
    let name = unused_name(map, |name| files.get(&path_of(name)).is_some() || folder.join(path_of(name)).exists());
    let path = folder.join(path_of(&name));
    write_file(&path, first_scenario(map, rules)?.to_ron().as_bytes())?;
    Ok(path)
}

/// A landscape, or for a game that has none of the usual terrains, a plain of its own ground.
fn first_map(files: &Files) -> Result<Map, Diagnostic> {
    let terrains = files.terrains().0;
    let Some(ground) = terrains.iter().find(|it| it.ground == Ground::Land).filter(|_| files.is_standalone()) else {
        let mut landscape = Landscape::default();
        landscape.width = NEW_SIDE;
        landscape.height = NEW_SIDE;
        landscape.players = 2;
        return Ok(generate(&landscape)?);
    };
    let mut map = Map::new(NEW_SIDE, NEW_SIDE, ground.clone())?;
    let [near, far] = [NEW_SIDE / 5, NEW_SIDE - 1 - NEW_SIDE / 5];
    map.starts = vec![Start::new(1, Cell::new(near, far)), Start::new(2, Cell::new(far, near))];
    Ok(map)
}

/// Writes a map and a scenario with a name that is free, and gives the scenario's path.
pub fn new_mission(folder: &Path, wanted: &str, files: &Files) -> Result<PathBuf, Diagnostics> {
    let rules = Rules::load(files, None)?;
    if !tabor_formats::mods::Manifest::is_name(wanted) {
        return Err(Diagnostic::new(format!("{wanted:?} will not do as a file's name")).into());
    }
    let is_taken = |name: &str| {
        let paths = [format!("scenarios/{name}.ron"), format!("maps/{name}.map.ron"), format!("maps/{name}.tmx")];
        paths.iter().any(|path| files.get(path).is_some() || folder.join(path).exists())
    };
    let name = unused_name(wanted, is_taken);
    write_file(&folder.join(format!("maps/{name}.map.ron")), first_map(files)?.to_ron().as_bytes())?;
    new_scenario(folder, &name, files, &rules)
}

/// The mod's first campaign, or the file that one would get.
fn campaign_file(folder: &Path) -> PathBuf {
    let own = files_in(&folder.join("campaigns")).into_iter().find(|path| has_ending(path, "ron"));
    own.unwrap_or(folder.join(format!("campaigns/{}.ron", folder.file_name().unwrap_or_default().display())))
}

/// The names of its missions, in order.
pub fn campaign_of(folder: &Path) -> Vec<String> {
    let path = campaign_file(folder);
    let node = read_text(&path).ok().and_then(|bytes| Node::parse(&path, "", &bytes).ok());
    node.iter().filter_map(|node| node.field("missions")).flat_map(Node::items).filter_map(Node::as_text).collect()
}

pub fn set_campaign(folder: &Path, missions: &[String]) -> Result<(), Diagnostics> {
    let list = Node::list("[", missions.iter().map(|name| Node::text(name)).collect());
    edit_file(&campaign_file(folder), |campaign| campaign.set("missions", Some(list)))
}
