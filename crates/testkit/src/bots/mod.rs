//! Seeded players, for tests that need many plausible games.

mod chores;
mod dungeon;
mod encounter;

use serde_json::Value;
use skald_core::{Dice, Hash, Sender};

use crate::{Table, gm};

/// The kinds that have a bot.
pub const KINDS: [&str; 3] = ["chores", "dungeon", "encounter"];

/// A setup that the bot of `kind` can play.
pub fn setup(kind: &str) -> Value {
    match kind {
        "chores" => Value::Null,
        "dungeon" => dungeon::setup(),
        "encounter" => encounter::setup(),
        _ => panic!("no bot plays {kind}"),
    }
}

/// A command for the game whose `state` a GM sees as `view`, and its sender. The rules may refuse
/// it, but it is never invalid or forbidden, and never `advance_clock`.
pub fn next(kind: &str, view: &Value, dice: &Dice) -> (Sender, Value) {
    match kind {
        "chores" => chores::next(view, dice),
        "dungeon" => dungeon::next(view, dice),
        "encounter" => encounter::next(view, dice),
        _ => panic!("no bot plays {kind}"),
    }
}

/// A game after `steps` of a bot's commands, with time passing now and then. One seed gives one game.
pub fn play(kind: &str, seed: u64, steps: usize) -> Table {
    const PAUSES_MS: [i64; 6] = [1000, 5000, 20_000, 60_000, 300_000, 1_800_000];
    let mut table = Table::create(kind, setup(kind), &seed.to_string()).unwrap();
    let dice = dice(seed);
    for _ in 0..steps {
        if dice.roll(6) == 1 {
            table.wait(*pick(&PAUSES_MS, &dice));
        }
        let (by, command) = next(kind, &table.view(&gm()), &dice);
        if let Err(problem) = table.send(&by, command.clone()) {
            assert_eq!(problem.status, 409, "seed {seed}: {command} got {problem}");
        }
    }
    table
}

/// The dice that a bot rolls for `seed`.
pub fn dice(seed: u64) -> Dice {
    Dice::new(Hash::of(seed.to_be_bytes()))
}

/// One of `choices`, which must not be empty.
fn pick<'a, T>(choices: &'a [T], dice: &Dice) -> &'a T {
    &choices[dice.roll(choices.len().try_into().unwrap()) as usize - 1]
}
