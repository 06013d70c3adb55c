//! Renders the sample art: `cargo run --release -p tabor-sample-art -- samples/art`.

mod body;
mod musketeer;
mod render;
mod solid;

use std::f32::consts::TAU;
use std::path::PathBuf;

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{GenericImage, RgbaImage};
use rayon::prelude::*;

use crate::render::{Camera, Layers};
use crate::solid::Figure;

/// A sheet has a row for each, clockwise on the screen from facing away.
const DIRECTIONS: usize = 8;
const ENDINGS: Layers<&str> = ["", "_team", "_shadow"];

/// One animation of one figure. `pose` takes the time, from 0 up to 1.
pub struct Animation {
    pub name: &'static str,
    pub frames: usize,
    pub camera: Camera,
    pub pose: fn(f32) -> Figure,
}

type Failure = Box<dyn std::error::Error + Send + Sync>;

fn main() -> Result<(), Failure> {
    let root = PathBuf::from(std::env::args_os().nth(1).ok_or("give the folder to render into")?);
    for animation in musketeer::ANIMATIONS {
        for (sheet, ending) in sheets(&animation)?.iter().zip(ENDINGS) {
            let (path, mut png) = (root.join(format!("{}{ending}.png", animation.name)), Vec::new());
            sheet.write_with_encoder(PngEncoder::new_with_quality(
                &mut png,
                CompressionType::Best,
                FilterType::NoFilter,
            ))?;
            path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
            std::fs::write(path, png)?;
        }
    }
    Ok(())
}

fn sheets(animation: &Animation) -> Result<Layers<RgbaImage>, Failure> {
    let (frames, (width, height)) = (animation.frames, animation.camera.size);
    let render = |cell: usize| {
        let figure = (animation.pose)((cell % frames) as f32 / frames as f32);
        animation.camera.render(&figure, TAU * (cell / frames) as f32 / DIRECTIONS as f32)
    };
    let mut sheets = ENDINGS.map(|_| RgbaImage::new(width * frames as u32, height * DIRECTIONS as u32));
    for (cell, layers) in (0..frames * DIRECTIONS).into_par_iter().map(render).collect::<Vec<_>>().iter().enumerate() {
        for (sheet, layer) in sheets.iter_mut().zip(layers) {
            sheet.copy_from(layer, width * (cell % frames) as u32, height * (cell / frames) as u32)?;
        }
    }
    Ok(sheets)
}
