//! What a household is made from. Reading a setup writes out every default, and that is logged.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::{Amount, Name, Problem, quoted};

use super::bag::{FIGHT_ITEMS, FightItem};
use super::classes::{CLASSES, Discounts};
use super::command::SavePower;
use super::compendium::Compendium;
use super::gates::NEWEST;
use super::household::Household;
use super::limits::{DISCOUNTS, POWERS, Percent};
use super::{names, powers};

/// A household's balance tables. Each has a default.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct GivenSetup {
    /// The Compendium, in place of the nine presets.
    #[schemars(length(max = POWERS.most))]
    powers: Option<Vec<SavePower>>,
    /// MP prices, keyed by a fight item's name. An item that is left out keeps its usual price.
    prices: Option<BTreeMap<Name, Amount>>,
    /// The percent off every MP bill, keyed by class, in place of the usual discounts.
    discounts: Option<BTreeMap<Name, Percent>>,
}

/// A household's balance tables.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(from = "GivenSetup")]
pub(crate) struct Setup {
    /// The Compendium.
    powers: Vec<SavePower>,
    /// MP prices, keyed by a fight item's name.
    prices: BTreeMap<Name, Amount>,
    /// The percent off every MP bill, keyed by class.
    discounts: BTreeMap<Name, Percent>,
}

impl Default for Setup {
    fn default() -> Self {
        GivenSetup::default().into()
    }
}

impl From<GivenSetup> for Setup {
    fn from(given: GivenSetup) -> Self {
        let powers = given.powers.unwrap_or_else(powers::presets);
        let mut prices = given.prices.unwrap_or_default();
        for item in &FIGHT_ITEMS {
            let is_item = names::matcher(item.name, NEWEST);
            if !prices.keys().any(|name| is_item(name)) {
                prices.insert(Name::fitted(item.name), Amount::clamped(item.price));
            }
        }
        let discounts = given.discounts.unwrap_or_else(|| {
            let favoured = CLASSES.iter().filter(|class| class.discount > 0);
            favoured.map(|c| (Name::fitted(c.name), Percent::clamped(c.discount))).collect()
        });
        Self { powers: powers.into_iter().map(SavePower::pinned).collect(), prices, discounts }
    }
}

impl Setup {
    pub(super) fn into_household(self) -> Result<Household, Problem> {
        let Self { powers, prices, discounts } = self;
        POWERS.admit("setup.powers", powers.len())?;
        DISCOUNTS.admit("setup.discounts", discounts.len())?;
        names::admit_distinct(
            "setup.powers",
            powers.iter().map(|power| power.id.as_str()),
            str::to_owned,
        )?;
        names::admit_distinct("setup.prices", prices.keys().map(Name::as_str), |item| {
            names::key(item, NEWEST)
        })?;
        names::admit_distinct(
            "setup.discounts",
            discounts.keys().map(Name::as_str),
            names::caseless,
        )?;
        Ok(Household {
            heroes: Vec::new(),
            compendium: Compendium::new(powers.iter().map(|entry| entry.power(NEWEST))),
            prices: prices.into_iter().map(price).collect::<Result<_, _>>()?,
            discounts: Discounts::new(&discounts),
            routines: Vec::new(),
            fights_started: 0,
        })
    }
}

fn price((typed, price): (Name, Amount)) -> Result<(String, Amount), Problem> {
    let item = FightItem::find(&typed, NEWEST).ok_or_else(|| {
        let known = FIGHT_ITEMS.each_ref().map(|item| item.name).join(", ");
        let typed = quoted(&typed);
        Problem::invalid(format!("`setup.prices` has {typed}, which is not one of {known}."))
    })?;
    Ok((item.name.to_owned(), price))
}
