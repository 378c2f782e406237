//! Giving a hero things, and taking them back.

use std::collections::BTreeSet;

use skald_core::{Amount, Id, MAX_NUMBER, Name, Refusal, Revision};

use super::command::listed;
use super::compendium::Power;
use super::event::Event;
use super::event_data::{Granted, TakenBack};
use super::hero_input::Grant;
use super::household::{Hero, Household};
use super::limits::{self, ITEMS, POWERS};
use super::names::{self, Spellings};
use super::powers::PowerIndex;
use super::{Ruling, bag, pack};

pub(super) fn grant(home: &Household, gift: &Grant, revision: Revision) -> Ruling {
    let Hero { sheet, earnings, .. } = home.hero(&gift.actor)?;
    let mut spellings = bag::spellings(sheet.items.iter().chain(&sheet.hands), revision);
    let items = new_items(&mut spellings, &sheet.items, listed(&gift.items));
    ITEMS.fit(&sheet.name, sheet.items.len() + items.len())?;
    let pack = pack::additions(&sheet.name, &sheet.pack, listed(&gift.pack), revision)?;
    let named = powers_to_unlock(home, listed(&gift.powers), revision)?;
    let powers: Vec<_> = named.difference(&sheet.powers).cloned().collect();
    POWERS.fit(&sheet.name, sheet.powers.len() + powers.len())?;
    let fitting = |had: Amount, given: Option<Amount>, unit| match given.unwrap_or_default() {
        given if had.get() + given.get() <= MAX_NUMBER => Ok(given),
        _ => Err(limits::full(&sheet.name, MAX_NUMBER, unit)),
    };
    Ok(vec![Event::Granted(Granted {
        actor: sheet.actor.clone(),
        hero_name: sheet.name.clone(),
        items,
        pack,
        powers,
        ap: fitting(sheet.ap, gift.ap, "AP")?,
        xp: fitting(earnings.xp, gift.xp, "XP")?,
        gp: fitting(earnings.gp, gift.gp, "GP")?,
    })])
}

/// Those of `given` that are not `owned`, once each.
pub(super) fn new_items(spellings: &mut Spellings, owned: &[Name], given: &[Name]) -> Vec<Name> {
    let mut seen: BTreeSet<_> = owned.iter().map(|name| spellings.spell(name)).collect();
    let spelled = given.iter().map(|name| spellings.spell(name));
    spelled.filter(|name| seen.insert(name.clone())).collect()
}

pub(super) fn powers_to_unlock(
    home: &Household,
    typed: &[Name],
    revision: Revision,
) -> Result<BTreeSet<Id>, Refusal> {
    power_ids(home, typed, |power| power.effect.is_some(), revision)
}

fn power_ids(
    home: &Household,
    typed: &[Name],
    preferred: impl Fn(&Power) -> bool,
    revision: Revision,
) -> Result<BTreeSet<Id>, Refusal> {
    if typed.is_empty() {
        return Ok(BTreeSet::new());
    }
    let index = PowerIndex::new(home.compendium.current(), revision);
    typed.iter().map(|typed| index.id(typed, &preferred)).collect()
}

pub(super) fn take_back(home: &Household, gift: &Grant, revision: Revision) -> Ruling {
    let hero = home.hero(&gift.actor)?;
    let Hero { sheet, earnings, .. } = hero;
    let granted = |power: &Power| hero.was_granted(&power.id);
    let powers = power_ids(home, listed(&gift.powers), granted, revision)?;
    let (items, withheld) = items_to_take(hero, listed(&gift.items), revision);
    let at_most = |had: Amount, asked: Option<Amount>| asked.unwrap_or_default().min(had);
    Ok(vec![Event::TakenBack(TakenBack {
        actor: sheet.actor.clone(),
        hero_name: sheet.name.clone(),
        items,
        withheld,
        pack: pack::removals(&sheet.pack, listed(&gift.pack), revision),
        powers: powers.into_iter().filter(|id| hero.was_granted(id)).collect(),
        ap: at_most(sheet.ap, gift.ap),
        xp: at_most(earnings.xp, gift.xp),
        gp: at_most(earnings.gp, gift.gp),
    })])
}

/// What the hero has of `asked`, as the hero spells it, and which of that must be withheld
/// because everything is unlocked.
fn items_to_take(hero: &Hero, asked: &[Name], revision: Revision) -> (Vec<Name>, Vec<Name>) {
    let asked = asked.iter().filter(|name| !bag::is_container(name, revision));
    let keys: BTreeSet<_> = asked.map(|name| names::key(name, revision)).collect();
    let is_asked = |name: &Name| keys.contains(&names::key(name, revision));
    let withheld: Vec<_> = bag::FIGHT_ITEMS
        .iter()
        .map(|item| Name::fitted(item.name))
        .filter(|name| hero.sheet.all_unlocked && is_asked(name) && !hero.withheld.contains(name))
        .collect();
    let owned = hero.sheet.items.iter().chain(&hero.sheet.hands).filter(|name| is_asked(name));
    let mut seen = BTreeSet::new();
    let items = owned.chain(&withheld).filter(|name| seen.insert(*name)).cloned().collect();
    (items, withheld)
}
