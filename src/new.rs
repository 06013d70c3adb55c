//! `tabor new`

use std::path::PathBuf;

use crate::console::{self, Outcome};

/// Start a small mod that works
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tabor new my-mod")]
pub struct Args {
    /// The folder to make, whose name the mod gets
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn run(Args { folder }: Args) -> Outcome {
    let files = tabor_modkit::new_mod(&folder)?;
    let shown = folder.display().to_string();
    let is_plain = shown.chars().all(|character| character.is_alphanumeric() || "-_./\\".contains(character));
    let quoted = if is_plain { shown.clone() } else { format!("'{}'", shown.replace('\'', r"'\''")) };
    console::print(format!(
        "{shown}:\n  {}\nPlay it, and edit it while it runs:\n  tabor play trial --mod {quoted}",
        files.join("\n  ")
    ))
}
