//! `add_combatant`.

use std::collections::BTreeSet;
use std::ops::Not;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::input::figure;
use skald_core::{Amount, Dice, Id, Int, Name, Problem, Refusal};

use super::bestiary::BestiaryReading;
use super::combatant::{Combatant, Level, MaxHp, Side, Signed, Stats};
use super::event::{Event, emit};
use super::gates::first_used;
use super::initiative::Initiative;
use super::monsters::Monsters;
use super::roster::{MAX_COMBATANTS, Roster};
use super::stat_block::{Attack, DamageTypes, MAX_ATTACKS, Saves, StatBlock, check_attacks};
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
    /// A saved monster or a bestiary entry, whose stat block fills in what is not given.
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
    #[serde(default, deserialize_with = "figure", skip_serializing_if = "Option::is_none")]
    xp: Option<Amount>,
    /// Its side. Unless given, a PC counts as `party` and anyone else as `enemy`.
    #[serde(skip_serializing_if = "Option::is_none")]
    side: Option<Side>,
    /// Its hit point maximum, at which it starts.
    #[serde(default, deserialize_with = "figure", skip_serializing_if = "Option::is_none")]
    max_hp: Option<MaxHp>,
    /// Its armor class.
    #[serde(default, deserialize_with = "figure", skip_serializing_if = "Option::is_none")]
    ac: Option<Amount>,
    /// Its place in the order, highest first, with up to two decimals.
    #[serde(skip_serializing_if = "Option::is_none")]
    initiative: Option<Initiative>,
    /// Breaks ties of initiative.
    #[serde(default, deserialize_with = "figure", skip_serializing_if = "Option::is_none")]
    initiative_bonus: Option<Signed>,
    /// Whether only the GM knows of it.
    #[serde(default, deserialize_with = "or_default")]
    hidden: bool,
    /// How many to add.
    #[serde(default, deserialize_with = "or_default")]
    count: Int<1, { MAX_COMBATANTS as i64 }>,
    /// Each copy of `monster` rolls its hit dice, for at least 1, unless `max_hp` is given.
    #[serde(default, deserialize_with = "or_default", skip_serializing_if = "Not::not")]
    hp_roll: bool,
    /// Its attacks.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = MAX_ATTACKS))]
    attacks: Option<Vec<Attack>>,
    /// What it adds to each saving throw.
    #[serde(skip_serializing_if = "Option::is_none")]
    saves: Option<Saves>,
    /// The types of damage that it takes half of.
    #[serde(skip_serializing_if = "Option::is_none")]
    resistances: Option<DamageTypes>,
    /// The types that it takes none of.
    #[serde(skip_serializing_if = "Option::is_none")]
    immunities: Option<DamageTypes>,
    /// The types that it takes twice.
    #[serde(skip_serializing_if = "Option::is_none")]
    vulnerabilities: Option<DamageTypes>,
}

pub(super) fn add(decision: &mut Decision<'_>, newcomer: &NewCombatant) -> Result<(), Refusal> {
    let state = decision.state();
    let group = newcomer.combatants(&state.roster, &state.monsters, decision.dice())?;
    for combatant in group {
        emit(
            decision,
            Event::CombatantAdded { combatant: Box::new(combatant.into()), follows: false },
        );
    }
    Ok(())
}

impl NewCombatant {
    /// Judges what its fields' types cannot.
    pub(super) fn check(&self) -> Result<(), Problem> {
        if self.hp_roll && self.monster.is_none() {
            return Err(Problem::invalid("`hp_roll` needs a `monster`, whose hit dice it rolls."));
        }
        check_attacks(self.attacks.as_deref().unwrap_or_default())
    }

    pub(super) fn addition(&self) -> Option<&'static str> {
        first_used([
            (
                "A fraction of `initiative`",
                self.initiative.and_then(Initiative::fraction).is_some(),
            ),
            ("A whole stat block", self.bestiary.as_ref().is_some_and(BestiaryReading::is_whole)),
            ("`attacks`", self.attacks.is_some()),
            ("`saves`", self.saves.is_some()),
            ("`resistances`", self.resistances.is_some()),
            ("`immunities`", self.immunities.is_some()),
            ("`vulnerabilities`", self.vulnerabilities.is_some()),
            ("`hp_roll`", self.hp_roll),
        ])
    }

    /// The combatants that this would add to `roster`, each with its own id and name.
    pub(super) fn combatants(
        &self,
        roster: &Roster,
        monsters: &Monsters,
        dice: &Dice,
    ) -> Result<Vec<Combatant>, Refusal> {
        let block = monsters.find(self.monster.as_ref(), self.bestiary.as_ref())?;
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
            .or(block.as_ref().map(|block| &block.name))
            .cloned()
            .unwrap_or_else(nameless);
        let ids = self.ids(roster, count, dice)?.into_iter();
        let group: Vec<_> = if self.hidden {
            let named = ids.zip(names::out_of_sight(roster, &name, count));
            let hide = |(id, (name, unnumbered))| Combatant {
                unnumbered: Some(unnumbered),
                ..self.combatant(id, name, block.as_ref(), dice)
            };
            named.map(hide).collect()
        } else {
            let named = ids.zip(names::in_sight(roster, &name, count)?);
            named.map(|(id, name)| self.combatant(id, name, block.as_ref(), dice)).collect()
        };
        group.iter().try_for_each(|combatant| roster.numbers().check_room(combatant))?;
        Ok(group)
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

    fn combatant(&self, id: Id, name: Name, block: Option<&StatBlock>, dice: &Dice) -> Combatant {
        let &Self { pc, level, cr, xp, side, ac, initiative, initiative_bonus, hidden, .. } = self;
        let mut stats = Stats { level, ..Stats::default() };
        if let Some(block) = block {
            block.fill(&mut stats);
        }
        (stats.cr, stats.xp, stats.ac) = (cr.or(stats.cr), xp.or(stats.xp), ac.or(stats.ac));
        stats.initiative_bonus = initiative_bonus.or(stats.initiative_bonus);
        let hit_dice = block.and_then(|block| block.hit_dice).filter(|_| self.hp_roll);
        let rolled = || hit_dice.map(|hit_dice| MaxHp::clamped(hit_dice.roll(dice)));
        stats.set_max_hp(self.max_hp.or_else(rolled).or(stats.max_hp));
        stats.attacks = self.attacks.clone().unwrap_or(stats.attacks);
        stats.saves = self.saves.clone().unwrap_or(stats.saves);
        stats.resistances = self.resistances.clone().unwrap_or(stats.resistances);
        stats.immunities = self.immunities.clone().unwrap_or(stats.immunities);
        stats.vulnerabilities = self.vulnerabilities.clone().unwrap_or(stats.vulnerabilities);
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
