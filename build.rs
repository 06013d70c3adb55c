//! The samples are built into the binary, so a change to them must build that again.

fn main() {
    for folder in ["game", "raid", "fantasy", "campaign"] {
        println!("cargo::rerun-if-changed=samples/{folder}");
    }
}
