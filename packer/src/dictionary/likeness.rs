//! Finds, for each image of a batch, the others that look most like it and how they line up.

use rayon::prelude::*;
use tabor_formats::internal::pack::small::SPAN;

use super::plane::{Block, Cost, Plane, block_cost};
use crate::Progress;
use crate::image::Image;

/// Larger images are compared on a sample of this many tiles.
const MAX_TILES: usize = 128;
/// Steps of one pixel that lining up may take from its best first guess.
const MAX_STEPS: usize = 6;
/// How much a difference in size counts against two thumbnails' likeness.
const SIZE_WEIGHT: u32 = 8000;

const THUMBNAIL_SIDE: usize = 6;
type Thumbnail = [u8; THUMBNAIL_SIDE * THUMBNAIL_SIDE * 4];

/// Another image, laid under this one as a `Source` is, and what this one would then cost.
#[derive(Clone, Copy, Debug)]
pub struct Likeness {
    pub image: usize,
    pub dx: i32,
    pub dy: i32,
    pub cost: Cost,
}

struct GroupMember {
    plane: Plane,
    tiles: Vec<(i32, i32, Block)>,
    /// How many tiles each of `tiles` stands for.
    scale: Cost,
    thumbnail: Thumbnail,
    corner: (i32, i32),
    size: (i32, i32),
}

pub struct ThumbnailBatch(Vec<GroupMember>);

/// The mean colour, weighted by alpha, of each cell of a coarse grid.
fn thumbnail(image: &Image) -> Thumbnail {
    let mut sums = [[0u32; 5]; THUMBNAIL_SIDE * THUMBNAIL_SIDE];
    for y in 0..image.height() {
        let cells = &mut sums[y * THUMBNAIL_SIDE / image.height() * THUMBNAIL_SIDE..][..THUMBNAIL_SIDE];
        for (column, sum) in cells.iter_mut().enumerate() {
            let [from, to] = [column, column + 1].map(|edge| edge * image.width() / THUMBNAIL_SIDE);
            for pixel in &image.row(y)[from..to] {
                let [red, green, blue, alpha] = pixel.map(u32::from);
                let terms = [(red * alpha) >> 8, (green * alpha) >> 8, (blue * alpha) >> 8, alpha / 2, 1];
                for (sum, term) in sum.iter_mut().zip(terms) {
                    *sum += term;
                }
            }
        }
    }
    std::array::from_fn(|i| (sums[i / 4][i % 4] / sums[i / 4][4].max(1)) as u8)
}

impl GroupMember {
    fn new(image: &Image, corner: (i32, i32)) -> Self {
        let plane = Plane::new(image);
        let scale = (image.width().div_ceil(SPAN) * image.height().div_ceil(SPAN)).div_ceil(MAX_TILES) | 1;
        let tiles = plane.corners().step_by(scale).map(|(x, y)| (x, y, plane.block(x, y))).collect();
        let size = (image.width() as i32, image.height() as i32);
        Self { plane, tiles, scale: scale as Cost, thumbnail: thumbnail(image), corner, size }
    }

    fn distance(&self, other: &Self) -> u32 {
        let colour: u32 = self.thumbnail.iter().zip(&other.thumbnail).map(|(a, b)| u32::from(a.abs_diff(*b))).sum();
        let apart = |a: i32, b: i32| a.abs_diff(b) * SIZE_WEIGHT / (a + b + 1) as u32;
        colour + apart(self.size.0, other.size.0) + apart(self.size.1, other.size.1)
    }

    fn cost_over(&self, other: &Plane, (dx, dy): (i32, i32)) -> Cost {
        self.tiles.iter().map(|(x, y, block)| block_cost(block, &other.block(x + dx, y + dy))).sum::<Cost>()
            * self.scale
    }
}

impl ThumbnailBatch {
    pub fn new(images: &[Image], corners: &[(i32, i32)]) -> Self {
        Self(images.par_iter().zip(corners).map(|(image, &corner)| GroupMember::new(image, corner)).collect())
    }

    pub fn plane(&self, image: usize) -> &Plane {
        &self.0[image].plane
    }

    /// What each image costs with no key. Matches are rated at one shift for the whole image and do
    /// better in the end, hence the surcharge.
    pub fn costs_alone(&self) -> Vec<Cost> {
        let cost =
            |member: &GroupMember| member.tiles.iter().map(|&(x, y, _)| member.plane.cost_alone(x, y)).sum::<Cost>();
        self.0.par_iter().map(|member| cost(member) * 4 / 3 * member.scale).collect()
    }

    pub fn matches(&self, effort: Effort, progress: &dyn Progress) -> Vec<Vec<Likeness>> {
        let all: Vec<usize> = (0..self.0.len()).collect();
        let matches_of = |&image: &usize| {
            let mut others = self.most_alike(image, &all, effort.alike);
            others.extend(image.saturating_sub(effort.adjacent)..all.len().min(image + effort.adjacent + 1));
            others.sort_unstable();
            others.dedup();
            progress.advance(1);
            others.retain(|&other| other != image && !self.0[other].tiles.is_empty());
            others.into_iter().map(|other| self.line_up(image, other)).collect()
        };
        all.par_iter().map(matches_of).collect()
    }

    /// The best matches among `keys`, with their places in `keys`. `known` spares lining some up.
    pub fn best_among(
        &self,
        image: usize,
        keys: &[usize],
        known: &[Likeness],
        effort: Effort,
    ) -> Vec<(usize, Likeness)> {
        let alike = self.most_alike(image, keys, effort.sources + 1);
        let found = keys.iter().enumerate().filter_map(|(place, key)| {
            let known = known.iter().find(|found| found.image == *key).copied();
            Some((place, known.or_else(|| alike.contains(key).then(|| self.line_up(image, *key)))?))
        });
        let mut found: Vec<(usize, Likeness)> = found.collect();
        found.sort_by_key(|(_, found)| found.cost);
        found.truncate(effort.sources);
        found
    }

    fn most_alike(&self, image: usize, among: &[usize], count: usize) -> Vec<usize> {
        let others = among.iter().filter(|&&other| other != image);
        let mut ranked: Vec<(u32, usize)> =
            others.map(|&other| (self.0[image].distance(&self.0[other]), other)).collect();
        if count < ranked.len() {
            ranked.select_nth_unstable(count);
        }
        ranked.into_iter().take(count).map(|(_, other)| other).collect()
    }

    /// Starts from the canvases' centres and from the images' corners, and walks downhill.
    fn line_up(&self, image: usize, other: usize) -> Likeness {
        let a = &self.0[image];
        let b = &self.0[other];
        let mut tried: Vec<(i32, i32)> = Vec::new();
        let mut best = (Cost::MAX, (0, 0));
        let mut next = [
            (a.corner.0 - b.corner.0, a.corner.1 - b.corner.1),
            (0, 0),
            (b.size.0 - a.size.0, 0),
            (0, b.size.1 - a.size.1),
        ];
        for _ in 0..=MAX_STEPS {
            let before = best.0;
            for shift in next {
                if !tried.contains(&shift) {
                    tried.push(shift);
                    best = std::cmp::min_by_key(best, (a.cost_over(&b.plane, shift), shift), |found| found.0);
                }
            }
            if best.0 == before {
                break;
            }
            let (dx, dy) = best.1;
            next = [(dx - 1, dy), (dx + 1, dy), (dx, dy - 1), (dx, dy + 1)];
        }
        Likeness { image: other, dx: best.1.0, dy: best.1.1, cost: best.0 }
    }
}

/// How hard to look.
#[derive(Clone, Copy)]
pub struct Effort {
    /// Images to compare each image with, by their thumbnails' likeness and by their place in order.
    pub alike: usize,
    pub adjacent: usize,
    /// Keys to offer each image.
    pub sources: usize,
}
