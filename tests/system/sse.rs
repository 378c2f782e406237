//! A game's events as server-sent events.

use serde_json::json;

use crate::fixtures::crowd::race;
use crate::fixtures::games::{NO_GAME, add_lurker, encounter, grant, household, versions};
use crate::fixtures::servers::{on_both_stores, skald};

#[test]
fn a_stream_gives_the_history_and_then_what_happens() {
    let server = skald().serve();
    let home = household(&server);
    let mut stream = home.spectator().follow(1);
    assert_eq!(stream.next().as_ref(), home.events().last());
    let answer = home.ok(grant());
    assert_eq!(stream.next().unwrap(), answer["events"][0]);
}

#[test]
fn last_event_id_wins_over_the_after_that_a_browser_repeats() {
    let server = skald().serve();
    let table = encounter(&server);
    let again = table.request("GET", "/events?after=1").header("Last-Event-ID", "3");
    assert_eq!(versions(again.event_stream().unwrap().take(2)), [4, 5]);
}

#[test]
fn streams_opened_amid_writes_have_no_gap_and_no_repeat() {
    on_both_stores(|server| {
        let home = household(&server);
        race(6, |n| match n {
            0..4 => (0..25).for_each(|_| drop(home.ok(grant()))),
            // Each new stream passes from history to live at another moment.
            _ => {
                for after in (0..102).step_by(6) {
                    let expected = Vec::from_iter(after + 1..=after + 6);
                    assert_eq!(versions(home.follow(after).take(6)), expected);
                }
            }
        });
    });
}

#[test]
fn a_long_history_is_streamed_whole() {
    let server = skald().serve();
    let table = server.admin().create(json!({"kind": "encounter"}));
    table.ok(json!({"type": "add_combatant", "name": "Rat", "count": 1000}));
    table.ok(json!({"type": "set_edition", "edition": "2014"}));
    assert_eq!(versions(table.follow(0).take(1002)), Vec::from_iter(1..=1002));
}

#[test]
fn a_stream_leaves_out_what_its_viewer_may_not_see() {
    let server = skald().serve();
    let table = encounter(&server);
    table.ok(add_lurker());
    let (player, gm) = (table.player("kit").follow(5), table.gm().follow(5));
    table.ok(add_lurker());
    table.ok(json!({"type": "add_combatant", "name": "Crow"}));
    assert_eq!(versions(player.take(1)), [8]);
    assert_eq!(versions(gm.take(3)), [6, 7, 8]);
}

#[test]
fn revoking_a_token_ends_its_streams_and_no_others() {
    on_both_stores(|server| {
        let home = household(&server);
        let revoked = home.spectator();
        let (mut ended, kept) = (revoked.follow(2), home.spectator().follow(2));
        home.revoke(&revoked).expect(204);
        home.ok(grant());
        assert_eq!(ended.next(), None);
        assert_eq!(versions(kept.take(1)), [3]);
    });
}

#[test]
fn a_stream_that_cannot_open_is_a_problem() {
    let server = skald().serve();
    let home = household(&server);
    for (request, status, code) in [
        (server.guest().for_game(&home.game).request("GET", "/events"), 401, "unauthorized"),
        (server.admin().for_game(NO_GAME).request("GET", "/events"), 404, "not_found"),
        (home.request("GET", "/events").header("Last-Event-ID", "soon"), 400, "invalid"),
    ] {
        request.event_stream().err().unwrap().problem(status, code);
    }
}
