//! Names as people type them: in any letter case, and with any apostrophe.

use std::collections::{BTreeMap, BTreeSet};

use skald_core::{Name, Problem, quoted};

fn folded(name: &str) -> impl Iterator<Item = char> {
    // Going through upper case makes `ß` meet `SS`, and both Greek sigmas each other.
    let lower = name.trim().chars().flat_map(char::to_uppercase).flat_map(char::to_lowercase);
    lower.map(|c| if matches!(c, '\u{2018}' | '\u{2019}' | '\u{2bc}') { '\'' } else { c })
}

/// What every spelling of `name` has in common.
pub(super) fn key(name: &str) -> String {
    folded(name).collect()
}

pub(super) fn same(one: &str, other: &str) -> bool {
    folded(one).eq(folded(other))
}

/// A 400 if the list in `field` has a name twice.
pub(super) fn admit_distinct<'a>(
    field: &str,
    names: impl IntoIterator<Item = &'a str>,
) -> Result<(), Problem> {
    let mut seen = BTreeSet::new();
    match names.into_iter().find(|name| !seen.insert(key(name))) {
        Some(name) => Err(Problem::invalid(format!("`{field}` has {} twice.", quoted(name)))),
        None => Ok(()),
    }
}

/// Gives each name the spelling that it first had. Events hold that spelling, so that applying
/// one compares names exactly and never depends on a release's Unicode tables.
pub(super) struct Spellings(BTreeMap<String, Name>);

impl Spellings {
    pub(super) fn new<'a>(known: impl IntoIterator<Item = &'a str>) -> Self {
        Self(known.into_iter().map(|name| (key(name), Name::fitted(name))).collect())
    }

    pub(super) fn spell(&mut self, name: &Name) -> Name {
        self.0.entry(key(name)).or_insert_with(|| name.clone()).clone()
    }
}
