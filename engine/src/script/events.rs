//! The game's events as scripts get them.

use serde_json::{Value, json};

use crate::{Game, GameEvent};

pub const NAMES: [&str; 11] =
    ["start", "died", "hurt", "trained", "built", "captured", "researched", "defeated", "signal", "ability", "call"];

pub fn name_of(event: &GameEvent) -> Option<&'static str> {
    Some(match event {
        GameEvent::Died(..) => "died",
        GameEvent::Hurt(..) => "hurt",
        GameEvent::Trained(_) => "trained",
        GameEvent::Built(_) => "built",
        GameEvent::Captured(..) => "captured",
        GameEvent::Researched(..) => "researched",
        GameEvent::Defeated(_) => "defeated",
        GameEvent::Signalled { .. } => "signal",
        GameEvent::Used(_) => "ability",
        GameEvent::Called { .. } => "call",
        _ => return None,
    })
}

pub fn data_of(event: &GameEvent, game: &Game) -> Value {
    match *event {
        GameEvent::Died(who, body) => {
            json!({ "id": who.name, "kind": game.rules[who.kind].name, "player": who.owner, "at": body.at.cell() })
        }
        GameEvent::Hurt(id, by) => json!({ "id": id, "by": by }),
        GameEvent::Trained(id) | GameEvent::Built(id) => json!({ "id": id }),
        GameEvent::Captured(id, from) => json!({ "id": id, "from": from }),
        GameEvent::Researched(player, upgrade) => {
            json!({ "player": player, "upgrade": game.rules.upgrades[upgrade].name })
        }
        GameEvent::Defeated(player) => json!({ "player": player }),
        GameEvent::Signalled { player, ref ids, ref name, at } => {
            json!({ "player": player, "ids": ids, "name": name, "at": at })
        }
        GameEvent::Called { ref name, ref trigger } => json!({ "name": name, "trigger": trigger }),
        GameEvent::Used(ref used) => json!({
            "id": used.user,
            "player": used.player,
            "ability": game.rules.abilities[used.ability].name,
            "target": used.target,
            "at": used.at.cell(),
            "affected": used.affected,
        }),
        _ => Value::Null,
    }
}
