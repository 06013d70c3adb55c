//! Lays out the tabs that look at the frames, and edit the sprite.

use std::path::PathBuf;

use egui::{CentralPanel, ComboBox, Panel, ScrollArea, Ui};
use tabor_formats::pack::Frame;
use tabor_packer::editing::{RecipeEditor, RecipeFields};
use tabor_ui::{Sprites, icon, theme};

use super::edits::Edits;
use super::look::ViewOptions;
use super::player::{AnimationPlayer, CurrentFrame};
use super::selection::{FrameSelection, Next};
use super::sheet::SheetView;
use super::shown::Shown;
use super::source_text::TextTab;
use super::stage::{Placed, Preview};
use super::{PANEL_WIDTH, bytes, cutting, facing, grid, list, notice, settings, timeline};

const TEXTURE_SIDE: usize = 2048;
/// The list of a sprite's files to look at is cut off here.
const MAX_FILES_LISTED: usize = 200;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Tab {
    Sheet,
    #[default]
    Animation,
    Frames,
    Bytes,
    Text,
    Export,
}

/// What the panel on the right shows.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Side {
    #[default]
    Sprite,
    Defaults,
    View,
}

/// The state of the tabs for one sprite or pack.
pub struct Tabs {
    pub tab: Tab,
    pub side: Side,
    pub look: ViewOptions,
    pub player: AnimationPlayer,
    pub filter: String,
    pub sheet: SheetView,
    stage: Preview,
    selection: FrameSelection,
    text: TextTab,
    textures: Sprites,
    /// For the compressed pack's frames, whose numbers differ from the draft's.
    packed_textures: Sprites,
}

/// What changing a sprite takes.
pub struct Editable<'a, 'b> {
    pub fields: &'a RecipeFields,
    pub edits: &'a mut Edits<'b>,
    /// Where the defaults of all sprites are or would be, if a folder of several is open.
    pub defaults: Option<PathBuf>,
}

impl Tabs {
    pub fn new(look: ViewOptions) -> Self {
        Self {
            tab: Tab::default(),
            side: Side::default(),
            look,
            player: AnimationPlayer::default(),
            filter: String::new(),
            sheet: SheetView::default(),
            stage: Preview::default(),
            selection: FrameSelection::default(),
            text: TextTab::default(),
            textures: Sprites::new(TEXTURE_SIDE),
            packed_textures: Sprites::new(TEXTURE_SIDE),
        }
    }

    /// For another sprite. How it is looked at stays.
    pub fn start_anew(&mut self) {
        self.frames_changed();
        self.player = AnimationPlayer::default();
        self.filter.clear();
        self.sheet = SheetView::default();
        self.stage = Preview::default();
        self.selection = FrameSelection::default();
        self.text = TextTab::default();
    }

    pub fn frames_changed(&mut self) {
        self.textures.clear();
        self.packed_textures.clear();
        self.stage.forget_pack();
    }

    /// `shown` is nothing while the sprite has no frames that can be read.
    pub fn show(&mut self, ui: &mut Ui, shown: Option<Shown>, mut editable: Option<Editable>) {
        let now = shown.and_then(|shown| self.player.advance(ui, shown.pack, self.tab == Tab::Animation));
        if self.tab != Tab::Bytes {
            Panel::right("side").exact_size(PANEL_WIDTH).resizable(false).show(ui, |ui| {
                self.side_panel(ui, shown, now.as_ref(), editable.as_mut());
            });
        }
        let picked = match (self.tab, shown.zip(now), editable) {
            (Tab::Sheet, _, Some(Editable { fields, edits, .. })) => {
                CentralPanel::default()
                    .frame(theme::canvas())
                    .show(ui, |ui| self.sheet.show(ui, fields, self.look, edits));
                None
            }
            (Tab::Text, _, Some(Editable { edits, .. })) => {
                let path = edits.defaults.clone().unwrap_or_else(|| edits.sprite.recipe().into());
                CentralPanel::default().show(ui, |ui| ui.push_id(&path, |ui| self.text.show(ui, &path, edits)));
                None
            }
            (_, None, _) => {
                CentralPanel::default()
                    .frame(theme::canvas())
                    .show(ui, |ui| notice(ui, icon::IMAGES, "No frames to show yet", ""));
                None
            }
            (Tab::Frames, Some((shown, now)), editable) => self.frames(ui, shown, &now, editable),
            (Tab::Bytes, Some((shown, _)), _) => {
                let panel = CentralPanel::default().show(ui, |ui| match shown.packed {
                    Some(packed) => bytes::show(ui, packed, &mut self.packed_textures),
                    None => {
                        notice(ui, icon::PACKAGE, "Packing…", "");
                        None
                    }
                });
                panel.inner
            }
            (_, Some((shown, now)), editable) => {
                self.animation(ui, shown, &now, editable);
                None
            }
        };
        if let Some((frame, shown)) = picked.zip(shown) {
            self.player.go_to_frame(shown.pack, frame);
            self.tab = Tab::Animation;
        }
    }

    fn animation(&mut self, ui: &mut Ui, shown: Shown, now: &CurrentFrame, editable: Option<Editable>) {
        let mut editing = shown.draft.zip(editable.map(|editable| editable.edits));
        // What is done here is always for the sprite itself.
        if let Some((_, edits)) = &mut editing {
            edits.defaults = None;
        }
        Panel::bottom("player").show(ui, |ui| {
            self.player.controls(ui, now);
            if let Some((draft, edits)) = &mut editing {
                timeline::show(ui, draft, now, &mut self.player, edits);
            }
        });
        let stage = CentralPanel::default().frame(theme::canvas());
        let placed = stage.show(ui, |ui| self.stage.show(ui, shown, now, self.look, &mut self.textures)).inner;
        if let Some((placed, (draft, edits))) = placed.zip(editing) {
            let spot = self.stage.markers.spot(now);
            edits.change(|recipe| match placed {
                Placed::Pivot(pivot) => draft.set_pivot(recipe, spot, pivot),
                Placed::Marker(marker) => draft.set_marker(recipe, spot, &marker),
            });
            if edits.refusal.is_some() {
                self.stage.cancel_drag();
            }
        }
    }

    /// Returns the frame to go to.
    fn frames(&mut self, ui: &mut Ui, shown: Shown, now: &CurrentFrame, editable: Option<Editable>) -> Option<usize> {
        let Some((draft, Editable { edits, .. })) = shown.draft.zip(editable) else {
            let frames: Vec<Frame> =
                shown.pack.frames().filter(|frame| list::matches(frame.name(), &self.filter)).collect();
            return CentralPanel::default()
                .show(ui, |ui| grid::show(ui, &frames, &[], self.look, &mut self.textures))
                .inner;
        };
        edits.defaults = None;
        let view = (&self.filter[..], self.look, &mut self.textures);
        match self.selection.show(ui, (draft, now.animation), view, &mut self.player, edits)? {
            Next::Frame(frame) => Some(frame),
            Next::Animation => {
                self.tab = Tab::Animation;
                None
            }
        }
    }

    fn side_panel(
        &mut self,
        ui: &mut Ui,
        shown: Option<Shown>,
        now: Option<&CurrentFrame>,
        editable: Option<&mut Editable>,
    ) {
        if let Some(editable) = &editable {
            ui.add_space(6.0);
            ui.horizontal(|ui| {
                ui.selectable_value(&mut self.side, Side::Sprite, "This sprite");
                if editable.defaults.is_some() {
                    let defaults = ui.selectable_value(&mut self.side, Side::Defaults, "Defaults");
                    defaults.on_hover_text("What all sprites get, unless they say otherwise");
                }
                ui.selectable_value(&mut self.side, Side::View, "View");
            });
            ui.separator();
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match editable.filter(|_| self.side != Side::View) {
            Some(editable) => self.recipe_panel(ui, shown, now, editable),
            None => {
                if let Some((shown, now)) = shown.zip(now) {
                    self.look.show(ui, shown, now.frame, self.tab == Tab::Animation);
                }
            }
        });
    }

    fn recipe_panel(&mut self, ui: &mut Ui, shown: Option<Shown>, now: Option<&CurrentFrame>, editable: &mut Editable) {
        let Editable { fields, edits, defaults } = editable;
        edits.defaults = defaults.clone().filter(|_| self.side == Side::Defaults);
        let of_defaults = edits.defaults.clone().map(|path| {
            let text = edits.editor.text(&path).ok().flatten().unwrap_or_default();
            RecipeEditor::fields(&path, &text).unwrap_or_default()
        });
        let own_draft = shown.and_then(|shown| shown.draft).filter(|_| of_defaults.is_none());
        let fields = of_defaults.as_ref().unwrap_or(fields);

        if self.tab == Tab::Sheet {
            self.choose_file(ui, edits);
            cutting::show(ui, &mut self.sheet, fields, edits);
        }
        let on_stage = own_draft.zip(now).filter(|_| self.tab == Tab::Animation);
        if let Some((draft, now)) = on_stage {
            self.stage.markers.panel(ui, draft, now, edits);
        }
        if let Some(draft) = own_draft.filter(|_| self.tab == Tab::Sheet) {
            facing::show(ui, draft, fields, edits);
        }
        if edits.sprite.is_images() {
            settings::colours(ui, fields, &mut self.sheet.pick, edits);
            if self.sheet.pick.is_some() {
                self.tab = Tab::Sheet;
            }
        }
        settings::sprite(ui, fields, edits);
        if let Some((draft, now)) = on_stage {
            egui::CollapsingHeader::new("Directions").show(ui, |ui| facing::show(ui, draft, fields, edits));
            settings::one_frame(ui, draft, now.frame, edits);
        }
    }

    fn choose_file(&mut self, ui: &mut Ui, edits: &Edits) {
        let files: Vec<_> = edits.sprite.files().take(MAX_FILES_LISTED).collect();
        if files.len() < 2 {
            return;
        }
        let folder = tabor_formats::files::folder_of(edits.sprite.recipe());
        let name = |file: &std::path::Path| file.strip_prefix(folder).unwrap_or(file).display().to_string();
        let current = self.sheet.file.clone().unwrap_or_else(|| files[0].into());
        ComboBox::from_id_salt("file")
            .selected_text(name(&current))
            .width(ui.available_width() - 8.0)
            .truncate()
            .show_ui(ui, |ui| {
                for file in files {
                    if ui.selectable_label(file == current, name(file)).clicked() {
                        self.sheet.file = Some(file.into());
                    }
                }
            });
    }
}
