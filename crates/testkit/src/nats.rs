//! A throwaway nats-server with JetStream.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use crate::Port;
use crate::process::{Process, Sandbox, find_program, missing};

/// A real nats-server on a loopback port, gone when this is dropped or the test process ends.
pub struct Nats {
    process: Option<Process>,
    sandbox: Sandbox,
    port: Port,
}

impl Nats {
    /// A server with JetStream on and everything else at its default.
    pub fn start() -> Self {
        Self::start_with("")
    }

    /// A server with `config` as its configuration file, such as `max_payload: 4096`.
    pub fn start_with(config: &str) -> Self {
        let port = Port::reserve();
        let sandbox = Sandbox::new("nats", "TERM");
        fs::write(sandbox.path().join("nats.conf"), format!("{config}\n")).unwrap();
        let mut nats = Self { process: None, sandbox, port };
        nats.restart();
        nats
    }

    /// `nats://127.0.0.1:PORT`, the same after a restart.
    pub fn url(&self) -> String {
        format!("nats://127.0.0.1:{}", self.port.number())
    }

    /// The folder that JetStream keeps its files in.
    pub fn store(&self) -> PathBuf {
        self.sandbox.path().join("store")
    }

    /// Ends the server as a crash would.
    pub fn kill(&mut self) {
        if let Some(mut process) = self.process.take() {
            process.signal("KILL");
        }
    }

    /// Starts the server again on what it stored, after killing it if it runs.
    pub fn restart(&mut self) {
        self.kill();
        let program = find_program("nats-server").unwrap_or_else(|| missing("nats-server"));
        let mut process = self.sandbox.spawn(
            Command::new(program)
                .args(["--config", "nats.conf", "--jetstream", "--store_dir", "store"])
                .args(["--addr", "127.0.0.1", "--port", &self.port.number().to_string()]),
        );
        process.await_output("Server is ready");
        self.process = Some(process);
    }

    /// Kills the server, and starts it again with every stream lost.
    pub fn wipe(&mut self) {
        self.kill();
        fs::remove_dir_all(self.store()).unwrap();
        self.restart();
    }
}
