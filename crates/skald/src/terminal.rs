//! Standard output, on which users' text stays text.

use std::fmt::Write as _;
use std::io::{self, IsTerminal, Write};

use serde::Serialize;
use skald_core::printable;

use crate::failure::Failure;

/// Whether a person is there to be prompted.
pub(crate) fn is_interactive() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// Prints each of `lines` as one line.
pub(crate) fn print_lines(lines: &[String]) -> io::Result<()> {
    print(&lines.iter().flat_map(|line| [printable(line), "\n".into()]).collect::<String>())
}

/// Prints `value` as one line of JSON.
pub(crate) fn print_json(value: &impl Serialize) -> io::Result<()> {
    print(&escape_json(&(serde_json::to_string(value)? + "\n")))
}

/// Prints `value` as indented JSON.
pub(crate) fn print_indented(value: &impl Serialize) -> io::Result<()> {
    print(&escape_json(&(serde_json::to_string_pretty(value)? + "\n")))
}

fn print(text: &str) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.as_bytes())?;
    stdout.flush()
}

/// `printed`, for a command whose exit status counts even when nobody reads its output.
pub(crate) fn ignoring_broken_pipe(printed: io::Result<()>) -> Result<(), Failure> {
    match printed {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Failure::unwritten(error)),
        _ => Ok(()),
    }
}

/// The same JSON, with a `\u` escape for every character that could steer a terminal.
pub(crate) fn escape_json(json: &str) -> String {
    let mut inert = String::with_capacity(json.len());
    for c in json.chars() {
        if c == '\n' || printable(c.encode_utf8(&mut [0; 4])).len() == c.len_utf8() {
            inert.push(c);
        } else {
            let _ = write!(inert, "\\u{:04x}", u32::from(c));
        }
    }
    inert
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn json_keeps_its_meaning_and_loses_its_escape_codes() {
        let text = "é🐉\u{1b}\u{7f}\u{9b}\u{202e}\u{2066}\n";
        let inert = escape_json(&serde_json::to_string(text).unwrap());
        assert_eq!(inert, r#""é🐉\u001b\u007f\u009b\u202e\u2066\n""#);
        assert_eq!(serde_json::from_str::<String>(&inert).unwrap(), text);
    }
}
