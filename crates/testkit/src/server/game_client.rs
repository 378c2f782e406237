//! One game, as the holder of one token plays it.

use serde_json::{Value, json};

use crate::{Answer, Client, EventStream, Request, Socket};

/// A client of one game. Every `tail` is what follows `/v1/games/{id}`.
#[derive(Clone)]
pub struct GameClient {
    /// The game's id.
    pub game: String,
    /// The client that holds the token.
    pub client: Client,
    token_id: Option<String>,
}

impl Client {
    /// Creates a game, and gives a client of it with this client's token.
    #[track_caller]
    pub fn create(&self, request: Value) -> GameClient {
        let created = self.post("/v1/games", request).expect(201);
        self.for_game(created["id"].as_str().unwrap())
    }

    /// A client of a game that is there already, with this client's token.
    pub fn for_game(&self, game: &str) -> GameClient {
        GameClient::new(self.clone(), game)
    }
}

impl GameClient {
    fn new(client: Client, game: &str) -> Self {
        Self { game: game.to_owned(), client, token_id: None }
    }

    /// The full path of `tail`.
    pub fn path(&self, tail: &str) -> String {
        format!("/v1/games/{}{tail}", self.game)
    }

    /// A request to fill in.
    pub fn request(&self, method: &str, tail: &str) -> Request {
        self.client.request(method, &self.path(tail))
    }

    /// `GET` of `tail`.
    #[track_caller]
    pub fn get(&self, tail: &str) -> Answer {
        self.request("GET", tail).send()
    }

    /// A request with `command`, to add headers to.
    pub fn command(&self, command: &Value) -> Request {
        self.request("POST", "/commands").json(command)
    }

    /// Sends a command.
    #[track_caller]
    pub fn send(&self, command: Value) -> Answer {
        self.command(&command).send()
    }

    /// Sends a command that must succeed, and gives `{version, events}`.
    #[track_caller]
    pub fn ok(&self, command: Value) -> Value {
        self.send(command).ok()
    }

    /// The game's version now.
    #[track_caller]
    pub fn version(&self) -> u64 {
        self.get("").ok()["version"].as_u64().unwrap()
    }

    /// The `state` that this client is shown now.
    #[track_caller]
    pub fn state(&self) -> Value {
        self.get("").ok()["state"].take()
    }

    /// Every event so far that this client may see.
    #[track_caller]
    pub fn events(&self) -> Vec<Value> {
        self.client.all_events(&self.path("/events"))
    }

    /// The events past `after`, live.
    #[track_caller]
    pub fn follow(&self, after: u64) -> EventStream {
        self.request("GET", &format!("/events?after={after}")).event_stream().unwrap()
    }

    /// A WebSocket; `query` is empty or such as `?after=0`.
    #[track_caller]
    pub fn socket(&self, query: &str) -> Socket {
        self.request("GET", &format!("/ws{query}")).socket().unwrap()
    }

    /// Issues a GM's token, and gives its client.
    #[track_caller]
    pub fn gm(&self) -> Self {
        self.issue(json!({"role": "gm"}))
    }

    /// Issues a token for the player of `actor`, and gives its client.
    #[track_caller]
    pub fn player(&self, actor: &str) -> Self {
        self.issue(json!({"role": "player", "actor": actor}))
    }

    /// Issues a spectator's token, and gives its client.
    #[track_caller]
    pub fn spectator(&self) -> Self {
        self.issue(json!({"role": "spectator"}))
    }

    /// Asks to revoke the token of `other`.
    #[track_caller]
    pub fn revoke(&self, other: &Self) -> Answer {
        let id = other.token_id.as_ref().expect("that token was not issued by a game's client");
        self.request("DELETE", &format!("/tokens/{id}")).send()
    }

    #[track_caller]
    fn issue(&self, request: Value) -> Self {
        let issued = self.client.post(&self.path("/tokens"), request).expect(201);
        let client = self.client.with_token(issued["token"].as_str().unwrap());
        Self { game: self.game.clone(), client, token_id: issued["id"].as_str().map(Into::into) }
    }
}
