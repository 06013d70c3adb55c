//! Any table of the state as rows of named integers, for hashing, saving and looking into.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use bytemuck::Pod;
use tabor_formats::diagnostic::Diagnostic;

/// One integer of a row, and the values that it may have in a saved game.
#[derive(Clone, Debug)]
pub struct TableField {
    pub name: String,
    pub range: RangeInclusive<i32>,
}

pub trait Component: Pod + Default {
    fn fields() -> Vec<TableField>;
}

pub trait Table {
    /// None for a table of lists, in which each row is a length and so many integers.
    fn fields(&self) -> Vec<TableField>;
    fn rows(&self) -> usize;
    fn row(&self, row: usize) -> &[i32];
    fn words(&self) -> Cow<'_, [i32]>;
    /// Takes rows that have the fields `names`. One that a later version has added starts as 0.
    fn fill(&mut self, names: &[String], words: &[i32]) -> Result<(), Diagnostic>;
}

impl<C: Component> Table for Vec<C> {
    fn fields(&self) -> Vec<TableField> {
        C::fields()
    }

    fn rows(&self) -> usize {
        self.len()
    }

    fn row(&self, row: usize) -> &[i32] {
        bytemuck::cast_slice(&self[row..=row])
    }

    fn words(&self) -> Cow<'_, [i32]> {
        Cow::Borrowed(bytemuck::cast_slice(self))
    }

    fn fill(&mut self, names: &[String], words: &[i32]) -> Result<(), Diagnostic> {
        let fields = C::fields();
        if names.is_empty() || !words.len().is_multiple_of(names.len()) {
            return Err(Diagnostic::new("its last row is not whole"));
        }
        *self = vec![C::default(); words.len() / names.len()];
        for (column, name) in names.iter().enumerate() {
            // A field may have become the first of several since it was saved.
            let place = fields
                .iter()
                .position(|field| field.name == *name || field.name.strip_suffix(".0") == Some(name))
                .ok_or_else(|| Diagnostic::new(format!("{name}: no such field")))?;
            let rows = bytemuck::cast_slice_mut::<C, i32>(self).chunks_mut(fields.len());
            for (row, &value) in rows.zip(words.iter().skip(column).step_by(names.len())) {
                row[place] = Some(value)
                    .filter(|it| fields[place].range.contains(it))
                    .ok_or_else(|| Diagnostic::new(format!("{name}: {value} is out of range")))?;
            }
        }
        Ok(())
    }
}

impl Table for Vec<Vec<i32>> {
    fn fields(&self) -> Vec<TableField> {
        Vec::new()
    }

    fn rows(&self) -> usize {
        self.len()
    }

    fn row(&self, row: usize) -> &[i32] {
        &self[row]
    }

    fn words(&self) -> Cow<'_, [i32]> {
        let mut words = Vec::with_capacity(2 * self.len());
        for list in self {
            words.push(list.len() as i32);
            if !list.is_empty() {
                words.extend_from_slice(list);
            }
        }
        words.into()
    }

    fn fill(&mut self, _: &[String], mut words: &[i32]) -> Result<(), Diagnostic> {
        self.clear();
        while let Some(&len) = words.split_off_first() {
            self.push(words.split_off(..len as usize).ok_or("a list ends early")?.to_vec());
        }
        Ok(())
    }
}

/// The names of the integers in a field of so many bytes.
pub fn parts(name: &str, is_place: bool, bytes: usize) -> Vec<String> {
    match bytes / size_of::<i32>() {
        1 => vec![name.into()],
        _ if is_place => vec![format!("{name}.x"), format!("{name}.y")],
        count => (0..count).map(|part| format!("{name}.{part}")).collect(),
    }
}

/// Declares structs of integers, each field with its range.
macro_rules! components {
    ($($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty = $range:expr,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
        #[repr(C)]
        pub struct $name {
            $($(#[$field_doc])* pub $field: $type,)*
        }

        impl super::table::Component for $name {
            fn fields() -> Vec<super::TableField> {
                let all = [$((stringify!($field), stringify!($type) == "Place", size_of::<$type>(), $range)),*];
                let named = all.into_iter().flat_map(|(name, is_place, bytes, range)| {
                    let parts = super::table::parts(name, is_place, bytes).into_iter();
                    parts.map(move |name| super::TableField { name, range: range.clone() })
                });
                named.collect()
            }
        }
    )*};
}

/// Declares what would be enums, if an enum could lie in a table of integers.
macro_rules! choices {
    ($($(#[$doc:meta])* $name:ident { $($(#[$choice_doc:meta])* $choice:ident = $value:literal,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
        #[repr(transparent)]
        pub struct $name(pub i32);

        impl $name {
            $($(#[$choice_doc])* pub const $choice: Self = Self($value);)*
            const RANGE: std::ops::RangeInclusive<i32> = 0..=[$($value),*].len() as i32 - 1;

            pub fn name(self) -> String {
                [$(stringify!($choice)),*][self.0 as usize].to_lowercase()
            }
        }
    )*};
}

pub(super) use choices;
pub(super) use components;
