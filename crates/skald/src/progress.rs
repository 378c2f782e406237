//! A progress bar on standard error, when that is a terminal and the work turns out long.

use std::io::{self, Read};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

/// Work that ends sooner shows nothing.
const DELAY: Duration = Duration::from_millis(300);

/// A count of bytes. The bar is wiped when the last clone is dropped.
#[derive(Clone)]
pub(crate) struct Progress(ProgressBar);

impl Progress {
    pub(crate) fn new(doing: &'static str, total_bytes: Option<u64>) -> Self {
        let template = match total_bytes {
            Some(_) => "{msg} {wide_bar} {bytes}/{total_bytes}, {eta} left",
            None => "{msg} {spinner} {bytes}, {bytes_per_sec}",
        };
        let style = ProgressStyle::with_template(template).expect("the template is fixed");
        let bar = ProgressBar::with_draw_target(total_bytes, ProgressDrawTarget::hidden());
        Self(bar.with_style(style).with_message(doing).with_finish(ProgressFinish::AndClear))
    }

    /// `source`, with what is read from it counted.
    pub(crate) fn counting<R: Read>(&self, source: R) -> impl Read + use<R> {
        Counted { source, bar: self.0.clone(), shown: false }
    }

    /// Runs `print` with the bar out of its way.
    pub(crate) fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.0.suspend(print)
    }

    pub(crate) fn finish(&self) {
        self.0.finish_and_clear();
    }
}

struct Counted<R> {
    source: R,
    bar: ProgressBar,
    shown: bool,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        if !self.shown && self.bar.elapsed() > DELAY {
            // This target draws nothing unless it is a terminal.
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
            self.shown = true;
        }
        self.bar.inc(count as u64);
        Ok(count)
    }
}
