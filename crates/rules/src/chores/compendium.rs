//! The household's Powers, as they are now and as each running fight first found them.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::{Amount, Id, Name};

use super::effects::Effect;

/// An entry in the Compendium.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Power {
    /// Its id in the Compendium.
    pub(super) id: Id,
    /// What it is called.
    pub(super) name: Name,
    /// Only an in-game Power can be cast in a fight.
    pub(super) scope: Scope,
    /// Its price, before the class discount.
    pub(super) mp: Amount,
    /// The AP at which it unlocks.
    pub(super) ap: Amount,
    /// The effect as the GM wrote it.
    pub(super) battle_effect: Option<Name>,
    /// What it does in a fight, once the scope, the presets and unknown words are allowed for.
    pub(super) effect: Option<Effect>,
}

/// Whether a Power acts in the game or is a privilege in real life.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Scope {
    InGame,
    RealLife,
}

/// How many times the Compendium had been changed.
pub(super) type CompendiumVersion = u64;

/// A fight holds an edition's number and no copy. A replaced or removed Power is kept for just as
/// long as a running fight can see it.
#[derive(Serialize, Deserialize)]
pub(super) struct Compendium {
    latest: CompendiumVersion,
    entries: Vec<Entry>,
    /// How many running fights use each edition.
    readers: BTreeMap<CompendiumVersion, u32>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    power: Power,
    since: CompendiumVersion,
    /// The first edition without it.
    until: Option<CompendiumVersion>,
}

impl Compendium {
    pub(super) fn new(powers: impl IntoIterator<Item = Power>) -> Self {
        let entries = powers.into_iter().map(|power| Entry { power, since: 0, until: None });
        Self { latest: 0, entries: entries.collect(), readers: BTreeMap::new() }
    }

    pub(super) fn current(&self) -> impl Iterator<Item = &Power> {
        self.as_of(None)
    }

    /// The Powers of a borrowed edition, or else of the latest.
    pub(super) fn as_of(&self, edition: Option<CompendiumVersion>) -> impl Iterator<Item = &Power> {
        let edition = edition.unwrap_or(self.latest);
        self.entries
            .iter()
            .filter(move |entry| (entry.since..entry.until.unwrap_or(u64::MAX)).contains(&edition))
            .map(|entry| &entry.power)
    }

    /// Adds `power`, in the place of the one with its id or else at the end.
    pub(super) fn save(&mut self, power: Power) {
        let place = self.retire(&power.id).unwrap_or(self.entries.len());
        self.entries.insert(place, Entry { power, since: self.latest, until: None });
        self.forget_unread();
    }

    /// Says whether there was such a Power.
    pub(super) fn remove(&mut self, id: &Id) -> bool {
        let found = self.retire(id).is_some();
        self.forget_unread();
        found
    }

    /// Keeps the latest edition readable until it is [given back](Self::give_back).
    pub(super) fn borrow_latest(&mut self) -> CompendiumVersion {
        *self.readers.entry(self.latest).or_default() += 1;
        self.latest
    }

    pub(super) fn give_back(&mut self, edition: CompendiumVersion) {
        if let Some(readers @ 2..) = self.readers.remove(&edition) {
            self.readers.insert(edition, readers - 1);
        } else {
            self.forget_unread();
        }
    }

    /// Opens a new edition without the Power `id`, and says where that stood.
    fn retire(&mut self, id: &Id) -> Option<usize> {
        self.latest += 1;
        let mut entries = self.entries.iter_mut().enumerate();
        let (place, entry) = entries.find(|(_, e)| e.until.is_none() && e.power.id == *id)?;
        entry.until = Some(self.latest);
        Some(place)
    }

    fn forget_unread(&mut self) {
        let read = |since, until| self.readers.range(since..until).next().is_some();
        self.entries.retain(|entry| entry.until.is_none_or(|until| read(entry.since, until)));
    }
}
