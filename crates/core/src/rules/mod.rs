//! What a kind of game implements, and how the engine holds one.
//!
//! A [`rule_set`] is typed. [`compiled`] erases its types behind the traits of [`dynamic`], which
//! a kind that is made at run time implements directly. A [`kind`] is a handle to either.

pub(crate) mod compiled;
pub(crate) mod decision;
pub(crate) mod dice;
pub(crate) mod dynamic;
pub(crate) mod fights;
pub(crate) mod kind;
pub(crate) mod kinds;
pub(crate) mod routes;
pub(crate) mod rule_set;
pub(crate) mod scripts;
pub(crate) mod tables;
