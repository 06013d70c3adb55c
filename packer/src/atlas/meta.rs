//! `meta.tabor`: what Tabor knows and TexturePacker's JSON has no place for.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::AtlasPlan;
use super::plan::Sequence;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct TaborMeta {
    /// Each is an [`ExportedAnimation`], by its exported name.
    pub animations: Map<String, Value>,
    /// The names of all the atlas's files.
    pub files: Vec<String>,
    pub premultiplied: bool,
    /// Rotated frames are turned as libGDX wants them, and not clockwise.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub anticlockwise: bool,
}

#[derive(Serialize, Deserialize)]
pub struct ExportedAnimation {
    pub frames: Vec<String>,
    /// In milliseconds.
    pub durations: Vec<u32>,
    pub loops: bool,
    #[serde(default)]
    pub events: Vec<ExportedEvent>,
    /// The name of the animation that it is a direction of.
    pub animation: Option<String>,
    #[serde(default)]
    pub direction: String,
    pub heading: Option<u16>,
}

#[derive(Serialize, Deserialize)]
pub struct ExportedEvent {
    pub name: String,
    pub step: usize,
}

impl TaborMeta {
    pub(super) fn new(plan: &AtlasPlan) -> Self {
        let exported = |sequence: &Sequence| {
            let Sequence { animation, direction, .. } = sequence;
            let events =
                animation.events.iter().map(|event| ExportedEvent { name: event.name.clone(), step: event.step });
            let entry = ExportedAnimation {
                frames: sequence.frames().map(|frame| plan.frame(frame).key()).collect(),
                durations: direction.steps.iter().map(|step| step.milliseconds).collect(),
                loops: animation.loops,
                events: events.collect(),
                animation: Some(animation.name.clone()),
                direction: direction.name.clone(),
                heading: direction.heading,
            };
            (sequence.name.clone(), json!(entry))
        };
        Self {
            animations: plan.sequences.iter().map(exported).collect(),
            files: plan.file_names(),
            premultiplied: plan.options.premultiply,
            anticlockwise: plan.options.turns_anticlockwise(),
        }
    }
}
