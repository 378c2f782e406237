//! The rules that differ between revisions.

use skald_core::Revision;

const SECOND: Revision = Revision::new(2);

/// What new commands are decided under, and so what the view's cards foretell.
pub(super) const NEWEST: Revision = SECOND;

pub(super) trait Gates: Copy {
    /// A GM can change and remove heroes, take things back, cancel fights and reopen chores.
    fn has_corrections(self) -> bool;
    /// A fight can make a player's chores wait for a GM's word.
    fn has_approval(self) -> bool;
    /// Fights can be kept for reuse.
    fn has_routines(self) -> bool;
    /// Real-life Powers can be redeemed.
    fn has_redemption(self) -> bool;
    /// Heroes keep XP and GP, and can spend the GP.
    fn keeps_xp_and_gp(self) -> bool;
    /// A command can say which fight it is for.
    fn commands_name_their_fight(self) -> bool;
    /// A beast has at least 1 HP for each chore that is left.
    fn every_chore_hurts(self) -> bool;
    /// Names match whatever their accents, apostrophes, hyphens and spaces.
    fn names_match_loosely(self) -> bool;
    /// "Health Potions" is the Health Potion.
    fn potions_have_plurals(self) -> bool;
    /// Removing a Power takes it from those who were granted it.
    fn removal_revokes_grants(self) -> bool;
}

impl Gates for Revision {
    fn has_corrections(self) -> bool {
        self >= SECOND
    }

    fn has_approval(self) -> bool {
        self >= SECOND
    }

    fn has_routines(self) -> bool {
        self >= SECOND
    }

    fn has_redemption(self) -> bool {
        self >= SECOND
    }

    fn keeps_xp_and_gp(self) -> bool {
        self >= SECOND
    }

    fn commands_name_their_fight(self) -> bool {
        self >= SECOND
    }

    fn every_chore_hurts(self) -> bool {
        self >= SECOND
    }

    fn names_match_loosely(self) -> bool {
        self >= SECOND
    }

    fn potions_have_plurals(self) -> bool {
        self >= SECOND
    }

    fn removal_revokes_grants(self) -> bool {
        self >= SECOND
    }
}
