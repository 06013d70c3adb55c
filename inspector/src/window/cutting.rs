//! The panel that says how a sheet is cut, and which way its rows or columns face.

use egui::{Button, ComboBox, Ui};
use tabor_formats::units::Count;
use tabor_formats::values::Colour;
use tabor_packer::Sheet;
use tabor_packer::editing::Key::Field;
use tabor_packer::editing::{RecipeFields, RecipeText, SheetFields, list, quoted};
use tabor_ui::{icon, theme};

use super::edits::Edits;
use super::sheet::{SheetImage, SheetView};
use super::widgets::{form, names, number, row, text};

const COMPASS: [&str; 16] =
    ["n", "nne", "ne", "ene", "e", "ese", "se", "sse", "s", "ssw", "sw", "wsw", "w", "wnw", "nw", "nnw"];
/// The list of cell sizes leaves out those below this.
const MIN_CELL: u32 = 4;

pub fn show(ui: &mut Ui, view: &mut SheetView, fields: &RecipeFields, edits: &mut Edits) {
    let Some(image) = view.image.clone() else { return };
    theme::section(ui, "Cut into frames");
    let old = fields.sheet.clone().or_else(|| view.proposal.clone());
    let mut new = old.clone();
    choose_way(ui, &image, &mut new);
    if let Some(sheet) = &mut new {
        form(ui, "cutting", |ui| {
            if sheet.islands {
                let gap = row(ui, "Join within", "Islands that lie nearer than this are one frame", |ui| {
                    number(ui, "Gap between islands", sheet.spacing, 0..=512, " px")
                });
                sheet.spacing = gap.unwrap_or(sheet.spacing);
            } else {
                grid(ui, &image, sheet);
            }
        });
    }

    if fields.sheet.is_none() {
        view.proposal.clone_from(&new);
        let Some(sheet) = new else { return };
        let frames = view.cells(&sheet).len();
        let button = Button::new(format!("{} Cut into {}", icon::SCISSORS, Count(frames, "frame"))).selected(true);
        if ui.add_enabled(frames > 0, button.min_size(egui::vec2(ui.available_width(), 28.0))).clicked() {
            edits.change(|recipe| {
                write(recipe, &sheet);
                if let Some(key) = image.guessed_key {
                    recipe.set(&[Field("color_key")], &quoted(&Colour(key).to_string()));
                }
            });
        }
        return;
    }
    if let Some(sheet) = new.as_mut().filter(|sheet| !sheet.islands) {
        directions(ui, &image, sheet);
    }
    match new {
        _ if new == old => {}
        Some(sheet) => edits.change(|recipe| {
            write(recipe, &sheet);
            drop_unmatched_mirrors(recipe, fields, old.as_ref(), &sheet);
        }),
        // A sheet that the sprite inherits has to be hidden.
        None => edits.change(|recipe| {
            let is_own = recipe.get(&[Field("sheet")]).is_some();
            recipe.set_or_remove(&[Field("sheet")], (!is_own).then(|| "None".into()));
            drop_unmatched_mirrors(recipe, fields, old.as_ref(), &SheetFields::default());
        }),
    }
}

fn choose_way(ui: &mut Ui, image: &SheetImage, sheet: &mut Option<SheetFields>) {
    ui.horizontal(|ui| {
        let is_islands = sheet.as_ref().map(|sheet| sheet.islands);
        if ui.selectable_label(is_islands.is_none(), "Whole").on_hover_text("Each file is one frame").clicked() {
            *sheet = None;
        }
        if ui.selectable_label(is_islands == Some(false), "Grid").clicked() && is_islands != Some(false) {
            let whole = SheetFields { size: Some(image.pixels.dimensions()), ..SheetFields::default() };
            *sheet = Some(if image.guessed.islands { whole } else { image.guessed.clone() });
        }
        let islands = ui.selectable_label(is_islands == Some(true), "Islands");
        if islands.on_hover_text("Each patch of pixels is a frame").clicked() && is_islands != Some(true) {
            *sheet = Some(SheetFields { islands: true, ..SheetFields::default() });
        }
    });
}

/// The ways to fill a side, each as a cell's length and the number of cells.
fn fits(sheet: &SheetFields, side: u32) -> Vec<(u32, u32)> {
    let mut gaps = Sheet::of_grid(1, 1);
    gaps.margin = sheet.margin;
    gaps.spacing = sheet.spacing;
    gaps.fits(side).collect()
}

/// For each side, the way to fill it that is nearest to what the sheet says.
fn nearest(sheet: &SheetFields, image: &SheetImage) -> Option<[(u32, u32); 2]> {
    let (across, down) = sheet.size.or(sheet.grid)?;
    let nearest = |side: u32, wanted: u32| {
        let given = |&(length, count): &(u32, u32)| if sheet.size.is_some() { length } else { count };
        fits(sheet, side).into_iter().min_by_key(|fit| given(fit).abs_diff(wanted))
    };
    Some([nearest(image.pixels.width(), across)?, nearest(image.pixels.height(), down)?])
}

/// Only sizes that divide the picture are offered, so the grid always fits.
fn grid(ui: &mut Ui, image: &SheetImage, sheet: &mut SheetFields) {
    let before = sheet.clone();
    let mut chosen = nearest(sheet, image).unwrap_or_default();
    let mut is_chosen = false;
    let sides = [("Columns", image.pixels.width()), ("Rows", image.pixels.height())];
    for ((name, side), chosen) in sides.into_iter().zip(&mut chosen) {
        let describe = |(length, count): (u32, u32)| format!("{count} of {length} px");
        row(ui, name, "", |ui| {
            let list = ComboBox::from_id_salt(name).selected_text(describe(*chosen)).width(130.0).show_ui(ui, |ui| {
                for fit in fits(sheet, side).into_iter().rev().filter(|fit| fit.0 >= MIN_CELL) {
                    is_chosen |= ui.selectable_value(chosen, fit, describe(fit)).clicked();
                }
            });
            ui.ctx().accesskit_node_builder(list.response.id, |node| node.set_label(format!("Number of {name}")));
        });
    }
    let margin =
        row(ui, "Margin", "Pixels round the edge", |ui| number(ui, "Sheet's margin", sheet.margin, 0..=512, " px"));
    let spacing =
        row(ui, "Spacing", "Pixels between cells", |ui| number(ui, "Sheet's spacing", sheet.spacing, 0..=512, " px"));
    let mut by_count = sheet.grid.is_some();
    row(ui, "Other files", "What the sprite's other sheets have in common with this one", |ui| {
        ui.selectable_value(&mut by_count, false, "Same size");
        ui.selectable_value(&mut by_count, true, "Count").on_hover_text("The same number of columns and rows");
    });
    if !is_chosen && margin.is_none() && spacing.is_none() && by_count == sheet.grid.is_some() {
        return;
    }

    sheet.margin = margin.unwrap_or(sheet.margin);
    sheet.spacing = spacing.unwrap_or(sheet.spacing);
    (sheet.size, sheet.grid) = (None, Some((chosen[0].1, chosen[1].1)));
    let Some([(width, columns), (height, rows)]) = nearest(sheet, image) else { return *sheet = before };
    (sheet.size, sheet.grid) = if by_count { (None, Some((columns, rows))) } else { (Some((width, height)), None) };
    for (directions, count) in [(&mut sheet.columns, columns), (&mut sheet.rows, rows)] {
        if directions.len() != count as usize {
            directions.clear();
        }
    }
}

/// Likely names for so many directions, the likeliest first.
fn usual_directions(count: usize) -> Vec<Vec<String>> {
    let compass =
        |start: usize, step: usize| (0..count).map(|place| COMPASS[(start + place * step) % 16].to_owned()).collect();
    let words = |words: &str| words.split(' ').map(String::from).collect();
    match count {
        2 => vec![words("e w"), words("w e")],
        3 => vec![words("n e s"), words("s e n")],
        4 => vec![compass(0, 4), words("s w e n"), words("n w s e"), compass(2, 4)],
        5 => vec![compass(0, 2), compass(8, 14), compass(8, 2)],
        6 => vec![words("ne e se sw w nw"), words("e se sw w nw ne")],
        8 => vec![compass(0, 2), compass(4, 2), compass(8, 2), compass(12, 2), compass(8, 14), compass(4, 14)],
        9 => vec![compass(0, 1)],
        16 => vec![compass(0, 1), compass(4, 1), compass(8, 1), compass(4, 15)],
        _ => vec![(0..count).map(|place| place.to_string()).collect()],
    }
}

fn directions(ui: &mut Ui, image: &SheetImage, sheet: &mut SheetFields) {
    let Some([(_, columns), (_, rows)]) = nearest(sheet, image) else { return };
    theme::section(ui, "Directions");
    ui.horizontal(|ui| {
        let usual = |count: u32| usual_directions(count as usize).swap_remove(0);
        if ui.selectable_label(sheet.rows.is_empty() && sheet.columns.is_empty(), "None").clicked() {
            (sheet.rows, sheet.columns) = (Vec::new(), Vec::new());
        }
        if ui.selectable_label(!sheet.rows.is_empty(), "By row").clicked() && sheet.rows.is_empty() {
            (sheet.rows, sheet.columns) = (usual(rows), Vec::new());
        }
        if ui.selectable_label(!sheet.columns.is_empty(), "By column").clicked() && sheet.columns.is_empty() {
            (sheet.rows, sheet.columns) = (Vec::new(), usual(columns));
        }
    });
    let (directions, count) =
        if sheet.rows.is_empty() { (&mut sheet.columns, columns) } else { (&mut sheet.rows, rows) };
    if directions.is_empty() {
        return;
    }
    ui.horizontal(|ui| {
        if let Some(typed) =
            text(ui, "Names of the directions", &directions.join(", "), "", ui.available_width() - 44.0)
        {
            *directions = names(&typed.replace(' ', ","));
        }
        ui.menu_button(icon::CARET_DOWN, |ui| {
            for usual in usual_directions(count as usize) {
                if ui.button(usual.join(", ")).clicked() {
                    *directions = usual;
                }
            }
        });
    });
}

/// Each field is set by itself, which keeps the comments between them.
fn write(recipe: &mut RecipeText, sheet: &SheetFields) {
    let pair = |pair: Option<(u32, u32)>| pair.map(|(across, down)| format!("({across}, {down})"));
    let gap = |pixels: u32| (pixels > 0).then(|| pixels.to_string());
    let directions = |names: &[String]| (!names.is_empty()).then(|| list(names.iter().map(|name| quoted(name))));
    let fields = [
        ("size", pair(sheet.size)),
        ("grid", pair(sheet.grid)),
        ("islands", sheet.islands.then(|| "true".into())),
        ("margin", gap(sheet.margin)),
        ("spacing", gap(sheet.spacing)),
        ("rows", directions(&sheet.rows)),
        ("columns", directions(&sheet.columns)),
    ];
    for (field, value) in fields {
        recipe.set_or_remove(&[Field("sheet"), Field(field)], value);
    }
}

/// A mirror image of a direction that is no longer there would be an error.
fn drop_unmatched_mirrors(
    recipe: &mut RecipeText,
    fields: &RecipeFields,
    old: Option<&SheetFields>,
    new: &SheetFields,
) {
    let has = |sheet: &SheetFields, name: &String| sheet.rows.contains(name) || sheet.columns.contains(name);
    for (to, from) in fields.mirror.iter() {
        if old.is_some_and(|old| has(old, from)) && !has(new, from) {
            recipe.remove(&[Field("mirror"), tabor_packer::editing::Key::Name(to)]);
        }
    }
}
