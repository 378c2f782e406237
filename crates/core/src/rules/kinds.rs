//! The kinds that one process hosts.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::{Kind, Problem, Table, quoted};

/// A set of kinds, built at start and handed down. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Kinds(Arc<[Kind]>);

impl Kinds {
    /// The set of `kinds`, unless one could not be hosted, or a name is taken twice.
    pub fn new(kinds: impl IntoIterator<Item = Kind>) -> Result<Self, String> {
        let (kinds, mut names) = (Arc::<[Kind]>::from_iter(kinds), BTreeSet::new());
        for kind in kinds.iter() {
            let name = kind.name();
            Self::check_name(name)?;
            if !kind.knows(kind.revision) {
                return Err(format!("{name} is at revision 0, but revisions count from 1"));
            }
            if !names.insert(name) {
                return Err(format!("there are two kinds called {}", quoted(name)));
            }
        }
        Ok(Self(kinds))
    }

    /// Checks that a kind may be called `name`.
    pub fn check_name(name: &str) -> Result<(), String> {
        let is_valid = name.len() <= 32
            && name.starts_with(|c: char| c.is_ascii_lowercase())
            && name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-');
        is_valid.then_some(()).ok_or_else(|| {
            let rule = "up to 32 of a-z, 0-9 and -, starting with a letter";
            format!("a kind's name must be {rule}, not {}", quoted(name))
        })
    }

    /// Every kind, in the order that they were given.
    pub fn all(&self) -> &[Kind] {
        &self.0
    }

    /// The kind called `name`.
    pub fn get(&self, name: &str) -> Option<Kind> {
        self.0.iter().find(|kind| kind.name() == name).cloned()
    }

    /// The kind that a request's `kind` names.
    pub fn find(&self, name: &str) -> Result<Kind, Problem> {
        self.get(name).ok_or_else(|| {
            let known = Vec::from_iter(self.0.iter().map(Kind::name)).join(", ");
            Problem::invalid(format!("`kind` cannot be {}. Known: {known}.", quoted(name)))
        })
    }

    /// The tables that any of them keeps rows in, each once.
    pub fn tables(&self) -> Vec<&'static Table> {
        let mut seen = BTreeSet::new();
        let tables = self.0.iter().flat_map(|kind| kind.tables.iter().copied());
        tables.filter(|table| seen.insert(table.name)).collect()
    }
}
