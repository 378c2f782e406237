//! What the handlers count. Series are made ahead, so a command only adds to one.

use std::sync::Mutex;
use std::time::Instant;

use metrics::{Counter, Histogram, counter, histogram};
use skald_core::{Code, Kind, Kinds, Problem};

use crate::{Handlers, lock};

/// The label of a command that was turned away before its game was loaded.
const NO_KIND: &str = "unknown";
const BROKEN: &str = "skald_broken_game_errors_total";

pub(crate) fn note_broken() {
    counter!(BROKEN).increment(1);
}

pub(crate) struct Metrics(Mutex<Vec<KindMetrics>>);

struct KindMetrics {
    kind: String,
    applied: Counter,
    refused: Counter,
    rejected: Counter,
    failed: Counter,
    duration: Histogram,
}

impl KindMetrics {
    fn new(kind: &str) -> Self {
        let count = |outcome: &'static str| counter!("skald_commands_total", "kind" => kind.to_owned(), "outcome" => outcome);
        Self {
            kind: kind.to_owned(),
            applied: count("applied"),
            refused: count("refused"),
            rejected: count("rejected"),
            failed: count("failed"),
            duration: histogram!("skald_command_duration_seconds", "kind" => kind.to_owned()),
        }
    }
}

impl Metrics {
    pub(crate) fn new(kinds: &Kinds) -> Self {
        metrics::describe_counter!("skald_commands_total", "Commands, by kind and outcome.");
        metrics::describe_histogram!(
            "skald_command_duration_seconds",
            "The time from a command's arrival to its answer."
        );
        metrics::describe_counter!(BROKEN, "Times that a game could not be loaded or run.");
        counter!(BROKEN).increment(0);
        Self(Mutex::new(
            kinds.all().iter().map(Kind::name).chain([NO_KIND]).map(KindMetrics::new).collect(),
        ))
    }

    pub(crate) fn command(
        &self,
        kind: Option<&Kind>,
        began: Instant,
        result: Result<(), &Problem>,
    ) {
        let kind = kind.map_or(NO_KIND, Kind::name);
        let mut all = lock(&self.0);
        let known = all.iter().position(|metrics| metrics.kind == kind);
        // A script that was installed later, or on another node.
        let index = known.unwrap_or_else(|| {
            all.push(KindMetrics::new(kind));
            all.len() - 1
        });
        let metrics = &all[index];
        let outcome = match result {
            Ok(()) => &metrics.applied,
            Err(problem) if problem.status >= 500 => &metrics.failed,
            Err(problem) if problem.status == 409 && !problem.is(Code::VersionMismatch) => {
                &metrics.refused
            }
            Err(_) => &metrics.rejected,
        };
        outcome.increment(1);
        metrics.duration.record(began.elapsed());
    }
}

impl Handlers {
    /// How many games this process has in memory.
    pub fn live_games(&self) -> usize {
        self.0.cache.live()
    }
}
