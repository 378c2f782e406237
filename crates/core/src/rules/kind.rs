//! A kind of game: its rules, and what it registers beside them.

use std::fmt;
use std::ops::Deref;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    Cause, DynRules, Event, GameError, LifecycleEvent, OpenRoute, Problem, ReportRoute, Revealed,
    Revision, SchemaPart, Table, Timestamp, Version, Viewer,
};

/// A kind of game. Clones share it.
#[derive(Clone)]
pub struct Kind(Arc<(Manifest, Arc<dyn DynRules>)>);

/// What there is to know of a kind without running its rules.
#[derive(Clone, Debug)]
pub struct Manifest {
    /// Its name in routes, subjects and log files.
    pub name: String,
    /// Its newest revision. It can run all from the first to this.
    pub revision: Revision,
    /// The shape of its snapshots.
    pub state_shape: u32,
    /// The tables that it keeps rows in.
    pub tables: Vec<&'static Table>,
    /// The routes that it answers with no game.
    pub open_routes: Vec<OpenRoute>,
    /// The routes that it answers for a game.
    pub report_routes: Vec<ReportRoute>,
    /// The field of its commands that the server fills in from outside data.
    pub resolved_field: Option<&'static str>,
    /// The field in which its events store words for people. An audit lets those differ.
    pub wording_field: Option<&'static str>,
}

impl Manifest {
    /// A kind that registers nothing.
    pub fn new(name: &str, revision: Revision, state_shape: u32) -> Self {
        let (tables, open_routes, report_routes, wording_field) = Default::default();
        let (name, resolved_field) = (name.to_owned(), None);
        Self {
            name,
            revision,
            state_shape,
            tables,
            open_routes,
            report_routes,
            resolved_field,
            wording_field,
        }
    }
}

/// An event as a client gets it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Seen {
    /// The game's version after it.
    pub version: Version,
    /// The event's type, such as `PotionDrunk`.
    #[serde(rename = "type")]
    pub name: String,
    /// When it happened.
    pub at: Timestamp,
    /// What the viewer may know of it.
    pub data: Value,
    /// The event in words, for this viewer.
    pub line: String,
}

/// Runs rules so that a panic in them is the failure of one game, not of the process.
pub fn contained<T, E: From<GameError>>(rules: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
    catch_unwind(AssertUnwindSafe(rules)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
        Err(GameError::new(format!("the rules panicked ({text})")).into())
    })
}

impl Kind {
    /// The kind that `rules` run.
    pub fn new(manifest: Manifest, rules: impl DynRules + 'static) -> Self {
        Self(Arc::new((manifest, Arc::new(rules))))
    }

    /// This kind as a build whose newest revision was `revision` ran it.
    #[doc(hidden)]
    #[must_use]
    pub fn as_of(&self, revision: Revision) -> Self {
        Self(Arc::new((Manifest { revision, ..self.0.0.clone() }, Arc::clone(&self.0.1))))
    }

    /// Its name in routes, subjects and log files.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether this build can run a record of `revision`.
    pub fn knows(&self, revision: Revision) -> bool {
        (Revision::FIRST..=self.revision).contains(&revision)
    }

    /// Fails if a stored record of `revision` was written by a newer build.
    pub fn check_stored(&self, revision: Revision) -> Result<(), GameError> {
        match revision > self.revision {
            true => Err(GameError::of(Cause::Newer, format!("it is at rules revision {revision}"))),
            false => Ok(()),
        }
    }

    /// The schema of one of this kind's types. Commands and events come externally tagged.
    pub fn schema(&self, part: SchemaPart, generator: SchemaGenerator) -> Schema {
        self.0.1.schema(part, generator)
    }

    /// `event` as `viewer` gets it, if at all. It needs no state.
    pub fn reveal(
        &self,
        event: &Event,
        version: Version,
        at: Timestamp,
        viewer: &Viewer,
    ) -> Result<Option<Seen>, GameError> {
        let revealed = match LifecycleEvent::reveal(event, viewer)? {
            Some((event, line)) => Some(Revealed { event, line }),
            None => self.ask(|rules| rules.reveal(event, viewer))?,
        };
        let seen =
            |Revealed { event: Event { data, name }, line }| Seen { version, name, at, data, line };
        Ok(revealed.map(seen))
    }

    pub(crate) fn pin_setup(&self, setup: Option<&Value>) -> Result<Value, Problem> {
        self.ask(|rules| rules.pin_setup(setup))
    }

    /// The only way to the rules, so that no call goes uncontained.
    pub(crate) fn ask<T, E: From<GameError>>(
        &self,
        question: impl FnOnce(&dyn DynRules) -> Result<T, E>,
    ) -> Result<T, E> {
        contained(|| question(&*self.0.1))
    }
}

impl Deref for Kind {
    type Target = Manifest;

    fn deref(&self) -> &Manifest {
        &self.0.0
    }
}

impl fmt::Debug for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
