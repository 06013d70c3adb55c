//! What the lists of a mission's fields offer, and the first values of new fields.

use std::collections::BTreeSet;

use tabor_engine::rules::{Rules, bot_names};
use tabor_formats::map::Map;
use tabor_formats::mods::{Files, Node};
use tabor_maps::TEAMS;

use super::forms::{ACTIONS, CONDITIONS, Field, Form, Input};

/// A value as RON, with its title.
pub type Offer = (Node, String);

const FIRST_SPAWN: i32 = 10;
const FIRST_GIFT: i32 = 100;

pub struct Names<'a> {
    pub files: &'a Files,
    pub rules: &'a Rules,
    pub map: &'a Map,
    pub scenario: &'a Node,
}

fn texts<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<Offer> {
    let mut seen = BTreeSet::new();
    names.into_iter().filter(|name| seen.insert(*name)).map(|name| (Node::text(name), name.into())).collect()
}

impl Names<'_> {
    fn keys(&self, field: &str) -> impl Iterator<Item = &str> {
        self.scenario.field(field).into_iter().flat_map(Node::entries).map(|(name, _)| &name[..])
    }

    fn sides(&self) -> &[Node] {
        self.scenario.field("players").map_or(&[], Node::items)
    }

    fn players(&self) -> impl Iterator<Item = Offer> {
        let colours = TEAMS.iter().take(self.sides().len()).zip(1..);
        colours.map(|((colour, _), player)| (Node::plain(player), format!("{player}, {colour}")))
    }

    pub fn offers(&self, input: Input) -> Vec<Offer> {
        match input {
            Input::Player => self.players().collect(),
            Input::Owner => self.players().chain([(Node::plain(0), "nobody".into())]).collect(),
            Input::Team => {
                let team =
                    |(side, own): (&Node, usize)| side.field("team").and_then(Node::as_text).unwrap_or(own.to_string());
                let teams: BTreeSet<String> = self.sides().iter().zip(1..).map(team).collect();
                teams.into_iter().map(|team| (Node::plain(&team), team)).collect()
            }
            Input::Kind => {
                let names: BTreeSet<&str> =
                    self.rules.kinds.iter().flat_map(|kind| &kind.lineage).map(String::as_str).collect();
                texts(names)
            }
            Input::Units => {
                // Soldiers on foot come first, since the first is what a new action spawns.
                let mut kinds: Vec<_> = self.rules.kinds.iter().collect();
                kinds.sort_by_key(|kind| (kind.is_building, kind.weapon.is_none(), kind.radius));
                texts(kinds.into_iter().map(|kind| &kind.name[..]))
            }
            Input::Region => texts(self.map.regions.iter().map(|region| &region.name[..])),
            Input::Trigger => texts(self.keys("triggers")),
            Input::Objective => texts(self.keys("objectives")),
            Input::Counter => {
                let triggers = self.scenario.field("triggers").into_iter().flat_map(Node::entries);
                let actions = triggers.filter_map(|(_, trigger)| trigger.field("then")).flat_map(Node::items);
                let names: Vec<String> =
                    actions.filter(|it| it.tag() == "Count").filter_map(|it| it.field("name")?.as_text()).collect();
                texts(names.iter().map(String::as_str))
            }
            Input::Resource | Input::Stock(_) => texts(self.rules.resources.iter().map(|resource| &resource.name[..])),
            Input::Sound => {
                let sounds = self.files.paths().filter_map(|path| path.strip_prefix("sounds/")?.rsplit_once('.'));
                texts(sounds.map(|(name, _)| name))
            }
            Input::Nation => self.rules.nations.iter().map(|it| (Node::text(&it.name), it.title.clone())).collect(),
            Input::Bot => texts(bot_names(self.files)),
            Input::Choice(words) => words.iter().map(|&(word, title)| (Node::plain(word), title.into())).collect(),
            _ => Vec::new(),
        }
    }

    pub fn first_value(&self, field: &Field) -> Node {
        let offers = self.offers(field.input);
        let amount = |amount: i32| {
            offers.iter().take(1).fold(Node::record("{"), |all, (_, name)| all.with(name, Node::plain(amount)))
        };
        match field.input {
            Input::Text => Node::text(field.usual),
            Input::Whole(..) | Input::Seconds | Input::Flag => Node::plain(field.usual),
            Input::Units => amount(FIRST_SPAWN),
            Input::Stock(_) => amount(FIRST_GIFT),
            Input::Condition => {
                self.filled(CONDITIONS.iter().find(|form| form.tag == "Owns").unwrap_or(&CONDITIONS[0]))
            }
            Input::Conditions => Node::list("[", vec![self.filled(&CONDITIONS[0])]),
            _ => {
                let usual = offers.iter().find(|(value, _)| value.to_string() == field.usual);
                usual.or(offers.first()).map_or(Node::text(""), |(value, _)| value.clone())
            }
        }
    }

    /// A struct with the first value of each field that is needed.
    pub fn record(&self, opener: &str, fields: &[Field]) -> Node {
        let needed = fields.iter().filter(|field| field.is_needed);
        needed.fold(Node::record(opener), |record, field| record.with(field.name, self.first_value(field)))
    }

    /// A new condition or action.
    pub fn filled(&self, form: &Form) -> Node {
        shortened(self.record(&format!("{}(", form.tag), form.fields))
    }
}

pub fn form_of(node: &Node) -> Option<&'static Form> {
    CONDITIONS.iter().chain(ACTIONS).find(|form| form.tag == node.tag())
}

/// `Say("Hi")` as `Say(text: "Hi")`, and so on, for its fields to be edited alike.
pub fn in_full(node: &Node, form: &Form) -> Node {
    match node.items() {
        [only] => Node::record(&node.opener).with(form.fields[0].name, only.clone()),
        _ => node.clone(),
    }
}

/// The reverse of [`in_full`].
pub fn shortened(node: Node) -> Node {
    match node.entries() {
        [(name, only)] if name.is_empty() || name == "text" => Node::list(&node.opener, vec![only.clone()]),
        _ => node,
    }
}

/// Renames what the triggers and the objectives in `node` name with fields of this `input`.
pub fn rename(node: &mut Node, input: Input, old: &str, new: &str) {
    if let Some(form) = form_of(node) {
        let mut full = in_full(node, form);
        rename_fields(&mut full, form.fields, input, old, new);
        *node = shortened(full);
    }
    if !node.items().is_empty() {
        for item in node.items_mut() {
            rename(item, input, old, new);
        }
    } else if !node.entries().is_empty() {
        for (_, value) in node.entries_mut() {
            rename(value, input, old, new);
        }
    }
}

pub fn rename_fields(record: &mut Node, fields: &[Field], input: Input, old: &str, new: &str) {
    for field in fields.iter().filter(|field| field.input == input) {
        if record.field(field.name).and_then(Node::as_text).as_deref() == Some(old) {
            record.set(field.name, Some(Node::text(new)));
        }
    }
}
