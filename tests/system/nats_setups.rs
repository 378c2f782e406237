//! NATS as operators run it: narrow permissions, domains, and streams of their own.

use async_nats::jetstream::{self, stream};
use serde_json::json;
use skald_testkit::{Nats, eventually};

use crate::fixtures::games::{grant, household};
use crate::fixtures::jetstream::messages;
use crate::fixtures::servers::skald;
use crate::fixtures::tables::await_projections;

#[test]
fn the_documented_permissions_are_enough() {
    let (_, block) = include_str!("../../docs/nats.md").split_once("```conf\n").unwrap();
    let permissions = block.split_once("```").unwrap().0;
    let nats = Nats::start_with(&format!(
        "authorization {{ users: [{{ user: skald, password: secret\n{permissions} }}] }}"
    ));
    let url = nats.url().replace("//", "//skald:secret@");
    let server = skald().flag("--nats", &url).flag("--nats-max-age", "1d").serve();
    let (home, erased) = (household(&server), household(&server));
    await_projections(&server);
    erased.request("DELETE", "").send().expect(204);
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let login = async_nats::ConnectOptions::with_user_and_password("skald".into(), "secret".into());
    let streams =
        runtime.block_on(async { jetstream::new(login.connect(nats.url()).await.unwrap()) });
    home.ok(grant());
    eventually("the erasure and the last event", || {
        let held =
            runtime.block_on(streams.get_stream("SKALD_EVENTS")).ok()?.cached_info().state.clone();
        ((held.messages, held.last_sequence) == (4, 6)).then_some(())
    });
    assert!(!server.output().contains("Violation"), "{}", server.output());
}

#[test]
fn a_stream_that_would_store_tokens_is_warned_of() {
    let (nats, runtime) = (Nats::start(), tokio::runtime::Runtime::new().unwrap());
    runtime.block_on(async {
        let streams = jetstream::new(async_nats::connect(nats.url()).await.unwrap());
        let all = stream::Config {
            name: "ARCHIVE".into(),
            subjects: vec!["skald.>".into()],
            ..Default::default()
        };
        streams.create_stream(all).await.unwrap();
    });
    let server = skald().flag("--nats", nats.url()).serve();
    let warns = |line: &str| line.contains("ARCHIVE") && line.contains("bearer tokens");
    eventually("the warning", || server.output().lines().any(warns).then_some(()));
}

#[test]
fn a_domain_is_reached_by_its_name_and_tracestate_travels_with_traceparent() {
    let nats = Nats::start_with("jetstream { domain: hub }");
    let server = skald().flag("--nats", nats.url()).flag("--nats-domain", "hub").serve();
    let (home, parent) =
        (household(&server), "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01");
    for parent in [parent, "no"] {
        let request = home.command(&grant()).header("traceparent", parent);
        request.header("tracestate", "a=1 , b=x y").header("tracestate", "c=3").send().ok();
    }
    let published = messages(&nats, 4);
    assert_eq!(published[2].event["tracestate"], "a=1,b=x y,c=3");
    assert_eq!(published[2].headers.get("tracestate").unwrap().as_str(), "a=1,b=x y,c=3");
    assert_eq!(published[3].event["tracestate"], json!(null));
}
