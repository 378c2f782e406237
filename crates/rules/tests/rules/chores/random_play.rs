//! What holds in every game, checked on games that a seeded bot plays.

use std::collections::{BTreeMap, BTreeSet};

use schemars::SchemaGenerator;
use serde_json::{Value, json};
use skald_core::{Command, Game, Record, RowChange, SchemaPart};
use skald_testkit::fight_row;
use skald_testkit::{Table, bots, gm, player};

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn schema(part: SchemaPart) -> Value {
    skald_testkit::kind("chores").schema(part, SchemaGenerator::default()).to_value()
}

/// The variants of an externally tagged enum.
fn variants(part: SchemaPart) -> BTreeSet<String> {
    let name = |variant: &Value| variant["required"][0].as_str().unwrap().to_owned();
    list(&schema(part)["oneOf"]).iter().map(name).collect()
}

fn records(table: &Table) -> impl Iterator<Item = &Record> {
    table.records().iter().skip(1).map(|hashed| &hashed.record)
}

#[test]
fn play_reaches_every_command_and_event_and_each_fits_its_schema() {
    let [command_schema, event_schema, view_schema] =
        [SchemaPart::Command, SchemaPart::Event, SchemaPart::View]
            .map(|part| jsonschema::validator_for(&schema(part)).unwrap());
    let (mut commands, mut events) = (BTreeSet::new(), BTreeSet::new());
    for seed in 0..16 {
        let table = bots::play("chores", seed, 100);
        view_schema.validate(&table.view(&gm())).unwrap();
        for record in records(&table) {
            for event in &record.events {
                event_schema.validate(&json!({&event.name: event.data})).unwrap();
                events.insert(event.name.clone());
            }
            let (kind, logged) = (table.game().kind(), &record.command);
            if Command::reread(kind, logged.clone(), &record.by, record.rules)
                .unwrap()
                .engine_command()
                .is_none()
            {
                let again = Command::receive(kind, logged.clone(), &record.by).unwrap();
                assert_eq!(again.json(), logged);
                let mut fields = logged.as_object().unwrap().clone();
                let name = fields.remove("type").unwrap().as_str().unwrap().to_owned();
                command_schema.validate(&json!({&name: fields})).unwrap();
                commands.insert(name);
            }
        }
    }
    assert_eq!(commands, variants(SchemaPart::Command));
    assert_eq!(events, variants(SchemaPart::Event));
}

#[test]
fn a_cards_reason_is_its_commands_refusal() {
    let sheets = [
        ("bag", "name", "use_item", "item"),
        ("powers", "id", "cast_power", "power"),
        ("potions", "id", "drink_potion", "potion"),
        ("rewards", "id", "redeem_power", "power"),
        ("routines", "id", "start_fight", "routine"),
    ];
    let mut answers = BTreeSet::new();
    for seed in 0..16 {
        let mut table = bots::play("chores", seed, 40).without_twin();
        for (sheet, key, command, field) in sheets {
            for place in 0..12 {
                let hero = table.view(&gm())["heroes"][0].take();
                let card = &hero[sheet][place];
                if card.is_null() || card["role"] == "potions" || card["role"] == "powers" {
                    continue;
                }
                let command = json!({"type": command, "actor": hero["id"], field: card[key]});
                let refusal = table.send(&player(hero["id"].as_str().unwrap()), command).err();
                let detail = refusal.as_ref().map(|refusal| &refusal.detail);
                assert_eq!(card["reason"], json!(detail), "seed {seed}: {card}");
                answers.insert(refusal.map(|refusal| refusal.code));
            }
        }
    }
    assert!(answers.contains(&None) && answers.len() >= 8, "too few cases: {answers:?}");
}

/// The beast has HP for every chore left and no more than it began with, and time runs only while
/// there is something to do.
fn check_chores(fight: &Value) {
    let count = |status| list(&fight["chores"]).iter().filter(|c| c["status"] == status).count();
    let hp = |field| usize::try_from(fight["beast"][field].as_u64().unwrap()).unwrap();
    let left = count("open") + count("claimed");
    assert!(left > 0 && (left..=hp("max_hp")).contains(&hp("hp")), "{fight}");
    assert_eq!(count("done") == 0, hp("hp") == hp("max_hp"), "{fight}");
    assert!(count("open") > 0 || fight["clock"]["running"] == false, "{fight}");
}

#[test]
fn points_stay_in_range_and_only_a_running_fight_has_a_deadline() {
    let (mut table, dice) = (Table::new("chores", Value::Null).without_twin(), bots::dice(7));
    for _ in 0..800 {
        let view = table.view(&gm());
        for hero in list(&view["heroes"]) {
            let number = |field: &str| hero[field].as_i64().unwrap();
            assert!((1..=number("max_hp")).contains(&number("hp")), "{hero}");
            assert!((0..=number("max_mp")).contains(&number("mp")), "{hero}");
            let fight = &hero["fight"];
            assert_eq!(fight["beast"]["hp"] == 0, fight["status"] == "won", "{fight}");
            assert!(fight["status"] == "running" || fight["clock"]["strikes_at"].is_null());
            if fight["status"] == "running" {
                check_chores(fight);
            }
        }
        let (by, command) = bots::next("chores", &view, &dice);
        assert!(table.send(&by, command).err().is_none_or(|problem| problem.status == 409));
        table.wait(i64::from(dice.roll(90_000)));
    }
}

#[test]
fn a_fights_row_changes_only_with_an_event_that_touches_it() {
    let table = bots::play("chores", 11, 200);
    let first = &table.records()[0].record;
    let mut game = Game::begin(table.game().kind(), &first.events[0], first.at).unwrap();
    let mut rows = BTreeMap::new();
    for record in records(&table) {
        for event in &record.events {
            for change in game.evolve(event, record.at).unwrap() {
                let (RowChange::Updated(changed)
                | RowChange::Finished(changed)
                | RowChange::Removed(changed)) = change.clone();
                let row = fight_row(&game, &changed.key).unwrap();
                assert_eq!(matches!(change, RowChange::Finished(_)), row.ended_at.is_some());
                let known = rows.insert(changed.key, row).is_some();
                assert_eq!(known, event.name != "FightStarted", "an id is used once");
            }
            for id in game.rows().unwrap().into_iter().map(|row| row.key).collect::<Vec<_>>() {
                assert_eq!(fight_row(&game, &id).as_ref(), rows.get(&id));
            }
        }
    }
    assert!(rows.len() > 5);
}
