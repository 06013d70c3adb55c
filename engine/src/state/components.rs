//! The rows of the state's tables. Their fields' names are part of the format of a saved game.

use std::ops::RangeInclusive;

use super::table::{choices, components};
use super::{Entity, MAX_PLAYERS, PlayerId, Tick};
use crate::place::{Angle, Place};
use crate::rules::{KindId, MAX_RESOURCES, Stock};

/// No stock grows past this.
pub const MAX_AMOUNT: i32 = 1_000_000_000;
const ANY: RangeInclusive<i32> = i32::MIN..=i32::MAX;
const COUNT: RangeInclusive<i32> = 0..=MAX_AMOUNT;
const TIME: RangeInclusive<i32> = -MAX_AMOUNT..=MAX_AMOUNT;
const PLACE: RangeInclusive<i32> = -(1 << 22)..=1 << 22;
const ANGLE: RangeInclusive<i32> = 0..=255;
const FLAG: RangeInclusive<i32> = 0..=1;
const PLAYER: RangeInclusive<i32> = 0..=MAX_PLAYERS as i32;

choices! {
    Life {
        GONE = 0,
        UNIT = 1,
        BUILDING = 2,
        /// The unseen middle of a formation, which its members keep their places by.
        BANNER = 3,
    }
    Task {
        /// Fights whoever comes near.
        IDLE = 0,
        /// Passes enemies by.
        MOVE = 1,
        /// Fights whoever is on the way.
        ADVANCE = 2,
        ATTACK = 3,
        /// Fights, but does not stir.
        HOLD = 4,
        /// Advances on one enemy after another.
        HUNT = 5,
        GATHER = 6,
        /// Or repairs.
        BUILD = 7,
        /// Goes into range of an ability's target.
        USE = 8,
    }
    Shape {
        LOOSE = 0,
        LINE = 1,
        COLUMN = 2,
        SQUARE = 3,
    }
    ObjectiveState {
        HIDDEN = 0,
        OPEN = 1,
        DONE = 2,
        FAILED = 3,
    }
    Phase {
        GOING = 0,
        WORKING = 1,
        CARRYING = 2,
    }
}

components! {
    Identity {
        name: Entity = 0..=i32::MAX,
        life: Life = Life::RANGE,
        kind: KindId = COUNT,
        owner: PlayerId = PLAYER,
        /// It stays the same when the owner changes.
        nation: i32 = COUNT,
        /// An order that was given before this is not for it.
        born: Tick = COUNT,
    }
    Body {
        at: Place = PLACE,
        facing: Angle = ANGLE,
    }
    Health {
        /// The health that it has lost.
        wounds: i32 = COUNT,
        /// Ticks of work until a building stands.
        unbuilt: i32 = COUNT,
    }
    Motion {
        is_moving: i32 = FLAG,
        /// What it makes straight for.
        aim: Place = PLACE,
        /// What the neighbours add to each step.
        push: Place = PLACE,
        /// The sixteenths of its speed that it gives up.
        brake: i32 = 0..=16,
        /// How near the aim it has been, and for how many looks it has come no nearer.
        nearest: i32 = COUNT,
        stalls: i32 = COUNT,
        is_waiting: i32 = FLAG,
        /// So many more points of its route are to be passed exactly, with no corner cut.
        careful: i32 = 0..=3,
        /// Where its whole group was sent, and its own offset from there.
        rally: Place = PLACE,
        lane: Place = PLACE,
        /// Where the route ends. It falls short if the rally cannot be reached.
        goal: Place = PLACE,
        falls_short: i32 = FLAG,
    }
    /// For a building, where those whom it trains are to go.
    Duty {
        task: Task = Task::RANGE,
        target: Entity = ANY,
        place: Place = PLACE,
    }
    Arms {
        foe: Entity = ANY,
        /// When the last attack began.
        swing: Tick = TIME,
    }
    Work {
        phase: Phase = Phase::RANGE,
        progress: i32 = COUNT,
        resource: i32 = 0..=MAX_RESOURCES as i32 - 1,
        /// What a worker carries. For a gate, 1 if it is open.
        load: i32 = COUNT,
        /// Where a worker takes its load.
        store: Entity = ANY,
        /// The kind of deposit that a mine stands on.
        deposit: KindId = COUNT,
    }
    Drill {
        /// A member's banner, its place as if that faced the top of the map, and the quarters of the way out
        /// to that place for which there is no room.
        banner: Entity = ANY,
        slot: Place = PLACE,
        squeeze: i32 = 0..=5,
        /// A banner's own: its shape, the way that it faces and is to face, and since when it has stood still.
        /// A unit with senses has the last of these too.
        shape: Shape = Shape::RANGE,
        heading: Angle = ANGLE,
        wanted: Angle = ANGLE,
        since: Tick = TIME,
        /// How many it had when their places were dealt.
        dealt: i32 = COUNT,
    }
    Senses {
        /// About where the last noise of an enemy came from, and when; 0 if there has been none.
        noise: Place = PLACE,
        heard: Tick = COUNT,
        is_shot: i32 = FLAG,
        /// For a building: bit `n` if team `n + 1` has seen it.
        known_to: i32 = 0..=255,
    }
    Clock {
        tick: Tick = COUNT,
        seed: [i32; 2] = ANY,
        random: [i32; 2] = ANY,
        peace_until: Tick = COUNT,
        /// The team that has won; 0 while none has, and -1 for a draw.
        winner: i32 = -1..=MAX_PLAYERS as i32,
    }
    Player {
        nation: i32 = COUNT,
        team: i32 = PLAYER,
        start: Place = PLACE,
        stock: Stock = COUNT,
        /// Thousandths of upkeep that have not yet been taken from the stock.
        eaten: Stock = COUNT,
        /// Bit `n` if the upkeep in resource `n` cannot be paid.
        is_starving: i32 = 0..=(1 << MAX_RESOURCES) - 1,
        population: i32 = COUNT,
        room: i32 = COUNT,
        kills: i32 = COUNT,
        losses: i32 = COUNT,
        is_defeated: i32 = FLAG,
    }
    Shot {
        /// Of the shooter.
        kind: KindId = COUNT,
        owner: PlayerId = PLAYER,
        shooter: Entity = ANY,
        from: Place = PLACE,
        to: Place = PLACE,
        fired: Tick = COUNT,
        /// In ticks.
        flight: i32 = 1..=MAX_AMOUNT,
        damage: i32 = COUNT,
        is_at_flyer: i32 = FLAG,
    }
    Casting {
        /// The ability that it is on its way to use.
        ability: i32 = COUNT,
    }
    TriggerState {
        is_on: i32 = FLAG,
        /// When it was switched on, or last fired.
        since: Tick = COUNT,
        /// Its condition has held ever since it last fired.
        is_spent: i32 = FLAG,
        /// How often it has fired, and when last.
        firings: i32 = COUNT,
        fired: Tick = COUNT,
    }
    Counter {
        value: i32 = -MAX_AMOUNT..=MAX_AMOUNT,
    }
    Progress {
        state: ObjectiveState = ObjectiveState::RANGE,
    }
    /// A rectangle that a player sees, or all do.
    Revealed {
        player: PlayerId = PLAYER,
        from: Place = PLACE,
        to: Place = PLACE,
        until: Tick = COUNT,
    }
    EntityRef {
        entity: Entity = ANY,
    }
}

impl Clock {
    /// Values of `winner` that are not teams.
    pub const NO_WINNER: i32 = 0;
    pub const DRAW: i32 = -1;
}

impl Player {
    pub fn is_short_of(&self, resource: usize) -> bool {
        self.is_starving >> resource & 1 != 0
    }
}

impl Work {
    /// For a gate, which keeps this in its `load`.
    pub fn is_open(&self) -> bool {
        self.load != 0
    }
}

impl Motion {
    /// Whether it is on its way, or about to be.
    #[inline]
    pub fn is_busy(&self) -> bool {
        self.is_moving | self.is_waiting != 0
    }
}

impl Shot {
    pub fn place(&self, tick: Tick) -> Place {
        self.from + (self.to - self.from).scaled((tick.0 - self.fired.0).clamp(0, self.flight), self.flight)
    }
}
