//! The stream's settings that Skald may be told to keep.

use std::time::Duration;

use async_nats::jetstream::response::Response;
use async_nats::{Client, jetstream};
use serde_json::{Map, Value};

use crate::fault::{Fault, Result};
use crate::names::NAME;

/// Settings for the stream. One that is `None` stays as the stream's operator has it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct StreamSettings {
    /// How many servers keep a copy.
    pub replicas: Option<u8>,
    /// How long a message is kept; zero is for ever.
    pub max_age: Option<Duration>,
}

impl StreamSettings {
    /// Changes the stream, if it differs. The configuration stays JSON throughout: the client's
    /// type would drop what it does not know of a newer server's.
    pub(crate) async fn apply(self, client: &Client) -> Result<()> {
        if self == Self::default() {
            return Ok(());
        }
        let mut info = ask(client, "INFO", &Map::new()).await?;
        let Some(Value::Object(config)) = info.remove("config") else {
            return Err(Fault::nats("the stream has no configuration"));
        };
        let wanted = self.laid_over(config.clone());
        if wanted != config {
            ask(client, "UPDATE", &wanted).await?;
            tracing::info!(settings = ?self, "changed the stream's settings");
        }
        Ok(())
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

async fn ask(client: &Client, verb: &str, body: &Map<String, Value>) -> Result<Map<String, Value>> {
    let answer =
        jetstream::new(client.clone()).request(format!("STREAM.{verb}.{NAME}"), body).await;
    match answer.map_err(Fault::nats)? {
        Response::Ok(answer) => Ok(answer),
        Response::Err { error } => Err(Fault::nats(error)),
    }
}
