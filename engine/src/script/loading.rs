//! Which scripts a game starts with, and trying them with no game to find what does not load.

use std::collections::BTreeSet;
use std::sync::Arc;

use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_formats::mods::Files;

use super::host::ScriptHost;
use crate::rules::{Rules, bot_names};
use crate::script::thread::on_own_thread;
use crate::{PlayerId, Revision};

/// Those of the mods in their order, and then `of_scenario`.
pub fn entries(files: &Files, of_scenario: &[String]) -> Vec<String> {
    let of_mods = files.mods.iter().flat_map(|own| &own.manifest.scripts).filter(|path| files.get(path).is_some());
    of_mods.chain(of_scenario).map(|path| Files::key(path)).collect()
}

/// Loads `paths` with no game. Returns the errors, and the scripts that were reached. With `is_thorough` the
/// errors include those of all other scripts.
pub fn try_loading(
    files: Arc<Files>,
    revision: Revision,
    paths: Vec<String>,
    is_thorough: bool,
    bot: Option<PlayerId>,
) -> (Diagnostics, BTreeSet<String>) {
    let load = move || {
        let host = ScriptHost::new(files.clone(), revision, None, None, bot)?;
        host.load(&paths);
        let errors = host.take_errors().into_iter();
        let others = files.paths().filter(|_| is_thorough).flat_map(|path| host.faults_of(path));
        Ok((errors.chain(others).collect(), host.used()))
    };
    let outcome = on_own_thread(load)
        .and_then(|thread| thread.join().unwrap_or_else(|_| Err(Diagnostic::new("the scripts failed"))));
    outcome.unwrap_or_else(|errors| (errors.into(), BTreeSet::new()))
}

/// The errors of all scripts, and the paths of those that a scenario or a bot uses.
pub fn check_scripts(files: &Arc<Files>, rules: Option<&Rules>) -> (Diagnostics, BTreeSet<String>) {
    let of_mods = entries(files, &[]);
    let of_scenarios =
        rules.into_iter().flat_map(|rules| &rules.scenarios).map(|scenario| entries(files, &scenario.scripts));
    let mut errors = BTreeSet::new();
    let mut used = BTreeSet::new();
    let of_rules = of_scenarios.chain([of_mods]).collect::<BTreeSet<_>>().into_iter().map(|paths| (paths, None));
    let of_bots = bot_names(files).map(|name| (vec![format!("ai/{name}.js")], Some(PlayerId(1))));
    for (place, (paths, bot)) in of_rules.chain(of_bots).enumerate() {
        let (faults, reached) = try_loading(files.clone(), Revision::NEWEST, paths, place == 0, bot);
        errors.extend(faults);
        used.extend(reached);
    }
    let mut errors: Diagnostics = errors.into_iter().collect();
    errors.sort_by_cached_key(Diagnostic::to_string);
    errors.dedup_by_key(|error| error.to_string());
    (errors, used)
}
