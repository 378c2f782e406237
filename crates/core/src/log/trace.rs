//! W3C Trace Context, which Skald passes on from a request to its events.

use std::fmt;
use std::str::FromStr;

use crate::json_string;

/// The span that a request came from. It is kept beside a record, never in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TraceParent {
    trace: u128,
    parent: u64,
    flags: u8,
}

impl TraceParent {
    /// The name of the header, on HTTP and on NATS.
    pub const HEADER: &str = "traceparent";

    fn read(text: &str) -> Option<Self> {
        let mut fields = text.split('-');
        let mut hex = |digits: usize| {
            let is_digit = |byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f');
            let field = fields.next().filter(|f| f.len() == digits && f.bytes().all(is_digit))?;
            u128::from_str_radix(field, 16).ok()
        };
        let (version, trace) = (hex(2)?, hex(32)?);
        let (parent, flags) = (hex(16)?.try_into().ok()?, hex(2)?.try_into().ok()?);
        // A later version may add fields, and is passed on as version 0.
        let fits_its_version = version != 0xff && (version > 0 || fields.next().is_none());
        (fits_its_version && trace != 0 && parent != 0).then_some(Self { trace, parent, flags })
    }
}

impl FromStr for TraceParent {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::read(text).ok_or_else(|| "must be a W3C traceparent".into())
    }
}

impl fmt::Display for TraceParent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "00-{:032x}-{:016x}-{:02x}", self.trace, self.parent, self.flags)
    }
}

json_string!(TraceParent, {"type": "string", "pattern": "^00-[0-9a-f]{32}-[0-9a-f]{16}-[0-9a-f]{2}$"});
