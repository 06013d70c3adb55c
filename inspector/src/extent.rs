//! The room that some frames take when their pivots lie on one spot.

use tabor_formats::pack::Frame;

/// In pixels from the pivot.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extent {
    pub min: [i64; 2],
    pub max: [i64; 2],
}

impl Extent {
    /// Of what is visible in the frames and their shadows.
    pub fn of_pixels<'a>(frames: impl Iterator<Item = Frame<'a>>) -> Self {
        let layers = frames.flat_map(|frame| {
            [Some(frame), frame.shadow()]
                .into_iter()
                .flatten()
                .map(move |layer| (layer.rect(), frame.pivot_or_centre()))
        });
        let extents = layers.filter(|(rect, _)| rect.width > 0).map(|(rect, pivot)| {
            let min = [i64::from(rect.x) - i64::from(pivot.x), i64::from(rect.y) - i64::from(pivot.y)];
            Self { min, max: [min[0] + i64::from(rect.width), min[1] + i64::from(rect.height)] }
        });
        let join = |a: Self, b: Self| Self {
            min: [0, 1].map(|i| a.min[i].min(b.min[i])),
            max: [0, 1].map(|i| a.max[i].max(b.max[i])),
        };
        extents.reduce(join).unwrap_or_default()
    }

    pub fn grown(self, by: i64) -> Self {
        Self { min: self.min.map(|edge| edge - by), max: self.max.map(|edge| edge + by) }
    }

    pub fn size(self) -> [u32; 2] {
        [0, 1].map(|i| u32::try_from(self.max[i] - self.min[i]).unwrap_or(u32::MAX))
    }

    #[cfg(feature = "gui")]
    pub fn rect(self) -> egui::Rect {
        let [min, max] = [self.min, self.max].map(|[x, y]| egui::pos2(x as f32, y as f32));
        egui::Rect::from_min_max(min, max)
    }
}
