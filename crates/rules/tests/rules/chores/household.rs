//! Ada's seat in a household, from which the tests play.

use serde_json::{Value, json};
use skald_testkit::{SeenEvents, Table, gm, player};

pub(super) const MINUTE: i64 = 60_000;

/// `base` with the fields of `changes`.
pub(super) fn with(mut base: Value, changes: Value) -> Value {
    base.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    base
}

/// The `field` of every entry of `list`.
pub(super) fn column(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|entry| entry[field].clone()).collect()
}

/// Several fields of `object`.
pub(super) fn fields<const N: usize>(object: &Value, names: [&str; N]) -> Value {
    names.iter().map(|name| object.get(name).expect(name).clone()).collect()
}

pub(super) fn bare(name: &str) -> Value {
    json!({"type": name})
}

pub(super) fn tackle(chore: &str) -> Value {
    json!({"type": "tackle", "chore": chore})
}

/// A GM's `approve`, `reject` or `reopen_chore`.
pub(super) fn review(verdict: &str, chore: &str) -> Value {
    json!({"type": verdict, "chore": chore})
}

pub(super) fn item(name: &str) -> Value {
    json!({"type": "use_item", "item": name})
}

pub(super) fn recall(chore: &str) -> Value {
    with(item("Silver Arrow"), json!({"chore": chore}))
}

pub(super) fn power(name: &str) -> Value {
    json!({"type": "cast_power", "power": name})
}

pub(super) fn potion(name: &str) -> Value {
    json!({"type": "drink_potion", "potion": name})
}

pub(super) fn add_hero(sheet: Value) -> Value {
    with(json!({"type": "add_hero", "id": "ada", "name": "Ada"}), sheet)
}

/// An in-game Power whose id is its name in lower case.
pub(super) fn save_power(name: &str, changes: Value) -> Value {
    let id = name.to_lowercase().replace(' ', "-");
    with(
        json!({"type": "save_power", "id": id, "name": name, "scope": "in-game", "mp": 1}),
        changes,
    )
}

/// A fight with a Dust Bunny over the dishes, the laundry and the bins.
pub(super) fn start_fight(beast: Value) -> Value {
    let chores = ["dishes", "laundry", "bins"].map(|id| json!({"id": id, "name": id}));
    let beast = with(json!({"name": "Dust Bunny"}), beast);
    json!({"type": "start_fight", "beast": beast, "chores": chores})
}

/// The fight of [`start_fight`] as the routine `morning`.
pub(super) fn save_routine(changes: Value) -> Value {
    let routine = json!({"type": "save_routine", "id": "morning", "name": "Morning"});
    with(with(start_fight(json!({})), routine), changes)
}

pub(super) fn start_routine(id: &str) -> Value {
    json!({"type": "start_fight", "routine": id})
}

pub(super) struct Household(pub(super) Table);

impl Household {
    /// Ada has 200 HP, 1,000 MP and 100 AP, unless `sheet` says otherwise.
    pub(super) fn at_home(sheet: Value) -> Self {
        Self::in_household(Value::Null, sheet)
    }

    pub(super) fn in_household(setup: Value, sheet: Value) -> Self {
        let mut table = Table::new("chores", setup);
        table.ok(&gm(), add_hero(with(json!({"max_hp": 200, "max_mp": 1000, "ap": 100}), sheet)));
        Self(table)
    }

    pub(super) fn fighting(sheet: Value) -> Self {
        Self::facing(json!({}), sheet)
    }

    pub(super) fn facing(beast: Value, sheet: Value) -> Self {
        let mut ada = Self::at_home(sheet);
        ada.by_gm(start_fight(beast));
        ada
    }

    #[track_caller]
    pub(super) fn ok(&mut self, command: Value) -> SeenEvents {
        self.0.ok(&player("ada"), command)
    }

    /// Gives the refusal's `detail`.
    #[track_caller]
    pub(super) fn refused(&mut self, command: Value, code: &str) -> String {
        self.0.refused(&player("ada"), command, code).detail
    }

    /// A GM's command for Ada.
    #[track_caller]
    pub(super) fn by_gm(&mut self, command: Value) -> SeenEvents {
        self.0.ok(&gm(), with(command, json!({"actor": "ada"})))
    }

    #[track_caller]
    pub(super) fn gm_refused(&mut self, command: Value, code: &str) -> String {
        self.0.refused(&gm(), with(command, json!({"actor": "ada"})), code).detail
    }

    /// Tackles the three chores of [`start_fight`], and gives the `FightWon`.
    #[track_caller]
    pub(super) fn win(&mut self) -> Value {
        self.ok(tackle("dishes"));
        self.ok(tackle("laundry"));
        self.ok(tackle("bins")).data("FightWon").clone()
    }

    pub(super) fn wait(&mut self, minutes: i64) -> SeenEvents {
        self.0.wait(minutes * MINUTE)
    }

    pub(super) fn sheet(&self) -> Value {
        self.0.view(&player("ada"))["heroes"][0].take()
    }

    pub(super) fn fight(&self) -> Value {
        self.sheet()["fight"].take()
    }

    /// Whether the clock runs, and the whole minutes left and frozen.
    #[track_caller]
    pub(super) fn clock(&self) -> (bool, i64, i64) {
        let clock = self.fight()["clock"].take();
        let [left, frozen] = ["left_ms", "frozen_ms"].map(|field| clock[field].as_i64().unwrap());
        assert_eq!((left % MINUTE, frozen % MINUTE), (0, 0), "{clock}");
        (clock["running"] == true, left / MINUTE, frozen / MINUTE)
    }

    #[track_caller]
    pub(super) fn card(&self, sheet: &str, name: &str) -> Value {
        let cards = self.sheet()[sheet].take();
        cards.as_array().unwrap().iter().find(|card| card["name"] == name).expect(name).clone()
    }
}
