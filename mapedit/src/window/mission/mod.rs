//! The scenario that is edited with the map. The panel changes a tree of it, and the document keeps its text.

mod forms;
mod inputs;
mod names;
mod tabs;

use egui::Ui;
use tabor_engine::rules::Rules;
use tabor_engine::state::MAX_PLAYERS;
use tabor_formats::diagnostic::Diagnostics;
use tabor_formats::mods::{Files, Node};
use tabor_ui::theme;

use self::forms::{Input, OBJECTIVE};
use self::names::{Names, rename, rename_fields};
use super::Editor;
use super::details::finish_when_idle;
use crate::project::Project;

const MAX_ANCESTORS: usize = 32;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tab {
    #[default]
    Map,
    Players,
    Rules,
    Triggers,
}

#[derive(Default)]
pub struct MissionPanel {
    pub tab: Tab,
    /// The name of the trigger whose fields show.
    pub open_trigger: Option<String>,
    pub read: Option<ReadScenario>,
}

/// What the scenario's text came to.
pub struct ReadScenario {
    text: String,
    /// Its own fields, and those with what it inherits. Nothing if it is no RON.
    trees: Option<(Node, Node)>,
    /// The mods with it, and their rules.
    pub game: Option<(Files, Rules)>,
    pub errors: Diagnostics,
}

fn with_inherited(own: &Node, files: &Files) -> Node {
    let parent_of =
        |node: &Node| files.definition(&format!("scenarios/{}.ron", node.field("inherits")?.as_text()?)).ok();
    let inherit = |child: Node, mut parent: Node| {
        parent.set("title", None);
        parent.merged(child)
    };
    std::iter::successors(parent_of(own), parent_of).take(MAX_ANCESTORS).fold(own.clone(), inherit)
}

/// `changed` as a field of a definition that inherits `shown`: what is gone must be taken away by name.
fn overriding(shown: Option<&Node>, own: Option<&Node>, changed: Option<&Node>) -> Option<Node> {
    let is_inherited = shown.map(Node::to_string) != own.map(Node::to_string);
    let Some(mut new) = changed.cloned() else { return is_inherited.then(|| Node::plain("None")) };
    for (name, _) in shown.into_iter().flat_map(Node::entries).filter(|_| is_inherited) {
        if new.field(name).is_none() {
            new.set(name, Some(Node::plain("None")));
        }
    }
    Some(new)
}

impl ReadScenario {
    fn new(project: &Project, name: &str, text: &str) -> Self {
        let own = Node::parse(name.as_ref(), "", text.as_bytes()).ok();
        let trees = own.map(|own| (own.clone(), with_inherited(&own, &project.files)));
        let (game, errors) = match project.with_scenario(name, text) {
            Ok(files) => {
                let (rules, errors) = Rules::despite_errors(&files, None);
                (rules.map(|rules| (files, rules)), errors)
            }
            Err(errors) => (None, errors),
        };
        Self { text: text.into(), trees, game, errors }
    }

    /// The trigger that a line of the text lies in.
    pub fn trigger_at(&self, line: usize) -> Option<&String> {
        let (own, _) = self.trees.as_ref()?;
        let (field, triggers) = own.entries().iter().rfind(|(_, value)| value.line <= line)?;
        triggers
            .entries()
            .iter()
            .rfind(|(_, trigger)| field == "triggers" && trigger.line <= line)
            .map(|(name, _)| name)
    }
}

/// The scenario's text with another name for a region. Nothing if it does not name it.
pub fn with_region_renamed(text: &str, old: &str, new: &str) -> Option<String> {
    let mut scenario = Node::parse("".as_ref(), "", text.as_bytes()).ok()?;
    let before = scenario.to_string();
    rename(&mut scenario, Input::Region, old, new);
    for (_, objectives) in
        scenario.entries_mut().iter_mut().filter(|(name, all)| name == "objectives" && !all.is_none())
    {
        for (_, objective) in objectives.entries_mut() {
            rename_fields(objective, OBJECTIVE, Input::Region, old, new);
        }
    }
    (scenario.to_string() != before).then(|| scenario.to_ron())
}

impl Editor {
    /// Once a frame.
    pub(super) fn update_mission(&mut self) {
        let text = self.document.scenario();
        match self.project.as_ref().zip(self.scenario_file.as_ref()) {
            Some(_) if self.mission.read.as_ref().is_some_and(|read| read.text == text) => return,
            Some((project, file)) => self.mission.read = Some(ReadScenario::new(project, &file.name, text)),
            None if self.mission.read.is_none() => return,
            None => self.mission.read = None,
        }
        self.problems_revision = None;
    }

    /// How many the scenario has, if there is one.
    pub(super) fn scenario_players(&self) -> Option<usize> {
        Some(self.mission.read.as_ref()?.trees.as_ref()?.1.field("players")?.items().len())
    }

    /// How many players things may belong to.
    pub(super) fn players(&self) -> usize {
        let by_starts = self.document.map().starts.iter().map(|start| start.player as usize).max();
        self.scenario_players().or(by_starts).unwrap_or(2).min(MAX_PLAYERS)
    }

    pub(super) fn mission_tabs(&mut self, ui: &mut Ui) {
        // From the right, so that they stay in place when the panel grows.
        ui.allocate_ui_with_layout(
            [ui.available_width(), 24.0].into(),
            egui::Layout::right_to_left(egui::Align::Center),
            |ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                for (tab, title) in
                    [(Tab::Triggers, "Triggers"), (Tab::Rules, "Rules"), (Tab::Players, "Players"), (Tab::Map, "Place")]
                {
                    ui.selectable_value(&mut self.mission.tab, tab, title);
                }
            },
        );
        ui.separator();
    }

    pub(super) fn mission_tab(&mut self, ui: &mut Ui) {
        let Some((project, read)) = self.project.as_ref().zip(self.mission.read.as_ref()) else {
            return self.offer_mission(ui);
        };
        let Some((own, shown)) = &read.trees else {
            ui.colored_label(theme::ERROR, "The scenario's file cannot be read. Mend it in a text editor.");
            return;
        };
        let names = Names { files: &project.files, rules: &project.rules, map: self.document.map(), scenario: shown };
        let mut changed = shown.clone();
        match self.mission.tab {
            Tab::Players => tabs::players(ui, &mut changed, &names),
            Tab::Rules => tabs::rules(ui, &mut changed, &names),
            _ => tabs::triggers(ui, &mut changed, &mut self.mission.open_trigger, &names),
        }
        let mut new = own.clone();
        let mut has_changed = false;
        for (name, _) in shown.entries().iter().chain(changed.entries()) {
            if shown.field(name).map(Node::to_string) != changed.field(name).map(Node::to_string) {
                new.set(name, overriding(shown.field(name), own.field(name), changed.field(name)));
                has_changed = true;
            }
        }
        if has_changed {
            self.document.change_scenario(new.to_ron());
            ui.ctx().request_repaint();
        }
        finish_when_idle(ui, &mut self.document, &self.tool_state);
    }
}

#[cfg(test)]
mod tests {
    use std::borrow::Cow;
    use std::path::Path;

    use tabor_formats::map::{Area, Cell, Region};
    use tabor_formats::mods::Mod;

    use super::forms::{ACTIONS, CONDITIONS};
    use super::*;

    #[test]
    fn the_engine_reads_every_new_condition_and_action_and_every_field_that_the_editor_offers() {
        let mut base = Mod::open_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../samples/game")).unwrap();
        let files = Files::new(vec![base.clone()]).unwrap();
        let rules = Rules::load(&files, None).unwrap();
        let mut map = crate::window::dialogs::blank_map((8, 8)).unwrap();
        map.regions.push(Region::new("yard", Area::at(Cell::default())));
        let text = r#"(map: "fords", players: [(nation: "crown"), (nation: "crown")], objectives: {"go": (text: "Go")},
            triggers: {"first": (then: [Count(name: "score")])})"#;
        let scenario = Node::parse("".as_ref(), "", text.as_bytes()).unwrap();
        let names = Names { files: &files, rules: &rules, map: &map, scenario: &scenario };
        let with_all_fields = |form: &forms::Form| {
            let fill = |node: Node, field: &forms::Field| match field.input {
                Input::Whole(..) | Input::Seconds => node.with(field.name, Node::plain(1)),
                _ => node.with(field.name, names.first_value(field)),
            };
            names::shortened(form.fields.iter().fold(Node::record(&format!("{}(", form.tag)), fill))
        };
        let both = |forms: &[forms::Form]| {
            Node::list("[", forms.iter().flat_map(|form| [names.filled(form), with_all_fields(form)]).collect())
        };
        let all =
            Node::record("(").with("when", Node::list("All(", vec![both(CONDITIONS)])).with("then", both(ACTIONS));
        let triggers = scenario.field("triggers").unwrap().clone().with("all", all);
        let written = scenario.clone().with("triggers", triggers).to_ron();
        base.files.insert("scenarios/all.ron".into(), Cow::<[u8]>::from(written.into_bytes()).into());
        let rules = Rules::load(&Files::new(vec![base]).unwrap(), None).unwrap();
        assert_eq!(rules.scenarios[0].mission.triggers[1].then.len(), 2 * ACTIONS.len());
    }
}
