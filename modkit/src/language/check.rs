//! What a translation lacks, and what it has that nothing uses.

use std::collections::BTreeSet;

use fluent_bundle::FluentResource;
use fluent_syntax::ast::Entry;
use tabor_engine::rules::Rules;
use tabor_formats::diagnostic::{Diagnostic, Diagnostics, unknown};
use tabor_formats::media::Media;

use super::{ENGLISH, files_of, message_name, parse, spelt, with_parent};
use crate::fonts::Coverage;

/// Warnings of unknown messages in one file.
const MAX_UNUSED: usize = 20;

/// Each like `unit-pikeman`, or `unit-pikeman.description`.
fn names_in(resource: &FluentResource) -> Vec<String> {
    let mut names = Vec::new();
    for entry in resource.entries() {
        if let Entry::Message(message) = entry {
            names.extend(message.value.as_ref().map(|_| message.id.name.to_owned()));
            names.extend(message.attributes.iter().map(|it| format!("{}.{}", message.id.name, it.id.name)));
        }
    }
    names
}

fn names_of(language: &str, media: &Media) -> BTreeSet<String> {
    files_of(language, media).iter().filter_map(|file| parse(file).0).flat_map(|resource| names_in(&resource)).collect()
}

/// The texts of the definitions, each with the name that translates it.
fn definition_texts(rules: &Rules) -> Vec<(String, &str)> {
    let kinds = rules.kinds.iter().map(|it| (it.sort(), &it.name, &it.title, &it.description));
    let titled = kinds
        .chain(rules.nations.iter().map(|it| ("nation", &it.name, &it.title, &it.description)))
        .chain(rules.upgrades.iter().map(|it| ("upgrade", &it.name, &it.title, &it.description)))
        .chain(rules.scenarios.iter().map(|it| ("scenario", &it.name, &it.title, &it.description)))
        .chain(rules.campaigns.iter().map(|it| ("campaign", &it.name, &it.title, &it.description)))
        .chain(rules.resources.iter().map(|it| ("resource", &it.name, &it.title, &it.description)))
        .chain(rules.abilities.iter().map(|it| ("ability", &it.name, &it.title, &it.description)));
    let mut texts = Vec::new();
    for (sort, name, title, description) in titled {
        texts.push((message_name(sort, name), &title[..]));
        texts.push((format!("{}.description", message_name(sort, name)), &description[..]));
    }
    for resource in &rules.resources {
        texts.push((format!("{}.shortage", message_name("resource", &resource.name)), &resource.shortage_message[..]));
    }
    for text in rules.scenarios.iter().flat_map(|scenario| scenario.mission.texts()) {
        texts.push((spelt(&text.message), &text.plain[..]));
    }
    texts
}

/// Of the translations of the mod called `owner`, and of the letters in the definitions' own texts.
pub fn check_translations(owner: &str, rules: Option<&Rules>, media: &Media) -> Diagnostics {
    let coverage = Coverage::new(media);
    let texts = rules.map(definition_texts).unwrap_or_default();
    let mut diagnostics = Diagnostics::default();
    diagnostics.extend(texts.iter().find_map(|(name, text)| Some(coverage.fault_in(text)?.context(name))));

    let mut wanted = names_of(ENGLISH, media);
    let mut usable = wanted.clone();
    wanted.extend(texts.iter().filter(|(_, text)| !text.is_empty()).map(|(name, _)| name.clone()));
    usable.extend(texts.into_iter().map(|(name, _)| name));
    for (language, files) in &media.translations {
        let own: Vec<_> = files.iter().filter(|file| file.owner == owner).collect();
        let mut is_sound = true;
        for file in &own {
            let (resource, errors) = parse(file);
            is_sound &= errors.is_empty();
            diagnostics.extend(errors);
            let Some(resource) = resource else { continue };
            let mut warnings = Vec::from_iter(coverage.fault_in(resource.source()));
            // Any message in English is one that scripts may use.
            if rules.is_some() && language != ENGLISH {
                let known: Vec<&str> = usable.iter().map(String::as_str).collect();
                let unused = names_in(&resource).into_iter().filter(|name| !usable.contains(name));
                warnings.extend(unused.take(MAX_UNUSED).map(|name| unknown("message", &name, &known).into_warning()));
            }
            diagnostics.extend(warnings.into_iter().map(|warning| Diagnostic::at(&file.origin, warning)));
        }
        let languages = with_parent(language);
        let Some(first) = own.first().filter(|_| is_sound && !languages.contains(&ENGLISH)) else { continue };
        let translated: BTreeSet<String> = languages.into_iter().flat_map(|code| names_of(code, media)).collect();
        let lacking: Vec<&str> = wanted.difference(&translated).map(String::as_str).collect();
        if !lacking.is_empty() {
            let cause =
                format!("the translation lacks {} of {} texts: {}", lacking.len(), wanted.len(), lacking.join(", "));
            diagnostics.push(Diagnostic::at(&first.origin, cause).into_warning());
        }
    }
    diagnostics
}
