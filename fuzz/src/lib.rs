//! Each of Tabor's parsers, with sound inputs to start from. What is read is used too, since that is where a bad value tells.

mod art;
mod c_api;
mod games;
mod maps;
mod media;
mod network;
mod pieces;
mod tiled;

pub struct Parser {
    pub name: &'static str,
    /// Returns whether the input was sound.
    pub read: fn(&[u8]) -> bool,
    pub seeds: fn() -> Vec<Vec<u8>>,
}

pub const PARSERS: [Parser; 14] = [
    Parser { name: "packs", read: art::pack, seeds: art::packs },
    Parser { name: "recipes", read: art::source, seeds: art::sources },
    Parser { name: "atlases", read: art::atlas, seeds: art::atlases },
    Parser { name: "nav", read: maps::nav, seeds: maps::navs },
    Parser { name: "maps", read: maps::map, seeds: maps::maps },
    Parser { name: "tiled", read: tiled::map, seeds: tiled::maps },
    Parser { name: "sounds", read: media::sound, seeds: media::sounds },
    Parser { name: "fonts", read: media::font, seeds: media::fonts },
    Parser { name: "translations", read: media::translation, seeds: media::translations },
    Parser { name: "mods", read: games::own_mod, seeds: games::mods },
    Parser { name: "saves", read: games::save, seeds: games::saves },
    Parser { name: "replays", read: games::record, seeds: games::records },
    Parser { name: "network", read: network::messages, seeds: network::talks },
    Parser { name: "c", read: c_api::calls, seeds: c_api::programs },
];

/// One of the files that stand for the formats' versions.
fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../formats/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))).expect("it is there")
}

/// For the parsers that take a path.
fn with_files<T>(files: &[(&str, &[u8])], read: impl FnOnce(&std::path::Path) -> T) -> T {
    let folder = tempfile::tempdir().expect("a folder");
    for (name, bytes) in files.iter() {
        std::fs::write(folder.path().join(name), bytes).expect("it can be written");
    }
    read(folder.path())
}

#[test]
fn every_seed_is_sound_and_nonsense_is_not() {
    for Parser { name, read, seeds } in PARSERS {
        for (number, seed) in seeds().iter().enumerate() {
            assert!(read(seed), "{name} {number}");
        }
        assert!(!read(b"\xff\xff\xff nonsense"), "{name}");
    }
}
