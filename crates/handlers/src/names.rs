//! What a game is listed as. It is a label beside the log, which keeps the name that it was made with.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::{GameId, Name, Problem, input};

use crate::access::no_such_game;
use crate::{Caller, Handlers};

/// What a game is listed as.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GameName {
    /// Null for none.
    name: Option<Name>,
}

impl Handlers {
    /// What a game is listed as.
    pub async fn name(&self, caller: &Caller, id: GameId) -> Result<GameName, Problem> {
        caller.enter(id)?;
        self.stored(caller, id).await?;
        Ok(GameName { name: self.0.store.name(id).await? })
    }

    /// Lists a game under the name in `body`.
    pub async fn rename(
        &self,
        caller: &Caller,
        id: GameId,
        body: &[u8],
    ) -> Result<GameName, Problem> {
        caller.enter(id)?;
        self.stored(caller, id).await?;
        let named: GameName = input::parse(body)?;
        self.0
            .store
            .rename(id, named.name.clone())
            .await?
            .then_some(named)
            .ok_or_else(|| no_such_game(id))
    }
}
