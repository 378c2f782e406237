//! Skald from the outside: the real binary, over HTTP, on real Postgres and NATS.
#![allow(clippy::unwrap_used, reason = "a test that cannot go on should stop where it is")]

mod fixtures;

mod clocks;
mod console;
mod consumer;
mod cors;
mod deployment;
mod erasure;
mod errors;
mod exports;
mod failover;
mod faults;
mod forks;
mod health;
mod history;
mod idempotency;
mod if_version;
mod imports;
mod limits;
mod main_job;
mod nats_access;
mod nats_commands;
mod nodes;
mod operations;
mod overload;
mod paging;
mod play;
mod rate_limits;
mod readme;
mod rebuild;
mod records;
mod relay;
mod released;
mod replay;
mod schemas;
mod shutdown;
mod sse;
mod startup;
mod tokens;
mod topology;
mod tracker;
mod verify;
mod websocket;
