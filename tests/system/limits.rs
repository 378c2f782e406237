//! Each limit takes its last good value, and refuses the next, in a server that is short of memory.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::{Value, json};
use skald_testkit::Answer;

use crate::fixtures::games::{add_hero, advance, encounter, grant, household, start_fight};
use crate::fixtures::log_files::{export, import, saved};
use crate::fixtures::servers::{capped, on_both_stores};
use crate::fixtures::tables::await_projections;

/// `body`, padded with spaces to `bytes`.
fn padded(body: &Value, bytes: usize) -> String {
    let text = body.to_string();
    text.clone() + &" ".repeat(bytes - text.len())
}

#[track_caller]
fn assert_ends_at(last: i64, field: &str, send: impl Fn(i64) -> Answer) {
    let detail = send(last + 1).problem(400, "invalid");
    assert!(detail.contains(field), "{detail}");
    send(last).ok();
}

#[test]
fn a_command_takes_64_kib() {
    let server = capped().serve();
    let home = household(&server);
    let send = |bytes| home.request("POST", "/commands").raw_json(padded(&grant(), bytes)).send();
    send(64 * 1024).ok();
    send(64 * 1024 + 1).problem(413, "too_large");
    assert_eq!(home.version(), 3);
}

#[test]
fn a_request_for_a_game_takes_4_mib() {
    let server = capped().serve();
    let request = json!({"kind": "chores", "setup": {}});
    let send = |bytes| {
        server.admin().request("POST", "/v1/games").raw_json(padded(&request, bytes)).send()
    };
    send(4 << 20).expect(201);
    send(5 << 20).problem(413, "too_large");
}

#[test]
fn json_nests_32_deep() {
    let server = capped().serve();
    let home = household(&server);
    let nested = |depth: usize| {
        let (open, close) = ("[".repeat(depth - 1), "]".repeat(depth - 1));
        let body = format!(r#"{{"type":"grant","actor":"mira","ap":{open}{close}}}"#);
        home.request("POST", "/commands").raw_json(body).send().problem(400, "invalid")
    };
    assert!(nested(32).contains("`ap`"));
    assert!(nested(33).contains("32"));
    assert!(nested(30_000).contains("32"));
}

#[test]
fn names_ids_keys_numbers_and_durations_have_their_ends() {
    let server = capped().serve();
    let home = household(&server);
    let text = |letter: &str, count| letter.repeat(count as usize);
    let hero =
        |id: &str, name: &str| home.send(json!({"type": "add_hero", "id": id, "name": name}));
    assert_ends_at(100, "name", |n| hero("dragon", &text("🐉", n)));
    assert_ends_at(64, "id", |n| hero(&text("a", n), "A"));
    assert_ends_at(128, "Idempotency-Key", |n| home.command(&grant()).key(&text("k", n)).send());
    assert_ends_at(1_000_000, "max_hp", |n| {
        home.send(json!({"type": "add_hero", "id": "giant", "name": "Giant", "max_hp": n}))
    });
    assert_ends_at(30 * 24 * 3_600_000, "ms", |n| home.send(advance(n)));
    assert_ends_at(1000, "limit", |n| home.get(&format!("/events?limit={n}")));
}

#[test]
fn a_fight_takes_200_chores() {
    let server = capped().serve();
    let home = household(&server);
    assert_ends_at(200, "chores", |count| {
        let mut command = start_fight();
        command["chores"] =
            (0..count).map(|n| json!({"id": n.to_string(), "name": "Dust"})).collect();
        home.send(command)
    });
}

#[test]
fn a_game_takes_1000_combatants() {
    let server = capped().serve();
    let table = server.admin().create(json!({"kind": "encounter"}));
    let rats = |count| table.send(json!({"type": "add_combatant", "name": "Rat", "count": count}));
    assert_eq!(rats(1000).ok()["version"], 1001);
    rats(1).problem(409, "game_full");
}

#[test]
fn a_game_takes_1000_heroes_or_characters() {
    let server = capped().serve();
    let join = |id: &str| json!({"type": "join", "actor": id, "name": id});
    for (kind, arrive) in [("chores", &add_hero as &dyn Fn(&str) -> Value), ("dungeon", &join)] {
        let mut socket = server.admin().create(json!({"kind": kind, "clock": "manual"})).socket("");
        let mut errors = (0..=1000)
            .map(|n| socket.ask(json!({"command": arrive(&format!("p{n}"))}))["error"].take());
        assert_eq!(errors.by_ref().take(1000).find(|error| !error.is_null()), None);
        assert_eq!(errors.next().unwrap()["code"], "game_full");
    }
}

#[test]
fn sentences_descriptions_and_dice_have_their_ends() {
    let server = capped().serve();
    let world = |letters: i64| {
        let room = json!({"id": "a", "name": "A", "brief": "A.", "description": "é".repeat(letters as usize)});
        json!({"kind": "dungeon", "setup": {"start": "a", "rooms": [room]}})
    };
    assert!(
        server
            .admin()
            .post("/v1/games", world(4001))
            .problem(400, "invalid")
            .contains("description")
    );
    let ada = server.admin().create(world(4000)).player("ada");
    ada.ok(json!({"type": "join", "name": "Ada"}));
    assert_ends_at(500, "sentence", |n| {
        ada.send(json!({"type": "act", "sentence": format!("say {}", "é".repeat(n as usize - 4))}))
    });
    let table = encounter(&server);
    let roll = |dice: String| {
        table.send(json!({"type": "damage", "combatants": ["ogre"], "amount": dice}))
    };
    assert_ends_at(1000, "amount", |n| roll(format!("{n}d1000")));
    assert_ends_at(1000, "amount", |n| roll(format!("1000d{n}")));
}

/// `head`, and then a megabyte of `filler` so many times over, in a small gzip file.
fn bomb(head: &str, filler: u8, megabytes: usize) -> Vec<u8> {
    let zip = |bytes: &[u8]| {
        let mut zipped = GzEncoder::new(Vec::new(), Compression::default());
        zipped.write_all(bytes).unwrap();
        zipped.finish().unwrap()
    };
    [zip(head.as_bytes()), zip(&vec![filler; 1 << 20]).repeat(megabytes)].concat()
}

#[test]
fn a_log_file_has_its_end_however_well_it_is_compressed() {
    let server = capped().serve();
    let log = export(&household(&server));
    let header = log.split_inclusive('\n').next().unwrap();
    let one_line = bomb(header, b'[', 4096);
    let refused = import(&server, one_line.clone());
    assert!(
        [413, 422].contains(&refused.status) && refused.text.contains("ine 2"),
        "{}",
        refused.text
    );
    let verified = capped().run(&["verify", saved(one_line).path().to_str().unwrap()]);
    assert!(matches!(verified.code, Some(1 | 2)), "{verified:?}");

    for item in ["[0],", r#"{"":0},"#] {
        let swelling = format!("{header}{{\"a\":[{}0]}}\n", item.repeat((31 << 20) / item.len()));
        assert!(
            import(&server, swelling).problem(422, "bad_log").contains("too many small values")
        );
    }

    let strict = capped().flag("--max-log-bytes", log.len().to_string()).serve();
    import(&strict, log.clone() + "\n").problem(413, "too_large");
    import(&strict, bomb(header, b'\n', 4096)).problem(413, "too_large");
    import(&strict, log).expect(201);
}

#[test]
fn text_is_any_unicode_without_control_characters_and_stays_text() {
    on_both_stores(|mut server| {
        let create =
            |name: &str| server.admin().post("/v1/games", json!({"kind": "chores", "name": name}));
        for name in ["a\0b", "a\nb", "\u{1b}[2J"] {
            let detail = create(name).problem(400, "invalid");
            assert!(detail.contains("name") && !detail.contains(char::is_control), "{detail:?}");
        }
        let name = r#"Zoë's "🐉" \u0000 <b>; -- %s $1 *.> עב"#;
        create(name).expect(201);
        server.restart();
        await_projections(&server);
        assert_eq!(server.admin().get("/v1/games").ok()["games"][0]["name"], name);
        assert_eq!(server.admin().all_events("/v1/events")[0]["data"]["name"], name);
    });
}
