//! A character's name, and the actor that goes with it.

use std::io::{self, Write};

use skald_core::{Hash, Id, Name, printable};
use unicode_normalization::UnicodeNormalization;

use crate::failure::Failure;
use crate::terminal::is_interactive;

pub(super) fn parse(typed: &str) -> Result<Name, String> {
    typed.trim().nfc().collect::<String>().parse()
}

pub(super) fn default() -> Name {
    Name::fitted("Adventurer")
}

/// A name to go with an actor's id: `old-tom` is Old tom.
pub(super) fn of(actor: &Id) -> Name {
    let mut name = actor.as_str().replace(['-', '_'], " ");
    if let Some(first) = name.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    Name::fitted(name.trim())
}

/// Asks for a name if someone is there to answer.
pub(super) fn ask(suggested: Name) -> Result<Name, Failure> {
    while is_interactive() {
        let (mut stdout, mut typed) = (io::stdout(), String::new());
        let asked = write!(stdout, "What is your name? [{}] ", printable(&suggested));
        asked.and_then(|()| stdout.flush()).map_err(Failure::unwritten)?;
        match io::stdin().read_line(&mut typed).map_err(Failure::usage)? {
            0 => return Err(Failure::silent(0)),
            _ if typed.trim().is_empty() => break,
            _ => match parse(&typed) {
                Ok(name) => return Ok(name),
                Err(fault) => writeln!(stdout, "A name {fault}.").map_err(Failure::unwritten)?,
            },
        }
    }
    Ok(suggested)
}

/// The same name is the same actor every time, and different names are different actors.
pub(super) fn actor(name: &Name) -> Id {
    let lower = name.to_lowercase();
    let plain = Id::slug(&lower, "player");
    if plain.as_str().replace('-', " ") == lower {
        return plain;
    }
    let digest: String = Hash::of(&lower).to_string().chars().rev().take(8).collect();
    Id::slug(&format!("{:.40} {digest}", plain.as_str()), "player")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_differ_only_outside_ascii_are_different_actors() {
        let actor = |name| actor(&parse(name).unwrap());
        assert_eq!(actor("Old Tom").as_str(), "old-tom");
        assert_eq!(actor("Zoë"), actor(" ZOE\u{308} "));
        assert_ne!(actor("Zoë"), actor("Zoé"));
        assert_ne!(actor("李"), actor("王"));
    }
}
