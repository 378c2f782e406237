//! Who may do what.

use serde_json::json;

use crate::fixtures::games::{add_hero, advance, defend, encounter, grant, household, start_fight};
use crate::fixtures::servers::{on_both_stores, skald};

#[test]
fn a_missing_or_unknown_token_is_unauthorized() {
    let server = skald().serve();
    let home = household(&server);
    let cut_short = home.gm().client.token()[1..].to_owned();
    let guest = server.guest();
    for client in [guest.with_token("nonsense"), guest.with_token(&cut_short), guest] {
        let stranger = client.for_game(&home.game);
        for answer in [stranger.get(""), stranger.send(grant()), client.get("/v1/games")] {
            answer.problem(401, "unauthorized");
            assert!(answer.header("WWW-Authenticate").unwrap().starts_with("Bearer"));
        }
    }
    assert_eq!(home.version(), 2);
}

#[test]
fn only_the_admin_reaches_beyond_one_game() {
    let server = skald().serve();
    let gm = household(&server).gm().client;
    gm.post("/v1/games", json!({"kind": "chores"})).problem(403, "forbidden");
    for path in ["/v1/games", "/v1/events", "/v1/fights", "/v1/projections"] {
        gm.get(path).problem(403, "forbidden");
        server.admin().get(path).ok();
    }
}

#[test]
fn a_token_opens_no_other_game() {
    let server = skald().serve();
    let (mine, theirs) = (household(&server), household(&server));
    let intruder = mine.gm().client.for_game(&theirs.game);
    intruder.get("").problem(403, "forbidden");
    intruder.get("/events").problem(403, "forbidden");
    intruder.send(grant()).problem(403, "forbidden");
    let tokens = intruder.request("POST", "/tokens").json(&json!({"role": "gm"}));
    tokens.send().problem(403, "forbidden");

    let neighbour = theirs.spectator();
    mine.gm().revoke(&neighbour).problem(404, "not_found");
    assert_eq!(neighbour.version(), 2);
}

#[test]
fn a_player_acts_for_their_own_hero_alone() {
    let server = skald().serve();
    let home = household(&server);
    home.ok(add_hero("noor"));
    home.ok(start_fight());
    home.player("noor").send(defend()).problem(403, "forbidden");

    let player = home.player("mira");
    assert_eq!(player.ok(json!({"type": "defend"}))["events"][0]["type"], "Defended");
    assert_eq!(player.ok(defend())["events"][0]["type"], "Defended");
    for command in [grant(), add_hero("zed"), advance(1)] {
        player.send(command).problem(403, "forbidden");
    }
}

#[test]
fn a_gm_must_say_for_whom_it_acts() {
    let server = skald().serve();
    let detail = household(&server).gm().send(json!({"type": "defend"})).problem(400, "invalid");
    assert!(detail.contains("actor"), "{detail}");
}

#[test]
fn a_spectator_only_reads() {
    let server = skald().serve();
    let home = household(&server);
    let spectator = home.spectator();
    spectator.send(start_fight()).problem(403, "forbidden");
    assert_eq!(spectator.state(), home.state());
}

#[test]
fn only_a_gm_sees_difficulty() {
    let server = skald().serve();
    let table = encounter(&server);
    assert_eq!(table.gm().get("/difficulty").ok()["net_xp"], 550);
    for seat in [table.player("kit"), table.spectator()] {
        seat.get("/difficulty").problem(403, "forbidden");
        assert_eq!(seat.state().get("difficulty"), None);
    }
}

#[test]
fn only_a_gm_issues_and_revokes_tokens_and_neither_is_an_event() {
    let server = skald().serve();
    let gm = household(&server).gm();
    let (player, spectator) = (gm.player("mira"), gm.spectator());
    for seat in [&player, &spectator] {
        let tokens = seat.request("POST", "/tokens").json(&json!({"role": "spectator"}));
        tokens.send().problem(403, "forbidden");
        seat.revoke(&gm).problem(403, "forbidden");
    }
    gm.revoke(&spectator).expect(204);
    assert_eq!(player.version(), 2);
}

#[test]
fn a_token_needs_a_games_role_and_a_player_needs_an_actor() {
    let server = skald().serve();
    let home = household(&server);
    for (request, field) in [
        (json!({"role": "admin"}), "role"),
        (json!({"role": "clock"}), "role"),
        (json!({"role": "player"}), "actor"),
        (json!({"role": "player", "actor": "Not An Id"}), "actor"),
    ] {
        let detail = home.client.post(&home.path("/tokens"), request).problem(400, "invalid");
        assert!(detail.contains(field), "{detail}");
    }
}

#[test]
fn tokens_and_their_revocation_outlast_a_restart() {
    on_both_stores(|mut server| {
        let home = household(&server);
        let (kept, revoked) = (home.gm(), home.gm());
        revoked.ok(grant());
        home.revoke(&revoked).expect(204);
        revoked.send(grant()).problem(401, "unauthorized");
        server.restart();
        revoked.send(grant()).problem(401, "unauthorized");
        assert_eq!(kept.version(), 3);
    });
}

#[test]
fn a_token_in_the_query_opens_streams_alone_and_is_kept_nowhere() {
    let mut server = skald().serve();
    let home = household(&server);
    let token = home.gm().client.token().to_owned();
    let guest = server.guest().for_game(&home.game);
    let open = |tail: &str| guest.request("GET", &format!("{tail}?after=0&token={token}"));
    assert_eq!(open("/events").event_stream().unwrap().next().unwrap()["version"], 1);
    assert_eq!(open("/ws").socket().unwrap().events(1)[0]["version"], 1);
    open("/events").send().problem(401, "unauthorized");

    server.terminate();
    assert!(!server.output().contains(&token));
    assert!(server.data().join("skald.db").exists());
    for file in std::fs::read_dir(server.data()).unwrap() {
        let bytes = std::fs::read(file.unwrap().path()).unwrap();
        assert!(!String::from_utf8_lossy(&bytes).contains(&token));
    }
}
