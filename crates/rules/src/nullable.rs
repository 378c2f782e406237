//! What `null` means in a field of a command.

use serde::{Deserialize, Deserializer};

/// A field of an edit: `None` leaves it alone, and `Some(None)`, which is `null`, clears it.
pub(crate) type Change<T> = Option<Option<T>>;

/// Reads a field that is there, so that `null` is not taken for its absence.
pub(crate) fn given<'de, D, T>(field: D) -> Result<Option<T>, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de>,
{
    T::deserialize(field).map(Some)
}

/// Reads `null` as the field's default.
pub(crate) fn or_default<'de, D, T>(field: D) -> Result<T, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de> + Default,
{
    Option::deserialize(field).map(Option::unwrap_or_default)
}
