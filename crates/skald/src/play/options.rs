//! The flags of `skald play`.

use std::path::PathBuf;

use clap::Args;
use skald_core::{GameId, Name};

use super::name;

#[derive(Args)]
pub(crate) struct Options {
    /// Your character's name [default: asked for]
    #[arg(long, value_parser = name::parse)]
    pub(super) name: Option<Name>,

    /// Play a world of your own, in JSON or TOML
    #[arg(long, value_name = "FILE", conflicts_with = "game")]
    pub(super) world: Option<PathBuf>,

    /// Start over, and erase the saved game of this world
    #[arg(long, conflicts_with = "game")]
    pub(super) new: bool,

    /// Play on this server, or follow an invite link
    #[arg(long, env = "SKALD_SERVER", value_name = "URL", hide_env_values = true)]
    pub(super) server: Option<String>,

    /// Your token for the server [default: the admin key at hand]
    #[arg(long, env = "SKALD_TOKEN", hide_env_values = true, allow_hyphen_values = true)]
    pub(super) token: Option<String>,

    /// Join a game on the server by an invite's code
    #[arg(long, value_name = "CODE", conflicts_with_all = ["game", "world", "new"])]
    pub(super) code: Option<String>,

    /// The game on the server [default: the token's own, or a new one for the admin]
    #[arg(long, value_name = "ID")]
    pub(super) game: Option<GameId>,

    /// The folder for saved games, receipts and the history of what you typed
    #[arg(long, env = "SKALD_DATA", value_name = "DIR", default_value = "./skald-data")]
    pub(super) data: PathBuf,
}

impl Options {
    /// Apart from the store of `skald serve`, so that both can run at once.
    pub(super) fn folder(&self) -> PathBuf {
        self.data.join("play")
    }
}
