//! The row of an entity, and the tables that have one for each entity.

use std::ops::{Index, IndexMut};

/// An entity's place in the state's tables. A later entity may get the same row, so keep an [`Entity`](super::Entity)
/// from one tick to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Row(u32);

impl Row {
    #[inline]
    pub const fn new(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A value for each entity. Only a [`Row`] indexes it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct EntityTable<T>(pub(crate) Vec<T>);

impl<T> EntityTable<T> {
    #[inline]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub fn get(&self, row: Row) -> Option<&T> {
        self.0.get(row.index())
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.0.iter()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut()
    }
}

impl<T: Clone + Default> EntityTable<T> {
    /// A table of so many rows, each with the default value.
    pub fn with_rows(count: usize) -> Self {
        Self(vec![T::default(); count])
    }

    /// Gives `row` the default value. It may be the row after the last, which adds it.
    pub(crate) fn reset(&mut self, row: Row) {
        if row.index() == self.len() {
            self.0.push(T::default());
        } else {
            self[row] = T::default();
        }
    }
}

impl<T> FromIterator<T> for EntityTable<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        Self(values.into_iter().collect())
    }
}

impl<T> Index<Row> for EntityTable<T> {
    type Output = T;

    #[inline]
    fn index(&self, row: Row) -> &T {
        &self.0[row.index()]
    }
}

impl<T> IndexMut<Row> for EntityTable<T> {
    #[inline]
    fn index_mut(&mut self, row: Row) -> &mut T {
        &mut self.0[row.index()]
    }
}
