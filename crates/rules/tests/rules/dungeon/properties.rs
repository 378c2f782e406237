//! What holds in any game that the bot plays, at every version, and for any sentence.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};
use skald_core::{Game, SchemaPart, Sender, Timestamp};
use skald_testkit::{Table, bots, gm, player, spectator};

const BOTS: [&str; 4] = ["ada", "bo", "cy", "di"];

fn games() -> impl Iterator<Item = Table> {
    (0..3).map(|seed| bots::play("dungeon", seed, 100))
}

fn act(sentence: &str) -> Value {
    json!({"type": "act", "sentence": sentence})
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// Shows `check` the game after each event, with that event's type and time.
fn at_every_version(table: &Table, mut check: impl FnMut(&Game, &str, Timestamp)) {
    let records = table.records().iter().map(|hashed| &hashed.record);
    let mut events = records.flat_map(|it| it.events.iter().map(|event| (event, it.at)));
    let (first, at) = events.next().unwrap();
    let mut game = Game::begin(table.game().kind(), first, at).unwrap();
    check(&game, &first.name, at);
    for (event, at) in events {
        game.evolve(event, at).unwrap();
        check(&game, &event.name, at);
    }
}

/// The id of each object in a GM's view, once for each place that it is in.
fn objects(view: &Value) -> Vec<String> {
    let rooms = list(&view["rooms"]);
    let within = |field| rooms.iter().flat_map(move |room| list(&room[field]));
    let creatures = within("characters").chain(within("monsters")).chain(list(&view["away"]));
    let carried = creatures.flat_map(|it| [&it["equipped"], &it["backpack"]]);
    let places = rooms.iter().chain(within("corpses")).map(|it| &it["objects"]).chain(carried);
    places.flat_map(list).map(|object| object["id"].to_string()).collect()
}

#[test]
fn an_object_is_always_in_exactly_one_place() {
    for table in games() {
        let mut before = BTreeSet::new();
        at_every_version(&table, |game, event, at| {
            let placed = objects(&game.view(&gm().viewer(), at).unwrap());
            let now = BTreeSet::from_iter(placed.clone());
            assert_eq!(now.len(), placed.len(), "{event} put an object in two places");
            match event {
                "GameCreated" | "CharacterJoined" => assert!(now.is_superset(&before)),
                _ => assert_eq!(now, before, "{event} made or lost an object"),
            }
            before = now;
        });
    }
}

#[test]
fn every_tick_has_something_to_do() {
    for table in games() {
        let records = table.records().iter().map(|hashed| &hashed.record);
        let ticks: Vec<_> = records.filter(|record| record.by == Sender::CLOCK).collect();
        assert!(!ticks.is_empty() && ticks.iter().all(|tick| !tick.events.is_empty()));
    }
}

#[test]
fn a_redacted_event_has_no_witnesses_and_still_fits_the_schema() {
    let kind = skald_testkit::kind("dungeon");
    let schema = kind.schema(SchemaPart::Event, SchemaSettings::draft2020_12().into_generator());
    let schema = jsonschema::validator_for(schema.as_value()).unwrap();
    for table in games() {
        for viewer in BOTS.map(player).iter().chain([&spectator()]) {
            for seen in table.history(viewer).0.into_iter().skip(1) {
                let event = json!({seen.name: seen.data});
                assert!(schema.is_valid(&event), "{event}");
                let text = event.to_string();
                assert!(!text.contains("witnesses") && !text.contains("typed"), "{event}");
            }
        }
    }
}

#[test]
fn no_backpack_or_floor_ever_holds_more_than_fits() {
    for table in games() {
        at_every_version(&table, |game, event, at| {
            let view = game.view(&gm().viewer(), at).unwrap();
            let fits =
                |objects: &Value, most: &Value| Some(list(objects).len() as u64) <= most.as_u64();
            for room in list(&view["rooms"]) {
                assert!(fits(&room["objects"], &room["capacity"]), "{event}");
                let mut characters = list(&room["characters"]).iter();
                assert!(
                    characters.all(|it| fits(&it["backpack"], &view["backpack_size"])),
                    "{event}"
                );
            }
        });
    }
}

#[test]
fn the_bot_gives_and_its_whispers_are_never_aloud() {
    let mut verbs = BTreeSet::new();
    for table in games() {
        for seen in table.history(&gm()).0 {
            let sentence = seen.data["typed"]["sentence"].as_str().unwrap_or_default();
            assert!(
                !sentence.starts_with("whisper") || seen.data["target"].is_string(),
                "{sentence}"
            );
            verbs.extend(sentence.split(' ').next().map(str::to_owned));
        }
    }
    assert!(verbs.contains("give") && verbs.contains("whisper"), "{verbs:?}");
}

/// The bot's world, with a sanctum two rooms west of the start, and nobody frail enough to die.
fn world_with_secrets() -> Value {
    let mut world = bots::setup("dungeon");
    world["character"]["hp"] = json!(10_000);
    world["rooms"][0]["exits"]["west"] = json!("passage");
    world["rooms"].as_array_mut().unwrap().extend([
        json!({"id": "passage", "name": "Passage", "brief": "", "description": "",
               "exits": {"east": "hall", "west": "sanctum"}}),
        json!({"id": "sanctum", "name": "sanctum", "brief": "sanctum", "description": "sanctum",
               "exits": {"east": "passage"}, "objects": ["gem"], "monsters": ["keeper"]}),
    ]);
    world["objects"].as_array_mut().unwrap().extend([
        json!({"id": "gem", "name": "gem", "brief": "", "description": "engraving", "kind": "thing"}),
        json!({"id": "heirloom", "name": "heirloom", "brief": "", "description": "", "kind": "thing"}),
    ]);
    world["monsters"].as_array_mut().unwrap().push(json!({
        "id": "keeper", "name": "keeper", "description": "", "hp": 1, "armor": 0, "attack": 0,
        "damage": 0, "hostile": false, "says": "password", "carries": ["heirloom"],
    }));
    world
}

/// The bots play east of the passage while Eve, back from the sanctum, whispers among them. Gives
/// the game and the refusals that the bots got.
fn play_among_secrets(seed: u64) -> (Table, String) {
    let table = Table::create("dungeon", world_with_secrets(), &seed.to_string());
    let mut table = table.unwrap().without_twin();
    let (eve, dice, mut refusals) = (player("eve"), bots::dice(seed), String::new());
    for name in ["ada", "eve", "fay"] {
        table.ok(&player(name), json!({"type": "join", "name": name}));
    }
    for sentence in ["west", "west", "stash gem", "east", "east"] {
        table.ok(&eve, act(sentence));
    }
    for step in 0..80 {
        let mut view = table.view(&gm());
        let mut rooms = view["rooms"].as_array_mut().unwrap().iter_mut();
        let hall = rooms.find(|room| room["id"] == "hall").unwrap();
        hall["exits"].as_object_mut().unwrap().remove("west");
        let (by, command) = bots::next("dungeon", &view, &dice);
        refusals.extend(table.send(&by, command).err().map(|problem| json!(problem).to_string()));
        if step % 4 == 0 {
            table.ok(
                &eve,
                act(["say fay rosebud", "look gem", "tell fay rosebud", "again", "i"][step % 5]),
            );
            table.wait(5000);
        }
    }
    (table, refusals)
}

#[test]
fn a_planted_secret_is_in_nothing_that_others_can_fetch_at_any_version() {
    const PRIVATE: [&str; 3] = ["rosebud", "engraving", "heirloom"];
    const UNSEEN: [&str; 4] = ["sanctum", "keeper", "password", "gem"];
    for seed in 0..2 {
        let (table, refusals) = play_among_secrets(seed);
        let found = |by: Sender| {
            let mut fetched = json!(table.history(&by).0).to_string() + &refusals;
            at_every_version(&table, |game, _, at| {
                fetched += &game.view(&by.viewer(), at).unwrap().to_string();
            });
            Vec::from_iter(PRIVATE.into_iter().chain(UNSEEN).filter(|it| fetched.contains(it)))
        };
        assert_eq!(found(gm()), [&PRIVATE[..], &UNSEEN].concat());
        assert_eq!(found(spectator()), UNSEEN);
        assert_eq!(found(player("fay")), ["rosebud"]);
        for bot in BOTS {
            assert_eq!(found(player(bot)), [""; 0], "seed {seed}, {bot}");
        }
    }
}

fn sentences() -> impl Strategy<Value = String> {
    const VERB: &str =
        "(say|look|attack|use|equip|stash|drop|loot|open|go|pick|whisper|give|put|take|talk|g)";
    const WORD: &str = "(with|on|in|to|my|me|it|all|off|backpack|#sword-1|#ada|the|Ada|her|sword|wand|door|0|2|9{20}|[-.\"“]|\\PC{1,4})";
    let wordy = prop::string::string_regex(&format!("{VERB}( ?{WORD}){{0,60}}")).unwrap();
    prop_oneof!["\\PC{1,500}", wordy].prop_map(|text| text.chars().take(500).collect())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_500_characters_are_done_or_refused(sentence in sentences()) {
        prop_assume!(!sentence.trim().is_empty());
        let mut table = Table::new("dungeon", bots::setup("dungeon")).without_twin();
        table.ok(&player("ada"), json!({"type": "join", "name": "Ada"}));
        if let Err(problem) = table.send(&player("ada"), act(&sentence)) {
            prop_assert_eq!(problem.status, 409, "{}", problem);
        }
    }
}
