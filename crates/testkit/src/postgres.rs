//! A throwaway Postgres.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering};

use crate::Port;
use crate::process::{Process, Sandbox, find_program, missing};

/// Each is split at its spaces. Together they make a CA, and a certificate for `localhost` from it.
const OPENSSL_STEPS: [&str; 2] = [
    "-subj /CN=skald-test-ca -keyout ca.key -out ca.crt",
    "-subj /CN=localhost -keyout data/server.key -out data/server.crt -CA ca.crt -CAkey ca.key \
     -addext subjectAltName=DNS:localhost -addext basicConstraints=critical,CA:FALSE",
];

/// A real Postgres on a loopback port, gone when this is dropped or the test process ends.
pub struct Postgres {
    process: Option<Process>,
    sandbox: Sandbox,
    port: Port,
    /// The user and group to run as, since Postgres refuses to be root.
    owner: Option<(u32, u32)>,
    transport: Transport,
    databases: AtomicU32,
}

impl Postgres {
    /// The password that a server from [`Self::start_with_tls`] asks for. Its URLs hold it.
    pub const PASSWORD: &str = "a-throwaway-password";

    /// A server that lets the user `skald` in without a password.
    pub fn start() -> Self {
        Self::launch(Transport::Plain)
    }

    /// A server that takes only TLS and a password. Its certificate names `localhost`, as its URLs
    /// do, and is signed by [`Self::ca_file`]. The URLs have no query, so a test can add its own.
    pub fn start_with_tls() -> Self {
        Self::launch(Transport::Tls)
    }

    /// The URL of an empty database, on one server that all tests of this process share.
    pub fn shared_database() -> String {
        static SHARED: LazyLock<Postgres> = LazyLock::new(Postgres::start);
        SHARED.new_database()
    }

    /// Runs `query` through `psql`, and gives its rows: a line each, with `|` between the columns.
    #[track_caller]
    pub fn sql(url: &str, query: &str) -> String {
        let mut psql = program("psql");
        psql.args(["-XqAt", "-v", "ON_ERROR_STOP=1", "-d", url, "-c", query]);
        let output = psql.env("PGCLIENTENCODING", "UTF8").output().unwrap();
        assert!(output.status.success(), "{query}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap().trim_end().to_owned()
    }

    /// The database at `url` as SQL that [`Self::load`] takes, with no word of who made it.
    pub fn dump(url: &str) -> String {
        let output = program("pg_dump").args(["--no-owner", "-d", url]).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        // An older psql does not know `\restrict`.
        let is_kept = |line: &&str| {
            !["--", "\\restrict", "\\unrestrict"].iter().any(|start| line.starts_with(start))
        };
        String::from_utf8(output.stdout)
            .unwrap()
            .lines()
            .filter(is_kept)
            .map(|line| format!("{line}\n"))
            .collect()
    }

    /// Runs a file of SQL.
    pub fn load(url: &str, file: &std::path::Path) {
        let mut psql = program("psql");
        psql.args(["-Xq", "-v", "ON_ERROR_STOP=1", "-d", url, "-f"]).arg(file);
        let output = psql.output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }

    /// The URL of the database that the server starts with, the same after a restart.
    pub fn url(&self) -> String {
        self.url_of("postgres")
    }

    /// The URL of a new, empty database.
    pub fn new_database(&self) -> String {
        let name = format!("test_{}", self.databases.fetch_add(1, Ordering::Relaxed));
        Self::sql(&self.url(), &format!("CREATE DATABASE {name}"));
        self.url_of(&name)
    }

    /// The certificate, in PEM, of the CA behind [`Self::start_with_tls`].
    pub fn ca_file(&self) -> PathBuf {
        self.sandbox.path().join("ca.crt")
    }

    /// Runs `script` as the server's owner in its folder, where its files are under `data`, and
    /// restarts it.
    pub fn reconfigure(&mut self, script: &str) {
        self.sandbox.run(self.as_owner(Command::new("sh").args(["-ec", script])));
        self.restart();
    }

    /// A file in the folder of [`Self::reconfigure`].
    pub fn file(&self, name: &str) -> String {
        self.sandbox.path().join(name).display().to_string()
    }

    /// Starts PgBouncer in `mode` before this server, and gives it with its URL.
    pub fn behind_pooler(&self, mode: &str) -> (impl Sized + use<>, String) {
        let (port, server, folder) = (Port::reserve(), self.port.number(), self.sandbox.path());
        let (own, name) = (port.number(), format!("{mode}.ini"));
        let settings = format!(
            "[databases]\n* = host=127.0.0.1 port={server} user=skald\n[pgbouncer]\nlisten_addr = 127.0.0.1\n\
             listen_port = {own}\nunix_socket_dir =\nauth_type = any\npool_mode = {mode}\n"
        );
        fs::write(folder.join(&name), settings).unwrap();
        fs::set_permissions(folder.join(&name), Permissions::from_mode(0o644)).unwrap();
        let pooler = find_program("pgbouncer").unwrap_or_else(|| missing("pgbouncer"));
        let mut process = self.sandbox.spawn(self.as_owner(Command::new(pooler).arg(name)));
        // It has no handler for SIGQUIT, which a shell's background jobs ignore.
        process.stop_with("KILL");
        process.await_output("process up");
        ((process, port), format!("postgres://skald@127.0.0.1:{own}/postgres"))
    }

    /// The folder that has `pg_dump` and `pg_restore` of the servers' version.
    pub fn tools() -> PathBuf {
        Path::new(program("pg_dump").get_program()).parent().unwrap().to_owned()
    }

    /// Ends the server as a crash would: connections break, and the next start has to recover.
    pub fn kill(&mut self) {
        self.process = None;
    }

    /// Starts the server again on what it stored, after killing it if it runs.
    pub fn restart(&mut self) {
        self.kill();
        let mut process = self.sandbox.spawn(
            self.as_owner(&mut program("postgres"))
                .args(["-D", "data", "-h", "127.0.0.1", "-p", &self.port.number().to_string()])
                .args(["--unix_socket_directories=", "--max_connections=300"])
                .args(["--shared_buffers=32MB", "--dynamic_shared_memory_type=mmap"])
                .arg(format!("--ssl={}", self.transport == Transport::Tls)),
        );
        process.await_output("ready to accept connections");
        self.process = Some(process);
    }

    fn launch(transport: Transport) -> Self {
        let port = Port::reserve();
        // SIGQUIT is as abrupt as SIGKILL, but takes the backends and the shared memory along.
        let sandbox = Sandbox::new("postgres", "QUIT");
        let is_root = sandbox.path().metadata().unwrap().uid() == 0;
        let owner = is_root.then(|| (postgres_id("-u"), postgres_id("-g")));
        if let Some((user, group)) = owner {
            chown(sandbox.path(), Some(user), Some(group)).unwrap();
        }
        let mut server =
            Self { process: None, sandbox, port, owner, transport, databases: 1.into() };
        server.init();
        server.restart();
        server
    }

    fn init(&self) {
        let mut initdb = program("initdb");
        initdb.args([
            "-N",
            "-D",
            "data",
            "-U",
            "skald",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "--no-locale",
        ]);
        if self.transport == Transport::Tls {
            let file = self.sandbox.path().join("password");
            fs::write(&file, Self::PASSWORD).unwrap();
            fs::set_permissions(&file, Permissions::from_mode(0o644)).unwrap();
            initdb.arg("--pwfile=password");
        }
        self.sandbox.run(self.as_owner(&mut initdb));
        if self.transport == Transport::Tls {
            self.require_tls();
        }
    }

    fn require_tls(&self) {
        let openssl = find_program("openssl").unwrap_or_else(|| missing("openssl"));
        let request = "req -x509 -nodes -days 2 -newkey ec -pkeyopt ec_paramgen_curve:P-256";
        for step in OPENSSL_STEPS {
            let arguments = request.split(' ').chain(step.split(' '));
            self.sandbox.run(self.as_owner(Command::new(&openssl).args(arguments)));
        }
        let rule = "hostssl all all 127.0.0.1/32 scram-sha-256\n";
        fs::write(self.sandbox.path().join("data/pg_hba.conf"), rule).unwrap();
    }

    fn as_owner<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        match self.owner {
            Some((user, group)) => command.uid(user).gid(group),
            None => command,
        }
    }

    fn url_of(&self, database: &str) -> String {
        let port = self.port.number();
        if self.transport == Transport::Tls {
            format!("postgres://skald:{}@localhost:{port}/{database}", Self::PASSWORD)
        } else {
            format!("postgres://skald@127.0.0.1:{port}/{database}")
        }
    }
}

/// One of Postgres's programs, deaf to the caller's `PG*` variables and locale.
fn program(name: &str) -> Command {
    static FOLDER: LazyLock<Option<PathBuf>> =
        LazyLock::new(|| newest_from_debian().or_else(beside_initdb).or_else(from_pg_config));
    let folder = FOLDER.as_ref().unwrap_or_else(|| missing("postgresql"));
    let mut command = Command::new(folder.join(name));
    command.env_clear().env("LC_ALL", "C");
    command
}

fn newest_from_debian() -> Option<PathBuf> {
    let versions = fs::read_dir("/usr/lib/postgresql").ok()?.flatten().filter_map(|entry| {
        let major: u32 = entry.file_name().to_str()?.parse().ok()?;
        Some((major, with_server(&entry.path().join("bin"))?))
    });
    versions.max().map(|(_, folder)| folder)
}

fn beside_initdb() -> Option<PathBuf> {
    with_server(find_program("initdb")?.canonicalize().ok()?.parent()?)
}

fn from_pg_config() -> Option<PathBuf> {
    let output = Command::new("pg_config").arg("--bindir").output().ok()?;
    with_server(Path::new(String::from_utf8(output.stdout).ok()?.trim()))
}

/// The client's package alone makes the same folder, without a server in it.
fn with_server(folder: &Path) -> Option<PathBuf> {
    folder.join("postgres").is_file().then(|| folder.to_owned())
}

fn postgres_id(which: &str) -> u32 {
    let output = Command::new("id").args([which, "postgres"]).output().unwrap();
    let id = String::from_utf8_lossy(&output.stdout).trim().parse();
    id.expect("Postgres does not run as root, and there is no user `postgres` to run it as")
}

#[derive(Clone, Copy, PartialEq)]
enum Transport {
    Plain,
    Tls,
}
