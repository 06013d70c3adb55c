//! The game's events as scripts get them.

use serde_json::{Value, json};

use crate::{Event, Game};

pub const NAMES: [&str; 9] =
    ["start", "died", "hurt", "trained", "built", "captured", "researched", "defeated", "signal"];

pub fn name_of(event: &Event) -> Option<&'static str> {
    Some(match event {
        Event::Died(..) => "died",
        Event::Hurt(..) => "hurt",
        Event::Trained(_) => "trained",
        Event::Built(_) => "built",
        Event::Captured(..) => "captured",
        Event::Researched(..) => "researched",
        Event::Defeated(_) => "defeated",
        Event::Signalled { .. } => "signal",
        _ => return None,
    })
}

pub fn data_of(event: &Event, game: &Game) -> Value {
    match *event {
        Event::Died(who, body) => {
            json!({ "id": who.name, "kind": game.rules[who.kind].name, "player": who.owner, "at": body.at.cell() })
        }
        Event::Hurt(id, by) => json!({ "id": id, "by": by }),
        Event::Trained(id) | Event::Built(id) => json!({ "id": id }),
        Event::Captured(id, from) => json!({ "id": id, "from": from }),
        Event::Researched(player, upgrade) => json!({ "player": player, "upgrade": game.rules.upgrades[upgrade].name }),
        Event::Defeated(player) => json!({ "player": player }),
        Event::Signalled { player, ref ids, ref name, at } => {
            json!({ "player": player, "ids": ids, "name": name, "at": at })
        }
        _ => Value::Null,
    }
}
