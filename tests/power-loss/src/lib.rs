//! An answer waits for the disk: whatever was not synced is dropped, and every answered command is
//! still there.
#![cfg(test)]

mod vfs;

use std::path::Path;

use skald_core::GameId;
use skald_handlers::{Caller, Config, Handlers, ReadGame};
use skald_store::Store;
use tokio::task::JoinSet;

const ADD: &[u8] = br#"{"type": "add_combatant", "name": "Rat"}"#;

async fn open(folder: &Path) -> Handlers {
    vfs::install();
    let config = Config {
        retired_keys: Vec::new(),
        access: skald_handlers::Access::default(),
        kinds: skald_testkit::kinds(),
        admin_key: "admin".into(),
        signer: skald_audit::Signer::from_bytes([7; 32]),
        max_log_bytes: 0,
        rate_limit: None,
    };
    Handlers::new(Store::sqlite(folder).await.unwrap(), config)
}

/// Cuts the power right after each of a game's answers, and counts those that were lost.
async fn play(handlers: Handlers, game: GameId, folder: Box<Path>) -> usize {
    let mut lost = 0;
    for _ in 0..6 {
        let answered =
            handlers.command(&Caller::ADMIN, game, ADD, Default::default()).await.unwrap().version;
        let disk = tempfile::tempdir().unwrap();
        vfs::lose_power(&folder, disk.path());
        let found = open(disk.path()).await.read(&Caller::ADMIN, game, ReadGame::default()).await;
        lost += usize::from(found.unwrap().version < answered);
    }
    lost
}

/// Plays four games at once, so that they share commits. `prepare` gets the folder before they do.
async fn answers_lost(prepare: fn(&Path)) -> usize {
    let folder = tempfile::tempdir().unwrap();
    let (handlers, mut games) = (open(folder.path()).await, Vec::new());
    for _ in 0..4 {
        games.push(
            handlers.create(&Caller::ADMIN, br#"{"kind": "encounter"}"#, None).await.unwrap().id,
        );
    }
    prepare(folder.path());
    let players = games.into_iter().map(|game| play(handlers.clone(), game, folder.path().into()));
    JoinSet::from_iter(players).join_all().await.into_iter().sum()
}

#[tokio::test(flavor = "multi_thread")]
async fn no_answered_command_is_lost() {
    assert_eq!(answers_lost(|_| ()).await, 0);
}

#[tokio::test(flavor = "multi_thread")]
async fn without_the_sync_every_one_is() {
    let lost = answers_lost(|folder| std::fs::write(folder.join(vfs::IGNORE_SYNCS), "").unwrap());
    assert_eq!(lost.await, 24);
}
