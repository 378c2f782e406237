//! How tokens, keys and invites end: by expiry, and by revocation down the line.

use serde_json::{Value, json};
use skald_testkit::{GameClient, MovableClock};

use crate::fixtures::credentials::{invite, join, on_node, seated, text, token};
use crate::fixtures::games::{MINUTE_MS, column, grant, household};
use crate::fixtures::servers::{on_both_topologies, skald};

fn listed(home: &GameClient, field: &str) -> Vec<Value> {
    column(&home.get("/tokens").ok()["tokens"], field)
}

#[test]
fn what_has_expired_is_neither_taken_nor_listed() {
    let clock = MovableClock::default();
    on_both_topologies(&clock.drive(skald()), |[here, there]| {
        let (home, hour) = (household(here), 60 * MINUTE_MS);
        let (_, brief) = token(&home, json!({"role": "gm", "expires_in_ms": hour}));
        let (lasting, _) = token(&home, json!({"role": "gm"}));
        let code = invite(&home, json!({"role": "gm", "expires_in_ms": hour}));
        let key = here
            .admin()
            .post("/v1/keys", json!({"name": "a", "scopes": ["games"], "expires_in_ms": hour}));
        let key = there.guest().with_token(&text(&key.expect(201)["key"])).for_game(&home.game);
        let seats = [on_node(there, &brief), brief, key];
        seats.iter().for_each(|seat| drop(seat.ok(grant())));

        clock.set("+2h");
        seats.iter().for_each(|seat| drop(seat.send(grant()).problem(401, "unauthorized")));
        join(&there.guest(), &code).problem(404, "not_found");
        assert_eq!(listed(&home, "id"), [lasting]);
        assert_eq!(home.get("/invites").ok()["invites"], json!([]));
        assert_eq!(here.admin().get("/v1/keys").ok()["keys"], json!([]));
        clock.set("+0");
    });
}

#[test]
fn a_tokens_streams_close_when_it_expires() {
    let server = skald().serve();
    let (_, brief) = token(&household(&server), json!({"role": "gm", "expires_in_ms": 3000}));
    let (mut stream, socket) = (brief.follow(2), brief.socket(""));
    assert_eq!(stream.next(), None);
    assert!(socket.closed().0.starts_with("unauthorized"));
}

#[test]
fn a_token_lasts_a_year_at_most_and_no_longer_than_its_issuer() {
    let server = skald().serve();
    let (home, day) = (household(&server), 24 * 60 * MINUTE_MS);
    let too_long = json!({"role": "gm", "expires_in_ms": 367 * day});
    home.client.post(&home.path("/tokens"), too_long).problem(400, "invalid");
    let (_, gm) = token(&home, json!({"role": "gm", "expires_in_ms": day}));
    token(&gm.gm(), json!({"role": "gm", "expires_in_ms": 2 * day}));
    join(&server.guest(), &invite(&gm, json!({"role": "gm"}))).expect(201);
    let ends = listed(&home, "expires_at");
    assert!(ends[0].is_string());
    assert_eq!(ends, vec![ends[0].clone(); 4]);
}

#[test]
fn a_cascade_takes_all_that_descends_even_past_a_token_that_was_revoked_alone() {
    on_both_topologies(&skald(), |[here, there]| {
        let home = household(here);
        let ((root_id, root), (bystander, _)) =
            (token(&home, json!({"role": "gm"})), token(&home, json!({"role": "gm"})));
        let middle = root.gm();
        let code = invite(&middle, json!({"role": "spectator", "uses": 2}));
        let leaf = on_node(there, &middle.gm());
        let guest = seated(there, &join(&there.guest(), &code).expect(201));
        home.revoke(&middle).expect(204);
        leaf.ok(grant());
        let mut stream = guest.follow(3);

        home.request("DELETE", &format!("/tokens/{root_id}?cascade=true")).send().expect(204);
        assert_eq!(stream.next(), None);
        for seat in [root, leaf, guest] {
            seat.get("").problem(401, "unauthorized");
        }
        join(&there.guest(), &code).problem(404, "not_found");
        assert_eq!(listed(&home, "id"), [bystander]);
    });
}

#[test]
fn the_list_of_tokens_says_whose_each_is_and_has_pages() {
    on_both_topologies(&skald(), |[server, _]| {
        let home = household(server);
        let (issuer, gm) = token(&home, json!({"role": "gm"}));
        let (id, _) =
            token(&gm, json!({"role": "player", "actor": "mira", "name": "Ada", "user": "u1"}));
        let first = gm.get("/tokens?limit=1").ok();
        let second = gm.get(&format!("/tokens?limit=1&cursor={}", text(&first["next"]))).ok();
        assert!(second["next"].is_null());
        let mut own = [first, second]
            .map(|mut page| page["tokens"][0].take())
            .into_iter()
            .find(|row| row["id"] == id)
            .unwrap();
        assert!(own["created_at"].take().is_string());
        let expected = json!({
            "id": id, "role": "player", "actor": "mira", "name": "Ada", "user": "u1",
            "issued_by": issuer, "created_at": null, "expires_at": null,
        });
        assert_eq!(own, expected);
    });
}
