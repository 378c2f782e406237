//! Characters at a table, who play in sentences. Each one's actor is its name in lower case.

use serde_json::{Value, json};
use skald_core::{Problem, Sender};
use skald_testkit::{SeenEvents, Table, player};

pub(super) const TURN_MS: i64 = 2000;

pub(super) struct Party {
    pub(super) table: Table,
}

pub(super) fn sender_for(name: &str) -> Sender {
    player(&name.to_lowercase())
}

pub(super) fn act(sentence: &str) -> Value {
    json!({"type": "act", "sentence": sentence})
}

pub(super) fn join(name: &str) -> Value {
    json!({"type": "join", "name": name})
}

pub(super) fn leave() -> Value {
    json!({"type": "leave"})
}

/// The names in a list of objects or creatures, sorted.
pub(super) fn names(list: &Value) -> Vec<String> {
    let entries = list.as_array().unwrap().iter();
    let mut names: Vec<_> = entries.map(|one| one["name"].as_str().unwrap().to_owned()).collect();
    names.sort();
    names
}

impl Party {
    pub(super) fn enter(world: Value, seed: &str, names: &[&str]) -> Self {
        let mut table = Table::create("dungeon", world, seed).unwrap();
        for name in names {
            table.ok(&sender_for(name), join(name));
        }
        Self { table }
    }

    /// Acts, and stays in the same turn.
    #[track_caller]
    pub(super) fn now(&mut self, who: &str, sentence: &str) -> SeenEvents {
        self.table.ok(&sender_for(who), act(sentence))
    }

    /// Acts, then lets the turn end.
    #[track_caller]
    pub(super) fn does(&mut self, who: &str, sentence: &str) -> SeenEvents {
        let told = self.now(who, sentence);
        self.next_turn();
        told
    }

    /// Plays sentences that are separated by commas, one a turn.
    #[track_caller]
    pub(super) fn plays(&mut self, who: &str, sentences: &str) {
        for sentence in sentences.split(", ") {
            self.does(who, sentence);
        }
    }

    #[track_caller]
    pub(super) fn cannot(&mut self, who: &str, sentence: &str, code: &str) -> Problem {
        self.table.refused(&sender_for(who), act(sentence), code)
    }

    /// The id of whom the sentence's first event is aimed at.
    #[track_caller]
    pub(super) fn target(&mut self, who: &str, sentence: &str) -> Value {
        self.does(who, sentence).0[0].data["target"].clone()
    }

    pub(super) fn next_turn(&mut self) -> SeenEvents {
        self.table.wait(TURN_MS)
    }

    pub(super) fn view(&self, who: &str) -> Value {
        self.table.view(&sender_for(who))
    }

    pub(super) fn room(&self, who: &str) -> Value {
        self.view(who)["room"]["id"].clone()
    }

    /// The names in one of the character's lists, or else in one of its room's.
    pub(super) fn list(&self, who: &str, list: &str) -> Vec<String> {
        let view = self.view(who);
        names(view["you"].get(list).unwrap_or(&view["room"][list]))
    }

    pub(super) fn id(&self, who: &str) -> Value {
        self.view(who)["you"]["id"].clone()
    }

    /// Everything that has reached the player, data and lines.
    pub(super) fn heard(&self, who: &str) -> String {
        format!("{:?}", self.table.history(&sender_for(who)))
    }
}
