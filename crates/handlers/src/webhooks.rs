//! Making, listing and deleting webhooks. The relay delivers to them.

use data_encoding::BASE64;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::{Id, Position, Problem, Text, input, quoted};
use skald_store::{MAX_WEBHOOKS, Webhook, random};
use url::Url;

use crate::Handlers;
use crate::history::check_cursor;

const MAX_LISTED: usize = 64;

/// A request for a webhook.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NewWebhook {
    /// Where to post each event: an `http` or `https` URL.
    #[schemars(length(max = 2048))]
    url: String,
    /// Only the events of games of these kinds.
    #[schemars(length(min = 1, max = 64))]
    kinds: Option<Vec<Text<32>>>,
    /// Only events of these types, such as `FightWon`.
    #[schemars(length(min = 1, max = 64))]
    types: Option<Vec<Text<64>>>,
    /// Start past this position; else with the next event.
    after: Option<Position>,
}

/// A new webhook.
#[derive(Clone, Serialize, JsonSchema)]
pub struct IssuedWebhook {
    /// What deletes it.
    id: Id,
    /// What a Standard Webhooks library verifies its deliveries with. It is shown this once.
    secret: String,
}

/// Every webhook.
#[derive(Clone, Serialize, JsonSchema)]
pub struct WebhookList {
    /// The oldest first.
    webhooks: Vec<ListedWebhook>,
}

/// A webhook, without its secret.
#[derive(Clone, Serialize, JsonSchema)]
struct ListedWebhook {
    /// What deletes it.
    id: Id,
    /// Where it posts.
    url: String,
    /// The kinds of game that it wants; null for all.
    kinds: Option<Vec<String>>,
    /// The types of event that it wants; null for all.
    types: Option<Vec<String>>,
    /// All that it wants up to this position has been delivered.
    position: Position,
    /// Why the next event is not delivered yet; null while all is well.
    last_error: Option<String>,
}

fn names<const MAX: usize>(
    field: &str,
    list: Option<Vec<Text<MAX>>>,
) -> Result<Option<Vec<String>>, Problem> {
    let Some(list) = list else { return Ok(None) };
    if !(1..=MAX_LISTED).contains(&list.len()) {
        return Err(Problem::invalid(format!(
            "`{field}` must list 1 to {MAX_LISTED}. Leave it out for all."
        )));
    }
    match list.iter().find(|name| name.contains(['.', ' ', '*'])) {
        Some(wrong) => Err(Problem::invalid(format!(
            "`{field}` takes plain names, such as chores or FightWon, not {}.",
            quoted(wrong)
        ))),
        None => Ok(Some(list.iter().map(Text::to_string).collect())),
    }
}

impl Handlers {
    /// Makes the webhook that `body` asks for.
    pub async fn add_webhook(&self, body: &[u8]) -> Result<IssuedWebhook, Problem> {
        let NewWebhook { url, kinds, types, after } = input::parse(body)?;
        let is_http = Url::parse(&url).is_ok_and(|url| matches!(url.scheme(), "http" | "https"));
        if !is_http || url.len() > 2048 || url.contains(char::is_control) {
            // What was typed is not repeated, since it may hold a secret.
            return Err(Problem::invalid(
                "`url` must be an http or https URL of up to 2,048 characters.",
            ));
        }
        let (kinds, types, head) =
            (names("kinds", kinds)?, names("types", types)?, self.0.store.head().await?);
        for kind in kinds.iter().flatten() {
            let unknown = |problem: Problem| {
                problem.detail.replacen("`kind` cannot be", "`kinds` cannot list", 1)
            };
            match self.check_kind_name(kind).await {
                Err(problem) if problem.status == 400 => {
                    return Err(Problem::invalid(unknown(problem)));
                }
                checked => checked?,
            }
        }
        let position = after.unwrap_or(head);
        check_cursor(position.get(), head.get())?;
        let (id, secret) = (Id::slug(&hex::encode(random::<8>()?), "webhook"), random()?);
        let hook =
            Webhook { id: id.clone(), url, secret, kinds, types, position, last_error: None };
        match self.0.store.add_webhook(hook).await? {
            true => Ok(IssuedWebhook { id, secret: format!("whsec_{}", BASE64.encode(&secret)) }),
            false => {
                Err(Problem::invalid(format!("There are {MAX_WEBHOOKS} webhooks. Delete one.")))
            }
        }
    }

    /// Every webhook, and how far it has come.
    pub async fn list_webhooks(&self) -> Result<WebhookList, Problem> {
        let listed = |Webhook { id, url, kinds, types, position, last_error, .. }| ListedWebhook {
            id,
            url,
            kinds,
            types,
            position,
            last_error,
        };
        Ok(WebhookList {
            webhooks: self.0.store.webhooks().await?.into_iter().map(listed).collect(),
        })
    }

    /// Deletes a webhook by its id. No delivery begins afterwards.
    pub async fn delete_webhook(&self, id: &str) -> Result<(), Problem> {
        let unknown = || Problem::not_found("There is no webhook of that id.");
        self.0
            .store
            .delete_webhook(id.parse().map_err(|_| unknown())?)
            .await?
            .then_some(())
            .ok_or_else(unknown)
    }
}
