//! Programs that a test starts, and that cannot outlive it.

use std::fs::{self, File};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};

use tempfile::{NamedTempFile, TempDir};

use crate::eventually;

/// Blocks on a pipe that only the test process holds, so it wakes however that process ends. It
/// leads the process group of everything in its sandbox, which is what `kill 0` reaches.
const WATCHDOG: &str = r#"
    trap '' HUP INT QUIT TERM
    read -r _
    kill -s "$1" 0
    for _ in 1 2 3 4; do sleep 0.5; rm -rf "$2"; done
    kill -s KILL 0
"#;

/// A temporary folder and a process group. `Drop` never runs for a static or in a killed test, so a
/// watchdog stands ready to clear both away.
pub(crate) struct Sandbox {
    folder: TempDir,
    watchdog: Child,
    stop_signal: &'static str,
}

impl Sandbox {
    /// `stop_signal` ends this sandbox's programs when the test is gone.
    pub(crate) fn new(name: &str, stop_signal: &'static str) -> Self {
        let folder = TempDir::with_prefix(format!("skald-{name}-")).unwrap();
        let watchdog = Command::new("sh")
            .args(["-c", WATCHDOG, "watchdog", stop_signal])
            .arg(folder.path())
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        Self { folder, watchdog, stop_signal }
    }

    pub(crate) fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Starts `command` in this sandbox, with its output kept.
    pub(crate) fn spawn(&self, command: &mut Command) -> Process {
        let [stdout, stderr] = [(); 2].map(|()| NamedTempFile::new_in(self.path()).unwrap());
        let child = command
            .current_dir(self.path())
            .process_group(self.watchdog.id().try_into().unwrap())
            .stdin(Stdio::null())
            .stdout(File::try_clone(stdout.as_file()).unwrap())
            .stderr(File::try_clone(stderr.as_file()).unwrap())
            .spawn()
            .unwrap_or_else(|error| panic!("cannot run {:?}: {error}", command.get_program()));
        Process { child, stdout, stderr, stop_signal: self.stop_signal }
    }

    /// Runs `command`, which must succeed, to its end.
    #[track_caller]
    pub(crate) fn run(&self, command: &mut Command) {
        let mut process = self.spawn(command);
        assert!(process.wait().success(), "{command:?} failed:\n{}", process.output());
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        let _ = self.watchdog.kill();
        let _ = self.watchdog.wait();
    }
}

/// A running program. Dropping it stops it.
pub(crate) struct Process {
    child: Child,
    stdout: NamedTempFile,
    stderr: NamedTempFile,
    stop_signal: &'static str,
}

impl Process {
    #[cfg(feature = "server")]
    pub(crate) fn id(&self) -> u32 {
        self.child.id()
    }

    /// Has dropping it send `signal`, and not its sandbox's.
    pub(crate) fn stop_with(&mut self, signal: &'static str) {
        self.stop_signal = signal;
    }

    pub(crate) fn stdout(&self) -> String {
        read_lossy(&self.stdout)
    }

    pub(crate) fn stderr(&self) -> String {
        read_lossy(&self.stderr)
    }

    pub(crate) fn output(&self) -> String {
        self.stdout() + &self.stderr()
    }

    /// Waits until the program has printed `text`, and fails at once if it ends first.
    #[track_caller]
    pub(crate) fn await_output(&mut self, text: &str) {
        eventually(&format!("a server to print {text:?}"), || {
            let ended = self.child.try_wait().unwrap();
            let output = self.output();
            assert!(ended.is_none(), "a server ended with {}:\n{output}", ended.unwrap());
            output.contains(text).then_some(())
        });
    }

    /// Sends the signal of this name, unless the program has ended.
    pub(crate) fn signal(&mut self, name: &str) {
        // Until it is waited for, the id cannot pass to another process.
        if matches!(self.child.try_wait(), Ok(None)) {
            let kill = format!("kill -s {name} {}", self.child.id());
            Command::new("sh").args(["-c", &kill]).status().unwrap();
        }
    }

    #[track_caller]
    pub(crate) fn wait(&mut self) -> ExitStatus {
        eventually("a program to end", || self.child.try_wait().unwrap())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.signal(self.stop_signal);
        let _ = self.child.wait();
    }
}

fn read_lossy(file: &NamedTempFile) -> String {
    String::from_utf8_lossy(&fs::read(file.path()).unwrap()).into_owned()
}

/// Finds `name` on the `PATH`, or in `/usr/sbin`, which Debian leaves off a user's.
pub(crate) fn find_program(name: &str) -> Option<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let folders = std::env::split_paths(&path).chain(["/usr/sbin".into()]);
    folders.map(|folder| folder.join(name)).find(|program| program.is_file())
}

/// Fails the test for want of a program.
pub(crate) fn missing(package: &str) -> ! {
    panic!("this test needs {package}: run tests/run, or `apt-get install {package}`")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sandbox_is_cleared_away_when_its_test_dies_without_dropping_it() {
        let mut sandbox = Sandbox::new("doomed", "TERM");
        let mut process = sandbox.spawn(Command::new("sleep").arg("600"));
        // All that the watchdog sees of a test's death.
        drop(sandbox.watchdog.stdin.take());
        assert!(!process.wait().success());
        eventually("the folder to go", || (!sandbox.path().exists()).then_some(()));
    }
}
