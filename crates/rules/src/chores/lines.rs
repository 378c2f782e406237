//! Events in words, from the event alone.

use skald_core::{Id, Name};

use super::event::Event;
use super::event_data::{
    ChoreReopened, ChoreTackled, FightWon, GpSpent, Granted, PowerRedeemed, TakenBack,
};
use super::fight::Reward;
use super::pack::Goods;

/// How many things a line lists before it counts the rest.
const LISTED: usize = 6;

pub(super) fn line(event: &Event) -> String {
    match event {
        Event::HeroAdded(sheet) => format!("{} joins the household.", sheet.name),
        Event::HeroUpdated(updated) => format!("{}'s sheet is updated.", updated.hero_name),
        Event::HeroRemoved { hero_name, .. } => format!("{hero_name} leaves the household."),
        Event::Granted(granted) => gift(granted),
        Event::TakenBack(taken) => loss(taken),
        Event::GpSpent(GpSpent { hero_name, gp_spent, on, .. }) => {
            format!("{hero_name} spends {gp_spent} GP on {on}.")
        }
        Event::PowerRedeemed(PowerRedeemed { hero_name, power_name, mp_spent, .. }) => {
            format!("{hero_name} redeems {power_name} for {mp_spent} MP.")
        }
        Event::RoutineSaved(routine) => format!("The routine {} is saved.", routine.name),
        Event::RoutineRemoved { name, .. } => format!("The routine {name} is removed."),
        Event::HandsSet { hero_name, hands, .. } => {
            let held = list(hands.iter().map(Name::to_string).collect());
            format!("{hero_name} now holds {}.", held.as_deref().unwrap_or("nothing"))
        }
        Event::Rested { hero_name, .. } => format!("{hero_name} rests. HP and MP are full."),
        Event::PowerSaved(power) => format!("{} is written in the Compendium.", power.name),
        Event::PowerRemoved { name, .. } => format!("{name} is struck from the Compendium."),
        Event::FightStarted(started) => {
            format!("{} stands in {}'s way!", started.beast.name, started.hero_name)
        }
        Event::ChoreTackled(tackled) => blow(tackled),
        Event::ChoreClaimed { context, chore_name, .. } => {
            format!("{} claims {chore_name}, and waits for approval.", context.hero_name)
        }
        Event::ChoreReopened(reopened) => reopening(reopened),
        Event::Defended(context) => format!("{} braces for the strike.", context.hero_name),
        Event::EscapeFailed(escape) => format!("{} cannot get away!", escape.context.hero_name),
        Event::BeastStruck { context, damage, .. } => {
            format!("{} strikes {} for {damage} damage!", context.beast_name, context.hero_name)
        }
        Event::StrikeSkipped { context, .. } => {
            format!("{} is stunned and misses its strike.", context.beast_name)
        }
        Event::EffectApplied(applied) => applied.line.clone(),
        Event::ChorePickRequested { line, .. } => line.clone(),
        Event::PotionDrunk(drunk) => drunk.line.clone(),
        Event::ClockPaused(paused) => format!("{}'s clock is paused.", paused.context.hero_name),
        Event::ClockResumed(resumed) => {
            format!("{}'s clock runs again.", resumed.context.hero_name)
        }
        Event::FightWon(FightWon { context, reward, .. }) => {
            format!("{} defeats {}{}!", context.hero_name, context.beast_name, earnings(*reward))
        }
        Event::FightLost { context, .. } => {
            format!("{} is knocked out by {}.", context.hero_name, context.beast_name)
        }
        Event::FightCancelled(context) => {
            format!("{}'s fight with {} is called off.", context.hero_name, context.beast_name)
        }
        Event::FightFled(escape) => {
            format!("{} gets away from {}.", escape.context.hero_name, escape.context.beast_name)
        }
    }
}

fn blow(ChoreTackled { context, chore_name, damage, approved, .. }: &ChoreTackled) -> String {
    let (hero, beast) = (&context.hero_name, &context.beast_name);
    match approved {
        true => {
            format!("{hero}'s work on {chore_name} is approved! {beast} takes {damage} damage.")
        }
        false => format!("{hero} tackles {chore_name}! {beast} takes {damage} damage."),
    }
}

fn reopening(reopened: &ChoreReopened) -> String {
    let ChoreReopened { context, chore_name, rejected, hp_restored, .. } = reopened;
    let (hero, beast) = (&context.hero_name, &context.beast_name);
    match rejected {
        true => format!("{chore_name} is not done yet, and goes back to {hero}."),
        false => {
            format!("{chore_name} is open again for {hero}. {beast} regains {hp_restored} HP.")
        }
    }
}

fn gift(Granted { hero_name, items, pack, powers, ap, xp, gp, .. }: &Granted) -> String {
    let things = belongings(items, pack, powers, Reward { xp: *xp, gp: *gp, ap: *ap });
    format!("{hero_name} receives {}.", things.as_deref().unwrap_or("nothing new"))
}

fn loss(TakenBack { hero_name, items, pack, powers, ap, xp, gp, .. }: &TakenBack) -> String {
    let things = belongings(items, pack, powers, Reward { xp: *xp, gp: *gp, ap: *ap });
    format!("{hero_name} gives back {}.", things.as_deref().unwrap_or("nothing"))
}

fn belongings(items: &[Name], pack: &[Goods], powers: &[Id], sums: Reward) -> Option<String> {
    let items = items.iter().map(Name::to_string);
    let goods = pack.iter().map(|row| format!("{} x{}", row.name, row.qty));
    let powers = powers.iter().map(|id| format!("the Power {id}"));
    list(items.chain(goods).chain(powers).chain(points(sums)).collect())
}

fn earnings(reward: Reward) -> String {
    list(points(reward).collect()).map(|earned| format!(" and earns {earned}")).unwrap_or_default()
}

fn points(Reward { xp, gp, ap }: Reward) -> impl Iterator<Item = String> {
    let sums = [(xp, "XP"), (gp, "GP"), (ap, "AP")].into_iter();
    sums.filter(|(amount, _)| amount.get() > 0).map(|(amount, unit)| format!("{amount} {unit}"))
}

/// "a, b and c", unless there are no things.
fn list(mut things: Vec<String>) -> Option<String> {
    let last = match things.len().checked_sub(LISTED) {
        Some(more @ 2..) => {
            things.truncate(LISTED);
            format!("{more} more")
        }
        _ => things.pop()?,
    };
    Some(if things.is_empty() { last } else { format!("{} and {last}", things.join(", ")) })
}
