//! What a GM does to heroes: add, change, remove, equip and rest.

use skald_core::{Amount, Name, Refusal, Revision};

use super::command::listed;
use super::event::Event;
use super::event_data::HeroUpdated;
use super::hero_input::{AddHero, UpdateHero};
use super::household::{Hero, Household, Sheet};
use super::limits::HEROES;
use super::{Ruling, bag, classes, grants, pack};

pub(super) fn add(home: &Household, new: &AddHero, revision: Revision) -> Ruling {
    if home.find(new.id.as_str()).is_some() {
        return Err(Refusal::new("already_exists", format!("There is already a hero {}.", new.id)));
    }
    HEROES.fit("A household", home.heroes.len() + 1)?;
    let mut spellings = bag::spellings([], revision);
    Ok(vec![Event::HeroAdded(Sheet {
        actor: new.id.clone(),
        name: new.name.clone(),
        class: new.class.as_ref().map(|class| classes::spell(class, revision)),
        hp: Amount::clamped(new.hp.unwrap_or(new.max_hp()).get()),
        max_hp: new.max_hp(),
        mp: new.mp.unwrap_or(new.max_mp()),
        max_mp: new.max_mp(),
        ap: new.ap.unwrap_or_default(),
        all_unlocked: new.items.is_none(),
        items: grants::new_items(&mut spellings, &[], listed(&new.items)),
        hands: listed(&new.hands).iter().map(|held| spellings.spell(held)).collect(),
        pack: pack::additions(&new.name, &[], listed(&new.pack), revision)?,
        powers: grants::powers_to_unlock(home, listed(&new.powers), revision)?,
    })])
}

pub(super) fn update(hero: &Hero, edit: &UpdateHero, revision: Revision) -> Ruling {
    hero.require_no_fight()?;
    let sheet = &hero.sheet;
    let max_hp = edit.max_hp.unwrap_or(sheet.max_hp);
    let max_mp = edit.max_mp.unwrap_or(sheet.max_mp);
    let class = edit.class.as_ref().unwrap_or(&sheet.class);
    Ok(vec![Event::HeroUpdated(HeroUpdated {
        actor: sheet.actor.clone(),
        hero_name: edit.name.as_ref().unwrap_or(&sheet.name).clone(),
        class: class.as_ref().map(|class| classes::spell(class, revision)),
        hp: Amount::clamped(sheet.hp.get().min(max_hp.get())),
        max_hp,
        mp: sheet.mp.min(max_mp),
        max_mp,
    })])
}

pub(super) fn remove(hero: &Hero) -> Ruling {
    hero.require_no_fight()?;
    let (actor, hero_name) = (hero.sheet.actor.clone(), hero.sheet.name.clone());
    Ok(vec![Event::HeroRemoved { actor, hero_name }])
}

pub(super) fn equip(hero: &Hero, hands: &[Name], revision: Revision) -> Ruling {
    let sheet = &hero.sheet;
    let mut spellings = bag::spellings(sheet.items.iter().chain(&sheet.hands), revision);
    let hands: Vec<_> = hands.iter().map(|held| spellings.spell(held)).collect();
    match hands.iter().find_map(|held| Some(bag::lock(hero, held, revision)?.refusal(held))) {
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
