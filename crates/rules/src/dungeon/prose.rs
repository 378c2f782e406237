//! Small pieces of English.

use std::fmt::Display;

/// "the Sword". A name that brings its own article keeps it.
pub(super) fn the(name: &str) -> String {
    with_article("the", name)
}

/// "The Sword", to begin a sentence.
pub(super) fn the_capital(name: &str) -> String {
    with_article("The", name)
}

fn with_article(article: &str, name: &str) -> String {
    let first = name.split_once(' ').map_or("", |(first, _)| first);
    match ["the", "a", "an"].iter().any(|own| first.eq_ignore_ascii_case(own)) {
        true => name.to_owned(),
        false => format!("{article} {name}"),
    }
}

/// "A, B and C", or nothing for an empty list.
pub(super) fn list(items: impl IntoIterator<Item = impl Display>) -> Option<String> {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    Some(match items.split_last()? {
        (only, []) => only.clone(),
        (last, others) => format!("{} and {last}", others.join(", ")),
    })
}

/// "1 turn", "2 turns".
pub(super) fn count(number: i64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
