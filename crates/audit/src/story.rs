//! A log in words: who did what and when, and what was tried in vain.

use std::fmt::{self, Write};

use serde_json::Value;
use skald_core::{
    EngineCommand, GameError, HashedRecord, Id, Kind, Record, Role, Seen, Timestamp, Version,
    Viewer, printable,
};

/// The fields by which commands and events name whom they are about.
const SUBJECTS: [&str; 5] = ["actor", "attacker", "combatant", "target", "id"];
/// The fields of an event that say how its subject stands afterwards.
const GAUGES: [(&str, &str); 2] = [("hp", "HP"), ("mp", "MP")];
/// How much of one field of a command is repeated.
const FIELD_CHARS: usize = 120;

/// Which part of a log to tell, and to whom.
#[derive(Clone, Debug)]
pub struct Story {
    /// Anyone but a GM is told only what reached them, and no sender but themselves.
    pub viewer: Viewer,
    /// Only what this actor sent, what was sent for them and what happened to them.
    pub actor: Option<Id>,
    /// Nothing before this time.
    pub since: Option<Timestamp>,
    /// Nothing after this time.
    pub until: Option<Timestamp>,
    /// Nothing after the event of this version.
    pub last_version: Option<Version>,
}

/// An event, or an attempt that gave none. It displays as one line that is safe to print.
#[derive(Clone, Debug)]
pub struct StoryLine {
    version: Option<Version>,
    at: Timestamp,
    sender: String,
    words: String,
}

impl Story {
    /// What there is to tell of one record of a game of `kind`.
    pub fn tell(&self, kind: &Kind, hashed: &HashedRecord) -> Result<Vec<StoryLine>, GameError> {
        let (record, at, mut lines) = (&hashed.record, hashed.record.at, Vec::new());
        if self.since.is_some_and(|since| at < since) || self.until.is_some_and(|end| at > end) {
            return Ok(lines);
        }
        let kind = kind.pinned(record.script)?;
        // Others' commands stay out of the filter too, or a match would give them away.
        let known = self.viewer == Viewer::Gm || self.viewer == record.by.viewer();
        let involved = self.actor.as_ref().is_none_or(|actor| {
            known && (record.by.actor.as_ref() == Some(actor) || names(&record.command, actor))
        });
        let line = |version, words| {
            let sender = if known { sender(record) } else { String::new() };
            StoryLine { version, at, sender, words }
        };
        let reached = |version| self.last_version.is_none_or(|last| version <= last);
        for (version, event) in hashed.events().take_while(|(version, _)| reached(*version)) {
            let Some(seen) = kind.reveal(event, version, at, &self.viewer)? else { continue };
            if involved || self.actor.as_ref().is_some_and(|actor| names(&seen.data, actor)) {
                lines.push(line(Some(version), happening(seen)));
            }
        }
        if known && involved && record.events.is_empty() && reached(hashed.version.next()) {
            lines.extend(attempt(record).map(|words| line(None, words)));
        }
        Ok(lines)
    }
}

impl fmt::Display for StoryLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let version = self.version.map_or("-".into(), |version| version.to_string());
        let mut lines = self.words.lines().map(printable);
        let first = lines.next().unwrap_or_default();
        write!(f, "{version:>5}  {}  {:<14}  {first}", self.at, self.sender)?;
        // Under the words, so that a line break in a description cannot pass for another event.
        lines.try_for_each(|line| write!(f, "\n{:49}{line}", ""))
    }
}

fn names(fields: &Value, actor: &Id) -> bool {
    let mut subjects = SUBJECTS.iter().map(|field| &fields[field]);
    subjects.any(|subject| *subject == actor.as_str() || subject["id"] == actor.as_str())
}

/// `player:ada`, or `gm for ada`, since a line may only say "You".
fn sender(record: &Record) -> String {
    match record.command["actor"].as_str().filter(|_| record.by.is_gm()) {
        Some(actor) => format!("{} for {}", record.by, printable(actor)),
        None => record.by.to_string(),
    }
}

fn happening(Seen { line, data, .. }: Seen) -> String {
    let gauge = |(field, label): &(&str, &str)| Some(format!("{label} {}", data[field].as_i64()?));
    let gauges: Vec<_> = GAUGES.iter().filter_map(gauge).collect();
    if gauges.is_empty() { line } else { format!("{line} [{}]", gauges.join(", ")) }
}

/// A record with no events in words, unless it only marks the passing of time.
fn attempt(record: &Record) -> Option<String> {
    if record.by.role == Role::Clock || record.command_name() == EngineCommand::ADVANCE {
        return None;
    }
    let mut tried = record.command_name().to_owned();
    for (field, value) in record.command.as_object()? {
        if !matches!(field.as_str(), "type" | "actor") && !value.is_null() {
            let value = value.to_string();
            let cut = value.char_indices().nth(FIELD_CHARS).map(|(cut, _)| &value[..cut]);
            let _ = write!(tried, " {field}={}{}", cut.unwrap_or(&value), cut.map_or("", |_| "…"));
        }
    }
    Some(match &record.refused {
        Some(why) => format!("Tried {tried}. Refused ({}): {}", why.code, why.detail),
        None => format!("Sent {tried}. Nothing changed."),
    })
}
