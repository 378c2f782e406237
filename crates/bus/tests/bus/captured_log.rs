//! What Skald logs on this thread, which is all of a test's tasks.

use std::fs::File;
use std::sync::Arc;

use tempfile::NamedTempFile;
use tracing::subscriber::DefaultGuard;

pub(crate) struct CapturedLog {
    file: NamedTempFile,
    _listening: DefaultGuard,
}

impl CapturedLog {
    pub(crate) fn listen() -> Self {
        let file = NamedTempFile::new().unwrap();
        let writer: Arc<File> = file.reopen().unwrap().into();
        let subscriber = tracing_subscriber::fmt().with_writer(writer).finish();
        Self { file, _listening: tracing::subscriber::set_default(subscriber) }
    }

    pub(crate) fn text(&self) -> String {
        std::fs::read_to_string(self.file.path()).unwrap()
    }

    pub(crate) fn times(&self, words: &str) -> usize {
        self.text().matches(words).count()
    }
}
