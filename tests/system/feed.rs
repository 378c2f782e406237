//! `GET /v1/events`: its filters, its pages and its lines; and cursors past the head.

use serde_json::{Value, json};
use skald_testkit::{Client, GameClient, Nats, Postgres, Server, eventually};

use crate::fixtures::games::{
    MINUTE_MS, NO_GAME, add_lurker, advance, column, encounter, grant, household, start_fight,
    toggle_scout,
};
use crate::fixtures::jetstream::cloud_events;
use crate::fixtures::scripts::{Scripts, new_race, race, step};
use crate::fixtures::servers::{on_both_stores, skald};

/// Every event that `filter` lets through, read `limit` at a time.
#[track_caller]
fn walk(admin: &Client, filter: &str, limit: usize) -> Vec<Value> {
    let (mut found, mut after) = (Vec::new(), 0);
    loop {
        let mut page = admin.get(&format!("/v1/events?after={after}&limit={limit}&{filter}")).ok();
        let events = page["events"].as_array_mut().unwrap();
        assert!(events.len() <= limit);
        found.append(events);
        match page["next"].as_u64().unwrap() {
            next if next == after => return found,
            next => after = next,
        }
    }
}

fn of_game(game: &GameClient) -> impl Fn(&Value) -> bool + use<> {
    let source = format!("/skald/games/{}", game.game);
    move |event| event["source"] == source
}

/// Two games whose events alternate. Some commands have several, and the household's clock moves.
fn two_games(server: &Server) -> [GameClient; 2] {
    let (home, table) = (household(server), encounter(server));
    home.player("mira").ok(start_fight());
    for _ in 0..3 {
        table.ok(json!({"type": "add_combatant", "name": "Rat", "count": 3}));
        home.ok(advance(MINUTE_MS));
        home.ok(grant());
        table.gm().ok(toggle_scout());
    }
    [home, table]
}

#[test]
fn each_filter_gives_its_part_of_the_feed_at_any_page_size() {
    on_both_stores(|server| {
        let ([home, table], admin) = (two_games(&server), server.admin());
        let all = walk(&admin, "", 1000);
        let check = |filter: &str, wants: &dyn Fn(&Value) -> bool| {
            let expected = Vec::from_iter(all.iter().filter(|event| wants(event)).cloned());
            assert!((1..all.len()).contains(&expected.len()), "{filter} tells nothing apart");
            for limit in [1, 2, 1000] {
                assert_eq!(walk(&admin, filter, limit), expected, "{filter}, {limit} at a time");
            }
        };
        check(&format!("game={}", table.game), &of_game(&table));
        check("kind=chores", &of_game(&home));
        check("type=FightStarted", &|event| event["type"] == "skald.chores.FightStarted");
        check("sender=player:mira", &|event| event["sender"] == "player:mira");
        check(&format!("game={}&sender=gm", table.game), &|event| event["sender"] == "gm");

        let times = column(&json!(home.events()), "at");
        let [.., since, until] = &times[..] else { unreachable!() };
        let (since, until) = (since.as_str().unwrap(), until.as_str().unwrap());
        check(&format!("since={since}"), &|event| event["time"].as_str().unwrap() >= since);
        check(&format!("until={until}"), &|event| event["time"].as_str().unwrap() < until);
        let east = chrono::FixedOffset::east_opt(7200).unwrap();
        let local = chrono::DateTime::parse_from_rfc3339(since).unwrap().with_timezone(&east);
        let between = format!("since={}&until={until}", local.to_rfc3339());
        check(&between, &|event| event["time"] == since);
    });
}

#[test]
fn next_is_the_last_position_scanned_though_nothing_matched() {
    on_both_stores(|server| {
        let (home, admin) = (household(&server), server.admin());
        encounter(&server);
        for filter in ["type=Nothing".to_owned(), format!("game={NO_GAME}")] {
            let page = admin.get(&format!("/v1/events?{filter}")).ok();
            assert_eq!(page, json!({"events": [], "next": 7}));
        }
        let next = |query| admin.get(&format!("/v1/events?game={}{query}", home.game)).ok();
        assert_eq!([&next("&limit=1")["next"], &next("")["next"]], [1, 7]);
    });
}

#[test]
fn a_filter_that_can_match_nothing_is_named() {
    let server = skald().serve();
    for (field, value) in [("game", "7"), ("kind", "chess"), ("since", "Tuesday"), ("who", "ada")] {
        let detail =
            server.admin().get(&format!("/v1/events?{field}={value}")).problem(400, "invalid");
        assert!(detail.contains(field), "{detail}");
    }
}

#[test]
fn a_games_feed_is_whole_whether_none_some_or_all_of_it_is_indexed() {
    let database = Postgres::shared_database();
    let node = skald().on_postgres(&database);
    let gateway = node.clone().flag("--roles", "gateway").serve();
    let ([_, table], admin) = (two_games(&gateway), gateway.admin());
    let check = || {
        let expected = Vec::from_iter(walk(&admin, "", 1000).into_iter().filter(of_game(&table)));
        assert_eq!(walk(&admin, &format!("game={}", table.game), 2), expected);
        assert_eq!(walk(&admin, &format!("game={}", table.game), 1000), expected);
    };
    check();
    let mut indexer = node.flag("--roles", "handlers").serve();
    let sql =
        "SELECT count(*) FROM log_cursors JOIN log_head USING (position) WHERE name = 'feed-index'";
    eventually("the index", || (Postgres::sql(&database, sql) == "1").then_some(()));
    check();
    indexer.kill();
    table.ok(toggle_scout());
    check();
}

#[test]
fn a_fork_has_its_history_in_its_feed_and_an_erased_game_only_its_end() {
    on_both_stores(|server| {
        let ([_, table], admin) = (two_games(&server), server.admin());
        let fork = admin.post(&table.path("/forks"), json!({})).expect(201);
        let fork = admin.for_game(fork["id"].as_str().unwrap());
        table.request("DELETE", "").send().expect(204);

        let expected = Vec::from_iter(walk(&admin, "", 1000).into_iter().filter(of_game(&fork)));
        assert_eq!(expected.len() as u64, fork.version());
        assert_eq!(walk(&admin, &format!("game={}", fork.game), 2), expected);
        let left = json!(walk(&admin, &format!("game={}", table.game), 2));
        assert_eq!(column(&left, "type"), ["skald.encounter.GameErased"]);
    });
}

#[test]
fn an_event_has_the_gms_words_on_one_line_over_http_and_on_nats() {
    let (scripts, nats) = (Scripts::new(), Nats::start());
    let script = scripts.save("race.js", race(1, "").replace("A stride of", r"A stride\nof"));
    let server = skald().flag("--rules", script).flag("--nats", nats.url()).serve();
    let table = encounter(&server);
    table.ok(add_lurker());
    new_race(&server).ok(step());

    let events = json!(walk(&server.admin(), "", 1000));
    let lines = column(&events, "line");
    assert_eq!(lines[..6], column(&json!(table.events()), "line"));
    assert!(lines[5].as_str().unwrap().contains("Lurker"));
    assert_eq!(lines[7], "A stride of 1.");
    assert_eq!(json!(cloud_events(&nats, 8)), events);
}

#[test]
fn a_cursor_past_the_head_is_told_the_head_on_every_feed_and_stream() {
    on_both_stores(|server| {
        let (home, admin) = (household(&server), server.admin());
        encounter(&server);
        let resumed = home.request("GET", "/events?after=0").header("Last-Event-ID", "3");
        let hook = json!({"url": server.url(), "after": 8});
        for (answer, head) in [
            (admin.get("/v1/events?after=8"), 7),
            (admin.get(&format!("/v1/events?after=8&game={}", home.game)), 7),
            (admin.post("/v1/webhooks", hook), 7),
            (home.get("/events?after=3"), 2),
            (*home.request("GET", "/events?after=3").event_stream().err().unwrap(), 2),
            (*resumed.event_stream().err().unwrap(), 2),
        ] {
            answer.problem(409, "ahead");
            assert_eq!(answer.json()["head"], head);
        }
        assert_eq!(home.request("GET", "/ws?after=3").socket().err(), Some(409));
        assert_eq!(admin.get("/v1/events?after=7").ok(), json!({"events": [], "next": 7}));
    });
}
