//! `tabor_packer` as it was released.

use std::fmt::{Debug, Display};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use tabor_formats::TextErrors;
use tabor_formats::pack::{Pack, Profile, Size};
use tabor_packer::{
    Atlas, AtlasOptions, ColourError, FilmFormat, FilmOptions, Options, Packed, Picture, Problem, Problems, Progress,
    Sheet, TeamColours,
};

implements!(Atlas: Debug + Send + Sync);

fn atlas_fields(this: Atlas) {
    let _: Vec<Size> = this.pages;
    let _: Vec<(PathBuf, Vec<u8>)> = this.files;
    let _: Vec<Problem> = this.warnings;
}

implements!(AtlasOptions: Clone + Debug + Default + Send + Sync);

fn atlas_options_fields(this: AtlasOptions) {
    let _: u32 = this.max_size;
    let _: bool = this.power_of_two;
    let _: u16 = this.padding;
    let _: u16 = this.extrude;
    let _: bool = this.bleed;
    let _: bool = this.rotate;
    let _: bool = this.godot;
}

implements!(ColourError: Clone + Copy + Debug + Display + PartialEq + Send + Sync);

fn colour_error_fields(this: ColourError) {
    let _: usize = this.before;
    let _: usize = this.after;
    let _: f64 = this.mean;
    let _: u8 = this.worst;
}

fn colour_error_decibels(this: &ColourError) -> Option<f64> {
    ColourError::decibels(this)
}

implements!(FilmFormat: Clone + Copy + Debug + Default + Eq + PartialEq + Send + Sync);

fn film_format_variants(this: FilmFormat) {
    match this {
        FilmFormat::Gif => {}
        FilmFormat::Apng => {}
        _ => {}
    }
}

implements!(FilmOptions: Clone + Debug + Default + Send + Sync);

fn film_options_fields(this: FilmOptions) {
    let _: FilmFormat = this.format;
    let _: Option<String> = this.animation;
    let _: Option<[u8; 3]> = this.team;
    let _: Option<[u8; 3]> = this.background;
}

implements!(Options: Clone + Debug + Default + Send + Sync);

fn options_fields(this: Options) {
    let _: Profile = this.profile;
    let _: bool = this.keep_hidden;
    let _: Option<Sheet> = this.sheet;
    let _: Option<[u8; 3]> = this.colour_key;
    let _: Vec<TeamColours> = this.team_colours;
    let _: Option<u16> = this.colours;
}

implements!(Packed: Debug + Send + Sync);

fn packed_fields(this: Packed) {
    let _: Vec<u8> = this.bytes;
    let _: u64 = this.source_bytes;
    let _: Vec<PathBuf> = this.inputs;
    let _: Vec<PathBuf> = this.skipped;
    let _: Vec<Problem> = this.warnings;
    let _: Option<ColourError> = this.colour_error;
}

fn packed_save(this: &Packed, output: &Path, depfile: Option<&Path>) -> Result<(), Problem> {
    Packed::save(this, output, depfile)
}

fn packed_refuse_to_overwrite_a_source(this: &Packed, path: &Path) -> Result<(), Problem> {
    Packed::refuse_to_overwrite_a_source(this, path)
}

implements!(Picture: Clone + Debug + Send + Sync);

fn picture_new(name: impl Into<String>, canvas: Size, rgba: &[u8], options: &Options) -> Result<Picture, Problem> {
    Picture::new(name, canvas, rgba, options)
}

implements!(Problem: Clone + Debug + Display + Eq + PartialEq + Send + Sync + std::error::Error);

fn problem_path(this: &Problem) -> Option<&Path> {
    Problem::path(this)
}

fn from_problem(this: Problem) -> Problems {
    this.into()
}

implements!(Problems: Clone + Debug + Display + Eq + From<Problem> + From<TextErrors> + PartialEq + Send + Sync + std::error::Error);

fn problems_as_slice(this: &Problems) -> &[Problem] {
    Problems::as_slice(this)
}

struct Silent;

impl Progress for Silent {
    fn start(&self, _stage: &str, _steps: usize) {}

    fn advance(&self, _steps: usize) {}
}

const _: &dyn Progress = &();

implements!(Sheet: Clone + Copy + Debug + Eq + PartialEq + Send + Sync);

fn sheet_fields(this: Sheet) {
    let _: u32 = this.margin;
    let _: u32 = this.spacing;
}

fn sheet_of_size(size: Size) -> Sheet {
    Sheet::of_size(size)
}

fn sheet_of_grid(columns: u32, rows: u32) -> Sheet {
    Sheet::of_grid(columns, rows)
}

implements!(TeamColours: Clone + Copy + Debug + Eq + FromStr<Err = String> + PartialEq + Send + Sync + TryFrom<String> + serde::de::DeserializeOwned);

fn atlas(pack: &Pack<impl AsRef<[u8]>>, output: &Path, options: &AtlasOptions) -> Result<Atlas, Problem> {
    tabor_packer::atlas(pack, output, options)
}

fn film(
    pack: &Pack<impl AsRef<[u8]>>,
    output: &Path,
    options: &FilmOptions,
    progress: &dyn Progress,
) -> Result<Vec<PathBuf>, Problem> {
    tabor_packer::film(pack, output, options, progress)
}

fn pack(sources: &[impl AsRef<Path>], options: &Options, progress: &dyn Progress) -> Result<Packed, Problems> {
    tabor_packer::pack(sources, options, progress)
}

fn pack_pictures(pictures: Vec<Picture>, options: &Options, progress: &dyn Progress) -> Result<Vec<u8>, Problems> {
    tabor_packer::pack_pictures(pictures, options, progress)
}

fn unpack(pack: &Pack<impl AsRef<[u8]>>, folder: &Path, progress: &dyn Progress) -> Result<(), Problems> {
    tabor_packer::unpack(pack, folder, progress)
}
