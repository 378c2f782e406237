//! Opening a store: upgrades, TLS, and what is said when it fails.

use std::os::unix::fs::PermissionsExt;

use skald_store::Store;
use skald_testkit::{Port, Postgres};

use crate::location::{Location, tamper};

on_both!(a_database_that_a_newer_build_upgraded_is_refused);

async fn a_database_that_a_newer_build_upgraded_is_refused(location: &Location) {
    let upgrade = "INSERT INTO log_migrations
                   SELECT 999, 'future', applied_on, checksum FROM log_migrations WHERE version = 1";
    tamper(&location.open().await, upgrade).await;
    let refused = location.try_open().await.err().unwrap().to_string();
    assert!(refused.contains("a newer Skald"), "{refused}");
}

#[tokio::test]
async fn a_new_folder_is_for_its_owner_alone() {
    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join("new");
    let _store = Store::sqlite(&folder).await.unwrap();
    let files = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    for path in files.chain([folder]) {
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o077, 0, "{path:?}");
    }
}

#[tokio::test]
async fn a_file_that_is_no_database_is_refused_and_kept() {
    let folder = tempfile::tempdir().unwrap();
    let (file, text) = (folder.path().join("skald.db"), "a shopping list\n".repeat(99));
    std::fs::write(&file, &text).unwrap();
    let refused = Store::sqlite(folder.path()).await.err().unwrap().to_string();
    assert!(refused.contains("not a database"), "{refused}");
    assert_eq!(std::fs::read_to_string(file).unwrap(), text);
}

/// Opening `url` must fail with one line that names `cause` and holds no password.
async fn assert_refused(url: &str, cause: &str) {
    let error = Store::postgres(url).await.err().unwrap_or_else(|| panic!("{url} opened"));
    let line = error.to_string();
    assert!(line.contains(cause) && !line.contains('\n'), "{url}: {line}");
    assert!(!format!("{error:?}").contains("throwaway"), "{url}: {line}");
}

#[tokio::test]
async fn tls_checks_as_much_as_sslmode_asks() {
    let server = Postgres::start_with_tls();
    let (named, ca) = (server.url(), format!("sslrootcert={}", server.ca_file().display()));
    let unnamed = named.replace("localhost", "127.0.0.1");
    for url in [
        named.clone(),
        format!("{unnamed}?sslmode=require"),
        format!("{unnamed}?sslmode=verify-ca&{ca}"),
        format!("{named}?sslmode=verify-full&{ca}"),
    ] {
        assert_eq!(Store::postgres(&url).await.unwrap().head().await.unwrap(), 0, "{url}");
    }
    assert_refused(&format!("{named}?sslmode=verify-full"), "certificate").await;
    assert_refused(&format!("{unnamed}?sslmode=verify-full&{ca}"), "not valid for name").await;
    assert_refused(&format!("{named}?sslmode=verify-full&{ca}.gone"), "sslrootcert").await;
    assert_refused(&format!("{named}?sslmode=disable"), "no encryption").await;
    assert_refused(&named.replace("-password", ""), "password authentication failed").await;
    assert_refused(&format!("{}?sslmode=require", Postgres::shared_database()), "TLS").await;
}

#[tokio::test]
async fn a_url_that_fails_is_explained_without_its_password() {
    let closed = Port::reserve();
    let host = format!("127.0.0.1:{}", closed.number());
    for (url, cause) in [
        (format!("postgres://u:throwaway@{host}/db"), host.as_str()),
        (format!("postgres://u@{host}/db?password=throwaway"), "refused"),
        (format!("postgres://u:a/b?throwaway@{host}/db"), "refused"),
        (format!("postgres://u:a@throwaway@{host}/db"), "%40"),
        (format!("postgres://u:throwaway@{host}/db?sslmode=on"), "sslmode must be"),
        (format!("postgres://u:throwaway@{host}/db?colour=red"), "colour"),
        (format!("postgres://u:throwaway@{host}x/db"), "port"),
        (format!("mysql://u:throwaway@{host}/db"), "postgres://"),
    ] {
        assert_refused(&url, cause).await;
    }
}
