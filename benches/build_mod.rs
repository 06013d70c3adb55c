//! Building a mod of 200 sprites again, against building it in full.

use std::path::Path;

use tabor_benches::{ball, sample_game, table, timed};
use tabor_formats::mods::Mod;
use tabor_modkit::{Build, Folders, ModKit, new_mod};

const SPRITES: u32 = 200;
const FRAMES: u32 = 32;

fn draw(folder: &Path, sprite: u32, frame: u32, seed: u64) {
    let folder = folder.join(format!("art/sprite{sprite}"));
    std::fs::create_dir_all(&folder).expect("the folder can be written");
    ball(sprite, frame, seed).save(folder.join(format!("walk_{frame}.png"))).expect("the folder can be written");
}

fn main() {
    let home = tempfile::tempdir().expect("a folder");
    let folder = home.path().join("large");
    let base = Mod::open_folder(&sample_game()).expect("the samples are sound");
    new_mod(&folder, None).expect("the folder is new");
    for index in 0..SPRITES * FRAMES {
        draw(&folder, index / FRAMES, index % FRAMES, index.into());
    }
    let kit = ModKit { base, samples: Vec::new(), folders: Folders::all_in(home.path().join("home")) };
    let build = || {
        timed(|| {
            Build { kit: &kit, folder: &folder, others: &[], output: None, depfile: None }.run(&()).expect("it builds")
        })
    };
    let full = build();
    let unchanged = build();
    draw(&folder, 7, 7, 0);
    let rows = [("in full", &full), ("nothing changed", &unchanged), ("one frame changed", &build())].map(
        |(name, (seconds, built))| {
            format!("{name} | {} | {:.0} ms | **{:.1}%**", built.packed, seconds * 1e3, 100.0 * seconds / full.0)
        },
    );
    table("A mod of 200 sprites with 32 frames each", "build | sprites packed | time | of a full build", rows);
}
