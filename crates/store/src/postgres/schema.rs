//! Checks a database at start, and brings it to this build's tables.

use tokio_postgres::Client;

use super::{Address, session, with_timeout};
use crate::error::{UPGRADED, unmigrated};
use crate::{Error, Result};

refinery::embed_migrations!("migrations/postgres");

/// A connection to the database, once that is fit for this build.
pub(super) async fn prepare(address: &Address) -> Result<Client> {
    let mut client = session::connect(address, |_| ()).await?;
    let facts =
        "SELECT current_setting('server_encoding'), current_schema()::text, pg_backend_pid()";
    let row = with_timeout(client.query_typed(facts, &[])).await?.pop();
    let row = row.ok_or_else(|| Error::Open("it gives no answer".into()))?;
    let (encoding, schema): (String, Option<String>) = (row.try_get(0)?, row.try_get(1)?);
    if encoding != "UTF8" && encoding != "SQL_ASCII" {
        return Err(Error::Open(format!("its encoding is {encoding}; Skald needs UTF8")));
    }
    if schema.is_none() {
        return Err(Error::Open("no schema on its search_path exists and may be used".into()));
    }
    // Only a pooler lends one backend to two open connections.
    let other = session::connect(address, |_| ()).await?;
    if with_timeout(other.query_typed(facts, &[])).await?.pop().map(|row| row.get::<_, i32>(2))
        == Some(row.try_get(2)?)
    {
        return Err(Error::Open(
            "it is behind a pooler in transaction mode; Skald needs session mode".into(),
        ));
    }
    let mut runner = migrations::runner().set_grouped(true);
    let newest =
        runner.get_migrations().iter().map(|migration| i64::from(migration.version())).max();
    // A role that may not change tables can still use those that are up to date.
    match applied(&client).await? {
        version if version > newest => return Err(Error::Open(UPGRADED.into())),
        version if version == newest => return Ok(client),
        _ => {}
    }
    // Nodes that start together take turns.
    client.batch_execute("SELECT pg_advisory_lock(hashtextextended('skald:migrate', 0))").await?;
    if applied(&client).await?.is_none() {
        refuse_foreign_tables(&client).await?;
    }
    let migrated = runner.set_migration_table_name("log_migrations").run_async(&mut client).await;
    migrated.map_err(|error| {
        Error::Open(format!(
            "cannot make or upgrade its tables, which their owner must do once: {}",
            unmigrated(&error)
        ))
    })?;
    client.batch_execute("SELECT pg_advisory_unlock_all()").await?;
    Ok(client)
}

/// Those of `names` that are taken in the current schema.
async fn existing(client: &Client, names: &[&str]) -> Result<Vec<String>> {
    let sql = "SELECT relname::text FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
               WHERE nspname = current_schema() AND relname = ANY($1)";
    Ok(with_timeout(client.query(sql, &[&names])).await?.iter().map(|row| row.get(0)).collect())
}

/// The last migration that was applied.
async fn applied(client: &Client) -> Result<Option<i64>> {
    if existing(client, &["log_migrations"]).await?.is_empty() {
        return Ok(None);
    }
    let last = client.query_one("SELECT max(version)::bigint FROM log_migrations", &[]);
    Ok(with_timeout(last).await?.try_get(0)?)
}

async fn refuse_foreign_tables(client: &Client) -> Result<()> {
    match existing(client, &["games", "fights", "difficulty"]).await?.first() {
        None => Ok(()),
        Some(table) => Err(Error::Open(format!(
            "it has a table `{table}` that is not Skald's. Give Skald a database, or a schema of \
             its own: CREATE SCHEMA skald, and add ?options=-c%20search_path%3Dskald to the URL"
        ))),
    }
}
