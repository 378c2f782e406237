//! What can be judged from a command and its sender alone.

use skald_core::{Name, Problem, Sender, quoted};

use super::command::{AddHero, Command, NewGoods, StartFight, listed};
use super::limits::{CHORES, HANDS, ITEMS, POWERS};
use super::{bag, names, pack};

pub(super) fn admit(command: &mut Command, sender: &Sender) -> Result<(), Problem> {
    let gm_for = |actor, what| sender.require_gm(what).and_then(|()| sender.imply_actor(actor));
    match command {
        Command::AddHero(new) => sender.require_gm("add a hero").and_then(|()| hero(new)),
        Command::Grant(gift) => {
            gm_for(&mut gift.actor, "grant things")?;
            belongings(listed(&gift.items), listed(&gift.pack), listed(&gift.powers))
        }
        Command::Equip { actor, hands: held } => {
            gm_for(actor, "equip a hero").and_then(|()| hands(held))
        }
        Command::Rest { actor } => gm_for(actor, "let a hero rest"),
        Command::Pause { actor } => gm_for(actor, "pause the clock"),
        Command::SavePower(_) | Command::RemovePower { .. } => {
            sender.require_gm("change the Compendium")
        }
        Command::StartFight(start) => fight(start, sender),
        Command::Tackle { actor, .. }
        | Command::Defend { actor }
        | Command::RunAway { actor }
        | Command::UseItem { actor, .. }
        | Command::CastPower { actor, .. }
        | Command::DrinkPotion { actor, .. }
        | Command::Resume { actor } => sender.imply_actor(actor),
    }
}

fn hero(new: &AddHero) -> Result<(), Problem> {
    within_max("hp", new.hp.map(|hp| hp.get()), new.max_hp().get())?;
    within_max("mp", new.mp.map(|mp| mp.get()), new.max_mp().get())?;
    belongings(listed(&new.items), listed(&new.pack), listed(&new.powers))?;
    hands(listed(&new.hands))?;
    let Some(items) = &new.items else { return Ok(()) };
    listed(&new.hands).iter().find(|held| !bag::unlocks(items, held)).map_or(Ok(()), |held| {
        Err(Problem::invalid(format!("`hands` has {}, which is not in `items`.", quoted(held))))
    })
}

fn within_max(field: &str, given: Option<i64>, max: i64) -> Result<(), Problem> {
    given.filter(|given| *given > max).map_or(Ok(()), |given| {
        let detail = format!("`{field}` must be at most `max_{field}`, {max}, not {given}.");
        Err(Problem::invalid(detail))
    })
}

fn belongings(items: &[Name], goods: &[NewGoods], powers: &[Name]) -> Result<(), Problem> {
    ITEMS.admit("items", items.len())?;
    POWERS.admit("powers", powers.len())?;
    pack::admit(goods)
}

fn hands(held: &[Name]) -> Result<(), Problem> {
    HANDS.admit("hands", held.len())?;
    names::admit_distinct("hands", held.iter().map(Name::as_str))
}

fn fight(start: &mut StartFight, sender: &Sender) -> Result<(), Problem> {
    sender.imply_actor(&mut start.actor)?;
    if start.reward.is_some() {
        sender.require_gm("set `reward`")?;
    }
    if start.chores.is_empty() {
        return Err(Problem::invalid("`chores` is empty: a fight needs at least one."));
    }
    CHORES.admit("chores", start.chores.len())?;
    names::admit_distinct("chores", start.chores.iter().map(|chore| chore.id.as_str()))
}
