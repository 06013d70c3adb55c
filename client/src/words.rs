//! The window's texts in the player's language, and the mods' fonts.

use std::fmt::Display;
use std::sync::Arc;

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{Context, FontData, FontFamily, Id, Painter, Ui};
use tabor_engine::rules::{Ability, Kind, Resource};
use tabor_engine::{Game, PlayerId, QueueItem, Refusal};
use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_formats::library::Library;
use tabor_formats::media::MediaFile;
use tabor_modkit::fonts;
use tabor_modkit::language::Language;

use crate::Settings;

#[derive(Clone)]
pub struct Words {
    pub(crate) language: Arc<Language>,
    /// Those that egui has yet to be given.
    new_fonts: Vec<MediaFile>,
    /// Of the fonts and the translations that are faulty.
    pub(crate) warnings: Diagnostics,
}

impl Default for Words {
    fn default() -> Self {
        let (language, warnings) = Language::new("", &Default::default());
        Self { language: language.into(), new_fonts: Vec::new(), warnings }
    }
}

impl Words {
    pub fn new(settings: &Settings, Library { media, .. }: &Library) -> Self {
        let is_chosen = !settings.language.is_empty();
        let code = if is_chosen { settings.language.clone() } else { sys_locale::get_locale().unwrap_or_default() };
        let (language, mut warnings) = Language::new(&code, media);
        warnings.extend(Language::unknown(&code, media).filter(|_| is_chosen));
        warnings.extend(media.fonts.values().filter_map(|file| fonts::open(file).err()).map(Diagnostic::into_warning));
        let new_fonts = media.fonts.values().filter(|file| fonts::open(file).is_ok()).cloned().collect();
        Self { language: language.into(), new_fonts, warnings }
    }

    /// At the start of each frame. A mod's fonts serve for the letters that the window's own lack.
    pub(crate) fn install(&mut self, context: &Context) {
        for file in std::mem::take(&mut self.new_fonts) {
            let families = [FontFamily::Proportional, FontFamily::Monospace];
            let families = families.map(|family| InsertFontFamily { family, priority: FontPriority::Lowest });
            // egui keeps the first font of a name, and a reloaded mod may have another file in its place.
            let name = format!("{} of {} bytes", file.origin.display(), file.bytes.len());
            context.add_font(FontInsert::new(&name, FontData::from_owned(file.bytes.to_vec()), families.into()));
        }
        context.data_mut(|data| data.insert_temp(Id::NULL, self.language.clone()));
    }
}

/// For all that knows the player's language.
pub trait Translate {
    fn language(&self) -> Arc<Language>;

    fn phrase(&self, message: &str) -> String {
        self.phrase_with(message, &[])
    }

    fn phrase_with(&self, message: &str, values: &[(&str, &dyn Display)]) -> String {
        self.language().message(message, values)
    }

    fn player_name(&self, player: PlayerId) -> String {
        self.phrase(&format!("player-{}", player.0))
    }

    fn kind_title(&self, kind: &Kind) -> String {
        self.language().title(kind.sort(), &kind.name, &kind.title)
    }

    fn resource_title(&self, resource: &Resource) -> String {
        self.language().title("resource", &resource.name, &resource.title)
    }

    fn ability_title(&self, ability: &Ability) -> String {
        self.language().title("ability", &ability.name, &ability.title)
    }

    fn item_title(&self, game: &Game, item: QueueItem) -> String {
        self.language().title(sort_of(game, item), game.item(item).name, game.item(item).title)
    }

    fn item_description(&self, game: &Game, item: QueueItem) -> String {
        let facts = game.item(item);
        self.language().attribute(sort_of(game, item), facts.name, "description", facts.description)
    }

    /// Like `30 Food`, for each resource that it takes.
    fn costs(&self, game: &Game, cost: &[i32]) -> Vec<String> {
        let amount = |(amount, resource): (&i32, &Resource)| {
            self.phrase_with("amount", &[("amount", amount), ("resource", &self.resource_title(resource))])
        };
        cost.iter().zip(&game.rules.resources).filter(|(amount, _)| **amount > 0).map(amount).collect()
    }

    fn resource_title_named(&self, game: &Game, name: &str) -> String {
        game.rules.resource_named(name).map_or(name.into(), |place| self.resource_title(&game.rules.resources[place]))
    }

    fn refusal(&self, game: &Game, refusal: &Refusal) -> String {
        self.phrase(match refusal {
            Refusal::MissingRequirement { items, .. } => {
                let [item, requirement] = items.map(|item| self.item_title(game, item));
                return self.phrase_with("refusal-needs", &[("item", &item), ("requirement", &requirement)]);
            }
            Refusal::NotEnough(name) => {
                return self.phrase_with("refusal-not-enough", &[("resource", &self.resource_title_named(game, name))]);
            }
            // No click causes these.
            Refusal::NoSuchPlayer
            | Refusal::TooManyZones(_)
            | Refusal::UnknownShape(_)
            | Refusal::NoRoomForArmy { .. } => {
                return refusal.to_string();
            }
            Refusal::Peace => "refusal-peace",
            Refusal::NotAnEnemy => "refusal-not-an-enemy",
            Refusal::NoWork => "refusal-no-work",
            Refusal::Unreachable => "refusal-unreachable",
            Refusal::CannotMake(_) | Refusal::CannotUse(_) | Refusal::NotAGate => "refusal-cannot",
            Refusal::CannotHit => "refusal-cannot-hit",
            Refusal::NotReady => "refusal-not-ready",
            Refusal::WrongTarget => "refusal-wrong-target",
            Refusal::OutOfRange => "refusal-out-of-range",
            Refusal::QueueFull => "refusal-queue-full",
            Refusal::QueueEmpty => "refusal-queue-empty",
            Refusal::NoRoom => "refusal-no-room",
            Refusal::ForeignLand => "refusal-foreign-land",
            Refusal::NeedsDeposit => "refusal-needs-deposit",
            Refusal::NeedsWater => "refusal-needs-water",
            Refusal::NotOverWater => "refusal-not-over-water",
        })
    }
}

fn sort_of(game: &Game, item: QueueItem) -> &'static str {
    match item {
        QueueItem::Kind(kind) => game.rules[kind].sort(),
        QueueItem::Upgrade(_) => "upgrade",
    }
}

impl Translate for Words {
    fn language(&self) -> Arc<Language> {
        self.language.clone()
    }
}

impl Translate for Ui {
    fn language(&self) -> Arc<Language> {
        self.painter().language()
    }
}

impl Translate for Painter {
    fn language(&self) -> Arc<Language> {
        self.ctx().data(|data| data.get_temp(Id::NULL)).expect("each window installs its words")
    }
}
