//! Skald on NATS: the relay and the event feed.
