//! Texts in the player's language, from Fluent files: the window's own, and those of the mods.

mod check;
mod numbers;
mod parse;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use tabor_engine::Text;
use tabor_formats::diagnostic::{Diagnostic, Diagnostics, unknown};
use tabor_formats::media::{Media, MediaFile, language_key};

pub(crate) use self::check::check_translations;
use self::numbers::{MAX_DIGITS, format_number};
use self::parse::parse;

/// The language of the window's own texts, and of those that a mod does not translate.
const ENGLISH: &str = "en";
const WINDOW: [(&str, &str); 2] = [(ENGLISH, include_str!("en.ftl")), ("de", include_str!("de.ftl"))];

/// The window's file for `language`, and then the mods'.
fn files_of(language: &str, media: &Media) -> Vec<MediaFile> {
    let of_window = WINDOW.iter().filter(|(code, _)| *code == language).map(|(code, text)| MediaFile {
        owner: String::new(),
        origin: format!("the window's {code}.ftl").into(),
        bytes: std::borrow::Cow::from(text.as_bytes()).into(),
    });
    of_window.chain(media.translations.get(language).into_iter().flatten().cloned()).collect()
}

/// `language` and what it falls back on, like `pt-br` and `pt`.
fn with_parent(language: &str) -> Vec<&str> {
    [language].into_iter().chain(language.split_once('-').map(|(parent, _)| parent)).collect()
}

/// The name of a definition's message, like `unit-pikeman`.
pub fn message_name(sort: &str, name: &str) -> String {
    format!("{sort}-{}", spelt(name))
}

/// Fluent's names have only a few characters.
fn spelt(name: &str) -> String {
    let letter = |letter: char| match letter {
        ' ' | '/' => "-".into(),
        _ if letter.is_ascii_alphanumeric() || matches!(letter, '_' | '-') => letter.to_string(),
        _ => format!("u{:04x}", u32::from(letter)),
    };
    name.chars().map(letter).collect()
}

/// The chosen language first, and English last.
pub struct Language(Vec<FluentBundle<FluentResource>>);

impl Language {
    /// With a warning for each file that is faulty. What can be read of it is used.
    pub fn new(code: &str, media: &Media) -> (Self, Diagnostics) {
        let code = language_key(code);
        let mut warnings = Diagnostics::default();
        let mut languages = with_parent(&code);
        if !languages.contains(&ENGLISH) {
            languages.push(ENGLISH);
        }
        let bundle = |language: &str| {
            let mut bundle = FluentBundle::new_concurrent(vec![language.parse().unwrap_or_default()]);
            bundle.set_use_isolating(false);
            _ = bundle.add_function("NUMBER", format_number);
            for file in files_of(language, media) {
                let (resource, errors) = parse(&file);
                warnings.extend(errors.into_iter().map(Diagnostic::into_warning));
                if let Some(resource) = resource {
                    bundle.add_resource_overriding(resource);
                }
            }
            bundle
        };
        (Self(languages.into_iter().map(bundle).collect()), warnings)
    }

    /// The codes of all that anything is translated into.
    pub fn codes(media: &Media) -> Vec<&str> {
        let mut known: Vec<&str> =
            media.translations.keys().map(String::as_str).chain(WINDOW.map(|(code, _)| code)).collect();
        known.sort_unstable();
        known.dedup();
        known
    }

    /// A warning, if nothing is translated into the language of this code.
    pub fn unknown(code: &str, media: &Media) -> Option<Diagnostic> {
        let known = Self::codes(media);
        let is_known = with_parent(&language_key(code)).iter().any(|code| known.contains(code));
        (!is_known).then(|| unknown("language", code, &known).into_warning())
    }

    /// From the first language in which it can be formatted.
    fn find<'a>(
        &self,
        name: &str,
        attribute: Option<&str>,
        values: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Option<String> {
        let value = |text: &'a str| match text.parse::<f64>() {
            // As a number, it chooses among plural forms.
            Ok(number) if number.is_finite() && text.len() <= MAX_DIGITS && number.to_string() == text => {
                FluentValue::from(number)
            }
            _ => FluentValue::from(text),
        };
        let values: FluentArgs = values.into_iter().map(|(name, text)| (name, value(text))).collect();
        self.0.iter().find_map(|bundle| {
            let message = bundle.get_message(name)?;
            let pattern =
                attribute.map_or(message.value(), |attribute| Some(message.get_attribute(attribute)?.value()))?;
            let mut errors = Vec::new();
            let text = bundle.format_pattern(pattern, Some(&values), &mut errors);
            errors.is_empty().then(|| text.into_owned())
        })
    }

    /// A message that no language has shows as its name.
    pub fn message(&self, name: &str, values: &[(&str, &dyn std::fmt::Display)]) -> String {
        let texts: Vec<(&str, String)> = values.iter().map(|(name, value)| (*name, value.to_string())).collect();
        self.find(name, None, texts.iter().map(|(name, text)| (*name, &text[..]))).unwrap_or_else(|| name.into())
    }

    pub fn text(&self, text: &Text) -> String {
        let values = text.values.iter().map(|(name, value)| (&name[..], &value[..]));
        self.find(&spelt(&text.message), None, values).unwrap_or_else(|| text.plain.clone())
    }

    /// A definition's title. `sort` is like `unit`, and `own` is what the definition says.
    pub fn title(&self, sort: &str, name: &str, own: &str) -> String {
        self.find(&message_name(sort, name), None, []).unwrap_or_else(|| own.into())
    }

    /// Another of a definition's texts, like its `description`.
    pub fn attribute(&self, sort: &str, name: &str, attribute: &str, own: &str) -> String {
        self.find(&message_name(sort, name), Some(attribute), []).unwrap_or_else(|| own.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn polish(text: &'static str) -> (Language, Diagnostics) {
        let mut media = Media::default();
        let bytes = std::borrow::Cow::from(text.as_bytes()).into();
        media.add("languages/pl.ftl", MediaFile { owner: "m".into(), origin: "pl.ftl".into(), bytes });
        Language::new("pl", &media)
    }

    #[test]
    fn a_value_that_is_too_large_for_plural_rules_is_shown_as_text() {
        let (language, _) = polish("men = { $n ->\n [one] one\n *[other] { $n }\n }\n");
        for (value, shown) in [("1", "one"), ("inf", "inf"), ("100000000000000000000000", "100000000000000000000000")] {
            assert_eq!(language.message("men", &[("n", &value)]), shown);
        }
    }

    #[test]
    fn numbers_in_a_translation_have_at_most_15_digits() {
        let (language, warnings) =
            polish("a = 12345678901234567890 { NUMBER($n, minimumFractionDigits: 99999999999999) }\n");
        assert!(warnings.is_empty());
        assert_eq!(language.message("a", &[("n", &2)]), "12345678901234567890 2.000000000000000");
        for text in [
            "a = { 100000000000000000000000 ->\n [one] one\n *[other] many\n }\n",
            "a = { -term(brace: \"}\", n: 100000000000000000000000) }\n",
            "a = b\n .title = { $n ->\n *[other] { NUMBER(1.000000000000000000000000) }\n }\n",
        ] {
            let (_, warnings) = polish(text);
            assert!(warnings.to_string().contains("limit of 15 digits"), "{text}: {warnings}");
        }
    }
}
