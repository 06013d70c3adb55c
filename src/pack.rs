//! `tabor pack`

use std::path::PathBuf;

use serde_json::json;
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::pack::{Pack, Profile};
use tabor_formats::units::{ByteSize, Count};
use tabor_inspector::PackReport;

use crate::console::{self, Bar, Outcome};
use crate::reading;

const ANIMATIONS_SHOWN: usize = 8;

/// Pack frames into one small file from which a game can draw any of them
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tabor pack art/musketeer -o musketeer.tsp")]
pub struct Args {
    /// Image and Aseprite files, and folders to search at any depth
    #[arg(required = true, value_name = "SRC")]
    sources: Vec<PathBuf>,
    /// The pack to write
    #[arg(short, long, value_name = "OUT.tsp")]
    output: PathBuf,
    /// What to favour
    #[arg(long, value_enum, default_value = "small")]
    profile: ProfileName,
    /// Also write the inputs as a rule for Make or Ninja
    #[arg(long, value_name = "FILE")]
    depfile: Option<PathBuf>,
    /// Print the summary as one JSON object
    #[arg(long)]
    json: bool,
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
    let packed = tabor_packer::pack(&args.sources, &options, &Bar::new())?;
    for warning in &packed.warnings {
        console::report(warning.to_warning());
    }
    let report = PackReport::new(&Pack::open(&packed.bytes).map_err(|error| Diagnostic::at(&args.output, error))?);
    console::check_outputs([&args.output].into_iter().chain(&args.depfile))?;
    packed.save(&args.output, args.depfile.as_deref())?;
    let mut warnings: Vec<String> = packed.warnings.iter().map(ToString::to_string).collect();
    if args.depfile.is_some() {
        let of_depfile = tabor_packer::depfile_warnings(&args.output, &packed.inputs);
        warnings.extend(of_depfile.texts());
        console::report(of_depfile);
    }

    if args.json {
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
    console::print(format!("{}: {frames} ({distinct} distinct), profile {}", args.output.display(), report.profile))?;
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
    if let [first, others @ ..] = &packed.skipped[..] {
        let more =
            if others.is_empty() { String::new() } else { format!(" and {}", Count(others.len(), "other file")) };
        console::print(format!("  skipped, not being images or having an export:  {}{more}", first.display()))?;
    }
    Ok(())
}
