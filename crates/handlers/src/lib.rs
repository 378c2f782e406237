//! Skald's command handlers: who may do what, live games, deadlines and subscriptions.
