//! Sorts a folder's art into sprites, by its names alone. A sprite is what one recipe is for.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use tabor_formats::files::{folder_of, unused_path};
use tabor_formats::pack::Size;

use crate::animate::{Cue, NameRules, SEPARATORS, animate};
use crate::art::steps;
use crate::find::{Found, SourceFile, SourceKind, find};
use crate::image::Image;
use crate::import::is_pack;
use crate::names::natural_order;
use crate::recipe::{ENDING, Recipe, RecipeFinder, Scope, folder_name, starts_with_word};
use crate::{Options, Picture, Problem, layers};

/// What stands before one of these in a name is the sprite's name, as in `archer_walk`.
const ACTIONS: &str = "attack block cast dead death defend die dying fall fight fire fly hit hurt idle jump melee move \
                       ranged run sail shoot stance stand swim swing walk work";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sprite {
    /// With `/` between the folders that it lies in.
    pub name: String,
    pub(super) files: Vec<SourceFile>,
    /// Of its own recipe, which need not exist yet.
    pub(super) own: Scope,
    /// Of the recipe that it shares with other sprites, until it has its own.
    pub(super) shared: Option<Scope>,
}

impl Sprite {
    pub fn recipe(&self) -> &Path {
        &self.own.path
    }

    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|file| file.path.as_path())
    }

    /// Whether its files are images, and not an atlas or a pack.
    pub fn is_images(&self) -> bool {
        self.files[0].kind == SourceKind::Image
    }

    /// A pack takes no recipe.
    pub fn is_editable(&self) -> bool {
        self.is_images() || !is_pack(&self.files[0].path)
    }

    /// What to give a command that is for this sprite alone.
    pub fn sources(&self) -> Vec<PathBuf> {
        let folder = folder_of(&self.own.path);
        if self.own.name.is_none() && !self.own.is_partial && self.is_images() {
            return vec![folder.into()];
        }
        let entry = |file: &SourceFile| file.path.ancestors().find(|it| folder_of(it) == folder).map(PathBuf::from);
        let entries: Vec<PathBuf> = self.files.iter().filter_map(entry).collect::<BTreeSet<_>>().into_iter().collect();
        // Several folders would each lose their names.
        if entries.len() > 1 && entries.iter().any(|entry| entry.is_dir()) && self.own.path.is_file() {
            return vec![self.own.path.clone()];
        }
        entries
    }

    /// What an animation is called when the sprite is packed alone.
    pub fn name_alone<'a>(&self, animation: &'a str) -> &'a str {
        let local = animation.strip_prefix(&self.own.prefix).unwrap_or_default();
        let is_one_folder = matches!(&self.sources()[..], [source] if source.is_dir());
        if is_one_folder && self.own.is_in_names { local.split_once('/').map_or("", |(_, rest)| rest) } else { local }
    }

    /// Whether a new recipe for this sprite would cover `other` too, unless that has one of its own.
    pub(super) fn would_cover(&self, other: &Self) -> bool {
        let closeness = |scope: &Scope| scope.closeness(&other.files[0].path);
        self != other
            && other.is_images()
            && closeness(&self.own).is_some()
            && closeness(&self.own) < closeness(&other.own)
    }
}

/// The sprites in order of name, and what is wrong with the sources.
pub fn find_sprites(sources: &[PathBuf], options: &Options) -> (Vec<Sprite>, Vec<Problem>) {
    let finder = RecipeFinder::new(options);
    let Found { files, recipes, warnings, mut problems, .. } = find(sources, options, &finder);
    let mut groups: BTreeMap<usize, Vec<SourceFile>> = BTreeMap::new();
    let mut sprites = Vec::new();
    for file in files {
        match file.kind {
            SourceKind::Image => groups.entry(file.recipe).or_default().push(file),
            SourceKind::Import { is_alone } => {
                let own = Scope { is_in_names: !is_alone, ..new_scope(folder_of(&file.path), "", &file.name, &finder) };
                sprites.push(Sprite { name: file.name.clone(), files: vec![file], own, shared: None });
            }
        }
    }
    let is_one_file = matches!(sources, [source] if source.is_file() && !crate::is_recipe(source));
    for (number, files) in groups {
        let recipe = &recipes[number];
        let scope = Some(&recipe.scope).filter(|scope| number > 0 && !scope.is_defaults);
        let units = units(&files, recipe);
        if let Some(scope) = scope.filter(|scope| scope.name.is_some() || is_one_sprite(scope, &units)) {
            sprites.push(Sprite { name: name_of(scope), files, own: scope.clone(), shared: None });
            continue;
        }
        for ((prefix, name), members) in group(&units, &files, is_one_file) {
            let first = &files[members[0]];
            let depth = first.name[prefix.len()..].split('/').count();
            let own = new_scope(first.path.ancestors().nth(depth).unwrap_or(Path::new("")), &prefix, &name, &finder);
            let files = members.into_iter().map(|file| files[file].clone()).collect();
            let shared = scope.map(|scope| Scope { is_partial: true, ..scope.clone() });
            sprites.push(Sprite { name: name_of(&own), files, own, shared });
        }
    }
    sprites.sort_by(|a, b| natural_order(&a.name, &b.name));
    // A sprite's own recipe is reported when the sprite is looked at.
    problems.retain(|problem| !sprites.iter().any(|sprite| problem.path() == Some(sprite.recipe())));
    problems.extend(warnings.iter().map(|warning| Problem::from(warning.to_warning())));
    (sprites, problems)
}

/// The recipe that gives defaults to all art in `folder`, or where a new one would go.
pub fn defaults_recipe(folder: &Path) -> PathBuf {
    let scopes = RecipeFinder::new(&Options::default()).in_folder(folder);
    let existing = scopes.iter().find(|scope| scope.is_defaults).map(|scope| scope.path.clone());
    existing.unwrap_or_else(|| unused_path(folder, "defaults", &ENDING[1..]))
}

fn name_of(scope: &Scope) -> String {
    match &scope.name {
        Some(name) => format!("{}{name}", scope.prefix),
        None if scope.prefix.is_empty() => folder_name(folder_of(&scope.path)).unwrap_or_default(),
        None => scope.prefix.trim_end_matches('/').into(),
    }
}

/// Where a new recipe goes: for the art in `folder` whose names start with `name`, or for all if that is empty.
fn new_scope(folder: &Path, prefix: &str, name: &str, finder: &RecipeFinder) -> Scope {
    let own_name = folder_name(folder).unwrap_or_default();
    let name = Some(name.to_owned()).filter(|name| !name.is_empty() && *name != own_name);
    let mut path = folder.join(name.clone().unwrap_or(own_name) + ENDING);
    if finder.in_folder(folder).iter().any(|scope| scope.is_defaults && scope.path == path) {
        path = folder.join(format!("this-folder{ENDING}"));
    }
    Scope { path, is_in_names: name.is_some(), name, prefix: prefix.into(), ..Scope::default() }
}

/// An animation, or a file that is in none, with their layers.
struct Unit {
    /// Of the folder that it lies in: nothing, or a path and `/`.
    prefix: String,
    name: String,
    files: BTreeSet<usize>,
    is_animation: bool,
}

fn units(files: &[SourceFile], recipe: &Recipe) -> Vec<Unit> {
    let stand_in = |file: &SourceFile| Picture::placed(file.name.clone(), Size::default(), (0, 0), Image::default());
    let mut pictures: Vec<Picture> = files.iter().map(stand_in).collect();
    layers::link(&mut pictures, std::slice::from_ref(recipe));
    let figures = || (0..files.len()).filter(|&file| !pictures[file].is_layer);
    let cues: Vec<Cue> = figures().map(|file| Cue::new(&pictures[file], file)).collect();
    let (animations, _) = animate(&cues, &pictures, &recipe.declared_directions(), NameRules::Full);

    let mut unplaced: BTreeSet<usize> = (0..files.len()).collect();
    let mut units = Vec::new();
    let mut add = |full_name: &str, figures: Vec<usize>, is_animation: bool| {
        let with_layers = figures.iter().flat_map(|&file| [Some(file), pictures[file].mask, pictures[file].shadow]);
        let own: BTreeSet<usize> = with_layers.flatten().filter(|file| unplaced.remove(file)).collect();
        let (prefix, name) = full_name.split_at(full_name.rfind('/').map_or(0, |slash| slash + 1));
        // A direction may have been taken out of the middle of the name.
        let prefix = if figures.iter().all(|&file| files[file].name.starts_with(prefix)) { prefix } else { "" };
        if !own.is_empty() {
            units.push(Unit { prefix: prefix.into(), name: name.into(), files: own, is_animation });
        }
    };
    for found in &animations {
        add(&found.animation.name, steps([&found.animation]).map(|step| step.frame).collect(), true);
    }
    for file in figures().chain(0..files.len()) {
        add(&files[file].name, vec![file], false);
    }
    units
}

/// Whether a recipe that covers its whole folder is for one sprite, and not for a folder of them.
fn is_one_sprite(scope: &Scope, units: &[Unit]) -> bool {
    let is_direct = |unit: &Unit| unit.prefix == scope.prefix;
    units.iter().all(is_direct) || units.iter().any(|unit| unit.is_animation && is_direct(unit))
}

/// What stands before the first action in a name, or all of it.
fn before_action(name: &str) -> &str {
    let is_action = |word: &&str| {
        let word = word.trim_end_matches(|letter: char| letter.is_ascii_digit());
        ACTIONS.split_whitespace().any(|action| word.eq_ignore_ascii_case(action))
    };
    let start =
        name.split(SEPARATORS).find(is_action).map_or(name.len(), |word| word.as_ptr().addr() - name.as_ptr().addr());
    name[..start].trim_end_matches(SEPARATORS)
}

/// The files of each sprite, by its folder's prefix and its name there. The name is empty if it has the whole folder.
fn group(units: &[Unit], files: &[SourceFile], is_one_file: bool) -> BTreeMap<(String, String), Vec<usize>> {
    let prefixes: BTreeSet<&str> = units.iter().map(|unit| &unit.prefix[..]).collect();
    let has_subfolders = |prefix: &str| prefixes.range(prefix..).nth(1).is_some_and(|next| next.starts_with(prefix));
    let is_named_after_folder = |unit: &Unit| {
        let folder = files[*unit.files.first().unwrap_or(&0)].path.parent().and_then(Path::file_name);
        !unit.is_animation && folder.is_some_and(|folder| folder == before_action(&unit.name))
    };
    let whole_folders: BTreeSet<&str> = units
        .iter()
        .filter(|unit| before_action(&unit.name).is_empty() || is_named_after_folder(unit))
        .filter(|unit| !is_one_file && !has_subfolders(&unit.prefix))
        .map(|unit| &unit.prefix[..])
        .collect();

    let mut sprites: BTreeMap<(String, String), Vec<usize>> = BTreeMap::new();
    for unit in units {
        let local = |file: &usize| files[*file].name.get(unit.prefix.len()..).unwrap_or_default();
        let covers = |name: &&str| {
            !name.is_empty() && unit.files.iter().all(|file| starts_with_word(local(file).as_ref(), name))
        };
        let first_word = unit.files.first().and_then(|file| local(file).split(SEPARATORS).next()).unwrap_or_default();
        let wanted = if is_one_file { &unit.name } else { before_action(&unit.name) };
        let name = [wanted, &unit.name, first_word].into_iter().find(covers);
        let name = name.filter(|_| !whole_folders.contains(&unit.prefix[..])).unwrap_or_default();
        sprites.entry((unit.prefix.clone(), name.into())).or_default().extend(&unit.files);
    }
    for members in sprites.values_mut() {
        members.sort_unstable();
    }
    sprites
}
