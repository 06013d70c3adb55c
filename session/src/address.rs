//! Network addresses as people type them, and a player's usual name.

use std::io::Error;
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};

use tabor_formats::diagnostic::Diagnostic;

const DEFAULT_PORT: u16 = 24816;

/// The port may be left out. IPv4 comes first, so that a host and a guest who give the same name meet.
pub fn resolve_address(text: &str) -> Result<SocketAddr, Diagnostic> {
    let found = match text.trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(address) => Ok(vec![(address, DEFAULT_PORT).into()].into_iter()),
        Err(_) if text.contains(':') => text.to_socket_addrs(),
        Err(_) if text.parse::<u16>().is_ok() => Err(Error::other("that is only a port")),
        Err(_) => (text, DEFAULT_PORT).to_socket_addrs(),
    };
    let first = found.and_then(|all| all.min_by_key(SocketAddr::is_ipv6).ok_or(Error::other("it has none")));
    first.map_err(|cause| {
        Diagnostic::new(format!("{text}: not an address ({cause})"))
            .with_help(format!("give one like 127.0.0.1:{DEFAULT_PORT}"))
    })
}

/// What a player is called unless they give a name.
pub fn login_name() -> String {
    ["USER", "USERNAME"].into_iter().find_map(|name| std::env::var(name).ok()).unwrap_or("player".into())
}
