//! Rewrites a script before QuickJS sees it, keeping every line where it was.
//!
//! Each statement counts itself against the budget and notes its place, which is exact whether or not a debugger
//! is on. `**` goes to our own `pow`. For a debugger, each statement also offers to stop, and lends its scope.

use std::cell::Cell;

use oxc_ast::ast::{
    ArrowFunctionBody, AssignmentExpression, BinaryExpression, BindingIdentifier, Function, FunctionBody,
    IdentifierReference, LabeledStatement, MethodDefinition, Statement, VariableDeclarator,
};
use oxc_ast_visit::{Visit, walk};
use oxc_span::{GetSpan, SourceType, Span};
use oxc_syntax::operator::{AssignmentOperator, BinaryOperator};
use oxc_syntax::scope::{ScopeFlags, ScopeId};
use tabor_formats::diagnostic::{Diagnostic, Diagnostics};

pub const MAX_BYTES: usize = 512 << 10;
const MAX_NESTING: i32 = 256;
const MAX_LOCALS: usize = 200;

/// An error on a line of the script. The caller adds the file.
fn error_on(line: usize, cause: impl Into<Diagnostic>) -> Diagnostic {
    Diagnostic { line: Some(line as u32), ..cause.into() }
}

/// A statement.
#[derive(Clone, Debug)]
pub struct StatementInfo {
    pub line: usize,
    /// It is the first of its function on its line, where a breakpoint stops.
    pub is_first: bool,
    /// It is `debugger;`.
    pub is_halt: bool,
    /// The variables in reach, innermost first; only for a debugger.
    pub locals: Vec<String>,
}

struct Rewriter<'a> {
    text: &'a str,
    /// Where each line starts.
    lines: Vec<u32>,
    for_debugger: bool,
    first_number: usize,
    points: Vec<StatementInfo>,
    /// What to put in place of each span, which is mostly empty.
    edits: Vec<(Span, String)>,
    faults: Vec<Diagnostic>,
    scopes: Vec<Vec<String>>,
    /// Of the last statement in this function.
    last_line: usize,
    /// What the next function is called, if it does not say so itself.
    name: Option<String>,
}

impl Rewriter<'_> {
    fn line(&self, offset: u32) -> usize {
        self.lines.partition_point(|&start| start <= offset)
    }

    fn insert(&mut self, at: u32, text: impl Into<String>) {
        self.edits.push((Span::empty(at), text.into()));
    }

    /// With the line breaks that it had.
    fn replace(&mut self, span: Span, text: &str) {
        self.edits.push((span, text.to_owned() + &"\n".repeat(self.line(span.end) - self.line(span.start))));
    }

    fn count(&mut self, at: u32, can_stop: bool, is_halt: bool) {
        let number = self.first_number + self.points.len();
        let line = self.line(at);
        let is_first = can_stop && std::mem::replace(&mut self.last_line, line) != line;
        let locals = self.scopes.iter().rev().flatten().take(if self.for_debugger { MAX_LOCALS } else { 0 });
        self.points.push(StatementInfo { line, is_first, is_halt, locals: locals.cloned().collect() });
        self.insert(at, format!("__tabor_at={number};if(--__tabor_left<0)__tabor_stop();"));
        if can_stop && self.for_debugger {
            self.insert(at, format!("__tabor_debug.hit(__tabor_frame,{number},__tabor_text=>eval(__tabor_text));"));
        }
    }

    fn statement(&mut self, it: &Statement) {
        use Statement::*;
        let does_nothing =
            matches!(it, BlockStatement(_) | EmptyStatement(_) | FunctionDeclaration(_) | ImportDeclaration(_));
        self.count(it.span().start, !does_nothing, matches!(it, DebuggerStatement(_)));
        walk::walk_statement(self, it);
    }

    /// Between `start` and `end`, which are inside its braces.
    fn function_body(&mut self, start: u32, end: u32, walk: impl FnOnce(&mut Self)) {
        let name = self.name.take().unwrap_or("(anonymous)".into());
        let outer_line = std::mem::take(&mut self.last_line);
        if self.for_debugger {
            self.insert(start, format!("const __tabor_frame=__tabor_debug.enter({});try{{", serde_json::json!(name)));
        }
        walk(self);
        if self.for_debugger {
            self.insert(end, "}finally{__tabor_debug.leave(__tabor_frame)}");
        }
        self.last_line = outer_line;
    }

    fn check_name(&mut self, name: &str, at: u32) {
        let fault = match name {
            "eval" => "scripts cannot make code from text",
            _ if name.starts_with("__tabor") => "names that start with `__tabor` are the engine's",
            _ => return,
        };
        self.faults.push(error_on(self.line(at), fault));
    }
}

impl<'a> Visit<'a> for Rewriter<'_> {
    fn enter_scope(&mut self, _: ScopeFlags, _: &Cell<Option<ScopeId>>) {
        self.scopes.push(Vec::new());
    }

    fn leave_scope(&mut self) {
        self.scopes.pop();
    }

    fn visit_binding_identifier(&mut self, it: &BindingIdentifier<'a>) {
        self.check_name(&it.name, it.span.start);
        if let Some(scope) = self.scopes.last_mut() {
            scope.push(it.name.to_string());
        }
    }

    fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
        self.check_name(&it.name, it.span.start);
    }

    fn visit_statements(&mut self, it: &oxc_allocator::Vec<'a, Statement<'a>>) {
        for statement in it.iter() {
            self.statement(statement);
        }
    }

    /// One that stands alone, as the body of a loop or a branch.
    fn visit_statement(&mut self, it: &Statement<'a>) {
        self.insert(it.span().start, "{");
        self.statement(it);
        self.insert(it.span().end, "}");
    }

    /// Nothing may come between a label and its loop.
    fn visit_labeled_statement(&mut self, it: &LabeledStatement<'a>) {
        walk::walk_statement(self, &it.body);
    }

    fn visit_variable_declarator(&mut self, it: &VariableDeclarator<'a>) {
        self.name = it
            .id
            .get_identifier_name()
            .filter(|_| it.init.as_ref().is_some_and(|init| init.is_function()))
            .map(|name| name.to_string());
        walk::walk_variable_declarator(self, it);
    }

    fn visit_method_definition(&mut self, it: &MethodDefinition<'a>) {
        self.name = it.key.static_name().map(|name| name.to_string());
        walk::walk_method_definition(self, it);
    }

    fn visit_function(&mut self, it: &Function<'a>, flags: ScopeFlags) {
        self.name = it.id.as_ref().map(|id| id.name.to_string()).or(self.name.take());
        walk::walk_function(self, it, flags);
    }

    fn visit_function_body(&mut self, it: &FunctionBody<'a>) {
        self.function_body(it.span.start + 1, it.span.end - 1, |own| walk::walk_function_body(own, it));
    }

    fn visit_arrow_function_body(&mut self, it: &ArrowFunctionBody<'a>) {
        if matches!(it, ArrowFunctionBody::FunctionBody(_)) {
            return walk::walk_arrow_function_body(self, it);
        }
        let Span { start, end, .. } = it.span();
        self.insert(start, "{");
        self.function_body(start, end, |own| {
            own.count(start, true, false);
            own.insert(start, "return ");
            walk::walk_arrow_function_body(own, it);
        });
        self.insert(end, "}");
    }

    fn visit_binary_expression(&mut self, it: &BinaryExpression<'a>) {
        if it.operator != BinaryOperator::Exponential {
            return walk::walk_binary_expression(self, it);
        }
        self.insert(it.span.start, " __tabor_pow(");
        self.visit_expression(&it.left);
        self.replace(Span::new(it.left.span().end, it.right.span().start), ",");
        self.visit_expression(&it.right);
        self.insert(it.span.end, ")");
    }

    fn visit_assignment_expression(&mut self, it: &AssignmentExpression<'a>) {
        if it.operator != AssignmentOperator::Exponential {
            return walk::walk_assignment_expression(self, it);
        }
        // The target is written twice, so it must not do anything.
        let target = it.left.span().source_text(self.text);
        if ["(", "++", "--", "=", "`", "\n", "**", "yield", "await"].iter().any(|part| target.contains(part)) {
            self.faults.push(error_on(self.line(it.span.start), "write this `**=` with `=` and `**`"));
        }
        self.visit_assignment_target(&it.left);
        self.replace(Span::new(it.left.span().end, it.right.span().start), &format!("=__tabor_pow({target},"));
        self.visit_expression(&it.right);
        self.insert(it.span.end, ")");
    }
}

/// Gives the new text and its statements, which are numbered from `first_number`; or its faults.
pub fn instrument(
    text: &str,
    first_number: usize,
    for_debugger: bool,
) -> Result<(String, Vec<StatementInfo>), Diagnostics> {
    let depths = text.bytes().scan(0, |depth, byte| {
        *depth = (*depth + i32::from(b"([{".contains(&byte)) - i32::from(b")]}".contains(&byte))).max(0);
        Some(*depth)
    });
    if text.len() > MAX_BYTES || depths.max() > Some(MAX_NESTING) {
        return Err(error_on(
            1,
            Diagnostic::new(format!("a script may have 512 KiB, with brackets {MAX_NESTING} deep"))
                .with_help("split it up"),
        )
        .into());
    }
    let allocator = oxc_allocator::Allocator::default();
    let parsed = oxc_parser::Parser::new(&allocator, text, SourceType::mjs()).parse();
    let lines = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at as u32 + 1)).collect();
    let mut rewriter = Rewriter {
        text,
        lines,
        for_debugger,
        first_number,
        points: Vec::new(),
        edits: Vec::new(),
        faults: Vec::new(),
        scopes: Vec::new(),
        last_line: 0,
        name: None,
    };
    rewriter.faults = parsed
        .diagnostics
        .errors()
        .map(|error| {
            let offset = error.labels.iter().map(|label| label.offset()).max().unwrap_or(0);
            let line = rewriter.line(offset);
            let before = text.get(rewriter.lines[line - 1] as usize..offset as usize);
            let column = before.map(|before| before.chars().count() as u32 + 1);
            Diagnostic { column, ..error_on(line, error.message.to_string()) }
        })
        .collect();
    if rewriter.faults.is_empty() {
        rewriter.visit_program(&parsed.program);
    }
    if !rewriter.faults.is_empty() {
        return Err(rewriter.faults.into_iter().collect());
    }
    rewriter.edits.sort_by_key(|(span, _)| span.start);
    let mut rewritten = String::new();
    let mut done = 0;
    for (span, new) in &rewriter.edits {
        rewritten.extend([&text[done..done.max(span.start as usize)], new]);
        done = done.max(span.end as usize);
    }
    Ok((rewritten + &text[done..], rewriter.points))
}
