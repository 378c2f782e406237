//! Skald's SQL projections: the `games`, `fights` and `difficulty` tables.
//!
//! [`run`] keeps them up with the log, [`rebuild`] makes them anew, and [`Tables`] reads them.
//! Their rows follow from the events alone, however those were cut into batches.
//!
//! An inner part of the `skald` binary, with no API of its own: any release may change it.
#![doc(hidden)]

mod cache;
mod fold;
mod live;
mod projector;
mod rebuild;
mod rows;
mod source;
mod tables;

pub use live::run;
pub use rebuild::rebuild;
pub use source::Feed;
pub use tables::{FightList, FightRow, ListFights, Progress, Projection, Tables};
