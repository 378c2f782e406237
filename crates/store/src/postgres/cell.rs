//! Cells in Postgres's wire format.

use std::error::Error;

use bytes::{BufMut, BytesMut};
use chrono::{DateTime, Utc};
use skald_core::Timestamp;
use tokio_postgres::types::{FromSql, IsNull, ToSql, Type, to_sql_checked};

use crate::sql::Cell;

type Wire<T> = Result<T, Box<dyn Error + Sync + Send>>;

/// On the wire `jsonb` is this byte and then text.
const JSONB_VERSION: u8 = 1;

impl ToSql for Cell {
    fn to_sql(&self, column: &Type, out: &mut BytesMut) -> Wire<IsNull> {
        match (self, column) {
            (Self::Null, _) => Ok(IsNull::Yes),
            (Self::Int(number), _) => number.to_sql_checked(column, out),
            (Self::Blob(bytes), _) => bytes.to_sql_checked(column, out),
            (Self::Text(time), &Type::TIMESTAMPTZ) => {
                time.parse::<DateTime<Utc>>()?.to_sql(column, out)
            }
            (Self::Text(json), &Type::JSONB) => {
                out.put_u8(JSONB_VERSION);
                json.to_sql(&Type::TEXT, out)
            }
            (Self::Text(text), _) => text.to_sql_checked(column, out),
        }
    }

    fn accepts(_: &Type) -> bool {
        true
    }

    to_sql_checked!();
}

impl FromSql<'_> for Cell {
    fn from_sql(column: &Type, raw: &[u8]) -> Wire<Self> {
        Ok(match *column {
            Type::INT8 => Self::Int(i64::from_sql(column, raw)?),
            Type::INT4 => Self::Int(i32::from_sql(column, raw)?.into()),
            Type::BYTEA => Self::Blob(raw.to_vec()),
            Type::TIMESTAMPTZ => {
                let time = DateTime::<Utc>::from_sql(column, raw)?;
                Timestamp::from_unix_ms(time.timestamp_millis()).into()
            }
            Type::JSONB => {
                str::from_utf8(raw.strip_prefix(&[JSONB_VERSION]).unwrap_or(raw))?.into()
            }
            _ => str::from_utf8(raw)?.into(),
        })
    }

    fn from_sql_null(_: &Type) -> Wire<Self> {
        Ok(Self::Null)
    }

    fn accepts(_: &Type) -> bool {
        true
    }
}
