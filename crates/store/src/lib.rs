//! Skald's durable log, on SQLite and Postgres.
