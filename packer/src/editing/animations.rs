//! Writes new and changed animations to a recipe, in the shortest form that says them.

use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::pack::{Animation, Direction, Event, Step};

use super::Draft;
use crate::animate::DEFAULT_MILLISECONDS;
use crate::recipe::Key::{self, Field, Name};
use crate::recipe::{RecipeText, list, quoted, spelt_directions, spelt_events};

fn entry(name: &str) -> [Key<'_>; 2] {
    [Field("animations"), Name(name)]
}

fn field<'a>(name: &'a str, field: &'a str) -> [Key<'a>; 3] {
    [Field("animations"), Name(name), Field(field)]
}

fn frames(direction: &Direction) -> Vec<usize> {
    direction.steps.iter().map(|step| step.frame).collect()
}

fn times(direction: &Direction) -> Vec<u32> {
    direction.steps.iter().map(|step| step.milliseconds).collect()
}

fn place_in(direction: &Direction, frame: usize) -> Option<usize> {
    direction.steps.iter().position(|step| step.frame == frame)
}

/// The same steps of a found animation, in each of its directions.
struct Selection<'a> {
    source: &'a Animation,
    places: Vec<usize>,
}

impl Selection<'_> {
    fn directions(&self) -> Option<Vec<Direction>> {
        let picked = |direction: &Direction| {
            let steps = self.places.iter().map(|&place| direction.steps.get(place).copied()).collect::<Option<_>>()?;
            Some(Direction::new(direction.name.clone(), direction.heading, steps))
        };
        self.source.directions.iter().map(picked).collect()
    }

    fn is_whole(&self) -> bool {
        self.source.directions.iter().all(|direction| self.places.iter().copied().eq(0..direction.steps.len()))
    }
}

impl Draft {
    /// Those that the recipe does not make by mirroring.
    fn drawn_directions<'a>(&self, directions: &'a [Direction]) -> Vec<&'a Direction> {
        let is_mirrored =
            |direction: &Direction| self.fields.mirror.keys().any(|to| to.eq_ignore_ascii_case(&direction.name));
        directions.iter().filter(|direction| !is_mirrored(direction)).collect()
    }

    /// The found animation that `animation` takes the same steps of in every direction, if there is one.
    fn selection_of(&self, animation: &Animation) -> Option<Selection<'_>> {
        let drawn = self.drawn_directions(&animation.directions);
        let first = drawn.first()?;
        let (namesakes, others): (Vec<_>, Vec<_>) = self.found.iter().partition(|found| found.name == animation.name);
        namesakes.into_iter().chain(others).find_map(|source| {
            let facing = source.directions.iter().find(|direction| direction.name == first.name)?;
            let is_same = frames(facing) == frames(first);
            let places: Option<Vec<usize>> = first.steps.iter().map(|step| place_in(facing, step.frame)).collect();
            let selection =
                Selection { source, places: if is_same { (0..facing.steps.len()).collect() } else { places? } };
            let picked = selection.directions()?;
            let is_alike = self.drawn_directions(&picked).into_iter().map(frames).eq(drawn.iter().copied().map(frames));
            (is_alike && drawn.iter().all(|direction| times(direction) == times(first))).then_some(selection)
        })
    }

    /// An animation of frames that were picked. If they are of a found animation, it has all that one's directions.
    pub fn animation_of(&self, picked: &[usize]) -> Animation {
        let of_source = |source: &Animation| {
            let mut places = Vec::new();
            for &frame in picked {
                let place =
                    source.directions.iter().find_map(|direction| place_in(direction, self.drawn_frame(frame)))?;
                if !places.contains(&place) {
                    places.push(place);
                }
            }
            Selection { source, places }.directions()
        };
        let directions = self.found.iter().find_map(of_source).unwrap_or_else(|| {
            let time = self.fields.milliseconds.unwrap_or(DEFAULT_MILLISECONDS);
            let steps = picked.iter().map(|&frame| Step::new(self.drawn_frame(frame), time)).collect();
            vec![Direction::new(String::new(), None, steps)]
        });
        Animation::new(String::new(), true, directions)
    }

    fn check_new_name(&self, text: &RecipeText, name: &str) -> Result<(), Diagnostic> {
        let is_taken = self.pack.animations().iter().any(|other| self.entry_name(other) == name);
        if name.trim().is_empty() {
            Err(Diagnostic::new("an animation needs a name"))
        } else if is_taken || text.get(&entry(name)).is_some() {
            Err(Diagnostic::new(format!("there is an animation {name:?} already")).with_help("choose another name"))
        } else {
            Ok(())
        }
    }

    pub fn add_animation(&self, text: &mut RecipeText, name: &str, picked: &[usize]) -> Result<(), Diagnostic> {
        self.check_new_name(text, name)?;
        self.write_steps(text, name, &self.animation_of(picked));
        Ok(())
    }

    /// Makes `old`, which is of this draft, into `new`.
    pub fn change_animation(&self, text: &mut RecipeText, old: &Animation, new: &Animation) {
        let name = self.entry_name(old);
        if new.directions != old.directions {
            self.write_steps(text, name, new);
        }
        if new.loops != old.loops || !new.loops {
            text.set(&field(name, "loops"), &new.loops.to_string());
        }
        // An entry that picks its frames takes no events from elsewhere, so they are written whenever there are any.
        text.set_or_remove(&field(name, "events"), (!new.events.is_empty()).then(|| spelt_events(&new.events)));
    }

    fn write_steps(&self, text: &mut RecipeText, name: &str, animation: &Animation) {
        let Some(selection) = self.selection_of(animation) else {
            for unused in ["from", "frames", "times", "milliseconds"] {
                text.remove(&field(name, unused));
            }
            let directions = spelt_directions(&self.drawn_directions(&animation.directions), &|it| self.frame_name(it));
            return text.set(&field(name, "directions"), &directions);
        };
        let source = self.scope.shortest_name(&selection.source.name);
        let is_own = selection.source.name == animation.name || source == name;
        // An animation that others are made from is dropped. That is right for a sheet, but not for one of several.
        let is_listed = self.pack.animations().iter().any(|listed| listed.name == selection.source.name);
        if !is_own && is_listed && self.found.len() > 1 && text.get(&entry(source)).is_none() {
            text.set(&entry(source), "()");
        }
        text.remove(&field(name, "directions"));
        text.set_or_remove(&field(name, "from"), (!is_own).then(|| quoted(source)));
        text.set_or_remove(&field(name, "frames"), (!selection.is_whole()).then(|| list(&selection.places)));

        let wanted = self.drawn_directions(&animation.directions).first().copied().map(times).unwrap_or_default();
        let is_even = wanted.iter().all(|&time| time == wanted[0]);
        let is_given = ["times", "milliseconds"].iter().any(|given| text.get(&field(name, given)).is_some());
        let is_as_found = selection.directions().is_some_and(|picked| picked.iter().all(|it| times(it) == wanted));
        if is_given || !is_as_found {
            text.set_or_remove(&field(name, "milliseconds"), is_even.then(|| wanted[0].to_string()));
            text.set_or_remove(&field(name, "times"), (!is_even).then(|| list(&wanted)));
        }
    }

    pub fn rename_animation(&self, text: &mut RecipeText, animation: &Animation, new: &str) -> Result<(), Diagnostic> {
        self.check_new_name(text, new)?;
        let old = self.entry_name(animation);
        let says_source = ["from", "directions"].iter().any(|given| text.get(&field(old, given)).is_some());
        if !says_source {
            let is_found = self.found.iter().any(|found| found.name == animation.name);
            let selection = self.selection_of(animation).filter(|_| !is_found);
            text.set(
                &field(old, "from"),
                &quoted(selection.map_or(old, |it| self.scope.shortest_name(&it.source.name))),
            );
        }
        text.rename(&entry(old), new);
        Ok(())
    }

    /// Its frames stay in the sprite.
    pub fn remove_animation(&self, text: &mut RecipeText, animation: &Animation) {
        let name = self.entry_name(animation);
        let is_found = self.found.iter().any(|found| found.name == animation.name);
        if is_found || text.get(&entry(name)).is_none() {
            text.set(&entry(name), "(skip: true)");
        } else {
            text.remove(&entry(name));
        }
    }

    /// The animation with the steps at these places, in every direction that has them. Events stay with their steps.
    pub fn with_steps(animation: &Animation, places: &[usize]) -> Animation {
        let mut new = animation.clone();
        for direction in &mut new.directions {
            let steps: Vec<Step> = places.iter().filter_map(|&place| direction.steps.get(place).copied()).collect();
            if !steps.is_empty() {
                direction.steps = steps;
            }
        }
        let shortest = new.directions.iter().map(|direction| direction.steps.len()).min().unwrap_or(0);
        let moved = |event: &Event| {
            let step = places.iter().position(|&place| place == event.step).unwrap_or(event.step);
            Event::new(event.name.clone(), step.min(shortest.saturating_sub(1)))
        };
        new.events = animation.events.iter().map(moved).collect();
        new.events.sort_by_key(|event| event.step);
        new
    }

    /// The animation with frames that were picked added at its end.
    pub fn with_frames_added(&self, animation: &Animation, picked: &[usize]) -> Animation {
        let added = self.animation_of(picked);
        let mut new = animation.clone();
        for direction in &mut new.directions {
            let alike =
                added.directions.iter().find(|other| other.name == direction.name).unwrap_or(&added.directions[0]);
            let time = direction.steps[direction.steps.len() - 1].milliseconds;
            direction.steps.extend(alike.steps.iter().map(|step| Step::new(step.frame, time)));
        }
        new
    }
}
