//! Sends a sentence to the file of its verb, once it is clear that there is time for it.

use skald_core::{Dice, Refusal, Revision, Sentence, Timestamp};

use super::event::{Event, Typed};
use super::gates::Gates;
use super::moving::DoorState;
use super::scene::Scene;
use super::sentence::{self, Intent, not_understood};
use super::sight::Sight;
use super::words::Lexicon;
use super::{bulk, combat, gear, giving, looking, looting, moving, speech, using, whispering};

/// The events of one action. The first records the sentence.
pub(super) fn act(
    scene: Scene<'_>,
    sentence: &Sentence,
    revision: Revision,
    now: Timestamp,
    dice: &Dice,
) -> Result<Vec<Event>, Refusal> {
    let lexicon = Lexicon(revision);
    let is_repeat = sentence::is_again(lexicon, sentence);
    let sentence = match &scene.me.memory {
        _ if !is_repeat => sentence,
        Some(memory) => &memory.sentence,
        None => return Err(not_understood("You have done nothing yet to do again.")),
    };
    let intent = sentence::read(lexicon, sentence)?;
    let scene = if is_timed(scene, &intent) { scene.timed(now)? } else { scene };
    let mut sight = Sight::new(scene, lexicon, is_repeat);
    let mut events = perform(&mut sight, intent, dice)?;
    let record = events.first_mut().and_then(Event::typed_mut);
    if let Some(record) = record.filter(|_| revision.remembers_sentences()) {
        let (actor, sentence) = (scene.me.id.clone(), sentence.clone());
        *record = Some(Typed { actor, sentence, named: sight.named });
    }
    Ok(events)
}

fn perform(sight: &mut Sight<'_>, intent: Intent<'_>, dice: &Dice) -> Result<Vec<Event>, Refusal> {
    let scene = sight.scene;
    let event = match intent {
        Intent::Move(direction) => moving::walk(scene, direction),
        Intent::Look => Ok(looking::around(scene)),
        Intent::LookToward(direction) => looking::toward(scene, direction),
        Intent::LookAt(phrase) => looking::at(sight, &phrase),
        Intent::LookIn(phrase) => looking::inside(sight, &phrase),
        Intent::Inventory => Ok(looking::inventory(scene)),
        Intent::Help => Ok(looking::help(scene)),
        Intent::Equip(phrase) => gear::equip(sight, &phrase),
        Intent::Stash(phrase) => gear::stash(sight, &phrase),
        Intent::Unequip(phrase) => gear::unequip(sight, &phrase),
        Intent::Drop(phrase) => gear::drop(sight, &phrase),
        Intent::TakeAll => return bulk::take_all(scene),
        Intent::UnequipAll => return bulk::unequip_all(scene),
        Intent::DropAll => return bulk::drop_all(scene),
        Intent::Give(phrase) => giving::give(sight, &phrase),
        Intent::Attack(phrase) => combat::attack(sight, &phrase, dice),
        Intent::Defend => combat::defend(scene),
        Intent::Use(phrase) => using::apply(sight, &phrase, dice),
        Intent::Open(phrase) => moving::set_door(sight, &phrase, DoorState::Open),
        Intent::Close(phrase) => moving::set_door(sight, &phrase, DoorState::Closed),
        Intent::Loot(phrase) => looting::loot(sight, &phrase),
        Intent::Say(spoken) => speech::say(sight, spoken),
        Intent::Whisper(spoken) => whispering::whisper(sight, spoken),
        Intent::Talk(phrase) => speech::talk(sight, &phrase),
    };
    Ok(vec![event?])
}

fn is_timed(scene: Scene<'_>, intent: &Intent<'_>) -> bool {
    use Intent::*;
    match intent {
        Attack(_) | Defend | Use(_) | Open(_) | Close(_) => true,
        Move(_) | Equip(_) | Stash(_) | Unequip(_) | Drop(_) | Give(_) | Loot(_) | TakeAll
        | UnequipAll | DropAll => scene.is_dangerous(),
        Look | LookToward(_) | LookAt(_) | LookIn(_) | Inventory | Help | Say(_) | Whisper(_)
        | Talk(_) => false,
    }
}
