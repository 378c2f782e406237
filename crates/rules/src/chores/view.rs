//! All that a client needs to draw every screen, with no rules of its own.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::json;
use skald_core::{Amount, FightStatus, Id, Name, Timestamp};

use super::bag::{self, BagCard};
use super::clock::ClockReading;
use super::compendium::Power;
use super::effects::Effect;
use super::event_data::is_default;
use super::fight::{ChoreProgress, ChoreStatus, Fight};
use super::gates::NEWEST;
use super::household::{Hero, Household};
use super::limits::Positive;
use super::pack::Goods;
use super::potions::{self, PotionCard};
use super::powers::{self, PowerCard};
use super::routines::{self, Routine, RoutineCard};
use super::{classes, rewards};

/// A household. Every viewer sees all of it.
#[derive(Serialize, JsonSchema)]
pub(crate) struct HouseholdView {
    /// In the order in which they joined.
    heroes: Vec<HeroView>,
    /// Every Power as it stands now. A running fight keeps those that it began with.
    compendium: Vec<Power>,
    /// The seven effects that an item or a Power can have.
    effects: Vec<EffectView>,
    /// The fights that are kept for reuse, in the order in which they were first saved.
    routines: Vec<Routine>,
}

/// Something that an item or a Power can do.
#[derive(Serialize, JsonSchema)]
struct EffectView {
    /// What `battle_effect` takes.
    id: Effect,
    /// What it does, in words.
    label: &'static str,
    /// Whether a fight allows it only once, whatever casts it.
    once_per_fight: bool,
}

/// A hero, with the cards of every sheet.
#[derive(Serialize, JsonSchema)]
struct HeroView {
    /// The `actor` of this hero's commands.
    id: Id,
    /// What the hero is called.
    name: Name,
    /// The hero's class.
    class: Option<Name>,
    /// Hit points.
    hp: Amount,
    /// The most HP that the hero can have.
    max_hp: Positive,
    /// Magic points, which pay for items and Powers.
    mp: Amount,
    /// The most MP that the hero can have.
    max_mp: Amount,
    /// Ability points, which unlock Powers.
    ap: Amount,
    /// Experience.
    xp: Amount,
    /// Gold, which `spend` takes.
    gp: Amount,
    /// The names of up to two things in `bag`.
    hands: Vec<Name>,
    /// Potions and other goods.
    pack: Vec<Goods>,
    /// The five buttons of the fight menu, in order.
    menu: Vec<MenuButton>,
    /// The six fight items, locked or not, then the containers, then other equipment.
    bag: Vec<BagCard>,
    /// The potions in the pack, in name order.
    potions: Vec<PotionCard>,
    /// The unlocked in-game Powers that have an effect.
    powers: Vec<PowerCard>,
    /// The unlocked real-life Powers.
    rewards: Vec<PowerCard>,
    /// Every routine, and whether the hero can start it.
    routines: Vec<RoutineCard>,
    /// The current fight, or the last.
    fight: Option<FightView>,
}

/// A button of the fight menu.
#[derive(Serialize, JsonSchema)]
struct MenuButton {
    /// `attack`, `defend`, `powers`, `item` or `run-away`.
    id: &'static str,
    /// Its text.
    label: &'static str,
    /// A name for the client's own icon.
    icon: &'static str,
}

/// One hero's fight with one beast.
#[derive(Serialize, JsonSchema)]
struct FightView {
    /// Unique in the game.
    id: Id,
    /// `running`, `won`, `lost`, `fled` or `cancelled`.
    status: FightStatus,
    /// What the hero fights.
    beast: BeastView,
    /// In the order in which they were set.
    chores: Vec<ChoreView>,
    /// The once-per-fight effects that are spent.
    used: Vec<Effect>,
    /// How many strikes the beast will miss.
    stuns: Amount,
    /// The countdown to the next strike, as of the answer's `now`.
    clock: ClockView,
    /// True if a player's chores wait for a GM's approval, and left out if not.
    #[serde(default, skip_serializing_if = "is_default")]
    approval: bool,
    /// The routine that was started, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    routine: Option<Id>,
}

/// A beast as it stands.
#[derive(Serialize, JsonSchema)]
struct BeastView {
    /// What it is called.
    name: Name,
    /// The HP that it has left.
    hp: Amount,
    /// The HP that it began with.
    max_hp: Amount,
    /// The damage of a full strike.
    attack: Positive,
}

/// A line of the checklist.
#[derive(Serialize, JsonSchema)]
struct ChoreView {
    /// What `tackle` takes.
    id: Id,
    /// What is to be done.
    name: Name,
    /// Only an open chore can be tackled or recalled.
    status: ChoreStatus,
}

/// A fight's clock.
#[derive(Serialize, JsonSchema)]
struct ClockView {
    #[serde(flatten)]
    reading: ClockReading,
    /// When it runs out if nothing is done. Null while it is stopped.
    strikes_at: Option<Timestamp>,
}

pub(super) fn household(home: &Household, now: Timestamp) -> HouseholdView {
    let effect =
        |id: Effect| EffectView { id, label: id.label(), once_per_fight: id.once_per_fight() };
    HouseholdView {
        heroes: home.heroes.iter().map(|each| hero(home, each, now)).collect(),
        compendium: home.compendium.current().cloned().collect(),
        effects: Effect::ALL.map(effect).into(),
        routines: home.routines.clone(),
    }
}

fn hero(home: &Household, hero: &Hero, now: Timestamp) -> HeroView {
    let sheet = &hero.sheet;
    HeroView {
        id: sheet.actor.clone(),
        name: sheet.name.clone(),
        class: sheet.class.clone(),
        hp: sheet.hp,
        max_hp: sheet.max_hp,
        mp: sheet.mp,
        max_mp: sheet.max_mp,
        ap: sheet.ap,
        xp: hero.earnings.xp,
        gp: hero.earnings.gp,
        hands: bag::hands(sheet),
        pack: sheet.pack.clone(),
        menu: menu(classes::of(sheet.class.as_ref(), NEWEST).weapon),
        bag: bag::cards(home, hero, now),
        potions: potions::cards(hero, now),
        powers: powers::cards(home, hero, now),
        rewards: rewards::cards(home, hero),
        routines: routines::cards(home, hero, now),
        fight: hero.fight.as_ref().map(|last| fight(last, now)),
    }
}

fn menu(weapon: &'static str) -> Vec<MenuButton> {
    let buttons = [
        ("attack", "Tackle", weapon),
        ("defend", "Defend", "shield"),
        ("powers", "Powers", "book-spells"),
        ("item", "Goods", "backpack"),
        ("run-away", "Run Away", "running"),
    ];
    buttons.map(|(id, label, icon)| MenuButton { id, label, icon }).into()
}

fn fight(fight: &Fight, now: Timestamp) -> FightView {
    let chore = |ChoreProgress { chore, status, .. }: &ChoreProgress| ChoreView {
        id: chore.id.clone(),
        name: chore.name.clone(),
        status: *status,
    };
    FightView {
        id: fight.id.clone(),
        status: fight.status,
        beast: BeastView {
            name: fight.beast.name.clone(),
            hp: fight.beast.hp,
            max_hp: fight.beast_max_hp,
            attack: fight.beast.attack,
        },
        chores: fight.chores.iter().map(chore).collect(),
        used: fight.used.clone(),
        stuns: fight.stuns,
        clock: ClockView { reading: fight.clock.read(now), strikes_at: fight.clock.strikes_at() },
        approval: fight.approval,
        routine: fight.routine.clone(),
    }
}

/// The fight as it was seen at its last event, with whose it is.
pub(super) fn row(hero: &Hero, last: &Fight) -> skald_core::Fight {
    let mut state = json!(fight(last, last.clock.read_at));
    state["actor"] = json!(hero.sheet.actor);
    state["quest"] = json!(last.quest);
    let Fight { status, started_at, ended_at, .. } = *last;
    skald_core::Fight { status, started_at, ended_at, state }
}
