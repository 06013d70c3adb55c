//! The numbers by which the state refers to kinds and resources.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};

pub const MAX_RESOURCES: usize = 16;

/// An amount of each of [`Rules::resources`](super::Rules::resources).
pub type Stock = [i32; MAX_RESOURCES];

/// A unit's or a building's place in [`Rules::kinds`](super::Rules::kinds).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub struct KindId(pub i32);

impl KindId {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The kinds that are called by one name or inherit from it. All who name it share one list.
#[derive(Clone, Debug)]
pub struct KindFamily(Arc<[KindId]>);

impl KindFamily {
    /// `members` are in rising order.
    pub(super) fn new(members: Vec<KindId>) -> Self {
        Self(members.into())
    }

    pub fn first(&self) -> Option<KindId> {
        self.0.first().copied()
    }

    #[inline]
    pub fn contains(&self, kind: KindId) -> bool {
        self.0.binary_search(&kind).is_ok()
    }
}
