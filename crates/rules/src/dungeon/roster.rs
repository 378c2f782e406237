//! Which names a character may have, and whose they are.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use skald_core::{Id, Name, Problem, quoted};

use super::vocabulary::are_game_words;
use super::words::Lexicon;
use crate::folding::fold;

const LEXICON: Lexicon = Lexicon::FOLDED;

/// The names in a world by their [key](Lexicon::key), whether their bearers are living, dead or away.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Roster {
    monsters: BTreeSet<String>,
    /// The Say button offers these too.
    objects: BTreeSet<String>,
    characters: BTreeMap<Id, Keys>,
}

#[derive(Serialize, Deserialize)]
struct Keys {
    current: String,
    /// Others may not know yet that the character has joined again under a new name.
    former: Option<String>,
}

impl Roster {
    pub(super) fn new<'a>(
        monsters: impl Iterator<Item = &'a Name>,
        objects: impl Iterator<Item = &'a Name>,
    ) -> Self {
        let key = |name: &Name| LEXICON.key(name);
        let (monsters, objects) = (monsters.map(key).collect(), objects.map(key).collect());
        Self { monsters, objects, characters: BTreeMap::new() }
    }

    pub(super) fn enrol(&mut self, character: &Id, name: &Name) {
        let current = LEXICON.key(name);
        let former = self.characters.remove(character).and_then(|keys| {
            if keys.current == current { keys.former } else { Some(keys.current) }
        });
        self.characters.insert(character.clone(), Keys { current, former });
    }

    /// Whether anyone or anything but the character of `actor` has `name`.
    pub(super) fn is_taken(&self, name: &Name, actor: &Id) -> bool {
        let key = LEXICON.key(name);
        let others = self.characters.iter().filter(|(id, _)| *id != actor);
        let others = others.map(|(_, keys)| &keys.current);
        self.monsters.iter().chain(&self.objects).chain(others).any(|it| are_namesakes(it, &key))
    }

    /// Whether `key` is a monster's or a character's.
    pub(super) fn knows(&self, key: &str) -> bool {
        self.monsters.contains(key) || self.knows_character(key)
    }

    pub(super) fn knows_character(&self, key: &str) -> bool {
        self.character_keys().any(|it| it == key)
    }

    /// Whether `word` is a whole word of a monster's or a character's name, or all of them in one.
    pub(super) fn knows_word(&self, word: &str) -> bool {
        self.creature_keys().any(|key| {
            key.split(' ').any(|it| it == word)
                || key.chars().filter(|c| *c != ' ').eq(word.chars())
        })
    }

    /// Whether `words` stand in that order in a monster's or a character's name.
    pub(super) fn knows_words(&self, words: &[String]) -> bool {
        self.creature_keys().any(|key| {
            let mut unused = key.split(' ');
            words.iter().all(|word| unused.any(|it| it == word))
        })
    }

    /// Whether `word` is a character's first or last name.
    pub(super) fn knows_first_or_last_name(&self, word: &str) -> bool {
        self.character_keys()
            .any(|key| unled(key).next() == Some(word) || unled(key).last() == Some(word))
    }

    fn creature_keys(&self) -> impl Iterator<Item = &String> {
        self.monsters.iter().chain(self.character_keys())
    }

    fn character_keys(&self) -> impl Iterator<Item = &String> {
        self.characters.values().flat_map(|it| [&it.current].into_iter().chain(&it.former))
    }
}

/// Whether two keys differ at most in their leading fillers, which a sentence may add or leave out.
pub(super) fn are_namesakes(one: &str, other: &str) -> bool {
    unled(one).eq(unled(other))
}

fn unled(key: &str) -> impl Iterator<Item = &str> {
    key.split(' ').skip_while(|word| LEXICON.is_filler(word))
}

/// Turns away a name that nobody could see, or that a sentence would take for something else.
pub(super) fn admit(name: &Name) -> Result<(), Problem> {
    let words = LEXICON.words(name);
    let cause = if words.is_empty() || fold(name).is_empty() {
        "must have a letter, a digit or a symbol that can be seen".to_owned()
    } else if LEXICON.holds_id(&words) {
        format!("cannot be {}, because a word after \"#\" is read as an id", quoted(name))
    } else if let Some(lead @ ("to" | "at")) = words.first().map(String::as_str) {
        format!("cannot begin with \"{lead}\", which comes before a name in a sentence")
    } else if are_game_words(LEXICON, &words) || LEXICON.direction(&words).is_some() {
        format!("cannot be {}, which means something else in a sentence", quoted(name))
    } else {
        return Ok(());
    };
    Err(Problem::invalid(format!("`name` {cause}.")))
}
