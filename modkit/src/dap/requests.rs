//! Answers the client's requests.

use std::path::PathBuf;

use dapts::{IRequest, Request, Source, request};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tabor_engine::script::{Breakpoint, Debugger, Resume, Stop, Variable};
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::files::real_path;

/// The scripts are the only thread.
pub const THREAD_ID: u64 = 1;
/// A frame's locals have this reference plus the frame's depth. The references of values are lower.
const FIRST_SCOPE: u32 = 1 << 30;

/// A request's arguments. A client may leave out the required ones that Tabor has no use for.
fn arguments<T: DeserializeOwned>(request: &Request) -> Result<T, Diagnostic> {
    let mut all = json!({ "adapterID": "", "threadId": THREAD_ID, "sourceReference": 0 });
    for (name, value) in request.arguments.as_object().into_iter().flatten() {
        all[name] = value.clone();
    }
    T::deserialize(all).map_err(|error| Diagnostic::new(error).context(&request.command))
}

fn to_protocol(variable: Variable) -> dapts::Variable {
    dapts::Variable {
        name: variable.name,
        value: variable.value,
        variables_reference: variable.reference,
        declaration_location_reference: None,
        evaluate_name: None,
        indexed_variables: None,
        memory_reference: None,
        named_variables: None,
        presentation_hint: None,
        ty: None,
        value_location_reference: None,
    }
}

fn scopes(given: dapts::ScopesArguments) -> dapts::ScopesResponse {
    let depth = given.frame_id.clamp(1, FIRST_SCOPE.into()) as u32 - 1;
    let locals = dapts::Scope {
        name: "Locals".into(),
        variables_reference: FIRST_SCOPE + depth,
        expensive: false,
        column: None,
        end_column: None,
        end_line: None,
        indexed_variables: None,
        line: None,
        named_variables: None,
        presentation_hint: None,
        source: None,
    };
    dapts::ScopesResponse { scopes: vec![locals] }
}

pub struct RequestHandler<'a> {
    debugger: &'a Debugger,
    /// What the client calls the first line.
    first_line: u32,
}

impl<'a> RequestHandler<'a> {
    pub fn new(debugger: &'a Debugger) -> Self {
        Self { debugger, first_line: 1 }
    }

    /// The body of the response.
    pub fn answer(&mut self, request: &Request) -> Result<Value, Diagnostic> {
        Ok(match &request.command[..] {
            request::Initialize::COMMAND => json!(self.initialize(arguments(request)?)),
            request::Launch::COMMAND
            | request::Attach::COMMAND
            | request::ConfigurationDone::COMMAND
            | request::Disconnect::COMMAND
            | request::SetExceptionBreakpoints::COMMAND => json!({}),
            request::Threads::COMMAND => {
                json!(dapts::ThreadsResponse { threads: vec![dapts::Thread { id: THREAD_ID, name: "scripts".into() }] })
            }
            request::LoadedSources::COMMAND => json!(self.loaded_sources()),
            request::Source::COMMAND => json!(self.source_text(arguments(request)?)?),
            request::SetBreakpoints::COMMAND => json!(self.set_breakpoints(arguments(request)?)),
            request::Pause::COMMAND => {
                self.debugger.pause();
                json!({})
            }
            request::Continue::COMMAND => json!(self.resume(Resume::Continue)?),
            request::Next::COMMAND => json!(self.resume(Resume::StepOver)?),
            request::StepIn::COMMAND => json!(self.resume(Resume::StepIn)?),
            request::StepOut::COMMAND => json!(self.resume(Resume::StepOut)?),
            request::StackTrace::COMMAND => json!(self.stack_trace(arguments(request)?)?),
            request::Scopes::COMMAND => json!(scopes(arguments(request)?)),
            request::Variables::COMMAND => json!(self.variables(arguments(request)?)?),
            request::Evaluate::COMMAND => json!(self.evaluate(arguments(request)?)?),
            other => return Err(Diagnostic::new(format!("Tabor does not know the request {other:?}"))),
        })
    }

    fn initialize(&mut self, given: dapts::InitializeRequestArguments) -> dapts::Capabilities {
        self.first_line = given.lines_start_at1.unwrap_or(true).into();
        dapts::Capabilities {
            supports_configuration_done_request: Some(true),
            supports_conditional_breakpoints: Some(true),
            supports_evaluate_for_hovers: Some(true),
            supports_loaded_sources_request: Some(true),
            support_terminate_debuggee: Some(true),
            ..Default::default()
        }
    }

    /// The client's number for a line that counts from 1.
    fn client_line(&self, line: usize) -> u32 {
        line as u32 + self.first_line - 1
    }

    /// A script that is not a file on the disk is fetched by its reference.
    fn source(&self, path: &str) -> Option<Source> {
        let scripts = self.debugger.scripts();
        let index = scripts.iter().position(|(own, _)| own == path)?;
        let named = Source { name: Some(path.into()), ..Source::default() };
        Some(match std::path::absolute(&scripts[index].1) {
            Ok(file) if file.is_file() => Source { path: Some(file.to_string_lossy().into()), ..named },
            _ => Source { source_reference: Some(index as u32 + 1), ..named },
        })
    }

    /// The path in the mods of the script that the client means.
    fn script(&self, source: &Source) -> Option<String> {
        let scripts = self.debugger.scripts();
        let given = source.path.as_deref().unwrap_or_default();
        let real = real_path(given).ok();
        let is_meant =
            |(path, origin): &&(String, PathBuf)| path == given || real.is_some() && real_path(origin).ok() == real;
        let referred = source.source_reference.and_then(|reference| scripts.get(reference.checked_sub(1)? as usize));
        referred.or(scripts.iter().find(is_meant)).map(|(path, _)| path.clone())
    }

    fn loaded_sources(&self) -> dapts::LoadedSourcesResponse {
        dapts::LoadedSourcesResponse {
            sources: self.debugger.scripts().iter().filter_map(|(path, _)| self.source(path)).collect(),
        }
    }

    fn source_text(&self, given: dapts::SourceArguments) -> Result<dapts::SourceResponse, Diagnostic> {
        let source =
            given.source.unwrap_or(Source { source_reference: Some(given.source_reference), ..Source::default() });
        let content =
            self.script(&source).and_then(|path| self.debugger.text(&path)).ok_or("there is no such script")?;
        Ok(dapts::SourceResponse { content, mime_type: None })
    }

    fn set_breakpoints(&self, given: dapts::SetBreakpointsArguments) -> dapts::SetBreakpointsResponse {
        let from_protocol = |breakpoint: dapts::SourceBreakpoint| Breakpoint {
            line: breakpoint.line.saturating_add(1 - self.first_line) as usize,
            condition: breakpoint.condition.unwrap_or_default(),
        };
        let wanted: Vec<Breakpoint> = given.breakpoints.into_iter().flatten().map(from_protocol).collect();
        let lines = match self.script(&given.source) {
            Some(path) => self.debugger.set_breakpoints(&path, wanted),
            None => vec![None; wanted.len()],
        };
        let placed = |line: Option<usize>| dapts::Breakpoint {
            verified: line.is_some(),
            line: line.map(|line| self.client_line(line)),
            message: line.is_none().then(|| "this game runs no statement there".into()),
            ..Default::default()
        };
        dapts::SetBreakpointsResponse { breakpoints: lines.into_iter().map(placed).collect() }
    }

    fn stop(&self) -> Result<Stop, Diagnostic> {
        self.debugger.stop().ok_or_else(|| Diagnostic::new("the scripts are running"))
    }

    fn resume(&self, how: Resume) -> Result<dapts::ContinueResponse, Diagnostic> {
        self.stop()?;
        self.debugger.resume(how);
        Ok(dapts::ContinueResponse { all_threads_continued: Some(true) })
    }

    fn stack_trace(&self, given: dapts::StackTraceArguments) -> Result<dapts::StackTraceResponse, Diagnostic> {
        let frames = self.stop()?.frames;
        // No levels means all.
        let levels = given.levels.filter(|&levels| levels > 0).map_or(usize::MAX, |levels| levels as usize);
        let wanted = frames.iter().zip(1..).skip(given.start_frame.unwrap_or(0) as usize).take(levels);
        let stack_frames = wanted.map(|(frame, id)| dapts::StackFrame {
            id,
            name: frame.name.clone(),
            source: self.source(&frame.path),
            line: self.client_line(frame.line),
            column: 1,
            can_restart: None,
            end_column: None,
            end_line: None,
            instruction_pointer_reference: None,
            module_id: None,
            presentation_hint: None,
        });
        Ok(dapts::StackTraceResponse { stack_frames: stack_frames.collect(), total_frames: Some(frames.len() as _) })
    }

    fn variables(&self, given: dapts::VariablesArguments) -> Result<dapts::VariablesResponse, Diagnostic> {
        let variables = match given.variables_reference.checked_sub(FIRST_SCOPE) {
            Some(depth) => self.debugger.locals(depth as usize)?,
            None => self.debugger.open(given.variables_reference)?,
        };
        Ok(dapts::VariablesResponse { variables: variables.into_iter().map(to_protocol).collect() })
    }

    fn evaluate(&self, given: dapts::EvaluateArguments) -> Result<dapts::EvaluateResponse, Diagnostic> {
        let depth = given.frame_id.unwrap_or(0).saturating_sub(1) as usize;
        let result = self.debugger.evaluate(depth, &given.expression)?;
        Ok(dapts::EvaluateResponse {
            result: result.value,
            variables_reference: result.reference,
            ..Default::default()
        })
    }
}
