//! The definitions of a game's mods, read and checked. They never change while it runs.

mod catalogue;
mod ids;
mod kind;
mod movement;
mod nation;
mod scenario;
mod stats;
mod values;
mod weapon;

use std::collections::BTreeMap;

use tabor_formats::diagnostic::{Diagnostic, Diagnostics, unknown};
use tabor_formats::library::Library;
use tabor_formats::mods::{FieldReader, Files};

pub use self::catalogue::FOLDERS;
use self::catalogue::{Catalogue, Definition, Soundness};
pub use self::ids::{FOOD, KindFamily, KindId, RESOURCES, Stock};
pub use self::kind::{Form, Kind, Perception, SteadyBonus};
pub use self::movement::Movement;
pub use self::nation::{Nation, Upgrade};
pub(crate) use self::scenario::bot_names;
pub use self::scenario::{Army, NO_BOT, Scenario, ScenarioMap, Side, TimedWall, bot_path};
pub use self::stats::Stats;
use self::values::{length, resource, stock, ticks, title};
pub use self::weapon::{Missile, Weapon};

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
    /// Every way of moving that a unit has, walkers first.
    pub movers: Vec<Movement>,
    /// Every unit and building could be read in full. If not, there are errors that say why.
    pub has_whole_kinds: bool,
    kind_ids: BTreeMap<String, KindId>,
}

impl Rules {
    /// Each error names its file, line and field. With a `library`, sprites and animations are checked too.
    pub fn load(files: &Files, library: Option<&Library>) -> Result<Self, Diagnostics> {
        let (rules, errors) = Self::despite_errors(files, library);
        rules.filter(|_| errors.is_empty()).ok_or(errors)
    }

    /// With stand-ins for what is wrong, so that a check can go on. No game can be played by those.
    pub fn despite_errors(files: &Files, library: Option<&Library>) -> (Option<Self>, Diagnostics) {
        let faults = FieldReader::default();
        let catalogue = Catalogue::new(files, &faults);
        for (what, count, most) in [
            ("nations", catalogue.nations.len(), MAX_NATIONS),
            ("units and buildings", catalogue.kinds.len(), MAX_KINDS),
            ("upgrades", catalogue.upgrades.len(), MAX_KINDS),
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
        let nation = |entry: &Definition| entry.read(&faults, |fields| Nation::read(entry, fields, &catalogue));
        let upgrade = |entry: &Definition| entry.read(&faults, |fields| Upgrade::read(entry, fields, &catalogue));
        let scenario =
            |entry: &Definition| entry.read(&faults, |fields| Scenario::read(entry, fields, &catalogue, files));
        let kinds = catalogue.kinds.iter().map(kind).collect();
        let nations = catalogue.nations.iter().map(nation).collect();
        let upgrades = catalogue.upgrades.iter().map(upgrade).collect();
        let scenarios = catalogue.scenarios.iter().map(scenario).collect();
        let has_whole_kinds = catalogue.kinds.iter().all(|entry| entry.soundness == Soundness::Whole);
        (
            Some(Self { kinds, nations, upgrades, scenarios, movers, has_whole_kinds, kind_ids: catalogue.kind_ids }),
            faults.finish(()).err().unwrap_or_default(),
        )
    }

    pub fn has_senses(&self) -> bool {
        self.kinds.iter().any(|kind| kind.senses.is_some())
    }

    pub fn scenario_named(&self, name: &str) -> Result<usize, Diagnostics> {
        let known: Vec<&str> = self.scenarios.iter().map(|scenario| &scenario.name[..]).collect();
        known.iter().position(|known| *known == name).ok_or_else(|| unknown("scenario", name, &known).into())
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
