//! Applies events to a world.

use std::mem;

use skald_core::{Amount, FoldError, Id};

use super::creature::{Creature, Guard, Memory};
use super::event::{Action, Attacked, DoorToggled, Event, ItemUsed, Label, Moved, Typed};
use super::limits::SLAIN;
use super::object::take;
use super::room::Corpse;
use super::turns::Turn;
use super::world::{World, missing};

type Applied = Result<(), FoldError>;

pub(super) fn evolve(world: &mut World, mut event: Event, turn: Turn) -> Applied {
    let actor = event.action_mut().map(|action| (action.actor.clone(), action.timed));
    if let Some((actor, true)) = &actor {
        spend(world, actor, turn)?;
    }
    if let Some(typed) = event.typed_mut().and_then(Option::take) {
        remember(world, typed)?;
    }
    match event {
        Event::CharacterJoined { action, room, .. } => join(world, action, &room, turn),
        Event::CharacterLeft { action } => leave(world, action.actor, turn),
        Event::Moved(moved) => walk(world, moved, turn),
        Event::Looked { .. } | Event::Said { .. } => Ok(()),
        Event::Equipped { action, object, displaced } => equip(world, &action, &object, &displaced),
        Event::Stashed { action, object } => {
            let (me, room) = world.locate(&action.actor)?;
            take([&mut me.equipped, &mut room.objects], &object.id).map(|it| me.backpack.push(it))
        }
        Event::Dropped { action, object } => {
            let (me, room) = world.locate(&action.actor)?;
            take([&mut me.equipped, &mut me.backpack], &object.id).map(|it| room.objects.push(it))
        }
        Event::Given { action, object, target, .. } => {
            let (me, _) = world.locate(&action.actor)?;
            let gift = take([&mut me.equipped, &mut me.backpack], &object.id)?;
            world.locate(&target).map(|(recipient, _)| recipient.backpack.push(gift))
        }
        Event::Attacked(blow) => attack(world, &blow, turn),
        Event::Defended { action, bonus } => {
            let guard = Guard { bonus: bonus.get(), last_turn: turn + 1 };
            world.locate(&action.actor).map(|(me, _)| me.guard = Some(guard))
        }
        Event::ItemUsed(used) => apply(world, &used, turn),
        Event::DoorToggled(toggled) => toggle(world, toggled, turn),
        Event::Looted { action, corpse, objects } => loot(world, &action, &corpse, &objects),
        Event::Died { target, .. } => die(world, &target, turn),
        Event::CorpseVanished { corpse, room, .. } => vanish(world, &corpse.id, &room, turn),
    }?;
    if let Some((actor, _)) = actor {
        world.stir(&actor, turn);
    }
    Ok(())
}

fn spend(world: &mut World, actor: &Id, turn: Turn) -> Applied {
    let (me, _) = world.locate(actor)?;
    (me.spent_turn, me.guard) = (Some(turn), None);
    Ok(())
}

fn remember(world: &mut World, Typed { actor, sentence, mut named }: Typed) -> Applied {
    let (me, _) = world.locate(&actor)?;
    if let Some(before) = me.memory.take().filter(|_| named.is_empty()) {
        named = before.named;
    }
    me.memory = Some(Box::new(Memory { sentence, named }));
    Ok(())
}

fn join(world: &mut World, Action { actor, name, .. }: Action, room: &Id, turn: Turn) -> Applied {
    if let Some(before) = world.creatures.get(&actor) {
        if before.is_alive() || !before.is_character() {
            return Err(FoldError::new(format!("{actor} is already in the world")));
        }
        world.withdraw(&actor)?;
    } else if !world.away.contains_key(&actor) {
        world.census.characters += 1;
    }
    world.roster.enrol(&actor, &name);
    let mut character = match world.away.remove(&actor) {
        Some(character) => character,
        None => world.make_character(actor, name.clone())?,
    };
    (character.name, character.room) = (name, room.clone());
    world.admit(character)?;
    world.stir_room(room, turn);
    Ok(())
}

fn leave(world: &mut World, actor: Id, turn: Turn) -> Applied {
    let character = world.withdraw(&actor)?;
    world.stir_room(&character.room, turn);
    world.away.insert(actor, character);
    Ok(())
}

fn walk(world: &mut World, Moved { action, to, .. }: Moved, turn: Turn) -> Applied {
    let actor = &action.actor;
    let to = to.ok_or_else(|| missing("destination for", actor))?;
    let mut mover = world.withdraw(actor)?;
    let from = mem::replace(&mut mover.room, to.clone());
    let pursuit = mover.mind.as_mut().map(|mind| mind.pursuit.take());
    world.admit(mover)?;
    if let Some(pursuit) = pursuit {
        // It keeps on after a character who is still in sight. Monsters could circle for ever.
        let is_character = |id: &Id| world.creatures.get(id).is_some_and(Creature::is_character);
        let quarry = pursuit.map(|pursuit| pursuit.quarry).filter(is_character);
        world.pursue(actor, quarry.as_ref());
        return Ok(());
    }
    for id in [world.monsters_in(&from), world.monsters_in(&to)].concat() {
        let (monster, room) = world.locate(&id)?;
        let Some(mind) = &monster.mind else { continue };
        let is_quarry = mind.pursuit.as_ref().is_some_and(|pursuit| pursuit.quarry == *actor);
        if is_quarry || (mind.chases && room.id == from) {
            world.pursue(&id, Some(actor));
        }
        world.stir(&id, turn);
    }
    Ok(())
}

fn equip(world: &mut World, action: &Action, object: &Label, displaced: &[Label]) -> Applied {
    let (me, room) = world.locate(&action.actor)?;
    let object = take([&mut me.backpack, &mut room.objects], &object.id)?;
    for old in displaced {
        me.backpack.push(take([&mut me.equipped], &old.id)?);
    }
    me.equipped.push(object);
    Ok(())
}

fn attack(world: &mut World, blow: &Attacked, turn: Turn) -> Applied {
    spend(world, &blow.attacker, turn)?;
    world.pursue(&blow.attacker, None);
    harm(world, &blow.attacker, &blow.target, blow.hp, turn)?;
    world.stir(&blow.attacker, turn);
    Ok(())
}

fn harm(world: &mut World, attacker: &Id, target: &Id, hp: Amount, turn: Turn) -> Applied {
    let (victim, _) = world.locate(target)?;
    victim.hp = hp.get();
    if let Some(mind) = &mut victim.mind {
        (mind.hostile, mind.last_attacker) = (true, Some(attacker.clone()));
        world.pursue(target, Some(attacker));
        world.stir(target, turn);
    }
    Ok(())
}

fn apply(world: &mut World, used: &ItemUsed, turn: Turn) -> Applied {
    let (me, _) = world.locate(&used.action.actor)?;
    let object = me.equipped.iter_mut().chain(&mut me.backpack).find(|it| it.id == used.object.id);
    let object = object.ok_or_else(|| missing("carried object", &used.object.id))?;
    (object.uses, object.ready_turn) = (used.uses.map(Amount::get), turn + object.recharge);
    match used.damage {
        Some(_) => harm(world, &used.action.actor, &used.target, used.hp, turn),
        None => world.locate(&used.target).map(|(target, _)| target.hp = used.hp.get()),
    }
}

fn toggle(world: &mut World, toggled: DoorToggled, turn: Turn) -> Applied {
    let no_door = || FoldError::new(format!("the door {} is not there", toggled.door));
    let (action, direction) = toggled.action.as_ref().zip(toggled.direction).ok_or_else(no_door)?;
    let (_, room) = world.locate(&action.actor)?;
    let exit = room.exits.get(&direction).ok_or_else(no_door)?;
    let (door, rooms) = (exit.door, [room.id.clone(), exit.to.clone()]);
    door.and_then(|door| world.doors.get_mut(door)).ok_or_else(no_door)?.open = toggled.open;
    rooms.iter().for_each(|room| world.stir_room(room, turn));
    Ok(())
}

fn loot(world: &mut World, action: &Action, corpse: &Label, objects: &[Label]) -> Applied {
    let (me, room) = world.locate(&action.actor)?;
    let found = room.corpses.iter_mut().find(|it| it.id == corpse.id);
    let corpse = found.ok_or_else(|| missing("corpse", &corpse.id))?;
    for object in objects {
        me.backpack.push(take([&mut corpse.objects], &object.id)?);
    }
    Ok(())
}

fn die(world: &mut World, id: &Id, turn: Turn) -> Applied {
    let mut dead = world.withdraw(id)?;
    let (room, of_character) = (dead.room.clone(), dead.is_character());
    (dead.hp, dead.guard) = (0, None);
    let corpse = Corpse {
        // A character may die many times.
        id: if of_character { world.number(id) } else { id.clone() },
        name: dead.name.clone(),
        of: id.clone(),
        of_character,
        objects: dead.equipped.drain(..).chain(dead.backpack.drain(..)).collect(),
    };
    world.census.remains += usize::from(of_character);
    let place = world.room_mut(&room)?;
    place.corpses.push(corpse);
    place.slain.extend((!of_character).then(|| id.clone()));
    place.slain.drain(..place.slain.len().saturating_sub(SLAIN));
    world.admit(dead)?;
    world.stir(id, turn);
    world.stir_room(&room, turn);
    Ok(())
}

fn vanish(world: &mut World, corpse: &Id, room: &Id, turn: Turn) -> Applied {
    let corpses = &mut world.room_mut(room)?.corpses;
    let at = corpses.iter().position(|it| it.id == *corpse && it.objects.is_empty());
    let gone = corpses.remove(at.ok_or_else(|| missing("empty corpse", corpse))?);
    world.census.remains -= usize::from(gone.of_character);
    world.stir_room(room, turn);
    Ok(())
}
