//! The connection to a debugger outside the game.

use std::io::BufReader;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::sync::atomic::{AtomicI32, Ordering};
use std::sync::mpsc::{Sender, channel};
use std::thread::JoinHandle;

use tabor_engine::script::{Debugger, Output};
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::mods::Files;

use super::adapter::{GameLink, serve_debugger};

#[derive(Clone, Copy, PartialEq)]
pub enum DebugAddress {
    Stdio,
    /// On the loopback address alone.
    Port(u16),
}

/// A connected debugger. Dropping this tells it that the game is over.
pub struct DebugClient {
    output: Option<Sender<Output>>,
    exit_code: Arc<AtomicI32>,
    server: Option<JoinHandle<()>>,
}

impl DebugClient {
    /// Returns when the client has set its breakpoints, or has left. `on_listening` gets the port's address.
    /// `terminate` is called, on another thread, if the client asks to end the game.
    pub fn wait_for(
        address: DebugAddress,
        debugger: Arc<Debugger>,
        files: &Arc<Files>,
        on_listening: impl FnOnce(SocketAddr),
        terminate: fn(),
    ) -> Result<Self, Diagnostic> {
        debugger.read_scripts(files);
        let (output, lines) = channel();
        let (configured, is_configured) = channel();
        let exit_code = Arc::new(AtomicI32::new(1));
        let game = GameLink { lines, configured, exit_code: exit_code.clone(), terminate };
        let server = match address {
            DebugAddress::Stdio => std::thread::spawn(move || {
                serve_debugger(debugger, BufReader::new(std::io::stdin()), std::io::stdout(), game)
            }),
            DebugAddress::Port(port) => {
                let failed = |error| Diagnostic::new(format!("cannot wait for a debugger on port {port}: {error}"));
                let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(failed)?;
                on_listening(listener.local_addr().map_err(failed)?);
                let (stream, _) = listener.accept().map_err(failed)?;
                stream.set_nodelay(true).map_err(failed)?;
                let input = BufReader::new(stream.try_clone().map_err(failed)?);
                std::thread::spawn(move || serve_debugger(debugger, input, stream, game))
            }
        };
        // An error here means that the client has left, and then the game runs without it.
        _ = is_configured.recv();
        Ok(Self { output: Some(output), exit_code, server: Some(server) })
    }

    /// Unless this is called, the client is told that the game has failed.
    pub fn report_success(&self) {
        self.exit_code.store(0, Ordering::SeqCst);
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
