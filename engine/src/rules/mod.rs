//! The definitions of a game's mods, read and checked. They never change while it runs.

mod ability;
mod campaign;
mod catalogue;
mod defaults;
mod effect;
mod ids;
mod kind;
mod looks;
mod media;
pub mod mission;
mod movement;
mod nation;
mod resource;
mod scenario;
mod stats;
mod values;
mod weapon;

use std::collections::BTreeMap;
use std::path::Path;

use tabor_formats::diagnostic::{Diagnostic, Diagnostics, unknown};
use tabor_formats::library::Library;
use tabor_formats::mods::{DEFAULTS, FieldReader, Fields, Files};

pub use self::ability::{Ability, Affects, Target};
pub use self::campaign::Campaign;
pub use self::catalogue::FOLDERS;
use self::catalogue::{Catalogue, Definition, Soundness};
pub use self::effect::{Effect, Smoke};
pub use self::ids::{KindFamily, KindId, MAX_RESOURCES, Stock};
pub use self::kind::{Form, Kind, Perception, SteadyBonus};
pub use self::looks::{Animations, KindSounds, Pose, ScenarioSounds};
pub use self::media::{MediaName, MediaReference};
pub use self::movement::{LAYERS, Layer, Layers, Movement};
pub use self::nation::{Nation, Upgrade};
pub use self::resource::Resource;
pub use self::scenario::{Army, NO_BOT, Scenario, ScenarioMap, Side, TimedWall, bot_names, bot_path};
pub use self::stats::Stats;
use self::values::{length, properties, ticks, title};
pub use self::weapon::{Missile, MissileLook, Weapon};

pub const MAX_NATIONS: usize = 16;
const MAX_KINDS: usize = 4096;
/// The place in [`Rules::movers`] of walkers one cell wide.
pub const WALKERS: usize = 0;

#[derive(Debug)]
pub struct Rules {
    /// The units by name, and then the buildings.
    pub kinds: Vec<Kind>,
    pub nations: Vec<Nation>,
    pub upgrades: Vec<Upgrade>,
    pub scenarios: Vec<Scenario>,
    pub resources: Vec<Resource>,
    pub abilities: Vec<Ability>,
    pub effects: Vec<Effect>,
    pub campaigns: Vec<Campaign>,
    /// The icons, sounds and the like that the definitions name.
    pub media: Vec<MediaReference>,
    /// Warnings of the files that were left out.
    pub left_out: Diagnostics,
    /// Every way of moving that a unit has, walkers first.
    pub movers: Vec<Movement>,
    /// Every unit and building could be read in full. If not, there are errors that say why.
    pub has_whole_kinds: bool,
    kind_ids: BTreeMap<String, KindId>,
}

fn read_all<T>(entries: &[Definition], faults: &FieldReader, read: impl Fn(&Definition, Fields) -> T) -> Vec<T> {
    entries.iter().map(|entry| entry.read(faults, |fields| read(entry, fields))).collect()
}

fn place_of<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a String> + Clone) -> Result<usize, Diagnostic> {
    let found = known.clone().position(|known| known == name);
    found.ok_or_else(|| unknown(what, name, &known.map(String::as_str).collect::<Vec<_>>()))
}

impl Rules {
    /// Each error names its file, line and field. With a `library`, sprites and animations are checked too.
    pub fn load(files: &Files, library: Option<&Library>) -> Result<Self, Diagnostics> {
        let (rules, errors) = Self::despite_errors(files, library);
        if errors.is_empty() {
            return rules.ok_or(errors);
        }
        Self::without_strays(files, library, &errors).ok_or(errors)
    }

    /// The first release passed over some paths that now hold definitions. So a mod that keeps something else there
    /// still plays, if nothing needs those files.
    fn without_strays(files: &Files, library: Option<&Library>, errors: &Diagnostics) -> Option<Self> {
        let is_new = |path: &&str| {
            ["resources/", "abilities/", "effects/", "campaigns/", DEFAULTS].iter().any(|it| path.starts_with(it))
        };
        let origins = files.paths().filter(is_new).filter_map(|path| files.get(path)).map(|file| &*file.origin);
        let faulty: Vec<&Path> =
            origins.filter(|origin| errors.iter().any(|error| error.file.as_deref() == Some(origin))).collect();
        if faulty.is_empty() {
            return None;
        }
        let (rules, remaining) = Self::despite_errors(&files.without(&faulty), library);
        let left_out =
            errors.clone().context("the file is left out").into_iter().map(Diagnostic::into_warning).collect();
        Some(Self { left_out, ..rules.filter(|_| remaining.is_empty())? })
    }

    /// With stand-ins for what is wrong, so that a check can go on. No game can be played by those.
    pub fn despite_errors(files: &Files, library: Option<&Library>) -> (Option<Self>, Diagnostics) {
        let faults = FieldReader::default();
        let catalogue = Catalogue::new(files, &faults);
        for (what, count, most) in [
            ("nations", catalogue.nations.len(), MAX_NATIONS),
            ("units and buildings", catalogue.kinds.len(), MAX_KINDS),
            ("upgrades", catalogue.upgrades.len(), MAX_KINDS),
            ("resources", catalogue.resources.len(), MAX_RESOURCES),
            ("abilities", catalogue.abilities.len(), MAX_KINDS),
            ("effects", catalogue.effects.len(), MAX_KINDS),
        ] {
            if count > most {
                return (
                    None,
                    Diagnostic::new(format!("the mods define {count} {what}, and the limit is {most}")).into(),
                );
            }
        }
        let mut movers = vec![Movement::WALKING];
        let kind = |entry: &Definition| {
            // The missing part may be what names its sprite.
            let library = library.filter(|_| entry.soundness == Soundness::Whole);
            entry.read(&faults, |fields| Kind::read(entry, fields, &catalogue, library, &mut movers))
        };
        let rules = Self {
            kinds: catalogue.kinds.iter().map(kind).collect(),
            nations: read_all(&catalogue.nations, &faults, |entry, fields| Nation::read(entry, fields, &catalogue)),
            upgrades: read_all(&catalogue.upgrades, &faults, |entry, fields| Upgrade::read(entry, fields, &catalogue)),
            scenarios: read_all(&catalogue.scenarios, &faults, |entry, fields| {
                Scenario::read(entry, fields, &catalogue, files)
            }),
            resources: read_all(&catalogue.resources, &faults, |entry, fields| {
                Resource::read(entry, fields, &catalogue)
            }),
            abilities: read_all(&catalogue.abilities, &faults, |entry, fields| {
                Ability::read(entry, fields, &catalogue)
            }),
            effects: read_all(&catalogue.effects, &faults, |entry, fields| Effect::read(entry, fields, &catalogue)),
            campaigns: read_all(&catalogue.campaigns, &faults, |entry, fields| {
                Campaign::read(entry, fields, &catalogue)
            }),
            media: catalogue.media.0.take(),
            left_out: Diagnostics::default(),
            movers,
            has_whole_kinds: catalogue.kinds.iter().all(|entry| entry.soundness == Soundness::Whole),
            kind_ids: catalogue.kind_ids,
        };
        (Some(rules), faults.finish(()).err().unwrap_or_default())
    }

    pub fn resource_named(&self, name: &str) -> Result<usize, Diagnostic> {
        place_of("resource", name, self.resources.iter().map(|resource| &resource.name))
    }

    pub fn ability_named(&self, name: &str) -> Result<usize, Diagnostic> {
        place_of("ability", name, self.abilities.iter().map(|ability| &ability.name))
    }

    pub fn effect_named(&self, name: &str) -> Result<usize, Diagnostic> {
        place_of("effect", name, self.effects.iter().map(|effect| &effect.name))
    }

    pub fn has_senses(&self) -> bool {
        self.kinds.iter().any(|kind| kind.senses.is_some())
    }

    pub fn scenario_named(&self, name: &str) -> Result<usize, Diagnostics> {
        Ok(place_of("scenario", name, self.scenarios.iter().map(|scenario| &scenario.name))?)
    }

    /// The scenario that follows this one in a campaign.
    pub fn next_mission(&self, scenario: &str) -> Option<&Scenario> {
        let mut pairs = self.campaigns.iter().flat_map(|campaign| campaign.missions.array_windows());
        pairs.find(|[own, _]| self.scenarios[*own].name == scenario).map(|&[_, next]| &self.scenarios[next])
    }

    pub fn kind_named(&self, name: &str) -> Option<KindId> {
        self.kind_ids.get(name).copied()
    }

    pub fn kind_ids(&self) -> impl Iterator<Item = KindId> + use<> {
        (0..self.kinds.len() as i32).map(KindId)
    }
}

impl std::ops::Index<KindId> for Rules {
    type Output = Kind;

    #[inline]
    fn index(&self, id: KindId) -> &Kind {
        &self.kinds[id.index()]
    }
}
