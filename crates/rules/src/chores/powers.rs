//! Powers: the presets, the GM's changes to them, and which of them a hero may cast.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;
use skald_core::{Amount, Id, Name, Refusal, Revision, Timestamp, quoted};

use super::casting::{self, Lock, Spell};
use super::command::SavePower;
use super::compendium::{Compendium, Power, Scope};
use super::effects::{Effect, EffectSource, EffectSourceKind};
use super::event::Event;
use super::gates::{Gates, NEWEST};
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
    fn effect(&self, revision: Revision) -> Option<Effect> {
        match (self.scope, &self.battle_effect) {
            (Scope::RealLife, _) => None,
            (Scope::InGame, Some(word)) => Effect::ALL.into_iter().find(|e| e.id() == &**word),
            (Scope::InGame, None) => {
                let is_namesake = names::matcher(&self.name, revision);
                PRESETS.iter().find(|(name, ..)| is_namesake(name))?.1
            }
        }
    }

    /// This entry with nothing left to a default or to the presets.
    pub(super) fn pinned(self) -> Self {
        let word = Name::fitted(self.effect(NEWEST).map_or("none", Effect::id));
        let battle_effect = self.battle_effect.or(Some(word));
        Self { ap: Some(self.ap.unwrap_or_default()), battle_effect, ..self }
    }

    pub(super) fn power(&self, revision: Revision) -> Power {
        Power {
            id: self.id.clone(),
            name: self.name.clone(),
            scope: self.scope,
            mp: self.mp,
            ap: self.ap.unwrap_or_default(),
            battle_effect: self.battle_effect.clone(),
            effect: self.effect(revision),
        }
    }
}

pub(super) fn save(compendium: &Compendium, entry: &SavePower, revision: Revision) -> Ruling {
    let others = compendium.current().filter(|power| power.id != entry.id).count();
    POWERS.fit("The Compendium", others + 1)?;
    Ok(vec![Event::PowerSaved(entry.power(revision))])
}

pub(super) fn remove(home: &Household, typed: &Name, revision: Revision) -> Ruling {
    let index = PowerIndex::new(home.compendium.current(), revision);
    let Power { id, name, .. } = index.find(typed, |_| true).ok_or_else(|| unknown(typed))?;
    let sheets = home.heroes.iter().map(|hero| &hero.sheet);
    let losers =
        sheets.filter(|sheet| revision.removal_revokes_grants() && sheet.powers.contains(id));
    let taken_from = losers.map(|sheet| sheet.actor.clone()).collect();
    Ok(vec![Event::PowerRemoved { id: id.clone(), name: name.clone(), taken_from }])
}

fn unknown(typed: &str) -> Refusal {
    Refusal::new("no_such_power", format!("The Compendium has no Power {}.", quoted(typed)))
}

/// Powers by what people may type for them.
pub(super) struct PowerIndex<'a> {
    by_key: BTreeMap<String, Vec<Alias<'a>>>,
    revision: Revision,
}

/// A Power under its name, or under its id.
struct Alias<'a> {
    power: &'a Power,
    caseless: String,
    is_id: bool,
}

impl<'a> PowerIndex<'a> {
    pub(super) fn new(powers: impl Iterator<Item = &'a Power>, revision: Revision) -> Self {
        let mut by_key = BTreeMap::<_, Vec<_>>::new();
        for power in powers {
            for (text, is_id) in [(power.name.as_str(), false), (power.id.as_str(), true)] {
                let alias = Alias { power, caseless: names::caseless(text), is_id };
                by_key.entry(names::key(text, revision)).or_default().push(alias);
            }
        }
        Self { by_key, revision }
    }

    /// The Power with exactly this id. Failing that, names are not unique, so a match but for
    /// letter case goes before a looser one, then a `preferred` match, then a name before an id.
    pub(super) fn find(
        &self,
        typed: &str,
        preferred: impl Fn(&Power) -> bool,
    ) -> Option<&'a Power> {
        let caseless = names::caseless(typed);
        let aliases = self.by_key.get(&names::key(typed, self.revision))?;
        let rank = |alias: &&Alias<'_>| {
            let power = alias.power;
            (power.id.as_str() != typed, alias.caseless != caseless, !preferred(power), alias.is_id)
        };
        aliases.iter().min_by_key(rank).map(|alias| alias.power)
    }

    /// The id that a GM means by `typed`. It may be that of a Power that is yet to be saved.
    pub(super) fn id(
        &self,
        typed: &str,
        preferred: impl Fn(&Power) -> bool,
    ) -> Result<Id, Refusal> {
        match self.find(typed, preferred) {
            Some(power) => Ok(power.id.clone()),
            None => names::caseless(typed).parse().map_err(|_| unknown(typed)),
        }
    }
}

fn known_to<'a>(home: &'a Household, hero: &Hero) -> impl Iterator<Item = &'a Power> + use<'a> {
    home.compendium.as_of(hero.running_fight().map(|fight| fight.edition))
}

pub(super) fn lock(hero: &Hero, power: &Power) -> Option<Lock> {
    (hero.sheet.ap < power.ap && !hero.was_granted(&power.id)).then_some(Lock::Ap(power.ap))
}

fn as_spell(home: &Household, hero: &Hero, power: &Power, revision: Revision) -> Option<Spell> {
    Some(Spell {
        effect: power.effect?,
        source: EffectSource { kind: EffectSourceKind::Power, name: power.name.clone() },
        bill: home.bill(hero, power.mp, revision),
        lock: lock(hero, power),
    })
}

/// What casting `typed` would be for `hero`, if it does anything in a fight.
pub(super) fn spell(
    home: &Household,
    hero: &Hero,
    typed: &str,
    revision: Revision,
) -> Option<Spell> {
    let on_sheet = |power: &Power| power.effect.is_some() && lock(hero, power).is_none();
    let power = PowerIndex::new(known_to(home, hero), revision).find(typed, on_sheet)?;
    as_spell(home, hero, power, revision)
}

/// A Power that the hero has unlocked, to cast in a fight or to redeem outside one.
#[derive(Serialize, JsonSchema)]
pub(super) struct PowerCard {
    /// What `cast_power` or `redeem_power` takes.
    pub(super) id: Id,
    /// What it is called.
    pub(super) name: Name,
    /// The bill, after the class discount.
    pub(super) mp: Amount,
    /// The effect's label.
    pub(super) effect: &'static str,
    /// The `detail` that using it would be refused with, or null.
    pub(super) reason: Option<String>,
}

pub(super) fn cards(home: &Household, hero: &Hero, now: Timestamp) -> Vec<PowerCard> {
    let card = |power: &Power| {
        let spell = as_spell(home, hero, power, NEWEST).filter(|spell| spell.lock.is_none())?;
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
