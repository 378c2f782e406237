//! Commands and events on one WebSocket.

use serde_json::json;

use crate::fixtures::crowd::race;
use crate::fixtures::games::{
    NO_GAME, add_lurker, defend, encounter, grant, household, mira, start_fight, versions,
};
use crate::fixtures::servers::{on_both_stores, skald};

#[test]
fn an_answer_carries_its_ref_and_the_commands_events() {
    let server = skald().serve();
    let player = household(&server).player("mira");
    let answer = player.socket("").ask(json!({"ref": "go", "command": start_fight()}));
    assert_eq!(answer, json!({"ref": "go", "version": 3, "events": player.events()[2..]}));
}

#[test]
fn an_error_is_the_problem_that_http_gives_and_the_socket_stays_open() {
    let server = skald().serve();
    let player = household(&server).player("mira");
    let mut socket = player.socket("");
    for command in [defend(), grant(), json!({"type": "juggle"})] {
        let expected = json!({"ref": 7, "error": player.send(command.clone()).json()});
        assert_eq!(socket.ask(json!({"ref": 7, "command": command})), expected);
    }
    for frame in ["{", "[]", r#"{"ref":8}"#, r#"{"ref":8,"command":{"type":"defend"},"x":1}"#] {
        assert_eq!(socket.ask(frame)["error"]["code"], "invalid", "{frame}");
    }
    assert_eq!(socket.ask(json!({"ref": 9, "command": start_fight()}))["version"], 3);
}

#[test]
fn a_frame_takes_a_version_and_a_key_that_http_shares() {
    let server = skald().serve();
    let home = household(&server);
    let mut socket = home.socket("");
    let mut ask = |version| {
        socket.ask(json!({"ref": 1, "command": grant(), "key": "k", "if_version": version}))
    };
    assert_eq!(ask(1)["error"]["code"], "version_mismatch");
    let first = ask(2);
    assert_eq!(ask(2), first);
    assert_eq!(home.command(&grant()).key("k").send().ok()["events"], first["events"]);
    assert_eq!(mira(&home)["ap"], 1);
}

#[test]
fn frames_sent_without_waiting_are_applied_in_order() {
    let server = skald().serve();
    let mut socket = household(&server).socket("");
    (3..40).for_each(|n| socket.send(json!({"ref": n, "command": grant()})));
    for n in 3..40 {
        let answer = socket.answer();
        assert_eq!([&answer["ref"], &answer["version"]], [n, n]);
    }
}

#[test]
fn a_socket_opened_amid_writes_is_pushed_each_event_once_its_own_too() {
    on_both_stores(|server| {
        let home = household(&server);
        race(4, |n| {
            (0..n * 5).for_each(|_| drop(home.ok(grant())));
            let mut socket = home.socket("?after=1");
            (n * 5..25).for_each(|_| drop(socket.ask(json!({"ref": n, "command": grant()}))));
            assert_eq!(versions(socket.events(101)), Vec::from_iter(2..=102));
        });
    });
}

#[test]
fn a_socket_is_pushed_only_what_its_viewer_may_see() {
    let server = skald().serve();
    let table = encounter(&server);
    let player = table.player("kit");
    let mut socket = player.socket("?after=0");
    table.ok(add_lurker());
    table.ok(json!({"type": "add_combatant", "name": "Crow", "max_hp": 77}));
    assert_eq!(socket.events(6), player.events());
    assert_eq!(versions(player.events()), [1, 2, 3, 4, 5, 7]);
}

#[test]
fn without_after_nothing_is_pushed_and_revocation_closes_with_a_reason() {
    on_both_stores(|server| {
        let home = household(&server);
        let gm = home.gm();
        let (mut silent, mut listening) = (gm.socket(""), gm.socket("?after=2"));
        silent.ask(json!({"ref": 1, "command": grant()}));
        assert_eq!(versions(listening.events(1)), [3]);
        home.revoke(&gm).expect(204);
        for socket in [silent, listening] {
            let (reason, unread) = socket.closed();
            assert!(!reason.is_empty() && unread.is_empty(), "{reason:?} {unread:?}");
        }
    });
}

#[test]
fn a_socket_opens_only_with_a_token_for_a_game_that_is_there() {
    let server = skald().serve();
    let (home, next_door) = (household(&server), household(&server));
    for (seat, status) in [
        (server.guest().for_game(&home.game), 401),
        (next_door.gm().client.for_game(&home.game), 403),
        (server.admin().for_game(NO_GAME), 404),
    ] {
        assert_eq!(seat.request("GET", "/ws").socket().err(), Some(status));
    }
    home.get("/ws").problem(400, "invalid");
}

#[test]
fn another_websocket_version_is_told_the_one_that_is_spoken() {
    let server = crate::fixtures::servers::skald().serve();
    let headers = [
        ("Connection", "Upgrade"),
        ("Upgrade", "websocket"),
        ("Sec-WebSocket-Key", "AAAAAAAAAAAAAAAAAAAAAA=="),
        ("Sec-WebSocket-Version", "8"),
    ];
    let request = household(&server).request("GET", "/ws");
    let answer = headers
        .into_iter()
        .fold(request, |request, (name, value)| request.header(name, value))
        .send();
    assert_eq!((answer.status, answer.header("Sec-WebSocket-Version")), (426, Some("13")));
}
