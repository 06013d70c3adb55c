//! The bar over the battlefield: resources, the clock and the speed.

use egui::{Align, Color32, Layout, RichText, Sense, Ui, Vec2};
use tabor_engine::rules::Stock;
use tabor_engine::{Game, PlayerId, Tick};
use tabor_ui::{icon, theme};

use crate::network_status;
use crate::portraits::Portraits;
use crate::window::GameWindow;
use crate::words::Translate;

const ICON_SIDE: f32 = 22.0;
/// Points that the rest of the bar needs, and that a resource takes with its title.
const OTHERS_WIDTH: f32 = 440.0;
const TITLED_WIDTH: f32 = 110.0;

fn short_number(amount: i32) -> String {
    match amount {
        ..100_000 => amount.to_string(),
        100_000..10_000_000 => format!("{}k", amount / 1000),
        _ => format!("{}M", amount / 1_000_000),
    }
}

fn stock(ui: &mut Ui, game: &Game, id: PlayerId, portraits: &mut Portraits) {
    let player = &game.state.players[id.index()];
    let ink = |is_short: bool| if is_short { theme::ERROR } else { Color32::from_gray(228) };
    let is_wide = ui.available_width() > OTHERS_WIDTH + TITLED_WIDTH * game.rules.resources.len() as f32;
    for (place, resource) in game.rules.resources.iter().enumerate() {
        let title = ui.resource_title(resource);
        let number = short_number(player.stock[place]);
        let picture = portraits.icon(resource.icon.as_ref());
        ui.add_space(4.0);
        if let Some(picture) = picture {
            let (rect, _) = ui.allocate_exact_size(Vec2::splat(ICON_SIDE), Sense::hover());
            portraits.draw(ui, picture, rect, id, Color32::WHITE);
        }
        let is_titled = is_wide || picture.is_none();
        let text =
            if is_titled { ui.phrase_with("amount", &[("amount", &number), ("resource", &title)]) } else { number };
        let description = ui.language().attribute("resource", &resource.name, "description", &resource.description);
        ui.colored_label(ink(player.stock[place] == 0 || player.is_short_of(place)), text)
            .on_hover_text(format!("{title}\n{description}").trim_end());
    }
    let people = match player.room {
        0 => player.population.to_string(),
        room => ui.phrase_with("part-of", &[("part", &player.population), ("whole", &room)]),
    };
    ui.add_space(8.0);
    ui.label(RichText::new(icon::USERS).size(17.0).color(Color32::LIGHT_GRAY));
    ui.colored_label(ink(player.room > 0 && player.population >= player.room), people)
        .on_hover_text(ui.phrase("population"));
}

impl GameWindow {
    pub(crate) fn status(&mut self, ui: &mut Ui) {
        ui.menu_button(format!("{} {}", icon::LIST, ui.phrase("menu")), |ui| self.menu(ui));
        if let Some(label) = self.back_label.filter(|label| *label != crate::main_menu::BACK)
            && ui.button(ui.phrase(label)).clicked()
        {
            self.is_leaving = true;
        }
        self.menu_keys(ui);
        let game = &*self.session.running.game();
        let keys = &self.settings.keys;
        let pace = &mut self.pace;
        // An observer sees the stock of the selected unit's owner.
        let has_economy = game
            .scenario()
            .sides
            .iter()
            .any(|side| side.stock != Stock::default() || !game.rules.nations[side.nation].buildings.is_empty());
        let selected = self.control.rows(game).map(|row| game.owner(row));
        match [self.control.player].into_iter().chain(selected).find(|&player| player != PlayerId::NOBODY) {
            None if !has_economy => {
                ui.weak(ui.phrase("watching"));
            }
            Some(_) if !has_economy => {}
            Some(player) => {
                stock(ui, game, player, &mut Portraits { library: &self.library, sprites: &mut self.field.sprites })
            }
            None => {
                ui.weak(ui.phrase("watching-economy"));
            }
        }
        let idle = self.control.idle_workers(game).count();
        if idle > 0
            && theme::named(
                ui.button(RichText::new(ui.phrase_with("idle", &[("count", &idle)])).color(theme::WARNING)),
                &keys.label(ui, "select-idle", "select_idle"),
            )
            .clicked()
        {
            self.control.select(game, self.control.idle_workers(game), false);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            match self.session.network() {
                Some(network) => network_status::ping(ui, network, self.control.player),
                None => pace.buttons(ui, keys),
            }
            ui.label(game.now().to_string());
            if game.is_peace() {
                ui.colored_label(
                    theme::GOOD,
                    ui.phrase_with("peace-left", &[("time", &Tick(game.state.clock[0].peace_until.0 - game.now().0))]),
                );
            }
        });
    }
}
