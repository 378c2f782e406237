//! The first place where what is logged is not what the rules give.

use std::fmt;

use serde_json::Value;
use skald_core::printable;

/// A place in a JSON value. It is built from the inside out, so a search that finds nothing is free.
#[derive(Default)]
pub(crate) struct Path<'a>(Vec<Part<'a>>);

enum Part<'a> {
    Field(&'a str),
    Item(usize),
}

impl<'a> Path<'a> {
    pub(crate) fn in_field(mut self, key: &'a str) -> Self {
        self.0.push(Part::Field(key));
        self
    }

    pub(crate) fn in_item(mut self, index: usize) -> Self {
        self.0.push(Part::Item(index));
        self
    }
}

impl fmt::Display for Path<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = self.0.iter().rev().map(|part| match part {
            Part::Field(key) => format!(".{key}"),
            Part::Item(index) => format!("[{index}]"),
        });
        write!(f, "`{}`", short(parts.collect::<String>().trim_start_matches('.')))
    }
}

/// What a comparison lets pass.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ignore {
    Nothing,
    /// The text of a field with this name.
    Wording(&'static str),
    /// A null against no field at all, so that a command may gain an optional field.
    Nulls,
}

/// Two values that should have been one. Either may be absent.
pub(crate) struct Difference<'a> {
    path: Path<'a>,
    logged: Option<&'a Value>,
    given: Option<&'a Value>,
}

impl<'a> Difference<'a> {
    pub(crate) fn find(logged: &'a Value, given: &'a Value, ignore: Ignore) -> Option<Self> {
        Self::between(Some(logged), Some(given), ignore)
    }

    fn between(
        logged: Option<&'a Value>,
        given: Option<&'a Value>,
        ignore: Ignore,
    ) -> Option<Self> {
        match (logged, given) {
            _ if logged == given => None,
            (Some(Value::Object(logged)), Some(Value::Object(given))) => {
                let missing = given.keys().filter(|key| !logged.contains_key(*key));
                logged.keys().chain(missing).find_map(|key| {
                    let found = match (ignore, logged.get(key), given.get(key)) {
                        (
                            Ignore::Wording(field),
                            Some(Value::String(_)),
                            Some(Value::String(_)),
                        ) if key == field => None,
                        (Ignore::Nulls, None, Some(Value::Null)) => None,
                        (_, logged, given) => Self::between(logged, given, ignore),
                    }?;
                    Some(Self { path: found.path.in_field(key), ..found })
                })
            }
            (Some(Value::Array(logged)), Some(Value::Array(given))) => {
                (0..logged.len().max(given.len())).find_map(|index| {
                    let found = Self::between(logged.get(index), given.get(index), ignore)?;
                    Some(Self { path: found.path.in_item(index), ..found })
                })
            }
            _ => Some(Self { path: Path::default(), logged, given }),
        }
    }

    /// The difference in words, for values that were found at `place` in their record.
    pub(crate) fn at(mut self, place: Path<'a>) -> String {
        self.path.0.extend(place.0);
        differs(self.path, self.logged, self.given)
    }
}

/// Says what the log has at `place`, and what it should have.
pub(crate) fn differs(
    place: impl fmt::Display,
    logged: Option<impl fmt::Display>,
    given: Option<impl fmt::Display>,
) -> String {
    fn shown(value: Option<impl fmt::Display>) -> String {
        value.map_or("nothing".into(), |value| short(&value.to_string()))
    }
    format!("At {place} the log says {}, but the rules give {}.", shown(logged), shown(given))
}

fn short(text: &str) -> String {
    let mut chars = text.chars();
    let start: String = chars.by_ref().take(120).collect();
    format!("{}{}", printable(&start), if chars.next().is_some() { "…" } else { "" })
}
