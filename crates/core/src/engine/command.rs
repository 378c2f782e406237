//! Commands, parsed and admitted, for any kind of game.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{
    CommandOrigin, Creation, Duration, DynCommand, GameForked, Hash, Kind, Millis, Problem,
    Revision, Role, Sender, input,
};

/// Moves a manual clock on, stopping at each deadline on the way. For a GM.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AdvanceClock {
    /// How far.
    pub ms: Duration,
}

/// Moves a scripted game to the script that this node has installed. For the admin.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct UpgradeRules {}

/// A command that its sender may send, and that is right in itself.
pub struct Command {
    pub(crate) action: Action,
    json: Value,
}

pub(crate) enum Action {
    Rules(DynCommand),
    Engine(EngineCommand),
}

/// The commands that the engine handles for every kind.
#[derive(Clone, Debug, PartialEq)]
pub enum EngineCommand {
    /// A deadline is due.
    Tick,
    /// An imported or forked game gets its first command.
    Wake,
    /// A GM moves a manual clock on.
    Advance(Millis),
    /// The copied history ends here.
    Fork(GameForked),
    /// The admin moves a scripted game to the script with this hash.
    Upgrade(Hash),
}

impl EngineCommand {
    /// The `type` of a tick.
    pub const TICK: &str = "tick";
    /// The `type` of a wake.
    pub const WAKE: &str = "wake";
    /// The `type` of a manual clock's move.
    pub const ADVANCE: &str = "advance_clock";
    /// The `type` of a fork's own record.
    pub const FORK: &str = "fork";
    /// The `type` of a move to another script.
    pub const UPGRADE: &str = "upgrade_rules";

    /// Whether `name` is a `type` that the engine uses, and so is not for a script.
    pub fn is_named(name: &str) -> bool {
        [Self::TICK, Self::WAKE, Self::ADVANCE, Self::FORK, Self::UPGRADE, Creation::COMMAND]
            .contains(&name)
    }
}

impl From<EngineCommand> for Command {
    fn from(engine_command: EngineCommand) -> Self {
        let json = match &engine_command {
            EngineCommand::Tick => json!({"type": EngineCommand::TICK}),
            EngineCommand::Wake => json!({"type": EngineCommand::WAKE}),
            EngineCommand::Advance(ms) => json!({"type": EngineCommand::ADVANCE, "ms": ms}),
            EngineCommand::Upgrade(script) => {
                json!({"type": EngineCommand::UPGRADE, "script": script})
            }
            EngineCommand::Fork(GameForked { from, version, head }) => {
                json!({"type": EngineCommand::FORK, "from": from, "version": version, "head": head})
            }
        };
        Self { action: Action::Engine(engine_command), json }
    }
}

impl Command {
    /// Reads a command that `by` sends now. A failure is a 400 or a 403, and is not logged.
    pub fn receive(kind: &Kind, command: Value, by: &Sender) -> Result<Self, Problem> {
        may_command(by)?;
        let (name, fields) = split(command)?;
        if name == EngineCommand::ADVANCE {
            return advance(&fields, by);
        }
        if name == EngineCommand::UPGRADE && kind.is_scripted() {
            return upgrade(kind, &fields, by);
        }
        // An audit would take it for the engine's own.
        if name == EngineCommand::FORK {
            return Err(Problem::invalid(
                "`type` cannot be \"fork\". Forks have a route of their own.",
            ));
        }
        Self::admit(kind, (name, fields), by, kind.revision, CommandOrigin::Sender)
    }

    /// Reads a logged command as an audit does: it takes the engine's own, and looks nothing up.
    pub fn reread(
        kind: &Kind,
        command: Value,
        by: &Sender,
        revision: Revision,
    ) -> Result<Self, Problem> {
        let (name, fields) = split(command)?;
        let own = match (name.as_str(), by.role) {
            (EngineCommand::TICK, Role::Clock) => EngineCommand::Tick,
            (EngineCommand::WAKE, Role::Clock) => EngineCommand::Wake,
            (EngineCommand::FORK, Role::Admin) => EngineCommand::Fork(input::typed(&fields, "")?),
            (EngineCommand::UPGRADE, Role::Admin) if kind.is_scripted() => {
                EngineCommand::Upgrade(input::typed(&fields["script"], "script")?)
            }
            (EngineCommand::ADVANCE, _) => return advance(&fields, by),
            _ => {
                may_command(by)?;
                return Self::admit(kind, (name, fields), by, revision, CommandOrigin::Log);
            }
        };
        Ok(own.into())
    }

    fn admit(
        kind: &Kind,
        (name, fields): (String, Value),
        by: &Sender,
        revision: Revision,
        origin: CommandOrigin,
    ) -> Result<Self, Problem> {
        let (typed, mut json) =
            kind.ask(|rules| rules.admit(&name, &fields, by, revision, origin))?;
        json["type"] = name.into();
        Ok(Self { action: Action::Rules(typed), json })
    }

    /// Whether its sender asked the same as in the `logged` command. What the server looked up for
    /// the two may differ, if it was upgraded in between.
    pub fn repeats(&self, logged: &Value, kind: &Kind) -> bool {
        let asked = |command: &Value| {
            let mut fields = command.as_object().cloned().unwrap_or_default();
            fields.retain(|name, _| Some(name.as_str()) != kind.resolved_field);
            fields
        };
        asked(&self.json) == asked(logged)
    }

    /// The command as it is logged.
    pub fn json(&self) -> &Value {
        &self.json
    }

    /// Whether it moves its game to another script. It then passes a deadline whose tick fails.
    pub fn is_upgrade(&self) -> bool {
        matches!(self.action, Action::Engine(EngineCommand::Upgrade(_)))
    }

    /// What the engine does for this command, unless it is the rule set's.
    pub fn engine_command(&self) -> Option<&EngineCommand> {
        match &self.action {
            Action::Engine(engine_command) => Some(engine_command),
            Action::Rules(_) => None,
        }
    }
}

fn may_command(by: &Sender) -> Result<(), Problem> {
    match (by.role, &by.actor) {
        (Role::Admin | Role::Gm, _) | (Role::Player, Some(_)) => Ok(()),
        _ => Err(Problem::forbidden(format!("The role {by} may not send commands."))),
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
    Ok(EngineCommand::Advance(Millis::new(ms.get())).into())
}

fn upgrade(kind: &Kind, fields: &Value, by: &Sender) -> Result<Command, Problem> {
    let UpgradeRules {} = input::typed(fields, "")?;
    if by.role != Role::Admin {
        return Err(Problem::forbidden("Only the admin may upgrade a game's rules."));
    }
    let none = || {
        Problem::invalid(format!("This node has no script for {kind:?}. Start it with --rules."))
    };
    Ok(EngineCommand::Upgrade(kind.current_script().ok_or_else(none)?).into())
}
