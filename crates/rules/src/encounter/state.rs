//! What an encounter's events fold to.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::{Timestamp, Unfit};

use super::difficulty::Edition;
use super::event::Event;
use super::nullable::or_default;
use super::roster::Roster;

/// What an encounter is made from. It starts with nobody in it.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Setup {
    /// The rules that rate the difficulty.
    #[serde(default, deserialize_with = "or_default")]
    edition: Edition,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct State {
    pub(super) edition: Edition,
    pub(super) started_at: Timestamp,
    pub(super) roster: Roster,
}

impl State {
    pub(super) fn new(setup: Setup, now: Timestamp) -> Self {
        Self { edition: setup.edition, started_at: now, roster: Roster::default() }
    }

    pub(super) fn evolve(&mut self, event: Event) -> Result<(), Unfit> {
        match event {
            Event::CombatantAdded { combatant, .. } => self.roster.add(combatant.try_into()?),
            Event::CombatantUpdated { after, .. } => self.roster.replace((*after).try_into()?),
            Event::CombatantRemoved { combatant, .. } => self.roster.remove(&combatant),
            Event::SideToggled { combatant, to, .. } => self.roster.set_side(&combatant, to),
            Event::EditionSet { edition } => {
                self.edition = edition;
                Ok(())
            }
        }
    }
}
