//! The sample game is built into the binary, so a change to it must build that again.

fn main() {
    println!("cargo::rerun-if-changed=samples/game");
}
