//! `attack`: a d20 against an armor class, and the damage of a hit.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::{Amount, Dice, Id, Name, Refusal};

use super::Decision;
use super::combatant::{Combatant, Signed};
use super::damage::{Blow, Defence};
use super::event::{Event, emit};
use super::figures::{AttackRoll, D20};
use super::stat_block::{Attack, DamagePart};
use super::terms::{DamageType, same_name};
use crate::nullable::or_default;

/// An attack to make.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct AttackCommand {
    /// The id of the attacker.
    combatant: Id,
    /// The id of its target.
    target: Id,
    /// The name of one of the attacker's `attacks`, in any case.
    attack: Name,
    /// Rolls two d20s and takes the higher. It cancels `disadvantage`.
    #[serde(default, deserialize_with = "or_default")]
    advantage: bool,
    /// Rolls two d20s and takes the lower. It cancels `advantage`.
    #[serde(default, deserialize_with = "or_default")]
    disadvantage: bool,
    /// The d20 that counts, if it was rolled at the table.
    #[serde(skip_serializing_if = "Option::is_none")]
    roll: Option<D20>,
}

impl AttackCommand {
    /// The d20 that counts, of as many as it takes from `d20`.
    fn counted(&self, mut d20: impl FnMut() -> D20) -> D20 {
        self.roll.unwrap_or_else(|| match (self.advantage, self.disadvantage) {
            (true, false) => d20().max(d20()),
            (false, true) => d20().min(d20()),
            _ => d20(),
        })
    }
}

pub(super) fn attack(decision: &mut Decision<'_>, command: &AttackCommand) -> Result<(), Refusal> {
    let (roster, sender, dice) = (&decision.state().roster, decision.sender(), decision.dice());
    let attacker = roster.find(&command.combatant, sender)?;
    let target = roster.find(&command.target, sender)?.clone();
    let attack = find(attacker, &command.attack)?;
    let ac = target.stats.ac.ok_or_else(|| {
        Refusal::new("no_ac", format!("{} has no armor class. Give it an `ac`.", target.name))
    })?;

    let roll = command.counted(|| D20::clamped(dice.roll(20).into()));
    let (total, critical) = (attack.bonus.plus(roll.get()), roll.get() == 20);
    let hit = hits(roll, total, ac);
    let by_type = if hit { roll_damage(attack, critical, dice) } else { BTreeMap::new() };
    let attacked = Event::Attacked {
        who: attacker.into(),
        target: Box::new((&target).into()),
        hit,
        critical,
        rolled: Some(AttackRoll { attack: attack.name.clone(), roll, total }),
    };
    emit(decision, attacked);
    if !by_type.is_empty() {
        let taken =
            by_type.iter().map(|(it, amount)| Defence::of(&target.stats, *it).taken(*amount));
        let damage = taken.sum();
        let mut blow = Blow::new(decision, by_type.values().sum(), critical);
        blow.land(decision, target, damage);
        blow.finish(decision);
    }
    Ok(())
}

fn hits(roll: D20, total: Signed, ac: Amount) -> bool {
    roll.get() == 20 || (roll.get() > 1 && total.get() >= ac.get())
}

fn find<'a>(attacker: &'a Combatant, typed: &Name) -> Result<&'a Attack, Refusal> {
    let attacks = &attacker.stats.attacks;
    attacks.iter().find(|attack| same_name(&attack.name, typed)).ok_or_else(|| {
        let names: Vec<_> = attacks.iter().map(|attack| attack.name.as_str()).collect();
        let known = if names.is_empty() { "none".into() } else { names.join(", ") };
        let detail = format!("{} has no attack \"{typed}\". It has: {known}.", attacker.name);
        Refusal::new("no_such_attack", detail).with("attacks", names)
    })
}

/// Parts of one type are added up first, so that a resistance rounds down once.
fn roll_damage(attack: &Attack, critical: bool, dice: &Dice) -> BTreeMap<Option<DamageType>, i64> {
    let mut by_type = BTreeMap::new();
    for DamagePart { dice: roll, damage_type } in &attack.damage {
        let roll = if critical { roll.critical() } else { *roll };
        *by_type.entry(*damage_type).or_default() += roll.roll(dice);
    }
    by_type
}

#[cfg(test)]
mod tests {
    use serde_json::json;
    use skald_core::input;

    use super::*;

    /// How many of the 400 pairs of d20s hit AC 15 at +5.
    fn hitting_pairs(advantage: bool, disadvantage: bool) -> usize {
        let command = json!({
            "combatant": "a", "target": "b", "attack": "c",
            "advantage": advantage, "disadvantage": disadvantage,
        });
        let command: AttackCommand = input::typed(&command, "").unwrap();
        let pairs = (1..=20).flat_map(|first| (1..=20).map(move |second| [first, second]));
        let hitting = pairs.filter(|pair| {
            let mut faces = pair.iter();
            let roll = command.counted(|| D20::clamped(*faces.next().unwrap()));
            hits(roll, Signed::clamped(roll.get() + 5), Amount::clamped(15))
        });
        hitting.count()
    }

    #[test]
    fn plus_5_hits_ac_15_55_percent_of_the_time_and_79_75_with_advantage() {
        let modes = [(false, false), (true, false), (false, true), (true, true)];
        let in_10_000 = modes.map(|(up, down)| hitting_pairs(up, down) * 25);
        assert_eq!(in_10_000, [5500, 7975, 3025, 5500]);
    }
}
