//! A client that does what the manual says: the same key, on either node, until there is an answer.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use serde_json::{Value, json};
use skald_core::{Dice, Sender};
use skald_testkit::{Answer, Client, Request, Server, bots, eventually};

/// How many commands a bot sends to one game before its table starts another.
const GAME_LENGTH: u64 = 400;

/// The ways in, and how many commands they have answered.
pub(super) struct Endpoints {
    nodes: [Client; 2],
    answers: AtomicU32,
}

impl Endpoints {
    pub(super) fn to(nodes: &[Server; 2]) -> Self {
        Self { nodes: nodes.each_ref().map(Server::admin), answers: AtomicU32::new(0) }
    }

    pub(super) fn await_answers(&self, more: u32) {
        let goal = self.answers.load(Relaxed) + more;
        eventually("play to go on", || (self.answers.load(Relaxed) >= goal).then_some(()));
    }
}

/// What a bot was told of one command.
pub(super) struct Receipt {
    pub(super) game: String,
    pub(super) key: String,
    /// The version after it, or the code of its refusal.
    pub(super) outcome: Result<u64, String>,
}

/// All that a bot was told.
#[derive(Default)]
pub(super) struct Ledger {
    pub(super) receipts: Vec<Receipt>,
    /// The game that each key of creation made.
    pub(super) games: BTreeMap<String, String>,
    pub(super) retries: u64,
}

pub(super) struct Bot<'a> {
    endpoints: &'a Endpoints,
    kind: &'static str,
    table: u64,
    number: u64,
    dice: Dice,
    ledger: Ledger,
}

impl<'a> Bot<'a> {
    pub(super) fn new(
        endpoints: &'a Endpoints,
        kind: &'static str,
        table: u64,
        number: u64,
        dice: Dice,
    ) -> Self {
        Self { endpoints, kind, table, number, dice, ledger: Ledger::default() }
    }

    pub(super) fn play_until(mut self, stop: &AtomicBool) -> Ledger {
        for round in (0..).take_while(|_| !stop.load(Relaxed)) {
            let (game, mut tokens, mut seen) = (self.create(round), BTreeMap::new(), 0);
            for step in (0..GAME_LENGTH).take_while(|_| !stop.load(Relaxed)) {
                let read =
                    self.insist(|node| node.request("GET", &format!("/v1/games/{game}"))).ok();
                assert!(
                    read["version"].as_u64().unwrap() >= seen,
                    "a read of {game} missed a write"
                );
                let (sender, mut command) = bots::next(self.kind, &read["state"], &self.dice);
                let is_pause = self.table == 0 && self.dice.roll(6) == 1;
                if is_pause {
                    command = json!({"type": "advance_clock", "ms": 20_000 * self.dice.roll(3)});
                }
                let sender = if is_pause { skald_testkit::gm() } else { sender };
                let token =
                    tokens.entry(sender.to_string()).or_insert_with(|| self.token(&game, &sender));
                let key = format!("{}-{step}", self.number);
                seen = self.command(&game, token, &command, key).unwrap_or(seen);
            }
        }
        self.ledger
    }

    /// Both bots of a table ask for each game, with one key. Table 0 has manual clocks.
    fn create(&mut self, round: u64) -> String {
        let key = format!("{}-{}-{round}", self.kind, self.table);
        let clock = if self.table == 0 { "manual" } else { "real" };
        let request = json!({"kind": self.kind, "clock": clock, "setup": bots::setup(self.kind)});
        let made = self.insist(|node| node.request("POST", "/v1/games").key(&key).json(&request));
        let game = made.expect(201)["id"].as_str().unwrap().to_owned();
        self.ledger.games.insert(key, game.clone());
        game
    }

    fn token(&mut self, game: &str, sender: &Sender) -> String {
        let (path, seat) = (format!("/v1/games/{game}/tokens"), json!(sender));
        let issued = self.insist(|node| node.request("POST", &path).json(&seat)).expect(201);
        issued["token"].as_str().unwrap().to_owned()
    }

    fn command(&mut self, game: &str, token: &str, command: &Value, key: String) -> Option<u64> {
        let path = format!("/v1/games/{game}/commands");
        let answer = self
            .insist(|node| node.with_token(token).request("POST", &path).key(&key).json(command));
        let outcome = match answer.status {
            409 => Err(answer.json()["code"].as_str().unwrap().to_owned()),
            _ => Ok(answer.ok()["version"].as_u64().unwrap()),
        };
        self.endpoints.answers.fetch_add(1, Relaxed);
        let version = outcome.as_ref().ok().copied();
        self.ledger.receipts.push(Receipt { game: game.to_owned(), key, outcome });
        version
    }

    fn insist(&mut self, request: impl Fn(&Client) -> Request) -> Answer {
        eventually("an answer from either node", || {
            let node = &self.endpoints.nodes[self.dice.roll(2) as usize - 1];
            let answer = request(node).try_send().ok().filter(|answer| answer.status != 503);
            self.ledger.retries += u64::from(answer.is_none());
            answer
        })
    }
}
