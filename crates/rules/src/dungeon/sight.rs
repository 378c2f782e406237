//! Everything that a creature could mean by a name.
//!
//! A verb ranks all of it rather than looking only at what it can act on, so that "drop sword" is
//! refused with "you do not carry it" and not with "there is none".

use skald_core::{Id, Name, Refusal};

use super::creature::Creature;
use super::direction::Direction;
use super::fit::ordinal;
use super::gates::Gates;
use super::naming::{self, Candidate, Lineup, Phrase};
use super::object::Object;
use super::room::{Corpse, Door};
use super::scene::Scene;
use super::words::Lexicon;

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
    /// A monster lately slain here. It draws the blow that comes too late.
    Slain(&'w Creature),
    Door(Direction, &'w Door),
}

/// How little a verb wants something. None leaves it out.
pub(super) type Rank = fn(Sighted<'_>) -> Option<u8>;

/// A verb's ranks for what is named by whole words, and for what is named by their starts.
#[derive(Clone, Copy)]
pub(super) struct Preference {
    pub(super) by_word: Rank,
    pub(super) by_start: Rank,
}

/// Looks up the names of one sentence, and notes what they meant.
pub(super) struct Sight<'w> {
    pub(super) scene: Scene<'w>,
    pub(super) lexicon: Lexicon,
    /// Whether the sentence is being played `again`.
    is_repeat: bool,
    /// What the sentence has named, but for the actor.
    pub(super) named: Vec<Id>,
    /// Those of them that it named by `#ID` or as `it`.
    singled_out: Vec<&'w Id>,
}

struct Entry<'w> {
    seen: Sighted<'w>,
    like: String,
    /// Tried when no name fits, so that "loot corpse" and "open north door" work.
    long_name: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum NameForm {
    Short,
    Long,
}

impl Preference {
    pub(super) const fn even(rank: Rank) -> Self {
        Self { by_word: rank, by_start: rank }
    }
}

impl<'w> Sighted<'w> {
    pub(super) fn name(self) -> &'w Name {
        self.identity().1
    }

    fn id(self) -> &'w Id {
        self.identity().0
    }

    fn identity(self) -> (&'w Id, &'w Name) {
        match self {
            Self::Floor(it) | Self::Stashed(it) | Self::Equipped(it) => (&it.id, &it.name),
            Self::Myself(it) | Self::Near(it) | Self::Far(it) | Self::Slain(it) => {
                (&it.id, &it.name)
            }
            Self::Corpse(it) => (&it.id, &it.name),
            Self::Door(_, it) => (&it.id, &it.name),
        }
    }

    /// Whether it is what was named as `id`, or is now that one's corpse.
    fn was(self, id: &Id) -> bool {
        self.id() == id || matches!(self, Self::Corpse(corpse) if corpse.of == *id)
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
            Self::Slain(_) => ("slain".into(), None),
            Self::Door(way, it) => (format!("door {way}"), Some(format!("{way} {} door", it.name))),
        };
        Entry { seen: self, like, long_name }
    }
}

impl<'w> Sight<'w> {
    pub(super) fn new(scene: Scene<'w>, lexicon: Lexicon, is_repeat: bool) -> Self {
        Self { scene, lexicon, is_repeat, named: Vec::new(), singled_out: Vec::new() }
    }

    /// What `phrase` means.
    pub(super) fn pick(&mut self, phrase: &Phrase, rank: Rank) -> Result<Sighted<'w>, Refusal> {
        let (entries, preference) = (entries(self.scene), Preference::even(rank));
        let seen = by_either_name(|form| self.lineup(&entries, preference, form).pick(phrase))?;
        self.note(phrase, seen)
    }

    /// What `phrase` means before one of `joiners` and, if it has one, after it. What is wanted
    /// second may depend on what came first, which is unknown while the phrase is being split.
    pub(super) fn pick_pair(
        &mut self,
        phrase: &Phrase,
        joiners: &[&str],
        first: Preference,
        second: impl Fn(Option<Sighted<'w>>) -> Preference,
    ) -> Result<(Sighted<'w>, Option<Sighted<'w>>), Refusal> {
        let entries = entries(self.scene);
        let ((head, one), other) = by_either_name(|form| {
            let lineup = |preference| self.lineup(&entries, preference, form);
            let firsts = lineup(first);
            let (head, tail) = firsts.split(phrase, joiners, &lineup(second(None)));
            let one = firsts.pick(head)?;
            let other = tail.map(|tail| lineup(second(Some(one))).pick(tail)).transpose()?;
            Ok(((head, one), tail.zip(other)))
        })?;
        let one = self.note(head, one)?;
        Ok((one, other.map(|(tail, other)| self.note(tail, other)).transpose()?))
    }

    /// Whether a like object may stand in for `named`: not for one that was singled out.
    pub(super) fn allows_like(&self, named: &Object) -> bool {
        !self.singled_out.contains(&&named.id)
    }

    /// Has `it` mean the like object that stood in for `named`.
    pub(super) fn stand_in(&mut self, named: &Object, like: &Object) {
        self.named.iter_mut().filter(|id| **id == named.id).for_each(|id| id.clone_from(&like.id));
    }

    /// Has `it` mean what has this `id`.
    pub(super) fn mention(&mut self, id: &Id) {
        self.named.extend((*id != self.scene.me.id).then(|| id.clone()));
    }

    /// Refuses to let `again` pass on to a character whom the sentence did not mean before.
    pub(super) fn spare_bystander(&self, it: &Creature) -> Result<(), Refusal> {
        let me = self.scene.me;
        let is_new = it.id != me.id && !me.last_named().contains(&it.id);
        if self.is_repeat && it.is_character() && is_new {
            return Err(Refusal::new(
                "not_here",
                "Your last sentence would now mean someone else.",
            ));
        }
        Ok(())
    }

    fn note(&mut self, phrase: &Phrase, seen: Sighted<'w>) -> Result<Sighted<'w>, Refusal> {
        if self.lexicon.reference(phrase).is_some() {
            self.singled_out.push(seen.id());
        } else if self.is_mistaken(phrase, seen) {
            return Err(naming::unseen(self.lexicon, phrase));
        }
        if let Sighted::Near(it) | Sighted::Far(it) = seen {
            self.spare_bystander(it)?;
        }
        self.mention(seen.id());
        Ok(seen)
    }

    /// Whether a word of `phrase` only starts one of a character's name, but is whole in another
    /// creature's: what was meant for Sam Vimes, who has gone, is not for Samantha.
    fn is_mistaken(&self, phrase: &Phrase, seen: Sighted<'w>) -> bool {
        let (Sighted::Near(it) | Sighted::Far(it) | Sighted::Myself(it)) = seen else {
            return false;
        };
        if !self.lexicon.0.knows_the_absent() || !it.is_character() {
            return false;
        }
        let name = self.lexicon.words(&it.name);
        let is_cut_short = |typed: &&str| {
            ordinal(typed).is_none()
                && name.iter().all(|word| word != typed)
                && name.iter().any(|word| word.starts_with(typed))
        };
        let mut starts = self.lexicon.keywords(phrase).into_iter().filter(is_cut_short);
        starts.any(|typed| self.scene.world.roster.knows_word(typed))
    }

    fn lineup<'e>(
        &self,
        entries: &'e [Entry<'w>],
        preference: Preference,
        form: NameForm,
    ) -> Lineup<'e, Sighted<'w>> {
        let last_named = self.scene.me.last_named();
        let ranked = entries.iter().filter_map(|Entry { seen, like, long_name }| {
            Some(Candidate {
                item: *seen,
                id: seen.id().as_str(),
                name: long_name
                    .as_deref()
                    .filter(|_| form == NameForm::Long)
                    .unwrap_or(seen.name()),
                rank: (preference.by_word)(*seen)?,
                rank_by_start: (preference.by_start)(*seen).unwrap_or(u8::MAX),
                like,
                is_actor: matches!(seen, Sighted::Myself(_)),
                named_ago: last_named.iter().rev().position(|id| seen.was(id)),
            })
        });
        Lineup::new(self.lexicon, ranked)
    }
}

fn entries(Scene { world, me, room, .. }: Scene<'_>) -> Vec<Entry<'_>> {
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
    seen.extend(world.each(&room.slain).map(Sighted::Slain));
    seen.into_iter().map(Sighted::entry).collect()
}

fn by_either_name<T>(pick: impl Fn(NameForm) -> Result<T, Refusal>) -> Result<T, Refusal> {
    pick(NameForm::Short).or_else(|refusal| {
        if refusal.code == "not_here" { pick(NameForm::Long) } else { Err(refusal) }
    })
}

/// The rank of what a verb has no wish for: it only serves to word a refusal.
pub(super) fn last_resort(seen: Sighted<'_>) -> Option<u8> {
    (!matches!(seen, Sighted::Far(_) | Sighted::Slain(_))).then_some(u8::MAX)
}
