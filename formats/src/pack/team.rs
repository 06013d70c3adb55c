//! Team colour: which pixels take it, and how they keep their shading.

use super::dictionary::Pixel;

/// The colours on and near the straight line between two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct KeyRange {
    pub from: [u8; 3],
    pub to: [u8; 3],
    /// The furthest from the line that a colour may lie.
    pub tolerance: u8,
}

impl KeyRange {
    pub fn holds(self, pixel: Pixel) -> bool {
        let less_from = |colour: &[u8]| [0, 1, 2].map(|i| i64::from(colour[i]) - i64::from(self.from[i]));
        let dot = |a: [i64; 3], b: [i64; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
        let line = less_from(&self.to);
        let offset = less_from(&pixel);
        // Everything is scaled by the line's squared length, which keeps the numbers whole.
        let scale = dot(line, line).max(1);
        let along = dot(line, offset).clamp(0, scale);
        let away = [0, 1, 2].map(|i| offset[i] * scale - line[i] * along);
        dot(away, away) <= (i64::from(self.tolerance) * scale).pow(2)
    }
}

/// The strongest channel, so that a blue coat is as bright as a yellow one.
pub fn brightness([red, green, blue, _]: Pixel) -> u8 {
    red.max(green).max(blue)
}

/// How much team colour a pixel takes: all if it is a key colour, or else as much as its mask is bright.
pub fn strength(pixel: Pixel, mask: Option<Pixel>, key_ranges: &[KeyRange]) -> u8 {
    if key_ranges.iter().any(|range| range.holds(pixel)) {
        return 255;
    }
    mask.map_or(0, |mask| mix(0, brightness(mask).into(), mask[3].into(), 255))
}

fn mix(from: u32, to: u32, part: u32, whole: u32) -> u8 {
    ((from * (whole - part) + to * part + whole / 2) / whole) as u8
}

/// Pixels of brightness `plain` become `team` itself; darker ones fall to black, and brighter ones
/// rise towards white.
pub fn paint(pixel: &mut Pixel, team: [u8; 3], plain: u8, strength: u8) {
    if strength == 0 {
        return;
    }
    let light = u32::from(brightness(*pixel));
    let plain = u32::from(plain);
    for (channel, team) in pixel.iter_mut().zip(team) {
        let shaded = match light.checked_sub(plain) {
            Some(above) => mix(team.into(), 255, above, 255),
            None => mix(0, team.into(), light, plain),
        };
        *channel = mix((*channel).into(), shaded.into(), strength.into(), 255);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shading_carries_over_to_the_team_colour() {
        let painted = |mut pixel: Pixel, strength| {
            paint(&mut pixel, [200, 0, 0], 128, strength);
            pixel
        };
        assert_eq!(painted([0, 0, 128, 77], 255), [200, 0, 0, 77]);
        assert_eq!(painted([0, 0, 64, 255], 255), [100, 0, 0, 255]);
        assert_eq!(painted([90, 90, 255, 255], 255), [227, 127, 127, 255]);
        assert_eq!(painted([0, 0, 128, 255], 51), [40, 0, 102, 255]);
    }

    #[test]
    fn a_range_holds_what_lies_near_its_line_and_between_its_ends() {
        let range = KeyRange { from: [64, 0, 64], to: [255, 0, 255], tolerance: 10 };
        let held = [[128, 10, 128], [128, 11, 128], [60, 0, 60], [40, 0, 40], [255, 0, 0]];
        assert_eq!(held.map(|[r, g, b]| range.holds([r, g, b, 255])), [true, false, true, false, false]);
        let one = KeyRange { to: range.from, tolerance: 0, ..range };
        assert!(one.holds([64, 0, 64, 9]) && !one.holds([64, 1, 64, 9]));
    }
}
