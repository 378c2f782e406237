//! Joining by a code.

use std::collections::BTreeSet;

use serde_json::json;

use crate::fixtures::credentials::{invite, join, seated, text};
use crate::fixtures::crowd::race;
use crate::fixtures::games::household;
use crate::fixtures::provider::Provider;
use crate::fixtures::scripts::{hosting_races, new_race, step};
use crate::fixtures::servers::{on_both_stores, on_both_topologies, skald};
use crate::fixtures::shell::shell;

#[test]
fn a_code_is_read_as_typed_and_a_spent_revoked_or_wrong_one_look_alike() {
    on_both_stores(|server| {
        let (gm, guest) = (household(&server).gm(), server.guest());
        let code = invite(&gm, json!({"role": "player", "actor": "mira", "uses": 3}));
        assert_eq!((code.len(), code.find('-')), (9, Some(4)));
        for typed in [code.to_lowercase(), code.replace('-', ""), code.replace('-', " ")] {
            let seat = join(&guest, &typed).expect(201);
            assert_eq!(
                [&seat["game"], &seat["kind"], &seat["role"], &seat["actor"]],
                [&gm.game, "chores", "player", "mira"]
            );
            assert_eq!(seated(&server, &seat).version(), 2);
        }
        let revoked = invite(&gm, json!({"role": "gm"}));
        let open = gm.get("/invites");
        assert!(!open.text.contains(&revoked));
        gm.request("DELETE", &format!("/invites/{}", text(&open.ok()["invites"][0]["id"])))
            .send()
            .expect(204);
        let details = [&code, &revoked, "0000-0000", "no"]
            .map(|code| join(&guest, code).problem(404, "not_found"));
        assert_eq!(BTreeSet::from(details).len(), 1);
    });
}

#[test]
fn a_players_invite_gives_the_first_free_seat_or_a_new_id() {
    let (skald, _scripts) = hosting_races();
    on_both_topologies(&skald, |[here, there]| {
        let (request, guest) = (json!({"role": "player", "uses": 9}), there.guest());
        let code = invite(&new_race(here), request.clone());
        let seats = [(); 2].map(|()| join(&guest, &code).expect(201));
        assert_eq!([&seats[0]["actor"], &seats[1]["actor"]], ["ada", "bo"]);
        seated(here, &seats[0]).ok(step());
        join(&guest, &code).problem(409, "game_full");

        let code = invite(&household(here), request);
        let [one, other] = [(); 2].map(|()| text(&join(&guest, &code).expect(201)["actor"]));
        assert_ne!(one, other);
    });
}

#[test]
fn a_crowd_gets_no_use_and_no_seat_twice() {
    let (skald, _scripts) = hosting_races();
    on_both_topologies(&skald, |nodes| {
        let rush = |code: String, turned_away| {
            let answers = race(12, |n| join(&nodes[n % 2].guest(), &code));
            let (given, rest): (Vec<_>, Vec<_>) =
                answers.into_iter().partition(|answer| answer.status == 201);
            rest.iter().for_each(|answer| drop(answer.expect(turned_away)));
            let mut actors =
                Vec::from_iter(given.iter().map(|answer| answer.json()["actor"].to_string()));
            actors.sort();
            actors
        };
        let game = new_race(nodes[0]);
        assert_eq!(rush(invite(&game, json!({"role": "spectator", "uses": 5})), 404).len(), 5);
        assert_eq!(
            rush(invite(&game, json!({"role": "player", "uses": 50})), 409),
            [r#""ada""#, r#""bo""#]
        );
        assert_eq!(game.get("/invites").ok()["invites"][0]["uses_left"], 48);
    });
}

#[test]
fn the_same_code_gives_a_user_the_same_seat_even_when_it_is_spent() {
    let ((skald, _scripts), provider) = (hosting_races(), Provider::start());
    on_both_topologies(&provider.trusted_by(skald), |nodes| {
        let game = new_race(nodes[0]);
        let code = invite(&game, json!({"role": "player", "uses": 2}));
        let ask = |n: usize, user| join(&provider.user(nodes[n % 2], user), &code);
        let seats = race(6, |n| ask(n, "u1").expect(201));
        assert_eq!(seats, vec![seats[0].clone(); 6]);
        assert_eq!(ask(0, "u2").expect(201)["actor"], "bo");
        ask(0, "u3").problem(404, "not_found");
        assert_eq!(ask(1, "u1").expect(201), seats[0]);
        provider.user(nodes[1], "u1").for_game(&game.game).ok(step());
    });
}

#[test]
fn past_ten_wrong_codes_an_address_waits_and_others_do_not() {
    let limited = skald().flag("--rate-limit", "100");
    let (direct, proxied) =
        (limited.clone().serve(), limited.flag("--client-ip-header", "X-Forwarded-For").serve());
    for (server, for_another) in [(direct, 429), (proxied, 201)] {
        let code = invite(&household(&server), json!({"role": "gm"}));
        let ask = |forwarded: &str, code: &str| {
            let request =
                server.guest().request("POST", "/v1/join").header("X-Forwarded-For", forwarded);
            request.json(&json!({"code": code})).send()
        };
        // A client can write anything before the proxy's own word.
        (0..10).for_each(|n| {
            drop(ask(&format!("198.51.100.{n}, 192.0.2.1"), "0000-0000").expect(404))
        });
        let turned_away = ask("192.0.2.1", &code);
        turned_away.problem(429, "rate_limited");
        assert!(turned_away.header("Retry-After").is_some());
        ask("192.0.2.2", &code).expect(for_another);
    }
    let unlimited = skald().serve();
    (0..12).for_each(|_| drop(join(&unlimited.guest(), "0000-0000").expect(404)));
}

#[test]
fn the_docs_give_a_token_and_a_seat_as_written() {
    let page = include_str!("../../docs/access.md");
    let script = String::from_iter(
        page.split("```sh\n").skip(1).filter_map(|rest| rest.split("```").next()),
    );
    let (server, folder) = (skald().serve(), tempfile::tempdir().unwrap());
    let script = script.replace("http://127.0.0.1:7777", &server.url());
    let run = shell(folder.path(), &format!("export SKALD_SERVER={}\n{script}", server.url()));
    assert_eq!((run.code, run.stdout.matches(r#""token":"skt_"#).count()), (Some(0), 2), "{run:?}");
}
