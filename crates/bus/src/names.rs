//! What things are called on NATS.

pub(crate) const NAME: &str = "SKALD_EVENTS";
