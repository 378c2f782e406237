//! The writer thread: all that is waiting goes into one transaction, and so one fsync.

use std::time::Duration;

use rusqlite::{CachedStatement, Connection, params};

use super::{failed, prepare};
use crate::append::{RecordRow, Rows};
use crate::sql::{Statement, int};
use crate::writer::{Job, Waiting};
use crate::{HeadWatch, Result};

/// How long a scrub waits for readers, and so the longest that they can make other writes wait.
const PURGE_TIMEOUT: Duration = Duration::from_millis(250);

pub(super) enum Write {
    Append(Rows),
    Transaction(Vec<Statement>),
    Purge,
}

pub(super) fn run(connection: &Connection, mut waiting: Waiting<Write>, head: &HeadWatch) {
    while let Some(first) = waiting.0.blocking_recv() {
        let batch = waiting.batch(first);
        match commit(connection, &batch) {
            Ok((position, results)) => {
                head.reach_stored(position);
                let mut purges = Vec::new();
                for (job, result) in batch.into_iter().zip(results) {
                    match job.write {
                        Write::Purge => purges.push(job),
                        _ => job.answer(result),
                    }
                }
                if !purges.is_empty() {
                    let purged = purge_deleted(connection).map_err(|error| failed(&error));
                    purges.into_iter().for_each(|job| job.answer(purged.clone()));
                }
            }
            Err(error) => {
                // Some failures have rolled back already, and then this fails too.
                let _ = connection.execute_batch("ROLLBACK");
                batch.into_iter().for_each(|job| job.answer(Err(failed(&error))));
            }
        }
    }
}

/// Empties the write-ahead log, which holds pages as they were before `secure_delete` zeroed them.
fn purge_deleted(on: &Connection) -> rusqlite::Result<bool> {
    let usual_ms: u32 = on.query_row("PRAGMA busy_timeout", [], |row| row.get(0))?;
    on.busy_timeout(PURGE_TIMEOUT)?;
    let busy = on.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get::<_, bool>(0));
    on.busy_timeout(Duration::from_millis(usual_ms.into()))?;
    Ok(!busy?)
}

fn commit(on: &Connection, batch: &[Job<Write>]) -> rusqlite::Result<(i64, Vec<Result<bool>>)> {
    let read_head =
        || on.prepare_cached("SELECT position FROM log_head")?.query_row([], |r| r.get(0));
    let write_head =
        |head: i64| on.prepare_cached("UPDATE log_head SET position = ?")?.execute([head]);
    on.prepare_cached("BEGIN IMMEDIATE")?.execute([])?;
    let mut head: i64 = read_head()?;
    let (mut appender, mut results) = (Appender::on(on)?, Vec::with_capacity(batch.len()));
    for job in batch {
        results.push(match &job.write {
            Write::Append(rows) => Ok(appender.append(rows, &mut head)?),
            // It cannot run in a transaction, so it follows the commit.
            Write::Purge => Ok(false),
            Write::Transaction(statements) => {
                write_head(head)?;
                let result = nested(on, statements)?;
                head = read_head()?;
                result
            }
        });
    }
    write_head(head)?;
    on.prepare_cached("COMMIT")?.execute([])?;
    Ok((head, results))
}

/// The statements of an append, looked up once for a whole batch.
struct Appender<'c> {
    key_used: CachedStatement<'c>,
    advance: CachedStatement<'c>,
    record: CachedStatement<'c>,
    feed: CachedStatement<'c>,
}

impl<'c> Appender<'c> {
    fn on(connection: &'c Connection) -> rusqlite::Result<Self> {
        let prepare = |sql| connection.prepare_cached(sql);
        Ok(Self {
            key_used: prepare("SELECT 1 FROM log_records WHERE chain = ? AND once = ?")?,
            advance: prepare(
                "UPDATE log_games SET seq = ?, version = ?, deadline = ?, asleep = 0
                 WHERE chain = ? AND seq = ? AND epoch = ?",
            )?,
            record: prepare(
                "INSERT INTO log_records (chain, version, seq, events, once, body)
                 VALUES (?, ?, ?, ?, ?, ?)",
            )?,
            feed: prepare(
                "INSERT INTO log_feed (position, game, version, events, bytes, imported, traceparent)
                 VALUES (?, ?, ?, ?, ?, 0, ?)",
            )?,
        })
    }

    fn append(&mut self, rows: &Rows, head: &mut i64) -> rusqlite::Result<bool> {
        let Rows {
            game,
            chain,
            epoch,
            after,
            seq,
            version,
            deadline,
            events,
            key_digest,
            trace,
            ..
        } = rows;
        if (key_digest.is_some() && self.key_used.exists(params![chain, key_digest])?)
            || self.advance.execute(params![seq, version, deadline, chain, after, epoch])? == 0
        {
            return Ok(false);
        }
        for RecordRow { version, seq, events, key_digest, body } in &rows.records {
            self.record.execute(params![chain, version, seq, events, key_digest, body])?;
        }
        if *events > 0 {
            *head += events;
            let (game, bytes) = (game.to_string(), int(rows.bytes));
            self.feed.execute(params![*head, game, version, events, bytes, trace])?;
        }
        Ok(true)
    }
}

/// Runs `statements` all or none, so that their failure costs the rest of the batch nothing.
fn nested(on: &Connection, statements: &[Statement]) -> rusqlite::Result<Result<bool>> {
    let run = || -> rusqlite::Result<bool> {
        for statement in statements {
            if prepare(on, statement)?.raw_execute()? == 0 && statement.guards {
                return Ok(false);
            }
        }
        Ok(true)
    };
    on.prepare_cached("SAVEPOINT one")?.execute([])?;
    let result = match run() {
        Err(error) if on.is_autocommit() => return Err(error),
        result => result,
    };
    if !matches!(result, Ok(true)) {
        on.execute_batch("ROLLBACK TO one")?;
    }
    on.prepare_cached("RELEASE one")?.execute([])?;
    Ok(result.map_err(|error| failed(&error)))
}
