//! A pack as a source, to be scaled, or laid out together with others.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::inputs;
use tabor_formats::pack::{Frame, Pack};

use crate::cut::Cut;
use crate::image::Image;
use crate::memory::MemoryBudget;
use crate::styles::StyleFields;
use crate::{Options, Picture};

pub fn read(path: &Path, prefix: &str, options: &Options, budget: &MemoryBudget) -> Result<Cut, Diagnostic> {
    let pack = Pack::open(inputs::read(path).map_err(|error| Diagnostic::unreadable(path, error))?)?;
    pack.verify()?;
    let mut cut = Cut { animations: pack.animations().to_vec(), aliases: pack.aliases().to_vec(), ..Cut::default() };
    let mut images: FxHashMap<usize, Image> = FxHashMap::default();
    for frame in pack.frames() {
        let rect = frame.rect();
        let image = match images.get(&frame.image_id()) {
            Some(image) => image.clone(),
            None => {
                budget.keep(rect.size())?;
                images.entry(frame.image_id()).or_insert(Image::of_frame(frame, None)?).clone()
            }
        };
        // Team colours that are given now count for a pack that has none.
        let style = frame.style().map(StyleFields::of).map(|style| {
            let takes_new_colours = !options.team_colours.is_empty() && !frame.takes_team_colour();
            if takes_new_colours { StyleFields { team_colours: None, team_brightness: None, ..style } } else { style }
        });
        cut.pictures.push(Picture {
            pivot: frame.pivot(),
            mask: frame.team_mask().map(Frame::index),
            shadow: frame.shadow().map(Frame::index),
            is_layer: frame.is_layer(),
            markers: frame.markers().to_vec(),
            style: style.map(Arc::new),
            ..Picture::placed(format!("{prefix}{}", frame.name()), frame.canvas(), (rect.x, rect.y), image)
        });
    }
    cut.keeps_hidden = pack.keeps_hidden();
    if options.colour_key.is_some() {
        cut.warnings.push(Diagnostic::new("it is packed already, so the colour key is not used"));
    }
    Ok(cut)
}
