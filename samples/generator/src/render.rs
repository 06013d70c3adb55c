//! Draws a figure from 30 degrees above the ground, with sunlight and smooth edges. Its soft shadow and its
//! team-colour mask are layers of their own.

use glam::{Quat, Vec3, Vec4};
use image::{Rgba, RgbaImage};

use crate::solid::{Solid, SolidFigure};

const ELEVATION_DEGREES: f32 = 30.0;
/// Rays along each side of a pixel.
const SUPERSAMPLING: u32 = 3;
/// Towards the sun: from the viewer's left, and high, to keep shadows short.
const SUN: Vec3 = Vec3::new(-0.52, -0.3, 0.8);
const SUNLIGHT: Vec3 = Vec3::new(1.2, 1.08, 0.88);
const SKYLIGHT: Vec3 = Vec3::new(0.42, 0.47, 0.58);
const SHADOW_OPACITY: f32 = 0.45;
/// The tangent of the sun's apparent radius, much enlarged.
const SHADOW_SOFTNESS: f32 = 0.1;
/// Rays start this far from the origin, outside any figure.
const FAR: f32 = 20.0;
const SURFACE: f32 = 0.002;

/// Masks and shadows look no better with more levels than this, and pack worse.
const LAYER_STEPS: f32 = 8.0;

/// The figure, its team-colour mask and its shadow.
pub type RenderedLayers<T> = [T; 3];

#[derive(Clone, Copy)]
pub struct RenderCamera {
    pub size: (u32, u32),
    /// The pixel where the figure's origin lands.
    pub origin: (u32, u32),
    pub pixels_per_metre: f32,
}

/// The directions that matter, in the figure's own space.
struct RenderView<'a> {
    figure: &'a SolidFigure,
    forward: Vec3,
    sun: Vec3,
}

/// From the camera's space to that of a figure that faces `heading`.
fn camera_turn(heading: f32) -> Quat {
    Quat::from_rotation_z(heading) * Quat::from_rotation_x(-ELEVATION_DEGREES.to_radians())
}

impl RenderCamera {
    /// Where a point of a figure shows.
    pub fn pixel_of(&self, point: Vec3, heading: f32) -> (i32, i32) {
        let seen = camera_turn(heading).inverse() * point * self.pixels_per_metre;
        (self.origin.0 as i32 + seen.x.round() as i32, self.origin.1 as i32 - seen.z.round() as i32)
    }

    /// `heading` is in radians clockwise from facing away.
    pub fn render(&self, figure: &SolidFigure, heading: f32) -> RenderedLayers<RgbaImage> {
        let to_figure = Quat::from_rotation_z(heading);
        let camera = camera_turn(heading);
        let view = RenderView { figure, forward: camera * Vec3::Y, sun: to_figure * SUN.normalize() };
        let mut layers: RenderedLayers<RgbaImage> = std::array::from_fn(|_| RgbaImage::new(self.size.0, self.size.1));
        for (x, y) in (0..self.size.1).flat_map(|y| (0..self.size.0).map(move |x| (x, y))) {
            let metres = |pixel: u32, sample: u32, origin: u32| {
                (pixel as f32 + (sample as f32 + 0.5) / SUPERSAMPLING as f32 - origin as f32) / self.pixels_per_metre
            };
            let middle = camera * Vec3::new(metres(x, 1, self.origin.0), -FAR, -metres(y, 1, self.origin.1));
            let solids = view.near_line(middle, view.forward, 1.0 / self.pixels_per_metre);
            let mut light = Vec4::ZERO;
            let mut team = 0.0;
            for i in 0..SUPERSAMPLING * SUPERSAMPLING {
                let right = metres(x, i % SUPERSAMPLING, self.origin.0);
                let down = metres(y, i / SUPERSAMPLING, self.origin.1);
                let start = camera * Vec3::new(right, -FAR, -down);
                let (sample, share) = view.trace(start, &solids);
                light += sample;
                team += share;
            }
            let samples = (SUPERSAMPLING * SUPERSAMPLING) as f32;
            let steps = |value: f32| (value * LAYER_STEPS).round() / LAYER_STEPS;
            let pixels = [
                light / samples,
                Vec4::splat(steps(team / light.w.max(1.0))),
                Vec4::W * SHADOW_OPACITY * steps(view.shade_on_ground(middle)),
            ];
            for (layer, pixel) in layers.iter_mut().zip(pixels) {
                layer[(x, y)] = to_pixel(pixel);
            }
        }
        layers
    }
}

/// From premultiplied linear light to straight sRGB, taking gamma as 2.
fn to_pixel(light: Vec4) -> Rgba<u8> {
    let alpha = (light.w * 255.0).round() as u8;
    if alpha < 3 {
        return Rgba([0; 4]);
    }
    let [red, green, blue] =
        (light.truncate() / light.w).to_array().map(|channel| (channel.sqrt() * 255.0).round() as u8);
    Rgba([red, green, blue, alpha])
}

fn nearest<'a>(solids: &[&'a Solid], point: Vec3) -> Option<(f32, &'a Solid)> {
    solids.iter().map(|&solid| (solid.distance(point), solid)).min_by(|a, b| a.0.total_cmp(&b.0))
}

impl RenderView<'_> {
    /// The solids that come within `margin` of a line.
    fn near_line(&self, start: Vec3, direction: Vec3, margin: f32) -> Vec<&Solid> {
        let near =
            |solid: &&Solid| (solid.centre - start).reject_from_normalized(direction).length() < solid.reach + margin;
        self.figure.solids.iter().filter(near).collect()
    }

    fn shade_on_ground(&self, start: Vec3) -> f32 {
        1.0 - self.sunshine(start - self.forward * start.z / self.forward.z)
    }

    /// The light along a ray, and how much of it comes from the team's colour.
    fn trace(&self, start: Vec3, solids: &[&Solid]) -> (Vec4, f32) {
        let ground = -start.z / self.forward.z;
        let mut depth = 0.0;
        let mut hit = None;
        while hit.is_none() && depth < ground {
            let Some((distance, solid)) = nearest(solids, start + self.forward * depth) else { break };
            hit = (distance < SURFACE).then_some(solid);
            depth += distance;
        }
        let (depth, behind) = match hit {
            Some(solid) => (depth, self.shade(start + self.forward * depth, solid).extend(1.0)),
            None => (ground, Vec4::ZERO),
        };
        let team = f32::from(hit.is_some_and(|solid| solid.material.is_team));
        self.figure.puffs.iter().fold((behind, team), |(behind, team), puff| {
            let offset = puff.centre - start;
            let across = offset.reject_from_normalized(self.forward).length() / puff.radius;
            let in_front = ((depth - offset.dot(self.forward)) / puff.radius * 0.5 + 0.5).clamp(0.0, 1.0);
            let lit = 1.0 + 0.35 * (-offset.reject_from_normalized(self.forward) / puff.radius).dot(self.sun);
            let cover = puff.opacity * in_front * (1.0 - across * across).max(0.0).powi(2);
            (behind.lerp((puff.colour * lit).extend(1.0), cover), team * (1.0 - cover))
        })
    }

    /// How much of the sun a point sees, from 0 to 1.
    fn sunshine(&self, point: Vec3) -> f32 {
        let solids = self.near_line(point, self.sun, 0.3);
        let mut light = 1.0f32;
        let mut travelled = 0.03;
        while light > 0.0 && travelled < FAR {
            let Some((distance, _)) = nearest(&solids, point + self.sun * travelled) else { break };
            light = light.min(0.5 + 0.5 * distance / (SHADOW_SOFTNESS * travelled.min(3.0)));
            travelled += (distance * 0.7).max(0.025);
        }
        let light = light.max(0.0);
        light * light * (3.0 - 2.0 * light)
    }

    fn shade(&self, point: Vec3, solid: &Solid) -> Vec3 {
        let slope = |axis: Vec3| solid.distance(point + axis * SURFACE) - solid.distance(point - axis * SURFACE);
        let normal = Vec3::from(Vec3::AXES.map(slope)).normalize_or(Vec3::Z);
        // Creases get less of the sky: see how much room there is a little way off the surface.
        let around = self.near_line(point, normal, 0.15);
        let room = |step: f32| {
            nearest(&around, point + normal * step).map_or(1.0, |(distance, _)| (distance / step).clamp(0.0, 1.0))
        };
        let sky = (0.7 + 0.3 * normal.z) * (0.35 + 0.325 * (room(0.05) + room(0.14)));
        let sunshine = self.sunshine(point + normal * 0.02);
        let glint = normal.dot((self.sun - self.forward).normalize()).max(0.0).powi(24) * solid.material.gloss;
        // A darker rim sets the figure off against any ground.
        let rim = 0.55 + 0.45 * (-normal.dot(self.forward) * 2.2).clamp(0.0, 1.0);
        let light = SKYLIGHT * sky + SUNLIGHT * normal.dot(self.sun).max(0.0) * sunshine;
        ((solid.material.colour * solid.material.grain.light(point) * light + SUNLIGHT * glint * sunshine) * rim)
            .min(Vec3::ONE)
    }
}
