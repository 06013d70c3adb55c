//! Tells from a script's text where one statement can do much work, or go deep. `metering.js` counts it.

use std::collections::BTreeSet;

use oxc_ast::ast::{
    BindingIdentifier, BindingPattern, Expression, Function, FunctionBody, Statement, VariableDeclaration,
};
use oxc_ast_visit::{Visit, walk};
use oxc_syntax::operator::BinaryOperator;
use oxc_syntax::scope::ScopeFlags;

/// Whether a script may make a BigInt. If none of a game's does, arithmetic needs no counting.
pub fn mentions_big_integers(text: &str) -> bool {
    let is_literal = |word: &str| word.starts_with(|c: char| c.is_ascii_digit()) && word.ends_with('n');
    text.contains("BigInt")
        || text.contains("BigUint")
        || text.split(|c: char| !c.is_alphanumeric() && c != '_').any(is_literal)
}

/// The function of `metering.js` that an operand of this operator goes through, if it may be a BigInt.
pub fn meter_of(operator: BinaryOperator) -> Option<&'static str> {
    use BinaryOperator::*;
    match operator {
        Multiplication | Division | Remainder | Exponential => Some("__tabor_factor"),
        In | Instanceof => None,
        _ => Some("__tabor_operand"),
    }
}

/// Whether both sides of a comparison may be long texts.
pub fn may_compare_long_texts(operator: BinaryOperator, sides: [&Expression; 2]) -> bool {
    let is_short = |side: &Expression| match side.without_parentheses() {
        Expression::UnaryExpression(_) | Expression::UpdateExpression(_) => true,
        Expression::BinaryExpression(inner) => inner.operator != BinaryOperator::Addition,
        Expression::StaticMemberExpression(member) => member.property.name == "length",
        other => other.is_literal() || other.is_undefined(),
    };
    (operator.is_equality() || operator.is_compare()) && !sides.into_iter().any(is_short)
}

/// Whether the pattern gathers all the rest, as in `[first, ...others]`.
pub fn takes_rest(pattern: &BindingPattern) -> bool {
    match pattern {
        BindingPattern::ArrayPattern(array) => array.rest.is_some(),
        BindingPattern::ObjectPattern(object) => object.rest.is_some(),
        _ => false,
    }
}

/// The names that `var` declares in a function's own body.
#[derive(Default)]
struct VarNames {
    names: BTreeSet<String>,
    is_in_var: bool,
}

impl<'a> Visit<'a> for VarNames {
    fn visit_variable_declaration(&mut self, it: &VariableDeclaration<'a>) {
        self.is_in_var = it.kind.is_var();
        walk::walk_variable_declaration(self, it);
        self.is_in_var = false;
    }

    fn visit_binding_identifier(&mut self, it: &BindingIdentifier<'a>) {
        if self.is_in_var {
            self.names.insert(it.name.to_string());
        }
    }

    fn visit_function(&mut self, _: &Function<'a>, _: ScopeFlags) {}

    fn visit_expression(&mut self, _: &Expression<'a>) {}
}

/// Whether the body means the same inside `try`. There, a function may not share its name with a `var` or another function.
pub fn fits_in_a_block(body: &FunctionBody) -> bool {
    let mut declared = VarNames::default();
    walk::walk_function_body(&mut declared, body);
    body.statements.iter().all(|statement| match statement {
        Statement::FunctionDeclaration(function) => {
            function.name().is_none_or(|name| declared.names.insert(name.to_string()))
        }
        _ => true,
    })
}
