//! The stat blocks that a game keeps, and what `monster` finds.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use skald_core::{FoldError, Name, Refusal};

use super::Decision;
use super::bestiary::{self, BestiaryReading};
use super::event::{Event, emit};
use super::stat_block::StatBlock;
use super::terms::{name_key, same_name};

/// The most stat blocks that a game keeps.
const MAX_MONSTERS: usize = 200;

/// The saved stat blocks, by the key of their names.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Monsters(BTreeMap<String, StatBlock>);

impl Monsters {
    pub(super) fn all(&self) -> impl Iterator<Item = &StatBlock> {
        self.0.values()
    }

    fn get(&self, name: &str) -> Option<&StatBlock> {
        self.0.get(&name_key(name))
    }

    fn has_room_for(&self, name: &str) -> bool {
        self.0.len() < MAX_MONSTERS || self.get(name).is_some()
    }

    /// Keeps `block`, and gives the one that it replaces.
    pub(super) fn save(&mut self, block: StatBlock) -> Result<Option<StatBlock>, FoldError> {
        if !self.has_room_for(&block.name) {
            return Err(FoldError::new("the game has too many monsters"));
        }
        Ok(self.0.insert(name_key(&block.name), block))
    }

    /// Puts back what `name` stood for, which may be nothing, and gives what it held.
    pub(super) fn restore(&mut self, name: &str, block: Option<StatBlock>) -> Option<StatBlock> {
        match block {
            Some(block) => self.0.insert(name_key(name), block),
            None => self.0.remove(&name_key(name)),
        }
    }

    /// What a command's `monster` stands for: a saved block before the bestiary's, and a name of
    /// today before a former one.
    pub(super) fn find(
        &self,
        monster: Option<&Name>,
        reading: Option<&BestiaryReading>,
    ) -> Result<Option<StatBlock>, Refusal> {
        let Some(typed) = monster else { return Ok(None) };
        let entry = reading.and_then(|reading| reading.entry.as_ref());
        let by_former_name = || {
            let is_current = entry.is_some_and(|entry| same_name(&entry.name, typed));
            let had_it = |block: &&StatBlock| block.formerly.iter().any(|it| same_name(it, typed));
            self.all().filter(|_| !is_current).find(had_it)
        };
        let saved = self.get(typed).or_else(by_former_name).or_else(|| self.get(&entry?.name));
        match saved.cloned().or_else(|| entry.map(StatBlock::from)) {
            Some(block) => Ok(Some(block)),
            None => Err(self.unknown(typed, reading)),
        }
    }

    fn unknown(&self, typed: &Name, reading: Option<&BestiaryReading>) -> Refusal {
        let mut names: Vec<Name> = reading.iter().flat_map(|read| read.nearest.clone()).collect();
        if !self.0.is_empty() {
            names.retain(|name| self.get(name).is_none());
            let saved = self.all().map(|block| &block.name);
            names = bestiary::nearest(typed, saved.chain(&names));
        }
        let nearest: Vec<_> = names.iter().map(Name::as_str).collect();
        let detail = format!("The bestiary has no \"{typed}\". Nearest: {}.", nearest.join(", "));
        Refusal::new("no_such_monster", detail).with("nearest", nearest)
    }
}

pub(super) fn save(decision: &mut Decision<'_>, block: &StatBlock) -> Result<(), Refusal> {
    let monsters = &decision.state().monsters;
    if !monsters.has_room_for(&block.name) {
        let detail = format!("A game keeps at most {MAX_MONSTERS} monsters.");
        return Err(Refusal::new("game_full", detail));
    }
    if monsters.get(&block.name) != Some(block) {
        emit(decision, Event::MonsterSaved { monster: Box::new(block.clone()) });
    }
    Ok(())
}
