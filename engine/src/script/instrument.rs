//! Rewrites a script before QuickJS sees it, keeping every line where it was.
//!
//! Each statement counts itself against the budget and notes its place, which is exact whether or not a debugger
//! is on. `**` goes to our own `pow`. For a debugger, each statement also offers to stop, and lends its scope.
//! Functions count the depth of calls, and operators that can take long go through `metering.js`.

use std::cell::Cell;

use oxc_ast::ast::{
    ArrowFunctionBody, ArrowFunctionExpression, AssignmentExpression, AwaitExpression, BinaryExpression,
    BindingIdentifier, Expression, ForInStatement, Function, FunctionBody, IdentifierReference, LabeledStatement,
    MethodDefinition, SpreadElement, Statement, UpdateExpression, VariableDeclarator, YieldExpression,
};
use oxc_ast_visit::{Visit, walk};
use oxc_span::{GetSpan, SourceType, Span};
use oxc_syntax::operator::{AssignmentOperator, BinaryOperator};
use oxc_syntax::scope::{ScopeFlags, ScopeId};
use tabor_formats::diagnostic::{Diagnostic, Diagnostics};

use super::hidden_work::{fits_in_a_block, may_compare_long_texts, meter_of, takes_rest};

pub const MAX_BYTES: usize = 512 << 10;
const MAX_NESTING: i32 = 256;
const MAX_LOCALS: usize = 200;

/// An error on a line of the script. The caller adds the file.
fn error_on(line: usize, cause: impl Into<Diagnostic>) -> Diagnostic {
    Diagnostic { line: Some(line as u32), ..cause.into() }
}

/// What the rewritten script is to do besides counting its statements.
#[derive(Clone, Copy, Default)]
pub struct Instruments {
    pub for_debugger: bool,
    /// The depth of calls, and what `metering.js` counts.
    pub counts_all_work: bool,
    /// That includes arithmetic, since there may be BigInts.
    pub counts_arithmetic: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum FunctionKind {
    /// Or a module's top level.
    Plain,
    Generator,
    Async,
}

/// A statement.
#[derive(Clone, Debug)]
pub struct StatementInfo {
    pub line: usize,
    /// It is the first of its function on its line, where a breakpoint stops.
    pub is_first: bool,
    /// It is `debugger;`.
    pub is_halt: bool,
    pub is_throw: bool,
    /// The variables in reach, innermost first; only for a debugger.
    pub locals: Vec<String>,
}

struct Rewriter<'a> {
    text: &'a str,
    /// Where each line starts.
    lines: Vec<u32>,
    instruments: Instruments,
    first_number: usize,
    /// Of the function that is about to be entered, and of the one that counts its depth now.
    next_function: FunctionKind,
    function: FunctionKind,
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

    /// Passes an expression's value through a function of `metering.js`.
    fn through(&mut self, meter: &str, span: Span, walk: impl FnOnce(&mut Self)) {
        self.insert(span.start, format!(" {meter}(("));
        walk(self);
        self.insert(span.end, "))");
    }

    fn visit_through(&mut self, meter: Option<&str>, it: &Expression) {
        match meter {
            Some(meter) => self.through(meter, it.span(), |own| own.visit_expression(it)),
            None => self.visit_expression(it),
        }
    }

    /// The start of the call that stands for `**`.
    fn power(&self) -> &'static str {
        if self.instruments.counts_arithmetic { " __tabor_metered_pow(" } else { " __tabor_pow(" }
    }

    fn items_meter(&self) -> Option<&'static str> {
        self.instruments.counts_all_work.then_some("__tabor_items")
    }

    /// For `await` and `yield`, around which the function does not count towards the depth.
    fn suspension(&mut self, span: Span, argument: Option<&Expression>, delegates: bool) {
        if self.function == FunctionKind::Plain {
            if let Some(argument) = argument {
                self.visit_expression(argument);
            }
            return;
        }
        self.insert(span.start, " __tabor_resume(__tabor_call,");
        match argument {
            Some(argument) => {
                self.insert(argument.span().start, " __tabor_suspend(__tabor_call,");
                let is_nested = delegates && self.function == FunctionKind::Generator;
                self.visit_through(is_nested.then_some("__tabor_delegate"), argument);
                self.insert(span.end, "))");
            }
            None => self.insert(span.end, " __tabor_suspend(__tabor_call))"),
        }
    }

    fn count(&mut self, at: u32, can_stop: bool, statement: Option<&Statement>) {
        let is_halt = matches!(statement, Some(Statement::DebuggerStatement(_)));
        let is_throw = matches!(statement, Some(Statement::ThrowStatement(_)));
        let number = self.first_number + self.points.len();
        let line = self.line(at);
        let is_first = can_stop && std::mem::replace(&mut self.last_line, line) != line;
        let locals =
            self.scopes.iter().rev().flatten().take(if self.instruments.for_debugger { MAX_LOCALS } else { 0 });
        self.points.push(StatementInfo { line, is_first, is_halt, is_throw, locals: locals.cloned().collect() });
        self.insert(at, format!("__tabor_at={number};if(--__tabor_left<0)__tabor_stop();"));
        if can_stop && self.instruments.for_debugger {
            self.insert(at, format!("__tabor_debug.hit(__tabor_frame,{number},__tabor_text=>eval(__tabor_text));"));
        }
    }

    fn statement(&mut self, it: &Statement) {
        use Statement::*;
        let does_nothing =
            matches!(it, BlockStatement(_) | EmptyStatement(_) | FunctionDeclaration(_) | ImportDeclaration(_));
        self.count(it.span().start, !does_nothing, Some(it));
        walk::walk_statement(self, it);
    }

    /// Between `start` and `end`, which are inside its braces.
    fn function_body(&mut self, start: u32, end: u32, fits_in_a_block: bool, walk: impl FnOnce(&mut Self)) {
        let name = self.name.take().unwrap_or("(anonymous)".into());
        let outer_line = std::mem::take(&mut self.last_line);
        let counts_depth = self.instruments.counts_all_work && fits_in_a_block;
        let kind = if counts_depth { self.next_function } else { FunctionKind::Plain };
        let outer_kind = std::mem::replace(&mut self.function, kind);
        let mut entering = String::new();
        let mut leaving = String::new();
        if counts_depth {
            entering += "if(__tabor_depth>=__tabor_max_depth)__tabor_overflow();__tabor_depth++;";
            if kind == FunctionKind::Plain {
                leaving += "__tabor_depth--;";
            } else {
                entering += "const __tabor_call={depth:1};";
                leaving += "__tabor_depth-=__tabor_call.depth;";
            }
        }
        if self.instruments.for_debugger {
            entering += &format!("const __tabor_frame=__tabor_debug.enter({});", serde_json::json!(name));
            leaving += "__tabor_debug.leave(__tabor_frame)";
        }
        let has_finally = fits_in_a_block && !leaving.is_empty();
        self.insert(start, entering + if has_finally { "try{" } else { "" });
        walk(self);
        if has_finally {
            self.insert(end, format!("}}finally{{{leaving}}}"));
        }
        self.function = outer_kind;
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
        self.visit_binding_pattern(&it.id);
        if let Some(value) = &it.init {
            self.visit_through(self.items_meter().filter(|_| takes_rest(&it.id)), value);
        }
    }

    fn visit_method_definition(&mut self, it: &MethodDefinition<'a>) {
        self.name = it.key.static_name().map(|name| name.to_string());
        walk::walk_method_definition(self, it);
    }

    fn visit_function(&mut self, it: &Function<'a>, flags: ScopeFlags) {
        self.name = it.id.as_ref().map(|id| id.name.to_string()).or(self.name.take());
        let kind = match (it.r#async, it.generator) {
            (true, _) => FunctionKind::Async,
            (false, true) => FunctionKind::Generator,
            (false, false) => FunctionKind::Plain,
        };
        let outer = std::mem::replace(&mut self.next_function, kind);
        walk::walk_function(self, it, flags);
        self.next_function = outer;
    }

    fn visit_arrow_function_expression(&mut self, it: &ArrowFunctionExpression<'a>) {
        let kind = if it.r#async { FunctionKind::Async } else { FunctionKind::Plain };
        let outer = std::mem::replace(&mut self.next_function, kind);
        walk::walk_arrow_function_expression(self, it);
        self.next_function = outer;
    }

    fn visit_await_expression(&mut self, it: &AwaitExpression<'a>) {
        self.suspension(it.span, Some(&it.argument), false);
    }

    fn visit_yield_expression(&mut self, it: &YieldExpression<'a>) {
        self.suspension(it.span, it.argument.as_ref(), it.delegate);
    }

    fn visit_spread_element(&mut self, it: &SpreadElement<'a>) {
        self.visit_through(self.items_meter(), &it.argument);
    }

    fn visit_for_in_statement(&mut self, it: &ForInStatement<'a>) {
        self.scopes.push(Vec::new());
        self.visit_for_statement_left(&it.left);
        self.visit_through(self.items_meter(), &it.right);
        self.visit_statement(&it.body);
        self.scopes.pop();
    }

    fn visit_update_expression(&mut self, it: &UpdateExpression<'a>) {
        if self.instruments.counts_arithmetic {
            self.through("__tabor_operand", it.span, |own| walk::walk_update_expression(own, it));
        } else {
            walk::walk_update_expression(self, it);
        }
    }

    fn visit_function_body(&mut self, it: &FunctionBody<'a>) {
        self.function_body(it.span.start + 1, it.span.end - 1, fits_in_a_block(it), |own| {
            walk::walk_function_body(own, it)
        });
    }

    fn visit_arrow_function_body(&mut self, it: &ArrowFunctionBody<'a>) {
        if matches!(it, ArrowFunctionBody::FunctionBody(_)) {
            return walk::walk_arrow_function_body(self, it);
        }
        let Span { start, end, .. } = it.span();
        self.insert(start, "{");
        self.function_body(start, end, true, |own| {
            own.count(start, true, None);
            own.insert(start, "return ");
            walk::walk_arrow_function_body(own, it);
        });
        self.insert(end, "}");
    }

    fn visit_binary_expression(&mut self, it: &BinaryExpression<'a>) {
        if it.operator != BinaryOperator::Exponential {
            let of_both = meter_of(it.operator).filter(|_| self.instruments.counts_arithmetic);
            let compares_texts =
                self.instruments.counts_all_work && may_compare_long_texts(it.operator, [&it.left, &it.right]);
            self.visit_through(of_both, &it.left);
            self.visit_through(compares_texts.then_some("__tabor_compared").or(of_both), &it.right);
            return;
        }
        self.insert(it.span.start, self.power());
        self.visit_expression(&it.left);
        self.replace(Span::new(it.left.span().end, it.right.span().start), ",");
        self.visit_expression(&it.right);
        self.insert(it.span.end, ")");
    }

    fn visit_assignment_expression(&mut self, it: &AssignmentExpression<'a>) {
        if it.operator != AssignmentOperator::Exponential {
            let meter =
                it.operator.to_binary_operator().and_then(meter_of).filter(|_| self.instruments.counts_arithmetic);
            let Some(meter) = meter else { return walk::walk_assignment_expression(self, it) };
            return self.through(meter, it.span, |own| {
                own.visit_assignment_target(&it.left);
                own.visit_through(Some(meter), &it.right);
            });
        }
        // The target is written twice, so it must not do anything.
        let target = it.left.span().source_text(self.text);
        if ["(", "++", "--", "=", "`", "\n", "**", "yield", "await"].iter().any(|part| target.contains(part)) {
            self.faults.push(error_on(self.line(it.span.start), "write this `**=` with `=` and `**`"));
        }
        self.visit_assignment_target(&it.left);
        self.replace(Span::new(it.left.span().end, it.right.span().start), &format!("={}{target},", self.power()));
        self.visit_expression(&it.right);
        self.insert(it.span.end, ")");
    }
}

/// Gives the new text and its statements, which are numbered from `first_number`; or its faults.
pub fn instrument(
    text: &str,
    first_number: usize,
    instruments: Instruments,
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
        instruments,
        first_number,
        next_function: FunctionKind::Plain,
        function: FunctionKind::Plain,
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
