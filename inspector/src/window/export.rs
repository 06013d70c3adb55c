//! The Export tab: what to write and where, the atlas's pages beforehand, and the command that does the same.

use std::path::{Path, PathBuf};

use egui::{Button, CentralPanel, Panel, RichText, ScrollArea, Ui, vec2};
use image::RgbaImage;
use tabor_formats::diagnostic::Diagnostics;
use tabor_formats::files::folder_of;
use tabor_formats::units::ByteSize;
use tabor_packer::Options;
use tabor_packer::editing::Sprite;
use tabor_ui::{FileChooser, icon, theme};

use super::export_settings;
use super::job::{Job, JobResult};
use super::look::ViewOptions;
use super::picture::PictureView;
use super::widgets::{small_button, text};
use crate::{ExportJob, ExportKind};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Extent {
    #[default]
    Selected,
    Together,
    Each,
}

/// What the window has open.
pub struct ExportSources<'a> {
    pub all: &'a [PathBuf],
    /// The selected sprite, if there are several.
    pub selected: Option<&'a Sprite>,
    /// The animation on show, as the selected sprite alone would call it, with its direction.
    pub animation: Option<String>,
    /// Why nothing can be exported now.
    pub obstacle: Option<&'a str>,
}

#[derive(Default)]
pub struct ExportTab {
    job: ExportJob,
    extent: Extent,
    films_all: bool,
    /// The output that the user chose, and the one that was suggested then.
    chosen_output: Option<(PathBuf, PathBuf)>,
    chooser: FileChooser<()>,
    exporting: Job<(String, Diagnostics)>,
    /// The command that the pages are for, or are being made for.
    previewed: Option<String>,
    previewing: Job<Vec<RgbaImage>>,
    pages: Option<JobResult<Vec<RgbaImage>>>,
    page: usize,
    view: Option<PictureView>,
}

impl ExportTab {
    pub fn new(options: Options) -> Self {
        Self { job: ExportJob { options, ..ExportJob::default() }, ..Self::default() }
    }

    /// How the art is read and packed. Its scale is for exports alone, since recipes count in the art's own pixels.
    pub fn options(&self) -> Options {
        let mut options = self.job.options.clone();
        options.scale = None;
        options
    }

    pub fn is_busy(&self) -> bool {
        self.exporting.is_running() || self.previewing.is_running()
    }

    pub fn progress(&self) -> Option<String> {
        self.exporting.progress("Exporting")
    }

    pub fn art_changed(&mut self) {
        self.previewed = None;
    }

    /// What an export came to, once it is done.
    pub fn take_result(&mut self) -> Option<JobResult<(String, Diagnostics)>> {
        self.exporting.take()
    }

    /// A pack goes beside the art. The others go into a folder, where they cannot be taken for art.
    fn suggested_output(&self, sources: &ExportSources) -> PathBuf {
        let top = sources.all.first().map_or(Path::new(""), PathBuf::as_path);
        let top_name = top.file_name().unwrap_or_default().to_string_lossy();
        let of_sprite =
            sources.selected.filter(|_| self.extent == Extent::Selected).and_then(|it| it.name.rsplit('/').next());
        let name = of_sprite
            .unwrap_or_else(|| if top.is_dir() { &top_name } else { top_name.split('.').next().unwrap_or_default() });
        let file = format!("{name}.{}", self.job.extension());
        let beside = folder_of(top).join(&file);
        match self.job.kind {
            _ if self.job.each => folder_of(top).join("export"),
            ExportKind::Pack if beside != top => beside,
            _ => folder_of(top).join("export").join(file),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, sources: &ExportSources, look: ViewOptions) {
        Panel::right("export").exact_size(super::PANEL_WIDTH).resizable(false).show(ui, |ui| {
            Panel::bottom("output").frame(egui::Frame::NONE).show(ui, |ui| self.output(ui, sources));
            ScrollArea::vertical().show(ui, |ui| self.settings(ui, sources));
        });
        Panel::bottom("command").show(ui, |ui| {
            let command = self.job.command();
            ui.add_space(4.0);
            ui.horizontal(|ui| {
                if small_button(ui, icon::COPY, "Copy the command").clicked() {
                    ui.ctx().copy_text(command.clone());
                }
                ui.add(egui::Label::new(RichText::new(command).monospace()).wrap().selectable(true));
            });
            ui.add_space(4.0);
        });
        CentralPanel::default().frame(theme::canvas()).show(ui, |ui| self.preview(ui, sources, look));
    }

    fn settings(&mut self, ui: &mut Ui, sources: &ExportSources) {
        theme::section(ui, "Export");
        ui.horizontal(|ui| {
            for (kind, name) in [(ExportKind::Pack, "Pack"), (ExportKind::Atlas, "Atlas"), (ExportKind::Film, "GIF")] {
                ui.selectable_value(&mut self.job.kind, kind, name);
            }
        });
        if self.job.kind == ExportKind::Film {
            self.extent = Extent::Selected;
        } else if sources.selected.is_some() {
            ui.radio_value(&mut self.extent, Extent::Selected, "The selected sprite");
            ui.radio_value(&mut self.extent, Extent::Together, "All sprites together");
            if sources.all.iter().all(|source| source.is_dir()) {
                ui.radio_value(&mut self.extent, Extent::Each, "One for each folder or file");
            }
        }
        match self.job.kind {
            ExportKind::Pack => export_settings::pack(ui, &mut self.job),
            ExportKind::Atlas => export_settings::atlas(ui, &mut self.job),
            ExportKind::Film => {
                export_settings::film(ui, &mut self.job, sources.animation.as_deref(), &mut self.films_all)
            }
        }
        export_settings::pixels(ui, &mut self.job.options);
        self.complete(sources);
    }

    /// Fills in what follows from the settings.
    fn complete(&mut self, sources: &ExportSources) {
        let selected = sources.selected.filter(|_| self.extent == Extent::Selected);
        self.job.sources = selected.map_or_else(|| sources.all.to_vec(), Sprite::sources);
        self.job.each = sources.selected.is_some() && self.extent == Extent::Each;
        self.job.film.animation = sources.animation.clone().filter(|_| !self.films_all);
        let suggested = self.suggested_output(sources);
        // When the suggestion changes, only the chosen folder still holds.
        self.job.output = match &self.chosen_output {
            Some((chosen, then)) if *then == suggested => chosen.clone(),
            Some((chosen, then)) if then.extension().is_none() => {
                chosen.join(suggested.file_name().unwrap_or_default())
            }
            Some((chosen, _)) if self.job.each => folder_of(chosen).into(),
            Some((chosen, _)) => chosen.with_file_name(suggested.file_name().unwrap_or_default()),
            None => suggested,
        };
    }

    fn output(&mut self, ui: &mut Ui, sources: &ExportSources) {
        self.complete(sources);
        theme::section(ui, if self.job.each { "Into the folder" } else { "To the file" });
        let mut chosen = self.chooser.show(ui.ctx()).map(|((), path)| path);
        ui.horizontal(|ui| {
            let top = folder_of(sources.all.first().map_or(Path::new(""), PathBuf::as_path));
            let shown = self.job.output.strip_prefix(top).unwrap_or(&self.job.output).to_string_lossy();
            chosen = chosen
                .take()
                .or(text(ui, "Output", &shown, "", ui.available_width() - 44.0).map(|typed| top.join(typed)));
            if small_button(ui, icon::FOLDER_OPEN, "Choose where").clicked() {
                let existing = self.job.output.ancestors().skip(1).find(|folder| folder.is_dir()).unwrap_or(top);
                let near = existing.join(self.job.output.file_name().unwrap_or_default());
                if self.job.each {
                    self.chooser.open_folder((), "Export into", Some(&near));
                } else {
                    self.chooser.save_file((), "Export to", &near);
                }
            }
        });
        if let Some(mut path) = chosen {
            if !self.job.each && !tabor_formats::files::has_ending(&path, self.job.extension()) {
                path.as_mut_os_string().push(format!(".{}", self.job.extension()));
            }
            self.chosen_output = Some((path, self.suggested_output(sources)));
            self.complete(sources);
        }

        let replaces = !self.job.each && self.job.output.is_file();
        let title = format!("{} {}", icon::EXPORT, if replaces { "Export and replace" } else { "Export now" });
        let button = Button::new(title).selected(true).min_size(vec2(ui.available_width(), 30.0));
        let button = ui.add_enabled(sources.obstacle.is_none() && !self.exporting.is_running(), button);
        if button.on_disabled_hover_text(sources.obstacle.unwrap_or("It is being exported")).clicked() {
            let job = self.job.clone();
            self.exporting.start(ui.ctx(), move |progress| job.run(progress));
        }
        ui.add_space(8.0);
    }

    fn preview(&mut self, ui: &mut Ui, sources: &ExportSources, look: ViewOptions) {
        if let Some(pages) = self.previewing.take() {
            self.pages = Some(pages);
            self.view = None;
        }
        if self.job.kind != ExportKind::Atlas {
            let (symbol, about) = match self.job.kind {
                ExportKind::Pack => (
                    icon::PACKAGE,
                    "A pack is the smallest form. Tabor's engine and its Rust, C and web libraries read it.",
                ),
                _ => (icon::FILM_STRIP, "An animated picture, to show to people."),
            };
            return super::notice(ui, symbol, "", about);
        }
        // Of one atlas for each sprite, the selected sprite's is shown.
        let mut job = self.job.clone();
        if let Some(sprite) = sources.selected.filter(|_| job.each) {
            job.sources = sprite.sources();
            job.output = job.output.join(format!("preview.{}", job.extension()));
        }
        if self.previewed.as_ref() != Some(&job.command()) && !self.previewing.is_running() {
            self.previewed = Some(job.command());
            self.previewing.start(ui.ctx(), move |progress| Ok(job.export().preview(progress)?));
        }
        match &self.pages {
            None => super::notice(ui, icon::SQUARES_FOUR, "Laying out…", ""),
            Some(Err(errors)) => super::notice(ui, icon::WARNING, "These settings give no atlas", &errors.to_string()),
            Some(Ok(pages)) => {
                let before = self.page;
                self.page = self.page.min(pages.len().saturating_sub(1));
                Panel::top("pages")
                    .show(ui, |ui| page_buttons(ui, pages, &mut self.page, self.previewing.is_running()));
                if let Some(page) = pages.get(self.page).filter(|_| self.view.is_none() || self.page != before) {
                    self.view = Some(PictureView::new(ui.ctx(), page, None));
                }
                if let Some(view) = &mut self.view {
                    view.show(ui, ViewOptions { background: None, ..look });
                }
            }
        }
    }
}

fn page_buttons(ui: &mut Ui, pages: &[RgbaImage], shown: &mut usize, is_stale: bool) {
    ui.horizontal(|ui| {
        ui.set_min_height(30.0);
        let Some(page) = pages.get(*shown) else { return };
        let title = format!("Page {} of {}, {}×{}", *shown + 1, pages.len(), page.width(), page.height());
        if pages.len() > 1 {
            if small_button(ui, icon::CARET_LEFT, "Previous page").clicked() {
                *shown = (*shown + pages.len() - 1) % pages.len();
            }
            if small_button(ui, icon::CARET_RIGHT, "Next page").clicked() {
                *shown = (*shown + 1) % pages.len();
            }
        }
        ui.label(title);
        ui.weak(format!("{} of texture memory in all", ByteSize(pages.iter().map(|page| page.len() as u64).sum())));
        if is_stale {
            ui.spinner();
        }
    });
}
