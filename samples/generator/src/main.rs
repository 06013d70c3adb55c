//! Makes the sample art, sounds and maps: `cargo run --release -p tabor-sample-art -- samples [SPRITE or MAP]...`.

mod body;
mod buildings;
mod costume;
mod fantasy;
mod ground;
mod horse;
mod icons;
mod lakeside;
mod machines;
mod maps;
mod nature;
mod plan;
mod render;
mod sheets;
mod soldiers;
mod solid;
mod sounds;
mod synth;
mod tiles;
mod warrens;

use std::path::PathBuf;

use crate::costume::Costume;
use crate::render::RenderCamera;
use crate::sheets::{Failure, SheetAnimation, Sprite};

/// The artist's example, larger and smoother than the game's sprites.
fn musketeer() -> Sprite {
    let animations = vec![
        SheetAnimation::new("stand", 4, 300, |time| soldiers::musketeer_standing(Costume::Musketeer, time)),
        SheetAnimation::new("walk", 10, 80, |time| soldiers::musketeer_walking(Costume::Musketeer, time)),
        SheetAnimation::new("fire", 12, 80, |time| soldiers::firing(Costume::Musketeer, time)).once().event("shot", 4),
    ];
    let camera = RenderCamera { size: (144, 96), origin: (72, 76), pixels_per_metre: 27.0 };
    Sprite { name: "musketeer", camera, directions: 8, animations }
}

fn main() -> Result<(), Failure> {
    let root = PathBuf::from(std::env::args_os().nth(1).ok_or("give the samples folder")?);
    let wanted: Vec<String> = std::env::args().skip(2).collect();
    if wanted.is_empty() {
        musketeer().write(&root.join("art/musketeer"))?;
    }
    let is_wanted = |name: &str| wanted.is_empty() || wanted.iter().any(|wanted| wanted == name);
    let fields =
        maps::ALL.into_iter().filter(|(name, _)| is_wanted(name)).map(|(name, lay_out)| ("game", name, lay_out()));
    let warrens = warrens::ALL.iter().filter(|it| is_wanted(it.name)).map(|it| ("raid", it.name, it.lay_out()));
    for (own, name, plan) in fields.chain(warrens) {
        let path = root.join(format!("{own}/maps/{name}.map.ron"));
        tabor_formats::files::write_atomically(&path, plan.finish()?.to_ron().as_bytes())?;
    }
    let sprites = [
        soldiers::sprites(),
        horse::sprites(),
        machines::sprites(),
        buildings::sprites(),
        nature::sprites(),
        vec![icons::resources()],
    ];
    for mut sprite in
        soldiers::sprites().into_iter().filter(|sprite| sprite.name == "musketeer" && is_wanted("grenadier"))
    {
        sprite.name = "grenadier";
        sprite.write(&root.join("../modkit/template/art/grenadier"))?;
    }
    for sprite in sprites.iter().flatten().filter(|sprite| is_wanted(sprite.name)) {
        sprite.pack_into(&root.join(if sprite.name == "site" { "raid/sprites" } else { "game/sprites" }))?;
    }
    if is_wanted("ground") {
        ground::write_all(&root.join("game/ground"))?;
    }
    if is_wanted("sounds") {
        sounds::write_all(&root.join("game/sounds"))?;
    }
    if is_wanted("fantasy") {
        fantasy::write_all(&root.join("fantasy"))?;
    }
    if is_wanted("lakeside") {
        lakeside::write(&root)?;
    }
    Ok(())
}
