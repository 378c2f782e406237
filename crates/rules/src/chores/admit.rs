//! What can be judged from a command and its sender alone.

use skald_core::{Name, Problem, Revision, Sender, quoted};

use super::command::{Command, listed};
use super::fight_input::{ChoreReview, NewChore, StartFight};
use super::gates::Gates;
use super::hero_input::{AddHero, Grant, NewGoods, UpdateHero};
use super::limits::{CHORES, HANDS, ITEMS, POWERS};
use super::{bag, names, pack};

type Admitted = Result<(), Problem>;

pub(super) fn admit(command: &mut Command, sender: &Sender, revision: Revision) -> Admitted {
    if let Some(what) = unknown_to(command, revision) {
        return Err(Problem::invalid(format!("Revision {revision} of the rules has no {what}.")));
    }
    let gm_for = |actor, what| sender.require_gm(what).and_then(|()| sender.imply_actor(actor));
    match command {
        Command::AddHero(new) => sender.require_gm("add a hero").and_then(|()| hero(new, revision)),
        Command::UpdateHero(UpdateHero { actor, .. }) => gm_for(actor, "change a hero"),
        Command::RemoveHero { actor } => gm_for(actor, "remove a hero"),
        Command::Grant(gift) => {
            gm_for(&mut gift.actor, "grant things")?;
            belongings(&gift.items, &gift.pack, &gift.powers, revision)
        }
        Command::TakeBack(gift) => {
            gm_for(&mut gift.actor, "take things back")?;
            belongings(&gift.items, &gift.pack, &gift.powers, revision)
        }
        Command::Equip { actor, hands: held } => {
            gm_for(actor, "equip a hero").and_then(|()| hands(held, revision))
        }
        Command::Rest { actor } => gm_for(actor, "let a hero rest"),
        Command::Spend { actor, .. } => gm_for(actor, "spend a hero's GP"),
        Command::Pause { actor, .. } => gm_for(actor, "pause the clock"),
        Command::CancelFight { actor, .. } => gm_for(actor, "cancel a fight"),
        Command::ReopenChore(ChoreReview { actor, .. }) => gm_for(actor, "reopen a chore"),
        Command::Approve(ChoreReview { actor, .. }) => gm_for(actor, "approve a chore"),
        Command::Reject(ChoreReview { actor, .. }) => gm_for(actor, "reject a chore"),
        Command::SavePower(_) | Command::RemovePower { .. } => {
            sender.require_gm("change the Compendium")
        }
        Command::SaveRoutine(routine) => {
            sender.require_gm("save a routine").and_then(|()| chores(&routine.chores))
        }
        Command::RemoveRoutine { .. } => sender.require_gm("remove a routine"),
        Command::StartFight(start) => fight(start, sender),
        Command::Tackle { actor, .. }
        | Command::Defend { actor, .. }
        | Command::RunAway { actor, .. }
        | Command::UseItem { actor, .. }
        | Command::CastPower { actor, .. }
        | Command::DrinkPotion { actor, .. }
        | Command::Resume { actor, .. }
        | Command::RedeemPower { actor, .. } => sender.imply_actor(actor),
    }
}

/// The command or field in `command` that came after `revision`.
fn unknown_to(command: &Command, revision: Revision) -> Option<&'static str> {
    let (known, what) = match command {
        Command::UpdateHero(_) => (revision.has_corrections(), "`update_hero`"),
        Command::RemoveHero { .. } => (revision.has_corrections(), "`remove_hero`"),
        Command::TakeBack(_) => (revision.has_corrections(), "`take_back`"),
        Command::CancelFight { .. } => (revision.has_corrections(), "`cancel_fight`"),
        Command::ReopenChore(_) => (revision.has_corrections(), "`reopen_chore`"),
        Command::Approve(_) => (revision.has_approval(), "`approve`"),
        Command::Reject(_) => (revision.has_approval(), "`reject`"),
        Command::SaveRoutine(_) => (revision.has_routines(), "`save_routine`"),
        Command::RemoveRoutine { .. } => (revision.has_routines(), "`remove_routine`"),
        Command::RedeemPower { .. } => (revision.has_redemption(), "`redeem_power`"),
        Command::Spend { .. } => (revision.keeps_xp_and_gp(), "`spend`"),
        Command::Grant(Grant { xp: Some(_), .. }) => (revision.keeps_xp_and_gp(), "`xp`"),
        Command::Grant(Grant { gp: Some(_), .. }) => (revision.keeps_xp_and_gp(), "`gp`"),
        Command::StartFight(StartFight { routine: Some(_), .. }) => {
            (revision.has_routines(), "`routine`")
        }
        Command::StartFight(StartFight { approval: Some(_), .. }) => {
            (revision.has_approval(), "`approval`")
        }
        Command::Tackle { fight, .. }
        | Command::Defend { fight, .. }
        | Command::RunAway { fight, .. }
        | Command::UseItem { fight, .. }
        | Command::CastPower { fight, .. }
        | Command::DrinkPotion { fight, .. }
        | Command::Pause { fight, .. }
        | Command::Resume { fight, .. } => {
            (fight.is_none() || revision.commands_name_their_fight(), "`fight`")
        }
        Command::AddHero(_)
        | Command::Grant(_)
        | Command::Equip { .. }
        | Command::Rest { .. }
        | Command::SavePower(_)
        | Command::RemovePower { .. }
        | Command::StartFight(_) => return None,
    };
    (!known).then_some(what)
}

fn hero(new: &AddHero, revision: Revision) -> Admitted {
    within_max("hp", new.hp.map(|hp| hp.get()), new.max_hp().get())?;
    within_max("mp", new.mp.map(|mp| mp.get()), new.max_mp().get())?;
    belongings(&new.items, &new.pack, &new.powers, revision)?;
    hands(listed(&new.hands), revision)?;
    let Some(items) = &new.items else { return Ok(()) };
    let locked = listed(&new.hands).iter().find(|held| !bag::unlocks(items, held, revision));
    locked.map_or(Ok(()), |held| {
        Err(Problem::invalid(format!("`hands` has {}, which is not in `items`.", quoted(held))))
    })
}

fn within_max(field: &str, given: Option<i64>, max: i64) -> Admitted {
    given.filter(|given| *given > max).map_or(Ok(()), |given| {
        let detail = format!("`{field}` must be at most `max_{field}`, {max}, not {given}.");
        Err(Problem::invalid(detail))
    })
}

fn belongings(
    items: &Option<Vec<Name>>,
    goods: &Option<Vec<NewGoods>>,
    powers: &Option<Vec<Name>>,
    revision: Revision,
) -> Admitted {
    ITEMS.admit("items", listed(items).len())?;
    POWERS.admit("powers", listed(powers).len())?;
    pack::admit(listed(goods), revision)
}

fn hands(held: &[Name], revision: Revision) -> Admitted {
    HANDS.admit("hands", held.len())?;
    names::admit_distinct("hands", held.iter().map(Name::as_str), |name| names::key(name, revision))
}

fn fight(start: &mut StartFight, sender: &Sender) -> Admitted {
    sender.imply_actor(&mut start.actor)?;
    if start.reward.is_some() {
        sender.require_gm("set `reward`")?;
    }
    if start.routine.is_some() {
        return nothing_beside_routine(start);
    }
    let missing = |field| {
        let hint = "a fight needs `beast` and `chores`, or a `routine`";
        Problem::invalid(format!("`{field}` is missing: {hint}."))
    };
    start.beast.as_ref().ok_or_else(|| missing("beast"))?;
    chores(start.chores.as_ref().ok_or_else(|| missing("chores"))?)
}

fn nothing_beside_routine(start: &StartFight) -> Admitted {
    let given = [
        ("beast", start.beast.is_some()),
        ("chores", start.chores.is_some()),
        ("reward", start.reward.is_some()),
        ("approval", start.approval.is_some()),
    ];
    given.iter().find(|(_, given)| *given).map_or(Ok(()), |(field, _)| {
        Err(Problem::invalid(format!("`{field}` cannot go with `routine`, which has its own.")))
    })
}

fn chores(chores: &[NewChore]) -> Admitted {
    if chores.is_empty() {
        return Err(Problem::invalid("`chores` is empty: a fight needs at least one."));
    }
    CHORES.admit("chores", chores.len())?;
    names::admit_distinct("chores", chores.iter().map(|chore| chore.id.as_str()), str::to_owned)
}
