//! Who sends a command, and who looks at a game.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Id, Problem};

/// What a sender may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// Everything, in every game.
    Admin,
    /// Everything in one game.
    Gm,
    /// One actor's commands and view.
    Player,
    /// Reads what is public.
    Spectator,
    /// Reads and exports one game as its GM does, and changes nothing.
    Auditor,
    /// Someone who has signed in, outside any game.
    User,
    /// Skald itself, when a deadline is due or a game wakes.
    Clock,
}

impl Role {
    /// The role's name in JSON.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Admin => "admin",
            Self::Gm => "gm",
            Self::Player => "player",
            Self::Spectator => "spectator",
            Self::Auditor => "auditor",
            Self::User => "user",
            Self::Clock => "clock",
        }
    }
}

/// Who sent a command.
// The fields are in canonical order: see `Record`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Sender {
    /// The actor that a player plays.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[doc(hidden)]
    pub actor: Option<Id>,
    /// What the sender may do.
    #[doc(hidden)]
    pub role: Role,
    /// The id of the token or the service key that was used; never the secret itself.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[doc(hidden)]
    pub token: Option<Id>,
}

impl Sender {
    /// The holder of the admin key.
    #[doc(hidden)]
    pub const ADMIN: Self = Self { actor: None, role: Role::Admin, token: None };
    /// The sender of ticks and wakes.
    #[doc(hidden)]
    pub const CLOCK: Self = Self { actor: None, role: Role::Clock, token: None };

    /// Whether this is a GM or the admin.
    pub fn is_gm(&self) -> bool {
        matches!(self.role, Role::Admin | Role::Gm)
    }

    /// Forbids `what` ("add a hero") to anyone but a GM or the admin.
    pub fn require_gm(&self, what: &str) -> Result<(), Problem> {
        match self.is_gm() {
            true => Ok(()),
            false => Err(Problem::forbidden(format!("Only a GM may {what}."))),
        }
    }

    /// Fills in a command's `actor`: a player's own is implied, and a GM must name one.
    pub fn imply_actor(&self, actor: &mut Option<Id>) -> Result<(), Problem> {
        match (self.viewer(), &*actor) {
            (Viewer::Gm, Some(_)) => Ok(()),
            (Viewer::Gm, None) => {
                Err(Problem::invalid("`actor` is missing: a GM must say who acts."))
            }
            (Viewer::Player(own), Some(named)) if *named != own => {
                Err(Problem::forbidden(format!("This token plays {own}, not {named}.")))
            }
            (Viewer::Player(own), _) => {
                *actor = Some(own);
                Ok(())
            }
            (Viewer::Spectator, _) => Err(Problem::forbidden("A spectator only watches.")),
        }
    }

    /// How this sender sees a game.
    pub fn viewer(&self) -> Viewer {
        match (self.role, &self.actor) {
            (Role::Admin | Role::Gm | Role::Auditor, _) => Viewer::Gm,
            (Role::Player, Some(actor)) => Viewer::Player(actor.clone()),
            _ => Viewer::Spectator,
        }
    }
}

/// `admin`, `gm`, `clock` or `player:ada`.
impl fmt::Display for Sender {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.role.as_str())?;
        self.actor.as_ref().map_or(Ok(()), |actor| write!(f, ":{actor}"))
    }
}

/// Whose eyes a view or an event is for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Viewer {
    /// Sees everything.
    Gm,
    /// Sees what this actor may know.
    Player(Id),
    /// Sees what is public.
    Spectator,
}

impl Viewer {
    /// Whether this viewer plays `actor`.
    pub fn is(&self, actor: &Id) -> bool {
        matches!(self, Self::Player(own) if own == actor)
    }
}
