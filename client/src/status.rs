//! The bar over the battlefield: resources, the clock and the speed.

use egui::{Align, Color32, Layout, RichText, Ui};
use tabor_engine::rules::{FOOD, RESOURCES};
use tabor_engine::state::Player;
use tabor_engine::{PlayerId, Tick};
use tabor_ui::{icon, theme};

use crate::network_status;
use crate::window::GameWindow;

const SYMBOLS: [(&str, [u8; 3]); 6] = [
    (icon::GRAINS, [232, 200, 110]),
    (icon::TREE, [126, 190, 104]),
    (icon::MOUNTAINS, [190, 190, 186]),
    (icon::COINS, [255, 206, 64]),
    (icon::HAMMER, [214, 130, 96]),
    (icon::FIRE, [150, 156, 176]),
];

fn stock(ui: &mut Ui, player: &Player) {
    let figure = |ui: &mut Ui, symbol: &str, colour: Color32, text: String, is_short: bool| {
        ui.add_space(8.0);
        ui.label(RichText::new(symbol).size(17.0).color(colour));
        ui.colored_label(if is_short { theme::ERROR } else { Color32::from_gray(228) }, text)
    };
    let is_wide = ui.available_width() > 1100.0;
    for (index, ((symbol, colour), name)) in SYMBOLS.into_iter().zip(RESOURCES).enumerate() {
        let amount = player.stock[index];
        let number = if amount < 100_000 {
            amount.to_string()
        } else if amount < 10_000_000 {
            format!("{}k", amount / 1000)
        } else {
            format!("{}M", amount / 1_000_000)
        };
        let is_short = amount == 0 || index == FOOD && player.is_starving != 0;
        figure(ui, symbol, theme::rgb(colour), if is_wide { format!("{number} {name}") } else { number }, is_short)
            .on_hover_text(name);
    }
    let people = if player.room > 0 {
        format!("{} of {}", player.population, player.room)
    } else {
        player.population.to_string()
    };
    figure(ui, icon::USERS, Color32::LIGHT_GRAY, people, player.room > 0 && player.population >= player.room)
        .on_hover_text("People, and room for them in houses");
}

impl GameWindow {
    pub(crate) fn status(&mut self, ui: &mut Ui) {
        ui.menu_button(format!("{} Game", icon::LIST), |ui| self.menu(ui));
        if let Some(label) = self.back_label
            && ui.button(label).clicked()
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
            .any(|side| side.stock != [0; 6] || !game.rules.nations[side.nation].buildings.is_empty());
        let selected = self.control.rows(game).map(|row| game.owner(row));
        match [self.control.player].into_iter().chain(selected).find(|&player| player != PlayerId::NOBODY) {
            None if !has_economy => {
                ui.weak("You are watching.");
            }
            Some(_) if !has_economy => {}
            Some(player) => stock(ui, &game.state.players[player.index()]),
            None => {
                ui.weak("You are watching. Select something to see its owner's stock.");
            }
        }
        let idle = self.control.idle_workers(game).count();
        if idle > 0
            && theme::named(
                ui.button(RichText::new(format!("{idle} idle")).color(theme::WARNING)),
                &keys.label(ui, "Select the idle workers", "select_idle"),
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
                    format!("Peace for {}", Tick(game.state.clock[0].peace_until.0 - game.now().0)),
                );
            }
        });
    }
}
