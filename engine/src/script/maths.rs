//! `Math` for scripts. QuickJS would ask the platform's library, whose last digits differ between machines.
#![expect(clippy::disallowed_types, reason = "JavaScript's numbers are floats; `libm` rounds them alike everywhere")]

type Function = fn(f64, f64) -> f64;

/// The others, like `sqrt` and `floor`, are exact on every machine.
pub const FUNCTIONS: [(&str, Function); 22] = [
    ("sin", |x, _| libm::sin(x)),
    ("cos", |x, _| libm::cos(x)),
    ("tan", |x, _| libm::tan(x)),
    ("asin", |x, _| libm::asin(x)),
    ("acos", |x, _| libm::acos(x)),
    ("atan", |x, _| libm::atan(x)),
    ("atan2", libm::atan2),
    ("sinh", |x, _| libm::sinh(x)),
    ("cosh", |x, _| libm::cosh(x)),
    ("tanh", |x, _| libm::tanh(x)),
    ("asinh", |x, _| libm::asinh(x)),
    ("acosh", |x, _| libm::acosh(x)),
    ("atanh", |x, _| libm::atanh(x)),
    ("exp", |x, _| libm::exp(x)),
    ("expm1", |x, _| libm::expm1(x)),
    ("log", |x, _| libm::log(x)),
    ("log1p", |x, _| libm::log1p(x)),
    ("log2", |x, _| libm::log2(x)),
    ("log10", |x, _| libm::log10(x)),
    ("cbrt", |x, _| libm::cbrt(x)),
    ("hypot", libm::hypot),
    // Here JavaScript differs from C.
    ("pow", |x, y| if y.is_nan() || x.abs() == 1.0 && y.is_infinite() { f64::NAN } else { libm::pow(x, y) }),
];

pub fn call(name: String, a: f64, b: f64) -> f64 {
    FUNCTIONS.iter().find(|(known, _)| *known == name).map_or(f64::NAN, |(_, function)| function(a, b))
}
