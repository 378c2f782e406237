//! What is stored and published: records, their hashes and their numbers.

pub(crate) mod cloud_event;
pub(crate) mod commitment;
pub(crate) mod counters;
pub(crate) mod hash;
pub(crate) mod lifecycle;
pub(crate) mod record;
pub(crate) mod revision;
pub(crate) mod sender;
pub(crate) mod stored;
pub(crate) mod trace;
