//! The list of animations, and of the frames that are in none.

use egui::{Button, RichText, ScrollArea, TextEdit, Ui, vec2};
use tabor_formats::units::ByteSize;
use tabor_ui::icon;

use super::player::PlayedItem;
use super::shown::Shown;
use super::tabs::{Tab, Tabs};

const ROW_HEIGHT: f32 = 22.0;

pub fn matches(name: &str, filter: &str) -> bool {
    filter.is_empty() || name.as_bytes().windows(filter.len()).any(|part| part.eq_ignore_ascii_case(filter.as_bytes()))
}

struct Row<'a> {
    is_animation: bool,
    name: &'a str,
    /// As it is shown.
    title: &'a str,
    /// Unknown until the sprite is packed.
    bytes: Option<u64>,
}

pub fn show(ui: &mut Ui, shown: Shown, tabs: &mut Tabs) {
    ui.add_space(6.0);
    let hint = format!("{} Find an animation or a frame", icon::MAGNIFYING_GLASS);
    ui.add(TextEdit::singleline(&mut tabs.filter).hint_text(hint).desired_width(f32::INFINITY));
    let animations = shown.pack.animations().iter().enumerate().map(|(place, animation)| Row {
        is_animation: true,
        name: &animation.name,
        title: shown.short_name(animation),
        bytes: shown.packed.and_then(|open| Some(open.report.animations.get(place)?.bytes)),
    });
    let loose = shown.facts.loose.iter().filter_map(|&frame| shown.pack.frame(frame)).map(|frame| Row {
        is_animation: false,
        name: frame.name(),
        title: shown.draft.map_or(frame.name(), |draft| draft.frame_name(frame.index())),
        bytes: shown.packed.and_then(|open| Some(open.pack.frame(frame.index())?.image().len.into())),
    });
    let rows: Vec<Row> = animations.chain(loose).filter(|row| matches(row.name, &tabs.filter)).collect();
    ui.spacing_mut().item_spacing.y = 2.0;
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, rows.len(), |ui, in_view| {
        for &Row { is_animation, name, title, bytes } in &rows[in_view] {
            let (symbol, choice) = if is_animation {
                (icon::FILM_STRIP, PlayedItem::Animation(name.into()))
            } else {
                (icon::IMAGE, PlayedItem::Frame(name.into()))
            };
            let text = format!("{symbol} {}", if title.is_empty() { "(no name)" } else { title });
            let button = Button::selectable(tabs.player.choice.as_ref() == Some(&choice), text).truncate();
            let size = bytes.map_or(String::new(), |bytes| ByteSize(bytes).to_string());
            let button = button.right_text(RichText::new(size).small().weak());
            if ui.add(button.min_size(vec2(ui.available_width(), ROW_HEIGHT))).clicked() {
                tabs.player.choose(choice);
                if tabs.tab != Tab::Export {
                    tabs.tab = Tab::Animation;
                }
            }
        }
    });
}
