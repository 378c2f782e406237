//! Names as people type them: in any letter case, with or without accents, apostrophes and hyphens.

use std::collections::{BTreeMap, BTreeSet};

use skald_core::{Name, Problem, Revision, quoted};

use super::gates::Gates;
use crate::folding::fold;

/// `name` in lower case, with plain apostrophes.
pub(super) fn caseless(name: &str) -> String {
    // Going through upper case makes `ß` meet `SS`, and both Greek sigmas each other.
    let lower = name.trim().chars().flat_map(char::to_uppercase).flat_map(char::to_lowercase);
    lower.map(|c| if matches!(c, '\u{2018}' | '\u{2019}' | '\u{2bc}') { '\'' } else { c }).collect()
}

/// What every spelling of `name` has in common.
pub(super) fn key(name: &str, revision: Revision) -> String {
    let caseless = caseless(name);
    if !revision.names_match_loosely() {
        return caseless;
    }
    // A hyphen that is left out may leave a space or none: "anti venom", "antivenom".
    let loose = fold(&caseless).replace(' ', "");
    if loose.is_empty() { caseless } else { loose }
}

/// A test for the spellings of `name`.
pub(super) fn matcher(name: &str, revision: Revision) -> impl Fn(&str) -> bool + use<> {
    let wanted = key(name, revision);
    move |other| key(other, revision) == wanted
}

/// A 400 if two of the names in `field` have one `key`.
pub(super) fn admit_distinct<'a>(
    field: &str,
    names: impl IntoIterator<Item = &'a str>,
    key: impl Fn(&str) -> String,
) -> Result<(), Problem> {
    let mut seen = BTreeSet::new();
    match names.into_iter().find(|name| !seen.insert(key(name))) {
        Some(name) => Err(Problem::invalid(format!("`{field}` has {} twice.", quoted(name)))),
        None => Ok(()),
    }
}

/// Gives each name the spelling that it first had. Events hold that spelling, so that applying
/// one compares names exactly and never depends on a release's Unicode tables.
pub(super) struct Spellings {
    by_key: BTreeMap<String, Name>,
    revision: Revision,
}

impl Spellings {
    pub(super) fn new<'a>(known: impl IntoIterator<Item = &'a str>, revision: Revision) -> Self {
        let mut by_key = BTreeMap::new();
        for name in known {
            by_key.entry(key(name, revision)).or_insert_with(|| Name::fitted(name));
        }
        Self { by_key, revision }
    }

    pub(super) fn spell(&mut self, name: &Name) -> Name {
        self.by_key.entry(key(name, self.revision)).or_insert_with(|| name.clone()).clone()
    }
}
