//! The arguments for playing over a network.

use std::net::{IpAddr, SocketAddr, ToSocketAddrs};

use tabor_engine::lockstep::Stamp;
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::mods::Files;
use tabor_session::{USUAL_PORT, Visitor};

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

/// The port may be left out. IPv4 comes first, so that a host and a guest who give one name meet.
pub fn resolve(text: &str) -> Result<SocketAddr, Diagnostic> {
    let found = match text.trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(address) => Ok(vec![(address, USUAL_PORT).into()].into_iter()),
        Err(_) if text.contains(':') => text.to_socket_addrs(),
        Err(_) if text.parse::<u16>().is_ok() => Err(std::io::Error::other("that is only a port")),
        Err(_) => (text, USUAL_PORT).to_socket_addrs(),
    };
    let first = found.and_then(|all| all.min_by_key(SocketAddr::is_ipv6).ok_or(std::io::Error::other("it has none")));
    first.map_err(|cause| {
        Diagnostic::new(format!("{text}: not an address ({cause})"))
            .with_help(format!("give one like 127.0.0.1:{USUAL_PORT}"))
    })
}

impl Args {
    pub fn visitor(&self, files: &Files) -> Visitor {
        let login = || ["USER", "USERNAME"].into_iter().find_map(|name| std::env::var(name).ok());
        Visitor {
            stamp: Stamp::new(files),
            name: self.name.clone().or_else(login).unwrap_or("player".into()),
            observes: self.observe,
            password: self.password.clone().filter(|password| !password.is_empty()),
        }
    }
}
