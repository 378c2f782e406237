//! Finding a seat in a game on a server.

mod connection;

use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use serde_json::json;
use skald_core::{GameId, Id, Role};
use url::form_urlencoded;

use self::connection::{Connection, Loan, shaped};
use super::screen::Screen;
use super::table::{Naming, Seat};
use super::world_file::World;
use super::{Options, name};
use crate::Failure;
use crate::remote::{self, Remote};

/// A stream that has missed two heartbeats is dead.
const SILENCE: Duration = Duration::from_secs(35);

#[derive(Deserialize)]
struct Identity {
    role: Role,
    actor: Option<Id>,
    game: Option<GameId>,
}

#[derive(Deserialize)]
struct Issued {
    id: Id,
    token: String,
}

pub(super) fn sit(
    server: &str,
    options: &Options,
    world: &World,
    screen: &mut Screen,
) -> Result<Seat, Failure> {
    let (mut access, named) = access(server, options)?;
    let remote = Remote::giving_up_after(SILENCE, &access)?;
    let me: Identity = remote.get("/v1/me").and_then(shaped).map_err(Failure::failed)?;
    let game = match named.or(me.game) {
        Some(_) if options.world.is_some() || options.new => {
            return Err(Failure::usage(
                "--world and --new make a game, which on a server takes the admin key and no game's id",
            ));
        }
        Some(game) => game,
        None => host(&remote, world, screen)?,
    };
    let (remote, loan, name) = match (me.role, me.actor) {
        (Role::Player, Some(actor)) => {
            let suggested = || Naming::Suggested(name::of(&actor));
            (remote, None, options.name.clone().map_or_else(suggested, Naming::Chosen))
        }
        (Role::Admin | Role::Gm, _) => {
            let name = options.name.clone().map_or_else(|| name::ask(name::stock()), Ok)?;
            let Issued { id, token } = issue(&remote, game, &name::actor(&name))?;
            access.token = Some(token);
            let player = Remote::giving_up_after(SILENCE, &access)?;
            (player, Some(Loan { lender: remote, token: id }), Naming::Chosen(name))
        }
        _ => return Err(Failure::failed("a spectator's token cannot play; ask for a player's")),
    };
    Ok(Seat { table: Arc::new(Connection::new(remote, game, loan)), name })
}

/// The server, the token and the game, of which an invite link may hold all three.
fn access(server: &str, options: &Options) -> Result<(remote::Options, Option<GameId>), Failure> {
    let (server, fragment) = server.trim().split_once('#').unwrap_or((server, ""));
    let field = |name: &str| {
        let mut fields = form_urlencoded::parse(fragment.as_bytes());
        fields.find(|(key, _)| key == name).map(|(_, value)| value.into_owned())
    };
    let invited = field("game").map(|id| id.parse::<GameId>()).transpose();
    let invited = invited.map_err(|fault| Failure::usage(format!("the link's game {fault}")))?;
    let token = field("token").or_else(|| options.token.clone());
    let access = remote::Options { server: server.to_owned(), token, data: options.data.clone() };
    Ok((access, options.game.or(invited)))
}

/// Makes a game, and tells how to come back to it and how to bring a friend.
fn host(remote: &Remote, world: &World, screen: &mut Screen) -> Result<GameId, Failure> {
    let created = remote.post("/v1/games", &world.creation(), None);
    let game = created.and_then(|created| shaped(created["id"].clone()));
    let (game, server) = (game.map_err(|problem| world.refused(problem))?, remote.base());
    let Issued { token, .. } = issue(remote, game, &Id::slug("invited-friend", "friend"))?;
    screen.verbatim(&format!(
        "The game is made. To come back to it:\n  skald play --server {server} --game {game}\n\
         One friend can join with:\n  skald play --server '{server}/#game={game}&token={token}'"
    ))?;
    Ok(game)
}

fn issue(remote: &Remote, game: GameId, actor: &Id) -> Result<Issued, Failure> {
    let request = json!({"role": "player", "actor": actor});
    let issued = remote.post(&format!("/v1/games/{game}/tokens"), &request, None);
    issued.and_then(shaped).map_err(Failure::failed)
}
