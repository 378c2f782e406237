//! Fills an empty database from another store's tables, all or nothing.

use std::pin::pin;

use tokio::sync::mpsc::Receiver;
use tokio_postgres::binary_copy::BinaryCopyInWriter;

use super::{Address, schema};
use crate::sql::TableDump;
use crate::{Error, Result};

pub(crate) async fn fill(url: &str, mut tables: Receiver<Result<TableDump>>) -> Result<()> {
    let address = Address::parse(url)?;
    let cannot = |cause: &dyn std::fmt::Display| {
        Error::Open(format!("cannot copy to Postgres at {address}: {cause}"))
    };
    let mut client = schema::prepare(&address).await.map_err(|error| cannot(&error))?;
    let copy = client.transaction().await?;
    copy.batch_execute(
        "SET LOCAL idle_in_transaction_session_timeout = 0; SET LOCAL statement_timeout = 0;
         LOCK TABLE log_head",
    )
    .await?;
    if copy.query_one("SELECT position FROM log_head", &[]).await?.try_get::<_, i64>(0)? > 0 {
        return Err(cannot(&"it is not empty"));
    }
    while let Some(table) = tables.recv().await {
        let TableDump { name, columns, mut rows } = table?;
        // The migrations have put a few rows there.
        copy.batch_execute(&format!("DELETE FROM {name}")).await?;
        let shape = copy.prepare(&format!("SELECT {columns} FROM {name}")).await?;
        let types = Vec::from_iter(shape.columns().iter().map(|column| column.type_().clone()));
        let sink = copy.copy_in(&format!("COPY {name} ({columns}) FROM STDIN BINARY")).await?;
        let mut writer = pin!(BinaryCopyInWriter::new(sink, &types));
        while let Some(row) = rows.recv().await {
            writer.as_mut().write_raw(&row).await?;
        }
        writer.finish().await?;
    }
    Ok(copy.commit().await?)
}
