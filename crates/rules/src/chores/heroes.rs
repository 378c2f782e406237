//! What a GM does to heroes: add, grant, equip and rest.

use std::collections::BTreeSet;

use skald_core::{Amount, Id, MAX_NUMBER, Name, Refusal};

use super::command::{AddHero, Grant, NewGoods, listed};
use super::event::{Event, Granted};
use super::household::{Hero, Household, Sheet};
use super::limits::{self, HEROES, ITEMS, PACK_ROWS, POWERS};
use super::names::Spellings;
use super::pack::{self, Goods};
use super::{Ruling, bag, classes, potions, powers};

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
        pack: additions(&new.name, &[], listed(&new.pack))?,
        powers: power_ids(home, listed(&new.powers))?,
    })])
}

pub(super) fn grant(home: &Household, gift: &Grant) -> Ruling {
    let sheet = &home.hero(&gift.actor)?.sheet;
    let items = new_items(&mut spellings(sheet), &sheet.items, listed(&gift.items));
    ITEMS.fit(&sheet.name, sheet.items.len() + items.len())?;
    let pack = additions(&sheet.name, &sheet.pack, listed(&gift.pack))?;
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
    hero.require_no_fight()?;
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

/// Admitted `rows`, merged and spelled as in `pack`, if `holder` has room for them.
pub(super) fn additions(
    holder: &str,
    pack: &[Goods],
    rows: &[NewGoods],
) -> Result<Vec<Goods>, Refusal> {
    let mut spellings = Spellings::new(potions::names().chain(pack.iter().map(|row| &*row.name)));
    let spelled =
        rows.iter().map(|row| Goods { name: spellings.spell(&row.name), qty: row.count() });
    let mut added = Vec::new();
    pack::merge(&mut added, spelled);
    let mut length = pack.len();
    for row in &added {
        let had = pack::quantity(pack, &row.name);
        if had + row.qty.get() > MAX_NUMBER {
            return Err(limits::full(holder, MAX_NUMBER, &format!("of {}", row.name)));
        }
        length += usize::from(had == 0);
    }
    PACK_ROWS.fit(holder, length)?;
    Ok(added)
}
