//! The game as it stood where a story stops, which may be inside a record.

use skald_core::{Game, GameError, HashedRecord, Kind, Timestamp, Version};

/// A game that is folded no further than one version.
pub struct StoryState {
    kind: Kind,
    last_version: Option<Version>,
    reached: Option<(Game, Timestamp)>,
}

impl StoryState {
    /// Stops after the event of `last_version`, or else follows every record.
    pub fn new(kind: Kind, last_version: Option<Version>) -> Self {
        Self { kind, last_version, reached: None }
    }

    /// Takes the next record of the log.
    pub fn follow(&mut self, hashed: &HashedRecord) -> Result<(), GameError> {
        let (at, last) = (hashed.record.at, self.last_version.unwrap_or(Version::MAX));
        for (_, event) in hashed.events().take_while(|(version, _)| *version <= last) {
            if let Some((game, now)) = &mut self.reached {
                game.evolve(event, at)?;
                *now = at;
            } else {
                let game =
                    Game::begin(&self.kind, event, at).map_err(|p| GameError::new(p.detail))?;
                self.reached = Some((game, at));
            }
        }
        if let (Some((_, now)), None) = (&mut self.reached, self.last_version) {
            *now = at;
        }
        Ok(())
    }

    /// The game and its time: that of the last version if one was set, else that of the last
    /// record. None if the log has no such version.
    pub fn reached(self) -> Option<(Game, Timestamp)> {
        let wanted = self.last_version;
        self.reached.filter(|(game, _)| wanted.is_none_or(|version| version == game.version()))
    }
}
