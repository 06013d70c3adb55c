//! What the subcommands share of the outside world: results on stdout; progress, warnings and
//! errors on stderr; files read and written with errors that name them.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tabor_formats::diagnostic::{Diagnostic, Diagnostics, Severity, escape_controls};
use tabor_formats::files::{real_path, write_file};
use tabor_formats::inputs::refuse_to_overwrite;
use tabor_packer::Progress;

pub type Outcome<T = ()> = Result<T, Diagnostics>;

/// Everything on stderr goes through here.
fn tell(level: &str, message: impl Display) {
    // One write, so that the lines of commands that run side by side do not mix.
    let line = format!("{level}: {}\n", escape_controls(&message.to_string()));
    // With stderr gone there is nobody left to tell.
    let _ = std::io::stderr().write_all(line.as_bytes());
}

pub fn note(message: impl Display) {
    tell("note", message);
}

/// Prints errors and warnings.
pub fn report(diagnostics: impl Into<Diagnostics>) {
    for diagnostic in diagnostics.into() {
        let level = match diagnostic.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
        };
        tell(level, diagnostic);
    }
}

/// Prints each cause as a warning.
pub fn warn(causes: impl Into<Diagnostics>) {
    report(causes.into().into_iter().map(Diagnostic::into_warning).collect::<Diagnostics>());
}

/// Everything on stdout goes through here. A reader that stops early, like `head`, is no error.
pub fn print(text: impl Display) -> Outcome {
    match writeln!(std::io::stdout(), "{}", escape_controls(&text.to_string())) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Diagnostic::new(format!("cannot print: {error}")).into())
        }
        _ => Ok(()),
    }
}

pub fn print_json(value: &impl serde::Serialize) -> Outcome {
    print(serde_json::to_string(value).map_err(Diagnostic::new)?)
}

pub fn write(path: &Path, bytes: &[u8]) -> Outcome {
    Ok(write_file(path, bytes)?)
}

/// Fails if an output is one of the inputs so far, or is another output. Every write checks the former itself. This is
/// for a command that writes several files or works for long, which had better fail first.
pub fn check_outputs<'a>(outputs: impl IntoIterator<Item = &'a PathBuf>) -> Outcome {
    let mut seen = BTreeSet::new();
    for output in outputs {
        refuse_to_overwrite(output)?;
        let is_device = output.exists() && !output.is_file();
        let real = real_path(output).or_else(|_| std::path::absolute(output));
        if !is_device && real.is_ok_and(|real| !seen.insert(real)) {
            return Err(Diagnostic::at(output, "two outputs would be written there")
                .with_help("give each its own file")
                .into());
        }
    }
    Ok(())
}

/// A progress bar. It shows only on a terminal, and goes away when dropped.
pub struct Bar(ProgressBar);

impl Bar {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{msg:>9} [{bar:40}] {pos}/{len}")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        Self(ProgressBar::new(0).with_style(style.progress_chars("=> ")).with_finish(ProgressFinish::AndClear))
    }
}

impl Progress for Bar {
    fn start(&self, stage: &str, steps: usize) {
        self.0.set_message(stage.to_owned());
        self.0.set_position(0);
        self.0.set_length(steps as u64);
    }

    fn advance(&self, steps: usize) {
        self.0.inc(steps as u64);
    }
}
