//! The routes with which a kind reports on one of its games.

use schemars::JsonSchema;
use serde::Deserialize;
use skald_core::{Problem, ReportRoute, Version};

use skald_handlers::Permission;

use crate::answer::Json;
use crate::call::Call;
use crate::route::{Route, get};

#[derive(Deserialize, JsonSchema)]
struct AtVersion {
    /// The version to look at; the newest unless given.
    at: Option<Version>,
}

pub(super) fn route(report: ReportRoute) -> Route {
    let path = format!("/v1/games/{{id}}/{}", report.name);
    let spec = get(&path, report.operation, report.summary).long();
    let mut route =
        spec.to(Permission::Inspect, move |mut call: Call, caller, AtVersion { at }| async move {
            let game = call.game().await?;
            Ok::<_, Problem>(Json(call.handlers().report(&caller, game, report.name, at).await?))
        });
    route.spec.answer = Some(report.answer_schema);
    route
}
