//! Time as data: instants and spans in whole milliseconds.

use std::fmt;
use std::str::FromStr;

use chrono::{DateTime, SecondsFormat};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Int, json_string, quoted};

/// A span of time as a command may give it: up to 30 days, in milliseconds.
pub type Duration = Int<0, { 30 * 24 * 60 * 60 * 1000 }>;

/// A span of time in milliseconds. It is never negative.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(transparent)]
#[schemars(inline)]
pub struct Millis(Int<0, { Timestamp::LAST }>);

impl Millis {
    /// No time at all.
    pub const ZERO: Self = Self::new(0);

    /// So many milliseconds; fewer than none are none.
    pub const fn new(ms: i64) -> Self {
        Self(Int::clamped(ms))
    }

    /// So many minutes.
    pub const fn minutes(minutes: i64) -> Self {
        Self::new(minutes.saturating_mul(60_000))
    }

    /// The number of milliseconds.
    pub const fn get(self) -> i64 {
        self.0.get()
    }

    /// Both spans together.
    #[must_use]
    pub const fn plus(self, other: Self) -> Self {
        Self(self.0.plus(other.get()))
    }

    /// What is left of this span after `other`.
    #[must_use]
    pub const fn minus(self, other: Self) -> Self {
        Self(self.0.minus(other.get()))
    }
}

/// An instant from 1970 to 9999. In JSON it is RFC 3339, in UTC, with milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Timestamp(i64);

impl Timestamp {
    /// The last millisecond that RFC 3339 can write.
    const LAST: i64 = 253_402_300_799_999;

    /// The instant so many milliseconds after 1970 began.
    pub const fn from_unix_ms(ms: i64) -> Self {
        Self(Millis::new(ms).get())
    }

    /// Milliseconds since 1970 began.
    pub const fn unix_ms(self) -> i64 {
        self.0
    }

    /// The instant that is `span` later.
    #[must_use]
    pub const fn plus(self, span: Millis) -> Self {
        Self::from_unix_ms(self.0 + span.get())
    }

    /// The instant that is `span` earlier.
    #[must_use]
    pub const fn minus(self, span: Millis) -> Self {
        Self::from_unix_ms(self.0 - span.get())
    }

    /// The time from `earlier` to this instant; none if `earlier` is later.
    pub const fn since(self, earlier: Self) -> Millis {
        Millis::new(self.0 - earlier.0)
    }
}

impl fmt::Display for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let time = DateTime::from_timestamp_millis(self.0).ok_or(fmt::Error)?;
        f.write_str(&time.to_rfc3339_opts(SecondsFormat::Millis, true))
    }
}

impl FromStr for Timestamp {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let time = DateTime::parse_from_rfc3339(text).ok().map(|time| time.timestamp_millis());
        match time {
            Some(ms @ 0..=Self::LAST) if text.len() == 24 && text.ends_with('Z') => Ok(Self(ms)),
            _ => Err(format!("must be a time like 2030-01-31T18:00:00.000Z, not {}", quoted(text))),
        }
    }
}

json_string!(Timestamp, {"type": "string", "format": "date-time"});

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_always_has_its_milliseconds() {
        let time = Timestamp::from_unix_ms(1_000_000_000_000);
        assert_eq!(time.to_string(), "2001-09-09T01:46:40.000Z");
        assert_eq!(time.to_string().parse(), Ok(time));
        assert!("2001-09-09T01:46:40Z".parse::<Timestamp>().is_err());
    }

    #[test]
    fn arithmetic_stops_at_the_ends_of_time() {
        let last = Timestamp::from_unix_ms(i64::MAX).plus(Millis::minutes(i64::MAX));
        assert_eq!(last.to_string(), "9999-12-31T23:59:59.999Z");
        assert_eq!(Timestamp::from_unix_ms(0).since(last), Millis::ZERO);
    }
}
