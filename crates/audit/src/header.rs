//! The first line of a log.

use serde::Deserialize;
use serde_json::Value;
use skald_core::{GameId, Kind, Kinds, input};

use crate::entry;

const FORMAT: &str = "skald-log";
const VERSION: u64 = 1;

/// Which game a log is of.
#[derive(Clone, Debug)]
pub struct Header {
    /// The game.
    pub game: GameId,
    /// Its kind.
    pub kind: Kind,
}

/// The first line of the log of `game`, without its newline.
pub fn header_line(game: GameId, kind: &str) -> String {
    let kind = Value::from(kind);
    format!(r#"{{"format":"{FORMAT}","version":{VERSION},"game":"{game}","kind":{kind}}}"#)
}

impl Header {
    pub(crate) fn parse(line: &[u8], kinds: &Kinds) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }
        #[derive(Deserialize)]
        struct Named {
            game: GameId,
            kind: String,
        }

        let fields = match line.trim_ascii_start() {
            [b'{', ..] => entry::object(line)?,
            [b'[', ..] => return Err(not_a_log("it is a JSON array, not one object to a line")),
            _ if str::from_utf8(line).is_err() || line.contains(&0) => {
                return Err(not_a_log("it is not text in UTF-8 or UTF-16, nor gzip of such text"));
            }
            _ => return Err(not_a_log("it does not begin with a JSON object")),
        };
        if fields["format"] != FORMAT {
            return Err(not_a_log(&format!("it has no header with \"format\": \"{FORMAT}\"")));
        }
        let wrong = |problem| format!("The header is wrong: {problem}");
        let Versioned { version } = input::typed(&fields, "").map_err(wrong)?;
        if version != VERSION {
            let advice = if version > VERSION { " Use a newer Skald." } else { "" };
            return Err(format!(
                "The log is in format version {version}, and this build reads version {VERSION}.{advice}"
            ));
        }
        let Named { game, kind } = input::typed(&fields, "").map_err(wrong)?;
        let found = kinds.for_reading(&kind).map_or_else(|| kinds.find(&kind), Ok);
        Ok(Self { game, kind: found.map_err(wrong)? })
    }
}

fn not_a_log(because: &str) -> String {
    format!("This is not a Skald log: {because}.")
}
