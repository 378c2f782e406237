//! Serde's complaints, reworded for the person who typed the input.

use std::fmt::Display;

use serde::de::{Error, Expected, Unexpected};

use crate::{Problem, nearest, printable, quoted};

/// What is wrong, and where.
#[derive(Debug, thiserror::Error)]
#[error("{complaint}")]
pub(super) struct Mistake {
    /// From the wrong value outwards: `.hp`, `[0]`, `.monsters`.
    steps: Vec<String>,
    /// Goes on from the field's name: "must be a string, not 7".
    complaint: String,
    /// Whether `steps` starts at the top, wherever the value was placed.
    at_top: bool,
}

impl Mistake {
    pub(super) fn in_field(mut self, field: &str) -> Self {
        let field: String = field.chars().take(80).collect();
        self.steps.push(format!(".{}", printable(&field)));
        self
    }

    pub(super) fn in_item(mut self, index: usize) -> Self {
        self.steps.push(format!("[{index}]"));
        self
    }

    /// Places this at the `type` beside the fields that were being read.
    pub(super) fn in_type(self) -> Self {
        Self { at_top: true, ..self.in_field("type") }
    }

    pub(super) fn into_problem(self, path: &str) -> Problem {
        let root = if self.at_top { "" } else { path };
        let place = self
            .steps
            .iter()
            .rev()
            .fold(root.to_owned(), |place, engine_command| place + engine_command);
        let stop = if self.complaint.ends_with(['.', '?']) { "" } else { "." };
        Problem::invalid(match place.trim_start_matches('.') {
            "" => format!("The input {}{stop}", self.complaint),
            place => format!("`{place}` {}{stop}", self.complaint),
        })
    }
}

fn hint(typed: &str, known: &[&str]) -> String {
    match nearest(typed, known.iter().copied()) {
        Some(word) => format!(". Did you mean `{word}`?"),
        None if known.is_empty() => String::new(),
        None => format!(". Known: {}", known.join(", ")),
    }
}

impl Error for Mistake {
    fn custom<T: Display>(complaint: T) -> Self {
        Self { steps: Vec::new(), complaint: complaint.to_string(), at_top: false }
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::invalid_value(found, expected)
    }

    fn invalid_value(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        let found = match found {
            Unexpected::Bool(value) => value.to_string(),
            Unexpected::Unsigned(value) => value.to_string(),
            Unexpected::Signed(value) => value.to_string(),
            Unexpected::Float(value) => format!("{value:?}"),
            Unexpected::Str(text) => quoted(text),
            Unexpected::Unit => "null".into(),
            Unexpected::Seq => "an array".into(),
            Unexpected::Map => "an object".into(),
            other => other.to_string(),
        };
        let expected = expected.to_string();
        let expected = match expected.as_str() {
            "a sequence" => "an array",
            "a map" => "an object",
            "a boolean" => "true or false",
            "u8" | "u16" | "u32" | "u64" | "usize" => "a whole number, 0 or more",
            "i32" | "i64" => "a whole number",
            other => other,
        };
        Self::custom(format!("must be {expected}, not {found}"))
    }

    fn unknown_variant(variant: &str, known: &'static [&'static str]) -> Self {
        Self::custom(format!("cannot be {}{}", quoted(variant), hint(variant, known)))
    }

    fn unknown_field(field: &str, known: &'static [&'static str]) -> Self {
        Self::custom(format!("is not a known field{}", hint(field, known))).in_field(field)
    }

    fn missing_field(field: &'static str) -> Self {
        Self::custom("is missing").in_field(field)
    }

    fn duplicate_field(field: &'static str) -> Self {
        Self::custom("is given twice, under two of its names").in_field(field)
    }
}
