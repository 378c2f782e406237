//! Sentences from a terminal, with editing, history and completion.

use std::io::{self, Write};
use std::path::Path;

use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Editor};
use tokio::sync::{mpsc, watch};
use tokio_util::sync::CancellationToken;

use super::completion::{Completion, Vocabulary};
use super::input::Input;
use super::screen::Screen;
use crate::failure::Failure;

const PROMPT: &str = "> ";

/// A running prompt. Dropping it puts the terminal back as it was, even in the middle of a line.
pub(super) struct Keyboard {
    interrupted: CancellationToken,
    #[cfg(unix)]
    settings: Option<nix::sys::termios::Termios>,
}

/// Passes on each line that is typed, and makes `screen` print above the prompt.
pub(super) fn start(
    lines: mpsc::Sender<io::Result<String>>,
    folder: &Path,
    (screen, vocabulary): (&mut Screen, watch::Receiver<Vocabulary>),
) -> Result<Keyboard, Failure> {
    let config = Config::builder().completion_type(CompletionType::List).auto_add_history(true);
    let config = config.max_history_size(1000).map_err(Failure::failed)?.build();
    let mut editor = Editor::<_, FileHistory>::with_config(config).map_err(Failure::failed)?;
    editor.set_helper(Some(Completion(vocabulary)));
    // A terminal too plain for editing has no printer, and needs none.
    if let Ok(printer) = editor.create_external_printer() {
        screen.print_through(Box::new(printer));
    }
    // The game goes on without a history that cannot be kept.
    let history = folder.join("history");
    let _ = std::fs::create_dir_all(folder);
    let _ = editor.load_history(&history);

    let interrupted = CancellationToken::new();
    let keyboard = Keyboard {
        interrupted: interrupted.clone(),
        #[cfg(unix)]
        settings: nix::sys::termios::tcgetattr(io::stdin()).ok(),
    };
    std::thread::spawn(move || {
        loop {
            let line = match editor.readline(PROMPT) {
                Ok(line) if Input::parse(&line) == Input::Quit => break,
                Err(ReadlineError::Eof) => break,
                Err(ReadlineError::Interrupted) => break interrupted.cancel(),
                line => line.map_err(io::Error::other),
            };
            let _ = editor.append_history(&history);
            if lines.blocking_send(line).is_err() {
                break;
            }
        }
    });
    Ok(keyboard)
}

impl Keyboard {
    /// Resolves at Ctrl-C.
    pub(super) async fn interrupted(&self) {
        self.interrupted.cancelled().await;
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        #[cfg(unix)]
        if let Some(settings) = &self.settings {
            use nix::sys::termios::{SetArg, tcgetattr, tcsetattr};
            if tcgetattr(io::stdin()).is_ok_and(|now| now.local_flags != settings.local_flags) {
                let _ = tcsetattr(io::stdin(), SetArg::TCSANOW, settings);
                // Wipes the prompt, and turns bracketed paste off.
                let _ = io::stdout().write_all(b"\r\x1b[K\x1b[?2004l");
            }
        }
        let _ = io::stdout().flush();
    }
}
