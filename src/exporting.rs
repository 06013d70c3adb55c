//! The flags for build scripts and whole projects, which `pack` and `atlas` share.

use std::path::PathBuf;

use serde_json::json;

use tabor_formats::stamps::CacheKey;
use tabor_formats::units::Count;
use tabor_formats::watch::InputWatcher;
use tabor_modkit::Folders;

use tabor_packer::export::{EachExport, EachReport, Export, Exported, SpriteOutcome};

use crate::console::{self, Bar, Outcome};

#[derive(clap::Args)]
#[group(id = "exporting")]
pub struct Args {
    /// Make one output for each folder or file in SRC, and only for those that have changed
    #[arg(long)]
    each: bool,
    /// Keep running, and do it again whenever the art changes
    #[arg(long)]
    watch: bool,
    /// Fail on any warning, and write nothing
    #[arg(long)]
    deny_warnings: bool,
    /// Also write the inputs as a rule for Make or Ninja
    #[arg(long, value_name = "FILE")]
    depfile: Option<PathBuf>,
    /// Print the summary as one JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    /// `extension` is that of the outputs of `--each`.
    pub fn run(
        self,
        export: Export,
        extension: &'static str,
        print_summary: fn(&Exported, bool) -> Outcome,
    ) -> Outcome {
        let export = Export { depfile: self.depfile.clone(), denies_warnings: self.deny_warnings, ..export };
        if self.each {
            let each = EachExport { all: export, extension, caches: Some(Folders::usual().cache) };
            return self.repeat(&each.all, || each.key(), || self.print_each(&each, each.run(&Bar::new())?));
        }
        let once = || {
            let exported = export.run(&Bar::new())?;
            console::report(exported.notes.diagnostics());
            print_summary(&exported, self.json)
        };
        self.repeat(&export, || export.key(), once)
    }

    fn repeat(&self, export: &Export, key: impl Fn() -> CacheKey, job: impl Fn() -> Outcome) -> Outcome {
        if !self.watch {
            return job();
        }
        let mut watcher = InputWatcher::new(&export.sources, &key);
        loop {
            if let Err(errors) = job() {
                console::report(errors);
            }
            console::note("watching for changes; Ctrl+C stops");
            watcher.wait(&key);
        }
    }

    fn print_each(&self, each: &EachExport, report: EachReport) -> Outcome {
        let count = |holds: fn(&SpriteOutcome) -> bool| report.sprites.iter().filter(|sprite| holds(sprite)).count();
        let up_to_date = count(|sprite| sprite.was_up_to_date);
        let failed = count(|sprite| sprite.made.is_none());
        let made = report.sprites.len() - up_to_date - failed;
        console::report(report.diagnostics.warnings());
        if let Some(files) = first_and_others(&report.left_over) {
            console::note(format!("{files}: the art is gone, but the output is kept"));
        }
        if self.json {
            let texts =
                |paths: &[PathBuf]| paths.iter().map(|path| path.to_string_lossy().into_owned()).collect::<Vec<_>>();
            let sprite = |sprite: &SpriteOutcome| {
                let (frames, files) = sprite.made.clone().unwrap_or_default();
                json!({ "name": sprite.name, "frames": frames, "files": texts(&files), "up_to_date": sprite.was_up_to_date })
            };
            console::print_json(&json!({
                "sprites": report.sprites.iter().map(sprite).collect::<Vec<_>>(),
                "made": made,
                "up_to_date": up_to_date,
                "failed": failed,
                "skipped": texts(&report.skipped),
                "diagnostics": report.diagnostics,
            }))?;
        } else {
            let failures = if failed > 0 { format!(", {failed} failed") } else { String::new() };
            let sprites = Count(report.sprites.len(), "sprite");
            let folder = each.all.output.display();
            console::print(format!("{folder}: {sprites}, {made} made, {up_to_date} up to date{failures}"))?;
            print_skipped(&report.skipped)?;
        }
        report.diagnostics.errors().into_result(())
    }
}

fn first_and_others(paths: &[PathBuf]) -> Option<String> {
    let (first, others) = paths.split_first()?;
    let more = if others.is_empty() { String::new() } else { format!(" and {}", Count(others.len(), "other file")) };
    Some(format!("{}{more}", first.display()))
}

pub fn print_skipped(skipped: &[PathBuf]) -> Outcome {
    match first_and_others(skipped) {
        Some(files) => console::print(format!("  skipped, not being images or having an export:  {files}")),
        None => Ok(()),
    }
}
