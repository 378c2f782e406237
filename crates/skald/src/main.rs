//! An event-sourced battle backend.

fn main() {}
