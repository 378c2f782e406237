//! `add_combatant`.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::{Amount, Dice, Id, Int, Name, Refusal};

use super::bestiary::{BestiaryReading, Monster};
use super::combatant::{Combatant, Initiative, Level, MaxHp, Side, Stats};
use super::event::{Event, emit};
use super::roster::{MAX_COMBATANTS, Roster};
use super::{Decision, names};
use crate::cr::Cr;
use crate::nullable::or_default;

/// A combatant to add, or several alike.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct NewCombatant {
    /// What commands will call it; made up unless given. Give a PC its player's actor. With
    /// `count`, each id is this one with a suffix.
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<Id>,
    /// What people call it. `add_combatant` needs this or `monster`. A name that is in use gets a number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) name: Option<Name>,
    /// A bestiary entry, which gives the name, CR, HP, AC and initiative bonus unless they are given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) monster: Option<Name>,
    /// Written by the server into the log, and never sent: what the bestiary had for `monster`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("readOnly" = true))]
    pub(super) bestiary: Option<BestiaryReading>,
    /// Whether it is a player character.
    #[serde(default, deserialize_with = "or_default")]
    pc: bool,
    /// Its character level. On the party side it adds to the budget.
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<Level>,
    /// Its challenge rating, which gives its XP.
    #[serde(skip_serializing_if = "Option::is_none")]
    cr: Option<Cr>,
    /// Overrides the XP of its CR. It counts for nothing without a CR.
    #[serde(skip_serializing_if = "Option::is_none")]
    xp: Option<Amount>,
    /// Its side. Unless given, a PC counts as `party` and anyone else as `enemy`.
    #[serde(skip_serializing_if = "Option::is_none")]
    side: Option<Side>,
    /// Its hit point maximum, at which it starts.
    #[serde(skip_serializing_if = "Option::is_none")]
    max_hp: Option<MaxHp>,
    /// Its armor class.
    #[serde(skip_serializing_if = "Option::is_none")]
    ac: Option<Amount>,
    /// Its place in the order, highest first.
    #[serde(skip_serializing_if = "Option::is_none")]
    initiative: Option<Initiative>,
    /// Breaks ties of initiative.
    #[serde(skip_serializing_if = "Option::is_none")]
    initiative_bonus: Option<Initiative>,
    /// Whether only the GM knows of it.
    #[serde(default, deserialize_with = "or_default")]
    hidden: bool,
    /// How many to add.
    #[serde(default, deserialize_with = "or_default")]
    count: Int<1, { MAX_COMBATANTS as i64 }>,
}

pub(super) fn add(decision: &mut Decision<'_>, newcomer: &NewCombatant) -> Result<(), Refusal> {
    let group = newcomer.combatants(&decision.state().roster, decision.dice())?;
    for combatant in group {
        emit(decision, Event::CombatantAdded { combatant: combatant.into(), follows: false });
    }
    Ok(())
}

impl NewCombatant {
    /// The combatants that this would add to `roster`, each with its own id and name.
    pub(super) fn combatants(
        &self,
        roster: &Roster,
        dice: &Dice,
    ) -> Result<Vec<Combatant>, Refusal> {
        BestiaryReading::require(self.monster.as_ref(), self.bestiary.as_ref())?;
        let (count, room) = (u32::try_from(self.count.get()).unwrap_or(u32::MAX), roster.room());
        if count as usize > room {
            return Err(Refusal::new(
                "game_full",
                format!(
                    "An encounter holds {MAX_COMBATANTS} combatants: there is room for {room} more, not {count}."
                ),
            ));
        }
        let nameless = || Name::fitted(if self.pc { "PC" } else { "Creature" });
        let name = self
            .name
            .as_ref()
            .or(self.entry().map(|entry| &entry.name))
            .cloned()
            .unwrap_or_else(nameless);
        let ids = self.ids(roster, count, dice)?.into_iter();
        let group: Vec<_> = if self.hidden {
            let named = ids.zip(names::out_of_sight(roster, &name, count));
            let hide = |(id, (name, unnumbered))| Combatant {
                unnumbered: Some(unnumbered),
                ..self.combatant(id, name)
            };
            named.map(hide).collect()
        } else {
            let named = ids.zip(names::in_sight(roster, &name, count)?);
            named.map(|(id, name)| self.combatant(id, name)).collect()
        };
        group.iter().try_for_each(|combatant| roster.numbers().check_room(combatant))?;
        Ok(group)
    }

    fn entry(&self) -> Option<&Monster> {
        self.bestiary.as_ref()?.entry.as_ref()
    }

    fn ids(&self, roster: &Roster, count: u32, dice: &Dice) -> Result<Vec<Id>, Refusal> {
        let ids = match &self.id {
            Some(id) if count == 1 => vec![id.clone()],
            Some(id) if !self.hidden => (1..=count).map(|nth| id.numbered(nth.into())).collect(),
            stem => return Ok(rolled_ids(roster, stem.as_ref(), count, dice)),
        };
        match ids.iter().find(|id| roster.has(id)) {
            Some(id) => Err(Refusal::new("already_exists", format!("The id {id} is taken."))),
            None => Ok(ids),
        }
    }

    fn combatant(&self, id: Id, name: Name) -> Combatant {
        let &Self { pc, level, cr, xp, side, ac, initiative, initiative_bonus, hidden, .. } = self;
        let mut stats = Stats { level, xp, ..Stats::default() };
        if let Some(entry) = self.entry() {
            entry.fill(&mut stats);
        }
        (stats.cr, stats.ac) = (cr.or(stats.cr), ac.or(stats.ac));
        stats.initiative_bonus = initiative_bonus.or(stats.initiative_bonus);
        stats.set_max_hp(self.max_hp.or(stats.max_hp));
        let (conditions, unnumbered) = (Vec::new(), None);
        Combatant {
            id,
            name,
            pc,
            side,
            initiative,
            conditions,
            hidden,
            unnumbered,
            fate: None,
            stats,
        }
    }
}

/// Ids that say nothing. One made from a name or a counter would have to step around hidden
/// combatants, and would still tell a disguised one's first name.
fn rolled_ids(roster: &Roster, stem: Option<&Id>, count: u32, dice: &Dice) -> Vec<Id> {
    /// Without vowels, no id spells a word.
    const LETTERS: &str = "bcdfghjkmnpqrstvwxz";
    let letter = |_| LETTERS.chars().cycle().nth(dice.roll(LETTERS.len() as u32) as usize);
    let stem: String = stem.map_or("", Id::as_str).chars().take(55).collect();
    let mut ids = BTreeSet::new();
    while ids.len() < count as usize {
        let tail: String = (0..8).filter_map(letter).collect();
        let id = Id::slug(&format!("{stem} {tail}"), "combatant");
        if !roster.has(&id) {
            ids.insert(id);
        }
    }
    ids.into_iter().collect()
}
