//! Renders a sprite as an artist would deliver it: a sheet for each animation and layer, and a recipe.

use std::f32::consts::TAU;
use std::path::Path;

use glam::Vec3;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{GenericImage, RgbaImage};
use rayon::prelude::*;

use crate::render::{RenderCamera, RenderedLayers};
use crate::solid::SolidFigure;

pub type Failure = Box<dyn std::error::Error + Send + Sync>;

/// Clockwise on the screen, from facing away.
const COMPASS: [&str; 8] = ["n", "ne", "e", "se", "s", "sw", "w", "nw"];
const ENDINGS: RenderedLayers<&str> = ["", "_team", "_shadow"];
const GAME_COLOURS: u16 = 256;
/// The game's cells are 16 pixels wide.
const GAME_PIXELS_PER_METRE: f32 = 20.0;

pub struct SheetAnimation {
    name: &'static str,
    frames: usize,
    /// Its entry in the recipe.
    says: String,
    /// A named point of the figure, and the frame that has it.
    point: Option<(&'static str, usize, Vec3)>,
    /// Takes the time, from 0 up to 1.
    pose: Box<dyn Fn(f32) -> SolidFigure + Sync>,
}

impl SheetAnimation {
    pub fn new(
        name: &'static str,
        frames: usize,
        milliseconds: u32,
        pose: impl Fn(f32) -> SolidFigure + Sync + 'static,
    ) -> Self {
        Self { name, frames, says: format!("milliseconds: {milliseconds}"), point: None, pose: Box::new(pose) }
    }

    pub fn still(name: &'static str, pose: impl Fn() -> SolidFigure + Sync + 'static) -> Self {
        Self::new(name, 1, 1000, move |_| pose())
    }

    pub fn once(self) -> Self {
        Self { says: self.says + ", loops: false", ..self }
    }

    pub fn point(self, name: &'static str, frame: usize, at: Vec3) -> Self {
        Self { point: Some((name, frame, at)), ..self }
    }

    pub fn event(self, name: &str, frame: usize) -> Self {
        Self { says: format!("{}, events: [({name:?}, {frame})]", self.says), ..self }
    }
}

pub struct Sprite {
    pub name: &'static str,
    pub camera: RenderCamera,
    /// 8, or 1 for what does not turn.
    pub directions: usize,
    pub animations: Vec<SheetAnimation>,
}

impl Sprite {
    /// For the game. `reach` is how many metres it and its shadow may spread from its origin.
    pub fn new(name: &'static str, reach: f32, directions: usize, animations: Vec<SheetAnimation>) -> Self {
        let half = (reach * GAME_PIXELS_PER_METRE) as u32;
        let camera = RenderCamera {
            size: (2 * half, 2 * half),
            origin: (half, half * 5 / 4),
            pixels_per_metre: GAME_PIXELS_PER_METRE,
        };
        Self { name, camera, directions, animations }
    }

    /// Small pictures for the panels, each of a figure about a metre high.
    pub fn icons(name: &'static str, side: u32, icons: Vec<SheetAnimation>) -> Self {
        let camera =
            RenderCamera { size: (side, side), origin: (side / 2, side * 7 / 8), pixels_per_metre: side as f32 * 0.8 };
        Self { name, camera, directions: 1, animations: icons }
    }

    pub fn write(&self, folder: &Path) -> Result<(), Failure> {
        std::fs::create_dir_all(folder)?;
        for animation in &self.animations {
            let layers = self.sheets(animation)?.into_iter().zip(ENDINGS);
            for (sheet, ending) in layers.filter(|(sheet, _)| sheet.iter().any(|&byte| byte != 0)) {
                let mut png = Vec::new();
                sheet.write_with_encoder(PngEncoder::new_with_quality(
                    &mut png,
                    CompressionType::Best,
                    FilterType::NoFilter,
                ))?;
                std::fs::write(folder.join(format!("{}{ending}.png", animation.name)), png)?;
            }
        }
        Ok(std::fs::write(folder.join(format!("{}.sprite.ron", self.name)), self.recipe())?)
    }

    fn recipe(&self) -> String {
        let RenderCamera { size, origin, .. } = self.camera;
        let sheet = match self.directions {
            1 if self.animations.iter().all(|animation| animation.frames == 1) => String::new(),
            1 => format!("    sheet: (size: {size:?}),\n"),
            _ => format!("    sheet: (size: {size:?}, rows: {COMPASS:?}),\n"),
        };
        let entry = |animation: &SheetAnimation| format!("        {:?}: ({}),\n", animation.name, animation.says);
        let animations: String = self.animations.iter().map(entry).collect();
        let points: String = self.animations.iter().flat_map(|animation| self.point_entries(animation)).collect();
        let frames = if points.is_empty() { points } else { format!("    frames: {{\n{points}    }},\n") };
        format!("Sprite(\n{sheet}    pivot: {origin:?},\n    animations: {{\n{animations}    }},\n{frames})\n")
    }

    /// The recipe's lines for an animation's point, in each direction.
    fn point_entries(&self, animation: &SheetAnimation) -> Vec<String> {
        let Some((name, frame, at)) = animation.point else { return Vec::new() };
        let entry = |direction: usize| {
            let pixel = self.camera.pixel_of(at, TAU * direction as f32 / self.directions as f32);
            let number = direction * animation.frames + frame;
            format!("        \"{}/{number:04}\": (points: {{{name:?}: {pixel:?}}}),\n", animation.name)
        };
        (0..self.directions).map(entry).collect()
    }

    /// As a game's pack, with few colours.
    pub fn pack_into(&self, folder: &Path) -> Result<(), Failure> {
        let sheets = tempfile::tempdir()?;
        let mut options = tabor_packer::Options::default();
        options.colours = Some(GAME_COLOURS);
        self.write(sheets.path())?;
        Ok(tabor_packer::pack(&[sheets.path()], &options, &())?
            .save(&folder.join(format!("{}.tsp", self.name)), None)?)
    }

    fn sheets(&self, animation: &SheetAnimation) -> Result<RenderedLayers<RgbaImage>, Failure> {
        let frames = animation.frames;
        let (width, height) = self.camera.size;
        let render = |cell: usize| {
            let figure = (animation.pose)((cell % frames) as f32 / frames as f32);
            self.camera.render(&figure, TAU * (cell / frames) as f32 / self.directions as f32)
        };
        let mut sheets = ENDINGS.map(|_| RgbaImage::new(width * frames as u32, height * self.directions as u32));
        for (cell, layers) in
            (0..frames * self.directions).into_par_iter().map(render).collect::<Vec<_>>().iter().enumerate()
        {
            for (sheet, layer) in sheets.iter_mut().zip(layers) {
                sheet.copy_from(layer, width * (cell % frames) as u32, height * (cell / frames) as u32)?;
            }
        }
        Ok(sheets)
    }
}
