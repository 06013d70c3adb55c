//! `tabor completions`

use clap::CommandFactory;

use crate::console::{self, Outcome};

/// Print a script that makes a shell complete tabor's commands and flags
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tabor completions bash > ~/.local/share/bash-completion/completions/tabor")]
pub struct Args {
    /// The shell that you use
    shell: clap_complete::Shell,
}

pub fn run(args: Args) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut crate::Cli::command(), "tabor", &mut script);
    console::print(String::from_utf8_lossy(&script).trim_end())
}
