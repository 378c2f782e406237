//! What happens in an encounter.

use std::ops::Not;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::{Id, Name};

use super::difficulty::Edition;
use super::row::Row;
use super::sides::Side;

/// An event of an encounter. Players and spectators get none about a hidden combatant.
#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) enum Event {
    /// A combatant joined. Players and spectators also get this when one is revealed.
    CombatantAdded {
        /// Who joined.
        combatant: Row,
        /// True when the same command caused the event before this one; otherwise left out.
        #[serde(default, skip_serializing_if = "Not::not")]
        follows: bool,
    },
    /// A combatant was edited. Players and spectators get this only if they can see a difference.
    CombatantUpdated {
        /// Its id.
        combatant: Id,
        /// How it was.
        before: Box<Row>,
        /// How it is now.
        after: Box<Row>,
    },
    /// A combatant left. Players and spectators also get this when one is hidden.
    CombatantRemoved {
        /// Its id.
        combatant: Id,
        /// Its name.
        name: Name,
        /// Whether only the GM knew of it.
        hidden: bool,
    },
    /// A combatant's side was set.
    SideToggled {
        /// Its id.
        combatant: Id,
        /// Its name.
        name: Name,
        /// Whether only the GM knows of it.
        hidden: bool,
        /// The side that it counted on. It equals `to` when a default side was made explicit.
        from: Side,
        /// The side that it is on now.
        to: Side,
    },
    /// The encounter changed to another edition's rules.
    EditionSet {
        /// The rules that now rate the difficulty.
        edition: Edition,
    },
}
