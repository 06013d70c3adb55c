//! The script debugger over the Debug Adapter Protocol, on any pair of streams.

use std::io::{BufRead, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use serde_json::{Value, json};
use tabor_engine::script::{Breakpoint, Debugger, Output, Resume, Variable};
use tabor_formats::diagnostic::Diagnostic;

const MOST_MESSAGE_BYTES: usize = 1 << 20;
const MOST_HEADER_BYTES: u64 = 1024;
const POLL: Duration = Duration::from_millis(10);
/// A frame's locals have this reference plus its depth. Those of values are lower.
const SCOPES: u64 = 1 << 30;

/// Nothing at the stream's end, or when what comes is not the protocol, as from a web page.
fn read_message(input: &mut impl BufRead) -> Option<Value> {
    let mut length = None;
    loop {
        let mut line = String::new();
        input.by_ref().take(MOST_HEADER_BYTES).read_line(&mut line).ok().filter(|_| line.ends_with('\n'))?;
        match line.trim().to_lowercase().split_once(':') {
            Some(("content-length", value)) => length = value.trim().parse().ok(),
            Some(("content-type", _)) => {}
            None if line.trim().is_empty() => break,
            _ => return None,
        }
    }
    let mut body = vec![0; length.filter(|&length| length <= MOST_MESSAGE_BYTES)?];
    input.read_exact(&mut body).ok()?;
    serde_json::from_slice(&body).ok()
}

struct Adapter<W> {
    debugger: Arc<Debugger>,
    output: W,
    sent: u64,
    /// What the client calls the first line.
    first_line: u64,
    told_of_stop: u64,
}

impl<W: Write> Adapter<W> {
    fn send(&mut self, mut message: Value) {
        self.sent += 1;
        message["seq"] = self.sent.into();
        let text = message.to_string();
        // A client that has gone is noticed by the reader.
        _ = write!(self.output, "Content-Length: {}\r\n\r\n{text}", text.len()).and_then(|()| self.output.flush());
    }

    fn event(&mut self, event: &str, body: Value) {
        self.send(json!({ "type": "event", "event": event, "body": body }));
    }

    /// A script that is no file on the disk is fetched by its reference.
    fn source(&self, path: &str) -> Value {
        let scripts = self.debugger.scripts();
        let Some(place) = scripts.iter().position(|(own, _)| own == path) else { return Value::Null };
        match std::path::absolute(&scripts[place].1).ok().filter(|file| file.is_file()) {
            Some(file) => json!({ "name": path, "path": file.to_string_lossy() }),
            None => json!({ "name": path, "sourceReference": place + 1 }),
        }
    }

    fn script(&self, source: &Value) -> Option<String> {
        let (scripts, given) = (self.debugger.scripts(), source["path"].as_str().unwrap_or_default());
        let real = Path::new(given).canonicalize().ok();
        let is_it =
            |(path, origin): &&(String, PathBuf)| path == given || real.is_some() && origin.canonicalize().ok() == real;
        let referred =
            source["sourceReference"].as_u64().and_then(|reference| scripts.get(reference.checked_sub(1)? as usize));
        referred.or(scripts.iter().find(is_it)).map(|(path, _)| path.clone())
    }

    fn answer(&mut self, command: &str, given: &Value) -> Result<Value, Diagnostic> {
        let (debugger, first_line) = (self.debugger.clone(), self.first_line);
        let resume = |how: Resume| {
            debugger
                .stop()
                .map(|_| (debugger.resume(how), json!({ "allThreadsContinued": true })).1)
                .ok_or_else(|| Diagnostic::new("the scripts are running"))
        };
        let number = |name: &str| given[name].as_u64().unwrap_or(0);
        let described =
            |it: Variable| json!({ "name": it.name, "value": it.value, "variablesReference": it.reference });
        Ok(match command {
            "initialize" => {
                self.first_line = u64::from(given["linesStartAt1"] != false);
                json!({
                    "supportsConfigurationDoneRequest": true,
                    "supportsConditionalBreakpoints": true,
                    "supportsEvaluateForHovers": true,
                    "supportsLoadedSourcesRequest": true,
                })
            }
            "launch" | "attach" | "configurationDone" | "disconnect" | "setExceptionBreakpoints" => json!({}),
            "threads" => json!({ "threads": [{ "id": 1, "name": "scripts" }] }),
            "loadedSources" => {
                json!({ "sources": debugger.scripts().iter().map(|(path, _)| self.source(path)).collect::<Value>() })
            }
            "source" => {
                let script = self.script(if given["source"].is_object() { &given["source"] } else { given });
                json!({ "content": script.and_then(|path| debugger.text(&path)).ok_or("there is no such script")? })
            }
            "setBreakpoints" => {
                let breakpoint = |it: &Value| Breakpoint {
                    line: it["line"].as_u64().unwrap_or(0).saturating_add(1 - first_line) as usize,
                    condition: it["condition"].as_str().unwrap_or_default().into(),
                };
                let wanted: Vec<Breakpoint> =
                    given["breakpoints"].as_array().into_iter().flatten().map(breakpoint).collect();
                let lines = self
                    .script(&given["source"])
                    .map_or(vec![None; wanted.len()], |path| debugger.set_breakpoints(&path, wanted));
                let verdict = |line: Option<usize>| match line {
                    Some(line) => json!({ "verified": true, "line": line as u64 + first_line - 1 }),
                    None => json!({ "verified": false, "message": "this game runs no statement there" }),
                };
                json!({ "breakpoints": lines.into_iter().map(verdict).collect::<Value>() })
            }
            "pause" => (debugger.pause(), json!({})).1,
            "continue" => resume(Resume::Continue)?,
            "next" => resume(Resume::StepOver)?,
            "stepIn" => resume(Resume::StepIn)?,
            "stepOut" => resume(Resume::StepOut)?,
            "stackTrace" => {
                let frames = debugger.stop().ok_or("the scripts are running")?.frames;
                let wanted = frames
                    .iter()
                    .zip(1..)
                    .skip(number("startFrame") as usize)
                    .take(number("levels").wrapping_sub(1).saturating_add(1) as usize);
                let shown = wanted.map(|(frame, id)| {
                    json!({ "id": id, "name": frame.name, "source": self.source(&frame.path), "line": frame.line as u64 + first_line - 1, "column": 1 })
                });
                json!({ "stackFrames": shown.collect::<Value>(), "totalFrames": frames.len() })
            }
            "scopes" => {
                json!({ "scopes": [{ "name": "Locals", "variablesReference": SCOPES + number("frameId").clamp(1, SCOPES) - 1, "expensive": false }] })
            }
            "variables" => {
                let reference = number("variablesReference");
                let variables = reference
                    .checked_sub(SCOPES)
                    .map_or_else(|| debugger.open(reference as u32), |frame| debugger.locals(frame as usize))?;
                json!({ "variables": variables.into_iter().map(described).collect::<Value>() })
            }
            "evaluate" => {
                let result = debugger.evaluate(
                    number("frameId").saturating_sub(1) as usize,
                    given["expression"].as_str().unwrap_or_default(),
                )?;
                json!({ "result": result.value, "variablesReference": result.reference })
            }
            _ => return Err(Diagnostic::new(format!("Tabor does not know the request {command:?}"))),
        })
    }

    /// Returns whether the client is still there.
    fn serve(&mut self, request: &Value, configured: &Sender<()>) -> bool {
        let command = request["command"].as_str().unwrap_or_default();
        let mut response = json!({ "type": "response", "request_seq": request["seq"], "command": command });
        match self.answer(command, &request["arguments"]) {
            Ok(body) => (response["success"], response["body"]) = (true.into(), body),
            Err(cause) => (response["success"], response["message"]) = (false.into(), cause.to_string().into()),
        }
        self.send(response);
        match command {
            "initialize" => self.event("initialized", json!({})),
            "configurationDone" => _ = configured.send(()),
            _ => {}
        }
        command != "disconnect"
    }
}

/// Serves one client until it leaves, or until `lines`, which is the scripts' output, ends with the game. `configured`
/// hears when the client has set its breakpoints. Whatever happens, the scripts run freely afterwards.
pub fn serve_debugger(
    debugger: Arc<Debugger>,
    mut input: impl BufRead + Send + 'static,
    output: impl Write,
    lines: &Receiver<Output>,
    configured: &Sender<()>,
) {
    let (sender, requests) = channel();
    std::thread::spawn(move || {
        std::iter::from_fn(|| read_message(&mut input)).try_for_each(|request| sender.send(request))
    });
    let mut adapter = Adapter { debugger, output, sent: 0, first_line: 1, told_of_stop: 0 };
    'serving: loop {
        match requests.recv_timeout(POLL) {
            Ok(request) if adapter.serve(&request, configured) => {}
            Err(RecvTimeoutError::Timeout) => {}
            _ => break,
        }
        loop {
            let (category, text) = match lines.try_recv() {
                Ok(Output::Error(error)) => ("stderr", error.to_string()),
                Ok(Output::Log(text) | Output::Value(text)) => ("stdout", text),
                Err(std::sync::mpsc::TryRecvError::Empty) => break,
                Err(_) => {
                    adapter.event("terminated", json!({}));
                    break 'serving;
                }
            };
            adapter.event("output", json!({ "category": category, "output": text + "\n" }));
        }
        if let Some(stop) = adapter.debugger.stop().filter(|stop| stop.number != adapter.told_of_stop) {
            adapter.told_of_stop = stop.number;
            adapter.event("stopped", json!({ "reason": stop.reason, "threadId": 1, "allThreadsStopped": true }));
        }
    }
    adapter.debugger.detach();
}
