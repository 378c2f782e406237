//! Skald's SQL projections: the `games` table, and those that kinds register.
//!
//! [`run`] keeps them up with the log, [`rebuild`] makes them anew, and [`Tables`] reads them.
//! Their rows follow from the events alone, however those were cut into batches.
//!
//! An inner part of the `skald` binary, with no API of its own: any release may change it.
#![doc(hidden)]

mod batches;
mod cache;
mod fights;
mod fold;
mod live;
mod projector;
mod rebuild;
mod rows;
mod tables;

pub use batches::Feed;
pub use fights::{FightList, FightRow, ListFights};
pub use live::run;
pub use rebuild::rebuild;
pub use tables::{Progress, Projection, Tables};
