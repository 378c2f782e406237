//! Waiting for a condition, with a deadline.

use std::thread;
use std::time::{Duration, Instant};

/// How long anything may take before a test gives up. Only a failing test waits it out, so it is
/// set for a machine that is compiling at the same time.
pub const TEST_TIMEOUT: Duration = Duration::from_secs(60);

/// Asks `probe` until it has a value. Fails the test, naming `what`, after [`TEST_TIMEOUT`].
#[track_caller]
pub fn eventually<T>(what: &str, mut probe: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    let mut pause = Duration::from_millis(2);
    loop {
        if let Some(value) = probe() {
            return value;
        }
        assert!(began.elapsed() < TEST_TIMEOUT, "waited {TEST_TIMEOUT:?} in vain for {what}");
        thread::sleep(pause);
        pause = (pause * 2).min(Duration::from_millis(100));
    }
}
