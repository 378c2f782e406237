//! Everything that a creature could mean by a name.
//!
//! A verb ranks all of it rather than looking only at what it can act on, so that "drop sword" is
//! refused with "you do not carry it" and not with "there is none".

use skald_core::{Name, Refusal};

use super::creature::Creature;
use super::direction::Direction;
use super::naming::{self, Candidate, Phrase};
use super::object::Object;
use super::room::{Corpse, Door};
use super::scene::Scene;

#[derive(Clone, Copy)]
pub(super) enum Sighted<'w> {
    Floor(&'w Object),
    Stashed(&'w Object),
    Equipped(&'w Object),
    Myself(&'w Creature),
    /// Another living creature in this room.
    Near(&'w Creature),
    /// A living creature one open exit away.
    Far(&'w Creature),
    Corpse(&'w Corpse),
    Door(Direction, &'w Door),
}

/// How little a verb wants something. None leaves it out.
pub(super) type Rank = fn(Sighted<'_>) -> Option<u8>;

pub(super) struct Sight<'w>(Vec<Entry<'w>>);

struct Entry<'w> {
    seen: Sighted<'w>,
    like: String,
    /// Tried when no name fits, so that "loot corpse" and "open north door" work.
    long_name: Option<String>,
}

impl<'w> Sighted<'w> {
    pub(super) fn name(self) -> &'w Name {
        match self {
            Self::Floor(it) | Self::Stashed(it) | Self::Equipped(it) => &it.name,
            Self::Myself(it) | Self::Near(it) | Self::Far(it) => &it.name,
            Self::Corpse(it) => &it.name,
            Self::Door(_, it) => &it.name,
        }
    }

    fn entry(self) -> Entry<'w> {
        let (like, long_name) = match self {
            Self::Floor(it) | Self::Stashed(it) | Self::Equipped(it) => {
                (format!("object {}", it.plan), None)
            }
            Self::Myself(it) => (String::new(), Some(format!("{} me myself", it.name))),
            Self::Near(it) | Self::Far(it) => match &it.mind {
                Some(mind) => (format!("monster {}", mind.plan), None),
                None => (format!("character {}", it.id), None),
            },
            Self::Corpse(it) => {
                (format!("corpse {}", it.name), Some(format!("corpse of {} corpse", it.name)))
            }
            Self::Door(way, it) => (format!("door {way}"), Some(format!("{way} {} door", it.name))),
        };
        Entry { seen: self, like, long_name }
    }
}

impl<'w> Sight<'w> {
    pub(super) fn of(Scene { world, me, room, .. }: Scene<'w>) -> Self {
        let mut seen: Vec<_> = room.objects.iter().map(Sighted::Floor).collect();
        seen.extend(me.backpack.iter().map(Sighted::Stashed));
        seen.extend(me.equipped.iter().map(Sighted::Equipped));
        seen.extend(world.living(room).filter(|other| other.id != me.id).map(Sighted::Near));
        seen.push(Sighted::Myself(me));
        seen.extend(room.corpses.iter().map(Sighted::Corpse));
        let mut rooms = vec![&room.id];
        for (direction, exit) in &room.exits {
            if !rooms.contains(&&exit.to) {
                rooms.push(&exit.to);
                seen.extend(world.door(exit).map(|door| Sighted::Door(*direction, door)));
                let beyond = world.through(exit).into_iter().flat_map(|next| world.living(next));
                seen.extend(beyond.map(Sighted::Far));
            }
        }
        Self(seen.into_iter().map(Sighted::entry).collect())
    }

    /// What `phrase` means.
    pub(super) fn pick(&self, phrase: &Phrase, rank: Rank) -> Result<Sighted<'w>, Refusal> {
        by_either_name(|form| naming::pick(phrase, &self.candidates(rank, form)))
    }

    /// What `phrase` means before one of `joiners` and, if it has one, after it.
    pub(super) fn pick_pair(
        &self,
        phrase: &Phrase,
        joiners: &[&str],
        [first, second]: [Rank; 2],
    ) -> Result<(Sighted<'w>, Option<Sighted<'w>>), Refusal> {
        by_either_name(|form| {
            let (firsts, seconds) = (self.candidates(first, form), self.candidates(second, form));
            naming::pick_pair(phrase, joiners, &firsts, &seconds)
        })
    }

    fn candidates(&self, rank: Rank, form: NameForm) -> Vec<Candidate<'_, Sighted<'w>>> {
        let ranked = self.0.iter().filter_map(|Entry { seen, like, long_name }| {
            let name =
                long_name.as_deref().filter(|_| form == NameForm::Long).unwrap_or(seen.name());
            Some(Candidate { item: *seen, name, rank: rank(*seen)?, like })
        });
        ranked.collect()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum NameForm {
    Short,
    Long,
}

fn by_either_name<T>(pick: impl Fn(NameForm) -> Result<T, Refusal>) -> Result<T, Refusal> {
    pick(NameForm::Short).or_else(|refusal| {
        if refusal.code == "not_here" { pick(NameForm::Long) } else { Err(refusal) }
    })
}

/// The rank of what a verb has no wish for: it only serves to word a refusal.
pub(super) fn last_resort(seen: Sighted<'_>) -> Option<u8> {
    (!matches!(seen, Sighted::Far(_))).then_some(u8::MAX)
}
