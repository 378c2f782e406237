//! The kinds that one process hosts.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::{
    Cause, FeedEvent, Fight, GameError, Kind, LifecycleEvent, Problem, Scripts, Table, Viewer,
    quoted,
};

/// A set of kinds, built at start and handed down. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Kinds {
    compiled: Arc<[Kind]>,
    scripts: Option<Arc<dyn Scripts>>,
}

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
        Ok(Self { compiled: kinds, scripts: None })
    }

    /// These, and the kinds of `scripts`, which may change.
    #[must_use]
    pub fn with_scripts(self, scripts: Arc<dyn Scripts>) -> Self {
        Self { scripts: Some(scripts), ..self }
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

    /// Every kind that a new game may have: the compiled ones as they were given, and then the scripts.
    pub fn all(&self) -> Vec<Kind> {
        let scripted = self.scripts.iter().flat_map(|scripts| scripts.installed());
        let all = self.compiled.iter().cloned().chain(scripted);
        all.map(|kind| kind.beside(self.scripts.as_ref())).collect()
    }

    /// The kind that a new game called `name` takes.
    pub fn get(&self, name: &str) -> Option<Kind> {
        let compiled = self.compiled.iter().find(|kind| kind.name() == name).cloned();
        let kind = compiled.or_else(|| self.scripts.as_ref()?.current(name))?;
        Some(kind.beside(self.scripts.as_ref()))
    }

    /// The kind to read a stored or logged game with. Its script need not be an installed one.
    pub fn for_reading(&self, name: &str) -> Option<Kind> {
        self.get(name).or_else(|| {
            let may_be_scripted = self.scripts.is_some() && Self::check_name(name).is_ok();
            may_be_scripted.then(|| Kind::unpinned(name).beside(self.scripts.as_ref()))
        })
    }

    /// The kind that a request's `kind` names.
    pub fn find(&self, name: &str) -> Result<Kind, Problem> {
        self.get(name).ok_or_else(|| {
            let known = Vec::from_iter(self.all().iter().map(Kind::name)).join(", ");
            Problem::invalid(format!("`kind` cannot be {}. Known: {known}.", quoted(name)))
        })
    }

    /// Puts `published` in the GM's words, if its rules are at hand and can. It may run a script.
    pub fn tell(&self, published: &mut FeedEvent) -> Result<(), GameError> {
        let FeedEvent { kind, event, version, at, script, line, .. } = published;
        let Some(kind) = self.for_reading(kind) else { return Ok(()) };
        let tell = |kind: &Kind| kind.reveal(event, *version, *at, &Viewer::Gm);
        // A tombstone names no script, and needs none.
        let seen = if LifecycleEvent::is_named(&event.name) {
            tell(&kind)
        } else {
            kind.pinned(*script).and_then(|own| tell(&own))
        };
        match seen {
            Ok(seen) => {
                *line = seen.map(|seen| seen.line.replace("\r\n", " ").replace(is_break, " "))
            }
            Err(error) if error.cause == Cause::Unavailable => return Err(error),
            // One game's trouble must not hold up the events of all the others.
            Err(_) => {}
        }
        Ok(())
    }

    /// The tables that any of them keeps rows in, each once.
    pub fn tables(&self) -> Vec<&'static Table> {
        let mut seen = BTreeSet::new();
        let tables = self.compiled.iter().flat_map(|kind| kind.tables.iter().copied());
        let tables = tables.chain(self.scripts.as_ref().map(|_| Fight::TABLE));
        tables.filter(|table| seen.insert(table.name)).collect()
    }
}

/// CloudEvents allows no control character in an attribute.
fn is_break(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}' | '\u{2029}')
}
