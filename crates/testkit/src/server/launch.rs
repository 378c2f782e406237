//! Running the `skald` binary.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::process::Command;

use crate::process::{Process, Sandbox};
use crate::{Client, Port, eventually};

/// The admin key of every server here, unless a test says otherwise.
pub const ADMIN_KEY: &str = "an-admin-key-for-tests";
/// The signing key of every server on Postgres.
pub const SIGNING_KEY: &str = "0707070707070707070707070707070707070707070707070707070707070707";

/// A way to run the binary. It starts with a free loopback port, an empty data folder,
/// [`ADMIN_KEY`] and no rate limit, all as variables, so that a flag overrides them.
#[derive(Clone)]
pub struct Skald {
    program: PathBuf,
    flags: Vec<OsString>,
    /// An option of `prlimit`.
    limit: Option<String>,
    /// `None` unsets a variable.
    variables: BTreeMap<String, Option<OsString>>,
}

impl Skald {
    /// `program` is the binary's path.
    pub fn new(program: impl Into<PathBuf>) -> Self {
        let bare = Self {
            program: program.into(),
            flags: Vec::new(),
            limit: None,
            variables: BTreeMap::new(),
        };
        bare.env("SKALD_ADMIN_KEY", ADMIN_KEY).env("SKALD_RATE_LIMIT", "0")
    }

    /// With one more flag, such as `--nats`.
    #[must_use]
    pub fn flag(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.flags.extend([name.into(), value.as_ref().into()]);
        self
    }

    /// With an environment variable set.
    #[must_use]
    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.variables.insert(name.into(), Some(value.as_ref().into()));
        self
    }

    /// With an environment variable unset.
    #[must_use]
    pub fn without_env(mut self, name: &str) -> Self {
        self.variables.insert(name.into(), None);
        self
    }

    /// Under a limit of the system's, as `prlimit` takes it: `--nofile=256`.
    #[must_use]
    pub fn limited(self, limit: &str) -> Self {
        Self { limit: Some(limit.into()), ..self }
    }

    /// On the Postgres at `url`, with the signing key that this needs.
    #[must_use]
    pub fn on_postgres(self, url: &str) -> Self {
        self.flag("--database", url).env("SKALD_SIGNING_KEY", SIGNING_KEY)
    }

    /// Starts `skald serve`, and waits until it is ready.
    #[track_caller]
    pub fn serve(self) -> Server {
        let (port, sandbox) = (Port::reserve(), Sandbox::new("server", "KILL"));
        let process = self.spawn(&["serve"], &sandbox, &port);
        let mut server = Server { process, sandbox, port, skald: self };
        server.await_ready();
        server
    }

    /// Runs a subcommand that ends by itself, or a `serve` that is to fail.
    #[track_caller]
    pub fn run(&self, arguments: &[&str]) -> ProcessOutput {
        let (port, sandbox) = (Port::reserve(), Sandbox::new("command", "KILL"));
        ProcessOutput::of(&mut self.spawn(arguments, &sandbox, &port))
    }

    fn spawn(&self, arguments: &[&str], sandbox: &Sandbox, port: &Port) -> Process {
        let mut command = Command::new(&self.program);
        if let Some(limit) = &self.limit {
            command = Command::new("prlimit");
            command.arg(limit).arg(&self.program);
        }
        command.args(arguments).args(&self.flags);
        // The caller's own settings could point a test at a real database.
        let inherited = std::env::vars_os().map(|(name, _)| name);
        for name in inherited.filter(|name| {
            [&b"SKALD_"[..], b"PG"].iter().any(|start| name.as_encoded_bytes().starts_with(start))
        }) {
            command.env_remove(name);
        }
        command.env("SKALD_LISTEN", format!("127.0.0.1:{}", port.number()));
        command.env("SKALD_DATA", sandbox.path().join("data"));
        for (name, value) in &self.variables {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        sandbox.spawn(&mut command)
    }
}

/// What a run of the binary left.
#[derive(Debug)]
pub struct ProcessOutput {
    /// Its exit status, unless a signal ended it.
    pub code: Option<i32>,
    /// All of its standard output.
    pub stdout: String,
    /// All of its standard error.
    pub stderr: String,
}

impl ProcessOutput {
    #[track_caller]
    fn of(process: &mut Process) -> Self {
        Self { code: process.wait().code(), stdout: process.stdout(), stderr: process.stderr() }
    }
}

/// A running `skald serve`, gone when this is dropped or the test process ends.
pub struct Server {
    process: Process,
    sandbox: Sandbox,
    port: Port,
    skald: Skald,
}

impl Server {
    /// A bare connection, for what no well-behaved client would send.
    pub fn connect(&self) -> std::net::TcpStream {
        std::net::TcpStream::connect(self.url().strip_prefix("http://").unwrap()).unwrap()
    }

    /// The address that it announced. A restart keeps it.
    pub fn url(&self) -> String {
        let stdout = self.stdout();
        let url =
            stdout.lines().next().and_then(|line| line.strip_prefix("Skald is listening on "));
        url.unwrap_or_else(|| panic!("the first line gives no address:\n{stdout}")).to_owned()
    }

    /// The data folder that it has unless a flag names another.
    pub fn data(&self) -> PathBuf {
        self.sandbox.path().join("data")
    }

    /// Its process id.
    pub fn pid(&self) -> u32 {
        self.process.id()
    }

    /// A client with no token.
    pub fn guest(&self) -> Client {
        Client::new(&self.url())
    }

    /// A client with [`ADMIN_KEY`].
    pub fn admin(&self) -> Client {
        self.guest().with_token(ADMIN_KEY)
    }

    /// Its standard output since it last started.
    pub fn stdout(&self) -> String {
        self.process.stdout()
    }

    /// Its standard output, then its standard error, since it last started.
    pub fn output(&self) -> String {
        self.process.output()
    }

    /// Ends it with SIGKILL.
    pub fn kill(&mut self) {
        self.process.signal("KILL");
        self.process.wait();
    }

    /// Sends SIGTERM, and waits for the end.
    #[track_caller]
    pub fn terminate(&mut self) -> ProcessOutput {
        self.process.signal("TERM");
        ProcessOutput::of(&mut self.process)
    }

    /// Starts it again on what it stored, after killing it if it runs.
    #[track_caller]
    pub fn restart(&mut self) {
        self.kill();
        self.process = self.skald.spawn(&["serve"], &self.sandbox, &self.port);
        self.await_ready();
    }

    #[track_caller]
    fn await_ready(&mut self) {
        self.process.await_output("Skald is listening on ");
        eventually("a whole first line", || self.stdout().contains('\n').then_some(()));
        let guest = self.guest();
        eventually("the server to be ready", || (guest.get("/readyz").status == 200).then_some(()));
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("The server's output:\n{}", self.output());
        }
    }
}
