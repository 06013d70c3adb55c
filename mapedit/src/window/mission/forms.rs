//! The fields of a scenario, and of each condition and action, as the editor offers them.

#[derive(Clone, Copy, PartialEq)]
pub enum Input {
    Player,
    /// A player, or nobody.
    Owner,
    Team,
    Kind,
    Region,
    Trigger,
    Objective,
    Counter,
    Resource,
    Sound,
    Nation,
    Bot,
    /// Words, each with its title.
    Choice(&'static [(&'static str, &'static str)]),
    Whole(i32, i32),
    Seconds,
    Text,
    Flag,
    /// Kinds with how many, and resources with how much and the least that may be.
    Units,
    Stock(i32),
    Condition,
    Conditions,
}

#[derive(Clone, Copy)]
pub struct Field {
    pub name: &'static str,
    pub label: &'static str,
    pub input: Input,
    pub is_needed: bool,
    /// For a needed field its first value, or nothing for the first of its list. For another, what leaving it out means.
    pub usual: &'static str,
}

const fn needed(name: &'static str, label: &'static str, input: Input, usual: &'static str) -> Field {
    Field { name, label, input, is_needed: true, usual }
}

const fn optional(name: &'static str, label: &'static str, input: Input, usual: &'static str) -> Field {
    Field { name, label, input, is_needed: false, usual }
}

pub struct Form {
    pub tag: &'static str,
    pub title: &'static str,
    /// A first field with no name stands alone in the brackets.
    pub fields: &'static [Field],
}

const fn form(tag: &'static str, title: &'static str, fields: &'static [Field]) -> Form {
    Form { tag, title, fields }
}

const MANY: i32 = 1_000_000;
const PLAYER: Field = needed("player", "Player", Input::Player, "1");
const ANY_PLAYER: Field = optional("player", "Player", Input::Owner, "any");
const AUDIENCE: Field = optional("player", "For", Input::Player, "all");
const KIND: Field = optional("kind", "Kind", Input::Kind, "any");
const REGION: Field = needed("region", "Region", Input::Region, "");
const ANY_REGION: Field = optional("region", "In region", Input::Region, "anywhere");
const COUNT: Field = optional("count", "At least", Input::Whole(1, MANY), "1");
const TEAM: Field = needed("team", "Team", Input::Team, "");

pub const CONDITIONS: &[Form] = &[
    form("Enters", "Units enter a region", &[REGION, ANY_PLAYER, KIND, COUNT]),
    form("Holds", "A player holds a region", &[REGION, PLAYER, needed("seconds", "For", Input::Seconds, "30")]),
    form("Time", "The game has lasted", &[needed("", "Time", Input::Seconds, "0")]),
    form("After", "This trigger has been on for", &[needed("", "Time", Input::Seconds, "10")]),
    form("Dies", "Units or buildings are lost", &[ANY_PLAYER, KIND, ANY_REGION, COUNT]),
    form("Builds", "Something is built or trained", &[ANY_PLAYER, KIND, ANY_REGION, COUNT]),
    form("Owns", "A player owns", &[needed("player", "Player", Input::Owner, "2"), KIND, ANY_REGION, COUNT]),
    form(
        "Stock",
        "A player has in stock",
        &[
            PLAYER,
            needed("resource", "Resource", Input::Resource, ""),
            needed("amount", "At least", Input::Whole(0, MANY), "1000"),
        ],
    ),
    form(
        "Counter",
        "A counter has reached",
        &[needed("name", "Counter", Input::Counter, ""), optional("count", "At least", Input::Whole(-MANY, MANY), "1")],
    ),
    form("Fired", "Another trigger has fired", &[needed("", "Trigger", Input::Trigger, "")]),
    form("Completed", "An objective is done", &[needed("", "Objective", Input::Objective, "")]),
    form("All", "All of these (and)", &[needed("", "", Input::Conditions, "")]),
    form("Any", "Any of these (or)", &[needed("", "", Input::Conditions, "")]),
    form("Not", "Not this", &[needed("", "", Input::Condition, "")]),
];

const ORDERS: Input = Input::Choice(&[
    ("Advance", "Advance to"),
    ("Move", "Move to"),
    ("Patrol", "Patrol to"),
    ("Hunt", "Hunt enemies"),
    ("Hold", "Hold position"),
    ("Stop", "Stop"),
]);
/// Those that need a region to lead to.
pub const ORDERS_WITH_GOALS: [&str; 3] = ["Advance", "Move", "Patrol"];
const STATES: Input = Input::Choice(&[("Done", "Done"), ("Open", "Shown"), ("Failed", "Failed"), ("Hidden", "Hidden")]);

pub const ACTIONS: &[Form] = &[
    form(
        "Spawn",
        "Spawn units",
        &[
            needed("player", "Player", Input::Owner, "2"),
            needed("units", "Units", Input::Units, ""),
            REGION,
            optional("hunts", "They hunt", Input::Flag, "false"),
        ],
    ),
    form(
        "Order",
        "Give an order",
        &[
            needed("player", "Player", Input::Player, "2"),
            KIND,
            ANY_REGION,
            needed("order", "Order", ORDERS, ""),
            needed("to", "Region", Input::Region, ""),
        ],
    ),
    form("Give", "Give resources", &[PLAYER, needed("stock", "Resources", Input::Stock(-MANY), "")]),
    form(
        "ChangeOwner",
        "Change the owner",
        &[needed("player", "From", Input::Owner, "2"), KIND, ANY_REGION, needed("to", "To", Input::Owner, "1")],
    ),
    form("Say", "Say", &[needed("text", "Text", Input::Text, "Look out!"), AUDIENCE]),
    form("Reveal", "Reveal a region", &[REGION, AUDIENCE, optional("seconds", "Only for", Input::Seconds, "")]),
    form("MoveCamera", "Move the camera", &[REGION, AUDIENCE]),
    form("PlaySound", "Play a sound", &[needed("", "Sound", Input::Sound, "")]),
    form(
        "SetObjective",
        "Set an objective",
        &[needed("objective", "Objective", Input::Objective, ""), needed("state", "To", STATES, "")],
    ),
    form(
        "Switch",
        "Switch a trigger",
        &[needed("trigger", "Trigger", Input::Trigger, ""), optional("on", "On", Input::Flag, "true")],
    ),
    form(
        "Count",
        "Change a counter",
        &[
            needed("name", "Counter", Input::Text, "score"),
            optional("set", "Set to", Input::Whole(-MANY, MANY), ""),
            needed("add", "Add", Input::Whole(-MANY, MANY), "1"),
        ],
    ),
    form("Win", "Win", &[TEAM]),
    form("Lose", "Lose", &[TEAM]),
    form("Call", "Call a script", &[needed("", "Name", Input::Text, "name")]),
];

pub const TRIGGER: &[Field] =
    &[optional("on", "On from the start", Input::Flag, "true"), optional("repeats", "Repeats", Input::Flag, "false")];

pub const OBJECTIVE: &[Field] = &[
    needed("text", "Text", Input::Text, "Reach the marked place"),
    optional("region", "Marks", Input::Region, "no region"),
    AUDIENCE,
    optional("hidden", "Hidden at first", Input::Flag, "false"),
];

pub const SIDE: &[Field] = &[
    needed("nation", "Nation", Input::Nation, ""),
    optional(
        "team",
        "Team",
        Input::Choice(&[
            ("1", "1"),
            ("2", "2"),
            ("3", "3"),
            ("4", "4"),
            ("5", "5"),
            ("6", "6"),
            ("7", "7"),
            ("8", "8"),
        ]),
        "its own",
    ),
    optional("bot", "Bot", Input::Bot, "none"),
    optional("stock", "Own stock", Input::Stock(0), ""),
];

pub const START: &[Field] = &[
    optional("stock", "Stock", Input::Stock(0), ""),
    optional("settles", "Their nation's town", Input::Flag, "false"),
];

pub const RULES: &[Field] = &[
    optional("title", "Title", Input::Text, ""),
    optional("description", "Description", Input::Text, ""),
    optional("victory", "Victory", Input::Choice(&[("Script", "only by triggers")]), "by conquest or triggers"),
    optional("peace", "Peace", Input::Seconds, "0"),
    optional("time_limit", "Time limit", Input::Seconds, ""),
    optional("fog", "Fog of war", Input::Flag, "true"),
    optional("explored", "Ground is known", Input::Flag, "true"),
];
