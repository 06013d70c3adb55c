//! Opening, saving and closing, with no work lost on the way.

use std::path::{Path, PathBuf};

use egui::{Context, ViewportCommand};
use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_formats::files::{folder_of, has_ending, write_file};
use tabor_formats::inputs::refuse_to_overwrite;
use tabor_formats::map::{Map, TerrainId};
use tabor_formats::mods::Node;
use tabor_formats::watch::FileWatcher;
use tabor_maps::images::{move_map, relative};
use tabor_maps::{apply_heights, apply_mask, export, with_art_of};
use tabor_modkit::missions::{map_name, mod_around};
use tabor_modkit::recent;
use tabor_ui::theme;

use super::dialogs::Dialog;
use super::{Editor, Ranking};
use crate::art::relocate;
use crate::autosave::RecoveryCopy;
use crate::file::{MapFile, as_source, with_map_ending};
use crate::scenario_file::{ScenarioFile, locate};
use crate::{Document, Paint, Stamp};

/// What is to happen once the present work is saved or given up.
#[derive(Clone)]
pub enum PendingAction {
    Open(PathBuf),
    New(Box<Map>),
    Quit,
}

pub enum FileAction {
    Open,
    SaveAs(Option<PendingAction>),
    Pack,
    Terrain,
    Tileset,
    /// With the path that the map gives for the missing file.
    Find(String),
    Heights,
    Mask,
    Playtest,
    /// With the file's extension.
    Export(&'static str),
}

impl Editor {
    fn is_unsaved(&self) -> bool {
        self.file.saved_version != Some(self.document.version()) || self.document.is_mid_step()
    }

    pub(super) fn fail(&mut self, title: &str, cause: impl Into<Diagnostics>) {
        self.dialog = Some(Dialog::Message(title.into(), cause.into().to_string()));
    }

    pub(super) fn start_with(&mut self, path: Option<PathBuf>) {
        // A mod that has no map yet gets a new one.
        let path = path.map(|path| locate(&path).ok().map(|(map, _)| map).filter(|map| !map.exists()).unwrap_or(path));
        match path {
            Some(path) if !path.exists() && as_source(&path) == path => {
                self.status_message = Some(Ok(format!("{} is a new map.", path.display())));
                self.file.path = Some(path.clone());
                self.file.suggestion = path;
                self.follow_the_map(None);
            }
            Some(path) => self.proceed(PendingAction::Open(path)),
            None => {}
        }
        let any_copy =
            || self.own_recovery_copy().or(self.autosave.recovery_copies().into_iter().next()).map(Dialog::Recover);
        if self.dialog.is_none() {
            self.dialog = any_copy();
        }
        let map = self.document.map();
        self.tool_state.terrain =
            map.terrain_id(6).filter(|id| !map.terrains()[id.index()].from_tiles).unwrap_or_default();
    }

    pub(super) fn choose(&mut self, purpose: FileAction) {
        let near = self.file.suggestion.clone();
        match purpose {
            FileAction::Open => self.chooser.open_file(purpose, "Open a map", Some(&near)),
            FileAction::SaveAs(_) => self.chooser.save_file(purpose, "Save the map", &near),
            FileAction::Pack => self.chooser.open_file(purpose, "Add a sprite pack (.tsp)", Some(&near)),
            FileAction::Terrain => self.chooser.open_file(purpose, "A seamless image of the ground", Some(&near)),
            FileAction::Tileset => self.chooser.open_file(purpose, "An image of tiles, or Tiled's .tsx", Some(&near)),
            FileAction::Find(ref path) => {
                let title = format!("Where is {}?", path.rsplit('/').next().unwrap_or_default());
                self.chooser.open_file(purpose, &title, Some(&near))
            }
            FileAction::Heights => {
                self.chooser.open_file(purpose, "An image of heights: white is highest", Some(&near))
            }
            FileAction::Mask => self.chooser.open_file(purpose, "An image whose dark pixels block", Some(&near)),
            FileAction::Playtest => self.chooser.open_file(purpose, "A report of tabor playtest (.json)", Some(&near)),
            FileAction::Export(extension) => {
                self.chooser.save_file(purpose, "Export", &near.with_extension("").with_extension(extension))
            }
        }
    }

    pub(super) fn chosen(&mut self, purpose: FileAction, path: PathBuf) {
        let mut map = self.document.map().clone();
        let outcome = match purpose {
            FileAction::Open => return self.ask_first(PendingAction::Open(path)),
            FileAction::SaveAs(next) => return self.save_as(&path, next),
            FileAction::Playtest => {
                return self.show_playtest(&path).unwrap_or_else(|errors| self.fail("That did not work", errors));
            }
            FileAction::Terrain => return self.add_terrain(&[path]),
            FileAction::Tileset => return self.open_tileset(&path),
            FileAction::Export(_) => return self.export(&path, false),
            FileAction::Find(missing) => relocate(&mut map, &self.file.suggestion, &self.library, &missing, &path),
            FileAction::Heights => apply_heights(&mut map, &path),
            FileAction::Mask => apply_mask(&mut map, &path),
            FileAction::Pack => {
                map.packs.push(relative(&path, folder_of(&self.file.suggestion)));
                map.packs.dedup();
                with_art_of(&map, &self.file.suggestion, &self.bundled).1.pop().map_or(Ok(()), Err)
            }
        };
        match outcome {
            Ok(()) => {
                self.replace_map(map);
                self.status_message = Some(Ok(format!("Done: {}", path.display())));
            }
            Err(cause) => self.fail("That did not work", cause),
        }
    }

    /// Asks first if a Tiled map would lose anything, unless that `is_agreed`.
    pub(super) fn export(&mut self, path: &Path, is_agreed: bool) {
        let written = export(self.document.map(), &self.file.suggestion, &self.library, path).and_then(|export| {
            export.files.iter().try_for_each(|(path, _)| refuse_to_overwrite(path))?;
            if !is_agreed && !export.losses.is_empty() {
                self.dialog = Some(Dialog::Loses(path.into(), export.losses, FileAction::Export("tmx")));
                return Ok(());
            }
            export.files.iter().try_for_each(|(path, bytes)| write_file(path, bytes))?;
            self.status_message = Some(Ok(format!("Done: {}", path.display())));
            Ok(())
        });
        written.unwrap_or_else(|cause| self.fail("That did not work", cause));
    }

    /// As one step that can be undone.
    pub(super) fn replace_map(&mut self, map: Map) {
        self.tool_state.cancel(&mut self.document);
        self.document.replace_map(map);
        self.load_art(true);
    }

    pub(super) fn ask_first(&mut self, next: PendingAction) {
        if self.is_unsaved() { self.dialog = Some(Dialog::Unsaved(next)) } else { self.proceed(next) }
    }

    /// Whatever is unsaved is given up, unless what comes next fails.
    pub(super) fn proceed(&mut self, next: PendingAction) {
        let mut scenario = None;
        let opened = match next {
            PendingAction::Quit => {
                self.is_closing = true;
                return self.autosave.discard();
            }
            PendingAction::New(map) => Ok((MapFile::unsaved("untitled".as_ref()), *map, Diagnostics::default())),
            PendingAction::Open(path) => locate(&path).map_err(Diagnostics::from).and_then(|(map, own)| {
                scenario = own;
                MapFile::open(&map).inspect(|_| recent::add(&self.home, &map))
            }),
        };
        match opened.and_then(|(file, map, warnings)| Ok((file, Document::new(map)?, warnings))) {
            Ok((file, document, warnings)) => {
                self.adopt(file, document);
                self.notes = warnings;
                self.follow_the_map(scenario);
                self.dialog = self.own_recovery_copy().map(Dialog::Recover);
            }
            Err(cause) => self.fail("The map cannot be opened", cause),
        }
    }

    /// Work on this very file that a crash left behind.
    fn own_recovery_copy(&self) -> Option<RecoveryCopy> {
        let own = std::path::absolute(self.file.path.as_ref()?).ok()?;
        self.autosave.recovery_copies().into_iter().find(|copy| copy.original.as_ref() == Some(&own))
    }

    fn adopt(&mut self, file: MapFile, document: Document) {
        self.tool_state.cancel(&mut self.document);
        self.autosave.discard();
        self.tool_state.probe = None;
        self.tool_state.threat = None;
        self.tool_state.terrain = TerrainId::default();
        self.ranking = Ranking::default();
        self.playtest = None;
        self.playtest_job = None;
        self.scenario_file = None;
        self.file = file;
        self.document = document;
        self.notes = Diagnostics::default();
        let art = self.document.map().tiles.as_ref();
        let first_tile =
            art.filter(|art| art.grid.hides_terrain).and_then(|art| art.tilesets.first()).map(|set| set.first);
        self.tool_state.paint = first_tile.map_or(Paint::Terrain, |tile| Paint::Stamp(Stamp::of(tile)));
        self.tool_state.layer = art.and_then(|art| art.layers.iter().position(|layer| layer.has_tiles())).unwrap_or(0);
        self.canvas.fit();
        self.load_art(true);
    }

    /// The recovered work is a step on top of the saved map, so Undo shows the difference.
    pub(super) fn recover(&mut self, copy: &RecoveryCopy) {
        let saved = copy.original.as_deref().and_then(|path| MapFile::open(path).ok());
        let recovered = copy.load().and_then(|map| {
            let unsaved = || {
                let mut file = MapFile::unsaved(copy.original.as_deref().unwrap_or("untitled".as_ref()));
                file.path = copy.original.clone();
                (file, map.clone(), Diagnostics::default())
            };
            let (mut file, saved, _) = saved.unwrap_or_else(unsaved);
            // If the file has changed since the crash, saving asks first.
            file.base = copy.base;
            self.adopt(file, Document::new(saved)?);
            let (scenario, text) = copy.scenario().unzip();
            self.follow_the_map(scenario.clone());
            self.replace_map(map);
            if let (Some(path), Some(text)) = (scenario, text.flatten()) {
                self.scenario_file.as_ref().ok_or_else(|| Diagnostic::at(&path, "the scenario cannot be opened"))?;
                self.document.change_scenario(text);
                self.document.finish_step();
            }
            self.autosave.start(&self.document, &self.file, self.scenario_file.as_ref());
            Ok(self.autosave.finish()?)
        });
        match recovered {
            Ok(()) => copy.discard(),
            Err(cause) => self.fail("Recovering did not work", cause),
        }
    }

    /// The other program's version is a step, so Undo brings one's own back.
    pub(super) fn reload(&mut self) {
        match self.file.path.as_deref().map(MapFile::open) {
            Some(Ok((file, map, _))) => {
                self.replace_map(map);
                self.file = file;
                let is_whole = self.scenario_file.as_ref().is_none_or(|own| own.text == self.document.scenario());
                self.file.saved_version = is_whole.then_some(self.document.version());
            }
            Some(Err(cause)) => self.fail("The changed file cannot be opened", cause),
            None => {}
        }
    }

    pub(super) fn save(&mut self, next: Option<PendingAction>) {
        match self.file.path.clone() {
            Some(path) if self.file.has_changed() => self.dialog = Some(Dialog::Overwrite(path, next)),
            Some(_)
                if let Some(own) = self
                    .scenario_file
                    .as_ref()
                    .filter(|own| own.has_changed() && own.text != self.document.scenario()) =>
            {
                self.dialog = Some(Dialog::OverwriteScenario(own.path.clone(), next));
            }
            Some(path) => self.save_to(&path, next),
            None => self.choose(FileAction::SaveAs(next)),
        }
    }

    fn save_as(&mut self, typed: &Path, next: Option<PendingAction>) {
        let path = with_map_ending(typed);
        let is_other_tmx = has_ending(&path, "tmx") && self.file.path.as_ref() != Some(&path);
        let losses =
            is_other_tmx.then(|| export(self.document.map(), &self.file.suggestion, &self.library, &path).ok());
        if let Some(losses) = losses.flatten().map(|export| export.losses).filter(|losses| !losses.is_empty()) {
            self.dialog = Some(Dialog::Loses(path, losses, FileAction::SaveAs(next)));
        // The dialog has asked only about the name as it was typed.
        } else if path != typed && path.exists() {
            self.dialog = Some(Dialog::Overwrite(path, next));
        } else {
            self.save_to(&path, next);
        }
    }

    pub(super) fn save_to(&mut self, path: &Path, next: Option<PendingAction>) {
        if self.tool_state.pasting.is_some() {
            self.tool_state.cancel(&mut self.document);
        }
        let mut map = self.document.map().clone();
        move_map(&mut map, &self.file.suggestion, path);
        let has_moved = map != *self.document.map();
        self.document.replace_map(map);
        let is_same_mod = mod_around(path) == self.project.as_ref().and_then(|project| project.folder.clone());
        let is_new_place = self.file.path.as_deref() != Some(path) || !path.exists();
        match self
            .file
            .save(self.document.map(), &self.library, self.document.version(), path)
            .and_then(|()| self.save_scenario(is_same_mod))
        {
            Ok(()) => {
                if is_new_place {
                    self.follow_the_map(
                        self.scenario_file.as_ref().filter(|_| is_same_mod).map(|own| own.path.clone()),
                    );
                }
                recent::add(&self.home, path);
                self.status_message = Some(Ok(format!("Saved {}", path.display())));
                if let Some(next) = next {
                    self.proceed(next);
                }
            }
            Err(cause) => {
                if has_moved {
                    self.document.undo();
                }
                let text = format!("{cause}\n\nYour work is still here. Try File, Save as.");
                self.dialog = Some(Dialog::Message("The map was not saved".into(), text));
            }
        }
    }

    /// After the map. If that has got another name in the same mod, the scenario follows it.
    fn save_scenario(&mut self, is_same_mod: bool) -> Result<(), Diagnostic> {
        let Some(file) = &mut self.scenario_file else { return Ok(()) };
        if let Some(name) = self.file.path.as_deref().and_then(map_name).filter(|_| is_same_mod)
            && let Ok(scenario) = Node::parse(&file.path, "", self.document.scenario().as_bytes())
            && scenario.field("map").and_then(Node::as_text).as_ref() != Some(&name)
        {
            self.document.change_scenario(scenario.with("map", Node::text(&name)).to_ron());
            self.document.finish_step();
        }
        self.file.saved_version = None;
        file.save(self.document.scenario())?;
        self.file.saved_version = Some(self.document.version());
        Ok(())
    }

    /// What another program has saved is taken as a step, unless there are unsaved changes to the scenario.
    pub(super) fn take_changed_scenario(&mut self) {
        let is_stale = |own: &&ScenarioFile| own.text == self.document.scenario() && own.has_changed();
        if let Some(Ok(file)) = self.scenario_file.as_ref().filter(is_stale).map(|own| ScenarioFile::open(&own.path)) {
            let was_saved = !self.is_unsaved();
            self.document.change_scenario(file.text.clone());
            self.document.finish_step();
            self.scenario_file = Some(file);
            self.file.saved_version = was_saved.then_some(self.document.version());
        }
    }

    /// Once a frame: dialogs, drops, the close button, changes from outside, the autosave and the title.
    pub(super) fn update_files(&mut self, context: &Context) {
        if let Some((purpose, path)) = self.chooser.show(context) {
            self.chosen(purpose, path);
        }
        self.take_dropped(tabor_ui::dropped(context));
        if context.input(|input| input.viewport().close_requested()) && !self.is_closing {
            self.ask_first(PendingAction::Quit);
            if !self.is_closing {
                context.send_viewport_cmd(ViewportCommand::CancelClose);
            }
        }
        if self.is_closing {
            return context.send_viewport_cmd(ViewportCommand::Close);
        }
        self.check_outside_changes(context);
        if context.input(|input| input.events.contains(&egui::Event::WindowFocused(true))) {
            self.take_changed_scenario();
        }
        self.update_autosave(context);
        let name = self.file.suggestion.file_name().unwrap_or_default().display();
        theme::set_title(context, format!("{}{name} - Tabor editor", if self.is_unsaved() { "*" } else { "" }));
    }

    fn check_outside_changes(&mut self, context: &Context) {
        if self.watch.as_ref().map(|(path, _)| path) != self.file.path.as_ref() {
            self.watch = self.file.path.clone().map(|path| {
                let name = path.file_name().map(ToOwned::to_owned);
                let matters = move |changed: &Path| changed.file_name() == name.as_deref();
                let context = context.clone();
                let watch = FileWatcher::new(std::slice::from_ref(&path), matters, move |delay| {
                    context.request_repaint_after(delay)
                });
                (path, watch.ok())
            });
        }
        let watch = self.watch.as_ref().and_then(|(_, watch)| watch.as_ref());
        if self.dialog.is_none()
            && !self.tool_state.is_down()
            && watch.is_some_and(FileWatcher::take_change)
            && self.file.take_outside_change()
        {
            self.dialog = Some(Dialog::ChangedOutside);
        }
    }

    /// A copy is written after every step, unless one is being written.
    fn update_autosave(&mut self, context: &Context) {
        if self.autosave.is_writing() {
            return context.request_repaint_after_secs(0.1);
        }
        self.status_message = self.autosave.finish().err().map(Err).or(self.status_message.take());
        if !self.is_unsaved() {
            self.autosave.discard();
        } else if self.autosave.version != Some(self.document.version()) && !self.document.is_mid_step() {
            self.autosave.start(&self.document, &self.file, self.scenario_file.as_ref());
        }
    }
}
