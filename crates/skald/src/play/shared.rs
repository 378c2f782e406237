//! Joining a game on a server.

mod connection;
mod receipt_file;

use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};
use skald_core::{Code, GameId, Id, Problem, Role};
use url::form_urlencoded;

use self::connection::{Connection, TemporaryToken};
use self::receipt_file::ReceiptFile;
use super::backend::{CharacterName, Player};
use super::name;
use super::options::Options;
use super::screen::Screen;
use super::world_file::World;
use crate::failure::Failure;
use crate::remote::{self, Client};

/// A stream that has missed two heartbeats is dead.
const IDLE_TIMEOUT: Duration = Duration::from_secs(35);

#[derive(Deserialize)]
struct Identity {
    role: Role,
    actor: Option<Id>,
    game: Option<GameId>,
}

#[derive(Deserialize)]
struct Created {
    id: GameId,
}

#[derive(Deserialize)]
struct Issued {
    id: Id,
    token: String,
}

pub(super) async fn open(
    server: &str,
    options: &Options,
    world: &World,
    screen: &mut Screen,
) -> Result<Player, Failure> {
    let (mut access, named) = access(server, options)?;
    if let Some(code) = &options.code {
        access.token = Some(super::invite::redeem(code, &access, options).await?);
    }
    let client = Client::new(&access)?.with_idle_timeout(IDLE_TIMEOUT);
    let me: Identity =
        client.get("/v1/me").await.map_err(Problem::from).map_err(Failure::failed)?;
    let game = match named.or(me.game) {
        Some(_) if options.world.is_some() || options.new => {
            return Err(Failure::usage(
                "--world and --new make a game, which on a server takes the admin key and no game's id",
            ));
        }
        Some(game) => game,
        None => create_game(&client, world, screen).await?,
    };
    let receipt = take_receipt(&client, game).await.map_err(Failure::failed)?;
    let (client, temporary, actor, name) = match (me.role, me.actor) {
        (Role::Player, Some(actor)) => {
            let suggested = || CharacterName::Suggested(name::of(&actor));
            let name = options.name.clone().map_or_else(suggested, CharacterName::Chosen);
            (client, None, actor, name)
        }
        (Role::Admin | Role::Gm, _) => {
            let name = options.name.clone().map_or_else(|| name::ask(name::default()), Ok)?;
            let actor = name::actor(&name);
            let Issued { id, token } = issue(&client, game, &actor).await?;
            access.token = Some(token);
            let player = Client::new(&access)?.with_idle_timeout(IDLE_TIMEOUT);
            (
                player,
                Some(TemporaryToken { issuer: client, id }),
                actor,
                CharacterName::Chosen(name),
            )
        }
        _ => {
            return Err(Failure::failed(format!(
                "this {}'s token cannot play; ask for a player's",
                me.role.as_str()
            )));
        }
    };
    let file = receipt.is_some().then(|| ReceiptFile::new(&options.folder(), game, &actor));
    match file.as_ref().zip(receipt) {
        Some((file, receipt)) if file.keep(&receipt) => {
            screen
                .verbatim(&format!("Your newest receipt is kept in {}", file.path().display()))?;
        }
        Some(_) => {}
        None => screen.verbatim("This server gives no receipts.")?,
    }
    Ok(Player { backend: Arc::new(Connection::new(client, game, temporary, file)), name })
}

/// Binds the server to its dice before it has seen a nonce. None: it is of a release without receipts.
async fn take_receipt(client: &Client, game: GameId) -> Result<Option<Value>, Problem> {
    match client.get(&format!("/v1/games/{game}/receipt")).await.map_err(Problem::from) {
        Err(problem) if problem.is(Code::NotFound) => {
            // It may be the game that is not there.
            client.get::<Value>(&format!("/v1/games/{game}")).await?;
            Ok(None)
        }
        taken => taken.map(Some),
    }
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
async fn create_game(
    client: &Client,
    world: &World,
    screen: &mut Screen,
) -> Result<GameId, Failure> {
    let created = client.post("/v1/games", &world.creation(), None).await;
    let Created { id: game } = created.map_err(|error| world.refused(error.into()))?;
    let server = client.base();
    let Issued { token, .. } = issue(client, game, &Id::slug("invited-friend", "friend")).await?;
    screen.verbatim(&format!(
        "The game is made. To come back to it:\n  skald play --server {server} --game {game}\n\
         One friend can join with:\n  skald play --server '{server}/#game={game}&token={token}'"
    ))?;
    Ok(game)
}

async fn issue(client: &Client, game: GameId, actor: &Id) -> Result<Issued, Failure> {
    let request = json!({"role": "player", "actor": actor});
    let issued = client.post(&format!("/v1/games/{game}/tokens"), &request, None).await;
    issued.map_err(Problem::from).map_err(Failure::failed)
}
