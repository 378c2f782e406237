//! Whose combatants a command may name.

use std::collections::BTreeSet;

use skald_core::{Id, Problem, Sender};

use super::roster::MAX_COMBATANTS;

/// A GM may act on anyone, and a player on the combatant whose id is their actor.
pub(super) fn admit_own(id: &Id, sender: &Sender) -> Result<(), Problem> {
    if sender.viewer().is(id) { Ok(()) } else { sender.require_gm("change another's combatant") }
}

/// Checks a command's `combatants`: each once, and for a player only their own.
pub(super) fn admit_targets<'a>(
    ids: &'a [Id],
    sender: &Sender,
) -> Result<BTreeSet<&'a Id>, Problem> {
    if !(1..=MAX_COMBATANTS).contains(&ids.len()) {
        return Err(Problem::invalid(format!(
            "`combatants` must have 1 to {MAX_COMBATANTS} ids, not {}.",
            ids.len()
        )));
    }
    let mut targets = BTreeSet::new();
    for id in ids {
        if !targets.insert(id) {
            return Err(Problem::invalid(format!("`combatants` has \"{id}\" twice.")));
        }
        super::rights::admit_own(id, sender)?;
    }
    Ok(targets)
}
