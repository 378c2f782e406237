//! A scripted game's state: JSON text, which only `evolve` replaces.

use std::sync::{Arc, OnceLock};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;
use skald_core::{
    Column, CommandOrigin, Context, Decided, DynCommand, DynState, Event, Fight, FightStatus,
    GameError, Id, Millis, Outcome, Refusal, RowChange, RowId, Timestamp, Viewer,
};

use crate::rules::{Admitted, is_revealed_by_script, viewer_json};
use crate::sandbox::Call;
use crate::script::Script;

const MAX_STATE_BYTES: usize = 1024 * 1024;
/// The key of a game's one row in the `fights` table.
const FIGHT: &str = "match";
/// For how many seats an event is revealed on trial, before it is logged.
const SEATS_TRIED: usize = 8;

pub(crate) struct ScriptedState {
    script: Arc<Script>,
    saved: Snapshot,
    /// What the script says of the state, once it has been asked.
    standing: OnceLock<Standing>,
}

#[derive(Serialize, Deserialize)]
struct Snapshot {
    /// As the script wrote it: the order of its keys is part of it.
    state: Box<RawValue>,
    /// When the game's own time was 0. It moves on by what the game sleeps.
    epoch: Timestamp,
    started_at: Timestamp,
    changed_at: Timestamp,
}

struct Standing {
    outcome: Option<Outcome>,
    /// In the game's own time.
    deadline_ms: Option<i64>,
}

fn checked(script: &Script, member: &str, state: String) -> Result<Box<RawValue>, GameError> {
    match state.len() {
        ..=MAX_STATE_BYTES => RawValue::from_string(state).map_err(GameError::new),
        bytes => Err(script
            .error(format!("after {member} the state is too large: it has {bytes} bytes of JSON, and may have 1 MiB"))
            .into()),
    }
}

impl ScriptedState {
    pub(crate) fn start(
        script: &Arc<Script>,
        setup: &Value,
        now: Timestamp,
    ) -> Result<Self, GameError> {
        let state = script.ask("start", &[&setup.to_string()], CommandOrigin::Log)?;
        let state = checked(script, "start", state)?;
        Ok(Self::new(script, Snapshot { state, epoch: now, started_at: now, changed_at: now }))
    }

    pub(crate) fn restore(script: &Arc<Script>, snapshot: &str) -> Result<Self, GameError> {
        Ok(Self::new(script, serde_json::from_str(snapshot).map_err(GameError::new)?))
    }

    /// An earlier script's state in the shape of this one's.
    pub(crate) fn migrated(mut self) -> Result<Self, GameError> {
        if self.script.has("migrate") {
            let state = self.script.ask("migrate", &[self.text()], CommandOrigin::Log)?;
            self.saved.state = checked(&self.script, "migrate", state)?;
        }
        Ok(self)
    }

    fn new(script: &Arc<Script>, saved: Snapshot) -> Self {
        Self { script: Arc::clone(script), saved, standing: OnceLock::new() }
    }

    fn text(&self) -> &str {
        self.saved.state.get()
    }

    fn game_time(&self, at: Timestamp) -> String {
        at.since(self.saved.epoch).get().to_string()
    }

    fn parse<T: DeserializeOwned>(&self, text: &str) -> Result<T, GameError> {
        serde_json::from_str(text).map_err(|error| self.script.error(error).into())
    }

    /// What an optional member makes of the state, if the script has it.
    fn ask<T: DeserializeOwned>(
        &self,
        member: &'static str,
        origin: CommandOrigin,
    ) -> Result<Option<T>, GameError> {
        match self.script.has(member) {
            true => self.parse(&self.script.ask(member, &[self.text()], origin)?),
            false => Ok(None),
        }
    }

    fn standing(&self, origin: CommandOrigin) -> Result<&Standing, GameError> {
        if let Some(known) = self.standing.get() {
            return Ok(known);
        }
        let outcome: Option<Outcome> = self.ask("outcome", origin)?;
        let deadline_ms = if outcome.is_none() { self.ask("deadline", origin)? } else { None };
        Ok(self.standing.get_or_init(|| Standing { outcome, deadline_ms }))
    }

    fn apply(
        &mut self,
        event: &Event,
        at: Timestamp,
        origin: CommandOrigin,
    ) -> Result<(), GameError> {
        let arguments = [self.text(), &event.name, &event.data.to_string(), &self.game_time(at)];
        let state = self.script.ask("evolve", &arguments, origin)?;
        self.saved.state = checked(&self.script, &event.name, state)?;
        (self.saved.changed_at, self.standing) = (at, OnceLock::new());
        Ok(())
    }

    /// Makes a decision, folds its events, and tries all that will later be asked of them.
    fn run(
        &mut self,
        name: &'static str,
        details: &[&str],
        context: Context<'_>,
    ) -> Result<Decided, GameError> {
        #[derive(Deserialize)]
        struct Answer {
            events: Vec<Event>,
            refused: Option<Refusal>,
        }
        let (now, origin) = (self.game_time(context.now), context.origin);
        let arguments = &[&[self.text()], details, &[&now]].concat();
        let answer =
            self.script.call(Call { name, arguments, origin, dice: Some(context.dice) })?;
        let Answer { events, refused } = self.parse(&answer)?;
        for event in &events {
            self.apply(event, context.now, origin)?;
            if origin == CommandOrigin::Sender && is_revealed_by_script(&self.script, &event.name) {
                self.try_revealing(event, context.sender.viewer())?;
            }
        }
        self.standing(origin)?;
        Ok(Decided { events, refused })
    }

    fn try_revealing(&self, event: &Event, sender: Viewer) -> Result<(), GameError> {
        let seats =
            self.script.seats.iter().flatten().take(SEATS_TRIED).cloned().map(Viewer::Player);
        let others = [Viewer::Gm, Viewer::Spectator]
            .into_iter()
            .chain(seats)
            .filter(|other| *other != sender);
        let mut texts = vec![event.name.clone(), event.data.to_string(), viewer_json(&sender)];
        texts.extend(others.map(|viewer| viewer_json(&viewer)));
        let arguments = Vec::from_iter(texts.iter().map(String::as_str));
        Ok(self.script.ask("tryRevealing", &arguments, CommandOrigin::Sender).map(drop)?)
    }
}

fn fight() -> RowId {
    RowId { table: Fight::TABLE, key: FIGHT.into() }
}

impl DynState for ScriptedState {
    fn decide(&mut self, command: &DynCommand, context: Context<'_>) -> Result<Decided, GameError> {
        let Admitted { name, actor, fields } = command
            .downcast_ref()
            .ok_or_else(|| GameError::new("the command is for another kind"))?;
        self.run("decide", &[name, fields, actor.as_ref().map_or("", Id::as_str)], context)
    }

    fn tick(&mut self, context: Context<'_>) -> Result<Vec<Event>, GameError> {
        let Decided { events, refused } = self.run("tick", &[], context)?;
        if refused.is_some() {
            return Err(self.script.error("`tick` cannot refuse").into());
        }
        if self.next_deadline()?.is_some_and(|next| next <= context.now) {
            let fault = "`tick` left the deadline due. Emit an event that moves it on or clears it";
            return Err(self.script.error(fault).into());
        }
        Ok(events)
    }

    fn evolve(&mut self, event: &Event, at: Timestamp) -> Result<Vec<RowChange>, GameError> {
        self.apply(event, at, CommandOrigin::Log)?;
        Ok(vec![RowChange::Updated(fight())])
    }

    fn postpone(&mut self, slept: Millis) {
        self.saved.epoch = self.saved.epoch.plus(slept);
    }

    fn next_deadline(&self) -> Result<Option<Timestamp>, GameError> {
        let deadline_ms = self.standing(CommandOrigin::Log)?.deadline_ms;
        Ok(deadline_ms.map(|ms| self.saved.epoch.plus(Millis::new(ms))))
    }

    fn view(&self, viewer: &Viewer, now: Timestamp) -> Result<Value, GameError> {
        if !self.script.has("view") {
            return self.parse(self.text());
        }
        let arguments = [self.text(), &viewer_json(viewer), &self.game_time(now)];
        self.parse(&self.script.ask("view", &arguments, CommandOrigin::Sender)?)
    }

    fn legal(&self, actor: &Id) -> Result<Vec<Value>, GameError> {
        let is_seated = self.script.seats.as_ref().is_none_or(|seats| seats.contains(actor));
        match is_seated && self.script.has("legal") {
            true => self.parse(&self.script.ask(
                "legal",
                &[self.text(), actor.as_str()],
                CommandOrigin::Sender,
            )?),
            false => Ok(Vec::new()),
        }
    }

    fn outcome(&self) -> Result<Option<Outcome>, GameError> {
        Ok(self.standing(CommandOrigin::Log)?.outcome.clone())
    }

    fn rows(&self) -> Vec<RowId> {
        vec![fight()]
    }

    fn row(&self, row: &RowId) -> Result<Option<Vec<Column>>, GameError> {
        if *row != fight() {
            return Ok(None);
        }
        let Snapshot { started_at, changed_at, .. } = self.saved;
        let ended_at = self.outcome()?.map(|_| changed_at);
        let status = ended_at.map_or(FightStatus::Running, |_| FightStatus::Ended);
        // A view that fails is mended by an upgrade, so the row must go on.
        let state = self.view(&Viewer::Gm, changed_at).unwrap_or_default();
        Ok(Some(Fight { status, started_at, ended_at, state }.columns()))
    }

    fn report(&self, _: &str) -> Result<Option<Value>, GameError> {
        Ok(None)
    }

    fn known_bytes(&self) -> usize {
        self.text().len()
    }

    fn snapshot(&self) -> Result<String, GameError> {
        serde_json::to_string(&self.saved).map_err(GameError::new)
    }
}
