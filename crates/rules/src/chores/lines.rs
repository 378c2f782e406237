//! Events in words, from the event alone.

use skald_core::{Amount, Name};

use super::event::{Event, Granted};
use super::fight::Reward;

/// How many things a line lists before it counts the rest.
const LISTED: usize = 6;

pub(super) fn line(event: &Event) -> String {
    match event {
        Event::HeroAdded(sheet) => format!("{} joins the household.", sheet.name),
        Event::Granted(granted) => format!("{} receives {}.", granted.hero_name, gifts(granted)),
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
        Event::ChoreTackled { context, chore_name, damage, .. } => {
            let (hero, beast) = (&context.hero_name, &context.beast_name);
            format!("{hero} tackles {chore_name}! {beast} takes {damage} damage.")
        }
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
        Event::FightWon { context, reward, .. } => {
            format!("{} defeats {}{}!", context.hero_name, context.beast_name, earnings(*reward))
        }
        Event::FightLost { context, .. } => {
            format!("{} is knocked out by {}.", context.hero_name, context.beast_name)
        }
        Event::FightFled(escape) => {
            format!("{} gets away from {}.", escape.context.hero_name, escape.context.beast_name)
        }
    }
}

fn gifts(granted: &Granted) -> String {
    let items = granted.items.iter().map(Name::to_string);
    let goods = granted.pack.iter().map(|row| format!("{} x{}", row.name, row.qty));
    let powers = granted.powers.iter().map(|id| format!("the Power {id}"));
    let all = items.chain(goods).chain(powers).chain(points(granted.ap, "AP"));
    list(all.collect()).unwrap_or_else(|| "nothing new".into())
}

fn earnings(Reward { xp, gp, ap }: Reward) -> String {
    let earned = [points(xp, "XP"), points(gp, "GP"), points(ap, "AP")].into_iter().flatten();
    list(earned.collect()).map(|earned| format!(" and earns {earned}")).unwrap_or_default()
}

fn points(amount: Amount, unit: &str) -> Option<String> {
    (amount.get() > 0).then(|| format!("{amount} {unit}"))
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
