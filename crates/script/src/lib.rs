//! Kinds of game that are written in JavaScript, behind the same engine as the compiled ones.
//!
//! A game's state is JSON text between any two calls, and every call gets a new instance of the
//! script's module, among built-ins that are frozen. So a call is a function of its arguments alone,
//! whatever the script does, and a live game, a restarted one and an audit agree.
//!
//! An inner part of the `skald` binary, with no API of its own: any release may change it.
#![doc(hidden)]

mod bots;
mod fields;
mod instrument;
mod library;
mod rules;
mod sandbox;
mod schema;
mod script;
mod source;
mod state;

pub use bots::{Fault, Tally, Trial};
pub use library::Library;
pub use rules::load;
pub use source::{MAX_SCRIPT_BYTES, ScriptError, Source};
