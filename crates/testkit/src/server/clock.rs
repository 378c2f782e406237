//! A clock that a test can set for its own servers, through libfaketime.

use std::fs;

use crate::Skald;
use crate::process::{Sandbox, missing};

/// The machine's time and an offset. Monotonic time is left alone, as a real jump leaves it.
pub struct MovableClock(Sandbox);

impl Default for MovableClock {
    fn default() -> Self {
        let clock = Self(Sandbox::new("clock", "KILL"));
        clock.set("+0");
        clock
    }
}

impl MovableClock {
    /// Puts it so far from the true time: `+365d`, `-1h`, `+0`.
    pub fn set(&self, offset: &str) {
        let next = self.0.path().join("next");
        fs::write(&next, offset).unwrap();
        fs::rename(next, self.0.path().join("offset")).unwrap();
    }

    /// `skald`, on this clock.
    pub fn drive(&self, skald: Skald) -> Skald {
        let folders = fs::read_dir("/usr/lib").unwrap().flatten().map(|entry| entry.path());
        let mut libraries =
            folders.chain(["/usr/lib".into()]).map(|f| f.join("faketime/libfaketimeMT.so.1"));
        skald
            .env(
                "LD_PRELOAD",
                libraries.find(|file| file.exists()).unwrap_or_else(|| missing("libfaketime")),
            )
            .env("FAKETIME_TIMESTAMP_FILE", self.0.path().join("offset"))
            .env("FAKETIME_NO_CACHE", "1")
            .env("FAKETIME_DONT_FAKE_MONOTONIC", "1")
    }
}
