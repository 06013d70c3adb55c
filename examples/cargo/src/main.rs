//! A program that carries a mod inside it, and writes it out.

static MOD: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/my-mod.tmod"));

fn main() -> std::io::Result<()> {
    std::fs::write("my-mod.tmod", MOD)
}
