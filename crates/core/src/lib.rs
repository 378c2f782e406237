//! Skald's engine. It has no I/O, no clock and no randomness of its own.
//!
//! A kind of game implements [`Rules`]. A [`Game`] is the state that its events fold to, whatever
//! its kind, and a [`Journal`] turns commands for that game into hash-chained [`Record`]s.
//!
//! An inner part of the `skald` binary, with no API of its own: any release may change it.
#![doc(hidden)]
#![warn(clippy::float_arithmetic)]

mod cloud_event;
mod command;
mod dice;
mod game;
mod hash;
mod id;
pub mod input;
mod journal;
mod kind;
mod lifecycle;
mod number;
mod problem;
mod record;
mod rules;
mod sender;
mod text;
mod time;
mod trace;

pub use cloud_event::{CloudEvent, FeedEvent, Position};
pub use command::{Command, Step};
pub use dice::{Dice, DiceKey, DiceSecret};
pub use game::{Game, Outcome, Seen};
pub use hash::{Hash, canonical};
pub use id::{GameId, Id};
pub use journal::{Attempt, Head, Journal, MAX_TICKS};
pub use kind::{Kind, Lookup, LookupMethod, Part, kind_of};
pub use lifecycle::{
    AdvanceClock, Clock, CreateGame, Creation, GameCreated, GameForked, GameWoke, LifecycleEvent,
};
pub use number::{Amount, Int, MAX_NUMBER};
pub use problem::{Code, GameError, GameError as FoldError, Problem, Refusal};
pub use record::{Event, HashedRecord, Record};
pub use rules::{Decision, Fight, FightStatus, Revealed, Rules, Touch};
pub use sender::{Role, Sender, Viewer};
pub use text::{Description, Key, Name, Sentence, Text, nearest, printable, quoted};
pub use time::{Duration, Millis, Timestamp};
pub use trace::TraceParent;

/// Makes a type that has `Display` and `FromStr` a string in JSON and in its schema.
macro_rules! json_string {
    ($type:ident, $schema:tt) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $crate::input::from_text(deserializer)
            }
        }

        impl schemars::JsonSchema for $type {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!($schema)
            }
        }
    };
}
pub(crate) use json_string;
