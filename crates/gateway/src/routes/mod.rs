//! Every route of the gateway, each with the permission that it needs.

mod access;
mod admin;
mod games;
mod kinds;
mod logs;
mod open;
mod reports;
mod service;
mod streams;
mod webhooks;

use std::collections::BTreeMap;

use skald_core::{CreateGame, Kind};
use skald_handlers::Permission::{
    Administer, Erase, Export, Feed, Host, Identify, List, ListOwn, Make, Monitor, Play, Watch,
};
use skald_handlers::{ForkGame, GameName, Join, NewInvite, NewKey, NewToken, NewWebhook};

use crate::json_schema::AnyCommand;
use crate::route::{File, Route, Stream, delete, get, post, put};

/// The routes that a process answers whatever its roles.
pub(crate) fn probes() -> Vec<Route> {
    vec![
        get("/healthz", "checkHealth", "check that the process is alive").open(service::health),
        get("/readyz", "checkReadiness", "check that it can do its work").open(service::readiness),
        get("/metrics", "readMetrics", "read the metrics")
            .file(File::Metrics)
            .to(Monitor, service::metrics),
    ]
}

fn of_one_game() -> Vec<Route> {
    vec![
        get("/v1/games/{id}", "readGame", "read a game").to(Watch, games::read),
        delete("/v1/games/{id}", "eraseGame", "erase a game").to(Erase, games::erase),
        post("/v1/games/{id}/commands", "sendCommand", "send a command")
            .keyed()
            .body::<AnyCommand>()
            .to(Play, games::command),
        get("/v1/games/{id}/events", "readEvents", "read or follow a game's events")
            .stream(Stream::Events)
            .long()
            .to(Watch, streams::events),
        get("/v1/games/{id}/ws", "openSocket", "open a WebSocket to a game")
            .stream(Stream::Socket)
            .to(Watch, streams::socket),
        get("/v1/games/{id}/name", "readName", "read what a game is listed as")
            .to(Watch, games::name),
        put("/v1/games/{id}/name", "renameGame", "rename a game")
            .body::<GameName>()
            .to(Host, games::rename),
        get("/v1/games/{id}/presence", "readPresence", "see who is at a game")
            .to(Watch, games::presence),
        get("/v1/games/{id}/receipt", "readReceipt", "get a receipt for a game's newest record")
            .to(Watch, games::receipt),
        get("/v1/games/{id}/log", "exportLog", "export a game's log")
            .file(File::Out)
            .to(Export, logs::export),
        get("/v1/games/{id}/kind", "readKind", "read a game's seats and commands")
            .long()
            .to(Watch, kinds::of_game),
        get("/v1/games/{id}/scripts", "readScripts", "read a game's scripts")
            .long()
            .to(Export, kinds::scripts),
        post("/v1/games/{id}/forks", "forkGame", "fork a game")
            .optional_body::<ForkGame>()
            .to(Make, logs::fork),
    ]
}

fn across_games() -> Vec<Route> {
    vec![
        post("/v1/games", "createGame", "create a game")
            .keyed()
            .body::<CreateGame>()
            .to(Make, admin::create),
        get("/v1/games", "listGames", "list the games").to(List, admin::games),
        get("/v1/kinds", "listKinds", "list the kinds").to(List, kinds::list),
        post("/v1/logs", "importLog", "import a log").file(File::In).to(Make, logs::import),
        get("/v1/events", "readFeed", "read the events of every game").long().to(Feed, admin::feed),
        get("/v1/fights", "listFights", "list the fights").long().to(List, admin::fights),
        get("/v1/projections", "readProgress", "see how far the projections have come")
            .to(Monitor, admin::progress),
        post("/v1/webhooks", "addWebhook", "make a webhook")
            .body::<NewWebhook>()
            .to(Administer, webhooks::add),
        get("/v1/webhooks", "listWebhooks", "list the webhooks").to(Administer, webhooks::list),
        delete("/v1/webhooks/{webhook_id}", "deleteWebhook", "delete a webhook")
            .to(Administer, webhooks::delete),
        get("/v1/key", "readKey", "read the public key that seals exports").open(service::key),
    ]
}

fn of_access() -> Vec<Route> {
    vec![
        post("/v1/games/{id}/tokens", "issueToken", "issue a token")
            .keyed()
            .body::<NewToken>()
            .to(Host, access::issue_token),
        get("/v1/games/{id}/tokens", "listTokens", "list a game's tokens")
            .long()
            .to(Host, access::tokens),
        delete("/v1/games/{id}/tokens/{token_id}", "revokeToken", "revoke a token")
            .to(Host, access::revoke_token),
        post("/v1/games/{id}/invites", "issueInvite", "make an invite")
            .keyed()
            .body::<NewInvite>()
            .to(Host, access::issue_invite),
        get("/v1/games/{id}/invites", "listInvites", "list a game's invites")
            .long()
            .to(Host, access::invites),
        delete("/v1/games/{id}/invites/{invite_id}", "revokeInvite", "revoke an invite")
            .to(Host, access::revoke_invite),
        post("/v1/join", "joinGame", "take a seat, by a code or in a public kind")
            .keyed()
            .body::<Join>()
            .knowing_users()
            .open(access::join),
        post("/v1/keys", "issueKey", "make a service key")
            .keyed()
            .body::<NewKey>()
            .to(Administer, access::issue_key),
        get("/v1/keys", "listKeys", "list the service keys").to(Administer, access::keys),
        delete("/v1/keys/{key_id}", "revokeKey", "revoke a service key")
            .to(Administer, access::revoke_key),
        get("/v1/me", "readIdentity", "see whose a token is").to(Identify, access::me),
        get("/v1/me/games", "listOwnGames", "list their own games").to(ListOwn, access::own_games),
        delete("/v1/users/{user}", "eraseUser", "erase a user").to(Erase, access::erase_user),
    ]
}

/// The routes of a gateway that hosts `kinds`.
pub(crate) fn all(kinds: &[Kind]) -> Vec<Route> {
    let mut routes =
        Vec::from_iter([across_games(), of_one_game(), of_access()].into_iter().flatten());
    // Several kinds may share a report.
    let reports =
        kinds.iter().flat_map(|kind| &kind.report_routes).map(|route| (route.name, *route));
    routes.extend(BTreeMap::from_iter(reports).into_values().map(reports::route));
    routes.extend(kinds.iter().flat_map(|kind| &kind.open_routes).copied().map(open::route));
    routes.extend(probes());
    routes
}
