//! Every route of the gateway.

mod admin;
mod games;
mod kinds;
mod logs;
mod open;
mod reports;
mod service;
mod streams;

use std::collections::BTreeMap;

use skald_core::{CreateGame, Kind};
use skald_handlers::{ForkGame, NewToken};

use crate::json_schema::AnyCommand;
use crate::route::{File, Route, Stream, delete, get, post};

/// The routes that a process answers whatever its roles.
pub(crate) fn probes() -> Vec<Route> {
    vec![
        get("/healthz", "checkHealth", "check that the process is alive").open(service::health),
        get("/readyz", "checkReadiness", "check that it can do its work").open(service::readiness),
        get("/metrics", "readMetrics", "read the metrics")
            .admin()
            .file(File::Metrics)
            .to(service::metrics),
    ]
}

/// The routes of a gateway that hosts `kinds`.
pub(crate) fn all(kinds: &[Kind]) -> Vec<Route> {
    let mut routes = vec![
        post("/v1/games", "createGame", "create a game")
            .admin()
            .keyed()
            .body::<CreateGame>()
            .to(admin::create),
        get("/v1/games", "listGames", "list the games").admin().to(admin::games),
        get("/v1/games/{id}", "readGame", "read a game").to(games::read),
        delete("/v1/games/{id}", "eraseGame", "erase a game").admin().to(games::erase),
        post("/v1/games/{id}/tokens", "issueToken", "issue a token")
            .body::<NewToken>()
            .to(games::issue_token),
        delete("/v1/games/{id}/tokens/{token_id}", "revokeToken", "revoke a token")
            .to(games::revoke_token),
        post("/v1/games/{id}/commands", "sendCommand", "send a command")
            .keyed()
            .body::<AnyCommand>()
            .to(games::command),
        get("/v1/games/{id}/events", "readEvents", "read or follow a game's events")
            .stream(Stream::Events)
            .long()
            .to(streams::events),
        get("/v1/games/{id}/ws", "openSocket", "open a WebSocket to a game")
            .stream(Stream::Socket)
            .to(streams::socket),
        get("/v1/games/{id}/log", "exportLog", "export a game's log")
            .file(File::Out)
            .to(logs::export),
        get("/v1/games/{id}/kind", "readKind", "read a game's seats and commands")
            .long()
            .to(kinds::of_game),
        get("/v1/games/{id}/scripts", "readScripts", "read a game's scripts")
            .long()
            .to(kinds::scripts),
        get("/v1/kinds", "listKinds", "list the kinds").admin().to(kinds::list),
        post("/v1/games/{id}/forks", "forkGame", "fork a game")
            .admin()
            .optional_body::<ForkGame>()
            .to(logs::fork),
        post("/v1/logs", "importLog", "import a log").admin().file(File::In).to(logs::import),
        get("/v1/events", "readFeed", "read the events of every game")
            .admin()
            .long()
            .to(admin::feed),
        get("/v1/fights", "listFights", "list the fights").admin().long().to(admin::fights),
        get("/v1/projections", "readProgress", "see how far the projections have come")
            .admin()
            .to(admin::progress),
        get("/v1/me", "readIdentity", "see whose a token is").to(service::me),
        get("/v1/key", "readKey", "read the public key that seals exports").open(service::key),
    ];
    // Several kinds may share a report.
    let reports =
        kinds.iter().flat_map(|kind| &kind.report_routes).map(|route| (route.name, *route));
    routes.extend(BTreeMap::from_iter(reports).into_values().map(reports::route));
    routes.extend(kinds.iter().flat_map(|kind| &kind.open_routes).copied().map(open::route));
    routes.extend(probes());
    routes
}
