//! The connection to a debugger outside the game.

use std::io::BufReader;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use std::thread::JoinHandle;

use tabor_engine::script::{Debugger, Output};
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::mods::Files;

use super::adapter::serve_debugger;

#[derive(Clone, Copy, PartialEq)]
pub enum DebugAddress {
    Stdio,
    /// On the loopback address alone.
    Port(u16),
}

/// A connected debugger. Dropping this tells it that the game is over.
pub struct DebugClient {
    output: Option<Sender<Output>>,
    server: Option<JoinHandle<()>>,
}

impl DebugClient {
    /// Returns when the client has set its breakpoints, or has left. `on_listening` gets the port's address.
    pub fn wait_for(
        address: DebugAddress,
        debugger: Arc<Debugger>,
        files: &Arc<Files>,
        on_listening: impl FnOnce(SocketAddr),
    ) -> Result<Self, Diagnostic> {
        debugger.read_scripts(files);
        let (output, lines) = channel();
        let (configured, is_configured) = channel();
        let server = match address {
            DebugAddress::Stdio => std::thread::spawn(move || {
                serve_debugger(debugger, BufReader::new(std::io::stdin()), std::io::stdout(), &lines, &configured)
            }),
            DebugAddress::Port(port) => {
                let failed = |error| Diagnostic::new(format!("cannot wait for a debugger on port {port}: {error}"));
                let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(failed)?;
                on_listening(listener.local_addr().map_err(failed)?);
                let (stream, _) = listener.accept().map_err(failed)?;
                stream.set_nodelay(true).map_err(failed)?;
                let input = BufReader::new(stream.try_clone().map_err(failed)?);
                std::thread::spawn(move || serve_debugger(debugger, input, stream, &lines, &configured))
            }
        };
        // An error here means that the client has left, and then the game runs without it.
        _ = is_configured.recv();
        Ok(Self { output: Some(output), server: Some(server) })
    }

    /// Where to send the scripts' output. Drop it before the client, which waits for the output to end.
    pub fn output(&self) -> Option<Sender<Output>> {
        self.output.clone()
    }
}

impl Drop for DebugClient {
    fn drop(&mut self) {
        self.output = None;
        if let Some(server) = self.server.take() {
            _ = server.join();
        }
    }
}
