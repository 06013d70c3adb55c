//! Words for players, which each player's window puts into its own language.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Text {
    /// What shows if no language has the message.
    pub plain: String,
    /// The name of a message in the translations, or nothing.
    pub message: String,
    /// For the message's variables.
    pub values: BTreeMap<String, String>,
}

impl Text {
    pub fn message(name: &str, plain: String) -> Self {
        Self { plain, message: name.into(), values: BTreeMap::new() }
    }

    pub fn with(mut self, name: &str, value: impl ToString) -> Self {
        self.values.insert(name.into(), value.to_string());
        self
    }

    /// From what a script gives: a string, or an object with a `message` and its `values`.
    pub fn from_json(given: &serde_json::Value) -> Option<Self> {
        if let Some(plain) = given.as_str() {
            return Some(plain.into());
        }
        let name = given["message"].as_str()?;
        let values = given["values"].as_object().into_iter().flatten();
        let with = |text: Self, (name, value): (&String, &serde_json::Value)| match value.as_str() {
            Some(value) => text.with(name, value),
            None => text.with(name, value),
        };
        Some(values.fold(Self::message(name, name.into()), with))
    }
}

impl From<&str> for Text {
    fn from(plain: &str) -> Self {
        Self { plain: plain.into(), ..Self::default() }
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.plain)
    }
}
