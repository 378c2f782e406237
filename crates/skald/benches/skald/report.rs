//! Timing two cases side by side, and judging their ratio.

use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

use crate::process::skald;

#[derive(Default)]
pub(crate) struct Report {
    misses: usize,
}

impl Report {
    /// Prints two figures and the ratio of the second to the first, which must not pass `limit`.
    pub(crate) fn ratio(&mut self, what: &str, unit: &str, [base, other]: [f64; 2], limit: f64) {
        let ratio = other / base;
        let verdict = self.judge(ratio, limit);
        println!(
            "  {what}: {base:.1} and {other:.1} {unit}, {ratio:.2} times (limit {limit}) {verdict}"
        );
    }

    /// Judges a rebuild at one size and at ten times that.
    pub(crate) fn rebuild(&mut self, folders: [&Path; 2]) {
        let costs =
            folders.map(|folder| skald(&["rebuild", "--data", folder.to_str().unwrap()], None));
        self.ratio("a rebuild", "s", costs.map(|cost| cost.seconds), 15.0);
        self.ratio("a rebuild", "MB", costs.map(|cost| cost.peak_mb), 1.5);
    }

    /// Prints a figure that must not pass `limit`.
    pub(crate) fn at_most(&mut self, what: &str, unit: &str, figure: f64, limit: f64) {
        println!("  {what}: {figure:.1} {unit} (limit {limit}) {}", self.judge(figure, limit));
    }

    fn judge(&mut self, figure: f64, limit: f64) -> &'static str {
        self.misses += usize::from(figure > limit);
        if figure <= limit { "ok" } else { "MISSED" }
    }

    pub(crate) fn exit_code(&self) -> ExitCode {
        if self.misses == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }
}

/// The median microseconds of `run(0)` and of `run(1)`. They take turns, so that a noisy machine
/// slows both alike.
pub(crate) fn alternate(rounds: usize, mut run: impl FnMut(usize)) -> [f64; 2] {
    let mut times = [Vec::new(), Vec::new()];
    for case in (0..2).cycle().take(2 * rounds) {
        let start = Instant::now();
        run(case);
        times[case].push(start.elapsed().as_secs_f64() * 1e6);
    }
    times.map(median)
}

pub(crate) fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}
