//! The scripts of a game's mods, rewritten, and how `import` finds them.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use rquickjs::loader::{ImportAttributes, Loader, Resolver};
use rquickjs::{Ctx, Exception, Module};
use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_formats::mods::{Files, ModFile};
use tabor_formats::text::Text;

use super::hidden_work::mentions_big_integers;
use super::instrument::{Instruments, StatementInfo, instrument};
use crate::Revision;

pub struct Script {
    pub origin: PathBuf,
    /// The name of its mod.
    owner: String,
    pub text: String,
    /// Or its faults, each with its file and line.
    pub rewritten: Result<String, Diagnostics>,
}

#[derive(Default)]
pub struct ScriptSources {
    /// By their paths in the mods.
    pub scripts: BTreeMap<String, Script>,
    /// Every statement, with its script's path.
    pub points: Vec<(Arc<str>, StatementInfo)>,
}

/// A line of a script. It displays like `my-mod/scripts/main.js:12`.
#[derive(Clone, Copy)]
pub struct SourceLine<'a> {
    pub file: &'a Path,
    pub line: usize,
}

impl std::fmt::Display for SourceLine<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}:{}", self.file.display(), self.line)
    }
}

impl ScriptSources {
    pub fn new(files: &Files, revision: Revision, for_debugger: bool) -> Self {
        let mut sources = Self::default();
        let scripts =
            || files.paths().filter(|path| path.ends_with(".js")).filter_map(|path| Some((path, files.get(path)?)));
        let has_big_integers = |(_, file): (&str, &ModFile)| {
            Text::decode(&file.origin, &file.bytes).is_ok_and(|text| mentions_big_integers(&text.text))
        };
        let counts_all_work = revision.counts_all_script_work();
        let counts_arithmetic = counts_all_work && scripts().any(has_big_integers);
        let instruments = Instruments { for_debugger, counts_all_work, counts_arithmetic };
        for (path, file) in scripts() {
            let is_blank = file.bytes.iter().all(u8::is_ascii_whitespace);
            let text = if is_blank {
                Ok(String::new())
            } else {
                Text::decode(&file.origin, &file.bytes).map(|text| text.text)
            };
            let located = |error: Diagnostic| Diagnostic { file: Some(file.origin.clone()), ..error };
            let rewritten = text.as_ref().map_err(|error| Diagnostics::from(error.clone())).and_then(|text| {
                let (rewritten, points) = instrument(text, sources.points.len(), instruments)
                    .map_err(|faults| faults.into_iter().map(located).collect::<Diagnostics>())?;
                let path: Arc<str> = path.into();
                sources.points.extend(points.into_iter().map(|point| (path.clone(), point)));
                Ok(rewritten)
            });
            sources.scripts.insert(
                path.into(),
                Script {
                    origin: file.origin.clone(),
                    owner: file.owner.clone(),
                    text: text.unwrap_or_default(),
                    rewritten,
                },
            );
        }
        sources
    }

    pub fn place(&self, statement: i32) -> Option<SourceLine<'_>> {
        let (path, point) = self.points.get(usize::try_from(statement).ok()?)?;
        Some(SourceLine { file: &self.scripts[&**path].origin, line: point.line })
    }

    pub fn is_throw(&self, statement: i32) -> bool {
        usize::try_from(statement)
            .ok()
            .and_then(|place| self.points.get(place))
            .is_some_and(|(_, point)| point.is_throw)
    }

    /// The lines of a QuickJS stack that are in scripts: a function's name, a script with its path, and a line.
    fn calls<'a>(&'a self, stack: &'a str) -> impl Iterator<Item = (&'a str, (&'a String, &'a Script), &'a str)> {
        stack.lines().filter_map(|line| {
            let line = line.trim().strip_prefix("at ")?;
            let (name, place) =
                line.strip_suffix(')').and_then(|line| line.split_once(" (")).unwrap_or(("<anonymous>", line));
            let (path, number) = place.rsplit_once(".js:")?;
            Some((name, self.scripts.get_key_value(&format!("{path}.js"))?, number.split(':').next()?))
        })
    }

    /// Each call as a function's name and a place.
    pub fn stack<'a>(&'a self, stack: &'a str) -> Vec<(&'a str, SourceLine<'a>)> {
        let calls = self.calls(stack);
        calls
            .filter_map(|(name, (_, script), line)| {
                Some((name, SourceLine { file: &script.origin, line: line.parse().ok()? }))
            })
            .collect()
    }

    /// The place of the innermost call, by its mod's name and not its folder, so that all players agree on it.
    pub fn caller(&self, stack: &str) -> Option<String> {
        self.calls(stack).next().map(|(_, (path, script), line)| format!("{}/{path}:{line}", script.owner))
    }
}

/// An import reaches only the mods' own scripts.
#[derive(Clone)]
pub struct Imports {
    pub sources: Arc<ScriptSources>,
    pub files: Arc<Files>,
    pub used: Rc<RefCell<BTreeSet<String>>>,
    /// The last import that failed. An exception can carry only its text through QuickJS.
    pub failure: Rc<RefCell<Option<Diagnostic>>>,
}

impl Imports {
    fn throw(&self, ctx: &Ctx, error: Diagnostic) -> rquickjs::Error {
        let thrown = Exception::throw_message(ctx, &format!("{LOCATED}{error}"));
        self.failure.replace(Some(error));
        thrown
    }

    /// The error that an exception's message stands for, if a failed import threw it.
    pub fn failure_in(&self, message: &str) -> Option<Diagnostic> {
        let (_, text) = message.split_once(LOCATED)?;
        let last = self.failure.borrow().clone().filter(|error| error.to_string() == text);
        Some(last.unwrap_or_else(|| Diagnostic::new(text)))
    }
}

impl Resolver for Imports {
    /// A name that starts with a dot is from the importer's folder, and any other from the top of the mods.
    fn resolve<'js>(
        &mut self,
        ctx: &Ctx<'js>,
        base: &str,
        name: &str,
        _: Option<ImportAttributes<'js>>,
    ) -> rquickjs::Result<String> {
        let folder: Vec<&str> =
            if name.starts_with('.') { base.split('/').rev().skip(1).collect() } else { Vec::new() };
        let step = |mut parts: Vec<_>, part| {
            match part {
                "" | "." => {}
                ".." => _ = parts.pop()?,
                _ => parts.push(part),
            }
            Some(parts)
        };
        let path = folder
            .into_iter()
            .rev()
            .chain(name.split(['/', '\\']))
            .try_fold(Vec::new(), step)
            .map(|parts| Files::key(&parts.join("/")));
        let cause = match path {
            Some(path) if self.sources.scripts.contains_key(&path) => return Ok(path),
            Some(path) => self.files.missing(&path),
            None => "it leads outside the mods".into(),
        };
        let mut error = cause.context(format!("cannot import {name:?}"));
        if let Some(importer) = self.sources.scripts.get(base) {
            let line = importer.text.lines().position(|line| line.contains(name)).unwrap_or(0) + 1;
            error = Diagnostic::at_line(&importer.origin, line, error);
        }
        Err(self.throw(ctx, error))
    }
}

impl Loader for Imports {
    fn load<'js>(
        &mut self,
        ctx: &Ctx<'js>,
        name: &str,
        _: Option<ImportAttributes<'js>>,
    ) -> rquickjs::Result<Module<'js>> {
        self.used.borrow_mut().insert(name.into());
        match &self.sources.scripts[name].rewritten {
            Ok(text) => Module::declare(ctx.clone(), name, text.as_str()),
            Err(faults) => Err(self.throw(ctx, faults[0].clone())),
        }
    }
}

/// An error's message that already names its place starts with this.
const LOCATED: char = '\u{1}';
