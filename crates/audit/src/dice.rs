//! Whether the server had fixed its part of each roll beforehand. It needs no rules.

use skald_core::{CHAIN_LINKS, Commitment, EngineCommand, Hash, Record, Sender, Seq};

/// What one record shows of the dice.
pub(crate) enum Finding {
    Committed,
    /// No fault, but the server could have picked this roll or later ones.
    Uncommitted(&'static str),
    Broken(&'static str),
}

/// Judges `record`, given what those `before` it say. `has_receipt`: one of those has a receipt.
pub(crate) fn judge(before: &Commitment, record: &Record, has_receipt: bool) -> Finding {
    match (record.link, record.dice, before.chain) {
        (Some(_), None, _) => return Finding::Broken("The record has a `link`, but no `dice`."),
        (Some(_), _, None) => {
            return Finding::Broken("The record has a `link`, but none before it has an `anchor`.");
        }
        (Some(link), _, Some(chain)) if Hash::of(link.bytes()) != chain.last => {
            return Finding::Broken("The hash of `link` is not the link or the anchor before it.");
        }
        (Some(link), Some(dice), _) if dice != before.dice(link, record.nonce.as_ref()) => {
            return Finding::Broken("`dice` is not the hash of `link` and the nonces so far.");
        }
        (None, Some(_), _) => return Finding::Uncommitted("the record rolls with no link"),
        _ => {}
    }
    if record.nonce.is_some() && record.by == Sender::CLOCK {
        return Finding::Uncommitted(
            "the clock has a nonce, which only the server can have picked",
        );
    }
    // A fork's id is new with its own record, so one that follows a receipt is a pretext.
    let is_fork = record.command_name() == EngineCommand::FORK && !has_receipt;
    let ends_chain =
        record.link.is_some() && before.chain.is_some_and(|chain| chain.used + 1 == CHAIN_LINKS);
    let is_due = record.seq == Seq::FIRST || is_fork || ends_chain;
    match (is_due, record.anchor) {
        (true, None) => Finding::Uncommitted("an anchor is due, and the record has none"),
        (false, Some(_)) => Finding::Uncommitted("the record has an anchor that is not due"),
        _ => Finding::Committed,
    }
}
