//! Pays the XP and gold of each won fight exactly once, though NATS delivers at least once.

mod ledger;

use std::path::PathBuf;
use std::time::Duration;

use async_nats::jetstream::consumer::{AckPolicy, PullConsumer, pull};
use async_nats::{ConnectOptions, Error, ServerAddr, jetstream};
use clap::Parser;
use futures_util::StreamExt;

use crate::ledger::{Ledger, Win};

const CONSUMER: &str = "rewards";
const PAUSE: Duration = Duration::from_secs(1);

/// Pays the XP and gold of each won fight exactly once.
#[derive(Parser)]
struct Flags {
    /// The NATS server that Skald publishes to
    #[arg(long, env = "NATS_URL", hide_env_values = true)]
    nats: ServerAddr,
    /// The SQLite file that holds the purses
    #[arg(long)]
    ledger: PathBuf,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Error> {
    let flags = Flags::parse();
    let mut ledger = Ledger::open(&flags.ledger)?;
    let mut options = ConnectOptions::new();
    if let (Some(user), Some(password)) = (flags.nats.username(), flags.nats.password()) {
        options = options.user_and_password(decode(user)?, decode(password)?);
    }
    let link = jetstream::new(options.connect(flags.nats).await?);
    loop {
        if let Err(error) = settle_batch(&link, &mut ledger).await {
            eprintln!("rewards: {error}; trying again");
            tokio::time::sleep(PAUSE).await;
        }
    }
}

fn decode(part_of_url: &str) -> Result<String, Error> {
    Ok(percent_encoding::percent_decode_str(part_of_url).decode_utf8()?.into_owned())
}

/// Asked for before every batch, since a stream that is wiped takes its consumers with it.
async fn consumer(link: &jetstream::Context) -> Result<PullConsumer, Error> {
    let config = pull::Config {
        durable_name: Some(CONSUMER.into()),
        filter_subject: "skald.events.chores.*.FightWon".into(),
        ack_policy: AckPolicy::Explicit,
        ack_wait: Duration::from_secs(5),
        ..Default::default()
    };
    Ok(link.get_stream("SKALD_EVENTS").await?.get_or_create_consumer(CONSUMER, config).await?)
}

async fn settle_batch(link: &jetstream::Context, ledger: &mut Ledger) -> Result<(), Error> {
    let consumer = consumer(link).await?;
    let mut batch = consumer.batch().max_messages(100).expires(PAUSE).messages().await?;
    while let Some(message) = batch.next().await {
        let message = message?;
        match serde_json::from_slice::<Win>(&message.payload) {
            Ok(win) => println!("{} {}", ledger.settle(&win)?, win.id),
            // Another delivery would not make it readable.
            Err(error) => eprintln!("rewards: skipped a message on {}: {error}", message.subject),
        }
        // Only after the commit: a crash in between costs a duplicate, never a payment.
        message.ack().await?;
    }
    Ok(())
}
