//! A rule set with its types erased, so that the rest of Skald holds every kind alike.

use std::any::Any;
use std::fmt;
use std::marker::PhantomData;

use schemars::{Schema, SchemaGenerator};
use serde_json::Value;

use crate::{
    Decision, Dice, Event, Fight, GameError, Millis, Outcome, Problem, Revealed, Rules, Sender,
    Timestamp, Touch, Viewer, input, quoted,
};

/// A kind of game.
#[derive(Clone, Copy)]
pub struct Kind {
    /// Its name in routes, subjects and log files.
    pub name: &'static str,
    /// The revision of its rules in this build.
    pub revision: u32,
    /// The shape of its snapshots in this build.
    pub state_shape: u32,
    pub(crate) rules: &'static dyn AnyRules,
}

/// The kind that `R` rules.
pub const fn kind_of<R: Rules>() -> Kind {
    let rules: &'static PhantomData<R> = &PhantomData;
    Kind { name: R::KIND, revision: R::REVISION, state_shape: R::STATE_SHAPE, rules }
}

impl Kind {
    /// The one of `kinds` that is called `name`.
    pub fn among(kinds: &[Self], name: &str) -> Result<Self, Problem> {
        kinds.iter().find(|kind| kind.name == name).copied().ok_or_else(|| {
            let known = kinds.iter().map(|kind| kind.name).collect::<Vec<_>>().join(", ");
            Problem::invalid(format!("`kind` cannot be {}. Known: {known}.", quoted(name)))
        })
    }

    /// The open routes that this kind answers without a game.
    pub fn lookups(&self) -> &'static [Lookup] {
        self.rules.lookups()
    }

    /// The schema of one of this kind's types. Commands and events come externally tagged.
    pub fn schema(&self, part: Part, generator: SchemaGenerator) -> Schema {
        self.rules.schema(part, generator)
    }
}

impl fmt::Debug for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// One of the types that [`Rules`] names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// [`Rules::Setup`].
    Setup,
    /// [`Rules::Command`].
    Command,
    /// [`Rules::Event`].
    Event,
    /// [`Rules::View`].
    View,
}

/// An open route that a kind answers with no game and no storage.
#[derive(Clone, Copy, Debug)]
pub struct Lookup {
    /// The route is `/v1/` and this.
    pub name: &'static str,
    /// Where the request is.
    pub method: LookupMethod,
    /// What it does, in a line.
    pub summary: &'static str,
    /// Answers a request.
    pub answer: fn(&Value) -> Result<Value, Problem>,
    /// The schema of a request.
    pub request_schema: fn(SchemaGenerator) -> Schema,
    /// The schema of an answer.
    pub answer_schema: fn(SchemaGenerator) -> Schema,
}

/// Where a [`Lookup`] has its request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LookupMethod {
    /// In the query, which is read as an object of strings.
    Get,
    /// In a JSON body.
    Post,
}

pub(crate) type AnyCommand = Box<dyn Any + Send + Sync>;

pub(crate) trait AnyRules: Sync {
    /// The setup with every default written out.
    fn pin_setup(&self, setup: Option<&Value>) -> Result<Value, Problem>;
    fn start(&self, setup: &Value, now: Timestamp) -> Result<Box<dyn AnyState>, Problem>;
    fn restore(&self, snapshot: &str) -> Result<Box<dyn AnyState>, GameError>;
    /// A new command, and the fields to log for it.
    fn receive(
        &self,
        name: &str,
        fields: &Value,
        by: &Sender,
    ) -> Result<(AnyCommand, Value), Problem>;
    /// A logged command, and the fields that would be logged for it.
    fn reread(
        &self,
        name: &str,
        fields: &Value,
        by: &Sender,
    ) -> Result<(AnyCommand, Value), Problem>;
    fn reveal(&self, event: &Event, viewer: &Viewer) -> Result<Option<Revealed<Event>>, GameError>;
    fn lookups(&self) -> &'static [Lookup];
    fn schema(&self, part: Part, generator: SchemaGenerator) -> Schema;
}

impl<R: Rules> AnyRules for PhantomData<R> {
    fn pin_setup(&self, setup: Option<&Value>) -> Result<Value, Problem> {
        let setup: Option<R::Setup> = setup.map(|s| input::typed(s, "setup")).transpose()?;
        Ok(serde_json::to_value(setup.unwrap_or_default()).map_err(GameError::new)?)
    }

    fn start(&self, setup: &Value, now: Timestamp) -> Result<Box<dyn AnyState>, Problem> {
        Ok(Box::new(Typed::<R>(R::start(input::typed(setup, "setup")?, now)?)))
    }

    fn restore(&self, snapshot: &str) -> Result<Box<dyn AnyState>, GameError> {
        Ok(Box::new(Typed::<R>(serde_json::from_str(snapshot).map_err(GameError::new)?)))
    }

    fn receive(
        &self,
        name: &str,
        fields: &Value,
        by: &Sender,
    ) -> Result<(AnyCommand, Value), Problem> {
        let mut command: R::Command = input::variant(name, fields, "")?;
        R::resolve(&mut command)?;
        admit::<R>(command, by)
    }

    fn reread(
        &self,
        name: &str,
        fields: &Value,
        by: &Sender,
    ) -> Result<(AnyCommand, Value), Problem> {
        admit::<R>(input::variant(name, fields, "")?, by)
    }

    fn reveal(&self, event: &Event, viewer: &Viewer) -> Result<Option<Revealed<Event>>, GameError> {
        let Some(Revealed { event, line }) = R::reveal(event.decode()?, viewer) else {
            return Ok(None);
        };
        Ok(Some(Revealed { event: Event::encode(&event)?, line }))
    }

    fn lookups(&self) -> &'static [Lookup] {
        R::lookups()
    }

    fn schema(&self, part: Part, generator: SchemaGenerator) -> Schema {
        match part {
            Part::Setup => generator.into_root_schema_for::<R::Setup>(),
            Part::Command => generator.into_root_schema_for::<R::Command>(),
            Part::Event => generator.into_root_schema_for::<R::Event>(),
            Part::View => generator.into_root_schema_for::<R::View>(),
        }
    }
}

fn admit<R: Rules>(mut command: R::Command, by: &Sender) -> Result<(AnyCommand, Value), Problem> {
    R::admit(&mut command, by)?;
    let (_, fields) = input::split_variant(&command)?;
    Ok((Box::new(command), Value::Object(fields)))
}

pub(crate) trait AnyState: Send + Sync {
    /// Decides `command`, or a tick when there is none.
    fn decide(
        &mut self,
        command: Option<&AnyCommand>,
        by: &Sender,
        now: Timestamp,
        dice: &Dice,
    ) -> Result<Outcome, GameError>;
    fn evolve(&mut self, event: &Event, at: Timestamp) -> Result<Option<Touch>, GameError>;
    fn postpone(&mut self, slept: Millis);
    fn next_deadline(&self) -> Option<Timestamp>;
    fn view(&self, viewer: &Viewer, now: Timestamp) -> Result<Value, GameError>;
    fn fights(&self) -> Vec<String>;
    fn fight(&self, id: &str) -> Option<Fight>;
    fn difficulty(&self) -> Option<Value>;
    fn snapshot(&self) -> Result<String, GameError>;
}

struct Typed<R: Rules>(R::State);

impl<R: Rules> AnyState for Typed<R> {
    fn decide(
        &mut self,
        command: Option<&AnyCommand>,
        by: &Sender,
        now: Timestamp,
        dice: &Dice,
    ) -> Result<Outcome, GameError> {
        let mut decision = Decision::<R>::new(&mut self.0, by, now, dice);
        let refused = match command.map(|command| command.downcast_ref()) {
            Some(Some(command)) => R::decide(&mut decision, command).err(),
            Some(None) => return Err(GameError::new("the command is for another kind of game")),
            None => {
                R::tick(&mut decision);
                None
            }
        };
        let events = decision.finish()?;
        if refused.is_some() && !events.is_empty() {
            return Err(GameError::new("the rules refused a command after acting on it"));
        }
        Ok(Outcome { events, refused })
    }

    fn evolve(&mut self, event: &Event, at: Timestamp) -> Result<Option<Touch>, GameError> {
        let event = event.decode()?;
        let touch = R::touches(&event);
        R::evolve(&mut self.0, event, at).map(|()| touch)
    }

    fn postpone(&mut self, slept: Millis) {
        R::postpone(&mut self.0, slept);
    }

    fn next_deadline(&self) -> Option<Timestamp> {
        R::next_deadline(&self.0)
    }

    fn view(&self, viewer: &Viewer, now: Timestamp) -> Result<Value, GameError> {
        serde_json::to_value(R::view(&self.0, viewer, now)).map_err(GameError::new)
    }

    fn fights(&self) -> Vec<String> {
        R::fights(&self.0)
    }

    fn fight(&self, id: &str) -> Option<Fight> {
        R::fight(&self.0, id)
    }

    fn difficulty(&self) -> Option<Value> {
        R::difficulty(&self.0)
    }

    fn snapshot(&self) -> Result<String, GameError> {
        serde_json::to_string(&self.0).map_err(GameError::new)
    }
}
