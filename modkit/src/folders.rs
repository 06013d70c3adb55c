//! Where Tabor keeps what is the user's.

use std::path::PathBuf;

use tabor_formats::mods::CONFIG;

#[derive(Clone, Debug)]
pub struct Folders {
    pub config_file: PathBuf,
    /// Recent maps and autosaves, and the next three.
    pub data: PathBuf,
    pub saves: PathBuf,
    pub replays: PathBuf,
    /// Where a mod's dependencies are looked for last.
    pub mods: PathBuf,
    pub logs: PathBuf,
    pub cache: PathBuf,
}

impl Folders {
    /// The system's usual ones, or all in `TABOR_HOME`.
    pub fn usual() -> Self {
        let home = std::env::var_os("TABOR_HOME").filter(|home| !home.is_empty());
        match directories::ProjectDirs::from("", "", "tabor").filter(|_| home.is_none()) {
            Some(usual) => Self {
                config_file: usual.config_dir().join(CONFIG),
                logs: usual.state_dir().unwrap_or(usual.data_local_dir()).join("logs"),
                cache: usual.cache_dir().into(),
                ..Self::all_in(usual.data_local_dir().into())
            },
            None => Self::all_in(home.unwrap_or(".tabor".into()).into()),
        }
    }

    pub fn all_in(data: PathBuf) -> Self {
        let [config_file, saves, replays, mods, logs, cache] =
            [CONFIG, "saves", "replays", "mods", "logs", "cache"].map(|name| data.join(name));
        Self { config_file, data, saves, replays, mods, logs, cache }
    }
}
