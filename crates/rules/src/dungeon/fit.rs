//! How well typed words fit one name.

use super::gates::Gates;
use super::words::Lexicon;

/// The best comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    /// Fillers too, which tells "Goblin A" from "Goblin".
    Exact,
    Whole,
    /// Some of its words.
    Words,
    /// Some of its words, parted otherwise: "icewand" for the Ice-Wand.
    RunTogether,
    /// Some of its words, of which so many are cut short.
    Starts(usize),
}

pub(super) fn fit(lexicon: Lexicon, typed: &[String], name: &[String]) -> Option<Fit> {
    let (short, full) = (lexicon.keywords(typed), lexicon.keywords(name));
    if short == full {
        let is_exact = lexicon.unled(typed) == lexicon.unled(name);
        return Some(if is_exact { Fit::Exact } else { Fit::Whole });
    }
    if short.is_empty() {
        return None;
    }
    // A number is never the start of another: "goblin 2" is not Goblin 20.
    let starts = |typed: &str, word: &str| {
        if ordinal(typed).is_some() { word == typed } else { word.starts_with(typed) }
    };
    let mut unused = full.iter();
    if !short.iter().all(|typed| unused.any(|word| starts(typed, word))) {
        let is_run = lexicon.0.folds_names() && is_run_of(&short.concat(), name);
        return is_run.then_some(Fit::RunTogether);
    }
    Some(match short.iter().filter(|typed| !full.contains(typed)).count() {
        _ if !lexicon.0.whole_words_first() => Fit::Starts(0),
        0 => Fit::Words,
        cut => Fit::Starts(cut),
    })
}

/// Whether `letters` spell neighbouring words of `name`.
fn is_run_of(letters: &str, name: &[String]) -> bool {
    (0..name.len()).any(|first| {
        let rests = name.iter().skip(first).scan(letters, |rest, word| {
            *rest = rest.strip_prefix(word.as_str())?;
            Some(*rest)
        });
        rests.last() == Some("")
    })
}

pub(super) fn ordinal(word: &str) -> Option<usize> {
    word.parse().ok()
}
