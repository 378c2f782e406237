//! Each limit takes its last good value, and refuses the next.

use serde_json::{Value, json};
use skald_testkit::Answer;

use crate::stage::games::{advance, grant, household, start_fight};
use crate::stage::servers::{on_both_stores, skald};
use crate::stage::tables::await_projections;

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
    let server = skald().serve();
    let home = household(&server);
    let send = |bytes| home.request("POST", "/commands").raw_json(padded(&grant(), bytes)).send();
    send(64 * 1024).ok();
    send(64 * 1024 + 1).problem(413, "too_large");
    assert_eq!(home.version(), 3);
}

#[test]
fn a_request_for_a_game_takes_4_mib() {
    let server = skald().serve();
    let request = json!({"kind": "chores", "setup": {}});
    let send = |bytes| {
        server.admin().request("POST", "/v1/games").raw_json(padded(&request, bytes)).send()
    };
    send(4 << 20).expect(201);
    send(5 << 20).problem(413, "too_large");
}

#[test]
fn json_nests_32_deep() {
    let server = skald().serve();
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
    let server = skald().serve();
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
    let server = skald().serve();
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
    let server = skald().serve();
    let table = server.admin().create(json!({"kind": "encounter"}));
    let rats = |count| table.send(json!({"type": "add_combatant", "name": "Rat", "count": count}));
    assert_eq!(rats(1000).ok()["version"], 1001);
    rats(1).problem(409, "game_full");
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
