//! Games played by bots, held to the files.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use skald_core::{CloudEvent, FeedEvent, Kind, Role, Sender, Seq};
use skald_testkit::kinds;
use skald_testkit::{Table, bots, gm, spectator};

use crate::files::{Check, read};

const STEPS: usize = 300;

fn part(kind: &Kind, part: &str) -> Check {
    Check::file(&format!("{}/{part}.json", kind.name()))
}

/// A GM, a spectator, and every player who has sent a command.
fn viewers(table: &Table) -> Vec<Sender> {
    let mut viewers = vec![gm(), spectator()];
    for hashed in table.records() {
        if hashed.record.by.role == Role::Player && !viewers.contains(&hashed.record.by) {
            viewers.push(hashed.record.by.clone());
        }
    }
    viewers
}

fn cloud_events(kind: &Kind, table: &Table) -> Vec<CloudEvent> {
    let published = table.records().iter().flat_map(|hashed| {
        hashed.events().map(|(version, event)| FeedEvent {
            script: None,
            line: Some("Words.".into()),
            trace: None,
            position: skald_core::Position::new(version.get()),
            game: hashed.record.game,
            kind: kind.name().into(),
            version,
            at: hashed.record.at,
            sender: hashed.record.by.to_string(),
            imported: version.get() % 2 == 0,
            event: event.clone(),
        })
    });
    published.map(CloudEvent::from).collect()
}

#[test]
fn every_command_that_is_taken_and_every_view_after_it_fits() {
    for kind in &kinds().all() {
        let (commands, views) = (part(kind, "commands"), part(kind, "view"));
        let (mut table, dice) =
            (Table::new(kind.name(), bots::setup(kind.name())).without_twin(), bots::dice(1));
        for _ in 0..STEPS {
            let (by, command) = bots::next(kind.name(), &table.view(&gm()), &dice);
            if table.send(&by, command.clone()).err().is_none_or(|problem| problem.status == 409) {
                commands.assert(&command);
            }
            for viewer in [by, gm(), spectator()] {
                views.assert(&table.view(&viewer));
            }
        }
    }
}

#[test]
fn every_record_and_every_event_as_anyone_gets_it_fits() {
    let records = Check::file("record.json");
    let served = Check::within("openapi.json", "/components/schemas/Seen");
    for kind in &kinds().all() {
        let (events, commands) = (part(kind, "events"), part(kind, "commands"));
        let table = bots::play(kind.name(), 2, STEPS);
        part(kind, "setup").assert(&table.records()[0].record.command["setup"]);
        for hashed in table.records() {
            records.assert(&serde_json::from_str(&hashed.text).unwrap());
            hashed.record.events.iter().for_each(|event| events.assert(&json!(event)));
            if hashed.record.seq > Seq::new(1) && hashed.record.by != Sender::CLOCK {
                commands.assert(&hashed.record.command);
            }
        }
        let viewers = viewers(&table);
        assert!(viewers.len() > 2, "no player of {kind:?} sent a command");
        for seen in viewers.iter().flat_map(|viewer| table.history(viewer).0) {
            events.assert(&json!(seen));
            served.assert(&json!(seen));
        }
    }
}

#[test]
fn every_cloud_event_fits_the_schema_that_it_names_lifted_out_alone() {
    let envelopes = Check::file("cloud-event.json");
    for kind in &kinds().all() {
        let file = read(&format!("{}/events.json", kind.name()));
        let schemas = file["$defs"].as_object().unwrap().values();
        let by_id: BTreeMap<_, _> =
            schemas.map(|data| (data["$id"].as_str().unwrap(), Check::of(data))).collect();
        let mut messages = BTreeMap::new();
        for event in cloud_events(kind, &bots::play(kind.name(), 3, STEPS)) {
            let (whole, pointer) = (json!(event), json!(event.without_data()));
            by_id[whole["dataschema"].as_str().unwrap()].assert(&whole["data"]);
            let name = whole["type"].as_str().unwrap().rsplit('.').next().unwrap();
            let payload = format!("/channels/{}_events/messages/{name}/payload", kind.name());
            let message = messages
                .entry(payload)
                .or_insert_with_key(|payload| Check::within("asyncapi.json", payload));
            for sent in [&whole, &pointer] {
                envelopes.assert(sent);
                message.assert(sent);
            }
        }
    }
}

#[test]
fn commands_are_closed_to_new_fields_and_events_and_views_are_open() {
    let with_new_field = |mut value: Value| {
        value["no_such_field"] = 1.into();
        value
    };
    for kind in &kinds().all() {
        let (commands, events) = (part(kind, "commands"), part(kind, "events"));
        let table = bots::play(kind.name(), 4, 50);
        commands.assert(&json!({"type": "advance_clock", "ms": 1}));
        assert!(!commands.takes(&json!({"type": "no_such_command"})));
        for hashed in table.records() {
            assert!(!commands.takes(&with_new_field(hashed.record.command.clone())));
        }
        for seen in table.history(&gm()).0 {
            events.assert(&json!({"type": seen.name, "data": with_new_field(seen.data)}));
        }
        assert!(!events.takes(&json!({"type": "GameCreated", "data": {}})));
        part(kind, "view").assert(&with_new_field(table.view(&gm())));
    }
}
