//! The four potions, and the shelf that shows them.

use schemars::JsonSchema;
use serde::Serialize;
use skald_core::{Amount, Id, Name, Refusal, Timestamp, quoted};

use super::event::{Event, PotionDrunk};
use super::household::{ActiveFight, Hero, Sheet};
use super::limits::Positive;
use super::{Ruling, names, pack};

struct Potion {
    name: &'static str,
    article: &'static str,
    icon: &'static str,
    gives: Restores,
}

#[derive(Clone, Copy)]
enum Restores {
    Hp(i64),
    Mp(i64),
    Everything,
}

/// In name order, as the shelf shows them.
static POTIONS: [Potion; 4] = [
    Potion { name: "Elixir", article: "an", icon: "wine-bottle", gives: Restores::Everything },
    Potion { name: "Ether", article: "an", icon: "vial", gives: Restores::Mp(50) },
    Potion { name: "Health Potion", article: "a", icon: "flask-potion", gives: Restores::Hp(50) },
    Potion { name: "Mana Potion", article: "a", icon: "flask", gives: Restores::Mp(30) },
];

pub(super) fn names<'a>() -> impl Iterator<Item = &'a str> {
    POTIONS.iter().map(|potion| -> &'a str { potion.name })
}

impl Potion {
    fn id(&self) -> Id {
        Id::slug(self.name, "potion")
    }

    /// The HP and MP that `hero` would really gain. The command and the card both ask here.
    fn gains(&self, hero: &Sheet) -> Result<(i64, i64), Refusal> {
        match (self.gives, hero.missing_hp(), hero.missing_mp()) {
            (Restores::Hp(hp), missing, _) => hero.require_hurt().map(|()| (hp.min(missing), 0)),
            (Restores::Mp(_), _, 0) => Err(Refusal::new("mp_full", "Your MP is full.")),
            (Restores::Mp(mp), _, missing) => Ok((0, mp.min(missing))),
            (Restores::Everything, 0, 0) => {
                Err(Refusal::new("full_strength", "You are already at full strength."))
            }
            (Restores::Everything, hp, mp) => Ok((hp, mp)),
        }
    }

    fn label(&self) -> String {
        match self.gives {
            Restores::Hp(hp) => format!("+{hp} HP"),
            Restores::Mp(mp) => format!("+{mp} MP"),
            Restores::Everything => "Restores all HP and MP".into(),
        }
    }

    fn line(&self, hp_gained: i64, mp_gained: i64) -> String {
        let Self { name, article, .. } = self;
        match self.gives {
            Restores::Hp(_) => format!("You drink {article} {name}: +{hp_gained} HP"),
            Restores::Mp(_) => format!("You drink {article} {name}: +{mp_gained} MP"),
            Restores::Everything => "HP and MP fully restored!".into(),
        }
    }
}

/// The potions that `hero` has, and how many of each.
fn shelf(hero: &Sheet) -> impl Iterator<Item = (&'static Potion, i64)> {
    let counted = POTIONS.iter().map(|potion| (potion, pack::quantity(&hero.pack, potion.name)));
    counted.filter(|(_, qty)| *qty > 0)
}

pub(super) fn drink(active: ActiveFight<'_>, typed: &str) -> Ruling {
    let hero = active.hero;
    let meant = |p: &Potion| names::same(p.name, typed) || names::same(p.id().as_str(), typed);
    let (potion, qty) = shelf(hero).find(|(potion, _)| meant(potion)).ok_or_else(|| {
        Refusal::new("no_such_potion", format!("You have no potion called {}.", quoted(typed)))
    })?;
    let (hp_gained, mp_gained) = potion.gains(hero)?;
    Ok(vec![Event::PotionDrunk(PotionDrunk {
        context: active.context(),
        potion: Name::fitted(potion.name),
        hp_gained: Amount::clamped(hp_gained),
        mp_gained: Amount::clamped(mp_gained),
        hp: Positive::clamped(hero.hp.get() + hp_gained),
        mp: hero.mp.plus(mp_gained),
        left: Amount::clamped(qty - 1),
        line: potion.line(hp_gained, mp_gained),
        sound: "heal".into(),
    })])
}

/// A potion in the hero's pack.
#[derive(Serialize, JsonSchema)]
pub(super) struct PotionCard {
    /// What `drink_potion` takes.
    id: Id,
    /// What it is called.
    name: &'static str,
    /// How many the hero has.
    qty: Positive,
    /// A name for the client's own icon.
    icon: &'static str,
    /// What it gives, in words.
    effect: String,
    /// The `detail` that drinking it would be refused with, or null.
    reason: Option<String>,
}

pub(super) fn cards(hero: &Hero, now: Timestamp) -> Vec<PotionCard> {
    let card = |(potion, qty): (&Potion, i64)| PotionCard {
        id: potion.id(),
        name: potion.name,
        qty: Positive::clamped(qty),
        icon: potion.icon,
        effect: potion.label(),
        reason: hero
            .active(now)
            .and_then(|active| potion.gains(active.hero))
            .err()
            .map(|no| no.detail),
    };
    shelf(&hero.sheet).map(card).collect()
}
