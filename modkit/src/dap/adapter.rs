//! Serves one client: its requests, and the events that it is sent.

use std::io::{BufRead, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicI32, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, TryRecvError, channel};
use std::time::{Duration, Instant};

use dapts::{
    ExitedEvent, IRequest, OutputEvent, OutputEventCategory, Request, Response, StoppedEvent, StoppedEventReason,
    event, request,
};
use serde_json::json;
use tabor_engine::script::{Debugger, Output, Stop, StopReason};
use tabor_formats::diagnostic::Diagnostic;

use super::requests::{RequestHandler, THREAD_ID};
use super::transport::{MessageWriter, read_request};

const POLL: Duration = Duration::from_millis(10);
/// How long a client has to disconnect, once the game is over.
const FAREWELL: Duration = Duration::from_secs(2);

/// What the game and the thread that serves its debugger tell each other.
pub struct GameLink {
    /// The scripts' output, which ends with the game.
    pub lines: Receiver<Output>,
    /// Hears when the client has set its breakpoints.
    pub configured: Sender<()>,
    /// The process's exit code, once the output has ended.
    pub exit_code: Arc<AtomicI32>,
    /// Ends the process, if the client asks for that.
    pub terminate: fn(),
}

fn output_event(line: &Output) -> OutputEvent {
    let category = match line {
        Output::Error(_) | Output::BotFailed(..) => OutputEventCategory::Stderr,
        Output::Log(_) | Output::Value(_) => OutputEventCategory::Stdout,
    };
    OutputEvent { category: Some(category), output: format!("{line}\n"), ..OutputEvent::default() }
}

/// The protocol wants the cause twice: as a short message, and in the body.
fn failure(request: &Request, error: &Diagnostic) -> Response {
    // Braces in the format would name variables, so the text goes in one.
    let body = json!({ "error": { "id": 1, "format": "{_cause}", "variables": { "_cause": error.to_string() } } });
    Response { body: Some(body), ..Response::error(request.seq, Some(error.to_string()), None) }
}

fn stopped_event(stop: &Stop) -> StoppedEvent {
    let reason = match stop.reason {
        StopReason::Breakpoint => StoppedEventReason::Breakpoint,
        StopReason::Pause => StoppedEventReason::Pause,
        StopReason::Step => StoppedEventReason::Step,
    };
    StoppedEvent { reason, thread_id: Some(THREAD_ID), all_threads_stopped: Some(true), ..StoppedEvent::default() }
}

/// Serves one client until it leaves, or until the game ends. Whatever happens, the scripts run freely afterwards.
pub fn serve_debugger(
    debugger: Arc<Debugger>,
    mut input: impl BufRead + Send + 'static,
    output: impl Write,
    game: GameLink,
) {
    let (sender, requests) = channel();
    std::thread::spawn(move || while read_request(&mut input).is_some_and(|request| sender.send(request).is_ok()) {});
    let mut handler = RequestHandler::new(&debugger);
    let mut writer = MessageWriter::new(output);
    let mut last_reported_stop = 0;
    let mut ended_at: Option<Instant> = None;
    while ended_at.is_none_or(|time| time.elapsed() < FAREWELL) {
        match requests.recv_timeout(POLL) {
            Ok(request) => {
                let response = match handler.answer(&request) {
                    Ok(body) => Response::success(request.seq, body),
                    Err(error) => failure(&request, &error),
                };
                writer.respond(&request, response);
                match &request.command[..] {
                    request::Initialize::COMMAND => writer.event::<event::Initialized>(Some(Default::default())),
                    request::ConfigurationDone::COMMAND => _ = game.configured.send(()),
                    request::Disconnect::COMMAND => {
                        if request.arguments["terminateDebuggee"] == true && ended_at.is_none() {
                            writer.event::<event::Exited>(ExitedEvent { exit_code: 0 });
                            writer.event::<event::Terminated>(Default::default());
                            (game.terminate)();
                        }
                        break;
                    }
                    _ => {}
                }
            }
            Err(RecvTimeoutError::Timeout) => {}
            // A client that has only closed its input still gets the events.
            Err(RecvTimeoutError::Disconnected) if ended_at.is_none() => {
                debugger.detach();
                _ = game.configured.send(());
                std::thread::sleep(POLL);
            }
            Err(RecvTimeoutError::Disconnected) => break,
        }
        while ended_at.is_none() {
            match game.lines.try_recv() {
                Ok(line) => writer.event::<event::Output>(output_event(&line)),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => {
                    writer
                        .event::<event::Exited>(ExitedEvent { exit_code: game.exit_code.load(Ordering::SeqCst) as _ });
                    writer.event::<event::Terminated>(Default::default());
                    ended_at = Some(Instant::now());
                }
            }
        }
        if let Some(stop) = debugger.stop()
            && stop.number != last_reported_stop
        {
            last_reported_stop = stop.number;
            writer.event::<event::Stopped>(stopped_event(&stop));
        }
    }
    debugger.detach();
}
