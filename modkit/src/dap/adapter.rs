//! Serves one client: its requests, and the events that it is sent.

use std::io::{BufRead, Write};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, TryRecvError, channel};
use std::time::Duration;

use dapts::{IRequest, OutputEvent, OutputEventCategory, Response, StoppedEvent, StoppedEventReason, event, request};
use tabor_engine::script::{Debugger, Output, Stop, StopReason};

use super::requests::{RequestHandler, THREAD_ID};
use super::transport::{MessageWriter, read_request};

const POLL: Duration = Duration::from_millis(10);

fn output_event(line: &Output) -> OutputEvent {
    let category = match line {
        Output::Error(_) => OutputEventCategory::Stderr,
        Output::Log(_) | Output::Value(_) => OutputEventCategory::Stdout,
    };
    OutputEvent { category: Some(category), output: format!("{line}\n"), ..OutputEvent::default() }
}

fn stopped_event(stop: &Stop) -> StoppedEvent {
    let reason = match stop.reason {
        StopReason::Breakpoint => StoppedEventReason::Breakpoint,
        StopReason::Pause => StoppedEventReason::Pause,
        StopReason::Step => StoppedEventReason::Step,
    };
    StoppedEvent { reason, thread_id: Some(THREAD_ID), all_threads_stopped: Some(true), ..StoppedEvent::default() }
}

/// Serves one client until it leaves, or until `lines`, the scripts' output, ends with the game.
///
/// `configured` hears when the client has set its breakpoints. Whatever happens, the scripts run freely afterwards.
pub fn serve_debugger(
    debugger: Arc<Debugger>,
    mut input: impl BufRead + Send + 'static,
    output: impl Write,
    lines: &Receiver<Output>,
    configured: &Sender<()>,
) {
    let (sender, requests) = channel();
    std::thread::spawn(move || while read_request(&mut input).is_some_and(|request| sender.send(request).is_ok()) {});
    let mut handler = RequestHandler::new(&debugger);
    let mut writer = MessageWriter::new(output);
    let mut last_reported_stop = 0;
    'serving: loop {
        match requests.recv_timeout(POLL) {
            Ok(request) => {
                let response = match handler.answer(&request) {
                    Ok(body) => Response::success(request.seq, body),
                    Err(error) => Response::error(request.seq, Some(error.to_string()), None),
                };
                writer.respond(&request, response);
                match &request.command[..] {
                    request::Initialize::COMMAND => writer.event::<event::Initialized>(Some(Default::default())),
                    request::ConfigurationDone::COMMAND => _ = configured.send(()),
                    request::Disconnect::COMMAND => break,
                    _ => {}
                }
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
        loop {
            match lines.try_recv() {
                Ok(line) => writer.event::<event::Output>(output_event(&line)),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => {
                    writer.event::<event::Terminated>(Default::default());
                    break 'serving;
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
