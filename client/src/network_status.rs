//! What a game over a network shows besides: the ping, who is waited for, and the chat's line.

use egui::{Align2, Area, Color32, Painter, Ui, vec2};
use tabor_engine::PlayerId;
use tabor_session::NetworkSession;
use tabor_ui::{icon, theme};

use crate::chat::Chat;
use crate::keys::KeyBindings;
use crate::notices;
use crate::words::Translate;

/// In milliseconds. A ping above it shows as a warning.
const FAIR_PING: u16 = 250;

pub fn ping(ui: &mut Ui, network: &NetworkSession, player: PlayerId) {
    let (standing, lobby) = {
        let guest = &network.link.node().guest;
        (guest.status(), guest.lobby.clone().unwrap_or_default())
    };
    let own = standing.pings.get(player.index().wrapping_sub(1)).copied().filter(|&ping| ping > 0);
    let shown = own.or(standing.pings.iter().copied().max()).unwrap_or(0);
    let colour = if shown > FAIR_PING { theme::WARNING } else { Color32::LIGHT_GRAY };
    ui.colored_label(colour, format!("{} {shown} ms", icon::WIFI_HIGH)).on_hover_ui(|ui| {
        for ((seat, ping), number) in
            lobby.seats.iter().zip(&standing.pings).zip(1..).filter(|it| it.0.0.name.is_some())
        {
            let state = if seat.is_present { format!("{ping} ms") } else { ui.phrase("player-away") };
            ui.label(format!("{}: {state}", lobby.title_of(PlayerId(number))));
        }
        for name in lobby.observers.iter() {
            ui.label(ui.phrase_with("player-watches", &[("name", name)]));
        }
        ui.weak(ui.phrase_with("order-delay", &[("ticks", &standing.delay)]));
    });
}

pub fn show(ui: &mut Ui, painter: &Painter, network: &NetworkSession, chat: &mut Chat, keys: &KeyBindings) {
    let (awaited, end) = {
        let guest = &network.link.node().guest;
        (guest.status().awaited, guest.end.clone())
    };
    match end {
        Some(Err(cause)) => {
            notices::banner(ui, painter, 1, &ui.phrase("disconnected"), &theme::sentence(&cause.to_string()))
        }
        Some(Ok(())) => notices::banner(ui, painter, 1, &ui.phrase("game-over"), &ui.phrase("ended-by-host")),
        None if awaited.is_empty() => {}
        None => notices::banner(
            ui,
            painter,
            1,
            &ui.phrase("waiting"),
            &ui.phrase_with("waiting-for", &[("names", &awaited.join(", "))]),
        ),
    }
    if chat.is_open {
        let corner = painter.clip_rect().left_bottom() + vec2(14.0, -52.0);
        Area::new("chat".into()).pivot(Align2::LEFT_BOTTOM).fixed_pos(corner).show(ui.ctx(), |ui| {
            ui.set_width(420.0);
            let (field, _) = chat.line(ui, &network.link);
            if field.lost_focus() { chat.is_open = false } else { field.request_focus() }
        });
    } else {
        chat.is_open = keys.pressed(ui, "chat");
    }
}
