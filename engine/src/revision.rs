//! The revisions of the simulation. A replay plays under the one that recorded it, and so gives its hashes for good.
//! A new game or a loaded save runs under the newest.
//!
//! Each change that would alter an old game is one question here.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Revision(pub u32);

impl Default for Revision {
    fn default() -> Self {
        Self::NEWEST
    }
}

impl Revision {
    /// Players must have the same one.
    pub const NEWEST: Self = Self(2);

    fn is_second_or_later(self) -> bool {
        self >= Self(2)
    }

    /// Before, loading a game dropped the script components of dead units, which the running game still had.
    pub(crate) fn loading_leaves_script_state_alone(self) -> bool {
        self.is_second_or_later()
    }

    /// Before, a failing bot was asked again at its next turn.
    pub(crate) fn failing_bots_resign(self) -> bool {
        self.is_second_or_later()
    }

    /// Before, a negative coordinate in a script's order was an error.
    pub(crate) fn script_orders_stay_on_the_map(self) -> bool {
        self.is_second_or_later()
    }

    /// Before, only statements and calls to `Engine` were counted: not the work of built-ins, nor the depth of calls.
    pub(crate) fn counts_all_script_work(self) -> bool {
        self.is_second_or_later()
    }

    /// Before, a call to `Engine` paid for arguments that it does not take.
    pub(crate) fn engine_calls_drop_extra_arguments(self) -> bool {
        self.is_second_or_later()
    }

    /// Before, stores, trees, sites and the side of a building went by the straight line.
    pub(crate) fn workers_check_the_way(self) -> bool {
        self.is_second_or_later()
    }

    /// Before, a route to a place out of reach ended at the nearest cell, however long the walk there.
    pub(crate) fn routes_end_on_the_near_side(self) -> bool {
        self.is_second_or_later()
    }

    /// Before, a unit that was trained, spawned or pushed off a plot took the nearest open cell, even in a sealed nook.
    pub(crate) fn units_avoid_nooks(self) -> bool {
        self.is_second_or_later()
    }

    /// Before, a slower search found a unit's path, and often a slightly different one.
    pub(crate) fn finds_paths_quickly(self) -> bool {
        self.is_second_or_later()
    }

    /// Before, any number of units could be in one cell, and boats jostled walkers.
    pub(crate) fn units_queue(self) -> bool {
        self.is_second_or_later()
    }

    /// Before, the slightest push moved a unit, and those in a formation or a fight looked at their neighbours twice as often.
    pub(crate) fn crowds_settle(self) -> bool {
        self.is_second_or_later()
    }

    /// Before, sight went from the middle of a watcher's square to the very place that it saw.
    pub(crate) fn sight_goes_by_squares(self) -> bool {
        self.is_second_or_later()
    }

    /// Before, `Engine.kind` had fewer fields. A script pays for each answer by its size.
    pub(crate) fn describes_kinds_in_full(self) -> bool {
        self.is_second_or_later()
    }

    /// Before, the search for a resource or a plot went by the straight line.
    pub(crate) fn searches_go_by_the_walk(self) -> bool {
        self.is_second_or_later()
    }
}
