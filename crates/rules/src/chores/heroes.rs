//! What a GM does to heroes: add, grant, equip and rest.

use std::collections::BTreeSet;

use skald_core::{Amount, Id, MAX_NUMBER, Name, Refusal};

use super::command::{AddHero, Grant, listed};
use super::event::{Event, Granted};
use super::household::{Hero, Household, Sheet};
use super::limits::{self, HEROES, ITEMS, POWERS};
use super::names::Spellings;
use super::{Ruling, bag, classes, pack, powers};

pub(super) fn add(home: &Household, new: &AddHero) -> Ruling {
    if home.find(new.id.as_str()).is_some() {
        return Err(Refusal::new("already_exists", format!("There is already a hero {}.", new.id)));
    }
    HEROES.fit("A household", home.heroes.len() + 1)?;
    let mut spellings = bag::spellings([]);
    Ok(vec![Event::HeroAdded(Sheet {
        actor: new.id.clone(),
        name: new.name.clone(),
        class: new.class.as_ref().map(classes::spell),
        hp: Amount::clamped(new.hp.unwrap_or(new.max_hp()).get()),
        max_hp: new.max_hp(),
        mp: new.mp.unwrap_or(new.max_mp()),
        max_mp: new.max_mp(),
        ap: new.ap.unwrap_or_default(),
        all_unlocked: new.items.is_none(),
        items: new_items(&mut spellings, &[], listed(&new.items)),
        hands: listed(&new.hands).iter().map(|held| spellings.spell(held)).collect(),
        pack: pack::additions(&new.name, &[], listed(&new.pack))?,
        powers: power_ids(home, listed(&new.powers))?,
    })])
}

pub(super) fn grant(home: &Household, gift: &Grant) -> Ruling {
    let sheet = &home.hero(&gift.actor)?.sheet;
    let items = new_items(&mut spellings(sheet), &sheet.items, listed(&gift.items));
    ITEMS.fit(&sheet.name, sheet.items.len() + items.len())?;
    let pack = pack::additions(&sheet.name, &sheet.pack, listed(&gift.pack))?;
    let named = power_ids(home, listed(&gift.powers))?;
    let powers: Vec<_> = named.difference(&sheet.powers).cloned().collect();
    POWERS.fit(&sheet.name, sheet.powers.len() + powers.len())?;
    let ap = gift.ap.unwrap_or_default();
    if sheet.ap.get() + ap.get() > MAX_NUMBER {
        return Err(limits::full(&sheet.name, MAX_NUMBER, "AP"));
    }
    let (actor, hero_name) = (sheet.actor.clone(), sheet.name.clone());
    Ok(vec![Event::Granted(Granted { actor, hero_name, items, pack, powers, ap })])
}

pub(super) fn equip(Hero { sheet, .. }: &Hero, hands: &[Name]) -> Ruling {
    let mut spellings = spellings(sheet);
    let hands: Vec<_> = hands.iter().map(|held| spellings.spell(held)).collect();
    match hands.iter().find_map(|held| Some(bag::lock(sheet, held)?.refusal(held))) {
        Some(locked) => Err(locked),
        None => {
            let (actor, hero_name) = (sheet.actor.clone(), sheet.name.clone());
            Ok(vec![Event::HandsSet { actor, hero_name, hands }])
        }
    }
}

pub(super) fn rest(hero: &Hero) -> Ruling {
    hero.require_peace()?;
    let Sheet { actor, name, max_hp, max_mp, .. } = &hero.sheet;
    let (actor, hero_name) = (actor.clone(), name.clone());
    Ok(vec![Event::Rested { actor, hero_name, hp: *max_hp, mp: *max_mp }])
}

fn spellings(sheet: &Sheet) -> Spellings {
    bag::spellings(sheet.items.iter().chain(&sheet.hands))
}

/// Those of `given` that are not `owned`, once each.
fn new_items(spellings: &mut Spellings, owned: &[Name], given: &[Name]) -> Vec<Name> {
    let mut seen: BTreeSet<_> = owned.iter().cloned().collect();
    given
        .iter()
        .map(|name| spellings.spell(name))
        .filter(|name| seen.insert(name.clone()))
        .collect()
}

fn power_ids(home: &Household, typed: &[Name]) -> Result<BTreeSet<Id>, Refusal> {
    typed.iter().map(|typed| powers::id_to_unlock(&home.compendium, typed)).collect()
}
