//! Keeps the numbers in a translation to a length that Fluent can work with.

use fluent_bundle::{FluentArgs, FluentValue};
use fluent_syntax::ast::{CallArguments, Entry, Expression, InlineExpression, Pattern, PatternElement};

/// Fluent's plural rules panic on a number that does not fit in 64 bits.
pub const MAX_DIGITS: usize = 15;

/// Fluent's `NUMBER`, which by itself would write any number of zeros.
pub fn format_number<'a>(values: &[FluentValue<'a>], options: &FluentArgs) -> FluentValue<'a> {
    let mut value = fluent_bundle::builtins::NUMBER(values, options);
    if let FluentValue::Number(number) = &mut value {
        let digits = &mut number.options.minimum_fraction_digits;
        *digits = digits.map(|digits| digits.min(MAX_DIGITS));
    }
    value
}

/// Whether a number in one of the entry's expressions is too long. Those in plain text do not count.
pub fn has_long_number(entry: &Entry<&str>) -> bool {
    let (value, attributes) = match entry {
        Entry::Message(message) => (message.value.as_ref(), &message.attributes),
        Entry::Term(term) => (Some(&term.value), &term.attributes),
        _ => return false,
    };
    value.into_iter().chain(attributes.iter().map(|attribute| &attribute.value)).any(in_pattern)
}

fn in_pattern(pattern: &Pattern<&str>) -> bool {
    pattern.elements.iter().any(|element| match element {
        PatternElement::Placeable { expression } => in_expression(expression),
        PatternElement::TextElement { .. } => false,
    })
}

fn in_expression(expression: &Expression<&str>) -> bool {
    match expression {
        Expression::Select { selector, variants } => {
            in_inline(selector) || variants.iter().any(|variant| in_pattern(&variant.value))
        }
        Expression::Inline(inline) => in_inline(inline),
    }
}

fn in_inline(inline: &InlineExpression<&str>) -> bool {
    match inline {
        InlineExpression::NumberLiteral { value } => value.bytes().filter(u8::is_ascii_digit).count() > MAX_DIGITS,
        InlineExpression::FunctionReference { arguments, .. }
        | InlineExpression::TermReference { arguments: Some(arguments), .. } => in_arguments(arguments),
        InlineExpression::Placeable { expression } => in_expression(expression),
        _ => false,
    }
}

fn in_arguments(arguments: &CallArguments<&str>) -> bool {
    arguments.positional.iter().chain(arguments.named.iter().map(|named| &named.value)).any(in_inline)
}
