//! The one table of who may do what. Every route names its row, and the admin key may do all.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::Role;

/// A job that a service key may do.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Scope {
    /// Reading the metrics, and how far the projections have come.
    Metrics,
    /// Reading the events of all games.
    Events,
    /// Listing games, fights and kinds; reading, following and exporting any game as its GM.
    Read,
    /// All of `read`, and making, forking and importing games, commands, tokens and invites.
    Games,
    /// Erasing a game or a user.
    Erase,
}

/// What a route needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Permission {
    /// Learning whose one's own credential is.
    Identify,
    /// Listing one's own games, as a user.
    ListOwn,
    /// Reading and following a game as oneself.
    Watch,
    /// Reading what only a GM sees.
    Inspect,
    /// Reading a game's log and scripts. A player also needs the game to be over and its log open.
    Export,
    /// Sending commands.
    Play,
    /// Renaming a game, and issuing, listing and revoking its tokens and invites.
    Host,
    /// Listing games, fights and kinds.
    List,
    /// Making, forking and importing games.
    Make,
    /// Reading the events of all games.
    Feed,
    /// Reading the metrics and the progress of the projections.
    Monitor,
    /// Erasing a game or a user.
    Erase,
    /// Managing service keys and webhooks.
    Administer,
}

impl Permission {
    /// The scopes of service keys, and the roles in a game, that have it.
    pub const fn holders(self) -> (&'static [Scope], &'static [Role]) {
        use Role::{Auditor, Gm, Player, Spectator, User};
        use Scope::{Erase, Events, Games, Metrics, Read};
        match self {
            Self::Identify => {
                (&[Metrics, Events, Read, Games, Erase], &[Gm, Auditor, Player, Spectator, User])
            }
            Self::ListOwn => (&[], &[User]),
            Self::Watch => (&[Read, Games], &[Gm, Auditor, Player, Spectator]),
            Self::Inspect => (&[Read, Games], &[Gm, Auditor]),
            Self::Export => (&[Read, Games], &[Gm, Auditor, Player]),
            Self::Play => (&[Games], &[Gm, Player]),
            Self::Host => (&[Games], &[Gm]),
            Self::List => (&[Read, Games], &[]),
            Self::Make => (&[Games], &[]),
            Self::Feed => (&[Events], &[]),
            Self::Monitor => (&[Metrics], &[]),
            Self::Erase => (&[Erase], &[]),
            Self::Administer => (&[], &[]),
        }
    }

    /// Whether it is had in one game, by a token of that game.
    pub const fn is_in_a_game(self) -> bool {
        matches!(self, Self::Watch | Self::Inspect | Self::Export | Self::Play | Self::Host)
    }
}
