//! What an operator sees: traces, logs and metrics.

use serde_json::{Value, json};
use skald_testkit::{ADMIN_KEY, Nats, Postgres, Server, eventually};

use crate::fixtures::games::{add_hero, defend, household};
use crate::fixtures::jetstream::cloud_events;
use crate::fixtures::servers::{on_both_stores, skald};

const TRACE: &str = "00-0af7651916cd43dd8448eb211c80319c-00ad6b7169203331-01";

fn metric(server: &Server, series: &str) -> Option<f64> {
    let answer = server.admin().get("/metrics");
    assert_eq!(answer.status, 200);
    answer.text.lines().find_map(|line| line.strip_prefix(series)?.strip_prefix(' ')?.parse().ok())
}

#[test]
fn a_valid_traceparent_reaches_its_own_events_and_no_record() {
    on_both_stores(|server| {
        let admin = server.admin();
        let create = admin.request("POST", "/v1/games").header("traceparent", TRACE);
        let made = create.json(&json!({"kind": "chores"})).send().expect(201);
        let home = admin.for_game(made["id"].as_str().unwrap());
        let mut socket = home.request("GET", "/ws").header("traceparent", TRACE).socket().unwrap();
        socket.ask(json!({"command": add_hero("mira")}));
        let mut expected = vec![json!(TRACE); 2];
        let later_version = TRACE.replacen("00", "01", 1) + "-more";
        let invalid = [
            TRACE.to_uppercase(),
            TRACE.replacen("00", "ff", 1),
            TRACE.replace("00ad6b7169203331", "0000000000000000"),
            TRACE.replace("-0a", "-+a"),
            format!("{TRACE}-more"),
        ];
        let valid = [TRACE.to_owned(), later_version].map(|sent| (sent, json!(TRACE)));
        let cases = valid.into_iter().chain(invalid.map(|sent| (sent, Value::Null)));
        for (n, (sent, kept)) in cases.enumerate() {
            home.command(&add_hero(&format!("h{n}"))).header("traceparent", &sent).send().ok();
            expected.push(kept);
        }
        let events = admin.all_events("/v1/events");
        assert_eq!(Vec::from_iter(events.iter().map(|e| e["traceparent"].clone())), expected);
        assert!(!home.get("/log").text.contains(TRACE));
    });
}

#[test]
fn a_traceparent_reaches_nats_after_a_restart_and_a_refill() {
    let mut nats = Nats::start();
    let mut server = skald().flag("--nats", nats.url()).serve();
    household(&server).command(&add_hero("kit")).header("traceparent", TRACE).send().ok();
    let log = server.admin().all_events("/v1/events");
    server.kill();
    nats.wipe();
    server.restart();
    assert_eq!(cloud_events(&nats, log.len()).last().unwrap()["traceparent"], TRACE);
    let header = tokio::runtime::Runtime::new().unwrap().block_on(async {
        let jetstream = async_nats::jetstream::new(async_nats::connect(nats.url()).await.unwrap());
        let stream = jetstream.get_stream("SKALD_EVENTS").await.unwrap();
        let last = stream.get_raw_message(log.len() as u64).await.unwrap();
        last.headers.get("traceparent").unwrap().to_string()
    });
    assert_eq!(header, TRACE);
}

#[test]
fn a_request_is_one_json_line_with_its_id_and_nothing_that_the_client_wrote() {
    let mut server = skald().serve();
    let (home, guest) = (household(&server), server.guest());
    let gm = home.gm();
    let sent = gm.command(&add_hero("xyzzy")).header("X-Request-Id", "mine-1").send();
    assert_eq!(sent.header("X-Request-Id"), Some("mine-1"));
    for unfit in ["xyzzy \"plugh\"".to_owned(), "xyzzy".repeat(13)] {
        let lost = guest.request("GET", "/xyzzy?token=xyzzy").header("X-Request-Id", &unfit).send();
        assert_eq!(lost.header("X-Request-Id").unwrap().len(), 36);
    }
    guest.get("/healthz").ok();

    let log = server.terminate().stderr;
    let lines = log.lines().map(|line| line.parse::<Value>().unwrap());
    let own: Vec<_> = lines.filter(|line| line["span"]["request_id"] == "mine-1").collect();
    let [line] = own.as_slice() else { panic!("{log}") };
    let said = json!([line["method"], line["route"], line["status"]]);
    assert_eq!(said, json!(["POST", "/v1/games/{id}/commands", 200]));
    assert!(line["duration_ms"].is_number());
    for absent in ["xyzzy", "/healthz", ADMIN_KEY, gm.client.token()] {
        assert!(!log.contains(absent), "{absent} in {log}");
    }
}

#[test]
fn the_format_and_level_of_the_log_can_be_chosen() {
    let mut server = skald().flag("--log-format", "text").env("SKALD_LOG_LEVEL", "debug").serve();
    server.guest().request("GET", "/healthz").header("X-Request-Id", "probe").send().ok();
    let log = server.terminate().stderr;
    assert!(log.contains("DEBUG request{request_id=probe}"), "{log}");
}

#[test]
fn metrics_count_commands_streams_and_games_for_the_admin_alone() {
    let server = skald().serve();
    let home = household(&server);
    home.gm().client.get("/metrics").problem(403, "forbidden");
    let commands = |outcome| {
        metric(&server, &format!(r#"skald_commands_total{{kind="chores",outcome="{outcome}"}}"#))
    };
    let before = commands("applied").unwrap();
    home.ok(add_hero("kit"));
    home.send(defend()).expect(409);
    home.send(json!({"type": "xyzzy"})).expect(400);
    let counted = ["applied", "refused", "rejected", "failed"].map(commands);
    assert_eq!(counted, [before + 1.0, 1.0, 1.0, 0.0].map(Some));
    let timed = r#"skald_command_duration_seconds_bucket{kind="chores",le="+Inf"}"#;
    assert_eq!(metric(&server, timed), Some(before + 3.0));
    assert!(metric(&server, r#"skald_commit_batch_size_bucket{le="1"}"#) > Some(0.0));
    assert_eq!(metric(&server, "skald_live_games"), Some(1.0));
    assert_eq!(metric(&server, "skald_broken_game_errors_total"), Some(0.0));

    let await_open = |count| {
        for transport in ["sse", "websocket"] {
            let series = format!(r#"skald_open_streams{{transport="{transport}"}}"#);
            eventually(&series, || (metric(&server, &series) == Some(count)).then_some(()));
        }
    };
    let streams = (home.follow(0), home.socket(""));
    await_open(1.0);
    drop(streams);
    await_open(0.0);
}

#[test]
fn lag_is_read_from_the_database_by_any_process_and_is_absent_while_that_is_away() {
    let (mut postgres, nats) = (Postgres::start(), Nats::start());
    let url = postgres.url();
    let node = |role| skald().on_postgres(&url).flag("--nats", nats.url()).flag("--roles", role);
    let (gateway, other) = (node("gateway").serve(), node("handlers").serve());
    let events = household(&gateway).version() as f64;
    let series = ["skald_database_up", "skald_relay_lag_events", "skald_projections_lag_events"];
    assert_eq!(series.map(|name| metric(&other, name)), [1.0, events, events].map(Some));
    postgres.kill();
    assert_eq!(series.map(|name| metric(&other, name)), [Some(0.0), None, None]);
}
