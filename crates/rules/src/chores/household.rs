//! The state of a game: its heroes, its Compendium, its routines and its prices.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::{Amount, FightStatus, Id, Name, Refusal, Revision, Timestamp};

use super::classes::Discounts;
use super::clock::ClockReading;
use super::compendium::Compendium;
use super::fight::{Fight, FightContext};
use super::limits::Positive;
use super::pack::Goods;
use super::routines::Routine;

#[derive(Serialize, Deserialize)]
pub(crate) struct Household {
    /// In the order in which they joined.
    pub(super) heroes: Vec<Hero>,
    pub(super) compendium: Compendium,
    /// By the item's name.
    pub(super) prices: BTreeMap<String, Amount>,
    pub(super) discounts: Discounts,
    /// In the order in which they were first saved.
    pub(super) routines: Vec<Routine>,
    pub(super) fights_started: u64,
}

impl Household {
    /// The hero that an admitted command names.
    pub(super) fn hero(&self, actor: &Option<Id>) -> Result<&Hero, Refusal> {
        let id = actor.as_ref().map_or("", Id::as_str);
        self.find(id).ok_or_else(|| Refusal::new("no_such_hero", format!("There is no hero {id}.")))
    }

    pub(super) fn find(&self, id: &str) -> Option<&Hero> {
        self.heroes.iter().find(|hero| hero.sheet.actor.as_str() == id)
    }

    /// What `hero` pays for something of this price.
    pub(super) fn bill(&self, hero: &Hero, price: Amount, revision: Revision) -> Amount {
        let class = hero.sheet.class.as_ref();
        let discount = class.and_then(|class| self.discounts.of(class, revision));
        Amount::clamped(price.get() * (100 - discount.map_or(0, |percent| percent.get())) / 100)
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Hero {
    pub(super) sheet: Sheet,
    pub(super) earnings: Earnings,
    /// The fight items that a GM took back although everything is unlocked.
    pub(super) withheld: BTreeSet<Name>,
    /// When each routine was last started for this hero.
    pub(super) routine_starts: BTreeMap<Id, Timestamp>,
    /// The current fight, or the last.
    pub(super) fight: Option<Fight>,
}

/// What a hero keeps of rewards, beside the AP.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Earnings {
    pub(super) xp: Amount,
    pub(super) gp: Amount,
}

/// Who a hero is, and what the hero has.
#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct Sheet {
    /// The hero's id.
    pub(super) actor: Id,
    /// The hero's name.
    pub(super) name: Name,
    /// The hero's class.
    pub(super) class: Option<Name>,
    /// Hit points.
    pub(super) hp: Amount,
    /// The most HP that the hero can have.
    pub(super) max_hp: Positive,
    /// Magic points, which pay for items and Powers.
    pub(super) mp: Amount,
    /// The most MP that the hero can have.
    pub(super) max_mp: Amount,
    /// Ability points, which unlock Powers.
    pub(super) ap: Amount,
    /// Whether all equipment is unlocked, and not just `items`.
    pub(super) all_unlocked: bool,
    /// The equipment that the hero was given by name.
    pub(super) items: Vec<Name>,
    /// What the hero holds.
    pub(super) hands: Vec<Name>,
    /// Potions and other goods.
    pub(super) pack: Vec<Goods>,
    /// The ids of the Powers that are unlocked whatever the hero's AP.
    pub(super) powers: BTreeSet<Id>,
}

impl Sheet {
    pub(super) fn missing_hp(&self) -> i64 {
        self.max_hp.get() - self.hp.get()
    }

    pub(super) fn missing_mp(&self) -> i64 {
        self.max_mp.get() - self.mp.get()
    }

    pub(super) fn require_hurt(&self) -> Result<(), Refusal> {
        match self.missing_hp() {
            0 => Err(Refusal::new("hp_full", "Your HP is full.")),
            _ => Ok(()),
        }
    }
}

impl Hero {
    pub(super) fn new(sheet: Sheet) -> Self {
        Self {
            sheet,
            earnings: Earnings::default(),
            withheld: BTreeSet::new(),
            routine_starts: BTreeMap::new(),
            fight: None,
        }
    }

    /// Whether the Power `id` is unlocked whatever the hero's AP.
    pub(super) fn was_granted(&self, id: &Id) -> bool {
        self.sheet.powers.contains(id)
            || self.running_fight().is_some_and(|fight| fight.kept_powers.contains(id))
    }

    pub(super) fn running_fight(&self) -> Option<&Fight> {
        self.fight.as_ref().filter(|fight| fight.status == FightStatus::Running)
    }

    /// The hero's fight at `now`, or `no_fight`.
    pub(super) fn active(
        &self,
        now: Timestamp,
        revision: Revision,
    ) -> Result<ActiveFight<'_>, Refusal> {
        match self.running_fight() {
            Some(fight) => Ok(ActiveFight {
                hero: &self.sheet,
                earnings: self.earnings,
                fight,
                clock: fight.clock.read(now),
                revision,
            }),
            None => {
                Err(Refusal::new("no_fight", format!("{} is not in a fight.", self.sheet.name)))
            }
        }
    }

    pub(super) fn require_no_fight(&self) -> Result<(), Refusal> {
        self.running_fight().map_or(Ok(()), |fight| {
            let detail = format!("{} is still fighting {}.", self.sheet.name, fight.beast.name);
            Err(Refusal::new("in_fight", detail))
        })
    }
}

/// A hero in a running fight, at the moment of a decision.
#[derive(Clone, Copy)]
pub(super) struct ActiveFight<'a> {
    pub(super) hero: &'a Sheet,
    pub(super) earnings: Earnings,
    pub(super) fight: &'a Fight,
    pub(super) clock: ClockReading,
    pub(super) revision: Revision,
}

impl ActiveFight<'_> {
    pub(super) fn context(self) -> FightContext {
        FightContext {
            actor: self.hero.actor.clone(),
            hero_name: self.hero.name.clone(),
            fight: self.fight.id.clone(),
            beast_name: self.fight.beast.name.clone(),
        }
    }
}
