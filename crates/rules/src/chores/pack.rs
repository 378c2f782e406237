//! A hero's pack: one row for each name.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::{MAX_NUMBER, Name, Problem, Refusal, Revision, quoted};

use super::hero_input::NewGoods;
use super::limits::{self, PACK_ROWS, Positive};
use super::names::{self, Spellings};
use super::potions;

/// A row of a pack.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Goods {
    /// A potion's name, or anything else's.
    pub(super) name: Name,
    /// How many.
    pub(super) qty: Positive,
}

impl NewGoods {
    pub(super) fn count(&self) -> Positive {
        Positive::clamped(self.qty.or(self.quantity).unwrap_or_default().get())
    }
}

/// What the names of one sort of goods have in common.
fn key(name: &str, revision: Revision) -> String {
    names::key(potions::name(name, revision).unwrap_or(name), revision)
}

pub(super) fn admit(rows: &[NewGoods], revision: Revision) -> Result<(), Problem> {
    PACK_ROWS.admit("pack", rows.len())?;
    let mut totals = BTreeMap::<_, i64>::new();
    for (index, row) in rows.iter().enumerate() {
        if let Some((qty, quantity)) = row.qty.zip(row.quantity).filter(|(a, b)| a != b) {
            let detail = format!("`pack[{index}]` has `qty` {qty} but `quantity` {quantity}.");
            return Err(Problem::invalid(detail));
        }
        let total = totals.entry(key(&row.name, revision)).or_default();
        *total += row.count().get();
        if *total > MAX_NUMBER {
            let name = quoted(&row.name);
            let detail = format!("`pack` may hold at most {MAX_NUMBER} of {name}, not {total}.");
            return Err(Problem::invalid(detail));
        }
    }
    Ok(())
}

/// Admitted `rows`, merged and spelled as in `pack`, if `holder` has room for them.
pub(super) fn additions(
    holder: &str,
    pack: &[Goods],
    rows: &[NewGoods],
    revision: Revision,
) -> Result<Vec<Goods>, Refusal> {
    let mut spellings = Spellings::new(pack.iter().map(|row| &*row.name), revision);
    let mut spell = |name: &Name| {
        potions::name(name, revision).map_or_else(|| spellings.spell(name), Name::fitted)
    };
    let mut added = Vec::new();
    merge(&mut added, rows.iter().map(|row| Goods { name: spell(&row.name), qty: row.count() }));
    let mut length = pack.len();
    for row in &added {
        let had = quantity(pack, &row.name);
        if had + row.qty.get() > MAX_NUMBER {
            return Err(limits::full(holder, MAX_NUMBER, &format!("of {}", row.name)));
        }
        length += usize::from(had == 0);
    }
    PACK_ROWS.fit(holder, length)?;
    Ok(added)
}

/// As much of the admitted `rows` as `pack` holds, spelled as it is there.
pub(super) fn removals(pack: &[Goods], rows: &[NewGoods], revision: Revision) -> Vec<Goods> {
    let mut wanted = BTreeMap::<_, i64>::new();
    for row in rows {
        *wanted.entry(key(&row.name, revision)).or_default() += row.count().get();
    }
    let take = |row: &Goods| {
        let wanted = wanted.get_mut(&key(&row.name, revision)).filter(|wanted| **wanted > 0)?;
        let qty = row.qty.min(Positive::clamped(*wanted));
        *wanted -= qty.get();
        Some(Goods { name: row.name.clone(), qty })
    };
    pack.iter().filter_map(take).collect()
}

pub(super) fn merge(pack: &mut Vec<Goods>, added: impl IntoIterator<Item = Goods>) {
    for goods in added {
        match pack.iter_mut().find(|row| row.name == goods.name) {
            Some(row) => row.qty = row.qty.plus(goods.qty.get()),
            None => pack.push(goods),
        }
    }
}

pub(super) fn quantity(pack: &[Goods], name: &str) -> i64 {
    pack.iter().find(|row| row.name.as_str() == name).map_or(0, |row| row.qty.get())
}

/// Leaves `left` of `name`. The row goes with the last.
pub(super) fn leave(pack: &mut Vec<Goods>, name: &Name, left: i64) {
    pack.retain_mut(|row| {
        if row.name != *name {
            return true;
        }
        row.qty = Positive::clamped(left);
        left > 0
    });
}
