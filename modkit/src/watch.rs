//! Notices when mods change. It looks at the files' times, which works on every kind of disk, shared ones too.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use tabor_formats::diagnostic::Diagnostics;
use tabor_formats::mods::Files;

use crate::Kit;
use crate::cache::{Key, key};

const PAUSE: Duration = Duration::from_millis(150);

pub struct Changes {
    kit: Kit,
    paths: Vec<PathBuf>,
    seen: Key,
}

impl Changes {
    pub fn new(kit: Kit, paths: Vec<PathBuf>) -> Self {
        let mut changes = Self { kit, paths, seen: 0 };
        changes.seen = changes.look();
        changes
    }

    fn look(&self) -> Key {
        self.kit.stack(&self.paths).map_or_else(key, |stack| stack.key())
    }

    /// Returns when the mods have changed and then stayed as they are for a moment, since programs save in steps.
    pub fn wait(&mut self) {
        let (mut last, mut pause) = (self.seen, PAUSE);
        loop {
            std::thread::sleep(pause);
            let (start, now) = (Instant::now(), self.look());
            if now != self.seen && now == last {
                return self.seen = now;
            }
            // However large the mods, looking takes no more than a tenth of a core.
            (last, pause) = (now, PAUSE.max(start.elapsed() * 10));
        }
    }
}

/// The mods' file system each time that they change, or why there is none.
pub fn reloads(kit: Kit, paths: Vec<PathBuf>) -> Receiver<Result<Files, Diagnostics>> {
    let ((sender, receiver), mut changes) = (channel(), Changes::new(kit, paths));
    std::thread::spawn(move || {
        loop {
            changes.wait();
            if sender.send(changes.kit.load(&changes.paths, &())).is_err() {
                break;
            }
        }
    });
    receiver
}
