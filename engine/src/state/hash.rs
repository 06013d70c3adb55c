//! The state's hash. Tables and fields that the first release lacked count only once they hold something, so its
//! replays still give their hashes.

use xxhash_rust::xxh3::Xxh3Default;

use super::{NamedTable, State};

const LATER_TABLES: [&str; 11] = [
    "casting",
    "cooldowns",
    "boosts",
    "changes",
    "explored",
    "triggers",
    "tallies",
    "counters",
    "objectives",
    "revealed",
    "plans",
];
const TABLES_WITH_LATER_FIELDS: [&str; 2] = ["players", "shots"];

fn is_later_field(name: &str) -> bool {
    match name.split_once('.') {
        Some(("stock", place)) => place.parse::<usize>().is_ok_and(|place| place >= 6),
        Some(("eaten", place)) => place != "0",
        _ => name == "is_at_flyer",
    }
}

impl State {
    pub fn hash(&self) -> u64 {
        let mut hasher = Xxh3Default::new();
        let mut later = Vec::new();
        for NamedTable { name, table, .. } in self.tables() {
            let words = table.words();
            if LATER_TABLES.contains(&name) {
                later.extend_from_slice(&words);
                continue;
            }
            hasher.update(&(table.rows() as u32).to_le_bytes());
            if TABLES_WITH_LATER_FIELDS.contains(&name) {
                let is_later: Vec<bool> = table.fields().iter().map(|field| is_later_field(&field.name)).collect();
                let mut first = Vec::with_capacity(words.len());
                for (&word, &is_later) in words.iter().zip(is_later.iter().cycle()) {
                    if is_later { later.push(word) } else { first.push(word) }
                }
                hasher.update(bytemuck::cast_slice(&first));
            } else {
                hasher.update(bytemuck::cast_slice(&words));
            }
        }
        if later.iter().fold(0, |any, word| any | word) != 0 {
            hasher.update(bytemuck::cast_slice(&later));
        }
        hasher.digest()
    }
}
