//! Fuzzes the parser that `TABOR_PARSER` names. `fuzz/run` starts it.
#![no_main]

use std::sync::LazyLock;

use tabor_fuzz::{PARSERS, Parser};

static PARSER: LazyLock<&Parser> = LazyLock::new(|| {
    let name = std::env::var("TABOR_PARSER").unwrap_or_default();
    PARSERS.iter().find(|parser| parser.name == name).expect("TABOR_PARSER names a parser")
});

fn sow() {
    let corpus = format!("{}/corpus/{}", env!("CARGO_MANIFEST_DIR"), PARSER.name);
    for (number, seed) in (PARSER.seeds)().iter().enumerate() {
        std::fs::write(format!("{corpus}/seed-{number}"), seed).expect("the corpus can be written");
    }
}

libfuzzer_sys::fuzz_target!(init: sow(), |input: &[u8]| {
    (PARSER.read)(input);
});
