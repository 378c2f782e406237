//! An author's world, read from JSON or TOML however an editor saved it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use serde_json::{Value, json};
use skald_core::{Code, Hash, Problem, input};
use unicode_normalization::UnicodeNormalization;

use crate::failure::Failure;

/// More than a setup may have, since indentation, comments and UTF-16 are not sent.
const MAX_FILE_BYTES: u64 = 16 * 1024 * 1024;
const FORMATS: &str = "A world file is JSON or TOML";
/// The texts that are one line, however a file lays them out.
const ONE_LINE: [&str; 3] = ["says", "brief", "name"];
pub(super) const KIND: &str = "dungeon";

pub(super) enum World {
    Bundled,
    Authored { file: String, setup: Value },
}

impl World {
    pub(super) fn load(path: Option<&Path>) -> Result<Self, Failure> {
        let Some(path) = path else { return Ok(Self::Bundled) };
        let file = path.display().to_string();
        match read(path).and_then(|bytes| parse(path, &decode(&bytes)?)) {
            Ok(setup) => Ok(Self::Authored { file, setup: normalized(setup) }),
            Err(fault) => Err(Failure::usage(format!("{file}: {fault}"))),
        }
    }

    /// The same for as long as the world's content is.
    pub(super) fn fingerprint(&self) -> String {
        match self {
            Self::Bundled => "bundled".into(),
            Self::Authored { setup, .. } => Hash::of(setup.to_string()).to_string(),
        }
    }

    /// The request that makes a game of it.
    pub(super) fn creation(&self) -> Value {
        match self {
            Self::Bundled => json!({"kind": KIND}),
            Self::Authored { setup, .. } => json!({"kind": KIND, "setup": setup}),
        }
    }

    /// Why no game was made of it.
    pub(super) fn refused(&self, problem: Problem) -> Failure {
        match self {
            Self::Authored { file, .. }
                if problem.is(Code::Invalid) || problem.is(Code::TooLarge) =>
            {
                // The file is the setup, so its author knows no field of that name.
                let fault = problem.detail.replace("`setup.", "`").replace("`setup`", "The world");
                Failure::usage(format!("{file}: {fault}"))
            }
            _ => Failure::failed(problem),
        }
    }
}

fn read(path: &Path) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|f| f.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes));
    match read.map_err(|error| format!("cannot be read: {error}"))? as u64 {
        ..=MAX_FILE_BYTES => Ok(bytes),
        _ => Err(format!("a world file may have at most {} MiB", MAX_FILE_BYTES >> 20)),
    }
}

/// The text, with `\n` for every line end.
fn decode(bytes: &[u8]) -> Result<String, String> {
    let is_utf8_accent = |chunk: std::str::Utf8Chunk<'_>| !chunk.valid().is_ascii();
    let encoding = match (Encoding::for_bom(bytes), bytes) {
        (Some((marked, _)), _) => marked,
        (None, [0, _, ..]) => UTF_16BE,
        (None, [_, 0, ..]) => UTF_16LE,
        // Beside good UTF-8, a stray byte is damage: guessing would garble every other accent.
        _ if bytes.utf8_chunks().any(is_utf8_accent) => UTF_8,
        _ => WINDOWS_1252,
    };
    let (text, damaged) = encoding.decode_with_bom_removal(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    match text.find(char::REPLACEMENT_CHARACTER).filter(|_| damaged) {
        Some(at) => Err(format!("{}: not {}; save it as UTF-8", place(&text, at), encoding.name())),
        None => Ok(text.trim_start_matches('\u{feff}').to_owned()),
    }
}

fn parse(path: &Path, text: &str) -> Result<Value, String> {
    if text.trim().is_empty() {
        return Err("the file is empty".into());
    }
    let is_named =
        |format| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(format));
    if is_named("yaml") || is_named("yml") {
        return Err(format!("YAML is not taken. {FORMATS}"));
    }
    if is_named("json") || text.trim_start().starts_with('{') {
        return match input::json(text.as_bytes()).map_err(|problem| problem.detail)? {
            world @ Value::Object(_) => Ok(world),
            _ => Err("a world is an object with `start` and `rooms`".into()),
        };
    }
    let table: toml::Table = toml::from_str(text).map_err(|error| {
        let at = error.span().map_or(0, |span| span.start);
        format!("not valid TOML: {} at {}. {FORMATS}", error.message(), place(text, at))
    })?;
    serde_json::to_value(table).map_err(|error| error.to_string())
}

fn place(text: &str, offset: usize) -> String {
    let lines = text.get(..offset).unwrap_or(text).split('\n');
    let column = lines.clone().next_back().map_or(0, |line| line.chars().count()) + 1;
    format!("line {} column {column}", lines.count())
}

/// With each accent joined to its letter, as keyboards type it, and a space for each tab.
fn normalized(value: Value) -> Value {
    match value {
        Value::String(text) => text.replace('\t', " ").nfc().collect::<String>().into(),
        Value::Array(items) => items.into_iter().map(normalized).collect(),
        Value::Object(fields) => fields.into_iter().map(normalized_field).collect(),
        other => other,
    }
}

fn normalized_field((key, value): (String, Value)) -> (String, Value) {
    let value = match normalized(value) {
        Value::String(text) if ONE_LINE.contains(&&*key) && text.contains('\n') => {
            Vec::from_iter(text.lines().map(str::trim).filter(|line| !line.is_empty()))
                .join(" ")
                .into()
        }
        other => other,
    };
    (key, value)
}
