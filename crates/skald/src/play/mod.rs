//! `skald play`: a dungeon in the terminal, on the embedded store or on a server.

mod completion;
mod embedded;
mod game_loop;
mod keyboard;
mod name;
mod pipe;
mod screen;
mod shared;
mod table;
mod world_file;

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::Args;
use skald_core::{GameId, Name};
use tokio::sync::mpsc;

use self::game_loop::GameLoop;
use self::screen::Screen;
use self::world_file::World;
use crate::Failure;

/// How many lines may be typed ahead of the game.
const TYPE_AHEAD: usize = 64;

#[derive(Args)]
pub(crate) struct Options {
    /// Your character's name [default: asked for]
    #[arg(long, value_parser = name::parse)]
    name: Option<Name>,

    /// Play a world of your own, in JSON or TOML
    #[arg(long, value_name = "FILE", conflicts_with = "game")]
    world: Option<PathBuf>,

    /// Start over, and erase the saved game of this world
    #[arg(long, conflicts_with = "game")]
    new: bool,

    /// Play on this server, or follow an invite link
    #[arg(long, env = "SKALD_SERVER", value_name = "URL", hide_env_values = true)]
    server: Option<String>,

    /// Your token for the server [default: the admin key at hand]
    #[arg(long, env = "SKALD_TOKEN", hide_env_values = true, allow_hyphen_values = true)]
    token: Option<String>,

    /// The game on the server [default: the token's own, or a new one for the admin]
    #[arg(long, value_name = "ID")]
    game: Option<GameId>,

    /// The folder for saved games and the history of what you typed
    #[arg(long, env = "SKALD_DATA", value_name = "DIR", default_value = "./skald-data")]
    data: PathBuf,
}

impl Options {
    /// Apart from the store of `skald serve`, so that both can run at once.
    fn folder(&self) -> PathBuf {
        self.data.join("play")
    }
}

pub(crate) async fn run(options: Options) -> Result<(), Failure> {
    let world = World::load(options.world.as_deref())?;
    let mut screen = Screen::new();
    let seat = match options.server.as_deref().filter(|server| !server.trim().is_empty()) {
        Some(server) => shared::sit(server, &options, &world, &mut screen)?,
        None if options.game.is_some() || options.token != std::env::var("SKALD_TOKEN").ok() => {
            return Err(Failure::usage("--game and --token are for a shared game: add --server"));
        }
        None => embedded::sit(&options, &world).await?,
    };
    let table = seat.table.clone();
    let played = play(seat, &options, screen).await;
    table.close().await;
    played
}

async fn play(seat: table::Seat, options: &Options, screen: Screen) -> Result<(), Failure> {
    let mut game = GameLoop::open(seat, screen).await?;
    let (lines, typed) = mpsc::channel(TYPE_AHEAD);
    if !is_interactive() {
        pipe::read(lines);
        return game.run(typed).await;
    }
    let keyboard = keyboard::start(lines, &options.folder(), game.prompted())?;
    tokio::select! {
        played = game.run(typed) => played,
        () = keyboard.interrupted() => Ok(()),
    }
}

fn is_interactive() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}
