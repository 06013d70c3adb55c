//! The linter for mods. One run finds all that is wrong.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tabor_engine::rules::{MediaName, Rules, ScenarioMap};
use tabor_engine::script::check_scripts;
use tabor_formats::diagnostic::{Diagnostic, Diagnostics, unknown};
use tabor_formats::library::Library;
use tabor_formats::map::{Ground, Map, Terrain, repeated_properties};
use tabor_formats::mods::{Config, Files, Mod, ModFile};
use tabor_packer::Progress;

use crate::ModKit;
use crate::check_media::check_media;
use crate::check_mission::{MissionProblem, check_placed, mission_problems, with_kind_names};
use crate::check_strays::check_strays;
use crate::source::MakeReport;
use crate::stack::{ModStack, StackedMod};

/// A unit that turns looks wrong with fewer directions.
const MIN_DIRECTIONS: usize = 4;

/// Checks the mod at `path`, with `others` to meet its dependencies.
pub fn check(kit: &ModKit, path: &Path, others: &[PathBuf], progress: &dyn Progress) -> Diagnostics {
    match kit.stack(&[&[path.to_owned()], others].concat()).and_then(|stack| examine(&stack, progress)) {
        Ok((diagnostics, ..)) | Err(diagnostics) => diagnostics,
    }
}

fn warning(path: &Path, cause: impl Into<Diagnostic>) -> Diagnostic {
    Diagnostic::at(path, cause).into_warning()
}

/// Of the stack's first member. With that mod, and what making it came to.
pub fn examine(stack: &ModStack, progress: &dyn Progress) -> Result<(Diagnostics, Mod, MakeReport), Diagnostics> {
    let (mods, mut made) = stack.make(progress)?;
    let name = &stack.members[0].manifest().name;
    let own =
        mods.iter().find(|own| own.manifest.name == *name).cloned().expect("making a stack keeps all its members");
    let mut diagnostics: Diagnostics = made.iter().flat_map(|made| made.errors.clone()).collect();
    diagnostics.extend(Config::load(&mods, None, &[]).err().into_iter().flatten());
    let (files, faults) = Files::despite_errors(mods);
    let files = Arc::new(files);
    let (mut library, damaged) = files.sprites();
    library.broken.extend(made.iter().flat_map(|made| made.broken.clone()));
    let made = made.swap_remove(0);
    let (rules, wrong) = Rules::despite_errors(&files, Some(&library));
    let (broken, used_scripts) = check_scripts(&files, rules.as_ref());
    diagnostics.extend([faults, files.terrains().1, damaged.errors(), wrong, broken].into_iter().flatten());

    let own_files: Vec<(&str, &ModFile)> =
        files.paths().filter_map(|path| Some((path, files.get(path).filter(|file| file.owner == *name)?))).collect();
    diagnostics.extend(made.warnings.clone());
    diagnostics.extend(made.left_out.clone());
    diagnostics.extend(check_media(name, &files, rules.as_ref(), &library));
    let kinds = rules.as_ref().map_or(&[][..], |rules| &rules.kinds);
    let mut used_sprites: Vec<String> = ["tree", "rock", "wall", "gate", "bridge"].map(String::from).into();
    used_sprites.extend(kinds.iter().map(|kind| kind.sprite.clone()));
    for reference in rules.iter().flat_map(|rules| &rules.media) {
        if let MediaName::Sprite(sprite) = &reference.name {
            used_sprites.push(sprite.clone());
        }
    }
    for (path, file) in &own_files {
        let name = path.strip_prefix("terrains/").and_then(|name| name.strip_suffix(".ron"));
        if let Some(terrain) = name.and_then(|name| library.terrains.get(name)) {
            diagnostics.extend(check_terrain(terrain, &file.origin, rules.as_ref(), &library));
        }
    }
    used_sprites.extend(library.terrains.values().flat_map(Terrain::all_sprites).cloned());
    for (path, file) in own_files.iter().filter(|(path, _)| path.starts_with("maps/") && path.ends_with(".map.ron")) {
        used_sprites.extend(check_map(path, file, rules.as_ref(), &library, &mut diagnostics));
    }
    diagnostics.extend(rules.iter().flat_map(|rules| check_missions(name, &files, rules)));
    let used_sprites: BTreeSet<&str> = used_sprites.iter().filter_map(|sprite| sprite.split('/').next()).collect();
    let has_errors = diagnostics.has_errors();
    let has_whole_kinds = rules.as_ref().is_some_and(|rules| rules.has_whole_kinds);
    let mut played: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for kind in kinds {
        played.entry(&kind.sprite).or_default().extend(kind.needed_animations());
    }
    diagnostics.extend(rules.iter().flat_map(|rules| unknown_terrains(&own_files, &files, rules, &library)));
    for (path, file) in own_files {
        if let Some(sprite) = path.strip_prefix("sprites/").and_then(|name| name.strip_suffix(".tsp")) {
            let shown = where_sprite_is(&own, file, sprite);
            // A definition that could not be read may well use it.
            if !used_sprites.contains(sprite) && has_whole_kinds {
                diagnostics.push(warning(&shown, "no unit, building or map uses this sprite"));
            }
            let Some(number) = library.number(sprite) else { continue };
            for cause in missing_directions(&library, number, played.remove(sprite).unwrap_or_default()) {
                diagnostics.push(warning(&shown, cause));
            }
            diagnostics.extend(library.pack(number).verify().err().map(|error| Diagnostic::at(&file.origin, error)));
        } else if let Some(cause) = rules.as_ref().and_then(|rules| missing_look(path, rules, &library)) {
            diagnostics.push(warning(&file.origin, cause));
        } else if path.ends_with(".js") && !used_scripts.contains(path) && !has_errors {
            diagnostics.push(warning(&file.origin, "no scenario or mod lists this script, and none imports it"));
        }
    }
    if let StackedMod::Folder(source) = &stack.members[0] {
        diagnostics.extend(check_strays(&source.strays, &source.root));
    }
    Ok((diagnostics, own, made))
}

fn unknown_resource(terrain: &Terrain, rules: Option<&Rules>) -> Option<Diagnostic> {
    // What is only guessed from its look need not be there.
    let resource = terrain.resource().filter(|_| terrain.yields.is_some())?;
    Some(rules?.resource_named(resource).err()?.context(format!("terrain {:?}", terrain.name)))
}

fn check_terrain(terrain: &Terrain, file: &Path, rules: Option<&Rules>, library: &Library) -> Diagnostics {
    let images = terrain.images().filter_map(|image| tabor_maps::images::decoded(image, library).err());
    let is_missing = |sprite: &&String| library.looks(sprite).is_none() && !library.broken.contains(*sprite);
    let sprites =
        terrain.all_sprites().filter(is_missing).map(|sprite| format!("the sprite {sprite:?} is missing").into());
    images.chain(sprites).chain(unknown_resource(terrain, rules)).map(|cause| Diagnostic::at(file, cause)).collect()
}

/// A warning for each name in a unit's `terrain_speeds` that no terrain of the mods or their maps has.
fn unknown_terrains(own_files: &[(&str, &ModFile)], files: &Files, rules: &Rules, library: &Library) -> Diagnostics {
    let mut doubtful = Vec::new();
    for (path, file) in own_files {
        let name = path.strip_prefix("units/").and_then(|name| name.strip_suffix(".ron"));
        let Some(kind) = name.and_then(|name| rules.kinds.iter().find(|kind| kind.name == name)) else { continue };
        let names = rules.movers[kind.mover].terrain_speeds.keys();
        doubtful.extend(names.filter(|name| !library.terrains.contains_key(*name)).map(|name| (name, &file.origin)));
    }
    if doubtful.is_empty() {
        return Diagnostics::default();
    }
    let map_files = files.paths().filter(|path| path.ends_with(".map.ron")).filter_map(|path| files.get(path));
    let mut known: BTreeSet<String> = library.terrains.keys().cloned().collect();
    for map in map_files.filter_map(|file| Map::parse(&file.origin, &file.bytes).ok()) {
        known.extend(map.terrains().iter().map(|terrain| terrain.name.clone()));
    }
    doubtful.retain(|(name, _)| !known.contains(*name));
    let known: Vec<&str> = known.iter().map(String::as_str).collect();
    doubtful.into_iter().map(|(name, file)| warning(file, unknown("terrain", name, &known))).collect()
}

/// Of each scenario that the mod called `owner` gives, patches or has the map of.
fn check_missions(owner: &str, files: &Files, rules: &Rules) -> Diagnostics {
    let mut diagnostics = Diagnostics::default();
    for scenario in &rules.scenarios {
        let layers = files.layers(&format!("scenarios/{}.ron", scenario.name));
        let map_file = if let ScenarioMap::File(path) = &scenario.ground { files.get(path) } else { None };
        if layers.iter().chain(map_file).all(|file| file.owner != owner) {
            continue;
        }
        let map = match &scenario.ground {
            ScenarioMap::File(_) => map_file.and_then(|file| Map::parse(&file.origin, &file.bytes).ok()),
            // A generated map has nothing on it that a mission could name.
            ScenarioMap::Generated(_) => Map::new(1, 1, Terrain::new('.', "", Ground::Land, [0; 3])).ok(),
        };
        let problems = map.iter().flat_map(|map| mission_problems(scenario, files, rules, map));
        for MissionProblem { mut diagnostic, .. } in problems {
            diagnostic.file.get_or_insert_with(|| layers[0].origin.clone());
            diagnostics.push(diagnostic);
        }
    }
    diagnostics
}

/// Returns the sprites that the map uses.
fn check_map(
    path: &str,
    file: &ModFile,
    rules: Option<&Rules>,
    library: &Library,
    diagnostics: &mut Diagnostics,
) -> Vec<String> {
    let map = match Map::parse(&file.origin, &file.bytes) {
        Ok(map) => map,
        Err(errors) => {
            diagnostics.extend(Diagnostics::from(errors));
            return Vec::new();
        }
    };
    let with_kinds = rules.map(|rules| with_kind_names(library, rules));
    diagnostics.extend(tabor_maps::lint_map(&map, &file.origin, with_kinds.as_ref().unwrap_or(library)));
    if let Some(rules) = rules {
        let users = rules.scenarios.iter().filter(|it| matches!(&it.ground, ScenarioMap::File(own) if own == path));
        diagnostics.extend(check_placed(&map, &file.origin, rules, users.map(|it| it.sides.len()).max()));
    }
    diagnostics.extend(repeated_properties(&file.origin, &file.bytes));
    if !map.packs.is_empty() {
        diagnostics
            .push(warning(&file.origin, "a game does not read its `packs`").with_help("put them in the mod's sprites"));
    }
    diagnostics.extend(
        map.terrains()
            .iter()
            .filter_map(|terrain| unknown_resource(terrain, rules))
            .map(|cause| Diagnostic::at(&file.origin, cause)),
    );
    map.objects
        .iter()
        .map(|object| object.kind.clone())
        .chain(map.terrains().iter().flat_map(Terrain::all_sprites).cloned())
        .collect()
}

/// A warning for each of the animations that are `played` in which a unit could not face every way.
fn missing_directions(library: &Library, pack: usize, played: BTreeSet<&str>) -> Diagnostics {
    let headings = |name: &str| {
        library
            .animation(pack, name)
            .map(|it| it.directions.iter().filter_map(|way| way.heading).collect::<BTreeSet<u16>>())
    };
    let all: BTreeSet<u16> = played.iter().filter_map(|name| headings(name)).flatten().collect();
    let message = |name: &str| {
        let own = headings(name)?;
        let missing = all.difference(&own).map(u16::to_string).collect::<Vec<_>>().join(", ");
        if !missing.is_empty() {
            return Some(format!("the animation `{name}` lacks the directions {missing} that the others have"));
        }
        (own.len() < MIN_DIRECTIONS)
            .then(|| format!("the animation `{name}` has too few directions for a unit that turns"))
    };
    played.into_iter().filter_map(message).map(Diagnostic::new).collect()
}

/// If `path` is a nation's, and it asks for a look that no building has.
fn missing_look(path: &str, rules: &Rules, library: &Library) -> Option<Diagnostic> {
    let name = path.strip_prefix("nations/")?.strip_suffix(".ron")?;
    let look = &rules.nations.iter().find(|nation| nation.name == name && nation.look != name)?.look;
    let packs = rules.kinds.iter().filter(|kind| kind.is_building).filter_map(|kind| library.number(&kind.sprite));
    let looks: BTreeSet<&str> = packs.flat_map(|pack| library.pack(pack).animations()).map(|it| &it.name[..]).collect();
    (!looks.contains(&look[..])).then(|| unknown("look", look, &Vec::from_iter(looks)))
}

fn where_sprite_is(own: &Mod, file: &ModFile, sprite: &str) -> PathBuf {
    if own.origin.is_dir() && !file.origin.exists() { own.origin.join("art").join(sprite) } else { file.origin.clone() }
}
