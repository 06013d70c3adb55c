//! The error for a name that is not known, with a guess at what was meant.

use super::Diagnostic;

/// Only the start of a long name is compared, which keeps the guess quick.
const MAX_COMPARED_CHARACTERS: usize = 100;
const MAX_LISTED_NAMES: usize = 20;

/// `what` is the sort of thing, like `unit`, and `found` is the name that is not among the `known`.
pub fn unknown(what: &str, found: &str, known: &[&str]) -> Diagnostic {
    let compared: String = found.to_lowercase().chars().take(MAX_COMPARED_CHARACTERS).collect();
    let distance = |name: &str| strsim::damerau_levenshtein(&name.to_lowercase(), &compared);
    let help = match known.iter().min_by_key(|name| distance(name)) {
        None => "there are none".to_owned(),
        Some(nearest) if distance(nearest) <= nearest.len().max(found.len()) / 2 => {
            format!("did you mean `{nearest}`?")
        }
        Some(_) if known.len() > MAX_LISTED_NAMES => {
            format!("use one of: {} and more", known[..MAX_LISTED_NAMES].join(", "))
        }
        Some(_) => format!("use one of: {}", known.join(", ")),
    };
    Diagnostic::new(format!("unknown {what} `{found}`")).with_help(help)
}
