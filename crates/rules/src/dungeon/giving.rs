//! Handing an object to a character.

use skald_core::Refusal;

use super::event::Event;
use super::naming::Phrase;
use super::prose::the;
use super::sentence::give_what;
use super::sight::{Preference, Sight, Sighted, last_resort};
use super::{Ruling, gear};

pub(super) fn give(sight: &mut Sight<'_>, phrase: &Phrase) -> Ruling {
    let recipients = Preference::even(|seen| match seen {
        Sighted::Near(it) => Some(u8::from(!it.is_character())),
        _ => last_resort(seen),
    });
    let (gift, recipient) =
        sight.pick_pair(phrase, &["to"], Preference::even(gear::carried), |_| recipients)?;
    let (Sighted::Stashed(object) | Sighted::Equipped(object)) = gift else {
        return Err(gear::not_carried(gift));
    };
    let recipient = match recipient.ok_or_else(give_what)? {
        Sighted::Near(it) if it.is_character() => it,
        _ => return Err(Refusal::new("not_here", "You can only give to another character here.")),
    };
    if recipient.backpack.len() >= sight.scene.world.backpack {
        let detail = format!("{} has no room for {}.", recipient.name, the(&object.name));
        return Err(Refusal::new("backpack_full", detail));
    }
    Ok(Event::Given {
        action: sight.scene.action(),
        object: object.label(),
        target: recipient.id.clone(),
        target_name: recipient.name.clone(),
    })
}
