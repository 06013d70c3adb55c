//! The artist's window: a pack to look into, or art to set up and export.

mod bytes;
mod cost;
mod cutting;
mod edits;
mod export;
mod export_settings;
mod facing;
mod grid;
mod job;
mod list;
mod look;
mod markers;
mod picture;
mod player;
mod problems;
mod project;
mod selection;
mod settings;
mod sheet;
mod shown;
mod source_text;
mod stage;
mod tabs;
mod timeline;
mod toolbar;
mod tree;
mod widgets;
mod workbench;

use std::path::PathBuf;

use egui::{CentralPanel, Panel, RichText, ScrollArea, Ui};
use tabor_formats::diagnostic::Diagnostics;
use tabor_packer::Options;
use tabor_packer::editing::{RecipeEditor, Sprite, defaults_recipe, list as ron_list, quoted};
use tabor_ui::{FileChooser, Window, icon, theme};

use self::edits::Edits;
use self::export::{ExportSources, ExportTab};
use self::look::ViewOptions;
use self::project::{Content, Project};
use self::shown::Shown;
use self::tabs::{Editable, Tab, Tabs};
use self::tree::SpriteTree;
use self::workbench::Workbench;

const PANEL_WIDTH: f32 = 284.0;

/// The panel of sprites and animations. Without a least size it would shrink while there are none yet.
fn list_panel() -> Panel {
    Panel::left("list").default_size(230.0).min_size(200.0)
}

pub struct Inspector {
    project: Project,
    /// The selected sprite, if art is open.
    workbench: Option<Workbench>,
    /// Where the defaults of all sprites are, or would be.
    defaults: Option<PathBuf>,
    editor: RecipeEditor,
    tree: SpriteTree,
    tabs: Tabs,
    export: ExportTab,
    chooser: FileChooser<()>,
    /// What the last action came to.
    status_message: Option<Result<String, Diagnostics>>,
    /// What the last export had to say.
    export_diagnostics: Diagnostics,
    /// Until the selected sprite's first picture is known, a sheet that is not cut yet may still ask for its tab.
    may_offer_cutting: bool,
}

/// A symbol and some words, in place of a picture.
fn notice(ui: &mut Ui, symbol: &str, title: &str, hint: &str) {
    ui.vertical_centered(|ui| {
        ui.add_space(ui.available_height() * 0.3);
        ui.label(RichText::new(symbol).size(64.0).color(theme::ACCENT));
        if !title.is_empty() {
            ui.heading(title);
        }
        ui.weak(hint);
    });
}

impl Inspector {
    /// `sources` may be empty, a Tabor file, or art to read with `options`.
    pub fn new(sources: Vec<PathBuf>, options: Options) -> Self {
        Self {
            project: Project::new(sources),
            workbench: None,
            defaults: None,
            editor: RecipeEditor::default(),
            tree: SpriteTree::default(),
            tabs: Tabs::new(ViewOptions::default()),
            export: ExportTab::new(options),
            chooser: FileChooser::default(),
            status_message: None,
            export_diagnostics: Diagnostics::default(),
            may_offer_cutting: false,
        }
    }

    /// Whether files are being read, packed or written.
    pub fn is_busy(&self) -> bool {
        let is_packing = self.workbench.as_ref().is_some_and(Workbench::is_busy);
        is_packing || self.project.is_busy() || self.export.is_busy() || self.tabs.sheet.is_busy()
    }

    /// Whether an edit is not on show yet.
    pub fn is_drafting(&self) -> bool {
        self.workbench.as_ref().is_some_and(Workbench::is_drafting)
    }

    /// Edits that could not be saved stay, with their notice.
    fn open(&mut self, sources: Vec<PathBuf>) {
        let editor = Some(std::mem::take(&mut self.editor)).filter(|editor| editor.troubles().next().is_some());
        let tabs = Tabs::new(self.tabs.look);
        *self = Self { tabs, editor: editor.unwrap_or_default(), ..Self::new(sources, self.export.options()) };
    }

    fn select(&mut self, sprite: &Sprite) {
        self.workbench = Some(Workbench::new(sprite.clone()));
        self.tabs.start_anew();
        if self.tabs.tab == Tab::Sheet {
            self.tabs.tab = Tab::Animation;
        }
        self.may_offer_cutting = true;
        self.reload();
    }

    /// Shows what the recipes and the files now say.
    fn reload(&mut self) {
        if let Some(workbench) = &mut self.workbench {
            workbench.reload(&self.export.options(), &self.editor.unsaved());
        }
        self.export.art_changed();
    }

    fn files_changed(&mut self) {
        self.editor.take_outside_changes();
        self.tree.files_changed();
        let content = self.project.content.clone();
        let Some(Content::Art(sprites, _)) = content.as_deref() else {
            self.workbench = None;
            self.export.art_changed();
            return self.tabs.frames_changed();
        };
        self.defaults = match &self.project.sources[..] {
            [folder] if folder.is_dir() && sprites.len() > 1 => Some(defaults_recipe(folder)),
            _ => None,
        };
        let old = self.workbench.as_ref().map(|workbench| &workbench.sprite);
        let same_recipe = sprites.iter().find(|sprite| old.is_some_and(|old| old.recipe() == sprite.recipe()));
        let same_file = || {
            sprites
                .iter()
                .find(|sprite| sprite.files().any(|file| Some(file) == old.and_then(|old| old.files().next())))
        };
        match (same_recipe.or_else(same_file), &mut self.workbench) {
            (Some(sprite), Some(workbench)) => {
                workbench.sprite = sprite.clone();
                self.reload();
            }
            _ => self.select(&sprites[0]),
        }
    }

    /// Takes in what has been opened, and what the other threads have done.
    fn update(&mut self, ui: &Ui) {
        match (self.chooser.show(ui.ctx()), tabor_ui::dropped(ui.ctx())) {
            (Some(((), path)), _) => self.open(vec![path]),
            (None, dropped) if !dropped.is_empty() => self.open(dropped),
            _ => {}
        }
        if self.project.update(ui.ctx(), &self.export.options()) {
            self.files_changed();
        }
        match self.export.take_result() {
            Some(Ok((told, warnings))) => (self.status_message, self.export_diagnostics) = (Some(Ok(told)), warnings),
            Some(Err(errors)) => (self.status_message, self.export_diagnostics) = (None, errors),
            None => {}
        }
        self.update_workbench(ui);
    }

    fn update_workbench(&mut self, ui: &Ui) {
        let Some(workbench) = &mut self.workbench else { return };
        let options = self.export.options();
        if workbench.update(ui.ctx(), &options, || self.editor.unsaved()) {
            self.tabs.frames_changed();
        }
        // A sprite of one frame may be a sheet that has not been cut.
        let frames =
            workbench.version.as_ref().map(|version| version.draft().pack.frames().filter(|it| !it.is_layer()).count());
        let is_uncut = workbench.fields.sheet.is_none()
            && workbench.version.as_ref().is_some_and(|it| it.draft().found.is_empty());
        self.may_offer_cutting &= frames.is_none() || is_uncut;
        let wants_picture = self.tabs.tab == Tab::Sheet || self.may_offer_cutting && is_uncut;
        let sheet = &mut self.tabs.sheet;
        let file = sheet.file.clone().or_else(|| workbench.sprite.files().next().map(PathBuf::from));
        if let Some(file) = file.filter(|_| workbench.sprite.is_images() && (wants_picture || sheet.is_busy())) {
            let key = workbench.fields.color_key.map(|key| key.0).or(options.colour_key);
            let is_new = sheet.update(ui.ctx(), &file, key);
            if is_new
                && std::mem::take(&mut self.may_offer_cutting)
                && sheet.looks_like_a_sheet()
                && self.tabs.tab == Tab::Animation
            {
                self.tabs.tab = Tab::Sheet;
                self.tabs.side = tabs::Side::Sprite;
                self.status_message = Some(Ok("This looks like a sheet. Check the cells, and cut it.".into()));
            }
        }
    }

    /// Returns the message of a warning that the artist has accepted.
    fn problems(&mut self, ui: &mut Ui) -> Option<String> {
        let mut others = self.project.diagnostics();
        let mut own = Diagnostics::default();
        let mut shows_old_version = others.has_errors() && self.workbench.is_none() && self.project.content.is_some();
        if let Some(workbench) = &self.workbench {
            others.extend(workbench.errors.clone());
            shows_old_version = !workbench.errors.is_empty() && workbench.version.is_some();
            let warnings = workbench.version.iter().flat_map(|version| version.draft().notes.diagnostics());
            (if workbench.sprite.is_editable() { &mut own } else { &mut others }).extend(warnings);
        }
        if self.tabs.tab == Tab::Export {
            let is_new = |it: &&_| !own.iter().chain(others.iter()).any(|other| other == *it);
            let new: Vec<_> = self.export_diagnostics.iter().filter(is_new).cloned().collect();
            others.extend(new);
        }
        problems::show(ui, &others, &own, shows_old_version).map(|warning| warning.message)
    }

    fn art(&mut self, ui: &mut Ui, sprites: &[Sprite], accepted: Option<String>) {
        let Some(workbench) = &self.workbench else { return };
        let version = workbench.version.clone();
        let shown = version.as_ref().map(|version| version.shown());
        let mut clicked = None;
        list_panel().show(ui, |ui| {
            if sprites.len() > 1 {
                let tree = Panel::top("tree")
                    .frame(egui::Frame::NONE)
                    .resizable(true)
                    .default_size(ui.available_height() * 0.58);
                clicked =
                    tree.show(ui, |ui| self.tree.show(ui, sprites, &workbench.sprite, &self.export.options())).inner;
            }
            if let Some(shown) = shown {
                list::show(ui, shown, &mut self.tabs);
            }
        });

        let editor = &mut self.editor;
        let mut edits = Edits {
            editor,
            sprite: &workbench.sprite,
            all: sprites,
            defaults: None,
            has_changed: false,
            refusal: None,
        };
        if let Some(message) = accepted {
            let mut accepted =
                edits.editor.text(workbench.sprite.recipe()).ok().flatten().map_or_else(Vec::new, |text| {
                    RecipeEditor::fields(workbench.sprite.recipe(), &text)
                        .map(|fields| fields.accept)
                        .unwrap_or_default()
                });
            accepted.push(message);
            edits.set("accept", Some(ron_list(accepted.iter().map(|words| quoted(words)))));
        }
        if self.tabs.tab != Tab::Export {
            let editable = Editable { fields: &workbench.fields, edits: &mut edits, defaults: self.defaults.clone() };
            self.tabs.show(ui, shown, Some(editable).filter(|_| workbench.sprite.is_editable()));
        }
        let Edits { has_changed, refusal, .. } = edits;
        if self.tabs.tab == Tab::Export {
            self.export_tab(ui, shown, sprites.len() > 1);
        }
        if has_changed || refusal.is_some() {
            self.status_message = refusal.map(Err);
            self.reload();
            self.update_workbench(ui);
        }
        // A drag is one step, however many values it passes through.
        if !ui.input(|input| input.pointer.any_down()) {
            self.editor.finish();
        }
        if let Some(sprite) = clicked {
            self.status_message = None;
            self.select(sprite);
        }
    }

    fn export_tab(&mut self, ui: &mut Ui, shown: Option<Shown>, has_several: bool) {
        let selected = self.workbench.as_ref().map(|workbench| &workbench.sprite).filter(|_| has_several);
        let now = shown.and_then(|shown| self.tabs.player.advance(ui, shown.pack, false));
        let animation = now.and_then(|now| {
            let animation = now.animation?;
            let name = selected.map_or(&animation.name[..], |sprite| sprite.name_alone(&animation.name));
            let parts = [name, &animation.directions[now.direction].name];
            Some(parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("_"))
                .filter(|it| !it.is_empty())
        });
        let obstacle = self.editor.troubles().next().map(|_| "A recipe is not saved yet");
        let before = format!("{:?}", self.export.options());
        self.export.show(
            ui,
            &ExportSources { all: &self.project.sources, selected, animation, obstacle },
            self.tabs.look,
        );
        if format!("{:?}", self.export.options()) != before {
            if let Some(workbench) = &mut self.workbench {
                *workbench = Workbench::new(workbench.sprite.clone());
            }
            self.reload();
        }
    }

    fn welcome(&self, ui: &mut Ui) {
        match (self.project.is_busy(), self.project.diagnostics().has_errors()) {
            (true, _) => notice(ui, icon::PACKAGE, "Reading…", ""),
            (false, false) => notice(
                ui,
                icon::IMAGES,
                "Drop a folder of art, a sheet or a pack here",
                "Cut it, animate it and export it. It reloads whenever a file changes.",
            ),
            (false, true) => notice(
                ui,
                icon::WARNING,
                "This cannot be opened",
                "The cause is below. It is tried again when the files change.",
            ),
        }
    }
}

impl Window for Inspector {
    fn show(&mut self, ui: &mut Ui) {
        self.update(ui);
        let name = self.project.sources.first().and_then(|source| source.file_name());
        theme::set_title(
            ui.ctx(),
            name.map_or(String::new(), |name| format!("{} - ", name.display())) + "Tabor inspector",
        );
        Panel::top("toolbar").exact_size(36.0).show(ui, |ui| ui.horizontal_centered(|ui| self.toolbar(ui)));
        Panel::bottom("status").exact_size(28.0).show(ui, |ui| ui.horizontal_centered(|ui| self.status(ui)));
        if let Some(outcome) = problems::troubles(ui, &mut self.editor) {
            self.status_message = Some(outcome.map_err(Diagnostics::from));
            self.reload();
        }
        let accepted = self.problems(ui);
        match self.project.content.clone().as_deref() {
            Some(Content::Art(sprites, _)) => self.art(ui, sprites, accepted),
            Some(Content::Pack(open)) => {
                list_panel().show(ui, |ui| list::show(ui, open.shown(), &mut self.tabs));
                if self.tabs.tab == Tab::Export {
                    self.export_tab(ui, Some(open.shown()), false);
                } else {
                    self.tabs.show(ui, Some(open.shown()), None);
                }
            }
            Some(Content::Report(report)) => {
                CentralPanel::default().show(ui, |ui| ScrollArea::both().show(ui, |ui| ui.monospace(report)));
            }
            None => {
                CentralPanel::default().frame(theme::canvas()).show(ui, |ui| self.welcome(ui));
            }
        }
    }
}
