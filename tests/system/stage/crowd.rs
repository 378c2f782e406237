//! Many clients at once.

use std::sync::Barrier;
use std::thread;

/// Lets `count` threads go at the same moment, and gives what each returned.
pub(crate) fn race<T: Send>(count: usize, run: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let start = Barrier::new(count);
    let runner = |n| {
        start.wait();
        run(n)
    };
    thread::scope(|scope| {
        let runners: Vec<_> = (0..count).map(|n| scope.spawn(move || runner(n))).collect();
        runners.into_iter().map(|runner| runner.join().unwrap()).collect()
    })
}
