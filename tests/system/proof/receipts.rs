//! Receipts: where they are given, how they are saved, and whose keys count.

use std::io::Write;

use ed25519_dalek::{Signature, VerifyingKey};
use flate2::{Compression, write::GzEncoder};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::cheating_server::{Cheat, CheatingServer, bytes};
use super::table::{assert_sound, audit, house, hurt, public_key, redo, roll, send, table};
use crate::fixtures::games::{MINUTE_MS, NO_GAME, add_lurker, advance, household, start_fight};
use crate::fixtures::log_files::{canonical, export, import, records, run_on, saved};
use crate::fixtures::servers::skald;

#[test]
fn any_token_gets_a_receipt_that_a_stranger_can_check_and_that_tells_nothing_hidden() {
    let server = skald().serve();
    let admin = table(&server);
    admin.ok(add_lurker());
    let receipt = admin.spectator().get("/receipt").ok();
    let digest = hex::encode(Sha256::digest(bytes(&records(&export(&admin))[2]["hash"])));
    let attested = json!({"game": admin.game, "seq": 3, "digest": digest});
    let signature = &receipt["signature"];
    let key = public_key(&server);
    assert_eq!(receipt, json!({"receipt": attested, "key": key, "signature": signature}));
    let key = VerifyingKey::try_from(&bytes(&receipt["key"])[..]).unwrap();
    let signature = Signature::from_slice(&bytes(signature)).unwrap();
    key.verify_strict(&canonical(&attested), &signature).unwrap();

    server.guest().for_game(&admin.game).get("/receipt").problem(401, "unauthorized");
    table(&server).gm().client.for_game(&admin.game).get("/receipt").problem(403, "forbidden");
    server.admin().for_game(NO_GAME).get("/receipt").problem(404, "not_found");
}

#[test]
fn a_command_that_asks_has_a_receipt_if_it_has_a_record() {
    let server = skald().serve();
    let admin = table(&server);
    let mut socket = admin.socket("");
    let mut ask =
        |command| socket.ask(json!({"ref": 1, "command": command, "nonce": "n", "receipt": true}));
    let receipts = [
        roll(&admin, "n"),
        send(&admin, &redo(), "n").expect(409)["receipt"].take(),
        ask(hurt())["receipt"].take(),
        ask(redo())["error"]["receipt"].take(),
    ];
    assert_eq!(receipts.each_ref().map(|receipt| &receipt["receipt"]["seq"]), [3, 4, 5, 6]);
    let without = [
        admin.ok(hurt()),
        admin.send(redo()).expect(409),
        socket.ask(json!({"ref": 1, "command": hurt()})),
        send(&admin, &json!({"type": "juggle"}), "n").expect(400),
    ];
    assert!(without.iter().all(|answer| answer.get("receipt").is_none()), "{without:?}");
    let log = export(&admin);
    assert_eq!(records(&log)[4]["nonce"], "n");
    assert_sound(&log, &receipts, "ok");
}

#[test]
fn a_repeat_with_another_nonce_gets_the_receipt_of_the_first_ones_own_record() {
    let server = skald().serve();
    let home = household(&server);
    home.ok(start_fight());
    // The first is record 5, after the tick that it causes. The second is refused.
    let commands = [(advance(10 * MINUTE_MS), "a", 200), (start_fight(), "b", 409)];
    let send_all = |nonce| {
        commands.each_ref().map(|(command, key, status)| {
            let request = home.request("POST", "/commands?receipt=true").key(key).json(command);
            request.header("Skald-Nonce", nonce).send().expect(*status)["receipt"].take()
        })
    };
    let first = send_all("first");
    assert_eq!(first.each_ref().map(|receipt| &receipt["receipt"]["seq"]), [5, 6]);
    assert_eq!(send_all("repeated"), first);
    let log = export(&home);
    assert!(!log.contains("repeated") && records(&log)[3].get("nonce").is_none());
    assert_sound(&log, &first, "ok");
}

#[test]
fn a_receipt_is_read_however_it_was_saved() {
    let server = skald().serve();
    let admin = table(&server);
    let receipt = roll(&admin, "n");
    let pretty = format!("\u{feff}{receipt:#}\n").replace('\n', "\r\n");
    let frame = json!({"ref": 1, "command": redo(), "receipt": true});
    let mut packed = GzEncoder::new(Vec::new(), Compression::default());
    packed.write_all(export(&admin).as_bytes()).unwrap();
    let forms: [Vec<u8>; 7] = [
        pretty.clone().into(),
        pretty.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        send(&admin, &hurt(), "n").text.into(),
        send(&admin, &redo(), "n").text.into(),
        admin.socket("").ask(frame).to_string().into(),
        export(&admin).into(),
        packed.finish().unwrap(),
    ];
    admin.ok(hurt());
    let log = export(&admin);
    for (number, form) in forms.iter().enumerate() {
        let file = saved(form);
        let ended = run_on("verify", &log, &["--receipt", file.path().to_str().unwrap()]);
        assert!(
            ended.code == Some(0) && ended.stdout.contains("Receipts ok"),
            "{number}: {ended:?}"
        );
    }
}

#[test]
fn an_earlier_export_catches_what_a_receipt_does() {
    let cheater = CheatingServer::play(&house());
    let earlier = saved(&cheater.honest);
    for cheat in Cheat::ALL {
        let flags = ["--receipt", earlier.path().to_str().unwrap()];
        assert_eq!(audit(&cheater.export(cheat), &[], &flags)["receipts"], "broken", "{cheat:?}");
    }
}

#[test]
fn a_receipt_that_is_forged_or_of_another_game_is_broken_and_says_so() {
    let server = skald().serve();
    let admin = table(&server);
    let (receipt, log) = (roll(&admin, "n"), export(&admin));
    let edited = |pointer, value: Value| {
        let mut receipt = receipt.clone();
        *receipt.pointer_mut(pointer).unwrap() = value;
        receipt
    };
    for (receipt, says) in [
        (edited("/receipt/seq", json!(2)), "not truly signed"),
        (edited("/receipt/seq", json!(99)), "not truly signed"),
        (edited("/signature", json!("0".repeat(128))), "not truly signed"),
        (edited("/key", json!("none")), "not truly signed"),
        (roll(&table(&server), "n"), "another game"),
    ] {
        let report = audit(&log, &[receipt], &[]);
        let reason = report["fault"]["reason"].as_str().unwrap();
        assert!(report["receipts"] == "broken" && reason.contains(says), "{report}");
    }
}

#[test]
fn what_is_no_receipt_is_status_2_and_accuses_nobody() {
    let server = skald().serve();
    let admin = table(&server);
    let (receipt, log) = (roll(&admin, "n").to_string(), export(&admin));
    let unsealed = log.trim_end().rsplit_once('\n').unwrap().0;
    for text in
        ["", "null", r#"{"receipt": null}"#, &receipt[..40], &admin.send(hurt()).text, unsealed]
    {
        let file = saved(text);
        let name = file.path().to_str().unwrap();
        let ended = run_on("verify", &log, &["--receipt", name]);
        assert!(ended.code == Some(2) && ended.stderr.contains(name), "{text}: {ended:?}");
    }
}

#[test]
fn what_a_retired_key_signed_counts_beside_the_new_keys() {
    let folder = tempfile::tempdir().unwrap();
    let node = skald().flag("--data", folder.path());
    let mut server = node.clone().serve();
    let (old, admin) = (public_key(&server), table(&server));
    let (before, sealed_before) = (roll(&admin, "n"), export(&admin));
    server.terminate();

    let node = node.env("SKALD_SIGNING_KEY", "08".repeat(32));
    let ended = node.clone().env("SKALD_RETIRED_KEYS", "a-secret").run(&["serve"]);
    assert!(ended.code == Some(2) && ended.stderr.contains("SKALD_RETIRED_KEYS"), "{ended:?}");
    assert!(!ended.stderr.contains("a-secret"));
    let server = node.env("SKALD_RETIRED_KEYS", format!(" {old}, ")).serve();
    let (new, admin) = (public_key(&server), server.admin().for_game(&admin.game));
    assert_eq!(server.guest().get("/v1/key").ok()["retired"], json!([old]));
    import(&server, sealed_before).expect(200);

    let (receipts, log) = ([before, roll(&admin, "n")], export(&admin));
    let verdicts = |flags: &[&str]| {
        let report = audit(&log, &receipts, flags);
        ["seal", "dice", "receipts"].map(|field| report[field].clone())
    };
    assert_eq!(verdicts(&["--key", &new, "--key", &old]), ["ok", "ok", "ok"]);
    assert_eq!(verdicts(&["--key", &new]), ["ok", "ok", "broken"]);
    assert_eq!(verdicts(&["--key", &old]), ["other_key", "ok", "broken"]);
}
