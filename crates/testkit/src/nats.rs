//! A throwaway nats-server with JetStream.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use crate::Port;
use crate::process::{Process, Sandbox, find_program, missing};

/// A real nats-server on a loopback port, gone when this is dropped or the test process ends.
/// `NATS_SERVER` names another build than the one on the `PATH`.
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

    /// Three servers that route to one another, and the ports that they keep for that.
    pub fn cluster() -> ([Self; 3], [Port; 3]) {
        let ports = [(); 3].map(|()| Port::reserve());
        let addresses = ports.each_ref().map(|port| format!("127.0.0.1:{}", port.number()));
        let routes = addresses.each_ref().map(|address| format!("nats://{address}")).join(", ");
        let server = |n: usize| {
            let listen = &addresses[n];
            Self::start_with(&format!(
                "server_name: n{n}\ncluster {{ name: test, listen: {listen}, routes: [{routes}] }}"
            ))
        };
        ([0, 1, 2].map(server), ports)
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
        let chosen = std::env::var_os("NATS_SERVER").map(PathBuf::from);
        let program = chosen
            .or_else(|| find_program("nats-server"))
            .unwrap_or_else(|| missing("nats-server"));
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
