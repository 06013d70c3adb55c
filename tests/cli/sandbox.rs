//! A temporary folder to run `tabor` in.

use std::io::{BufRead, BufReader, Lines};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStderr, Command, Stdio};

use image::RgbaImage;
use serde_json::Value;
use tabor_formats::pack::{Direction, Pack, Step};

pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];
pub const CLEAR: [u8; 4] = [0; 4];

pub fn strip(pixels: &[[u8; 4]]) -> RgbaImage {
    RgbaImage::from_raw(pixels.len() as u32, 1, pixels.concat()).unwrap()
}

/// From the folder `art` to `out.tsp`, and on to the folder `back`.
pub fn pack_and_unpack(sandbox: &Sandbox, flags: &[&str]) -> Pack {
    sandbox.ok(&[&["pack", "art", "-o", "out.tsp"], flags].concat());
    sandbox.ok(&["unpack", "out.tsp", "-o", "back"]);
    Pack::open(sandbox.read("out.tsp")).unwrap()
}

/// Each animation as `name: direction=frame@milliseconds ...`.
pub fn outline(pack: &Pack) -> Vec<String> {
    let step = |step: &Step| format!("{}@{}", pack.frame(step.frame).unwrap().name(), step.milliseconds);
    let direction = |d: &Direction| format!(" {}={}", d.name, d.steps.iter().map(step).collect::<Vec<_>>().join(","));
    pack.animations()
        .iter()
        .map(|a| format!("{}:{}", a.name, a.directions.iter().map(direction).collect::<String>()))
        .collect()
}

pub struct Sandbox(tempfile::TempDir);

pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// A `tabor` that runs beside the test, and no longer.
pub struct Running(Child, Lines<BufReader<ChildStderr>>);

impl Running {
    /// The next line on stderr that holds `words`.
    pub fn says(&mut self, words: &str) -> String {
        self.1.by_ref().map(Result::unwrap).find(|line| line.contains(words)).unwrap_or_else(|| panic!("no {words:?}"))
    }

    pub fn finish(mut self) -> Run {
        let stderr = self.1.by_ref().map(|line| line.unwrap() + "\n").collect();
        let stdout = std::io::read_to_string(self.0.stdout.take().unwrap()).unwrap();
        Run { code: self.0.wait().unwrap().code(), stdout, stderr }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

impl Run {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).expect(&self.stderr)
    }
}

/// The folder in `TABOR_CORPUS`, or a word that the test is skipped.
pub fn corpus() -> Option<PathBuf> {
    let folder = std::env::var_os("TABOR_CORPUS").map(|folder| std::path::absolute(folder).unwrap());
    if folder.is_none() {
        // Not `eprintln!`, which the test harness would swallow.
        std::io::Write::write_all(&mut std::io::stderr(), b"skipped: TABOR_CORPUS is not set\n").unwrap();
    }
    folder
}

/// The files under `root`, relative to it and sorted.
pub fn files_under(root: &Path) -> Vec<String> {
    let entries = walkdir::WalkDir::new(root).sort_by_file_name().into_iter().map(Result::unwrap);
    let relative =
        |entry: walkdir::DirEntry| entry.path().strip_prefix(root).unwrap().to_str().unwrap().replace('\\', "/");
    entries.filter(|entry| entry.file_type().is_file()).map(relative).collect()
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// The path for `name`, whose folder is made.
    pub fn path(&self, name: &str) -> PathBuf {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        path
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    pub fn save(&self, name: &str, image: &RgbaImage) {
        image.save_with_format(self.path(name), image::ImageFormat::Png).unwrap();
    }

    pub fn open(&self, name: &str) -> RgbaImage {
        image::open(self.path(name)).unwrap().into_rgba8()
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tabor"));
        command.current_dir(self.0.path()).args(args).env("TABOR_HOME", self.0.path().join(".home"));
        command
    }

    pub fn start(&self, args: &[&str]) -> Running {
        let mut child = self.command(args).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stderr.take().unwrap()).lines();
        Running(child, lines)
    }

    pub fn run(&self, args: &[&str]) -> Run {
        let output = self.command(args).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    pub fn ok(&self, args: &[&str]) -> Run {
        let run = self.run(args);
        assert_eq!(run.code, Some(0), "{}", run.stderr);
        run
    }

    pub fn json(&self, args: &[&str]) -> Value {
        self.ok(&[args, &["--json"]].concat()).json()
    }

    /// Until the game that records there has played it.
    pub fn wait_for_tick(&self, replay: &str, tick: u64) {
        let is_there =
            || self.path(replay).exists() && self.json(&["inspect", replay])["last_tick"].as_u64() >= Some(tick);
        let waits = std::iter::repeat_with(|| std::thread::sleep(std::time::Duration::from_millis(100)));
        assert!(waits.take(2000).any(|()| is_there()), "{replay} has not come to tick {tick}");
    }

    /// Expects exit 1 and an error that holds each of `words`.
    pub fn refuses(&self, args: &[&str], words: &[&str]) {
        let run = self.run(args);
        assert_eq!(run.code, Some(1), "{}", run.stderr);
        assert!(words.iter().all(|word| run.stderr.contains(word)), "{words:?} not all in:\n{}", run.stderr);
    }
}
