//! Key colours, which stand for the team's.

use std::fmt;
use std::str::FromStr;

use serde::Deserialize;
use tabor_formats::internal::pack::KeyRange;
use tabor_formats::values::Colour;

/// Wide enough for the rounding of a shaded ramp, and too narrow to reach another hue.
const RANGE_TOLERANCE: u8 = 24;

/// Colours in the art that stand for the team's: one, written `ff00ff`, or all that lie between two,
/// written `400040-ff00ff`. `~N` at the end says how far off a colour may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct TeamColours(pub(crate) KeyRange);

impl FromStr for TeamColours {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (ends, tolerance) = text.split_once('~').map_or((text, None), |(ends, tolerance)| (ends, Some(tolerance)));
        let (from, to) = ends.split_once('-').unwrap_or((ends, ends));
        let range = || {
            let Colour(from) = from.parse().ok()?;
            let Colour(to) = to.parse().ok()?;
            let usual = usual_tolerance(from, to);
            Some(KeyRange { from, to, tolerance: tolerance.map_or(Some(usual), |text| text.trim().parse().ok())? })
        };
        range()
            .map(Self)
            .ok_or("expected a colour like ff00ff, or a range like 400040-ff00ff or 400040-ff00ff~30".into())
    }
}

/// As it is written in a recipe or a flag.
impl fmt::Display for TeamColours {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let KeyRange { from, to, tolerance } = self.0;
        write!(f, "{}", Colour(from))?;
        if from != to {
            write!(f, "-{}", Colour(to))?;
        }
        if tolerance != usual_tolerance(from, to) {
            write!(f, "~{tolerance}")?;
        }
        Ok(())
    }
}

pub fn usual_tolerance(from: [u8; 3], to: [u8; 3]) -> u8 {
    if from == to { 0 } else { RANGE_TOLERANCE }
}

impl TryFrom<String> for TeamColours {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}
