//! Animations, as plain C structures.

use std::ffi::{CString, c_char, c_void};
use std::mem::MaybeUninit;
use std::sync::PoisonError;

use tabor_formats::pack::Animation;

use crate::arguments::{required, string};
use crate::pack::TaborPack;
use crate::status::{Failure, TABOR_BAD_ARGUMENT, TABOR_NOT_FOUND, c_string, status};

/// One frame's turn in an animation.
#[repr(C)]
pub struct TaborStep {
    pub frame: usize,
    /// At least 1.
    pub milliseconds: u32,
}

/// An animation as seen facing one way.
#[repr(C)]
pub struct TaborDirection {
    /// As the artist spelt it, like "ne" or "135". Empty if the animation has no directions.
    pub name: *const c_char,
    /// Degrees clockwise from the top of the screen, or -1 if the name does not say.
    pub heading: i32,
    /// At least one.
    pub steps: *const TaborStep,
    pub step_count: usize,
}

/// Something that happens as a step begins, like a shot leaving. Every direction has that step.
#[repr(C)]
pub struct TaborEvent {
    pub name: *const c_char,
    pub step: usize,
}

/// A named movement. It is valid until its pack is closed.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct TaborAnimation {
    pub name: *const c_char,
    /// At least one.
    pub directions: *const TaborDirection,
    pub direction_count: usize,
    /// In order of step.
    pub events: *const TaborEvent,
    pub event_count: usize,
    /// Whether it starts again at its end, or stays on its last frame.
    pub loops: bool,
    /// For Tabor's own use.
    pub source: *const c_void,
}

/// Owns what a [`TaborAnimation`] points to. All of that is on the heap, so this may move.
pub(crate) struct DescribedAnimation {
    animation: TaborAnimation,
    _names: Vec<CString>,
    _steps: Vec<Vec<TaborStep>>,
    _directions: Vec<TaborDirection>,
    _events: Vec<TaborEvent>,
}

impl DescribedAnimation {
    fn new(source: &Animation) -> Self {
        let mut names = Vec::new();
        let mut keep_name = |name: &str| {
            names.push(c_string(name));
            names[names.len() - 1].as_ptr()
        };
        let mut all_steps = Vec::new();
        let mut directions = Vec::new();
        for direction in &source.directions {
            let steps: Vec<TaborStep> = direction
                .steps
                .iter()
                .map(|step| TaborStep { frame: step.frame, milliseconds: step.milliseconds })
                .collect();
            directions.push(TaborDirection {
                name: keep_name(&direction.name),
                heading: direction.heading.map_or(-1, i32::from),
                steps: steps.as_ptr(),
                step_count: steps.len(),
            });
            all_steps.push(steps);
        }
        let events: Vec<TaborEvent> =
            source.events.iter().map(|event| TaborEvent { name: keep_name(&event.name), step: event.step }).collect();
        let animation = TaborAnimation {
            name: keep_name(&source.name),
            directions: directions.as_ptr(),
            direction_count: directions.len(),
            events: events.as_ptr(),
            event_count: events.len(),
            loops: source.loops,
            source: std::ptr::from_ref(source).cast(),
        };
        Self { animation, _names: names, _steps: all_steps, _directions: directions, _events: events }
    }
}

fn describe(pack: &TaborPack, source: &Animation) -> TaborAnimation {
    let mut described = pack.animations.lock().unwrap_or_else(PoisonError::into_inner);
    described.entry(source.name.clone()).or_insert_with(|| DescribedAnimation::new(source)).animation
}

/// The number of animations, or 0 if `pack` is null.
#[unsafe(no_mangle)]
pub extern "C" fn tabor_pack_animation_count(pack: Option<&TaborPack>) -> usize {
    pack.map_or(0, |pack| pack.pack.animations().len())
}

/// Gives an animation by its number. They are in order of name.
#[unsafe(no_mangle)]
pub extern "C" fn tabor_pack_animation(
    pack: Option<&TaborPack>,
    index: usize,
    animation: Option<&mut MaybeUninit<TaborAnimation>>,
) -> i32 {
    status(|| {
        let pack = required(pack, "pack")?;
        let all = pack.pack.animations();
        let source = all.get(index).ok_or_else(|| {
            Failure::new(TABOR_BAD_ARGUMENT, format!("there is no animation {index}; the pack has {}", all.len()))
        })?;
        required(animation, "animation")?.write(describe(pack, source));
        Ok(())
    })
}

/// Finds the animation called `name`, or fails with TABOR_NOT_FOUND.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabor_pack_find_animation(
    pack: Option<&TaborPack>,
    name: *const c_char,
    animation: Option<&mut MaybeUninit<TaborAnimation>>,
) -> i32 {
    status(|| {
        let pack = required(pack, "pack")?;
        // SAFETY: the caller passes a C string.
        let name = unsafe { string(name, "name") }?;
        let source = pack.pack.animation(&name);
        let source =
            source.ok_or_else(|| Failure::new(TABOR_NOT_FOUND, format!("the pack has no animation `{name}`")))?;
        required(animation, "animation")?.write(describe(pack, source));
        Ok(())
    })
}

/// What an animation shows at one moment.
#[repr(C)]
pub struct TaborPose {
    /// The place in the animation's directions.
    pub direction: usize,
    /// The place in that direction's steps.
    pub step: usize,
    pub frame: usize,
    /// Whether an animation that does not loop has come to its end.
    pub has_ended: bool,
}

/// Gives the pose so many `milliseconds` into an animation, in the direction that is nearest to `heading`. That is in
/// degrees clockwise from the top of the screen, and may be negative.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabor_animation_pose(
    animation: Option<&TaborAnimation>,
    heading: i32,
    milliseconds: u64,
    pose: Option<&mut MaybeUninit<TaborPose>>,
) -> i32 {
    status(|| {
        // SAFETY: `describe` set the pointer, and the caller keeps the pack open.
        let source = unsafe { required(animation, "animation")?.source.cast::<Animation>().as_ref() };
        let source = required(source, "animation->source")?;
        let direction = source.facing(heading.rem_euclid(360) as u16);
        let step = source.step_at(direction, milliseconds).unwrap_or(0);
        let shown = &source.directions[direction];
        let has_ended = !source.loops && milliseconds >= shown.milliseconds();
        required(pose, "pose")?.write(TaborPose { direction, step, frame: shown.steps[step].frame, has_ended });
        Ok(())
    })
}
