//! A script that has loaded: what it declares, and sandboxes to call it in.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::Deserialize;
use serde_json::{Map, Value};
use skald_core::{
    CommandOrigin, EngineCommand, Id, Kinds, LifecycleEvent, RulesUpgraded, input, quoted,
};

use crate::fields::Fields;
use crate::instrument::Syntax;
use crate::sandbox::{self, Call, Sandbox};
use crate::{MAX_SCRIPT_BYTES, ScriptError, Source};

/// How many sandboxes wait for the next call. Making one takes milliseconds.
const IDLE_SANDBOXES: usize = 32;
const MAX_SEATS: usize = 1000;

/// What `shape.js` finds in the default export.
#[derive(Deserialize)]
struct Declaration {
    kind: String,
    seats: Option<Vec<Id>>,
    open_log: bool,
    setup: Map<String, Value>,
    commands: BTreeMap<String, CommandDeclaration>,
    events: BTreeMap<String, BTreeSet<String>>,
    members: BTreeSet<String>,
}

#[derive(Deserialize)]
struct CommandDeclaration {
    fields: Map<String, Value>,
    gm: bool,
}

pub(crate) struct CommandType {
    pub(crate) fields: Fields,
    pub(crate) is_for_gm: bool,
}

pub(crate) struct Script {
    pub(crate) source: Source,
    pub(crate) kind: String,
    pub(crate) seats: Option<Vec<Id>>,
    pub(crate) has_open_log: bool,
    pub(crate) setup: Fields,
    pub(crate) commands: BTreeMap<String, CommandType>,
    /// The members that each type of event has.
    pub(crate) events: BTreeMap<String, BTreeSet<String>>,
    members: BTreeSet<String>,
    factory: String,
    /// The place of an error that has no better one.
    export_line: usize,
    idle: Mutex<Vec<Sandbox>>,
}

impl Script {
    pub(crate) fn load(source: Source) -> Result<Self, ScriptError> {
        if source.text.len() > MAX_SCRIPT_BYTES {
            let bytes = source.text.len();
            return Err(source.error(
                None,
                format!("a script may have at most 1 MiB, and this has {bytes} bytes"),
            ));
        }
        let syntax = Syntax::parse(&source)?;
        sandbox::check_syntax(&source)?;
        let (factory, export_line) = syntax.instrument()?;
        let sandbox = Sandbox::new(&source, &factory)?;
        let call =
            Call { name: "declaration", arguments: &[], origin: CommandOrigin::Log, dice: None };
        let declared = sandbox.call(&source, call).map_err(|error| error.or_at(export_line))?;
        let wrong = |fault: String| source.error(Some(export_line), fault.trim_end_matches('.'));
        let Declaration { kind, seats, open_log, setup, commands, events, members } =
            input::parse(declared.as_bytes()).map_err(|problem| wrong(problem.detail))?;
        Kinds::check_name(&kind).map_err(wrong)?;
        seats.as_deref().map_or(Ok(()), check_seats).map_err(wrong)?;
        events.keys().try_for_each(|name| check_event_name(name)).map_err(wrong)?;
        let setup = Fields::new(setup, "setup").map_err(wrong)?;
        let commands =
            commands.into_iter().map(command_type).collect::<Result<_, _>>().map_err(wrong)?;
        let (has_open_log, idle) = (open_log, Mutex::new(vec![sandbox]));
        Ok(Self {
            source,
            kind,
            seats,
            has_open_log,
            setup,
            commands,
            events,
            members,
            factory,
            export_line,
            idle,
        })
    }

    /// Whether the export has this optional member.
    pub(crate) fn has(&self, member: &str) -> bool {
        self.members.contains(member)
    }

    /// A failure that belongs to no one line.
    pub(crate) fn error(&self, message: impl std::fmt::Display) -> ScriptError {
        self.source.error(Some(self.export_line), message)
    }

    /// Makes a call that has no dice.
    pub(crate) fn ask(
        &self,
        name: &'static str,
        arguments: &[&str],
        origin: CommandOrigin,
    ) -> Result<String, ScriptError> {
        self.call(Call { name, arguments, origin, dice: None })
    }

    pub(crate) fn call(&self, call: Call<'_>) -> Result<String, ScriptError> {
        let idle = self.idle().pop();
        let sandbox = idle.map_or_else(|| Sandbox::new(&self.source, &self.factory), Ok)?;
        let result =
            sandbox.call(&self.source, call).map_err(|error| error.or_at(self.export_line))?;
        let mut idle = self.idle();
        if idle.len() < IDLE_SANDBOXES {
            idle.push(sandbox);
        }
        Ok(result)
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Sandbox>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn check_seats(seats: &[Id]) -> Result<(), String> {
    let distinct = BTreeSet::from_iter(seats).len();
    match distinct == seats.len() && (1..=MAX_SEATS).contains(&distinct) {
        true => Ok(()),
        false => Err(format!("`seats` must list 1 to {MAX_SEATS} ids, each once")),
    }
}

/// A type goes into NATS subjects, schemas and generated clients.
fn check_type(name: &str, group: &str, is_taken: bool) -> Result<(), String> {
    let is_word = name.len() <= 64
        && name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '-'));
    match (is_word, is_taken) {
        (true, false) => Ok(()),
        (true, true) => Err(format!("`{group}.{name}` has a name that Skald uses itself")),
        (false, _) => Err(format!(
            "a type in `{group}` must be up to 64 letters, digits, _ and -, starting with a letter, not {}",
            quoted(name)
        )),
    }
}

fn check_event_name(name: &str) -> Result<(), String> {
    check_type(name, "events", LifecycleEvent::is_named(name) || name == RulesUpgraded::NAME)
}

fn command_type(
    (name, declared): (String, CommandDeclaration),
) -> Result<(String, CommandType), String> {
    check_type(&name, "commands", EngineCommand::is_named(&name))?;
    let path = format!("commands.{name}.fields");
    let fields = Fields::new(declared.fields, &path)?;
    let taken: &[&str] = if declared.gm { &["type"] } else { &["type", "actor"] };
    match taken.iter().find(|taken| fields.has(taken)) {
        Some(taken) => Err(format!("`{path}.{taken}` has a name that Skald uses itself")),
        None => Ok((name, CommandType { fields, is_for_gm: declared.gm })),
    }
}
