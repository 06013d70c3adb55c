//! Recipes (`.sprite.ron`): what the art's own files and names cannot say. docs/formats/recipe.md is
//! the specification.

mod apply;
mod edit;
mod scope;

use std::path::Path;

use serde::Deserialize;
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::internal::pack::{MAX_KEY_RANGES, MAX_NAME_BYTES};
use tabor_formats::pack::Size;
use tabor_formats::text::{Text, read_text};
use tabor_formats::values::{Colour, Entries};

pub use self::apply::{Applied, apply};
pub use self::edit::set_pivot;
pub use self::scope::{Scope, is_recipe};
use crate::{Problem, Problems, Sheet, TeamColours};

const VERSION: u32 = 1;

/// A recipe with the art that it covers. Art with no recipe has an empty one.
#[derive(Debug)]
pub struct Recipe {
    pub scope: Scope,
    pub fields: RecipeFields,
    text: String,
}

#[derive(Debug, Default, Deserialize)]
#[serde(rename = "Sprite", default, deny_unknown_fields)]
pub struct RecipeFields {
    version: Option<u32>,
    pub sheet: Option<SheetFields>,
    #[serde(alias = "colour_key")]
    pub color_key: Option<Colour>,
    pub pivot: Option<(i32, i32)>,
    pub milliseconds: Option<u32>,
    pub layers: LayerFields,
    #[serde(alias = "team_colours")]
    pub team_colors: Vec<TeamColours>,
    pub shadow_opacity: Option<u8>,
    pub headings: Entries<f64>,
    pub mirror: Entries<String>,
    pub animations: Entries<AnimationFields>,
}

#[derive(Debug, Default, Deserialize)]
// A RON file may spell out a struct's name, so these three keep the names that version 1 accepts.
#[serde(rename = "SheetSays", default, deny_unknown_fields)]
pub struct SheetFields {
    size: Option<(u32, u32)>,
    grid: Option<(u32, u32)>,
    margin: u32,
    spacing: u32,
    /// The direction that each row faces, or each column.
    pub rows: Vec<String>,
    pub columns: Vec<String>,
}

/// Layers of Aseprite files by name; `team` and `shadow` are also endings of file names.
#[derive(Debug, Default, Deserialize)]
#[serde(rename = "LayersSay", default, deny_unknown_fields)]
pub struct LayerFields {
    pub team: Option<String>,
    pub shadow: Option<String>,
    pub show: Vec<String>,
    pub hide: Vec<String>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(rename = "AnimationSays", default, deny_unknown_fields)]
pub struct AnimationFields {
    from: Option<String>,
    frames: Option<Vec<usize>>,
    milliseconds: Option<u32>,
    times: Option<Vec<u32>>,
    loops: Option<bool>,
    pub pivot: Option<(i32, i32)>,
    events: Vec<(String, usize)>,
}

impl SheetFields {
    pub fn sheet(&self) -> Option<Sheet> {
        let by_size = self.size.map(|(width, height)| Sheet::of_size(Size { width, height }));
        let mut sheet = by_size.xor(self.grid.map(|(columns, rows)| Sheet::of_grid(columns, rows)))?;
        sheet.margin = self.margin;
        sheet.spacing = self.spacing;
        Some(sheet)
    }
}

impl Recipe {
    pub fn empty(scope: Scope) -> Self {
        Self { scope, fields: RecipeFields::default(), text: String::new() }
    }

    pub fn read(scope: Scope) -> Result<Self, Problems> {
        let bytes = read_text(&scope.path)?;
        let text = Text::decode(&scope.path, &bytes)?;
        let fields = text
            .ron::<RecipeFields>()
            .map_err(|errors| newer(&scope.path, &text).map_or(errors.into(), Problems::from))?;
        newer(&scope.path, &text).map_or(Ok(()), Err)?;
        let recipe = Self { fields, text: text.text, scope };
        Problems::check(recipe.faults()).map(|()| recipe)
    }

    /// The directions that it speaks of, in lower case.
    pub fn declared_directions(&self) -> std::collections::BTreeSet<String> {
        let fields = &self.fields;
        fields
            .headings
            .keys()
            .chain(fields.mirror.keys())
            .chain(fields.mirror.values())
            .map(|name| name.to_lowercase())
            .collect()
    }

    /// A fault on the line where the first of `words` stands, or the next after it, and so on.
    pub fn fault(&self, words: &[&str], message: impl Into<Diagnostic>) -> Problem {
        let mut lines = self.text.lines().enumerate().filter(|(_, line)| !line.trim().starts_with("//")).peekable();
        let mut found = 0;
        for word in words {
            while lines.next_if(|(_, line)| !line.contains(word)).is_some() {}
            found = lines.peek().map_or(found, |&(number, _)| number);
        }
        Problem::at_line(&self.scope.path, found + 1, message)
    }

    fn faults(&self) -> Vec<Problem> {
        let fields = &self.fields;
        let mut faults = Vec::new();
        let mut require = |holds: bool, word: &str, message: &str| {
            if !holds {
                faults.push(self.fault(&[word], message));
            }
        };
        let is_word = |name: &String| {
            (1..=64).contains(&name.len()) && name.chars().all(|c| c.is_alphanumeric() || "._-".contains(c))
        };
        let direction = "a direction's name must be up to 64 letters and digits, like \"ne\" or \"135\"";
        if let Some(sheet) = &fields.sheet {
            require(sheet.sheet().is_some(), "sheet", "a sheet needs either `size` or `grid`");
            require(sheet.rows.is_empty() || sheet.columns.is_empty(), "columns", "give `rows` or `columns`, not both");
            let names = [&sheet.rows[..], &sheet.columns].concat();
            require(names.iter().all(is_word), "sheet", direction);
            let distinct: std::collections::BTreeSet<String> = names.iter().map(|name| name.to_lowercase()).collect();
            require(distinct.len() == names.len(), "sheet", "the sheet lists a direction twice");
        }
        require(fields.milliseconds != Some(0), "milliseconds", "a frame must show for at least 1 millisecond");
        require(fields.shadow_opacity <= Some(100), "shadow_opacity", "the shadow's opacity is in per cent, up to 100");
        require(fields.team_colors.len() <= MAX_KEY_RANGES, "team_colo", "there may be at most 256 team colours");
        require(
            fields.headings.values().all(|degrees| (0.0..360.0).contains(degrees)),
            "headings",
            "a heading is 0 to 359 degrees",
        );
        let endings = [&fields.layers.team, &fields.layers.shadow];
        require(endings.iter().all(|name| name.as_deref() != Some("")), "layers", "a layer's name cannot be empty");
        require(fields.mirror.keys().all(is_word), "mirror", direction);
        let is_chained =
            fields.mirror.values().any(|from| fields.mirror.keys().any(|to| to.eq_ignore_ascii_case(from)));
        require(!is_chained, "mirror", "a direction that is a mirror image cannot be mirrored itself");
        for (name, animation) in fields.animations.iter() {
            let names = animation.events.iter().map(|(name, _)| name).chain([name]);
            let is_plain = |name: &String| name.len() <= MAX_NAME_BYTES && !name.contains(char::is_control);
            require(names.into_iter().all(is_plain), name, "a name must be one line of at most 1,024 bytes");
        }
        faults
    }
}

/// A newer version may well have fields that this one does not know, so only the version is read.
fn newer(path: &Path, text: &Text) -> Option<Problem> {
    #[derive(Deserialize)]
    #[serde(rename = "Sprite")]
    struct Versioned {
        version: Option<u32>,
    }
    let found = text.ron::<Versioned>().ok()?.version.filter(|&version| version > VERSION)?;
    Some(Problem::at(
        path,
        Diagnostic::new(format!("recipe version {found} is newer than this Tabor reads ({VERSION})"))
            .with_help("update Tabor"),
    ))
}
