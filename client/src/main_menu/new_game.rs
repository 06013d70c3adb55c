//! Choosing a scenario, its map, its players and its options.

use std::path::Path;

use egui::{Align2, Button, Color32, ComboBox, DragValue, FontId, Grid, RichText, Stroke, Ui, vec2};
use tabor_engine::rules::{NO_BOT, Scenario, ScenarioMap};
use tabor_engine::state::MAX_PLAYERS;
use tabor_engine::{PlayerChoice, PlayerId, Setup, TICKS_PER_SECOND};
use tabor_formats::diagnostic::Diagnostics;
use tabor_formats::map::Map;
use tabor_maps::{MapArt, colour_of_player};
use tabor_session::{LaunchMode, NewGame};
use tabor_ui::{MapDrawing, Minimap, centre_of, icon, theme};

use super::library::GameSource;
use super::{MainMenu, Wanted};
use crate::words::Translate;

const PREVIEW: f32 = 250.0;

struct SeatChoice {
    /// A place in the rules' nations.
    nation: usize,
    team: i32,
    bot: Option<String>,
}

pub struct GameChoice {
    /// Places in the menu's sources, and in that one's scenarios.
    source: usize,
    scenario: usize,
    map_name: String,
    map: Map,
    /// The map is not the scenario's.
    is_other_map: bool,
    drawing: MapDrawing,
    seats: Vec<SeatChoice>,
    /// Nobody, to watch.
    own_seat: PlayerId,
    peace: i32,
    seed: u64,
}

impl GameChoice {
    fn new(sources: &[GameSource], source: usize, place: usize) -> Result<Self, Diagnostics> {
        let GameSource { rules, loaded, words, .. } = &sources[source];
        let scenario = &rules.scenarios[place];
        let map = match &scenario.ground {
            ScenarioMap::Generated(landscape) => tabor_zonegen::generate(landscape)?,
            ScenarioMap::File(path) => {
                let file = loaded.files.get(path).ok_or_else(|| loaded.files.missing(path))?;
                Map::parse(&file.origin, &file.bytes)?
            }
        };
        let seats =
            scenario.sides.iter().map(|it| SeatChoice { nation: it.nation, team: it.team, bot: it.bot.clone() });
        Ok(Self {
            source,
            scenario: place,
            map_name: scenario.map_name().map_or(words.phrase("main-generated-map"), String::from),
            map,
            is_other_map: false,
            drawing: MapDrawing::new(MapArt::for_game),
            seats: seats.collect(),
            own_seat: PlayerId(1),
            peace: scenario.peace / TICKS_PER_SECOND,
            seed: 1,
        })
    }

    /// A scenario that settles gets a player for each of the map's starts.
    fn take_map(&mut self, source: &mut GameSource, path: &Path) -> Result<(), Diagnostics> {
        self.map = source.loaded.open_map(path)?.0;
        self.map_name = path.file_name().unwrap_or_default().to_string_lossy().into();
        self.is_other_map = true;
        self.drawing.forget();
        let scenario = &source.rules.scenarios[self.scenario];
        let count = if scenario.settles { self.map.starts.len() } else { 0 }.clamp(scenario.sides.len(), MAX_PLAYERS);
        self.seats.truncate(count);
        for place in self.seats.len()..count {
            let model = &scenario.sides[place % scenario.sides.len()];
            self.seats.push(SeatChoice { nation: model.nation, team: place as i32 + 1, bot: model.bot.clone() });
        }
        self.own_seat = self.own_seat.min(PlayerId(count as i32));
        Ok(())
    }

    fn setup(&self, source: &GameSource) -> Setup {
        let choice = |(seat, player): (&SeatChoice, PlayerId)| PlayerChoice {
            nation: Some(source.rules.nations[seat.nation].name.clone()),
            team: Some(seat.team),
            bot: seat.bot.clone().filter(|_| player != self.own_seat).or(Some(NO_BOT.into())),
        };
        Setup {
            files: source.loaded.files.clone(),
            scenario: source.rules.scenarios[self.scenario].name.clone(),
            seed: self.seed,
            map: self.is_other_map.then(|| self.map.clone()),
            units: None,
            peace: Some(self.peace as u32),
            players: self.seats.iter().zip((1..).map(PlayerId)).map(choice).collect(),
        }
    }

    fn preview(&mut self, ui: &mut Ui, source: &GameSource) {
        let minimap = Minimap::new(ui, PREVIEW, &self.map, &mut self.drawing, &source.loaded.library);
        for start in &self.map.starts {
            let at = minimap.view.place(centre_of(start.at));
            minimap.painter.circle(
                at,
                9.0,
                theme::rgb(colour_of_player(start.player)),
                Stroke::new(1.5, Color32::WHITE),
            );
            minimap.painter.text(at, Align2::CENTER_CENTER, start.player, FontId::proportional(12.0), Color32::WHITE);
        }
    }

    fn seats(&mut self, ui: &mut Ui, source: &GameSource, scenario: &Scenario) {
        let language = &source.words.language;
        let nations: Vec<String> =
            source.rules.nations.iter().map(|it| language.title("nation", &it.name, &it.title)).collect();
        let bot_title = |bot: Option<&String>| match bot {
            Some(name) => language.message("lobby-bot", &[("name", name)]),
            None => language.message("lobby-no-bot", &[]),
        };
        let team_title = |team: i32| language.message("lobby-team", &[("team", &team)]);
        Grid::new("seats").spacing([14.0, 8.0]).show(ui, |ui| {
            for (seat, player) in self.seats.iter_mut().zip((1..).map(PlayerId)) {
                ui.horizontal(|ui| {
                    ui.label(
                        RichText::new(icon::FLAG_BANNER)
                            .size(20.0)
                            .color(theme::rgb(colour_of_player(player.0 as u32))),
                    );
                    ui.label(ui.player_name(player));
                });
                let is_own = player == self.own_seat;
                let who = if is_own { ui.phrase("main-you") } else { bot_title(seat.bot.as_ref()) };
                let list =
                    ComboBox::from_id_salt(("who", player.0)).selected_text(who).width(140.0).show_ui(ui, |ui| {
                        ui.selectable_value(&mut self.own_seat, player, ui.phrase("main-you"));
                        for bot in scenario.bots.iter().map(Some).chain([None]) {
                            if ui.selectable_label(!is_own && bot == seat.bot.as_ref(), bot_title(bot)).clicked() {
                                seat.bot = bot.cloned();
                                self.own_seat = if is_own { PlayerId::NOBODY } else { self.own_seat };
                            }
                        }
                    });
                theme::named(list.response, &ui.phrase_with("main-who-plays", &[("player", &player.0)]));
                let list = ComboBox::from_id_salt(("nation", player.0)).width(140.0);
                let list = list.show_index(ui, &mut seat.nation, nations.len(), |place| nations[place].clone());
                theme::named(list, &ui.phrase_with("lobby-nation-of", &[("player", &player.0)]));
                ComboBox::from_id_salt(("team", player.0)).selected_text(team_title(seat.team)).show_ui(ui, |ui| {
                    for team in 1..=MAX_PLAYERS as i32 {
                        ui.selectable_value(&mut seat.team, team, team_title(team));
                    }
                });
                ui.end_row();
            }
        });
    }
}

impl MainMenu {
    pub(super) fn choose_map_file(&mut self, path: &Path) -> Result<(), Diagnostics> {
        self.choice.as_mut().map_or(Ok(()), |choice| choice.take_map(&mut self.sources[choice.source], path))
    }

    /// Returns the scenario that has been clicked, with its source.
    fn scenario_list(&self, ui: &mut Ui) -> Option<(usize, usize)> {
        let chosen = self.choice.as_ref().map(|choice| (choice.source, choice.scenario));
        let mut clicked = None;
        for (number, source) in self.sources.iter().enumerate() {
            for (place, scenario) in source.scenarios() {
                let entry = Button::selectable(chosen == Some((number, place)), source.title(scenario));
                if ui.add(entry.min_size(vec2(190.0, 28.0)).truncate()).clicked() {
                    clicked = Some((number, place));
                }
            }
        }
        clicked
    }

    /// Returns the map of the mods that has been clicked.
    fn map_list(&mut self, ui: &mut Ui) -> Option<String> {
        let choice = self.choice.as_ref()?;
        let source = &self.sources[choice.source];
        let mut clicked = None;
        // A mission's triggers are made for its own map.
        ui.add_enabled_ui(source.rules.scenarios[choice.scenario].mission.triggers.is_empty(), |ui| {
            let list = ComboBox::from_id_salt("map").selected_text(&choice.map_name).width(190.0).show_ui(ui, |ui| {
                for name in source.loaded.files.names("maps", ".map.ron") {
                    if ui.selectable_label(name == choice.map_name, name).clicked() {
                        clicked = Some(name.to_owned());
                    }
                }
                if ui.selectable_label(false, ui.phrase("main-from-a-file")).clicked() {
                    self.chooser.open_file(Wanted::Map, &ui.phrase("main-map"), None);
                }
            });
            theme::named(list.response, &ui.phrase("main-map"));
        });
        clicked
    }

    fn game_details(&mut self, ui: &mut Ui) -> Result<(), Diagnostics> {
        let mut map = None;
        ui.horizontal_top(|ui| {
            let Some(choice) = &mut self.choice else { return };
            let source = &self.sources[choice.source];
            choice.preview(ui, source);
            let scenario = &source.rules.scenarios[choice.scenario];
            let [title, description] = [source.title(scenario), source.description(scenario)];
            ui.add_space(10.0);
            ui.vertical(|ui| {
                ui.heading(title);
                ui.add(egui::Label::new(description).wrap());
                ui.add_space(10.0);
                Grid::new("options").spacing([14.0, 8.0]).show(ui, |ui| {
                    ui.label(ui.phrase("main-map"));
                    map = self.map_list(ui);
                    ui.end_row();
                    let Some(choice) = &mut self.choice else { return };
                    ui.label(ui.phrase("lobby-peace"));
                    ui.add(DragValue::new(&mut choice.peace).range(0..=86_400).speed(5).suffix(" s"));
                    ui.end_row();
                    ui.label(ui.phrase("main-seed"));
                    ui.add(DragValue::new(&mut choice.seed).speed(0.2));
                    ui.end_row();
                });
            });
        });
        if let Some(name) = map {
            self.choose_map_file(name.as_ref())?;
        }
        let Some(choice) = &mut self.choice else { return Ok(()) };
        let source = &self.sources[choice.source];
        ui.add_space(14.0);
        choice.seats(ui, source, &source.rules.scenarios[choice.scenario]);
        ui.add_space(14.0);
        let seat = choice.own_seat;
        let message = if seat == PlayerId::NOBODY { "main-watch" } else { "main-play" };
        let plays = theme::large_button(ui, icon::PLAY, &ui.phrase(message), true).clicked();
        ui.add_space(10.0);
        let hosts =
            ui.collapsing(ui.phrase("main-with-others"), |ui| self.contact.hosting(ui)).body_returned == Some(true);
        if plays || hosts {
            let game = NewGame::create(choice.setup(source), &source.loaded.library)?;
            let mode = match hosts {
                true => self.contact.host(game, &source.loaded.files)?,
                false => LaunchMode::Alone { game, observes: false },
            };
            self.child = Some(self.launch(&source.loaded, &source.paths, mode, Some(seat))?);
        }
        Ok(())
    }

    pub(super) fn new_game(&mut self, ui: &mut Ui) -> Result<(), Diagnostics> {
        let first = &self.sources[0];
        if self.choice.is_none() && self.errors.iter().all(|it| !it.is_error()) {
            let usual = first.rules.scenario_named(&first.loaded.config.scenario(&first.loaded.files))?;
            self.choice = Some(GameChoice::new(&self.sources, 0, usual)?);
        }
        let both = |ui: &mut Ui| {
            if let Some((source, scenario)) = ui.vertical(|ui| self.scenario_list(ui)).inner {
                self.errors.clear();
                self.choice = Some(GameChoice::new(&self.sources, source, scenario)?);
            }
            ui.add_space(14.0);
            ui.vertical(|ui| self.game_details(ui)).inner
        };
        ui.horizontal_top(both).inner
    }
}
