//! Pages from other origins.

use skald_testkit::{Answer, GameClient};

use crate::fixtures::games::{defend, grant, household};
use crate::fixtures::servers::skald;

const ALLOWED: &str = "https://game.example";
const ALLOW_ORIGIN: &str = "Access-Control-Allow-Origin";

/// What a browser asks before it sends a command. It carries no token.
fn preflight(guest: &GameClient, origin: &str) -> Answer {
    let request = guest.request("OPTIONS", "/commands").header("Origin", origin);
    request
        .header("Access-Control-Request-Method", "POST")
        .header("Access-Control-Request-Headers", "authorization,content-type,idempotency-key")
        .send()
}

#[track_caller]
fn assert_lists(answer: &Answer, header: &str, words: &[&str]) {
    let list = answer.header(header).unwrap().to_lowercase();
    assert!(words.iter().all(|word| list.contains(word)), "{header}: {list}");
}

#[test]
fn the_named_origin_may_send_commands_and_read_every_answer() {
    let server = skald().flag("--cors-origin", ALLOWED).serve();
    let home = household(&server);
    let guest = server.guest().for_game(&home.game);

    let leave = preflight(&guest, ALLOWED);
    assert!(leave.status < 300);
    assert_eq!(leave.header(ALLOW_ORIGIN), Some(ALLOWED));
    assert_lists(&leave, "Access-Control-Allow-Methods", &["post", "delete"]);
    let headers = [
        "traceparent",
        "x-request-id",
        "authorization",
        "content-type",
        "idempotency-key",
        "last-event-id",
    ];
    assert_lists(&leave, "Access-Control-Allow-Headers", &headers);

    for request in [home.command(&grant()), home.command(&defend()), guest.command(&grant())] {
        let answer = request.header("Origin", ALLOWED).send();
        assert_eq!(answer.header(ALLOW_ORIGIN), Some(ALLOWED), "{answer:?}");
        assert_lists(&answer, "Access-Control-Expose-Headers", &["retry-after", "x-request-id"]);
    }
    assert_eq!(preflight(&guest, "https://other.example").header(ALLOW_ORIGIN), None);
}

#[test]
fn no_origin_is_allowed_unless_named() {
    let server = skald().serve();
    let home = household(&server);
    assert_eq!(preflight(&server.guest().for_game(&home.game), ALLOWED).header(ALLOW_ORIGIN), None);
    assert_eq!(home.request("GET", "").header("Origin", ALLOWED).send().header(ALLOW_ORIGIN), None);
}
