//! The samples are built into the binary, so a change to them must build that again.

fn main() {
    ["game", "raid"].into_iter().for_each(|folder| println!("cargo::rerun-if-changed=samples/{folder}"));
}
