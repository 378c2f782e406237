//! A creature about to act, and where and when it does.

use skald_core::{Id, Refusal, Timestamp};

use super::creature::Creature;
use super::event::Action;
use super::room::Room;
use super::turns::Turn;
use super::world::World;

#[derive(Clone, Copy)]
pub(super) struct Scene<'w> {
    pub(super) world: &'w World,
    pub(super) me: &'w Creature,
    pub(super) room: &'w Room,
    pub(super) turn: Turn,
    /// Whether the action spends the turn.
    pub(super) timed: bool,
}

impl<'w> Scene<'w> {
    /// The scene of a free action by the creature called `id`.
    pub(super) fn of(world: &'w World, id: &Id, turn: Turn) -> Option<Self> {
        let me = world.creatures.get(id)?;
        Some(Self { world, me, room: world.rooms.get(&me.room)?, turn, timed: false })
    }

    /// This scene for a timed action at `now`, of which there is one a turn.
    pub(super) fn timed(self, now: Timestamp) -> Result<Self, Refusal> {
        if self.me.spent_turn.is_some_and(|spent| spent >= self.turn) {
            let wait = self.world.turns.start_of(self.turn + 1).since(now).get();
            let detail = format!("You have acted this turn. The next begins in {wait} ms.");
            return Err(Refusal::new("too_early", detail).with("retry_ms", wait));
        }
        Ok(Self { timed: true, ..self })
    }

    pub(super) fn is_dangerous(self) -> bool {
        self.world.each(&self.room.monsters).any(Creature::is_hostile)
    }

    /// How many more objects fit in the backpack. A monster may start with more than fit.
    pub(super) fn backpack_space(self) -> usize {
        self.world.backpack.saturating_sub(self.me.backpack.len())
    }

    /// An action that the whole room sees.
    pub(super) fn action(self) -> Action {
        self.action_seen_by(self.room.witnesses())
    }

    /// An action that only the actor and `other` know of.
    pub(super) fn private_action(self, other: Option<&Creature>) -> Action {
        let parties = [Some(self.me), other.filter(|other| other.id != self.me.id)];
        let characters = parties.into_iter().flatten().filter(|party| party.is_character());
        self.action_seen_by(characters.map(|party| party.id.clone()).collect())
    }

    fn action_seen_by(self, witnesses: Vec<Id>) -> Action {
        Action {
            actor: self.me.id.clone(),
            name: self.me.name.clone(),
            timed: self.timed,
            witnesses,
            typed: None,
        }
    }
}
