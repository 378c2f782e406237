//! Hands each command to the file of its mechanic.

use skald_core::{Decision, Id, Refusal};

use super::command::Command;
use super::event::Event;
use super::fight_input::ChoreReview;
use super::household::ActiveFight;
use super::{
    Chores, Ruling, bag, casting, checklist, grants, heroes, moves, potions, powers, rewards,
    routines,
};

pub(super) fn decide(decision: &Decision<'_, Chores>, command: &Command) -> Ruling {
    let (home, revision) = (decision.state(), decision.revision());
    let active = |actor, fight| active(decision, actor, fight);
    match command {
        Command::AddHero(new) => heroes::add(home, new, revision),
        Command::UpdateHero(edit) => heroes::update(home.hero(&edit.actor)?, edit, revision),
        Command::RemoveHero { actor } => heroes::remove(home.hero(actor)?),
        Command::Grant(gift) => grants::grant(home, gift, revision),
        Command::TakeBack(gift) => grants::take_back(home, gift, revision),
        Command::Equip { actor, hands } => heroes::equip(home.hero(actor)?, hands, revision),
        Command::Rest { actor } => heroes::rest(home.hero(actor)?),
        Command::Spend { actor, gp, on } => rewards::spend(home.hero(actor)?, *gp, on),
        Command::RedeemPower { actor, power } => {
            rewards::redeem(home, home.hero(actor)?, power, revision)
        }
        Command::SavePower(entry) => powers::save(&home.compendium, entry, revision),
        Command::RemovePower { id } => powers::remove(home, id, revision),
        Command::SaveRoutine(entry) => routines::save(home, entry, revision),
        Command::RemoveRoutine { id } => routines::remove(home, id),
        Command::StartFight(start) => moves::start(decision, start),
        Command::Tackle { actor, fight, chore } => {
            checklist::tackle(active(actor, fight)?, chore, decision.sender())
        }
        Command::Approve(ChoreReview { actor, fight, chore }) => {
            checklist::approve(active(actor, fight)?, chore)
        }
        Command::Reject(ChoreReview { actor, fight, chore }) => {
            checklist::reject(active(actor, fight)?, chore)
        }
        Command::ReopenChore(ChoreReview { actor, fight, chore }) => {
            checklist::reopen(active(actor, fight)?, chore)
        }
        Command::Defend { actor, fight } => Ok(moves::defend(active(actor, fight)?)),
        Command::RunAway { actor, fight } => {
            Ok(moves::run_away(active(actor, fight)?, decision.dice()))
        }
        Command::UseItem { actor, fight, item, chore } => {
            let spell = bag::spell(home, home.hero(actor)?, item, revision);
            casting::cast(active(actor, fight)?, spell, chore)
        }
        Command::CastPower { actor, fight, power, chore } => {
            let spell = powers::spell(home, home.hero(actor)?, power, revision);
            casting::cast(active(actor, fight)?, spell, chore)
        }
        Command::DrinkPotion { actor, fight, potion } => {
            potions::drink(active(actor, fight)?, potion)
        }
        Command::Pause { actor, fight } => moves::pause(active(actor, fight)?),
        Command::Resume { actor, fight } => moves::resume(active(actor, fight)?),
        Command::CancelFight { actor, fight } => {
            Ok(vec![Event::FightCancelled(active(actor, fight)?.context())])
        }
    }
}

/// The running fight of `actor`, unless the command was `meant` for another.
fn active<'a>(
    decision: &'a Decision<'_, Chores>,
    actor: &Option<Id>,
    meant: &Option<Id>,
) -> Result<ActiveFight<'a>, Refusal> {
    let active = decision.state().hero(actor)?.active(decision.now(), decision.revision())?;
    match meant {
        Some(meant) if *meant != active.fight.id => {
            let (hero, current) = (&active.hero.name, &active.fight.id);
            Err(Refusal::new("no_fight", format!("{hero} is in {current} now, not in {meant}.")))
        }
        _ => Ok(active),
    }
}
