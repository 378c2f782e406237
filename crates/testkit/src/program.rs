//! Any other program that runs beside Skald: a proxy, a consumer.

use std::process::Command;

use crate::process::{Process, Sandbox, find_program, missing};

/// A running program, gone when this is dropped or the test process ends.
pub struct Program {
    process: Process,
    _sandbox: Sandbox,
}

impl Program {
    /// Starts `program`, a name or a full path, in a folder of its own.
    pub fn start(program: &str, arguments: &[&str]) -> Self {
        let path = find_program(program).unwrap_or_else(|| missing(program));
        let sandbox = Sandbox::new("program", "TERM");
        Self { process: sandbox.spawn(Command::new(path).args(arguments)), _sandbox: sandbox }
    }

    /// Its standard output so far.
    pub fn stdout(&self) -> String {
        self.process.stdout()
    }

    /// Its standard output so far, then its standard error.
    pub fn output(&self) -> String {
        self.process.output()
    }

    /// Waits until it has printed `text`, and fails at once if it ends first.
    #[track_caller]
    pub fn await_output(&mut self, text: &str) {
        self.process.await_output(text);
    }

    /// Ends it as a crash would.
    pub fn kill(&mut self) {
        self.process.signal("KILL");
        self.process.wait();
    }
}
