//! What holds in any game that the bot plays.

use std::collections::BTreeMap;

use schemars::generate::SchemaSettings;
use skald_core::SchemaPart;
use skald_testkit::{bots, player, spectator};

use super::*;

fn games() -> impl Iterator<Item = Table> {
    (0..8).map(|seed| {
        let mut table = bots::play("encounter", seed, 100).without_twin();
        if table.view(&gm())["status"] == "ended" {
            table.ok(&gm(), json!({"type": "undo"}));
        }
        table
    })
}

/// Sends a bot's command, and says whether it caused an event.
fn attempt(table: &mut Table, by: &Sender, command: Value) -> bool {
    let _refused_or_not = table.send(by, command);
    !table.records().last().unwrap().record.events.is_empty()
}

/// The rules' part of a snapshot. The other part holds the version, which only grows.
fn stored(table: &Table) -> Value {
    serde_json::from_str::<Value>(&table.game().snapshot().unwrap()).unwrap()[1].take()
}

#[test]
fn undo_restores_every_view_and_redo_brings_it_back() {
    let views = |table: &Table| [table.view(&gm()), table.view(&spectator())];
    for seed in 0..8 {
        let (mut table, dice) = (encounter(json!([])).without_twin(), bots::dice(seed));
        let mut undone = 0;
        for _ in 0..120 {
            let before = views(&table);
            let (by, command) = bots::next("encounter", &before[0], &dice);
            let travels = command["type"] == "undo" || command["type"] == "redo";
            if !attempt(&mut table, &by, command.clone()) || travels {
                continue;
            }
            let (after, state) = (views(&table), stored(&table));
            table.ok(&gm(), json!({"type": "undo"}));
            assert_eq!(views(&table), before, "seed {seed}: undo of {command}");
            table.ok(&gm(), json!({"type": "redo"}));
            assert_eq!(views(&table), after, "seed {seed}: redo of {command}");
            assert_eq!(stored(&table), state, "seed {seed}: {command}");
            undone += 1;
        }
        assert!(undone >= 20, "seed {seed}: only {undone} commands were undone");
    }
}

#[test]
fn a_hidden_combatant_reaches_no_player_in_a_view_event_line_or_refusal() {
    const LURKER: &str = "lurker";
    let tells = |text: String| text.to_lowercase().contains(LURKER);
    let lurker = json!({"id": LURKER, "name": "Lurker", "hidden": true, "max_hp": 90, "cr": 3});
    for seed in 0..12 {
        let (mut table, dice) = (encounter(json!([])).without_twin(), bots::dice(seed));
        for _ in 0..120 {
            let view = table.view(&gm());
            let (by, command) = if tells(view["combatants"].to_string()) {
                bots::next("encounter", &view, &dice)
            } else if view["status"] == "ended" {
                (gm(), json!({"type": "undo"}))
            } else {
                (gm(), command("add_combatant", lurker.clone()))
            };
            if command["combatant"] == LURKER && command.get("hidden").is_some() {
                continue;
            }
            // A refusal may repeat what its sender typed.
            let is_told = by.actor.is_none() || tells(command.to_string());
            if let Err(refusal) = table.send(&by, command.clone()) {
                assert!(is_told || !tells(format!("{refusal:?}")), "{command}: {refusal}");
            }
            assert!(!tells(table.view(&player("ada")).to_string()), "seed {seed}: {command}");
        }
        assert!(tells(table.history(&gm()).lines()));
        for seen in [player("ada"), spectator()].iter().flat_map(|by| table.history(by).0) {
            assert!(!tells(format!("{seen:?}")), "seed {seed}: {seen:?}");
        }
    }
}

#[test]
fn one_seed_gives_one_log() {
    let log = |seed| bots::play("encounter", seed, 30).records().to_vec();
    assert_eq!(log(1), log(1));
    assert_ne!(log(1), log(2));
}

#[test]
fn a_toggle_changes_nothing_but_the_side_and_the_difficulty() {
    for mut table in games() {
        add(&mut table, json!({"name": "Extra", "cr": 1}));
        for (place, id) in column(&table, &gm(), "id").iter().enumerate().take(5) {
            let mut expected = table.view(&gm());
            let to = toggle(&mut table, id).data("SideToggled")["to"].clone();
            let state = table.view(&gm());
            expected["combatants"][place]["side"] = to.clone();
            expected["combatants"][place]["effective_side"] = to;
            expected["difficulty"] = state["difficulty"].clone();
            assert_eq!(state, expected);
        }
    }
}

#[test]
fn one_more_enemy_never_lowers_the_tier() {
    const TIERS: [&str; 8] =
        ["trivial", "low", "moderate", "high", "easy", "medium", "hard", "deadly"];
    let tier = |table: &Table| {
        let rated = table.game().report("difficulty").unwrap().unwrap();
        TIERS.iter().position(|tier| rated["tier"] == *tier).expect("a known tier")
    };
    let mut rises = 0;
    for mut table in games() {
        // With no level on the party's side there is no tier.
        add(&mut table, json!({"name": "Hero", "pc": true, "level": 20}));
        for cr in [0, 1, 0, 9] {
            let before = tier(&table);
            add(&mut table, json!({"name": "Extra", "cr": cr}));
            assert!(tier(&table) >= before);
            rises += usize::from(tier(&table) > before);
        }
    }
    assert!(rises > 0, "no enemy ever raised a tier");
}

#[test]
fn the_view_the_projection_and_the_route_give_one_difficulty() {
    for table in games() {
        let state = table.view(&gm());
        let given = ["id", "name", "pc", "level", "cr", "xp", "side"];
        let as_added =
            |row: &Value| Value::from_iter(given.map(|field| (field, row[field].clone())));
        // Hidden namesakes would be numbered if they were added in plain sight.
        let without_names = |mut rated: Value| {
            for side in ["party", "enemy"] {
                rated[side]
                    .as_array_mut()
                    .unwrap()
                    .iter_mut()
                    .for_each(|row| row["name"] = Value::Null);
            }
            rated
        };
        let combatants: Vec<_> = rows(&table, &gm()).iter().map(as_added).collect();
        let rated = rate(json!({"edition": state["edition"], "combatants": combatants})).unwrap();
        assert_eq!(without_names(rated), without_names(state["difficulty"].clone()));
        assert_eq!(table.game().report("difficulty").unwrap().unwrap(), state["difficulty"]);
    }
}

/// What a client can keep up to date from events alone. Turns change `conditions` with no event.
fn outline(row: &Value) -> Value {
    let fields = ["id", "name", "pc", "side", "effective_side", "initiative", "health", "hp"];
    let mut outline = Value::from_iter(fields.map(|field| (field, row[field].clone())));
    if let Some(hundredths) = row["initiative_hundredths"].as_i64() {
        outline["initiative"] = format!("{}.{hundredths:02}", row["initiative"]).parse().unwrap();
    }
    outline
}

#[test]
fn a_spectators_events_add_up_to_their_view_and_no_more() {
    for table in games() {
        let mut known = BTreeMap::new();
        for seen in table.history(&spectator()).0 {
            let (data, about) = (&seen.data, &seen.data["combatant"]);
            let id = about.get("id").unwrap_or(about).to_string();
            match seen.name.as_str() {
                "CombatantAdded" => assert_eq!(known.insert(id, outline(about)), None),
                "CombatantUpdated" => restore(&mut known, data),
                "Undone" | "Redone" | "EncounterStarted" => {
                    data["changes"].as_array().unwrap().iter().for_each(|c| restore(&mut known, c));
                }
                "CombatantRemoved" => assert_eq!(known.remove(&id).unwrap()["name"], data["name"]),
                "SideToggled" => {
                    let row = known.get_mut(&id).unwrap();
                    (row["side"], row["effective_side"]) = (data["to"].clone(), data["to"].clone());
                }
                "InitiativeRolled" => {
                    known.get_mut(&id).unwrap()["initiative"] = data["initiative"].clone();
                }
                "Damaged" | "Healed" | "DeathSaveRolled" | "Revived" => {
                    let row = known.get_mut(&id).unwrap();
                    (row["health"], row["hp"]) = (data["health"].clone(), data["hp"].clone());
                }
                "Stabilized" => known.get_mut(&id).unwrap()["health"] = "stable".into(),
                "DiedOfExhaustion" => {
                    let row = known.get_mut(&id).unwrap();
                    (row["health"], row["hp"]) =
                        ("dead".into(), json!(row["hp"].as_i64().map(|_| 0)));
                }
                _ => {}
            }
            assert!(
                !format!("{data}").contains("\"hidden\":true") && !seen.line.contains("hidden")
            );
        }
        let shown = rows(&table, &spectator());
        assert_eq!(known, shown.iter().map(|row| (row["id"].to_string(), outline(row))).collect());
    }
}

/// Applies a `{combatant, before, after}`, whose `before` must be what was known.
fn restore(known: &mut BTreeMap<String, Value>, change: &Value) {
    let [before, after] =
        ["before", "after"].map(|end| change[end].is_object().then(|| outline(&change[end])));
    let id = change["combatant"].to_string();
    assert_eq!(known.remove(&id), before);
    known.extend(after.map(|row| (id, row)));
}

#[test]
fn what_every_viewer_gets_fits_the_schemas() {
    let schema = |part, settings: SchemaSettings| {
        let schema = skald_testkit::kind("encounter").schema(part, settings.into_generator());
        jsonschema::validator_for(schema.as_value()).unwrap()
    };
    let [events, views] = [SchemaPart::Event, SchemaPart::View]
        .map(|part| schema(part, SchemaSettings::default().for_serialize()));
    let commands = schema(SchemaPart::Command, SchemaSettings::default());
    for table in games() {
        for viewer in [gm(), spectator()] {
            views.validate(&table.view(&viewer)).unwrap();
            for seen in table.history(&viewer).0.into_iter().skip(1) {
                events.validate(&json!({seen.name: seen.data})).unwrap();
            }
        }
        let own = table.records().iter().skip(1).map(|hashed| &hashed.record);
        for record in own.filter(|record| record.command_name() != "advance_clock") {
            let mut fields = record.command.clone();
            fields.as_object_mut().unwrap().remove("type");
            commands.validate(&json!({record.command_name(): fields})).unwrap();
        }
    }
}

#[test]
fn the_bot_causes_every_event() {
    let settings = SchemaSettings::default().for_serialize().into_generator();
    let schema = skald_testkit::kind("encounter").schema(SchemaPart::Event, settings);
    let variants = schema.as_value()["oneOf"].as_array().unwrap();
    let mut missing = Vec::from_iter(variants.iter().map(|it| it["required"][0].as_str().unwrap()));
    for seed in 0..16 {
        let (mut table, dice) = (encounter(json!([])).without_twin(), bots::dice(seed));
        for _ in (0..100).take_while(|_| !missing.is_empty()) {
            let (by, command) = bots::next("encounter", &table.view(&gm()), &dice);
            attempt(&mut table, &by, command);
        }
        let told = table.history(&gm());
        missing.retain(|name| !told.types().contains(name));
    }
    assert!(missing.is_empty(), "{missing:?}");
}
