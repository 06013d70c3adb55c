//! A map being edited, with the scenario that plays on it, with its history and all that follows from it.

use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::map::Map;
use tabor_maps::tiles::{adopt_covers, update_collision};

use crate::edit::{Edit, Touched};
use crate::live_zones::LiveZones;
use tabor_maps::thing::{Thing, ThingId};

enum Change {
    Map(Edit),
    /// Its whole new text.
    Scenario(String),
}

/// The edits that take back one stroke or command, and the version that they lead to.
struct UndoStep {
    edits: Vec<Change>,
    version: u64,
}

pub struct Document {
    map: Map,
    /// As RON. It is empty if the map has none.
    scenario: String,
    pub live_zones: LiveZones,
    /// What takes back the step that is under way.
    open: Vec<Change>,
    undo: Vec<UndoStep>,
    redo: Vec<UndoStep>,
    /// Names the state after the last whole step; undoing leads back to the same name.
    version: u64,
    versions: u64,
    /// Since the survey was last brought up to date.
    touched: Vec<Touched>,
}

impl Document {
    pub fn new(map: Map) -> Result<Self, Diagnostic> {
        Ok(Self {
            live_zones: LiveZones::new(&map)?,
            map,
            scenario: String::new(),
            open: Vec::new(),
            undo: Vec::new(),
            redo: Vec::new(),
            version: 0,
            versions: 0,
            touched: Vec::new(),
        })
    }

    pub fn map(&self) -> &Map {
        &self.map
    }

    pub fn version(&self) -> u64 {
        self.version
    }

    pub fn is_mid_step(&self) -> bool {
        !self.open.is_empty()
    }

    pub fn scenario(&self) -> &str {
        &self.scenario
    }

    /// Takes the text of the scenario's file, which is no step.
    pub fn open_scenario(&mut self, text: String) {
        self.scenario = text;
    }

    /// Returns what takes it back, unless it made no difference.
    fn make(&mut self, change: Change) -> Option<Change> {
        match change {
            Change::Map(edit) => {
                let (inverse, touched) = edit.apply(&mut self.map)?;
                self.touched.push(touched);
                Some(Change::Map(inverse))
            }
            Change::Scenario(text) if text == self.scenario => None,
            Change::Scenario(text) => Some(Change::Scenario(std::mem::replace(&mut self.scenario, text))),
        }
    }

    /// Adds to the step that is under way.
    pub fn apply(&mut self, edit: Edit) {
        let inverse = self.make(Change::Map(edit));
        self.open.extend(inverse);
    }

    /// Adds to the step that is under way.
    pub fn change_scenario(&mut self, text: String) {
        let inverse = self.make(Change::Scenario(text));
        self.open.extend(inverse);
    }

    pub fn add(&mut self, thing: Thing) -> Option<ThingId> {
        self.apply(Edit::Insert(usize::MAX, thing));
        self.open.last().and_then(|inverse| if let Change::Map(Edit::Remove(id)) = inverse { Some(*id) } else { None })
    }

    pub fn replace(&mut self, id: ThingId, thing: Thing) {
        if Thing::get(&self.map, id).is_some_and(|old| old != thing) {
            self.apply(Edit::Remove(id));
            self.apply(Edit::Insert(id.1, thing));
        }
    }

    pub fn remove(&mut self, mut ids: Vec<ThingId>) {
        ids.sort_unstable();
        ids.dedup();
        for id in ids.into_iter().rev() {
            self.apply(Edit::Remove(id));
        }
    }

    /// Replaces the map as one step. Its terrain is brought up to date with its tiles.
    pub fn replace_map(&mut self, mut map: Map) {
        self.finish_step();
        if map != self.map {
            let area = map.area();
            adopt_covers(&mut map);
            update_collision(&mut map, area);
        }
        self.apply(Edit::Whole(map.into()));
        self.finish_step();
    }

    /// Returns what takes them back.
    fn run(&mut self, changes: Vec<Change>) -> Vec<Change> {
        changes.into_iter().rev().filter_map(|change| self.make(change)).collect()
    }

    /// Takes back the step that is under way, without a trace.
    pub fn abandon_step(&mut self) {
        let open = std::mem::take(&mut self.open);
        self.run(open);
    }

    pub fn finish_step(&mut self) {
        if self.is_mid_step() {
            self.versions += 1;
            self.undo.push(UndoStep {
                edits: std::mem::take(&mut self.open),
                version: std::mem::replace(&mut self.version, self.versions),
            });
            self.redo.clear();
        }
    }

    pub fn can_undo(&self) -> bool {
        self.is_mid_step() || !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    fn take_back(&mut self, step: UndoStep) -> UndoStep {
        UndoStep { edits: self.run(step.edits), version: std::mem::replace(&mut self.version, step.version) }
    }

    pub fn undo(&mut self) {
        self.finish_step();
        let undone = self.undo.pop().map(|step| self.take_back(step));
        self.redo.extend(undone);
    }

    pub fn redo(&mut self) {
        self.finish_step();
        let redone = self.redo.pop().map(|step| self.take_back(step));
        self.undo.extend(redone);
    }

    /// Brings the survey up to date, and returns what has been touched since the last time. In the middle of
    /// a step, the save positions follow only `with_spots`.
    pub fn settle(&mut self, with_spots: bool) -> Vec<Touched> {
        let touched = std::mem::take(&mut self.touched);
        if !touched.is_empty() {
            self.live_zones.follow(&self.map, &touched);
        }
        if with_spots || !self.is_mid_step() {
            self.live_zones.follow_with_spots(&self.map);
        }
        touched
    }
}
