//! The games that were folded lately, bounded in number and in weight.

use hashlink::LinkedHashMap;
use serde_json::Value;
use skald_core::{Event, Game, GameId};

const MOST_GAMES: usize = 16_384;
/// In bytes of JSON.
const MOST_WEIGHT: usize = 16 * 1024 * 1024;
/// A game is not weighed again for less growth than this.
const SLACK: usize = 4096;

/// A game's state, with an estimate of its size.
pub(crate) struct Folded {
    pub(crate) game: Game,
    weighed: usize,
    /// The size of the events since it was weighed, which is about the most it can have grown.
    grown: usize,
}

impl Folded {
    pub(crate) fn new(game: Game) -> Self {
        let weighed = game.snapshot().map_or(SLACK, |state| state.len());
        Self { game, weighed, grown: 0 }
    }

    /// Allows for `event`. Weighing waits until the estimate has doubled, so that its cost for each
    /// event does not depend on the size of the game.
    pub(crate) fn grown_by(mut self, event: &Event) -> Self {
        self.grown += size(&event.data);
        if self.grown > self.weighed.max(SLACK) { Self::new(self.game) } else { self }
    }
}

fn size(value: &Value) -> usize {
    match value {
        Value::String(text) => text.len(),
        Value::Array(items) => items.iter().map(size).sum(),
        Value::Object(fields) => fields.iter().map(|(key, field)| key.len() + size(field)).sum(),
        _ => 8,
    }
}

#[expect(clippy::large_enum_variant, reason = "nearly every entry is the large one")]
pub(crate) enum Entry {
    Folded(Folded),
    /// Remembered so that its further events cost nothing.
    Skipped,
}

impl Entry {
    fn weight(&self) -> usize {
        match self {
            Self::Folded(folded) => (folded.weighed + folded.grown).max(folded.game.known_bytes()),
            Self::Skipped => 0,
        }
    }
}

#[derive(Default)]
pub(crate) struct Cache {
    /// The least lately used first.
    entries: LinkedHashMap<GameId, Entry>,
    weight: usize,
}

impl Cache {
    pub(crate) fn take(&mut self, id: GameId) -> Option<Entry> {
        self.entries.remove(&id).inspect(|entry| self.weight -= entry.weight())
    }

    /// Keeps `entry`, even if it alone is over the bound: it is the likeliest to be needed next.
    pub(crate) fn put(&mut self, id: GameId, entry: Entry) {
        self.take(id);
        self.weight += entry.weight();
        while (self.entries.len() >= MOST_GAMES || self.weight > MOST_WEIGHT)
            && let Some((_, oldest)) = self.entries.pop_front()
        {
            self.weight -= oldest.weight();
        }
        self.entries.insert(id, entry);
    }
}

#[cfg(test)]
mod tests {
    use skald_testkit::bots;

    use super::*;

    fn weighing(weighed: usize) -> Entry {
        let table = bots::play("chores", 1, 0);
        let game = Game::restore(table.game().kind(), &table.game().snapshot().unwrap()).unwrap();
        Entry::Folded(Folded { game, weighed, grown: 0 })
    }

    #[test]
    fn the_oldest_games_make_room_by_number_and_by_weight() {
        let (mut cache, id) = (Cache::default(), GameId::from_bits);
        (0..=MOST_GAMES as u128).for_each(|number| cache.put(id(number), Entry::Skipped));
        assert_eq!(cache.entries.len(), MOST_GAMES);
        assert!(cache.take(id(0)).is_none());

        (1..=3).for_each(|number| cache.put(id(number), weighing(MOST_WEIGHT / 2)));
        assert_eq!(cache.entries.keys().copied().collect::<Vec<_>>(), [id(2), id(3)]);
        cache.put(id(4), weighing(MOST_WEIGHT * 2));
        assert!(cache.take(id(4)).is_some());
        assert_eq!((cache.entries.len(), cache.weight), (0, 0));
    }
}
