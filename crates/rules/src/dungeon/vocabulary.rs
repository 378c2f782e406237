//! The words of the game.

use skald_core::Revision;

use super::direction::Direction;
use super::gates::Gates;
use super::words::Lexicon;

/// The verbs that the Say button offers.
pub(super) const VERBS: [&str; 14] = [
    "move",
    "look",
    "equip",
    "stash",
    "drop",
    "attack",
    "defend",
    "use",
    "open",
    "close",
    "loot",
    "say",
    "inventory",
    "help",
];

const ALIASES: [(&str, &str); 18] = [
    ("go", "move"),
    ("walk", "move"),
    ("l", "look"),
    ("x", "look"),
    ("examine", "look"),
    ("i", "inventory"),
    ("inv", "inventory"),
    ("get", "stash"),
    ("take", "stash"),
    ("pick", "stash"),
    ("wield", "equip"),
    ("wear", "equip"),
    ("kill", "attack"),
    ("hit", "attack"),
    ("k", "attack"),
    ("drink", "use"),
    ("quaff", "use"),
    ("zap", "use"),
];

const EVERYDAY_VERBS: [(&str, &str); 10] = [
    ("whisper", "whisper"),
    ("tell", "whisper"),
    ("talk", "talk"),
    ("speak", "talk"),
    ("give", "give"),
    ("unequip", "unequip"),
    ("remove", "unequip"),
    ("put", "put"),
    ("again", "again"),
    ("g", "again"),
];

const SMALL_TALK: &str = "hello goodbye yes no please thanks sorry I you we me it the is not and \
    have need give take go come follow wait run where what who here there friend danger door";

/// The verb that `typed` stands for, if it is not among the [`VERBS`].
pub(super) fn alias(revision: Revision, typed: &str) -> Option<&'static str> {
    let everyday = EVERYDAY_VERBS.iter().filter(|_| revision.has_everyday_phrases());
    ALIASES.iter().chain(everyday).find(|(alias, _)| *alias == typed).map(|(_, verb)| *verb)
}

/// What an unknown verb may be a slip for. A short word is near too many others: "east" is one
/// letter from "eat" and "cast".
pub(super) fn hints<'a>() -> impl Iterator<Item = &'a str> {
    let aliases = ALIASES.into_iter().chain(EVERYDAY_VERBS).map(|(alias, _)| alias);
    let ways = Direction::ALL.map(Direction::as_str).into_iter().filter(|way| way.len() > 4);
    VERBS.into_iter().chain(aliases.filter(|alias| alias.len() > 3)).chain(ways)
}

/// What the Say button offers wherever one stands.
pub(super) fn say_button<'a>() -> impl Iterator<Item = &'a str> {
    SMALL_TALK.split(' ').chain(VERBS).chain(Direction::ALL.map(Direction::as_str))
}

/// Whether each of `words` is a filler, a direction, a reference or a word of the Say button.
pub(super) fn are_game_words(lexicon: Lexicon, words: &[String]) -> bool {
    words.iter().all(|word| {
        lexicon.is_filler(word)
            || Direction::named(word).is_some()
            || lexicon.reference(std::slice::from_ref(word)).is_some()
            || say_button().any(|offered| offered.eq_ignore_ascii_case(word))
    })
}
