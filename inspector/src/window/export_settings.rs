//! The inputs for each kind of export. Settings that exclude each other cannot be chosen together.

use egui::{Checkbox, ComboBox, Ui};
use tabor_formats::pack::Profile;
use tabor_maps::TEAMS;
use tabor_packer::{AtlasFormat, FilmFormat, Options, ScaleFilter};
use tabor_ui::theme;

use super::look::{BACKGROUNDS, swatches};
use super::widgets::{form, number, row};
use crate::ExportJob;

const PAGE_SIZES: [u32; 7] = [256, 512, 1024, 2048, 4096, 8192, 16_384];
const COLOUR_COUNTS: [Option<u16>; 6] = [None, Some(1024), Some(256), Some(64), Some(32), Some(16)];

fn choice<T: Copy + PartialEq>(ui: &mut Ui, name: &str, value: &mut T, choices: &[T], describe: impl Fn(T) -> String) {
    row(ui, name, "", |ui| {
        let list = ComboBox::from_id_salt(name).selected_text(describe(*value)).width(140.0).show_ui(ui, |ui| {
            for &choice in choices {
                ui.selectable_value(value, choice, describe(choice));
            }
        });
        ui.ctx().accesskit_node_builder(list.response.id, |node| node.set_label(format!("Choose: {name}")));
    });
}

pub fn pack(ui: &mut Ui, job: &mut ExportJob) {
    theme::section(ui, "Pack as");
    ui.horizontal(|ui| {
        ui.selectable_value(&mut job.options.profile, Profile::Small, "Small").on_hover_text("The fewest bytes");
        ui.selectable_value(&mut job.options.profile, Profile::Fast, "Fast").on_hover_text("The quickest to decode");
    });
}

pub fn atlas(ui: &mut Ui, job: &mut ExportJob) {
    let atlas = &mut job.atlas;
    theme::section(ui, "Pages");
    form(ui, "atlas", |ui| {
        let formats = [AtlasFormat::Hash, AtlasFormat::Phaser, AtlasFormat::LibGdx, AtlasFormat::Godot];
        choice(ui, "Engine", &mut atlas.format, &formats, |format| {
            match format {
                AtlasFormat::Phaser => "Phaser",
                AtlasFormat::LibGdx => "libGDX",
                AtlasFormat::Godot => "Godot 4",
                _ => "PixiJS and others",
            }
            .into()
        });
        choice(ui, "Image", &mut job.webp, &[false, true], |webp| if webp { "WebP, lossless" } else { "PNG" }.into());
        choice(ui, "Largest page", &mut atlas.max_size, &PAGE_SIZES, |side| format!("{side}×{side}"));
        for (name, hint, value) in [
            ("Padding", "Clear pixels between frames", &mut atlas.padding),
            ("Extrude", "Repeats each frame's edge outwards", &mut atlas.extrude),
        ] {
            *value = row(ui, name, hint, |ui| number(ui, hint, *value, 0..=64, " px")).unwrap_or(*value);
        }
    });
    let can_rotate = matches!(atlas.format, AtlasFormat::Hash | AtlasFormat::LibGdx);
    atlas.rotate &= can_rotate;
    ui.columns(2, |columns| {
        columns[0].checkbox(&mut atlas.trim, "Trim");
        columns[1].checkbox(&mut atlas.power_of_two, "Power of two");
        let rotate = columns[0].add_enabled(can_rotate, Checkbox::new(&mut atlas.rotate, "Rotate"));
        rotate.on_disabled_hover_text("This engine cannot draw rotated frames");
        columns[1].add_enabled(!atlas.bleed, Checkbox::new(&mut atlas.premultiply, "Premultiply"));
        let bleed = columns[0].add_enabled(!atlas.premultiply, Checkbox::new(&mut atlas.bleed, "Bleed"));
        bleed.on_hover_text("Spreads colour into clear pixels, so that filtering leaves no dark fringe");
    });
    theme::section(ui, "Team colour");
    swatches(ui, &mut atlas.team, "As masks", &TEAMS);
}

pub fn film(ui: &mut Ui, job: &mut ExportJob, animation: Option<&str>, films_all: &mut bool) {
    let film = &mut job.film;
    theme::section(ui, "Animation");
    if let Some(animation) = animation {
        ui.radio_value(films_all, false, animation);
        ui.radio_value(films_all, true, "All, one after another");
    }
    ui.horizontal(|ui| {
        ui.selectable_value(&mut film.format, FilmFormat::Gif, "As GIF").on_hover_text("No half-clear pixels");
        ui.selectable_value(&mut film.format, FilmFormat::Apng, "As animated PNG").on_hover_text("Keeps every pixel");
    });
    theme::section(ui, "Team colour");
    swatches(ui, &mut film.team, "As drawn", &TEAMS);
    theme::section(ui, "Background");
    swatches(ui, &mut film.background, "Clear", &BACKGROUNDS);
}

pub fn pixels(ui: &mut Ui, options: &mut Options) {
    theme::section(ui, "Pixels");
    form(ui, "pixels", |ui| {
        let percent = 100.0 * options.scale.unwrap_or(1.0);
        if let Some(percent) = row(ui, "Scale", "", |ui| number(ui, "Scale in per cent", percent, 2.0..=6400.0, "%")) {
            options.scale = Some(percent.round() / 100.0).filter(|&scale| scale != 1.0);
        }
        if options.scale.is_some() {
            let filters = [ScaleFilter::Auto, ScaleFilter::Nearest, ScaleFilter::Smooth];
            choice(ui, "Filter", &mut options.scale_filter, &filters, |filter| format!("{filter:?}"));
        }
        choice(ui, "Palette", &mut options.colours, &COLOUR_COUNTS, |colours| {
            colours.map_or("All colours".into(), |most| format!("{most} colours"))
        });
    });
    options.keep_hidden &= options.colours.is_none();
    let hidden =
        ui.add_enabled(options.colours.is_none(), Checkbox::new(&mut options.keep_hidden, "Keep hidden colour"));
    hidden.on_hover_text("Keeps colour under alpha 0, for additive effects");
}
