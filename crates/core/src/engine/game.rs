//! The state that a game's events fold to, whatever its kind.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use super::command::Action;
use crate::{
    Clock, Column, Command, Commitment, Context, Decided, DynCommand, DynState, EngineCommand,
    Event, GameCreated, GameError, GameWoke, Hash, Kind, LifecycleEvent, Millis, Name, Outcome,
    Problem, Record, Refusal, RowChange, RowId, RulesUpgraded, Timestamp, Version, Viewer,
    contained,
};

/// One game at one version. After a method that takes `&mut self` fails, its state is half
/// changed: drop it.
pub struct Game {
    kind: Kind,
    metadata: Metadata,
    state: Box<dyn DynState>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Metadata {
    name: Option<Name>,
    clock: Clock,
    version: Version,
    created_at: Timestamp,
    changed_at: Timestamp,
    /// The scripts that it has had, each once, the current one last.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    scripts: Vec<Hash>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_seeded: bool,
    #[serde(default, skip_serializing_if = "Commitment::is_empty")]
    commitment: Commitment,
}

impl Game {
    /// The game at version 1, from its `GameCreated`. A broken setup is a 400.
    pub fn begin(kind: &Kind, first: &Event, at: Timestamp) -> Result<Self, Problem> {
        let created =
            GameCreated::without_setup(first)?.filter(|created| created.kind == kind.name);
        let created = created
            .ok_or_else(|| GameError::new(format!("it does not begin as a {kind:?} game")))?;
        let kind = kind.pinned(created.script)?.into_owned();
        let state = kind.ask(|rules| rules.start(&first.data["setup"], at))?;
        let (name, clock, version) = (created.name, created.clock, Version::FIRST);
        let scripts = Vec::from_iter(created.script);
        let metadata = Metadata {
            name,
            clock,
            version,
            created_at: at,
            changed_at: at,
            scripts,
            is_seeded: created.seeded,
            commitment: Commitment::default(),
        };
        Ok(Self { kind, metadata, state })
    }

    /// Applies the next event, and says which keyed rows it changes.
    pub fn evolve(&mut self, event: &Event, at: Timestamp) -> Result<Vec<RowChange>, GameError> {
        let changes = match LifecycleEvent::of(event)? {
            None => match RulesUpgraded::of(&self.kind, event)? {
                Some(upgrade) => self.upgrade(&upgrade)?,
                None => self.change(|state| state.evolve(event, at))?,
            },
            Some(LifecycleEvent::GameForked(_)) => Vec::new(),
            Some(LifecycleEvent::GameWoke(woke)) => self.change(|state| {
                state.postpone(woke.slept_ms);
                // Some of these are over, and the state may forget them at any time.
                Ok(state.rows().into_iter().map(RowChange::Finished).collect())
            })?,
            Some(_) => {
                return Err(GameError::new(format!("{} is in the middle of the game", event.name)));
            }
        };
        self.count(1, at);
        Ok(changes)
    }

    fn upgrade(&mut self, upgrade: &RulesUpgraded) -> Result<Vec<RowChange>, GameError> {
        if self.kind.script_hash() != Some(upgrade.from) {
            return Err(GameError::new(format!(
                "the game does not have the script {}",
                upgrade.from
            )));
        }
        let (kind, old) =
            (self.kind.pinned(Some(upgrade.to))?.into_owned(), self.ask(|state| state.snapshot())?);
        (self.state, self.kind) = (kind.ask(|rules| rules.migrate(&old))?, kind);
        self.metadata.scripts.retain(|script| *script != upgrade.to);
        self.metadata.scripts.push(upgrade.to);
        Ok(self.rows()?.into_iter().map(RowChange::Updated).collect())
    }

    /// Decides `command` and applies its events. `last` is the time of the record before.
    pub fn decide(
        &mut self,
        command: &Command,
        context: Context<'_>,
        last: Timestamp,
    ) -> Result<Decided, GameError> {
        let event = match &command.action {
            Action::Rules(_) | Action::Engine(EngineCommand::Upgrade(_))
                if self.outcome()?.is_some() =>
            {
                let refused = Some(Refusal::new("ended", "The game is over."));
                return Ok(Decided { events: Vec::new(), refused });
            }
            Action::Rules(command) => return self.decide_by_rules(command, context),
            Action::Engine(EngineCommand::Upgrade(to)) => {
                let from = self.kind.script_hash().filter(|from| from != to);
                from.map(|from| RulesUpgraded { from, to: *to }.event())
            }
            Action::Engine(EngineCommand::Tick) => return self.tick(context),
            Action::Engine(EngineCommand::Advance(_)) => None,
            Action::Engine(EngineCommand::Fork(fork)) => {
                Some(Event::encode(&LifecycleEvent::GameForked(fork.clone()))?)
            }
            Action::Engine(EngineCommand::Wake) => Some(context.now.since(last))
                .filter(|slept| *slept > Millis::ZERO)
                .map(|slept_ms| Event::encode(&LifecycleEvent::GameWoke(GameWoke { slept_ms })))
                .transpose()?,
        };
        event.as_ref().map(|event| self.evolve(event, context.now)).transpose()?;
        Ok(Decided { events: Vec::from_iter(event), refused: None })
    }

    fn decide_by_rules(
        &mut self,
        command: &DynCommand,
        context: Context<'_>,
    ) -> Result<Decided, GameError> {
        let decided = self.change(|state| state.decide(command, context))?;
        self.count_emitted(&decided.events, context.now)?;
        Ok(decided)
    }

    fn tick(&mut self, context: Context<'_>) -> Result<Decided, GameError> {
        let events = self.change(|state| state.tick(context))?;
        if self.next_deadline()?.is_some_and(|next| next <= context.now) {
            return Err(GameError::new("a tick left its deadline due"));
        }
        self.count_emitted(&events, context.now)?;
        Ok(Decided { events, refused: None })
    }

    /// One with the name of an engine's event would be folded as that.
    fn count_emitted(&mut self, events: &[Event], at: Timestamp) -> Result<(), GameError> {
        if let Some(taken) = events.iter().find(|event| LifecycleEvent::is_named(&event.name)) {
            return Err(GameError::new(format!("its rules emit {}, which is Skald's", taken.name)));
        }
        self.count(events.len(), at);
        Ok(())
    }

    fn count(&mut self, events: usize, at: Timestamp) {
        if events > 0 {
            self.metadata.version = self.metadata.version.plus(events as u64);
            self.metadata.changed_at = at;
        }
    }

    /// With [`Self::change`], the only way to the state, so that no call goes uncontained.
    fn ask<T>(
        &self,
        question: impl FnOnce(&dyn DynState) -> Result<T, GameError>,
    ) -> Result<T, GameError> {
        contained(|| question(&*self.state))
    }

    fn change<T>(
        &mut self,
        change: impl FnOnce(&mut dyn DynState) -> Result<T, GameError>,
    ) -> Result<T, GameError> {
        contained(|| change(&mut *self.state))
    }

    /// The kind of game.
    pub fn kind(&self) -> &Kind {
        &self.kind
    }

    /// Takes in what a record says of the dice. A game that is to be played on needs every record's.
    pub fn follow_dice(&mut self, record: &Record) {
        self.metadata.commitment.follow(record);
    }

    /// What its records so far say of its dice.
    pub(crate) fn commitment(&self) -> &Commitment {
        &self.metadata.commitment
    }

    pub(crate) fn is_seeded(&self) -> bool {
        self.metadata.is_seeded
    }

    /// The scripts that it has had.
    pub fn scripts(&self) -> &[Hash] {
        &self.metadata.scripts
    }

    /// The size of its state as JSON, if that is known without writing it; else 0.
    pub fn known_bytes(&self) -> usize {
        self.state.known_bytes()
    }

    /// What people call it.
    pub fn name(&self) -> Option<&Name> {
        self.metadata.name.as_ref()
    }

    /// What moves its time.
    pub fn clock(&self) -> Clock {
        self.metadata.clock
    }

    /// How many events it has.
    pub fn version(&self) -> Version {
        self.metadata.version
    }

    /// The time of its first event.
    pub fn created_at(&self) -> Timestamp {
        self.metadata.created_at
    }

    /// The time of its last event.
    pub fn changed_at(&self) -> Timestamp {
        self.metadata.changed_at
    }

    /// When something next happens by itself. Nothing does once there is an outcome.
    pub fn next_deadline(&self) -> Result<Option<Timestamp>, GameError> {
        self.ask(|state| if state.outcome()?.is_some() { Ok(None) } else { state.next_deadline() })
    }

    /// The game as `viewer` may know it at `now`.
    pub fn view(&self, viewer: &Viewer, now: Timestamp) -> Result<Value, GameError> {
        self.ask(|state| state.view(viewer, now))
    }

    /// The commands that `viewer` may send now, if that is a player and the kind lists them.
    pub fn moves(&self, viewer: &Viewer) -> Result<Vec<Value>, GameError> {
        self.ask(|state| match viewer {
            Viewer::Player(actor) if state.outcome()?.is_none() => state.legal(actor),
            _ => Ok(Vec::new()),
        })
    }

    /// How it has ended.
    pub fn outcome(&self) -> Result<Option<Outcome>, GameError> {
        self.ask(|state| state.outcome())
    }

    /// The keyed rows that the state holds.
    pub fn rows(&self) -> Result<Vec<RowId>, GameError> {
        self.ask(|state| Ok(state.rows()))
    }

    /// One row's values, if the state holds it.
    pub fn row(&self, row: &RowId) -> Result<Option<Vec<Column>>, GameError> {
        self.ask(|state| state.row(row))
    }

    /// The answer of the report route called `name`, if the kind has one.
    pub fn report(&self, name: &str) -> Result<Option<Value>, GameError> {
        self.ask(|state| state.report(name))
    }

    /// The whole state as text, good for builds whose kind has the same state shape.
    pub fn snapshot(&self) -> Result<String, GameError> {
        let metadata = serde_json::to_string(&self.metadata).map_err(GameError::new)?;
        // In place, since a state may have many megabytes.
        let mut text = self.ask(|state| state.snapshot())?;
        text.insert_str(0, &format!("[{metadata},"));
        text.push(']');
        Ok(text)
    }

    /// The game that a [snapshot](Self::snapshot) was taken of.
    pub fn restore(kind: &Kind, snapshot: &str) -> Result<Self, GameError> {
        let (metadata, state): (Metadata, &RawValue) =
            serde_json::from_str(snapshot).map_err(GameError::new)?;
        let kind = kind.pinned(metadata.scripts.last().copied())?.into_owned();
        let state = kind.ask(|rules| rules.restore(state.get()))?;
        Ok(Self { kind, metadata, state })
    }
}
