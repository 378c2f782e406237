//! A hero's pack: one row for each name.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::{MAX_NUMBER, Name, Problem, quoted};

use super::command::NewGoods;
use super::limits::{PACK_ROWS, Positive};
use super::names;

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

pub(super) fn admit(rows: &[NewGoods]) -> Result<(), Problem> {
    PACK_ROWS.admit("pack", rows.len())?;
    let mut totals = BTreeMap::<_, i64>::new();
    for (index, row) in rows.iter().enumerate() {
        if let Some((qty, quantity)) = row.qty.zip(row.quantity).filter(|(a, b)| a != b) {
            let detail = format!("`pack[{index}]` has `qty` {qty} but `quantity` {quantity}.");
            return Err(Problem::invalid(detail));
        }
        let total = totals.entry(names::key(&row.name)).or_default();
        *total += row.count().get();
        if *total > MAX_NUMBER {
            let name = quoted(&row.name);
            let detail = format!("`pack` may hold at most {MAX_NUMBER} of {name}, not {total}.");
            return Err(Problem::invalid(detail));
        }
    }
    Ok(())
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
