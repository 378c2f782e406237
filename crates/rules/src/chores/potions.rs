//! The four potions, and the shelf that shows them.

use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::Serialize;
use skald_core::{Amount, Id, Name, Refusal, Revision, Timestamp, quoted};

use super::event::Event;
use super::event_data::PotionDrunk;
use super::gates::{Gates, NEWEST};
use super::household::{ActiveFight, Hero, Sheet};
use super::limits::Positive;
use super::{Ruling, names};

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

/// The [key](names::key) of each potion under the newest revision. A view asks for every row of
/// every pack.
static KEYS: LazyLock<[String; 4]> =
    LazyLock::new(|| POTIONS.each_ref().map(|potion| names::key(potion.name, NEWEST)));

/// The potion that goods called `typed` are, as the rules spell it.
pub(super) fn name(typed: &str, revision: Revision) -> Option<&'static str> {
    let key = names::key(typed, revision);
    let singular = key.strip_suffix('s').filter(|_| revision.potions_have_plurals());
    let key = singular.unwrap_or(&key);
    let mut potions = POTIONS.iter().zip(&*KEYS);
    let found = potions.find(|(potion, loose)| match revision.names_match_loosely() {
        true => key == *loose,
        false => key == names::caseless(potion.name),
    });
    found.map(|(potion, _)| potion.name)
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

/// What a hero has of one potion.
struct Stock<'a> {
    potion: &'static Potion,
    qty: i64,
    /// A row that revision 1 took for other goods, such as "Health Potions". It is used up first.
    odd_row: Option<&'a Name>,
}

/// The potions that `hero` has.
fn shelf(hero: &Sheet, revision: Revision) -> impl Iterator<Item = Stock<'_>> {
    let mut shelf = POTIONS.each_ref().map(|potion| Stock { potion, qty: 0, odd_row: None });
    for row in &hero.pack {
        let named = name(&row.name, revision);
        if let Some(stock) = shelf.iter_mut().find(|stock| Some(stock.potion.name) == named) {
            stock.qty += row.qty.get();
            if row.name.as_str() != stock.potion.name {
                stock.odd_row = Some(&row.name);
            }
        }
    }
    shelf.into_iter().filter(|stock| stock.qty > 0)
}

pub(super) fn drink(active: ActiveFight<'_>, typed: &str) -> Ruling {
    let ActiveFight { hero, revision, .. } = active;
    let (named, is_typed) = (name(typed, revision), names::matcher(typed, revision));
    let meant = |potion: &Potion| Some(potion.name) == named || is_typed(potion.id().as_str());
    let Some(Stock { potion, qty, odd_row }) =
        shelf(hero, revision).find(|stock| meant(stock.potion))
    else {
        let detail = format!("You have no potion called {}.", quoted(typed));
        return Err(Refusal::new("no_such_potion", detail));
    };
    let (hp_gained, mp_gained) = potion.gains(hero)?;
    Ok(vec![Event::PotionDrunk(PotionDrunk {
        context: active.context(),
        potion: Name::fitted(potion.name),
        row: odd_row.cloned(),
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
    let card = |Stock { potion, qty, .. }| PotionCard {
        id: potion.id(),
        name: potion.name,
        qty: Positive::clamped(qty),
        icon: potion.icon,
        effect: potion.label(),
        reason: hero
            .active(now, NEWEST)
            .and_then(|active| potion.gains(active.hero))
            .err()
            .map(|no| no.detail),
    };
    shelf(&hero.sheet, NEWEST).map(card).collect()
}
