//! The definitions of a game's mods, read and checked. They never change while it runs.

mod catalogue;
mod ids;
mod kind;
mod nation;
mod scenario;
mod stats;
mod values;
mod weapon;

use tabor_formats::diagnostic::{Diagnostic, Diagnostics, unknown};
use tabor_formats::library::Library;
use tabor_formats::mods::{FieldReader, Files};
use tabor_zonegen::Mover;

use self::catalogue::Catalogue;
pub use self::catalogue::FOLDERS;
pub use self::ids::{FOOD, KindId, RESOURCES, STONE, Stock, WOOD};
pub use self::kind::{Form, Kind, Perception, SteadyBonus};
pub use self::nation::{Nation, Upgrade};
pub(crate) use self::scenario::bot_names;
pub use self::scenario::{Army, NO_BOT, Scenario, ScenarioMap, Side, TimedWall, bot_path};
pub use self::stats::Stats;
use self::values::{length, resource, stock, ticks, title};
pub use self::weapon::{Missile, Weapon};

pub const MAX_NATIONS: usize = 16;
const MAX_KINDS: usize = 4096;
const MAX_MOVERS: usize = 8;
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
    pub movers: Vec<Mover>,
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
        let mut movers = vec![Mover::WALKER];
        let read = |entry| catalogue::Definition::fields(entry, &faults);
        let kinds: Vec<Kind> = catalogue
            .kinds
            .iter()
            .map(|entry| Kind::read(entry, read(entry), &catalogue, library, &mut movers))
            .collect();
        let nations = catalogue.nations.iter().map(|entry| Nation::read(entry, read(entry), &catalogue)).collect();
        let upgrades = catalogue.upgrades.iter().map(|entry| Upgrade::read(entry, read(entry), &catalogue)).collect();
        let scenarios =
            catalogue.scenarios.iter().map(|entry| Scenario::read(entry, read(entry), &catalogue, files)).collect();
        (Some(Self { kinds, nations, upgrades, scenarios, movers }), faults.finish(()).err().unwrap_or_default())
    }

    pub fn has_senses(&self) -> bool {
        self.kinds.iter().any(|kind| kind.senses.is_some())
    }

    pub fn scenario_named(&self, name: &str) -> Result<usize, Diagnostics> {
        let known: Vec<&str> = self.scenarios.iter().map(|scenario| &scenario.name[..]).collect();
        known.iter().position(|known| *known == name).ok_or_else(|| unknown("scenario", name, &known).into())
    }

    pub fn kind_named(&self, name: &str) -> Option<KindId> {
        self.kinds.iter().position(|kind| kind.name == name).map(|index| KindId(index as i32))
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
