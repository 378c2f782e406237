//! The binary in a shell, for pipes and for commands copied from the docs.

use std::path::Path;
use std::process::Command;

use skald_testkit::{ADMIN_KEY, Ended};

/// Runs `script` in `folder`, with this build's `skald` first on the path.
pub(crate) fn shell(folder: &Path, script: &str) -> Ended {
    let build = Path::new(env!("CARGO_BIN_EXE_skald")).parent().unwrap();
    let path = format!("{}:{}", build.display(), std::env::var("PATH").unwrap());
    let mut shell = Command::new("sh");
    shell.env_clear().env("PATH", path).env("SKALD_ADMIN_KEY", ADMIN_KEY).current_dir(folder);
    let output = shell.args(["-euc", script]).output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|b| String::from_utf8(b).unwrap());
    Ended { code: output.status.code(), stdout, stderr }
}
