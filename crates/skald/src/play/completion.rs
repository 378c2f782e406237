//! What Tab offers: verbs, the room's exits and the names in sight.

use std::collections::BTreeSet;

use rustyline::completion::Completer;
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::validate::Validator;
use rustyline::{Context, Helper};
use serde_json::Value;
use skald_core::printable;
use tokio::sync::watch;

const VERBS: &str = "again attack close defend drink drop equip examine give go help inventory join \
    kill leave look loot move open put quaff quit remove say stash take talk tell unequip use wear \
    whisper wield zap";

/// The words that a player's view gives them to use, in lower case.
#[derive(Default)]
pub(super) struct Vocabulary {
    exits: BTreeSet<String>,
    names: BTreeSet<String>,
}

impl Vocabulary {
    pub(super) fn of(state: &Value) -> Self {
        let (you, room) = (&state["you"], &state["room"]);
        let here = ["objects", "characters", "monsters", "corpses"].map(|list| &room[list]);
        let lists = here.into_iter().chain([&you["equipped"], &you["backpack"]]);
        let exits = room["exits"].as_object().into_iter().flatten();
        let doors = exits.clone().map(|(_, exit)| &exit["door"]);
        let things = lists.filter_map(Value::as_array).flatten().chain(doors);
        let word = |text: &str| printable(text).to_lowercase();
        Self {
            exits: exits.map(|(direction, _)| word(direction)).collect(),
            names: things.filter_map(|thing| thing["name"].as_str()).map(word).collect(),
        }
    }

    /// Where the words to complete begin in `typed`, and what they may become.
    fn complete(&self, typed: &str) -> (usize, Vec<String>) {
        let Some((verb, _)) = typed.trim_start().split_once(' ') else {
            let words = VERBS.split(' ').chain(self.exits.iter().map(String::as_str));
            return (typed.len() - typed.trim_start().len(), starting(typed.trim_start(), words));
        };
        let words: Vec<&str> = match verb.to_lowercase().as_str() {
            "go" | "move" => self.exits.iter().map(String::as_str).collect(),
            "look" | "l" => self.exits.iter().chain(&self.names).map(String::as_str).collect(),
            _ => self.names.iter().map(String::as_str).collect(),
        };
        // A name may be begun at any of its words: "dag" is the Rusty Dagger.
        let endings = words.iter().flat_map(|name| word_starts(name).map(|(_, ending)| ending));
        // The earliest start wins, so that "rusty d" is one name and not the start of a second.
        word_starts(typed)
            .find_map(|(start, begun)| {
                let found =
                    [starting(begun, words.iter().copied()), starting(begun, endings.clone())];
                Some((start, found.into_iter().find(|found| !found.is_empty())?))
            })
            .unwrap_or_default()
    }
}

/// Each place in `text` that follows a space, and the text from there on.
fn word_starts(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    text.match_indices(' ').filter_map(|(space, _)| Some((space + 1, text.get(space + 1..)?)))
}

fn starting<'a>(begun: &str, words: impl Iterator<Item = &'a str>) -> Vec<String> {
    let begun = begun.to_lowercase();
    let found: BTreeSet<_> = words.filter(|word| word.starts_with(&begun)).collect();
    let gap = if found.len() == 1 { " " } else { "" };
    found.into_iter().map(|word| format!("{word}{gap}")).collect()
}

pub(super) struct Completion(pub(super) watch::Receiver<Vocabulary>);

impl Completer for Completion {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        Ok(self.0.borrow().complete(line.get(..cursor).unwrap_or(line)))
    }
}

impl Hinter for Completion {
    type Hint = String;
}

impl Highlighter for Completion {}
impl Validator for Completion {}
impl Helper for Completion {}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn verbs_exits_and_names_of_several_words_are_completed() {
        let vocabulary = Vocabulary::of(&json!({
            "you": {"backpack": [{"name": "Rusty Dagger"}, {"name": "Épée"}]},
            "room": {"exits": {"north": {}}, "monsters": [{"name": "Dire Rat"}]},
        }));
        let completed = |typed: &str| {
            let (start, found) = vocabulary.complete(typed);
            found.iter().map(|word| format!("{}{word}", &typed[..start])).collect::<Vec<_>>()
        };
        assert_eq!(completed("att"), ["attack "]);
        assert_eq!(completed("dr"), ["drink", "drop"]);
        assert_eq!(completed("go "), ["go north "]);
        assert_eq!(completed("drop Rusty d"), ["drop rusty dagger "]);
        assert_eq!(completed("drop dag"), ["drop dagger "]);
        assert_eq!(completed("kill dire rat with É"), ["kill dire rat with épée "]);
        assert!(completed("drop zz").is_empty());
    }
}
