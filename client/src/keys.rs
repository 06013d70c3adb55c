//! Which key does what.

use std::collections::BTreeMap;

use egui::{Event, Key, KeyboardShortcut, Modifiers, Ui};
use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_formats::mods::Config;

use crate::words::Translate;

/// By the name of what they do.
#[derive(Clone, Debug)]
pub struct KeyBindings(BTreeMap<String, KeyboardShortcut>);

impl KeyBindings {
    pub fn new(config: &Config) -> Result<Self, Diagnostics> {
        let parse = |text: &str| {
            let mut parts = text.split('+').map(str::trim).rev();
            let name = parts.next()?;
            let key =
                Key::from_name(name).or(Key::ALL.iter().copied().find(|key| key.name().eq_ignore_ascii_case(name)))?;
            let modifiers = parts.try_fold(Modifiers::NONE, |all, part| match &part.to_lowercase()[..] {
                "ctrl" | "cmd" => Some(all | Modifiers::COMMAND),
                "shift" => Some(all | Modifiers::SHIFT),
                "alt" => Some(all | Modifiers::ALT),
                _ => None,
            });
            Some(KeyboardShortcut::new(modifiers?, key))
        };
        let mut keys = BTreeMap::new();
        let mut unknown = Diagnostics::default();
        for (name, node) in config.values() {
            let (Some(action), text) = (name.strip_prefix("keys."), config.text(&name)) else { continue };
            match parse(&text) {
                Some(shortcut) => {
                    keys.insert(action.to_owned(), shortcut);
                }
                None if text.is_empty() => {}
                None => unknown.push(
                    Diagnostic::at_line(&node.file, node.line, format!("{name}: no key is called {text:?}"))
                        .with_help("try one like \"Ctrl+F5\""),
                ),
            }
        }
        if unknown.is_empty() { Ok(Self(keys)) } else { Err(unknown) }
    }

    /// While a text is being typed, only the function keys count.
    pub(crate) fn pressed(&self, ui: &Ui, action: &str) -> bool {
        let is_heard = |key: Key| !ui.ctx().text_edit_focused() || (Key::F1..=Key::F35).contains(&key);
        self.0.get(action).filter(|shortcut| is_heard(shortcut.logical_key)).is_some_and(|shortcut| {
            let is_it = |event: &Event| {
                matches!(event, Event::Key { key, modifiers, pressed: true, .. }
                    if *key == shortcut.logical_key && modifiers.matches_exact(shortcut.modifiers))
            };
            ui.input_mut(|input| input.events.extract_if(.., |event| is_it(event)).count() > 0)
        })
    }

    pub(crate) fn actions_of(&self, key: Key, modifiers: Modifiers) -> Vec<String> {
        let is_it =
            |shortcut: &KeyboardShortcut| shortcut.logical_key == key && modifiers.matches_exact(shortcut.modifiers);
        self.0.iter().filter(|(_, shortcut)| is_it(shortcut)).map(|(action, _)| action.clone()).collect()
    }

    pub(crate) fn is_down(&self, ui: &Ui, action: &str) -> bool {
        !ui.ctx().text_edit_focused()
            && self.0.get(action).is_some_and(|it| ui.input(|input| input.key_down(it.logical_key)))
    }

    pub(crate) fn name(&self, ui: &Ui, action: &str) -> String {
        self.0.get(action).map_or(String::new(), |shortcut| ui.ctx().format_shortcut(shortcut))
    }

    /// The message with its key, like `Stop (S)`.
    pub(crate) fn label(&self, ui: &Ui, message: &str, action: &str) -> String {
        let title = ui.phrase(message);
        if self.0.contains_key(action) { format!("{title} ({})", self.name(ui, action)) } else { title }
    }
}
