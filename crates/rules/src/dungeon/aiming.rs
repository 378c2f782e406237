//! Whom a blow, a wand or a potion is most likely meant for.

use skald_core::{Refusal, Revision};

use super::creature::Creature;
use super::gates::Gates;
use super::prose::the_capital;
use super::setup::ObjectKind;
use super::sight::{Preference, Sighted, last_resort};

/// A monster here comes first, however it is named. The start of a character's name comes last, so
/// that "kill rat" does not turn on Ratna once the rat has fled or died.
const HARM: Preference = Preference {
    by_word: |seen| match seen {
        Sighted::Near(it) => Some(if it.is_character() { 2 } else { 0 }),
        Sighted::Far(it) => Some(if it.is_character() { 4 } else { 1 }),
        Sighted::Myself(_) => Some(5),
        Sighted::Corpse(_) => Some(6),
        Sighted::Slain(_) => Some(7),
        _ => last_resort(seen),
    },
    by_start: |seen| match seen {
        Sighted::Near(it) => Some(if it.is_character() { 8 } else { 0 }),
        Sighted::Far(it) => Some(if it.is_character() { 9 } else { 3 }),
        Sighted::Slain(_) => Some(u8::MAX),
        _ => Some(u8::MAX - 1),
    },
};

/// A character here comes first, and one next door before the start of a monster's name.
const HEALING: Preference = Preference {
    by_word: |seen| match seen {
        Sighted::Myself(it) | Sighted::Near(it) => Some(u8::from(!it.is_character())),
        Sighted::Far(_) => Some(2),
        _ => last_resort(seen),
    },
    by_start: |seen| match seen {
        Sighted::Myself(it) | Sighted::Near(it) => Some(if it.is_character() { 0 } else { 3 }),
        Sighted::Far(_) => Some(4),
        _ => last_resort(seen),
    },
};

pub(super) fn for_attack(revision: Revision) -> Preference {
    if revision.aims_by_side() { HARM } else { Preference::even(nearest) }
}

/// For what is `used`, if that is known yet.
pub(super) fn for_use(revision: Revision, used: Option<Sighted<'_>>) -> Preference {
    match used {
        _ if !revision.aims_by_side() => Preference::even(|seen| match seen {
            Sighted::Myself(_) => Some(0),
            _ => nearest(seen),
        }),
        Some(Sighted::Stashed(it) | Sighted::Equipped(it)) if it.kind == ObjectKind::Wand => HARM,
        _ => HEALING,
    }
}

fn nearest(seen: Sighted<'_>) -> Option<u8> {
    match seen {
        Sighted::Near(_) => Some(0),
        Sighted::Far(_) => Some(1),
        _ => last_resort(seen),
    }
}

/// `seen` as somebody to harm.
pub(super) fn foe(seen: Sighted<'_>) -> Result<&Creature, Refusal> {
    let detail = match seen {
        Sighted::Near(foe) | Sighted::Far(foe) => return Ok(foe),
        Sighted::Myself(_) => "You cannot attack yourself.".to_owned(),
        Sighted::Corpse(corpse) => format!("{} is already dead.", corpse.name),
        Sighted::Slain(_) => "No monster of that name is alive here.".to_owned(),
        other => format!("{} is not a character or a monster.", the_capital(other.name())),
    };
    Err(Refusal::new("not_here", detail))
}
