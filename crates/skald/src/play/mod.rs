//! `skald play`: a dungeon in the terminal, on the embedded store or on a server.

mod backend;
mod completion;
mod embedded;
mod game_loop;
mod input;
mod invite;
mod keyboard;
mod name;
mod options;
mod pipe;
mod screen;
mod shared;
mod world_file;

use tokio::sync::mpsc;

use self::game_loop::GameLoop;
pub(crate) use self::options::Options;
use self::screen::Screen;
use self::world_file::World;
use crate::failure::Failure;
use crate::terminal::is_interactive;

/// How many lines may be typed ahead of the game.
const TYPE_AHEAD: usize = 64;

pub(crate) async fn run(options: Options, kinds: skald_core::Kinds) -> Result<(), Failure> {
    let world = World::load(options.world.as_deref())?;
    let mut screen = Screen::new();
    let player = match options.server.as_deref().filter(|server| !server.trim().is_empty()) {
        Some(server) => shared::open(server, &options, &world, &mut screen).await?,
        None if options.code.is_some() => {
            shared::open(crate::remote::DEFAULT_SERVER, &options, &world, &mut screen).await?
        }
        None if options.game.is_some() || options.token != std::env::var("SKALD_TOKEN").ok() => {
            return Err(Failure::usage("--game and --token are for a shared game: add --server"));
        }
        None => embedded::open(&options, &world, kinds).await?,
    };
    let backend = player.backend.clone();
    let played = play(player, &options, screen).await;
    backend.close().await;
    played
}

async fn play(player: backend::Player, options: &Options, screen: Screen) -> Result<(), Failure> {
    let mut game = GameLoop::open(player, screen).await?;
    let (lines, typed) = mpsc::channel(TYPE_AHEAD);
    if !is_interactive() {
        pipe::read(lines);
        return game.run(typed).await;
    }
    let keyboard = keyboard::start(lines, &options.folder(), game.prompt_parts())?;
    tokio::select! {
        played = game.run(typed) => played,
        () = keyboard.interrupted() => Ok(()),
    }
}
