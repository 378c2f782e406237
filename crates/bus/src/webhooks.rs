//! Posts events to webhooks: at least once, in order, signed as Standard Webhooks says.

use std::collections::HashMap;
use std::time::Duration;

use data_encoding::BASE64;
use reqwest::header::CONTENT_TYPE;
use reqwest::{Client, ClientBuilder, Url, redirect};
use ring::hmac;
use skald_core::{CloudEvent, FeedEvent, Kinds, LifecycleEvent, Position, printable};
use skald_store::{Store, Webhook, wall_clock};
use tokio::time::{Instant, sleep, timeout};
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;

/// How often the list of webhooks is read, and the lease tried for.
const POLL: Duration = Duration::from_millis(500);
const TIMEOUT: Duration = Duration::from_secs(15);
const FIRST_RETRY: Duration = Duration::from_secs(1);
const LONGEST_RETRY: Duration = Duration::from_secs(300);
/// The least time between two writes of a webhook's position. After a crash, what was delivered
/// since the last is delivered again.
const SAVE: Duration = Duration::from_millis(250);
const PAGE: usize = 256;

/// What delivers every webhook's events.
#[derive(Clone)]
pub struct Webhooks {
    /// The log, and the webhooks.
    pub store: Store,
    /// What puts events in words.
    pub kinds: Kinds,
    /// How a client for a URL is set up.
    pub client: fn(&Url) -> ClientBuilder,
}

impl Webhooks {
    /// Delivers until `stop`, while this process is the one that does.
    pub async fn deliver(self, stop: CancellationToken) {
        let leading = async {
            loop {
                // With no webhook, no connection is held for a lease.
                if self.store.webhooks().await.is_ok_and(|all| !all.is_empty())
                    && let Ok(Some(lease)) = self.store.lease("webhooks").await
                {
                    tokio::select! {
                        () = self.supervise() => {}
                        () = lease.lost() => {}
                    }
                }
                sleep(POLL).await;
            }
        };
        stop.run_until_cancelled(leading).await;
    }

    /// Keeps one task for each webhook, so that a slow endpoint holds up no other.
    async fn supervise(&self) {
        let mut couriers = HashMap::new();
        loop {
            if let Ok(all) = self.store.webhooks().await {
                couriers.retain(|id, task: &mut AbortOnDropHandle<()>| {
                    !task.is_finished() && all.iter().any(|hook| hook.id == *id)
                });
                for hook in all {
                    let start = || Courier::new(self.clone(), hook.clone()).run();
                    couriers
                        .entry(hook.id.clone())
                        .or_insert_with(|| AbortOnDropHandle::new(tokio::spawn(start())));
                }
            }
            sleep(POLL).await;
        }
    }
}

/// One webhook's deliveries. It ends on a failure of the store, and begins again from what is saved.
struct Courier {
    webhooks: Webhooks,
    hook: Webhook,
    client: Option<Client>,
    saved: Position,
    save_at: Instant,
}

impl Courier {
    fn new(webhooks: Webhooks, hook: Webhook) -> Self {
        Self { webhooks, saved: hook.position, hook, client: None, save_at: Instant::now() }
    }

    async fn run(mut self) {
        if let Err(cause) = self.follow_log().await {
            tracing::warn!(webhook = %self.hook.id, %cause, "a webhook is held up by the store");
        }
    }

    async fn follow_log(&mut self) -> skald_store::Result<()> {
        let store = self.webhooks.store.clone();
        let mut head = store.watch_head();
        loop {
            head.mark_unchanged();
            let page = store.feed(self.hook.position, PAGE).await?;
            let is_idle = page.next == self.hook.position;
            for event in page.events {
                let position = event.position;
                if self.wants(&event) && !self.deliver(event).await? {
                    return Ok(());
                }
                self.reach(position).await?;
            }
            self.reach(page.next).await?;
            if is_idle {
                sleep(Duration::from_millis(5)).await;
                let is_saved = self.saved == self.hook.position;
                let _ = timeout(if is_saved { LONGEST_RETRY } else { SAVE }, head.changed()).await;
            }
        }
    }

    fn wants(&self, FeedEvent { kind, event, .. }: &FeedEvent) -> bool {
        let lists =
            |list: &Option<Vec<String>>, name| list.as_ref().is_none_or(|list| list.contains(name));
        lists(&self.hook.kinds, kind) && lists(&self.hook.types, &event.name)
    }

    async fn reach(&mut self, position: Position) -> skald_store::Result<()> {
        self.hook.position = position;
        let has_recovered = self.hook.last_error.take().is_some();
        if has_recovered || (position != self.saved && Instant::now() >= self.save_at) {
            self.save().await?;
        }
        Ok(())
    }

    async fn save(&mut self) -> skald_store::Result<()> {
        let Webhook { id, position, last_error, .. } = &self.hook;
        self.webhooks.store.save_webhook(id, *position, last_error.as_deref()).await?;
        (self.saved, self.save_at) = (*position, Instant::now() + SAVE);
        Ok(())
    }

    /// Tries until the endpoint takes `event`, or its game is erased. False: the webhook is deleted.
    async fn deliver(&mut self, mut event: FeedEvent) -> skald_store::Result<bool> {
        self.webhooks.kinds.tell(&mut event)?;
        let (game, id) = (event.game, format!("{}:{}", event.game, event.version));
        let is_erasure = event.event.name == LifecycleEvent::ERASED;
        let body =
            serde_json::to_string(&CloudEvent::from(event)).map_err(skald_core::GameError::new)?;
        let mut pause = FIRST_RETRY;
        loop {
            match self.webhooks.store.is_erased_for(&self.hook.id, game).await? {
                None => return Ok(false),
                Some(true) if !is_erasure => return Ok(true),
                Some(_) => {}
            }
            let Err(cause) = self.post(&id, &body).await else { return Ok(true) };
            if self.hook.last_error.as_ref() != Some(&cause) {
                tracing::warn!(webhook = %self.hook.id, cause = %printable(&cause), "a webhook fails, and is tried again");
                self.hook.last_error = Some(cause);
                self.save().await?;
            }
            sleep(pause).await;
            pause = LONGEST_RETRY.min(pause * 2);
        }
    }

    async fn post(&mut self, id: &str, body: &str) -> Result<(), String> {
        let url = Url::parse(&self.hook.url).map_err(|error| error.to_string())?;
        let build = || {
            (self.webhooks.client)(&url).redirect(redirect::Policy::none()).timeout(TIMEOUT).build()
        };
        let client = self.client.take().map_or_else(build, Ok).map_err(in_words)?;
        let timestamp = wall_clock().unix_ms() / 1000;
        let key = hmac::Key::new(hmac::HMAC_SHA256, &self.hook.secret);
        let signature = hmac::sign(&key, format!("{id}.{timestamp}.{body}").as_bytes());
        let request = self
            .client
            .insert(client)
            .post(url)
            .header(CONTENT_TYPE, "application/cloudevents+json")
            .header("webhook-id", id)
            .header("webhook-timestamp", timestamp)
            .header("webhook-signature", format!("v1,{}", BASE64.encode(signature.as_ref())));
        match request.body(body.to_owned()).send().await.map_err(in_words)?.status() {
            status if status.is_success() => Ok(()),
            status if status.is_redirection() => {
                Err(format!("It answered {status}, and redirects are not followed."))
            }
            status => Err(format!("It answered {status}.")),
        }
    }
}

/// Without the URL, which may hold a secret.
fn in_words(error: reqwest::Error) -> String {
    if error.is_timeout() {
        return format!("It gave no answer within {} seconds.", TIMEOUT.as_secs());
    }
    let error = error.without_url();
    let root =
        std::iter::successors(Some(&error as &dyn std::error::Error), |error| error.source())
            .last();
    format!("It cannot be reached: {}.", root.unwrap_or(&error))
}
