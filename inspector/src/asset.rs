//! Opens any Tabor file, whatever its kind.

use std::fmt;
use std::io::Read;
use std::path::{Path, PathBuf};

use serde::Serialize;
use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_formats::internal::pack::KIND;
use tabor_formats::map::Map;
use tabor_formats::nav::Nav;
use tabor_formats::pack::Pack;
use tabor_packer::{Options, Packed, Progress};

use crate::map::MapReport;
use crate::nav::NavReport;
use crate::pack::PackReport;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum AssetKind {
    Pack,
    Nav,
    Map,
}

const ENDINGS: [(&str, AssetKind); 6] = [
    (".tsp", AssetKind::Pack),
    (".nav", AssetKind::Nav),
    (".map.ron", AssetKind::Map),
    (".map", AssetKind::Map),
    (".tmx", AssetKind::Map),
    (".tmj", AssetKind::Map),
];

/// A file's kind going by its name, and the name in lower case without its ending.
pub(crate) fn kind_by_name(path: &Path) -> Option<(AssetKind, String)> {
    let name = path.file_name()?.to_string_lossy().to_lowercase();
    ENDINGS.iter().find_map(|&(ending, kind)| Some((kind, name.strip_suffix(ending)?.to_owned())))
}

/// Whether `path` is a folder, an image, a recipe or an atlas's description.
pub fn is_art(path: &Path) -> bool {
    let is_atlas = || kind_by_name(path).is_none() && tabor_packer::is_atlas(path);
    path.is_dir() || tabor_packer::is_art_file(path) || is_atlas()
}

/// Packs art in memory, and opens the result.
pub fn pack_art(
    sources: &[PathBuf],
    options: &Options,
    progress: &dyn Progress,
) -> Result<(Pack, Packed), Diagnostics> {
    let packed = tabor_packer::pack(sources, options, progress)?;
    Ok((Pack::open(packed.bytes.clone())?, packed))
}

/// A file that has been read and whose checksums hold.
pub enum Asset {
    Pack(Box<Pack>),
    Nav(Nav),
    /// With what was not carried over, if it is Tiled's.
    Map(Box<Map>, Diagnostics),
}

impl Asset {
    /// Goes by the content, and then by the name. Each error names the file.
    pub fn open(path: &Path) -> Result<Self, Diagnostics> {
        let fault = |cause: Diagnostic| Diagnostics::from(Diagnostic::at(path, cause));
        let unreadable = |error| Diagnostic::unreadable(path, error);
        let mut start = Vec::new();
        std::fs::File::open(path).and_then(|file| file.take(4).read_to_end(&mut start)).map_err(unreadable)?;
        let by_magic =
            [(KIND.magic, AssetKind::Pack), (Nav::MAGIC, AssetKind::Nav)].into_iter().find(|(magic, _)| start == magic);
        let is_ron = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"));
        let bytes = || tabor_formats::inputs::read(path).map_err(unreadable);
        match by_magic
            .map(|(_, kind)| kind)
            .or(kind_by_name(path).map(|(kind, _)| kind))
            .or(is_ron.then_some(AssetKind::Map))
        {
            Some(AssetKind::Pack) => Pack::open(bytes()?)
                .and_then(|pack| pack.verify().map(|()| Self::Pack(pack.into())))
                .map_err(|error| fault(error.into())),
            Some(AssetKind::Nav) => Nav::from_bytes(&bytes()?).map(Self::Nav).map_err(|error| fault(error.into())),
            Some(AssetKind::Map) => {
                tabor_maps::open_map(path, None).map(|(map, warnings)| Self::Map(map.into(), warnings))
            }
            None => Err(fault(Diagnostic::new(format!(
                "not a kind of file that Tabor reads ({})",
                ENDINGS.map(|ending| ending.0).join(", ")
            )))),
        }
    }

    /// Opens a file that must be a pack.
    pub fn open_pack(path: &Path) -> Result<Box<Pack>, Diagnostics> {
        match Self::open(path)? {
            Self::Pack(pack) => Ok(pack),
            _ => Err(Diagnostic::at(path, "not a Tabor sprite pack").into()),
        }
    }

    pub fn report(&self) -> AssetReport {
        match self {
            Self::Pack(pack) => AssetReport::Pack(PackReport::new(pack)),
            Self::Nav(nav) => AssetReport::Nav(NavReport::new(nav)),
            Self::Map(map, _) => AssetReport::Map(MapReport::new(map)),
        }
    }
}

#[derive(Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum AssetReport {
    Pack(PackReport),
    Nav(NavReport),
    Map(MapReport),
}

impl fmt::Display for AssetReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Pack(report) => report.fmt(f),
            Self::Nav(report) => report.fmt(f),
            Self::Map(report) => report.fmt(f),
        }
    }
}
