//! Equipment: the six fight items, the three containers, and whatever else a hero owns.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::Serialize;
use skald_core::{Amount, Name, Revision, Timestamp};

use super::casting::{self, Lock, Spell};
use super::effects::{Effect, EffectSource, EffectSourceKind};
use super::gates::NEWEST;
use super::household::{Hero, Household, Sheet};
use super::names::{self, Spellings};

pub(super) struct FightItem {
    pub(super) name: &'static str,
    icon: &'static str,
    effect: Effect,
    /// In MP, unless the setup says otherwise.
    pub(super) price: i64,
}

pub(super) static FIGHT_ITEMS: [FightItem; 6] = [
    FightItem { name: "Ice Wand", icon: "icicles", effect: Effect::Frost, price: 50 },
    FightItem { name: "Chronos' Clock", icon: "clock", effect: Effect::TimeStop, price: 100 },
    FightItem { name: "Thor's Hammer", icon: "hammer-war", effect: Effect::Stun, price: 60 },
    FightItem { name: "Silver Arrow", icon: "bow-arrow", effect: Effect::Recall, price: 25 },
    FightItem { name: "Sol's Flare", icon: "sun", effect: Effect::Weaken, price: 100 },
    FightItem { name: "Fire Wand", icon: "fire", effect: Effect::Kindle, price: 50 },
];

/// Name, icon, role and label.
const CONTAINERS: [(&str, &str, BagRole, &str); 3] = [
    ("Bottles", "flask", BagRole::Potions, "Your potions"),
    ("Goods", "backpack", BagRole::Potions, "Your potions"),
    ("Book of Spells", "book-spells", BagRole::Powers, "Your Powers"),
];

/// What every bag shows.
fn standard_names<'a>() -> impl Iterator<Item = &'a str> {
    let containers = CONTAINERS.iter().map(|(name, ..)| *name);
    FIGHT_ITEMS.iter().map(|item| item.name).chain(containers).map(|name| -> &'a str { name })
}

/// How equipment is spelled for a hero who has `owned`.
pub(super) fn spellings<'a>(
    owned: impl IntoIterator<Item = &'a Name>,
    revision: Revision,
) -> Spellings {
    Spellings::new(standard_names().chain(owned.into_iter().map(Name::as_str)), revision)
}

pub(super) fn is_container(name: &str, revision: Revision) -> bool {
    let meant = names::matcher(name, revision);
    CONTAINERS.iter().any(|(container, ..)| meant(container))
}

/// Whether `name` is unlocked for a hero who was given just `items`.
pub(super) fn unlocks(items: &[Name], name: &str, revision: Revision) -> bool {
    let meant = names::matcher(name, revision);
    items.iter().any(|item| meant(item)) || is_container(name, revision)
}

/// What keeps `hero` from the equipment `name`, which is [spelled](spellings) already.
pub(super) fn lock(hero: &Hero, name: &Name, revision: Revision) -> Option<Lock> {
    let unlocked = match hero.sheet.all_unlocked {
        true => !hero.withheld.contains(name),
        false => unlocks(&hero.sheet.items, name, revision),
    };
    (!unlocked).then_some(Lock::Grant)
}

impl FightItem {
    pub(super) fn find(typed: &str, revision: Revision) -> Option<&'static Self> {
        let meant = names::matcher(typed, revision);
        FIGHT_ITEMS.iter().find(|item| meant(item.name))
    }

    fn as_spell(&self, home: &Household, hero: &Hero, revision: Revision) -> Spell {
        let price = home.prices.get(self.name).copied().unwrap_or(Amount::clamped(self.price));
        let name = Name::fitted(self.name);
        Spell {
            effect: self.effect,
            bill: home.bill(hero, price, revision),
            lock: lock(hero, &name, revision),
            source: EffectSource { kind: EffectSourceKind::Item, name },
        }
    }
}

/// What using `typed` would be for `hero`, if it does anything in a fight.
pub(super) fn spell(
    home: &Household,
    hero: &Hero,
    typed: &str,
    revision: Revision,
) -> Option<Spell> {
    FightItem::find(typed, revision).map(|item| item.as_spell(home, hero, revision))
}

/// One thing in a hero's bag.
#[derive(Serialize, JsonSchema)]
pub(super) struct BagCard {
    /// What `use_item` takes.
    name: Name,
    /// A name for the client's own icon.
    icon: &'static str,
    /// What tapping it does.
    role: BagRole,
    /// The bill, after the class discount. 0 unless the role is `effect`.
    mp: Amount,
    /// The effect's label, or what a container holds. Null for ordinary equipment.
    effect: Option<&'static str>,
    /// The `detail` that using it would be refused with, or null. Always null for a container.
    reason: Option<String>,
}

/// `effect` is used with `use_item`, `potions` and `powers` open those sheets, and `none` is
/// ordinary equipment.
#[derive(Clone, Copy, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum BagRole {
    Effect,
    Potions,
    Powers,
    None,
}

pub(super) fn cards(home: &Household, hero: &Hero, now: Timestamp) -> Vec<BagCard> {
    let fight_items = FIGHT_ITEMS.iter().map(|item| {
        let spell = item.as_spell(home, hero, NEWEST);
        BagCard {
            name: spell.source.name.clone(),
            icon: item.icon,
            role: BagRole::Effect,
            mp: spell.bill,
            effect: Some(item.effect.label()),
            reason: casting::reason(hero, now, Some(spell)),
        }
    });
    let containers = CONTAINERS.map(|(name, icon, role, label)| BagCard {
        name: Name::fitted(name),
        icon,
        role,
        mp: Amount::default(),
        effect: Some(label),
        reason: None,
    });
    let ordinary = ordinary(&hero.sheet).map(|name| BagCard {
        name: name.clone(),
        icon: "box",
        role: BagRole::None,
        mp: Amount::default(),
        effect: None,
        reason: casting::reason(hero, now, None),
    });
    fight_items.chain(containers).chain(ordinary).collect()
}

/// A hero with everything unlocked may hold what was never granted, and a hand needs its card.
fn ordinary(sheet: &Sheet) -> impl Iterator<Item = &Name> {
    let only_held = sheet.hands.iter().filter(|held| !sheet.items.contains(held));
    let owned = sheet.items.iter().chain(only_held);
    owned.filter(|name| standard_name(name).is_none())
}

/// What a hero holds, by the names on the bag's cards.
pub(super) fn hands(sheet: &Sheet) -> Vec<Name> {
    let on_card = |held: &Name| standard_name(held).map_or_else(|| held.clone(), Name::fitted);
    sheet.hands.iter().map(on_card).collect()
}

/// The fight item or container that `name` is. Revision 1 kept "ice-wand" as it was typed.
fn standard_name(name: &str) -> Option<&'static str> {
    static BY_KEY: LazyLock<BTreeMap<String, &str>> =
        LazyLock::new(|| standard_names().map(|name| (names::key(name, NEWEST), name)).collect());
    BY_KEY.get(&names::key(name, NEWEST)).copied()
}
