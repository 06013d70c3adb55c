//! Opening a map with its mod and its scenario, and making new missions.

use std::path::{Path, PathBuf};

use egui::Ui;
use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_formats::library::Library;
use tabor_modkit::missions::{map_name, missions_of, mod_around, new_mission, new_scenario, unused_name};
use tabor_modkit::{ModKit, new_mod};

use super::Editor;
use super::files::PendingAction;
use crate::project::{Project, ProjectSource};
use crate::scenario_file::ScenarioFile;

impl Editor {
    /// `path` is a map, a scenario or a mod's folder. `samples` are the sprites that any map may use.
    pub fn with_mods(
        path: Option<PathBuf>,
        kit: ModKit,
        mods: Vec<PathBuf>,
        samples: Library,
    ) -> Result<Self, Diagnostics> {
        let home = kit.folders.data.clone();
        let project = Project::load(&ProjectSource { kit, mods, samples }, None)?;
        let mut editor = Self::blank(project.library.clone(), home);
        editor.project = Some(project);
        editor.start_with(path);
        Ok(editor)
    }

    /// Reads the mods again, with the one that the map lies in. If that fails, the old ones stay.
    pub(super) fn load_project(&mut self) -> Result<(), Diagnostics> {
        let Some(old) = &self.project else { return Ok(()) };
        let project = Project::load(&old.source, self.file.path.as_deref())?;
        self.bundled = project.library.clone();
        self.project = Some(project);
        self.mission.read = None;
        self.problems_revision = None;
        self.load_art(true);
        Ok(())
    }

    /// After the map has been opened or saved. What is wrong with its mod or its scenario goes into the problems.
    pub(super) fn follow_the_map(&mut self, scenario: Option<PathBuf>) {
        let Some(project) = &self.project else { return };
        let folder = self.file.path.as_deref().and_then(mod_around);
        let opened = if folder.is_some() || project.folder.is_some() { self.load_project() } else { Ok(()) };
        match opened.and_then(|()| scenario.as_deref().map(ScenarioFile::open).transpose()) {
            Ok(file) => self.scenario_file = file,
            Err(errors) => {
                self.scenario_file = None;
                self.notes
                    .extend(errors.into_iter().map(|error| Diagnostic::new(error).context("the mod is not loaded")));
            }
        }
        self.document.open_scenario(self.scenario_file.as_ref().map(|file| file.text.clone()).unwrap_or_default());
    }

    fn mod_folder(&self) -> Option<&Path> {
        self.project.as_ref()?.folder.as_deref()
    }

    /// A map that is in no mod is first saved into a new one.
    fn make_mission(&mut self) -> Result<(), Diagnostics> {
        let Some(project) = &self.project else { return Ok(()) };
        let mut path = self.file.path.clone().filter(|path| map_name(path).is_some());
        if path.is_none() {
            let mods = &project.source.kit.folders.mods;
            let folder =
                project.folder.clone().unwrap_or(mods.join(unused_name("my-mod", |name| mods.join(name).exists())));
            if !folder.exists() {
                new_mod(&folder, None)?;
            }
            let stem = self.file.suggestion.file_prefix().unwrap_or_default().to_string_lossy();
            let in_maps = |name: &str| folder.join(format!("maps/{name}.map.ron"));
            let is_taken =
                |name: &str| in_maps(name).exists() || project.files.get(&format!("maps/{name}.map.ron")).is_some();
            path = Some(in_maps(&unused_name(&stem, is_taken)));
        }
        let Some(path) = path else { return Ok(()) };
        if self.file.path.as_ref() == Some(&path) {
            self.save(None)
        } else {
            self.save_to(&path, None)
        }
        self.load_project()?;
        let (Some(project), Some(name), None) = (&self.project, map_name(&path), &self.dialog) else { return Ok(()) };
        let Some(folder) = &project.folder else { return Ok(()) };
        let scenario = new_scenario(folder, &name, &project.files, &project.rules)?;
        self.status_message = Some(Ok(format!("Saved {}", scenario.display())));
        self.follow_the_map(Some(scenario));
        Ok(())
    }

    /// In place of the mission's fields, for a map that has no scenario.
    pub(super) fn offer_mission(&mut self, ui: &mut Ui) {
        ui.label("This map has no scenario, so Play starts the usual game on it.");
        ui.label(match self.mod_folder() {
            Some(folder) => {
                format!("A mission has players, rules and triggers of its own. It is saved in {}.", folder.display())
            }
            None => {
                "A mission has players, rules and triggers of its own. It is saved with the map in a new mod.".into()
            }
        });
        if ui.button("Make this map a mission").clicked()
            && let Err(errors) = self.make_mission()
        {
            self.fail("The mission cannot be made", errors);
        }
    }

    /// The entries of the menu for the mod's other missions.
    pub(super) fn mission_menu(&mut self, ui: &mut Ui) {
        let Some((project, folder)) = self.project.as_ref().zip(self.mod_folder().map(PathBuf::from)) else {
            ui.weak("The map is in no mod. Choose Triggers on the right to make one.");
            return;
        };
        let mut next = ui.button("New mission").clicked().then(|| new_mission(&folder, "mission", &project.files));
        ui.separator();
        for mission in missions_of(&folder).into_iter().filter(|mission| mission.map.is_some()) {
            let is_open = self.scenario_file.as_ref().is_some_and(|file| file.name == mission.name);
            if ui.selectable_label(is_open, &mission.name).clicked() && !is_open {
                next = Some(Ok(mission.scenario));
            }
        }
        match next {
            Some(Ok(scenario)) => self.ask_first(PendingAction::Open(scenario)),
            Some(Err(errors)) => self.fail("The mission cannot be made", errors),
            None => {}
        }
    }
}
