//! `--dap`: where a debugger connects.

use std::io::BufReader;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use std::thread::JoinHandle;

use tabor_engine::script::{Debugger, Output};
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::mods::Files;
use tabor_modkit::serve_debugger;

use crate::console::{
    Outcome, {self},
};

#[derive(Clone, Copy, PartialEq)]
pub enum Address {
    Stdio,
    /// On the loopback address alone.
    Port(u16),
}

pub fn parse(text: &str) -> Result<Address, Diagnostic> {
    if text == "stdio" {
        Ok(Address::Stdio)
    } else {
        text.parse().map(Address::Port).map_err(|_| Diagnostic::new("expected a port's number, or stdio"))
    }
}

/// The debugger that is connected, if one is. Dropping this tells it that the game is over.
pub struct Client {
    pub output: Option<Sender<Output>>,
    server: Option<JoinHandle<()>>,
}

impl Client {
    /// Returns when the client has set its breakpoints, or has left.
    pub fn wait_for(wanted: Option<(Address, Arc<Debugger>)>, files: &Arc<Files>) -> Outcome<Self> {
        let Some((address, debugger)) = wanted else { return Ok(Self { output: None, server: None }) };
        debugger.read_scripts(files);
        let ((output, lines), (configured, is_configured)) = (channel(), channel());
        let server = match address {
            Address::Stdio => std::thread::spawn(move || {
                serve_debugger(debugger, BufReader::new(std::io::stdin()), std::io::stdout(), &lines, &configured)
            }),
            Address::Port(port) => {
                let fault = |error: std::io::Error| {
                    Diagnostic::new(format!("cannot wait for a debugger on port {port}: {error}"))
                };
                let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(fault)?;
                console::note(format!("waiting for a debugger on {}", listener.local_addr().map_err(fault)?));
                let (stream, _) = listener.accept().map_err(fault)?;
                let input = stream.set_nodelay(true).and_then(|()| stream.try_clone()).map_err(fault)?;
                std::thread::spawn(move || serve_debugger(debugger, BufReader::new(input), stream, &lines, &configured))
            }
        };
        _ = is_configured.recv();
        Ok(Self { output: Some(output), server: Some(server) })
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.output = None;
        _ = self.server.take().map(JoinHandle::join);
    }
}
