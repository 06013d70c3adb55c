//! One mod: its missions and maps, and checking, building and playing it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use egui::{Grid, TextEdit, Ui};
use tabor_formats::diagnostic::Diagnostics;
use tabor_modkit::missions::{MissionFiles, campaign_of, map_name, maps_of, missions_of, new_mission, set_campaign};
use tabor_modkit::{Build, Job, ModKit, check};
use tabor_ui::{icon, theme};

use crate::opening::command;

const MAX_SHOWN: usize = 200;

/// What a check or a build came to: a line if it went well, and its errors and warnings.
type Verdict = (Option<String>, Diagnostics);
type Work = fn(&ModKit, &Path) -> Verdict;

pub struct ModPage {
    pub folder: PathBuf,
    missions: Vec<MissionFiles>,
    /// Those that no mission uses.
    maps: Vec<PathBuf>,
    campaign: Vec<String>,
    new_name: String,
    job: Option<Job<Verdict>>,
    verdict: Verdict,
}

fn built(kit: &ModKit, folder: &Path) -> Verdict {
    match (Build { kit, folder, others: &[], output: None, depfile: None }).run(&()) {
        Ok(report) => (Some(format!("Built {}. Give that file to other players.", report.output)), report.diagnostics),
        Err(errors) => (None, errors),
    }
}

fn checked(kit: &ModKit, folder: &Path) -> Verdict {
    let diagnostics = check(kit, folder, &[], &());
    ((!diagnostics.has_errors()).then(|| "It has no errors.".into()), diagnostics)
}

impl ModPage {
    pub fn new(folder: PathBuf) -> Self {
        let mut page = Self {
            folder,
            missions: Vec::new(),
            maps: Vec::new(),
            campaign: Vec::new(),
            new_name: String::new(),
            job: None,
            verdict: Verdict::default(),
        };
        page.refresh();
        page
    }

    pub fn refresh(&mut self) {
        self.missions = missions_of(&self.folder);
        self.maps = maps_of(&self.folder);
        self.maps.retain(|map| self.missions.iter().all(|mission| mission.map.as_ref() != Some(map)));
        self.campaign = campaign_of(&self.folder);
    }

    fn buttons(&mut self, ui: &mut Ui, kit: &ModKit) -> Option<Vec<OsString>> {
        let jobs: [(&str, &str, Work); 2] = [(icon::LIST_CHECKS, "Check", checked), (icon::PACKAGE, "Build", built)];
        let plays = theme::large_button(ui, icon::PLAY, "Play this mod", false).clicked();
        for (symbol, title, work) in jobs {
            if ui.add_enabled_ui(self.job.is_none(), |ui| theme::large_button(ui, symbol, title, false)).inner.clicked()
            {
                let kit = kit.clone();
                let folder = self.folder.clone();
                self.job = Some(Job::start(move |_| work(&kit, &folder)));
                self.verdict = Verdict::default();
            }
        }
        if let Some(job) = &self.job {
            ui.spinner();
            if let Some(verdict) = job.take_result() {
                self.verdict = verdict;
                self.job = None;
            }
        }
        plays.then(|| command(&["play", "--mod"], &self.folder))
    }

    fn mission_rows(&mut self, ui: &mut Ui) -> Result<Option<Vec<OsString>>, Diagnostics> {
        let mut wanted = None;
        let mut campaign = self.campaign.clone();
        Grid::new("missions").spacing([14.0, 8.0]).show(ui, |ui| {
            for MissionFiles { name, scenario, map } in &self.missions {
                ui.strong(name);
                let edit = ui.add_enabled(map.is_some(), egui::Button::new(format!("{} Edit", icon::PENCIL_SIMPLE)));
                let edit = edit.on_disabled_hover_text("Its map is not in this mod.");
                if theme::named(edit, &format!("Edit {name}")).clicked() {
                    wanted = Some(command(&["edit"], scenario));
                }
                if theme::named(ui.button(format!("{} Play", icon::PLAY)), &format!("Play {name}")).clicked() {
                    wanted = Some([command(&["play", "--mod"], &self.folder), vec!["--".into(), name.into()]].concat());
                }
                let place = campaign.iter().position(|own| own == name);
                let title =
                    place.map_or("In the campaign".into(), |place| format!("Mission {} of the campaign", place + 1));
                match (ui.checkbox(&mut place.is_some(), title).changed(), place) {
                    (true, Some(place)) => _ = campaign.remove(place),
                    (true, None) => campaign.push(name.clone()),
                    (false, _) => {}
                }
                ui.end_row();
            }
            for map in &self.maps {
                ui.label(format!("{} (a map)", map_name(map).unwrap_or_default()));
                if ui.button(format!("{} Edit", icon::PENCIL_SIMPLE)).clicked() {
                    wanted = Some(command(&["edit"], map));
                }
                ui.end_row();
            }
        });
        if campaign != self.campaign {
            set_campaign(&self.folder, &campaign)?;
            self.campaign = campaign;
        }
        Ok(wanted)
    }

    /// Returns the arguments of a window that is to open.
    pub fn show(&mut self, ui: &mut Ui, kit: &ModKit) -> Result<Option<Vec<OsString>>, Diagnostics> {
        theme::page_title(ui, &self.folder.file_name().unwrap_or_default().to_string_lossy());
        ui.weak(self.folder.to_string_lossy());
        ui.add_space(12.0);
        let mut wanted = ui.horizontal(|ui| self.buttons(ui, kit)).inner;
        if let Some(line) = &self.verdict.0 {
            ui.colored_label(theme::GOOD, format!("{} {line}", icon::CHECK));
        }
        for diagnostic in self.verdict.1.iter().take(MAX_SHOWN) {
            ui.colored_label(if diagnostic.is_error() { theme::ERROR } else { theme::WARNING }, diagnostic.to_string());
        }
        ui.add_space(8.0);
        theme::section(ui, "Missions");
        wanted = wanted.or(self.mission_rows(ui)?);
        ui.add_space(6.0);
        let new_row = |ui: &mut Ui| {
            let is_clicked = ui.button(format!("{} New mission", icon::PLUS)).clicked();
            ui.add(TextEdit::singleline(&mut self.new_name).hint_text("its name, if you like").desired_width(170.0));
            is_clicked
        };
        if ui.horizontal(new_row).inner {
            let name = Some(self.new_name.trim()).filter(|name| !name.is_empty()).unwrap_or("mission");
            // The editor, which opens next, shows what is left out.
            let (files, _) = kit.load(std::slice::from_ref(&self.folder), &())?;
            let scenario = new_mission(&self.folder, name, &files)?;
            self.new_name.clear();
            self.refresh();
            wanted = Some(command(&["edit"], &scenario));
        }
        let art = self.folder.join("art");
        if art.is_dir() {
            theme::section(ui, "Art");
            if ui.button(format!("{} Open its art", icon::IMAGES)).clicked() {
                wanted = Some(command(&["inspect", "--window"], &art));
            }
        }
        Ok(wanted)
    }
}
