//! Commands, parsed and admitted, for any kind of game.

use serde_json::{Value, json};

use crate::kind::AnyCommand;
use crate::{AdvanceClock, GameForked, Kind, Millis, Problem, Role, Sender, input};

/// A command that its sender may send, and that is right in itself.
pub struct Command {
    pub(crate) action: Action,
    json: Value,
}

pub(crate) enum Action {
    Rules(AnyCommand),
    Engine(Step),
}

/// The commands that the engine handles for every kind.
#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// A deadline is due.
    Tick,
    /// An imported or forked game gets its first command.
    Wake,
    /// A GM moves a manual clock on.
    Advance(Millis),
    /// The copied history ends here.
    Fork(GameForked),
}

impl Step {
    /// The `type` of a tick.
    pub const TICK: &str = "tick";
    /// The `type` of a wake.
    pub const WAKE: &str = "wake";
    /// The `type` of a manual clock's move.
    pub const ADVANCE: &str = "advance_clock";
    /// The `type` of a fork's own record.
    pub(crate) const FORK: &str = "fork";
}

impl From<Step> for Command {
    fn from(step: Step) -> Self {
        let json = match &step {
            Step::Tick => json!({"type": Step::TICK}),
            Step::Wake => json!({"type": Step::WAKE}),
            Step::Advance(ms) => json!({"type": Step::ADVANCE, "ms": ms}),
            Step::Fork(GameForked { from, version, head }) => {
                json!({"type": Step::FORK, "from": from, "version": version, "head": head})
            }
        };
        Self { action: Action::Engine(step), json }
    }
}

impl Command {
    /// Reads a command that `by` sends now. A failure is a 400 or a 403, and is not logged.
    pub fn receive(kind: Kind, command: Value, by: &Sender) -> Result<Self, Problem> {
        may_command(by)?;
        let (name, fields) = split(command)?;
        if name == Step::ADVANCE {
            return advance(&fields, by);
        }
        let (typed, mut json) = kind.rules.receive(&name, &fields, by)?;
        json["type"] = name.into();
        Ok(Self { action: Action::Rules(typed), json })
    }

    /// Reads a logged command as an audit does: it takes the engine's own, and looks nothing up.
    pub fn reread(kind: Kind, command: Value, by: &Sender) -> Result<Self, Problem> {
        let (name, fields) = split(command)?;
        let step = match (name.as_str(), by.role) {
            (Step::TICK, Role::Clock) => Step::Tick,
            (Step::WAKE, Role::Clock) => Step::Wake,
            (Step::FORK, Role::Admin) => Step::Fork(input::typed(&fields, "")?),
            (Step::ADVANCE, _) => return advance(&fields, by),
            _ => {
                may_command(by)?;
                let (typed, mut json) = kind.rules.reread(&name, &fields, by)?;
                json["type"] = name.into();
                return Ok(Self { action: Action::Rules(typed), json });
            }
        };
        Ok(step.into())
    }

    /// The command as it is logged.
    pub fn json(&self) -> &Value {
        &self.json
    }

    /// What the engine does for this command, unless it is the rule set's.
    pub fn step(&self) -> Option<&Step> {
        match &self.action {
            Action::Engine(step) => Some(step),
            Action::Rules(_) => None,
        }
    }
}

fn may_command(by: &Sender) -> Result<(), Problem> {
    match (by.role, &by.actor) {
        (Role::Admin | Role::Gm, _) | (Role::Player, Some(_)) => Ok(()),
        _ => Err(Problem::forbidden(format!("A {by} may not send commands."))),
    }
}

fn split(mut command: Value) -> Result<(String, Value), Problem> {
    let Some(fields) = command.as_object_mut() else {
        return Err(Problem::invalid("A command must be an object with a `type`."));
    };
    let name = fields.remove("type").ok_or_else(|| Problem::invalid("`type` is missing."))?;
    Ok((input::typed(&name, "type")?, command))
}

fn advance(fields: &Value, by: &Sender) -> Result<Command, Problem> {
    let AdvanceClock { ms } = input::typed(fields, "")?;
    by.require_gm("move the clock")?;
    Ok(Step::Advance(Millis::new(ms.get())).into())
}
