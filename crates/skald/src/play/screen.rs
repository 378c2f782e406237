//! What the player reads: inert always, and coloured and wrapped on a terminal.

use std::io::{self, IsTerminal, Write};

use rustyline::ExternalPrinter;
use skald_core::{Seen, printable};

use crate::failure::Failure;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    Plain,
    Heading,
    Speech,
    Hit,
    Death,
    Refusal,
    /// The program speaks, not the game.
    Note,
}

impl Style {
    /// The parameters of its escape code.
    fn escape_code(self) -> Option<&'static str> {
        match self {
            Self::Plain => None,
            Self::Heading => Some("1"),
            Self::Speech => Some("36"),
            Self::Hit => Some("31"),
            Self::Death => Some("1;31"),
            Self::Refusal => Some("33"),
            Self::Note => Some("2"),
        }
    }
}

pub(super) struct Screen {
    is_terminal: bool,
    colours: bool,
    /// Prints above the prompt, once there is one.
    printer: Option<Box<dyn ExternalPrinter + Send>>,
}

impl Screen {
    pub(super) fn new() -> Self {
        let is_terminal = io::stdout().is_terminal();
        let declined = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        let dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        Self { is_terminal, colours: is_terminal && !declined && !dumb, printer: None }
    }

    pub(super) fn print_through(&mut self, printer: Box<dyn ExternalPrinter + Send>) {
        self.printer = Some(printer);
    }

    pub(super) fn event(&mut self, event: &Seen) -> Result<(), Failure> {
        let style = match event.name.as_str() {
            "Said" => Style::Speech,
            "Attacked" if event.data["hit"] == true => Style::Hit,
            "Died" => Style::Death,
            _ => Style::Plain,
        };
        match event.line.split_once('\n') {
            Some((first, rest)) if style == Style::Plain => {
                self.write(self.format(Style::Heading, first) + &self.format(style, rest))
            }
            _ => self.show(style, &event.line),
        }
    }

    pub(super) fn show(&mut self, style: Style, text: &str) -> Result<(), Failure> {
        self.write(self.format(style, text))
    }

    /// Shows text that is to be copied, and so must not be broken.
    pub(super) fn verbatim(&mut self, text: &str) -> Result<(), Failure> {
        self.write(typeset(text, None, None))
    }

    fn format(&self, style: Style, text: &str) -> String {
        let size = self.is_terminal.then(|| console::Term::stdout().size_checked()).flatten();
        let width = size.map(|(_, columns)| usize::from(columns).saturating_sub(1).max(20));
        typeset(text, width, style.escape_code().filter(|_| self.colours))
    }

    fn write(&mut self, text: String) -> Result<(), Failure> {
        match &mut self.printer {
            _ if text.is_empty() => Ok(()),
            Some(printer) => printer.print(text).map_err(Failure::failed),
            None => io::stdout().write_all(text.as_bytes()).map_err(Failure::unwritten),
        }
    }
}

fn typeset(text: &str, width: Option<usize>, style: Option<&str>) -> String {
    let mut set = String::new();
    for line in text.lines().map(printable) {
        for row in textwrap::wrap(&line, width.unwrap_or(usize::MAX)) {
            match style {
                Some(style) => set.extend(["\x1b[", style, "m", &row, "\x1b[0m\n"]),
                None => set.extend([&row, "\n"]),
            }
        }
    }
    set
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_wrapped_at_words_and_its_escape_codes_are_spelled_out() {
        assert_eq!(typeset("one two three\r\nfour", Some(8), None), "one two\nthree\nfour\n");
        assert_eq!(typeset("\x1b[2J", None, Some("1")), "\x1b[1m\\u{1b}[2J\x1b[0m\n");
    }
}
