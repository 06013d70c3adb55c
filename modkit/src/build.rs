//! From a mod's folder to its `.tmod`: pack, check, bake, archive.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use tabor_formats::files::write_file;
use tabor_formats::map::Map;
use tabor_formats::mods::Mod;
use tabor_packer::Progress;

use crate::Kit;
use crate::cache::{Cache, key};
use crate::check::examine;
use crate::source::stamp;
use crate::stack::Member;

pub struct Build<'a> {
    pub kit: &'a Kit,
    pub folder: &'a Path,
    /// To meet its dependencies.
    pub others: &'a [PathBuf],
    /// Or else `NAME.tmod` in its folder.
    pub output: Option<&'a Path>,
    pub depfile: Option<&'a Path>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Built {
    pub name: String,
    pub version: String,
    pub output: String,
    pub files: usize,
    pub bytes: usize,
    /// Sprites that were packed, and those that the cache had.
    pub packed: usize,
    pub reused: usize,
    /// Maps that were baked.
    pub baked: usize,
    /// Nothing had changed, so nothing was done.
    pub up_to_date: bool,
    pub warnings: Vec<String>,
}

/// Adds the zones of each map. Returns how many the cache did not have.
fn bake(own: &mut Mod, cache: &Cache) -> Result<usize, String> {
    let maps: Vec<_> = own.files.iter().filter(|(path, _)| path.starts_with("maps/")).collect();
    let baked = maps.into_par_iter().map(|(path, bytes)| {
        let (name, made_from) = (format!("{}.nav", &path[..path.len() - ".map.ron".len()]), key(("nav", bytes)));
        if let Some(nav) = cache.get(made_from) {
            return Ok((name, nav, 0));
        }
        let fault = |error: &dyn std::fmt::Display| format!("{}: {error}", own.origin.join(path).display());
        let map = Map::parse(path, bytes).map_err(|error| fault(&error))?;
        let nav = tabor_maps::bake(&map).map_err(|error| fault(&error))?.to_bytes();
        cache.put(made_from, &nav);
        Ok((name, nav, 1))
    });
    let baked: Vec<(String, Vec<u8>, usize)> = baked.collect::<Result<_, String>>()?;
    Ok(baked
        .into_iter()
        .map(|(name, nav, count)| (own.files.insert(name, Cow::<[u8]>::from(nav).into()), count).1)
        .sum())
}

impl Build<'_> {
    /// If it fails, an older `.tmod` stays as it was.
    pub fn run(&self, progress: &dyn Progress) -> Result<Built, Vec<String>> {
        let paths = [&[self.folder.to_owned()], self.others].concat();
        let stack = self.kit.stack(&paths)?;
        let Member::Folder(source) = &stack.members[0] else {
            return Err(vec![format!("{}: it is built already; give a mod's folder", self.folder.display())]);
        };
        let output =
            self.output.map_or_else(|| self.folder.join(format!("{}.tmod", source.manifest.name)), PathBuf::from);
        let inputs = if self.depfile.is_some() || !crate::is_mod(&output) { stack.paths() } else { Vec::new() };
        for path in [&*output].into_iter().chain(self.depfile) {
            let real = path.canonicalize().ok();
            if real.is_some()
                && inputs.iter().any(|input| input.file_name() == path.file_name() && input.canonicalize().ok() == real)
            {
                return Err(vec![format!("{}: it is an input; choose another output", path.display())]);
            }
        }
        let (made_from, receipt) = (stack.key(), key("receipt"));
        let state = || key((made_from, &output, output.metadata().ok().as_ref().map(stamp))).to_le_bytes();
        let old =
            source.cache.get(receipt).and_then(|old| serde_json::from_slice::<Built>(old.strip_prefix(&state())?).ok());
        let built = match old {
            Some(old) => Built { up_to_date: true, packed: 0, reused: old.packed + old.reused, baked: 0, ..old },
            None => {
                let (findings, mut own, made) = examine(&stack, progress)?;
                if !findings.errors.is_empty() {
                    return Err(findings.errors);
                }
                let baked = bake(&mut own, &source.cache).map_err(|error| vec![error])?;
                let archive = own.to_archive().map_err(|error| vec![format!("{}: {error}", output.display())])?;
                write_file(&output, &archive).map_err(|error| vec![error])?;
                source.cache.prune();
                let (name, version, output) =
                    (own.manifest.name, own.manifest.version.to_string(), output.display().to_string());
                let (files, bytes, warnings) = (own.files.len(), archive.len(), findings.warnings);
                Built {
                    name,
                    version,
                    output,
                    files,
                    bytes,
                    packed: made.packed,
                    reused: made.reused,
                    baked,
                    up_to_date: false,
                    warnings,
                }
            }
        };
        if let Some(depfile) = self.depfile {
            tabor_packer::with_depfile(depfile, &output, &inputs, || Ok(()))
                .map_err(|problem| vec![problem.to_string()])?;
        }
        // Only if nothing was saved over meanwhile.
        let is_still_so = || self.kit.stack(&paths).is_ok_and(|now| now.key() == made_from);
        if built.up_to_date && self.depfile.is_some() || !built.up_to_date && is_still_so() {
            source.cache.put(receipt, &[&state()[..], serde_json::json!(built).to_string().as_bytes()].concat());
        }
        Ok(built)
    }
}
