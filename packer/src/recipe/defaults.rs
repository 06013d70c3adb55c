//! How a recipe takes the fields that it lacks from one with `defaults: true`.

use tabor_formats::values::Entries;

use super::outline::{Key, value_at};
use super::{AnimationFields, Recipe};

fn add_missing<T: Clone>(own: &mut Entries<T>, defaults: &Entries<T>) {
    for (name, value) in defaults.iter() {
        own.0.entry(name.clone()).or_insert_with(|| value.clone());
    }
}

impl Recipe {
    fn has_written(&self, field: &str) -> bool {
        value_at(&self.text, &[Key::Field(field)]).is_some()
    }

    /// Whether a field comes from defaults. Those are meant for many sprites, so it need not fit this one.
    pub fn inherits(&self, field: &str) -> bool {
        !self.has_written(field) && self.defaults.iter().any(|defaults| defaults.has_written(field))
    }

    /// Call this with the nearest defaults first.
    pub(super) fn inherit(&mut self, defaults: Self) {
        macro_rules! take_unless_written {
            ($($field:ident),*) => {$(
                if !self.has_written(stringify!($field)) && !self.inherits(stringify!($field)) {
                    self.fields.$field.clone_from(&defaults.fields.$field);
                }
            )*};
        }
        take_unless_written!(sheet, color_key, pivot, milliseconds, layers, team_colors, team_brightness);
        take_unless_written!(shadow_opacity, headings, mirror, find_animations);
        add_missing(&mut self.fields.points, &defaults.fields.points);
        add_missing(&mut self.fields.boxes, &defaults.fields.boxes);
        self.fields.accept.extend_from_slice(&defaults.fields.accept);
        self.defaults.push(defaults);
    }

    /// The defaults' entries for animations, each with the nearest recipe that has it.
    pub fn inherited_animations(&self) -> Vec<(&String, AnimationFields, &Self)> {
        let mut entries: Vec<(&String, AnimationFields, &Self)> = Vec::new();
        for defaults in &self.defaults {
            for (name, fields) in defaults.fields.animations.iter() {
                match entries.iter_mut().find(|(other, ..)| *other == name) {
                    Some((_, nearer, _)) => nearer.inherit(fields),
                    None => entries.push((name, fields.clone(), defaults)),
                }
            }
        }
        entries
    }
}

impl AnimationFields {
    /// Times and events count frames, so an entry that chooses its own frames does not take them.
    pub fn inherit(&mut self, defaults: &Self) {
        if self.frames.is_none() && self.directions.is_empty() {
            self.frames.clone_from(&defaults.frames);
            self.from = self.from.take().or_else(|| defaults.from.clone());
            if self.times.is_none() && self.milliseconds.is_none() {
                self.times.clone_from(&defaults.times);
            }
            if self.events.is_empty() {
                self.events.clone_from(&defaults.events);
            }
        }
        self.milliseconds = self.milliseconds.or(defaults.milliseconds);
        self.loops = self.loops.or(defaults.loops);
        self.pivot = self.pivot.or(defaults.pivot);
        add_missing(&mut self.points, &defaults.points);
        add_missing(&mut self.boxes, &defaults.boxes);
    }
}
