//! What the artist's window exports, and the command that does the same.

use std::path::Path;

use tabor_formats::diagnostic::Diagnostics;
use tabor_formats::pack::Profile;
use tabor_formats::units::{ByteSize, Count};
use tabor_formats::values::Colour;
use tabor_packer::export::{EachExport, Export, read_sources};
use tabor_packer::{AtlasFormat, AtlasOptions, FilmFormat, FilmOptions, Options, Progress, ScaleFilter, film};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ExportKind {
    #[default]
    Pack,
    Atlas,
    Film,
}

/// Only the settings of its kind count.
#[derive(Clone, Debug, Default)]
pub struct ExportJob {
    pub kind: ExportKind,
    pub sources: Vec<std::path::PathBuf>,
    pub output: std::path::PathBuf,
    /// One output for each sprite, in the folder `output`.
    pub each: bool,
    pub webp: bool,
    pub options: Options,
    pub atlas: AtlasOptions,
    pub film: FilmOptions,
}

/// The words of a command.
struct Words(Vec<String>);

impl Words {
    fn switch(&mut self, flag: &str, is_on: bool) {
        if is_on {
            self.0.push(flag.into());
        }
    }

    fn value(&mut self, flag: &str, value: Option<impl ToString>) {
        match value.map(|value| value.to_string()) {
            Some(value) if value.starts_with('-') => self.0.push(format!("{flag}={value}")),
            Some(value) => self.0.extend([flag.into(), value]),
            None => {}
        }
    }

    fn unless_default<T: PartialEq + ToString>(&mut self, flag: &str, value: T, default: T) {
        self.value(flag, Some(value).filter(|value| *value != default));
    }
}

/// As it is reached from the current folder, if it lies in that.
fn as_typed(path: &Path) -> String {
    let current = std::env::current_dir().unwrap_or_default();
    let text = path.strip_prefix(current).unwrap_or(path).to_string_lossy();
    if text.is_empty() || text.starts_with('-') { format!("./{text}") } else { text.into_owned() }
}

impl ExportJob {
    /// What its outputs' names end in.
    pub fn extension(&self) -> &'static str {
        match self.kind {
            ExportKind::Pack => "tsp",
            ExportKind::Atlas if self.webp => "webp",
            ExportKind::Film if self.film.format == FilmFormat::Gif => "gif",
            _ => "png",
        }
    }

    pub fn export(&self) -> Export {
        Export {
            sources: self.sources.clone(),
            output: self.output.clone(),
            options: self.options.clone(),
            atlas: (self.kind == ExportKind::Atlas).then(|| self.atlas.clone()),
            ..Export::default()
        }
    }

    /// Returns what to tell the artist, and the warnings.
    pub fn run(&self, progress: &dyn Progress) -> Result<(String, Diagnostics), Diagnostics> {
        let output = as_typed(&self.output);
        if self.kind == ExportKind::Film {
            let (pack, notes) = read_sources(&self.sources, &self.options, progress)?;
            notes.refuse_to_overwrite(&self.output)?;
            film(&pack, &self.output, &self.film, progress)?;
            return Ok((format!("Saved {output}"), notes.diagnostics()));
        }
        if self.each {
            let report = EachExport { all: self.export(), extension: self.extension(), caches: None }.run(progress)?;
            let told = format!("Saved {} in {output}", Count(report.sprites.len(), "sprite"));
            return if report.diagnostics.has_errors() {
                Err(report.diagnostics)
            } else {
                Ok((told, report.diagnostics))
            };
        }
        let exported = self.export().run(progress)?;
        let bytes = exported.files.iter().filter_map(|file| file.metadata().ok()).map(|metadata| metadata.len()).sum();
        let others = match exported.files.len() - 1 {
            0 => String::new(),
            count => format!(" and {}", Count(count, "more file")),
        };
        Ok((format!("Saved {output}{others}, {}", ByteSize(bytes)), exported.notes.diagnostics()))
    }

    /// The arguments of `tabor` that do the same.
    pub fn arguments(&self) -> Vec<String> {
        let command = match self.kind {
            ExportKind::Pack => "pack",
            ExportKind::Atlas => "atlas",
            ExportKind::Film => "unpack",
        };
        let mut words = Words(vec![command.into()]);
        words.0.extend(self.sources.iter().map(|source| as_typed(source)));
        words.switch("--each", self.each);
        match self.kind {
            ExportKind::Pack => words.unless_default("--profile", self.options.profile, Profile::default()),
            ExportKind::Atlas => self.add_atlas_flags(&mut words),
            ExportKind::Film => {
                words.0.push(if self.film.format == FilmFormat::Gif { "--gif" } else { "--apng" }.into());
                words.value("--animation", self.film.animation.as_ref());
                words.value("--team", self.film.team.map(Colour));
                words.value("--background", self.film.background.map(Colour));
            }
        }
        self.add_reading_flags(&mut words);
        words.value("-o", Some(as_typed(&self.output)));
        words.0
    }

    /// As it is typed into a POSIX shell.
    pub fn command(&self) -> String {
        format!("tabor {}", shlex::try_join(self.arguments().iter().map(String::as_str)).unwrap_or_default())
    }

    fn add_atlas_flags(&self, words: &mut Words) {
        let atlas = &self.atlas;
        let default = AtlasOptions::default();
        let format = match atlas.format {
            AtlasFormat::Phaser => Some("phaser"),
            AtlasFormat::LibGdx => Some("libgdx"),
            AtlasFormat::Godot => Some("godot"),
            _ => None,
        };
        words.value("--format", format);
        words.switch("--webp", self.each && self.webp);
        words.unless_default("--max-size", atlas.max_size, default.max_size);
        words.switch("--power-of-two", atlas.power_of_two);
        words.unless_default("--padding", atlas.padding, default.padding);
        words.unless_default("--extrude", atlas.extrude, default.extrude);
        words.switch("--bleed", atlas.bleed);
        words.switch("--rotate", atlas.rotate);
        words.switch("--no-trim", !atlas.trim);
        words.switch("--premultiply", atlas.premultiply);
        words.value("--team", atlas.team.map(Colour));
    }

    fn add_reading_flags(&self, words: &mut Words) {
        let options = &self.options;
        if let Some(sheet) = options.sheet {
            let (is_size, [across, down]) = sheet.measure();
            words.value(if is_size { "--sheet" } else { "--grid" }, Some(format!("{across}x{down}")));
            words.unless_default("--margin", sheet.margin, 0);
            words.unless_default("--spacing", sheet.spacing, 0);
        }
        words.value("--color-key", options.colour_key.map(Colour));
        for colours in &options.team_colours {
            words.value("--team-colors", Some(colours));
        }
        words.value("--colors", options.colours);
        words.switch("--keep-hidden", options.keep_hidden);
        words.value("--scale", options.scale);
        let filter = match options.scale_filter {
            ScaleFilter::Nearest => Some("nearest"),
            ScaleFilter::Smooth => Some("smooth"),
            _ => None,
        };
        words.value("--filter", filter.filter(|_| options.scale.is_some()));
        for pattern in &options.exclude {
            words.value("--exclude", Some(pattern));
        }
    }
}
