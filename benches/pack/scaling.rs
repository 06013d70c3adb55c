//! How packing grows with the number of frames. Each run is a process of its own, for its peak memory.

use std::path::Path;
use std::process::Command;

use image::RgbaImage;
use rayon::prelude::*;
use tabor_benches::{table, timed};
use tabor_formats::pack::{Pack, Profile};

const FRAME_COUNTS: [usize; 3] = [500, 5_000, 50_000];
pub const CHILD_FLAG: &str = "--pack-once";

/// Packs `folder` and prints the seconds and, on Linux, the peak resident KiB.
pub fn child(profile: &str, folder: &str) {
    let options = crate::options(if profile == "fast" { Profile::Fast } else { Profile::Small });
    let (seconds, _) = timed(|| tabor_packer::pack(&[folder], &options, &()).expect("the frames pack"));
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next());
    println!("{seconds} {}", peak.unwrap_or("NaN"));
}

/// Writes `count` frames: the set over and over, its colours shifted each time so that none repeats.
fn write_frames(set: &Pack, count: usize, folder: &Path) {
    (0..count).into_par_iter().for_each(|index| {
        let copy = index / set.len();
        let frame = set.frame(index % set.len()).expect("in range");
        let mut image = RgbaImage::new(frame.canvas().width, frame.canvas().height);
        frame.decode_canvas(&mut image).expect("the frame decodes");
        for pixel in image.pixels_mut().filter(|pixel| pixel[3] > 0) {
            pixel[2] = pixel[2].wrapping_add(copy as u8);
        }
        let path = folder.join(format!("{copy}/{}.png", frame.name()));
        std::fs::create_dir_all(path.parent().expect("in a folder")).expect("the folder is writable");
        image.save(path).expect("the frame saves");
    });
}

pub fn run(set: &Pack) {
    let mut previous: Option<[f64; 2]> = None;
    let rows = FRAME_COUNTS.map(|count| {
        let folder = tempfile::tempdir().expect("a temporary folder");
        write_frames(set, count, folder.path());
        let once = |profile: &str| {
            let mut child = Command::new(std::env::current_exe().expect("the benchmark has a path"));
            let output = child.args([CHILD_FLAG, profile]).arg(folder.path()).output().expect("the child runs");
            let figures: Vec<f64> =
                String::from_utf8_lossy(&output.stdout).split_whitespace().flat_map(str::parse).collect();
            (figures[0], figures[1] / 1024.0)
        };
        let best =
            |profile: &str| (0..3).map(|_| once(profile)).min_by(|a, b| a.0.total_cmp(&b.0)).expect("three runs");
        let runs = [best("small"), best("fast")];
        let cells = [0, 1].map(|i| {
            let growth = previous.map_or(String::new(), |previous| format!("{:.1}x", runs[i].0 / previous[i]));
            format!("{:.2} s | {growth} | {:.0} MiB", runs[i].0, runs[i].1)
        });
        previous = Some(runs.map(|run| run.0));
        format!("{count} | {}", cells.join(" | "))
    });
    let header = "frames | `small` | growth | peak memory | `fast` | growth | peak memory";
    table("Packing ten times the frames", header, rows);
}
