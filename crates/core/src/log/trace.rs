//! W3C Trace Context, which Skald passes on from a request to its events.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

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

/// A request's `traceparent`, and the `tracestate` that goes with it. As text, a space parts them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TraceContext {
    /// The span that the request came from.
    pub parent: TraceParent,
    /// What tracing systems add to it.
    pub state: Option<Arc<str>>,
}

impl TraceContext {
    /// The name of the second header, on HTTP and on NATS.
    pub const STATE_HEADER: &str = "tracestate";
    /// As much as the specification asks to be passed on.
    const MAX_STATE_BYTES: usize = 512;

    /// The context in a request's headers. A bad `parent` drops both; a bad state, itself.
    pub fn from_headers<'a>(
        parent: &str,
        states: impl IntoIterator<Item = &'a str>,
    ) -> Option<Self> {
        let (parent, mut state) = (parent.parse().ok()?, String::new());
        let members = states.into_iter().flat_map(|list| list.split(',')).map(str::trim_ascii);
        for member in members.filter(|member| !member.is_empty()) {
            if !member.contains('=') || !member.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
                return Some(Self { parent, state: None });
            }
            // A long list loses whole members, from its end.
            if state.len() + member.len() >= Self::MAX_STATE_BYTES {
                break;
            }
            state.extend([if state.is_empty() { "" } else { "," }, member]);
        }
        Some(Self { parent, state: (!state.is_empty()).then(|| state.into()) })
    }

    /// The context that was stored as `text`.
    pub fn from_stored(text: &str) -> Option<Self> {
        let (parent, state) = text.split_once(' ').unwrap_or((text, ""));
        Self::from_headers(parent, [state])
    }
}

impl fmt::Display for TraceContext {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.parent.fmt(f)?;
        self.state.as_ref().map_or(Ok(()), |state| write!(f, " {state}"))
    }
}
