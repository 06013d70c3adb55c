//! What the main menu offers to play.

use std::path::PathBuf;

use tabor_engine::rules::{Campaign, Rules, Scenario};
use tabor_formats::diagnostic::Diagnostics;
use tabor_modkit::{LoadedMods, ModKit};

use crate::{Settings, Words};

/// One set of mods, with its scenarios and campaigns.
pub struct GameSource {
    pub paths: Vec<PathBuf>,
    pub loaded: LoadedMods,
    pub rules: Rules,
    pub words: Words,
    /// For a sample mod, its name. It offers only its own, since the sample game is offered already.
    only: Option<String>,
}

impl GameSource {
    fn load(
        kit: &ModKit,
        paths: Vec<PathBuf>,
        sets: &[(String, String)],
        only: Option<String>,
    ) -> Result<Self, Diagnostics> {
        let loaded = LoadedMods::load(kit.clone(), &paths, &[], sets, &())?;
        let rules = Rules::load(&loaded.files, Some(&loaded.library))?;
        let words = Words::new(&Settings::new(&loaded.config, kit.folders.clone())?, &loaded.library);
        Ok(Self { paths, loaded, rules, words, only })
    }

    /// That of `mods`. With no mods, each sample follows.
    pub fn load_all(kit: &ModKit, mods: &[PathBuf], sets: &[(String, String)]) -> Result<Vec<Self>, Diagnostics> {
        let mut all = vec![Self::load(kit, mods.to_vec(), sets, None)?];
        for sample in kit.samples.iter().filter(|_| mods.is_empty()) {
            all.push(Self::load(kit, vec![sample.origin.clone()], sets, Some(sample.manifest.name.clone()))?);
        }
        Ok(all)
    }

    pub fn settings(&self) -> Result<Settings, Diagnostics> {
        Settings::new(&self.loaded.config, self.loaded.kit.folders.clone())
    }

    fn offers(&self, path: &str) -> bool {
        self.only.as_ref().is_none_or(|name| self.loaded.files.get(path).is_some_and(|file| file.owner == *name))
    }

    pub fn campaigns(&self) -> impl Iterator<Item = &Campaign> {
        self.rules
            .campaigns
            .iter()
            .filter(|it| !it.missions.is_empty() && self.offers(&format!("campaigns/{}.ron", it.name)))
    }

    /// Each with its place in the rules.
    pub fn scenarios(&self) -> impl Iterator<Item = (usize, &Scenario)> {
        self.rules.scenarios.iter().enumerate().filter(|(_, it)| self.offers(&format!("scenarios/{}.ron", it.name)))
    }

    pub fn title(&self, scenario: &Scenario) -> String {
        self.words.language.title("scenario", &scenario.name, &scenario.title)
    }

    pub fn description(&self, scenario: &Scenario) -> String {
        self.words.language.attribute("scenario", &scenario.name, "description", &scenario.description)
    }
}
