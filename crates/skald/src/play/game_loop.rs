//! Sends what is typed, and shows what happens: each event once, in the order of the log.

use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use skald_core::{Code, Key, Name, Problem, Seen, Sentence, Version};
use tokio::sync::{mpsc, watch};
use unicode_normalization::UnicodeNormalization;

use super::backend::{Backend, CharacterName, Player, Update, backoff, is_transient};
use super::completion::Vocabulary;
use super::input::Input;
use super::name;
use super::screen::{Screen, Style};
use super::world_file::KIND;
use crate::failure::Failure;
use crate::terminal::is_interactive;

/// How long a request is tried again while the server is away.
const RETRY_TIMEOUT: Duration = Duration::from_secs(120);
const MAX_QUEUED_UPDATES: usize = 256;
const REJOIN_HINT: &str = "Type join to come back with a new character, or quit.";

pub(super) struct GameLoop {
    backend: Arc<dyn Backend>,
    screen: Screen,
    updates: mpsc::Receiver<Update>,
    name: Name,
    /// Everything up to this version has been shown, or is not this player's to see.
    shown: Version,
    /// The player's character, while it is alive.
    character: Option<Value>,
    vocabulary: watch::Sender<Vocabulary>,
}

impl GameLoop {
    /// Joins the game, or shows the room to a character who is in it already.
    pub(super) async fn open(
        Player { backend, name }: Player,
        screen: Screen,
    ) -> Result<Self, Failure> {
        let view = backend.view().await.map_err(fatal)?;
        if view.kind != KIND {
            return Err(Failure::failed(format!("this is a game of {}, not a dungeon", view.kind)));
        }
        let you = &view.state["you"];
        let name = match (you["name"].as_str(), name) {
            (Some(name), _) => Name::fitted(name),
            (None, CharacterName::Chosen(name)) => name,
            (None, CharacterName::Suggested(name)) => name::ask(name)?,
        };
        let (sender, updates) = mpsc::channel(MAX_QUEUED_UPDATES);
        Arc::clone(&backend).subscribe(view.version, sender);
        let (shown, vocabulary) = (view.version, watch::Sender::default());
        let mut game = Self { backend, screen, updates, name, shown, character: None, vocabulary };
        if is_interactive() {
            game.screen
                .show(Style::Note, "Type help for what you can do. Tab completes; quit stops.")?;
        }
        match you["alive"].as_bool() {
            None if game.join("").await? || is_interactive() => {}
            None => return Err(Failure::failed("cannot join the game")),
            Some(false) => {
                game.screen.show(Style::Note, &format!("{} is dead. {REJOIN_HINT}", game.name))?
            }
            Some(true) => {
                game.character = Some(you["id"].clone());
                game.screen.show(Style::Note, &format!("Welcome back, {}.", game.name))?;
                game.act("look").await?;
            }
        }
        Ok(game)
    }

    /// What a prompt needs: the screen to share, and the words to complete.
    pub(super) fn prompt_parts(&mut self) -> (&mut Screen, watch::Receiver<Vocabulary>) {
        (&mut self.screen, self.vocabulary.subscribe())
    }

    /// Plays until the player quits or their lines end.
    pub(super) async fn run(
        &mut self,
        mut typed: mpsc::Receiver<io::Result<String>>,
    ) -> Result<(), Failure> {
        let mut vocabulary_version = Version::ZERO;
        loop {
            if vocabulary_version < self.shown
                && !self.vocabulary.is_closed()
                && self.updates.is_empty()
            {
                vocabulary_version = self.shown;
                // Completion can do with the old words while the server is away.
                if let Ok(view) = self.backend.view().await {
                    self.vocabulary.send_replace(Vocabulary::of(&view.state));
                }
            }
            let text = tokio::select! {
                Some(update) = self.updates.recv() => {
                    self.show_update(update)?;
                    continue;
                }
                text = typed.recv() => text.transpose(),
            };
            let text =
                text.map_err(|error| Failure::usage(format!("cannot read the input: {error}")))?;
            let Some(text) = text else { return Ok(()) };
            // A paste may hold several lines.
            for line in text.replace('\t', " ").nfc().collect::<String>().split(['\r', '\n']) {
                match Input::parse(line) {
                    Input::Quit => return Ok(()),
                    input => self.execute(input).await?,
                }
            }
        }
    }

    async fn execute(&mut self, input: Input<'_>) -> Result<(), Failure> {
        match input {
            Input::Empty | Input::Quit => Ok(()),
            Input::Help => {
                self.act("help").await?;
                let own = "Also: leave (step out of the world), join [NAME] (come back) and quit.";
                self.screen.show(Style::Note, own)
            }
            Input::Leave => self.command(&json!({"type": "leave"})).await.map(drop),
            Input::Join(name) => self.join(name).await.map(drop),
            Input::Act(sentence) => self.act(sentence).await,
        }
    }

    async fn act(&mut self, sentence: &str) -> Result<(), Failure> {
        match sentence.parse::<Sentence>() {
            Ok(sentence) => {
                self.command(&json!({"type": "act", "sentence": sentence})).await.map(drop)
            }
            Err(fault) => self.screen.show(Style::Refusal, &format!("A sentence {fault}.")),
        }
    }

    async fn join(&mut self, typed: &str) -> Result<bool, Failure> {
        let name = match if typed.is_empty() { Ok(self.name.clone()) } else { name::parse(typed) } {
            Ok(name) => name,
            Err(fault) => {
                self.screen.show(Style::Refusal, &format!("A name {fault}."))?;
                return Ok(false);
            }
        };
        let joined = self.command(&json!({"type": "join", "name": name})).await?;
        if joined {
            let view = self.retry(async |backend| backend.view().await).await?.map_err(fatal)?;
            (self.name, self.character) = (name, Some(view.state["you"]["id"].clone()));
        }
        Ok(joined)
    }

    /// Sends a command when its turn comes, shows what came of it, and says if it was accepted.
    async fn command(&mut self, command: &Value) -> Result<bool, Failure> {
        let refusal = loop {
            // A refusal uses its key up, so each turn's try has its own.
            let key = Key::fitted(&hex::encode(skald_store::random::<16>()?));
            match self.retry(async |backend| backend.send(command, &key).await).await? {
                Ok(events) => return self.show_own_events(&events).await.map(|()| true),
                Err(early) if early.code == "too_early" => self.wait(backoff(&early, 0)).await?,
                Err(refusal) if refusal.status == 409 || refusal.is(Code::Invalid) => {
                    break refusal;
                }
                Err(problem) => return Err(fatal(problem)),
            }
        };
        // What led to the refusal, such as a death, comes before it.
        self.catch_up(Version::MAX).await?;
        let why = match &*refusal.code {
            "dead" => format!("You are dead. {REJOIN_HINT}"),
            "name_taken" | "invalid" if command["type"] == "join" => {
                format!("{} Type join and another name.", refusal.detail)
            }
            _ => refusal.detail,
        };
        self.screen.show(Style::Refusal, &why)?;
        Ok(false)
    }

    /// Repeats a request for as long as the server is busy or away.
    async fn retry<T>(
        &mut self,
        request: impl AsyncFn(&dyn Backend) -> Result<T, Problem>,
    ) -> Result<Result<T, Problem>, Failure> {
        let (began, mut failures) = (Instant::now(), 0);
        loop {
            match request(&*self.backend).await {
                Err(problem) if is_transient(&problem) && began.elapsed() < RETRY_TIMEOUT => {
                    self.wait(backoff(&problem, failures)).await?;
                    failures += 1;
                }
                answer => return Ok(answer),
            }
        }
    }

    /// Lets time pass, and the game go on meanwhile.
    async fn wait(&mut self, time: Duration) -> Result<(), Failure> {
        let until = tokio::time::Instant::now() + time;
        loop {
            tokio::select! {
                Some(update) = self.updates.recv() => self.show_update(update)?,
                () = tokio::time::sleep_until(until) => return Ok(()),
            }
        }
    }

    /// Shows an answer's events. It may have overtaken the stream, so what lies before is fetched.
    async fn show_own_events(&mut self, events: &[Seen]) -> Result<(), Failure> {
        for event in events {
            self.catch_up(event.version.minus(1)).await?;
            self.show_event(event)?;
        }
        Ok(())
    }

    /// Shows what has happened, at least up to `version` if the game has come so far.
    async fn catch_up(&mut self, version: Version) -> Result<(), Failure> {
        while self.shown < version {
            let after = self.shown;
            let page = self.retry(async |backend| backend.events(after).await).await?;
            let (events, next) = page.map_err(fatal)?;
            events.iter().try_for_each(|event| self.show_event(event))?;
            self.shown = self.shown.max(next);
            if next <= after || (version == Version::MAX && events.is_empty()) {
                break;
            }
        }
        Ok(())
    }

    fn show_update(&mut self, update: Update) -> Result<(), Failure> {
        match update {
            Update::Event(event) => self.show_event(&event),
            Update::Disconnected => {
                self.screen.show(Style::Note, "The connection is lost. Reconnecting...")
            }
            Update::Reconnected => self.screen.show(Style::Note, "Reconnected."),
            Update::Ended(problem) => Err(fatal(problem)),
        }
    }

    fn show_event(&mut self, event: &Seen) -> Result<(), Failure> {
        if event.version <= self.shown {
            return Ok(());
        }
        self.shown = event.version;
        self.screen.event(event)?;
        if event.name == "Died"
            && self.character.take_if(|you| *you == event.data["target"]).is_some()
        {
            self.screen.show(Style::Note, REJOIN_HINT)?;
        }
        Ok(())
    }
}

fn fatal(problem: Problem) -> Failure {
    Failure::failed(format!("{} ({})", problem.detail, problem.code))
}
