//! The classes that the rules know. A hero may have any other, or none.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use skald_core::{Name, Revision};

use super::gates::{Gates, NEWEST};
use super::limits::Percent;
use super::names;

pub(super) struct Class {
    pub(super) name: &'static str,
    /// The icon on the Tackle button.
    pub(super) weapon: &'static str,
    /// What a strike is divided by when the hero defends.
    pub(super) guard: i64,
    /// The percent off every MP bill, unless the setup says otherwise.
    pub(super) discount: i64,
}

const PLAIN: Class = class("", "fist-raised");

pub(super) static CLASSES: [Class; 15] = [
    Class { guard: 4, ..class("Warrior", "axe") },
    Class { guard: 4, ..class("Knight", "sword") },
    class("Berserker", "axe-battle"),
    Class { guard: 4, ..class("Paladin", "mace") },
    class("Monk", "fist-raised"),
    Class { discount: 25, ..class("Mage", "staff") },
    Class { discount: 25, ..class("White Mage", "hand-holding-magic") },
    Class { discount: 35, ..class("Black Mage", "wand-magic") },
    Class { discount: 50, ..class("Sage", "book-spells") },
    class("Martial Artist", "hand-rock"),
    class("Thief", "dagger"),
    class("Assassin", "swords"),
    class("Ranger", "bow-arrow"),
    class("Ninja", "sickle"),
    class("Mystic", "hand-sparkles"),
];

const fn class(name: &'static str, weapon: &'static str) -> Class {
    Class { name, weapon, guard: 2, discount: 0 }
}

fn find(typed: &str, revision: Revision) -> Option<&'static Class> {
    let meant = names::matcher(typed, revision);
    CLASSES.iter().find(|class| meant(class.name))
}

/// How a hero of this class fights.
pub(super) fn of(class: Option<&Name>, revision: Revision) -> &'static Class {
    class.and_then(|class| find(class, revision)).unwrap_or(&PLAIN)
}

/// A known class as the rules spell it, and any other as it was typed.
pub(super) fn spell(typed: &Name, revision: Revision) -> Name {
    find(typed, revision).map_or_else(|| typed.clone(), |class| Name::fitted(class.name))
}

/// A household's percent off every MP bill, by class.
#[derive(Serialize, Deserialize)]
pub(super) struct Discounts {
    /// A setup may price "Café" and "Cafe" apart, so the closer spelling is asked first.
    caseless: BTreeMap<String, Percent>,
    loose: BTreeMap<String, Percent>,
}

impl Discounts {
    pub(super) fn new(given: &BTreeMap<Name, Percent>) -> Self {
        let keyed =
            |key: fn(&str) -> String| given.iter().map(|(class, off)| (key(class), *off)).collect();
        Self { caseless: keyed(names::caseless), loose: keyed(|class| names::key(class, NEWEST)) }
    }

    pub(super) fn of(&self, class: &str, revision: Revision) -> Option<Percent> {
        match self.caseless.get(&names::caseless(class)) {
            None if revision.names_match_loosely() => {
                self.loose.get(&names::key(class, revision)).copied()
            }
            close => close.copied(),
        }
    }
}
