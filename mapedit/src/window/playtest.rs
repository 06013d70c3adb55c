//! Running a playtest, and its heat maps over the map with its figures beside it.

use std::path::Path;

use egui::{Color32, Context, Mesh, Painter, ProgressBar, Ui, pos2, vec2};
use tabor_engine::rules::{Rules, bot_path};
use tabor_engine::{PlayerChoice, TICKS_PER_SECOND};
use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_maps::pixels;
use tabor_modkit::Job;
use tabor_modkit::playtest::{MapResults, Playtest, PlaytestReport, shown};
use tabor_ui::{MapView, icon, theme};

use super::Editor;
use super::mission::Tab;

const GAMES: u64 = 20;
/// A game with no winner by then is unfinished.
const MINUTES: u32 = 30;
/// It takes the first seat, if the scenario has no bot for that.
const STAND_IN: &str = "normal";

pub type PlaytestJob = Job<Result<PlaytestReport, Diagnostics>>;

pub struct PlaytestOverlay {
    report: MapResults,
    /// The name of the heat map that shows.
    layer: Option<String>,
}

impl PlaytestOverlay {
    pub fn draw(&self, painter: &Painter, view: &MapView) {
        let Some((squares, area)) =
            self.layer.as_ref().and_then(|name| self.report.heat.get(name)).zip(view.visible(16.0))
        else {
            return;
        };
        let most = squares.iter().map(|it| it[2]).max().unwrap_or(1);
        let side = self.report.square as f32;
        let mut mesh = Mesh::default();
        for &[x, y, count] in squares.iter().filter(|&&[x, y, _]| area.contains((x, y).into())) {
            // By its logarithm, or a few hot squares would leave all others cold.
            let share = (count as f32).ln() / (most as f32).ln().max(1.0);
            let colour = theme::rgb(pixels::heat(share).map(|level| level as u8)).gamma_multiply(0.65 + 0.3 * share);
            let first = mesh.vertices.len() as u32;
            for corner in [vec2(0.0, 0.0), vec2(side, 0.0), vec2(side, side), vec2(0.0, side)] {
                mesh.colored_vertex(view.place(pos2(x as f32, y as f32) + corner), colour);
            }
            mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
        }
        painter.add(mesh);
    }

    /// Returns whether it is to stay.
    pub fn show(&mut self, ui: &mut Ui) -> bool {
        let heading = |ui: &mut Ui| {
            ui.colored_label(theme::ACCENT, "Playtest");
            !theme::named(ui.small_button(icon::X), "Close the playtest").clicked()
        };
        ui.add_space(8.0);
        let stays = ui.horizontal(heading).inner;
        ui.horizontal_wrapped(|ui| {
            for name in self.report.heat.keys() {
                let is_on = self.layer.as_ref() == Some(name);
                if ui
                    .selectable_label(is_on, theme::sentence(name).trim_end_matches('.'))
                    .on_hover_text("Red is the most")
                    .clicked()
                {
                    self.layer = (!is_on).then(|| name.clone());
                }
            }
        });
        if let Some(first) = self.report.figures.sides.first() {
            ui.strong(format!(
                "Bots win as team {} in {} of {} games.",
                first.team, first.wins, self.report.figures.games
            ));
        }
        for line in self.report.figures.to_string().lines() {
            ui.small(line.trim());
        }
        egui::Grid::new("measures").spacing([12.0, 1.0]).min_row_height(0.0).show(ui, |ui| {
            for (name, value) in &self.report.figures.measures {
                ui.small(name);
                ui.colored_label(Color32::WHITE, egui::RichText::new(shown(value.as_f64().unwrap_or(0.0))).small());
                ui.end_row();
            }
        });
        stays
    }
}

impl Editor {
    fn start_playtest(&mut self) -> Result<PlaytestJob, Diagnostics> {
        let mut setup = self.setup()?;
        let rules = Rules::load(&setup.files, None)?;
        let scenario = &rules.scenarios[rules.scenario_named(&setup.scenario)?];
        if scenario.sides[0].bot.is_none() {
            bot_path(STAND_IN, &setup.files)?;
            setup.players = vec![PlayerChoice { bot: Some(STAND_IN.into()), ..PlayerChoice::default() }];
        }
        let ticks = (MINUTES * 60 * TICKS_PER_SECOND as u32)
            .max(scenario.time_limit.map_or(0, |limit| (limit + TICKS_PER_SECOND) as u32));
        let maps = vec![(setup.scenario.clone(), setup.map.take())];
        let test = Playtest { setup, maps, seeds: (1..=GAMES).collect(), ticks };
        Ok(Job::start(move |progress| test.run_until(progress, &progress.is_cancelled)))
    }

    /// From right to left.
    pub(super) fn playtest_button(&mut self, ui: &mut Ui) {
        if let Some((done, _)) = self.playtest_job.as_ref().map(Job::steps) {
            if theme::named(ui.small_button(icon::X), "Stop the playtest").clicked() {
                self.playtest_job = None;
            }
            ui.add(ProgressBar::new(done as f32 / GAMES as f32).text(format!("{done} of {GAMES}")).desired_width(96.0));
        } else if self.project.is_some()
            && theme::named(ui.button(format!("{} Playtest", icon::ROBOT)), &format!("Let bots play {GAMES} games"))
                .clicked()
        {
            match self.start_playtest() {
                Ok(job) => self.playtest_job = Some(job),
                Err(errors) => self.fail("The map cannot be played", errors),
            }
        }
    }

    /// Once a frame.
    pub(super) fn update_playtest(&mut self, context: &Context) {
        let Some(job) = &self.playtest_job else { return };
        context.request_repaint_after_secs(0.5);
        match job.take_result() {
            Some(Ok(mut report)) => {
                self.playtest =
                    report.maps.pop().map(|report| PlaytestOverlay { report, layer: Some("deaths".into()) });
                self.mission.tab = Tab::Map;
            }
            Some(Err(errors)) => self.fail("The playtest has failed", errors),
            None => return,
        }
        self.playtest_job = None;
    }

    /// Of a report's maps, it takes one of this map's size, and by its name if there are several.
    pub fn show_playtest(&mut self, path: &Path) -> Result<(), Diagnostics> {
        let stem = |path: &Path| path.file_prefix().map(ToOwned::to_owned);
        let map = self.document.map();
        let own = stem(&self.file.suggestion);
        let fitting = PlaytestReport::open(path)?
            .maps
            .into_iter()
            .filter(|it| (it.width, it.height) == (map.width(), map.height()));
        let report = fitting.min_by_key(|it| stem(it.map.as_ref()) != own);
        let report = report.ok_or_else(|| Diagnostic::at(path, "it is of a map of another size"))?;
        self.playtest = Some(PlaytestOverlay { report, layer: Some("deaths".into()) });
        Ok(())
    }
}
