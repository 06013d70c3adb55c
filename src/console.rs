//! What the subcommands share of the outside world: results on stdout; progress, warnings and
//! errors on stderr; files read and written with errors that name them.

use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tabor_formats::TextErrors;
use tabor_formats::files::write_file;
use tabor_packer::{Problem, Problems, Progress};

pub type Outcome<T = ()> = Result<T, Failure>;

/// The errors that end a run, one for each fault.
pub struct Failure(pub Vec<String>);

impl Failure {
    pub fn new(message: impl Display) -> Self {
        Self(vec![message.to_string()])
    }

    pub fn at(path: &Path, message: impl Display) -> Self {
        Self::new(format!("{}: {message}", path.display()))
    }

    pub fn unless_empty(errors: Vec<String>) -> Outcome {
        if errors.is_empty() { Ok(()) } else { Err(Self(errors)) }
    }

    pub fn report(self) -> ExitCode {
        self.0.iter().for_each(|message| tell("error", message));
        ExitCode::FAILURE
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::new(problem)
    }
}

impl From<Problems> for Failure {
    fn from(problems: Problems) -> Self {
        Self(problems.as_slice().iter().map(Problem::to_string).collect())
    }
}

impl From<Vec<String>> for Failure {
    fn from(errors: Vec<String>) -> Self {
        Self(errors)
    }
}

impl From<TextErrors> for Failure {
    fn from(errors: TextErrors) -> Self {
        Self(errors.texts())
    }
}

fn tell(level: &str, message: impl Display) {
    // With stderr gone there is nobody left to tell.
    let _ = writeln!(std::io::stderr(), "{level}: {message}");
}

pub fn note(message: impl Display) {
    tell("note", message);
}

pub fn warn(message: impl Display) {
    tell("warning", message);
}

/// A reader that stops early, like `head`, is no error.
pub fn print(text: impl Display) -> Outcome {
    match writeln!(std::io::stdout(), "{text}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Failure::new(format!("cannot print: {error}"))),
        _ => Ok(()),
    }
}

pub fn print_json(value: &impl serde::Serialize) -> Outcome {
    print(serde_json::to_string(value).map_err(Failure::new)?)
}

pub fn write(path: &Path, bytes: &[u8]) -> Outcome {
    write_file(path, bytes).map_err(Failure::new)
}

pub fn refuse_to_overwrite(source: &Path, output: &Path) -> Outcome {
    if output.canonicalize().is_ok_and(|output| source.canonicalize().is_ok_and(|source| source == output)) {
        return Err(Failure::at(output, "it is the input; choose another output"));
    }
    Ok(())
}

/// Like [`write()`], but never over the file that the bytes were made from.
pub fn write_made_from(source: &Path, path: &Path, bytes: &[u8]) -> Outcome {
    refuse_to_overwrite(source, path).and_then(|()| write(path, bytes))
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
