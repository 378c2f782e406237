//! The stream's settings that Skald may be told to keep.

use std::time::Duration;

use serde_json::{Map, Value};

use crate::fault::{Fault, Result};

/// Settings for the stream. One that is `None` stays as the stream's operator has it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct StreamSettings {
    /// How many servers keep a copy.
    pub replicas: Option<u8>,
    /// How long a message is kept; zero is for ever.
    pub max_age: Option<Duration>,
}

impl StreamSettings {
    /// What a stream whose `info` this is must be changed to, if anything.
    pub(crate) fn changes(
        self,
        mut info: Map<String, Value>,
    ) -> Result<Option<Map<String, Value>>> {
        let Some(Value::Object(config)) = info.remove("config") else {
            return Err(Fault::nats("the stream has no configuration"));
        };
        let wanted = self.laid_over(config.clone());
        Ok(Some(wanted).filter(|wanted| *wanted != config))
    }

    fn laid_over(self, mut config: Map<String, Value>) -> Map<String, Value> {
        if let Some(replicas) = self.replicas {
            config.insert("num_replicas".into(), replicas.into());
        }
        if let Some(age) = self.max_age {
            let age = u64::try_from(age.as_nanos()).unwrap_or(u64::MAX);
            config.insert("max_age".into(), age.into());
            // The server refuses to remember an id for longer than it keeps the message.
            if age > 0 && config.get("duplicate_window").and_then(Value::as_u64) > Some(age) {
                config.insert("duplicate_window".into(), age.into());
            }
        }
        config
    }
}
