//! Which names a character may have, and whose they are.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use skald_core::{Id, Name, Problem, quoted};

use super::vocabulary::say_button;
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
        self.monsters.contains(&key)
            || self.objects.contains(&key)
            || self.characters.iter().any(|(id, keys)| keys.current == key && id != actor)
    }

    /// Whether `key` is a monster's or a character's.
    pub(super) fn knows(&self, key: &str) -> bool {
        self.monsters.contains(key) || self.knows_character(key)
    }

    pub(super) fn knows_character(&self, key: &str) -> bool {
        self.characters.values().any(|it| it.current == key || it.former.as_deref() == Some(key))
    }
}

/// Turns away a name that nobody could see, or that a sentence would take for something else.
pub(super) fn admit(name: &Name) -> Result<(), Problem> {
    let words = LEXICON.words(name);
    let key = words.join(" ");
    let cause = if words.is_empty() || fold(name).is_empty() {
        "must have a letter, a digit or a symbol that can be seen".to_owned()
    } else if LEXICON.unled(&words).is_empty()
        || LEXICON.direction(&words).is_some()
        || LEXICON.reference(&words).is_some()
        || say_button().any(|word| word.eq_ignore_ascii_case(&key))
    {
        format!("cannot be {}, which means something else in a sentence", quoted(name))
    } else {
        return Ok(());
    };
    Err(Problem::invalid(format!("`name` {cause}.")))
}
