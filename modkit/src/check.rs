//! The linter for mods. One run finds all that is wrong.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tabor_engine::rules::Rules;
use tabor_engine::script::check_scripts;
use tabor_formats::library::{Library, SharedPack};
use tabor_formats::map::Map;
use tabor_formats::mods::{Config, File, Files, Mod};
use tabor_formats::text::unknown;
use tabor_packer::Progress;

use crate::Kit;
use crate::source::Made;
use crate::stack::{Member, Stack};

/// Files that help an editor or a build, and that nobody would expect in the game.
const TOOLING: [&str; 7] = [".d.ts", ".json", ".md", ".txt", ".ninja", ".d", "makefile"];
/// A unit that turns looks wrong with fewer directions.
const FEWEST_DIRECTIONS: usize = 4;

/// Each names its file, and its line where it has one.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Findings {
    pub errors: Vec<String>,
    pub warnings: Vec<String>,
}

/// Checks the mod at `path`, with `others` to meet its dependencies.
pub fn check(kit: &Kit, path: &Path, others: &[PathBuf], progress: &dyn Progress) -> Findings {
    let checked = kit.stack(&[&[path.to_owned()], others].concat()).and_then(|stack| examine(&stack, progress));
    checked.map_or_else(|errors| Findings { errors, warnings: Vec::new() }, |(findings, ..)| findings)
}

/// Of the stack's first member. With that mod, and what making it came to.
pub fn examine(stack: &Stack, progress: &dyn Progress) -> Result<(Findings, Mod, Made), Vec<String>> {
    let (mods, mut made) = stack.make(progress)?;
    let name = &stack.members[0].manifest().name;
    let own = mods.iter().find(|own| own.manifest.name == *name).cloned().ok_or(Vec::new())?;
    let mut errors: Vec<String> = made.iter().flat_map(|made| made.errors.clone()).collect();
    errors.extend(Config::load(&mods, None, &[]).err().into_iter().flatten());
    let (files, faults) = Files::despite_errors(mods);
    let (files, made) = (Arc::new(files), made.swap_remove(0));
    let (library, damaged) = files.sprites();
    let (rules, wrong) = Rules::despite_errors(&files, Some(&library));
    let (broken, used_scripts) = check_scripts(&files, rules.as_ref());
    errors.extend([faults, damaged, wrong, broken].into_iter().flatten());

    let own_files: Vec<(&str, &File)> =
        files.paths().filter_map(|path| Some((path, files.get(path).filter(|file| file.owner == *name)?))).collect();
    let mut findings = Findings { errors, warnings: made.warnings.clone() };
    let kinds = rules.as_ref().map_or(&[][..], |rules| &rules.kinds);
    let mut used_sprites: Vec<String> = ["tree", "rock", "wall", "gate"].map(String::from).into();
    used_sprites.extend(kinds.iter().map(|kind| kind.sprite.clone()));
    for (_, file) in own_files.iter().filter(|(path, _)| path.starts_with("maps/") && path.ends_with(".map.ron")) {
        used_sprites.extend(findings.add_map(file, &library));
    }
    let used_sprites: BTreeSet<&str> = used_sprites.iter().filter_map(|sprite| sprite.split('/').next()).collect();
    for (path, file) in own_files {
        if let Some(sprite) = path.strip_prefix("sprites/").and_then(|name| name.strip_suffix(".tsp")) {
            let (shown, pack) =
                (where_sprite_is(&own, file, sprite), library.number(sprite).map(|it| library.pack(it)));
            if !used_sprites.contains(sprite) {
                findings.warn(&shown, "no unit, building or map uses this sprite");
            }
            let Some(pack) = pack else { continue };
            let played = kinds.iter().filter(|kind| kind.sprite == sprite).flat_map(|kind| kind.animations());
            missing_directions(pack, played.collect()).into_iter().for_each(|cause| findings.warn(&shown, cause));
            findings.errors.extend(pack.verify().err().map(|error| format!("{}: {error}", file.origin.display())));
        } else if let Some(cause) = rules.as_ref().and_then(|rules| missing_look(path, rules, &library)) {
            findings.warn(&file.origin, cause);
        } else if path.ends_with(".js") && !used_scripts.contains(path) && findings.errors.is_empty() {
            findings.warn(&file.origin, "no scenario or mod lists this script, and none imports it");
        }
    }
    if let Member::Folder(source) = &stack.members[0] {
        let is_tooling =
            |path: &&PathBuf| TOOLING.iter().any(|end| path.to_string_lossy().to_lowercase().ends_with(end));
        findings
            .warnings
            .extend(source.strays.iter().filter(|path| !is_tooling(path)).map(|path| stray(path, &source.root)));
    }
    Ok((findings, own, made))
}

impl Findings {
    fn warn(&mut self, path: &Path, cause: impl std::fmt::Display) {
        self.warnings.push(format!("{}: {cause}", path.display()));
    }

    /// Returns the kinds of the map's objects.
    fn add_map(&mut self, file: &File, library: &Library) -> Vec<String> {
        let Ok(map) = Map::parse(&file.origin, &file.bytes).map_err(|errors| self.errors.extend(errors.texts())) else {
            return Vec::new();
        };
        tabor_maps::problems_of_map(&map, library).into_iter().for_each(|cause| self.warn(&file.origin, cause));
        if !map.packs.is_empty() {
            self.warn(&file.origin, "a game does not read its `packs`; put them in the mod's sprites");
        }
        map.objects.into_iter().map(|object| object.kind).collect()
    }
}

/// A warning for each of the animations that are `played` in which a unit could not face every way.
fn missing_directions(pack: &SharedPack, played: BTreeSet<&str>) -> Vec<String> {
    let headings = |name: &str| {
        pack.animation(name).map(|it| it.directions.iter().filter_map(|way| way.heading).collect::<BTreeSet<u16>>())
    };
    let all: BTreeSet<u16> = played.iter().filter_map(|name| headings(name)).flatten().collect();
    let warning = |name: &str| {
        let own = headings(name)?;
        let missing = all.difference(&own).map(u16::to_string).collect::<Vec<_>>().join(", ");
        if !missing.is_empty() {
            return Some(format!("the animation `{name}` lacks the directions {missing} that the others have"));
        }
        (own.len() < FEWEST_DIRECTIONS)
            .then(|| format!("the animation `{name}` has too few directions for a unit that turns"))
    };
    played.into_iter().filter_map(warning).collect()
}

/// If `path` is a nation's, and it asks for a look that no building has.
fn missing_look(path: &str, rules: &Rules, library: &Library) -> Option<String> {
    let name = path.strip_prefix("nations/")?.strip_suffix(".ron")?;
    let look = &rules.nations.iter().find(|nation| nation.name == name && nation.look != name)?.look;
    let packs = rules.kinds.iter().filter(|kind| kind.is_building).filter_map(|kind| library.number(&kind.sprite));
    let looks: BTreeSet<&str> = packs.flat_map(|pack| library.pack(pack).animations()).map(|it| &it.name[..]).collect();
    (!looks.contains(&look[..])).then(|| unknown("look", look, &Vec::from_iter(looks)))
}

fn where_sprite_is(own: &Mod, file: &File, sprite: &str) -> PathBuf {
    if own.origin.is_dir() && !file.origin.exists() { own.origin.join("art").join(sprite) } else { file.origin.clone() }
}

fn stray(path: &Path, root: &Path) -> String {
    let places = [&["art", "sprites", "maps"][..], &tabor_engine::rules::FOLDERS].concat();
    let folder = path
        .strip_prefix(root)
        .ok()
        .and_then(Path::parent)
        .and_then(|inside| inside.iter().next())
        .map(|it| it.to_string_lossy());
    let hint = match folder.filter(|folder| !places.contains(&&folder[..])) {
        Some(folder) => format!(": {}", unknown("folder", &folder, &places)),
        None => String::new(),
    };
    format!("{}: it is not used, and is left out{hint}", path.display())
}
