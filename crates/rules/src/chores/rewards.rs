//! What chores are good for in real life: Powers to redeem, and GP to spend.

use skald_core::{Amount, Refusal, Revision, Sentence};

use super::compendium::{Power, Scope};
use super::event::Event;
use super::event_data::{GpSpent, PowerRedeemed};
use super::gates::NEWEST;
use super::household::{Hero, Household};
use super::limits::Positive;
use super::powers::{self, PowerCard, PowerIndex};
use super::{Ruling, casting};

fn on_offer(hero: &Hero, power: &Power) -> bool {
    power.scope == Scope::RealLife && powers::lock(hero, power).is_none()
}

/// The Power and its bill, or the refusal. The command and the card both ask here.
fn check<'a>(
    home: &Household,
    hero: &Hero,
    power: Option<&'a Power>,
    revision: Revision,
) -> Result<(&'a Power, Amount), Refusal> {
    hero.require_no_fight()?;
    let power = power
        .filter(|power| power.scope == Scope::RealLife)
        .ok_or_else(|| Refusal::new("not_usable", "Only a real-life Power can be redeemed."))?;
    if let Some(lock) = powers::lock(hero, power) {
        return Err(lock.refusal(&power.name));
    }
    let bill = home.bill(hero, power.mp, revision);
    casting::require_mp(&hero.sheet, bill)?;
    Ok((power, bill))
}

pub(super) fn redeem(home: &Household, hero: &Hero, typed: &str, revision: Revision) -> Ruling {
    let index = PowerIndex::new(home.compendium.current(), revision);
    let meant = index.find(typed, |power| on_offer(hero, power));
    let (power, bill) = check(home, hero, meant, revision)?;
    Ok(vec![Event::PowerRedeemed(PowerRedeemed {
        actor: hero.sheet.actor.clone(),
        hero_name: hero.sheet.name.clone(),
        power: power.id.clone(),
        power_name: power.name.clone(),
        mp_spent: bill,
        mp: hero.sheet.mp.minus(bill.get()),
    })])
}

pub(super) fn cards(home: &Household, hero: &Hero) -> Vec<PowerCard> {
    let card = |power: &Power| PowerCard {
        id: power.id.clone(),
        name: power.name.clone(),
        mp: home.bill(hero, power.mp, NEWEST),
        effect: "A reward in real life",
        reason: check(home, hero, Some(power), NEWEST).err().map(|refusal| refusal.detail),
    };
    home.compendium.current().filter(|power| on_offer(hero, power)).map(card).collect()
}

pub(super) fn spend(hero: &Hero, price: Positive, on: &Sentence) -> Ruling {
    let (sheet, had) = (&hero.sheet, hero.earnings.gp);
    if had.get() < price.get() {
        let detail = format!("{} has {had} GP, and needs {price}.", sheet.name);
        return Err(Refusal::new("not_enough_gp", detail));
    }
    Ok(vec![Event::GpSpent(GpSpent {
        actor: sheet.actor.clone(),
        hero_name: sheet.name.clone(),
        on: on.clone(),
        gp_spent: price,
        gp: had.minus(price.get()),
    })])
}
