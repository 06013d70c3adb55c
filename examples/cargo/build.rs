//! Builds the mod in ./my-mod (`tabor new my-mod` makes one) with the crate.

use std::path::PathBuf;
use std::process::Command;

fn main() {
    let output = PathBuf::from(std::env::var_os("OUT_DIR").expect("Cargo sets it")).join("my-mod.tmod");
    println!("cargo::rerun-if-changed=my-mod");
    let status = Command::new("tabor").args(["build", "my-mod", "-o"]).arg(output).status();
    assert!(status.expect("`tabor` is on the path").success(), "the mod has errors");
}
