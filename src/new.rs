//! `tabor new`

use std::path::PathBuf;

use crate::console::{self, Outcome};

/// Start a small mod that works
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tabor new my-mod\n  tabor new my-game --standalone")]
pub struct Args {
    /// The folder to make, whose name the mod gets
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Start a game of its own, without the sample game, from a copy of the sample fantasy
    #[arg(long)]
    standalone: bool,
}

pub fn run(Args { folder, standalone }: Args) -> Outcome {
    let files = tabor_modkit::new_mod(&folder, standalone.then(crate::bundled::fantasy).as_ref())?;
    let scenario = if standalone { "fantasy " } else { "trial " };
    let shown = folder.display().to_string();
    let is_plain = shown.chars().all(|character| character.is_alphanumeric() || "-_./\\".contains(character));
    let quoted = if is_plain { shown.clone() } else { format!("'{}'", shown.replace('\'', r"'\''")) };
    console::print(format!(
        "{shown}:\n  {}\nPlay it, and edit it while it runs:\n  tabor play {scenario}--mod {quoted}",
        files.join("\n  ")
    ))
}
