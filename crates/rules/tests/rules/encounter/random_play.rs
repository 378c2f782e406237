//! What holds in any game that the bot plays.

use std::collections::BTreeMap;

use schemars::generate::SchemaSettings;
use skald_core::Part;
use skald_testkit::{bots, spectator};

use super::*;

fn games() -> impl Iterator<Item = Table> {
    (0..8).map(|seed| bots::play("encounter", seed, 50))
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
        let rated = table.game().difficulty().unwrap().unwrap();
        TIERS.iter().position(|tier| rated["tier"] == *tier)
    };
    for mut table in games() {
        for cr in [0, 1, 0, 9] {
            let before = tier(&table);
            add(&mut table, json!({"name": "Extra", "cr": cr}));
            assert!(tier(&table) >= before);
        }
    }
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
        assert_eq!(table.game().difficulty().unwrap().unwrap(), state["difficulty"]);
    }
}

#[test]
fn a_spectators_events_add_up_to_their_view_and_no_more() {
    for table in games() {
        let mut known = BTreeMap::new();
        for seen in table.history(&spectator()).0 {
            let (data, about) = (&seen.data, &seen.data["combatant"]);
            let id = about.get("id").unwrap_or(about).to_string();
            match seen.name.as_str() {
                "CombatantAdded" => assert_eq!(known.insert(id, about.clone()), None),
                "CombatantUpdated" => {
                    assert_eq!(known.insert(id, data["after"].clone()).unwrap(), data["before"]);
                }
                "CombatantRemoved" => assert_eq!(known.remove(&id).unwrap()["name"], data["name"]),
                "SideToggled" => {
                    let row = known.get_mut(&id).unwrap();
                    (row["side"], row["effective_side"]) = (data["to"].clone(), data["to"].clone());
                }
                _ => {}
            }
            assert!(
                !format!("{data}").contains("\"hidden\":true") && !seen.line.contains("hidden")
            );
        }
        let shown = rows(&table, &spectator()).into_iter().map(|row| (row["id"].to_string(), row));
        assert_eq!(known, shown.collect());
    }
}

#[test]
fn what_every_viewer_gets_fits_the_schemas() {
    let schema = |part, settings: SchemaSettings| {
        let schema =
            skald_rules::kind("encounter").unwrap().schema(part, settings.into_generator());
        jsonschema::validator_for(schema.as_value()).unwrap()
    };
    let [events, views] = [Part::Event, Part::View]
        .map(|part| schema(part, SchemaSettings::default().for_serialize()));
    let commands = schema(Part::Command, SchemaSettings::default());
    for table in games() {
        for viewer in [gm(), spectator()] {
            views.validate(&table.view(&viewer)).unwrap();
            for seen in table.history(&viewer).0.into_iter().skip(1) {
                events.validate(&json!({seen.name: seen.data})).unwrap();
            }
        }
        let own = table.records().iter().skip(1).map(|sealed| &sealed.record);
        for record in own.filter(|record| record.command_name() != "advance_clock") {
            let mut fields = record.command.clone();
            fields.as_object_mut().unwrap().remove("type");
            commands.validate(&json!({record.command_name(): fields})).unwrap();
        }
    }
}
