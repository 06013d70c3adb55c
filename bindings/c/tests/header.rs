//! The header is what cbindgen makes of the crate. `.ci/c` runs the tests that are written in C.

use std::path::Path;

#[test]
fn the_header_is_up_to_date() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(folder.join("cbindgen.toml")).unwrap();
    let mut generated = Vec::new();
    cbindgen::Builder::new()
        .with_config(config)
        .with_src(folder.join("src/lib.rs"))
        .generate()
        .unwrap()
        .write(&mut generated);

    let path = folder.join("include/tabor.h");
    if std::env::var_os("TABOR_WRITE_HEADER").is_some() {
        std::fs::write(&path, &generated).unwrap();
    }
    let stored = std::fs::read_to_string(path).unwrap();
    let generated = String::from_utf8(generated).unwrap();
    assert!(stored.lines().eq(generated.lines()), "run `TABOR_WRITE_HEADER=1 cargo test -p tabor-c`");
}
