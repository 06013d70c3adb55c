//! The arguments for playing over a network.

use tabor_engine::lockstep::GameVersion;
use tabor_formats::mods::Files;
use tabor_session::{Participant, login_name};

#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Playing together", group(clap::ArgGroup::new("network").args(["host", "join"])))]
pub struct Args {
    /// Host a game, listening only here: like 127.0.0.1:24816, or 0.0.0.0:24816 for all networks
    #[arg(long, value_name = "ADDR")]
    pub host: Option<String>,
    /// How many play. Those beyond the scenario's players join their teams and share their armies
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=8), conflicts_with = "join")]
    pub players: Option<u8>,
    /// Join the game at this address, or come back to it
    #[arg(long, value_name = "ADDR", conflicts_with_all = ["map", "units", "peace"])]
    pub join: Option<String>,
    /// Watch, and take no seat
    #[arg(long)]
    pub observe: bool,
    /// What the others see you as. You can rejoin only under the same one [default: your login]
    #[arg(long, requires = "network")]
    name: Option<String>,
    /// What a host asks for, and a guest gives
    #[arg(long, value_name = "TEXT", env = "TABOR_PASSWORD", hide_env_values = true)]
    password: Option<String>,
}

impl Args {
    /// Where to host or to join, as it was typed.
    pub fn address(&self) -> Option<&str> {
        self.host.as_deref().or(self.join.as_deref())
    }
    pub fn participant(&self, files: &Files) -> Participant {
        Participant {
            version: GameVersion::new(files),
            name: self.name.clone().unwrap_or_else(login_name),
            observes: self.observe,
            password: self.password.clone().filter(|password| !password.is_empty()),
        }
    }
}
