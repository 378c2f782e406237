//! The lines that the program takes for itself, and those that go to the game.

/// What a typed line asks for.
#[derive(PartialEq, Eq)]
pub(super) enum Input<'a> {
    Empty,
    Quit,
    Help,
    Leave,
    /// With a name, or with none.
    Join(&'a str),
    Act(&'a str),
}

impl<'a> Input<'a> {
    pub(super) fn parse(line: &'a str) -> Self {
        let line = line.trim_start_matches('\u{feff}').trim();
        let (verb, rest) = line.split_once(' ').unwrap_or((line, ""));
        match (verb.trim_end_matches('.').to_lowercase().as_str(), rest.trim()) {
            _ if line.is_empty() => Self::Empty,
            ("quit" | "exit", "") => Self::Quit,
            ("help", "") => Self::Help,
            ("leave", "") => Self::Leave,
            ("join", name) => Self::Join(name),
            _ => Self::Act(line),
        }
    }
}
