//! Whether a record was written at a time when the engine would have written it.

use skald_core::{Clock, EngineCommand, Millis, Record, Timestamp};

/// The times that the records so far leave behind.
#[derive(Clone, Copy)]
pub(crate) struct Times {
    /// The time of the last record.
    pub(crate) last: Timestamp,
    /// The time of the last that was no tick. An `advance_clock` is logged after its ticks, and
    /// counts from here.
    before_ticks: Timestamp,
}

impl Times {
    pub(crate) fn new(start: Timestamp) -> Self {
        Self { last: start, before_ticks: start }
    }

    pub(crate) fn pass(&mut self, record: &Record) {
        self.last = record.at;
        if record.command_name() != EngineCommand::TICK {
            self.before_ticks = record.at;
        }
    }

    /// Checks that `engine_command`, or else a command for the rules, may come at `at`.
    pub(crate) fn check(
        self,
        clock: Clock,
        deadline: Option<Timestamp>,
        engine_command: Option<&EngineCommand>,
        at: Timestamp,
    ) -> Result<(), String> {
        let manual = clock == Clock::Manual;
        match (engine_command, deadline) {
            (Some(EngineCommand::Fork(_)), _) => {
                expect(at, self.last, "a fork keeps the time before it")
            }
            (Some(EngineCommand::Wake), None) => {
                Err("The game wakes, but it has no deadline.".into())
            }
            (Some(EngineCommand::Wake), _) if manual => {
                expect(at, self.last, "a manual clock stands")
            }
            (Some(EngineCommand::Wake), _) => Ok(()),
            (Some(EngineCommand::Tick), None) => {
                Err("The clock ticks, but there is no deadline.".into())
            }
            (Some(EngineCommand::Tick), Some(due)) if at < due => {
                Err(format!("The clock ticks at {at}, but nothing is due until {due}."))
            }
            (Some(EngineCommand::Tick), Some(due)) if manual => {
                expect(at, due.max(self.last), "a manual clock ticks on its deadline")
            }
            (Some(EngineCommand::Tick), _) => Ok(()),
            // It is what mends a tick that fails.
            (Some(EngineCommand::Upgrade(_)), _) if manual => {
                self.check_move(deadline, Millis::ZERO, at)
            }
            (Some(EngineCommand::Upgrade(_)), _) => Ok(()),
            (_, Some(due)) if due <= at => {
                Err(format!("The command at {at} passes the deadline of {due} with no tick."))
            }
            (Some(EngineCommand::Advance(_)), _) if !manual => {
                Err("`advance_clock` moves a real clock.".into())
            }
            (Some(EngineCommand::Advance(span)), _) => self.check_move(deadline, *span, at),
            (None, _) if manual => self.check_move(deadline, Millis::ZERO, at),
            (None, _) => Ok(()),
        }
    }

    fn check_move(
        self,
        deadline: Option<Timestamp>,
        span: Millis,
        at: Timestamp,
    ) -> Result<(), String> {
        // A log that ends among ticks may be imported. With no deadline it goes on without a wake.
        if deadline.is_none() && at == self.last.plus(span) {
            return Ok(());
        }
        expect(at, self.before_ticks.plus(span), "only `advance_clock` moves a manual clock")
    }
}

fn expect(at: Timestamp, expected: Timestamp, because: &str) -> Result<(), String> {
    match at == expected {
        true => Ok(()),
        false => {
            Err(format!("At `at` the log says {at}, but the rules give {expected}: {because}."))
        }
    }
}
