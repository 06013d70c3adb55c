//! Renders the sample art: `cargo run --release -p tabor-sample-art -- samples/art`.

mod body;
mod musketeer;
mod render;
mod solid;

use std::f32::consts::TAU;
use std::path::PathBuf;

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use rayon::prelude::*;

use crate::render::Camera;
use crate::solid::Figure;

/// Clockwise on the screen, from facing away.
const DIRECTIONS: [&str; 8] = ["n", "ne", "e", "se", "s", "sw", "w", "nw"];

/// One animation of one figure. `pose` takes the time, from 0 up to 1.
pub struct Animation {
    pub folder: &'static str,
    pub frames: usize,
    pub camera: Camera,
    pub pose: fn(f32) -> Figure,
}

type Failure = Box<dyn std::error::Error + Send + Sync>;

fn main() -> Result<(), Failure> {
    let root = PathBuf::from(std::env::args_os().nth(1).ok_or("give the folder to render into")?);
    for animation in musketeer::ANIMATIONS {
        for (turn, direction) in DIRECTIONS.iter().enumerate() {
            let folder = root.join(animation.folder).join(direction);
            std::fs::create_dir_all(&folder)?;
            (0..animation.frames).into_par_iter().try_for_each(|frame| -> Result<(), Failure> {
                let figure = (animation.pose)(frame as f32 / animation.frames as f32);
                let image = animation.camera.render(&figure, TAU * turn as f32 / DIRECTIONS.len() as f32);
                let mut png = Vec::new();
                image.write_with_encoder(PngEncoder::new_with_quality(
                    &mut png,
                    CompressionType::Best,
                    FilterType::Adaptive,
                ))?;
                Ok(std::fs::write(folder.join(format!("{frame:02}.png")), png)?)
            })?;
        }
    }
    Ok(())
}
