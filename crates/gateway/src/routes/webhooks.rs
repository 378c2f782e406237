//! The routes that manage webhooks.

use skald_core::Problem;
use skald_core::input::MAX_COMMAND_BYTES;
use skald_handlers::{Caller, IssuedWebhook, WebhookList};

use crate::answer::{Json, New};
use crate::call::Call;
use crate::query::NoQuery;

pub(super) async fn add(
    mut call: Call,
    _: Caller,
    _: NoQuery,
) -> Result<New<IssuedWebhook>, Problem> {
    let body = call.body(MAX_COMMAND_BYTES).await?;
    call.handlers().add_webhook(&body).await.map(New)
}

pub(super) async fn list(call: Call, _: Caller, _: NoQuery) -> Result<Json<WebhookList>, Problem> {
    call.handlers().list_webhooks().await.map(Json)
}

pub(super) async fn delete(mut call: Call, _: Caller, _: NoQuery) -> Result<(), Problem> {
    let id = call.segment("webhook_id").await?;
    call.handlers().delete_webhook(&id).await
}
