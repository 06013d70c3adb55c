//! `tabor pack`

use std::path::PathBuf;

use serde_json::json;
use tabor_formats::pack::Profile;
use tabor_formats::units::{ByteSize, Count};
use tabor_inspector::PackReport;
use tabor_packer::export::{Export, Exported};

use crate::console::{self, Outcome};
use crate::{exporting, reading};

const ANIMATIONS_SHOWN: usize = 8;

/// Pack frames into one small file from which a game can draw any of them
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tabor pack art/musketeer -o musketeer.tsp\n  tabor pack art --each -o sprites")]
pub struct Args {
    /// Image and Aseprite files, folders to search at any depth, or existing atlases and packs
    #[arg(required = true, value_name = "SRC")]
    sources: Vec<PathBuf>,
    /// The pack to write. With --each, a folder
    #[arg(short, long, value_name = "OUT.tsp")]
    output: PathBuf,
    /// What to favour
    #[arg(long, value_enum, default_value = "small")]
    profile: ProfileName,
    #[command(flatten)]
    exporting: exporting::Args,
    #[command(flatten)]
    reading: reading::Args,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ProfileName {
    /// The fewest bytes
    Small,
    /// The quickest to decode
    Fast,
}

pub fn run(args: Args) -> Outcome {
    let mut options = args.reading.options();
    options.profile = match args.profile {
        ProfileName::Small => Profile::Small,
        ProfileName::Fast => Profile::Fast,
    };
    let export = Export { sources: args.sources, output: args.output, options, ..Export::default() };
    args.exporting.run(export, "tsp", print_summary)
}

fn print_summary(exported: &Exported, as_json: bool) -> Outcome {
    let Some(report) = exported.pack.as_ref().map(PackReport::new) else { return Ok(()) };
    let packed = &exported.notes;
    if as_json {
        let warnings: Vec<String> = packed.warnings.iter().map(ToString::to_string).collect();
        return console::print_json(&json!({
            "frames": report.frames,
            "distinct_frames": report.distinct_frames,
            "profile": report.profile,
            "source_bytes": packed.source_bytes,
            "packed_bytes": report.packed_bytes,
            "dictionary_bytes": report.dictionary_bytes,
            "animations": report.animations,
            "mirrored_frames": report.mirrored_frames,
            "team_colour_frames": report.team_colour_frames,
            "shadow_frames": report.shadow_frames,
            "colour_error": packed.colour_error.map(|error| json!({
                "colours_before": error.before, "colours": error.after, "mean": error.mean, "worst": error.worst, "psnr": error.decibels(),
            })),
            "skipped": packed.skipped.iter().map(|path| path.to_string_lossy()).collect::<Vec<_>>(),
            "warnings": warnings,
        }));
    }
    let frames = Count(report.frames, "frame");
    let distinct = report.distinct_frames;
    console::print(format!(
        "{}: {frames} ({distinct} distinct), profile {}",
        exported.files[0].display(),
        report.profile
    ))?;
    let from = ByteSize(packed.source_bytes);
    let to = ByteSize(report.packed_bytes);
    let dictionary = ByteSize(report.dictionary_bytes);
    let share = 100.0 * to.0 as f64 / from.0 as f64;
    console::print(format!(
        "  {from} of images packed to {to} ({share:.0}%), of which the dictionary is {dictionary}"
    ))?;
    let notes = [report.features(), packed.colour_error.map(|error| error.to_string())];
    for note in notes.into_iter().flatten() {
        console::print(format!("  {note}"))?;
    }
    for animation in report.animations.iter().take(ANIMATIONS_SHOWN) {
        console::print(format!("  {animation}"))?;
    }
    if let Some(unshown @ 1..) = report.animations.len().checked_sub(ANIMATIONS_SHOWN) {
        console::print(format!("  and {}, which `tabor inspect` lists", Count(unshown, "more animation")))?;
    }
    exporting::print_skipped(&packed.skipped)
}
