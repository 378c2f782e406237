//! Powers: the presets, the GM's changes to them, and which of them a hero may cast.

use schemars::JsonSchema;
use serde::Serialize;
use skald_core::{Amount, Id, Name, Refusal, Timestamp, quoted};

use super::casting::{self, Lock, Spell};
use super::command::SavePower;
use super::compendium::{Compendium, Power, Scope};
use super::effects::{Effect, EffectSource, EffectSourceKind};
use super::event::Event;
use super::household::{Hero, Household};
use super::limits::POWERS;
use super::{Ruling, names};

/// Name, effect, MP and AP.
const PRESETS: [(&str, Option<Effect>, i64, i64); 9] = [
    ("Haste", Some(Effect::Kindle), 10, 20),
    ("Slow", Some(Effect::Frost), 5, 10),
    ("Stop", Some(Effect::TimeStop), 25, 40),
    ("Rewind", Some(Effect::Recall), 40, 60),
    ("Debug", Some(Effect::Weaken), 15, 20),
    ("Overclock", Some(Effect::Stun), 30, 50),
    ("System Restore", Some(Effect::Heal), 50, 80),
    ("Quick Save", None, 5, 10),
    ("Quantum Computing", None, 45, 70),
];

/// The Powers that a Compendium starts with.
pub(super) fn presets() -> Vec<SavePower> {
    let entry = |(name, _, mp, ap)| SavePower {
        id: Id::slug(name, "power"),
        name: Name::fitted(name),
        scope: Scope::InGame,
        mp: Amount::clamped(mp),
        ap: Some(Amount::clamped(ap)),
        battle_effect: None,
    };
    PRESETS.map(entry).into()
}

impl SavePower {
    fn effect(&self) -> Option<Effect> {
        match (self.scope, &self.battle_effect) {
            (Scope::RealLife, _) => None,
            (Scope::InGame, Some(word)) => Effect::ALL.into_iter().find(|e| e.id() == &**word),
            (Scope::InGame, None) => PRESETS.iter().find(|(n, ..)| names::same(n, &self.name))?.1,
        }
    }

    /// This entry with nothing left to a default or to the presets.
    pub(super) fn pinned(self) -> Self {
        let word = Name::fitted(self.effect().map_or("none", Effect::id));
        let battle_effect = self.battle_effect.or(Some(word));
        Self { ap: Some(self.ap.unwrap_or_default()), battle_effect, ..self }
    }

    pub(super) fn power(&self) -> Power {
        Power {
            id: self.id.clone(),
            name: self.name.clone(),
            scope: self.scope,
            mp: self.mp,
            ap: self.ap.unwrap_or_default(),
            battle_effect: self.battle_effect.clone(),
            effect: self.effect(),
        }
    }
}

pub(super) fn save(compendium: &Compendium, entry: &SavePower) -> Ruling {
    let others = compendium.current().filter(|power| power.id != entry.id).count();
    POWERS.fit("The Compendium", others + 1)?;
    Ok(vec![Event::PowerSaved(entry.power())])
}

pub(super) fn remove(compendium: &Compendium, typed: &Name) -> Ruling {
    let power = find(compendium.current(), typed, |_| true).ok_or_else(|| unknown(typed))?;
    Ok(vec![Event::PowerRemoved { id: power.id.clone(), name: power.name.clone() }])
}

/// The id that a GM means by `typed`. It may be that of a Power that is yet to be saved.
pub(super) fn id_to_unlock(compendium: &Compendium, typed: &Name) -> Result<Id, Refusal> {
    match find(compendium.current(), typed, |power| power.effect.is_some()) {
        Some(power) => Ok(power.id.clone()),
        None => names::key(typed).parse().map_err(|_| unknown(typed)),
    }
}

fn unknown(typed: &str) -> Refusal {
    Refusal::new("no_such_power", format!("The Compendium has no Power {}.", quoted(typed)))
}

/// The Power with exactly this id. Failing that, names are not unique, so a `preferred` match
/// goes before the others, and a name before an id in another letter case.
fn find<'a>(
    powers: impl Iterator<Item = &'a Power>,
    typed: &str,
    preferred: impl Fn(&Power) -> bool,
) -> Option<&'a Power> {
    let named = |power: &Power| names::same(&power.name, typed);
    powers
        .filter(|power| named(power) || names::same(power.id.as_str(), typed))
        .min_by_key(|power| (power.id.as_str() != typed, !preferred(power), !named(power)))
}

fn known_to<'a>(home: &'a Household, hero: &Hero) -> impl Iterator<Item = &'a Power> + use<'a> {
    home.compendium.as_of(hero.running_fight().map(|fight| fight.edition))
}

fn as_spell(home: &Household, hero: &Hero, power: &Power) -> Option<Spell> {
    let unlocked = hero.sheet.ap >= power.ap || hero.sheet.powers.contains(&power.id);
    Some(Spell {
        effect: power.effect?,
        source: EffectSource { kind: EffectSourceKind::Power, name: power.name.clone() },
        bill: home.bill(hero, power.mp),
        lock: (!unlocked).then_some(Lock::Ap(power.ap)),
    })
}

/// What casting `typed` would be for `hero`, if it does anything in a fight.
pub(super) fn spell(home: &Household, hero: &Hero, typed: &str) -> Option<Spell> {
    let on_sheet = |power: &Power| as_spell(home, hero, power).is_some_and(|s| s.lock.is_none());
    as_spell(home, hero, find(known_to(home, hero), typed, on_sheet)?)
}

/// A Power that the hero has unlocked and that has an effect in a fight.
#[derive(Serialize, JsonSchema)]
pub(super) struct PowerCard {
    /// What `cast_power` takes.
    id: Id,
    /// What it is called.
    name: Name,
    /// The bill, after the class discount.
    mp: Amount,
    /// The effect's label.
    effect: &'static str,
    /// The `detail` that casting it would be refused with, or null.
    reason: Option<String>,
}

pub(super) fn cards(home: &Household, hero: &Hero, now: Timestamp) -> Vec<PowerCard> {
    let card = |power: &Power| {
        let spell = as_spell(home, hero, power).filter(|spell| spell.lock.is_none())?;
        Some(PowerCard {
            id: power.id.clone(),
            name: power.name.clone(),
            mp: spell.bill,
            effect: spell.effect.label(),
            reason: casting::reason(hero, now, Some(spell)),
        })
    };
    known_to(home, hero).filter_map(card).collect()
}
