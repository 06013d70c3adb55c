//! Writes pivots, points and boxes to a recipe.

use tabor_formats::pack::{Animation, Marker, Point};

use super::Draft;
use crate::recipe::Key::{self, Field, Name};
use crate::recipe::{RecipeText, spelt_marker};

/// Which frames a pivot or a marker is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    Frame,
    Animation,
    #[default]
    Sprite,
}

/// The frame that something was placed on, and the animation that it was shown in.
#[derive(Clone, Copy)]
pub struct Spot<'a> {
    pub frame: usize,
    pub animation: Option<&'a Animation>,
    pub reach: Reach,
}

const MARKER_FIELDS: [&str; 2] = ["points", "boxes"];

impl Draft {
    /// The entries that can speak of the frame, from the one that counts most.
    fn entries<'a>(&'a self, spot: Spot<'a>) -> Vec<(Reach, Vec<Key<'a>>)> {
        let mut entries =
            vec![(Reach::Frame, vec![Field("frames"), Name(self.frame_name(self.drawn_frame(spot.frame)))])];
        entries
            .extend(spot.animation.map(|it| (Reach::Animation, vec![Field("animations"), Name(self.entry_name(it))])));
        entries.push((Reach::Sprite, Vec::new()));
        entries
    }

    /// The way to a value of the chosen reach, unless a narrower one would hide that.
    fn place_of<'a>(&'a self, text: &RecipeText, spot: Spot<'a>, value: &[Key<'a>]) -> Vec<Key<'a>> {
        let wanted = if spot.reach == Reach::Animation && spot.animation.is_none() { Reach::Frame } else { spot.reach };
        let mut places = self.entries(spot).into_iter().map(|(reach, entry)| (reach, [&entry, value].concat()));
        places
            .find(|(reach, place)| *reach == wanted || text.get(place).is_some())
            .map(|(_, place)| place)
            .unwrap_or_default()
    }

    /// A mirror image's markers are those of the drawn frame, flipped.
    fn as_drawn(&self, frame: usize, marker: &Marker) -> Marker {
        let mirrored = self.pack.frame(frame).filter(|_| self.drawn_frame(frame) != frame);
        mirrored.map_or_else(|| marker.clone(), |frame| marker.mirrored(frame.canvas().width))
    }

    pub fn set_pivot(&self, text: &mut RecipeText, spot: Spot, pivot: Point) {
        let point = self.as_drawn(spot.frame, &Marker::new("", (pivot.x, pivot.y), (0, 0)));
        text.set(&self.place_of(text, spot, &[Field("pivot")]), &spelt_marker(&point));
    }

    pub fn remove_pivot(&self, text: &mut RecipeText, spot: Spot) {
        self.remove_narrowest(text, spot, &[Field("pivot")]);
    }

    pub fn set_marker(&self, text: &mut RecipeText, spot: Spot, marker: &Marker) {
        let value = [Field(MARKER_FIELDS[usize::from(!marker.is_point())]), Name(&marker.name)];
        text.set(&self.place_of(text, spot, &value), &spelt_marker(&self.as_drawn(spot.frame, marker)));
    }

    /// Returns false if the recipe does not give it, since it comes from the art's file or from defaults.
    pub fn remove_marker(&self, text: &mut RecipeText, spot: Spot, marker: &Marker) -> bool {
        self.remove_narrowest(text, spot, &[Field(MARKER_FIELDS[usize::from(!marker.is_point())]), Name(&marker.name)])
    }

    fn remove_narrowest(&self, text: &mut RecipeText, spot: Spot, value: &[Key]) -> bool {
        for (reach, entry) in self.entries(spot) {
            let place = [&entry, value].concat();
            if text.get(&place).is_some() {
                text.remove(&place);
                if reach == Reach::Frame && text.get(&entry) == Some("()") {
                    text.remove(&entry);
                }
                return true;
            }
        }
        false
    }

    /// Renames a marker on every frame.
    pub fn rename_marker(&self, text: &mut RecipeText, old: &str, new: &str) {
        for field in MARKER_FIELDS {
            text.rename(&[Field(field), Name(old)], new);
            for list in ["animations", "frames"] {
                for entry in text.names(&[Field(list)]) {
                    text.rename(&[Field(list), Name(&entry), Field(field), Name(old)], new);
                }
            }
        }
    }
}
