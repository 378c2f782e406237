//! The service beside a real Skald and a real NATS.
#![allow(clippy::unwrap_used, reason = "a test that cannot go on should stop where it is")]

use std::path::{Path, PathBuf};

use serde_json::json;
use skald_testkit::{GameClient, Nats, Program, Server, Skald};

const REWARDS: &str = env!("CARGO_BIN_EXE_rewards");

struct Town {
    home: GameClient,
    server: Server,
    nats: Nats,
    folder: tempfile::TempDir,
}

impl Town {
    fn new() -> Self {
        let skald = Path::new(REWARDS).with_file_name("skald");
        assert!(skald.exists(), "this test needs the skald binary: run it with --workspace");
        let nats = Nats::start();
        let server = Skald::new(skald).flag("--nats", nats.url()).serve();
        let home = server.admin().create(json!({"kind": "chores"}));
        home.ok(json!({"type": "add_hero", "id": "ada", "name": "Ada"}));
        Self { home, server, nats, folder: tempfile::tempdir().unwrap() }
    }

    fn ledger(&self) -> PathBuf {
        self.folder.path().join("rewards.db")
    }

    fn service(&self) -> Program {
        let (nats, ledger) = (self.nats.url(), self.ledger());
        Program::start(REWARDS, &["--nats", &nats, "--ledger", ledger.to_str().unwrap()])
    }

    fn purse(&self, seat: &GameClient) -> (u32, u32) {
        let ledger = rusqlite::Connection::open(self.ledger()).unwrap();
        let query = "SELECT xp, gp FROM purses WHERE game = ? AND actor = 'ada'";
        ledger.query_row(query, [&seat.game], |row| row.try_into()).unwrap()
    }
}

/// Wins 10 XP and 3 GP, and gives the event's id.
fn win(seat: &GameClient) -> String {
    seat.ok(json!({"type": "start_fight", "actor": "ada", "beast": {"name": "Grime"},
        "chores": [{"id": "mop", "name": "Mop"}], "reward": {"xp": 10, "gp": 3}}));
    let answer = seat.ok(json!({"type": "tackle", "actor": "ada", "chore": "mop"}));
    format!("{}:{}", seat.game, answer["version"])
}

#[test]
fn rewards_are_paid_once_across_a_crash_and_a_stream_that_is_wiped_and_refilled() {
    let mut town = Town::new();
    let mut service = town.service();
    let first = win(&town.home);
    service.await_output(&format!("paid {first}\n"));
    service.kill();

    let second = win(&town.home);
    let mut service = town.service();
    service.await_output(&format!("paid {second}\n"));
    assert_eq!(town.purse(&town.home), (20, 6));

    town.nats.wipe();
    let third = win(&town.home);
    for line in
        [format!("duplicate {first}"), format!("duplicate {second}"), format!("paid {third}")]
    {
        service.await_output(&format!("{line}\n"));
    }
    assert_eq!(town.purse(&town.home), (30, 9));
}

#[test]
fn rewards_skip_a_forks_history_and_pay_for_its_own_wins() {
    let town = Town::new();
    win(&town.home);
    let admin = town.server.admin();
    let forked = admin.post(&town.home.path("/forks"), json!({})).json();
    let fork = admin.for_game(forked["id"].as_str().unwrap());
    let own = win(&fork);

    let mut service = town.service();
    service.await_output(&format!("imported {}:", fork.game));
    service.await_output(&format!("paid {own}\n"));
    assert_eq!([town.purse(&town.home), town.purse(&fork)], [(10, 3); 2]);
}
