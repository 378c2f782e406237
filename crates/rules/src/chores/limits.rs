//! How much of each thing a household may hold.

use skald_core::{Int, Problem, Refusal};

/// A number that is never 0: a living hero's HP, an attack, a pack row's quantity.
pub(super) type Positive = Int<1>;
pub(super) type Percent = Int<0, 100>;

/// The most that there may be of something, and what it is called in a message.
#[derive(Clone, Copy)]
pub(super) struct Limit {
    pub(super) most: usize,
    things: &'static str,
}

pub(super) const HEROES: Limit = Limit { most: 1000, things: "heroes" };
pub(super) const CHORES: Limit = Limit { most: 200, things: "chores" };
pub(super) const ROUTINES: Limit = Limit { most: 200, things: "routines" };
pub(super) const POWERS: Limit = Limit { most: 1000, things: "Powers" };
pub(super) const ITEMS: Limit = Limit { most: 1000, things: "items" };
pub(super) const PACK_ROWS: Limit = Limit { most: 1000, things: "pack rows" };
pub(super) const HANDS: Limit = Limit { most: 2, things: "items" };
pub(super) const DISCOUNTS: Limit = Limit { most: 1000, things: "classes" };

impl Limit {
    /// A 400 if the list in `field` is too long.
    pub(super) fn admit(self, field: &str, length: usize) -> Result<(), Problem> {
        let Self { most, things } = self;
        if length <= most {
            return Ok(());
        }
        Err(Problem::invalid(format!("`{field}` may hold at most {most} {things}, not {length}.")))
    }

    /// `game_full` if `holder` cannot have `total` of them.
    pub(super) fn fit(self, holder: &str, total: usize) -> Result<(), Refusal> {
        if total <= self.most { Ok(()) } else { Err(full(holder, self.most, self.things)) }
    }
}

pub(super) fn full(holder: &str, most: impl std::fmt::Display, things: &str) -> Refusal {
    Refusal::new("game_full", format!("{holder} cannot have more than {most} {things}."))
}
