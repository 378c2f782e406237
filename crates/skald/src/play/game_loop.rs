//! Sends what is typed, and shows what happens: each event once, in the order of the log.

use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use skald_core::{Code, Key, Name, Problem, Seen, Sentence};
use tokio::sync::{mpsc, watch};
use unicode_normalization::UnicodeNormalization;

use super::completion::Sight;
use super::name;
use super::screen::{Screen, Tone};
use super::table::{Naming, News, Seat, Table, is_passing, pause};
use super::world_file::KIND;
use crate::Failure;

/// How long a request is tried again while the server is away.
const PATIENCE: Duration = Duration::from_secs(120);
const UNREAD_NEWS: usize = 256;
const REJOIN: &str = "Type join to come back with a new character, or quit.";

/// What a typed line asks for.
#[derive(PartialEq, Eq)]
pub(super) enum Order<'a> {
    Nothing,
    Quit,
    Help,
    Leave,
    /// With a name, or with none.
    Join(&'a str),
    Act(&'a str),
}

impl<'a> Order<'a> {
    pub(super) fn read(line: &'a str) -> Self {
        let line = line.trim_start_matches('\u{feff}').trim();
        let (verb, rest) = line.split_once(' ').unwrap_or((line, ""));
        match (verb.trim_end_matches('.').to_lowercase().as_str(), rest.trim()) {
            _ if line.is_empty() => Self::Nothing,
            ("quit" | "exit", "") => Self::Quit,
            ("help", "") => Self::Help,
            ("leave", "") => Self::Leave,
            ("join", name) => Self::Join(name),
            _ => Self::Act(line),
        }
    }
}

pub(super) struct GameLoop {
    table: Arc<dyn Table>,
    screen: Screen,
    news: mpsc::Receiver<News>,
    name: Name,
    /// Everything up to this version has been shown, or is not this player's to see.
    shown: u64,
    /// The player's character, while it is alive.
    living: Option<Value>,
    sight: watch::Sender<Sight>,
}

impl GameLoop {
    /// Joins the game, or shows the room to a character who is in it already.
    pub(super) async fn open(Seat { table, name }: Seat, screen: Screen) -> Result<Self, Failure> {
        let view = table.view().await.map_err(ended)?;
        if view.kind != KIND {
            return Err(Failure::failed(format!("this is a game of {}, not a dungeon", view.kind)));
        }
        let you = &view.state["you"];
        let name = match (you["name"].as_str(), name) {
            (Some(name), _) => Name::fitted(name),
            (None, Naming::Chosen(name)) => name,
            (None, Naming::Suggested(name)) => name::ask(name)?,
        };
        let (sender, news) = mpsc::channel(UNREAD_NEWS);
        Arc::clone(&table).follow(view.version, sender);
        let (shown, sight) = (view.version, watch::Sender::default());
        let mut game = Self { table, screen, news, name, shown, living: None, sight };
        if super::is_interactive() {
            game.screen
                .show(Tone::Note, "Type help for what you can do. Tab completes; quit stops.")?;
        }
        match you["alive"].as_bool() {
            None if game.join("").await? || super::is_interactive() => {}
            None => return Err(Failure::failed("cannot join the game")),
            Some(false) => {
                game.screen.show(Tone::Note, &format!("{} is dead. {REJOIN}", game.name))?
            }
            Some(true) => {
                game.living = Some(you["id"].clone());
                game.screen.show(Tone::Note, &format!("Welcome back, {}.", game.name))?;
                game.act("look").await?;
            }
        }
        Ok(game)
    }

    /// What a prompt needs: the screen to share, and the words to complete.
    pub(super) fn prompted(&mut self) -> (&mut Screen, watch::Receiver<Sight>) {
        (&mut self.screen, self.sight.subscribe())
    }

    /// Plays until the player quits or their lines end.
    pub(super) async fn run(
        &mut self,
        mut typed: mpsc::Receiver<io::Result<String>>,
    ) -> Result<(), Failure> {
        let mut sighted = 0;
        loop {
            if sighted < self.shown && !self.sight.is_closed() && self.news.is_empty() {
                sighted = self.shown;
                // Completion can do with the old words while the server is away.
                if let Ok(view) = self.table.view().await {
                    self.sight.send_replace(Sight::of(&view.state));
                }
            }
            let text = tokio::select! {
                Some(news) = self.news.recv() => {
                    self.hear(news)?;
                    continue;
                }
                text = typed.recv() => text.transpose(),
            };
            let text =
                text.map_err(|error| Failure::usage(format!("cannot read the input: {error}")))?;
            let Some(text) = text else { return Ok(()) };
            // A paste may hold several lines.
            for line in text.replace('\t', " ").nfc().collect::<String>().split(['\r', '\n']) {
                match Order::read(line) {
                    Order::Quit => return Ok(()),
                    order => self.obey(order).await?,
                }
            }
        }
    }

    async fn obey(&mut self, order: Order<'_>) -> Result<(), Failure> {
        match order {
            Order::Nothing | Order::Quit => Ok(()),
            Order::Help => {
                self.act("help").await?;
                let own = "Also: leave (step out of the world), join [NAME] (come back) and quit.";
                self.screen.show(Tone::Note, own)
            }
            Order::Leave => self.command(&json!({"type": "leave"})).await.map(drop),
            Order::Join(name) => self.join(name).await.map(drop),
            Order::Act(sentence) => self.act(sentence).await,
        }
    }

    async fn act(&mut self, sentence: &str) -> Result<(), Failure> {
        match sentence.parse::<Sentence>() {
            Ok(sentence) => {
                self.command(&json!({"type": "act", "sentence": sentence})).await.map(drop)
            }
            Err(fault) => self.screen.show(Tone::Refusal, &format!("A sentence {fault}.")),
        }
    }

    async fn join(&mut self, typed: &str) -> Result<bool, Failure> {
        let name = match if typed.is_empty() { Ok(self.name.clone()) } else { name::parse(typed) } {
            Ok(name) => name,
            Err(fault) => {
                self.screen.show(Tone::Refusal, &format!("A name {fault}."))?;
                return Ok(false);
            }
        };
        let joined = self.command(&json!({"type": "join", "name": name})).await?;
        if joined {
            let view = self.insist(async |table| table.view().await).await?.map_err(ended)?;
            (self.name, self.living) = (name, Some(view.state["you"]["id"].clone()));
        }
        Ok(joined)
    }

    /// Sends a command when its turn comes, shows what came of it, and says if it was accepted.
    async fn command(&mut self, command: &Value) -> Result<bool, Failure> {
        let refusal = loop {
            // A refusal uses its key up, so each turn's try has its own.
            let key = Key::fitted(&hex::encode(skald_store::random::<16>()?));
            match self.insist(async |table| table.send(command, &key).await).await? {
                Ok(events) => return self.tell_own(&events).await.map(|()| true),
                Err(early) if early.code == "too_early" => self.wait(pause(&early, 0)).await?,
                Err(refusal) if refusal.status == 409 || refusal.is(Code::Invalid) => {
                    break refusal;
                }
                Err(problem) => return Err(ended(problem)),
            }
        };
        // What led to the refusal, such as a death, comes before it.
        self.catch_up(u64::MAX).await?;
        let why = match &*refusal.code {
            "dead" => format!("You are dead. {REJOIN}"),
            "name_taken" => format!("{} Type join and another name.", refusal.detail),
            _ => refusal.detail,
        };
        self.screen.show(Tone::Refusal, &why)?;
        Ok(false)
    }

    /// Repeats a request for as long as the server is busy or away.
    async fn insist<T>(
        &mut self,
        request: impl AsyncFn(&dyn Table) -> Result<T, Problem>,
    ) -> Result<Result<T, Problem>, Failure> {
        let (began, mut failures) = (Instant::now(), 0);
        loop {
            match request(&*self.table).await {
                Err(problem) if is_passing(&problem) && began.elapsed() < PATIENCE => {
                    self.wait(pause(&problem, failures)).await?;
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
                Some(news) = self.news.recv() => self.hear(news)?,
                () = tokio::time::sleep_until(until) => return Ok(()),
            }
        }
    }

    /// Shows an answer's events. It may have overtaken the stream, so what lies before is fetched.
    async fn tell_own(&mut self, events: &[Seen]) -> Result<(), Failure> {
        for event in events {
            self.catch_up(event.version.saturating_sub(1)).await?;
            self.tell(event)?;
        }
        Ok(())
    }

    /// Shows what has happened, at least up to `version` if the game has come so far.
    async fn catch_up(&mut self, version: u64) -> Result<(), Failure> {
        while self.shown < version {
            let after = self.shown;
            let page = self.insist(async |table| table.events(after).await).await?;
            let (events, next) = page.map_err(ended)?;
            events.iter().try_for_each(|event| self.tell(event))?;
            self.shown = self.shown.max(next);
            if next <= after || (version == u64::MAX && events.is_empty()) {
                break;
            }
        }
        Ok(())
    }

    fn hear(&mut self, news: News) -> Result<(), Failure> {
        match news {
            News::Event(event) => self.tell(&event),
            News::Disconnected => {
                self.screen.show(Tone::Note, "The connection is lost. Reconnecting...")
            }
            News::Reconnected => self.screen.show(Tone::Note, "Reconnected."),
            News::Ended(problem) => Err(ended(problem)),
        }
    }

    fn tell(&mut self, event: &Seen) -> Result<(), Failure> {
        if event.version <= self.shown {
            return Ok(());
        }
        self.shown = event.version;
        self.screen.event(event)?;
        if event.name == "Died" && self.living.take_if(|you| *you == event.data["target"]).is_some()
        {
            self.screen.show(Tone::Note, REJOIN)?;
        }
        Ok(())
    }
}

fn ended(problem: Problem) -> Failure {
    Failure::failed(format!("{} ({})", problem.detail, problem.code))
}
