//! The list of animations, and of the frames that are in none.

use egui::{Button, RichText, ScrollArea, TextEdit, Ui, vec2};
use tabor_formats::units::ByteSize;
use tabor_ui::icon;

use super::inspected::OpenPack;
use super::player::{AnimationPlayer, PlayedItem};

const ROW_HEIGHT: f32 = 22.0;

pub fn matches(name: &str, filter: &str) -> bool {
    filter.is_empty() || name.as_bytes().windows(filter.len()).any(|part| part.eq_ignore_ascii_case(filter.as_bytes()))
}

/// Returns whether something was chosen.
pub fn show(ui: &mut Ui, open: &OpenPack, player: &mut AnimationPlayer, filter: &mut String) -> bool {
    ui.add_space(6.0);
    ui.add(
        TextEdit::singleline(filter)
            .hint_text(format!("{} Find by name", icon::MAGNIFYING_GLASS))
            .desired_width(f32::INFINITY),
    );
    let animations = open.report.animations.iter().map(|animation| (true, &animation.name[..], animation.bytes));
    let loose = open
        .loose
        .iter()
        .filter_map(|&frame| open.pack.frame(frame))
        .map(|frame| (false, frame.name(), frame.image().len.into()));
    let rows: Vec<(bool, &str, u64)> = animations.chain(loose).filter(|(_, name, _)| matches(name, filter)).collect();
    let mut was_chosen = false;
    ui.spacing_mut().item_spacing.y = 2.0;
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, rows.len(), |ui, shown| {
        for &(is_animation, name, bytes) in &rows[shown] {
            let (symbol, choice) = if is_animation {
                (icon::FILM_STRIP, PlayedItem::Animation(name.into()))
            } else {
                (icon::IMAGE, PlayedItem::Frame(name.into()))
            };
            let text = format!("{symbol} {}", if name.is_empty() { "(no name)" } else { name });
            let button = Button::selectable(player.choice.as_ref() == Some(&choice), text).truncate();
            let button = button.right_text(RichText::new(ByteSize(bytes).to_string()).small().weak());
            if ui.add(button.min_size(vec2(ui.available_width(), ROW_HEIGHT))).clicked() {
                player.choose(choice);
                was_chosen = true;
            }
        }
    });
    was_chosen
}
