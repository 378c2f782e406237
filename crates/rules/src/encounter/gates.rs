//! The rules that changed after revision 1, each under its own name.

use skald_core::Revision;

const SECOND: Revision = Revision::new(2);

/// Which way a rule goes under a revision.
pub(super) trait Gates: Copy {
    /// The next turn goes to the first who has not acted, not to whoever follows in the order.
    fn one_turn_a_round(self) -> bool;
    /// A duration counts skipped turns, and the place of one who was removed.
    fn durations_count_skipped_turns(self) -> bool;
    /// A higher maximum heals only one who was never hurt or lowered.
    fn raising_max_hp_does_not_heal(self) -> bool;
    /// Damage at 0 hit points fails a death save even if temporary hit points absorb it.
    fn absorbed_damage_fails_a_death_save(self) -> bool;
    /// Condition names match whatever their accents, hyphens and spelling.
    fn condition_names_are_folded(self) -> bool;
    /// Exhaustion has levels, and the sixth kills.
    fn exhaustion_has_levels(self) -> bool;
    /// XP is for defeated enemies, removed or not, and not for allies.
    fn xp_is_for_defeated_enemies(self) -> bool;
    /// The commands, fields and values that `Command::addition` names are taken.
    fn takes_additions(self) -> bool;
}

impl Gates for Revision {
    fn one_turn_a_round(self) -> bool {
        self >= SECOND
    }

    fn durations_count_skipped_turns(self) -> bool {
        self >= SECOND
    }

    fn raising_max_hp_does_not_heal(self) -> bool {
        self >= SECOND
    }

    fn absorbed_damage_fails_a_death_save(self) -> bool {
        self >= SECOND
    }

    fn condition_names_are_folded(self) -> bool {
        self >= SECOND
    }

    fn exhaustion_has_levels(self) -> bool {
        self >= SECOND
    }

    fn xp_is_for_defeated_enemies(self) -> bool {
        self >= SECOND
    }

    fn takes_additions(self) -> bool {
        self >= SECOND
    }
}

/// The first of `features` that is in use.
pub(super) fn first_used<const N: usize>(
    features: [(&'static str, bool); N],
) -> Option<&'static str> {
    features.into_iter().find_map(|(feature, is_used)| is_used.then_some(feature))
}
