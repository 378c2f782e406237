//! Turns commands into the next records of one game's chain.

use crate::{
    Clock, Command, Creation, Dice, DiceSecret, Game, GameError, GameId, Hash, HashedRecord, Key,
    Problem, Record, Sender, Step, Timestamp,
};

/// The most ticks that one `advance_clock` may cause.
pub const MAX_TICKS: usize = 1000;

/// The last record of a chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Head {
    /// Its number.
    pub seq: u64,
    /// Its hash.
    pub hash: Hash,
    /// Its time.
    pub at: Timestamp,
    /// The revision of the rules that decided it.
    pub rules: u32,
}

impl From<&Record> for Head {
    fn from(record: &Record) -> Self {
        Self { seq: record.seq, hash: record.hash, at: record.at, rules: record.rules }
    }
}

/// A command with its sender.
#[derive(Clone, Copy)]
pub struct Attempt<'a> {
    /// What is asked.
    pub command: &'a Command,
    /// Who asks.
    pub by: &'a Sender,
    /// The idempotency key.
    pub key: Option<&'a Key>,
}

/// A game and the end of its chain.
///
/// It moves ahead as it writes, before anything is stored. If its records are not stored, or a
/// method that takes `&mut self` fails, drop it and load the game again. Every `wall` is the time
/// on the server's clock.
pub struct Journal {
    id: GameId,
    game: Game,
    head: Head,
    secret: DiceSecret,
    asleep: bool,
}

impl Journal {
    /// Begins a game. `secret` is random; a seed takes its place.
    pub fn create(
        id: GameId,
        creation: &Creation,
        key: Option<&Key>,
        secret: DiceSecret,
        wall: Timestamp,
    ) -> Result<(Self, HashedRecord), Problem> {
        let event = creation.event()?;
        let game = Game::begin(creation.kind, &event, wall)?;
        let first = Record {
            at: wall,
            by: Sender::ADMIN,
            command: creation.command(),
            dice: None,
            events: vec![event],
            game: id,
            hash: Hash::ZERO,
            key: key.cloned(),
            prev: Hash::ZERO,
            refused: None,
            rules: creation.kind.revision,
            seq: 1,
        };
        let first = first.seal(1);
        let secret = creation.seed.as_deref().map_or(secret, DiceSecret::from_seed);
        Ok((Self::resume(id, game, Head::from(&first.record), secret, false), first))
    }

    /// Takes up a stored game. One that was imported or forked is `asleep` until its next command.
    pub fn resume(id: GameId, game: Game, head: Head, secret: DiceSecret, asleep: bool) -> Self {
        Self { id, game, head, secret, asleep }
    }

    /// The game as of the last record.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The game alone, for a caller that will fold records written elsewhere onto it.
    pub fn into_game(self) -> Game {
        self.game
    }

    /// The last record.
    pub fn head(&self) -> Head {
        self.head
    }

    /// What the dice keys are derived from.
    pub fn secret(&self) -> &DiceSecret {
        &self.secret
    }

    /// The game's own time.
    pub fn now(&self, wall: Timestamp) -> Timestamp {
        if self.asleep { self.head.at } else { self.waking_time(wall) }
    }

    fn waking_time(&self, wall: Timestamp) -> Timestamp {
        match self.game.clock() {
            Clock::Real => wall.max(self.head.at),
            Clock::Manual => self.head.at,
        }
    }

    /// When, on the server's clock, this game must be [settled](Self::settle).
    pub fn alarm(&self) -> Option<Timestamp> {
        self.game.next_deadline().filter(|_| self.game.clock() == Clock::Real && !self.asleep)
    }

    /// Rejects what only this game's clock makes invalid.
    pub fn accepts(&self, command: &Command) -> Result<(), Problem> {
        match (command.step(), self.game.clock()) {
            (Some(Step::Advance(_)), Clock::Real) => Err(Problem::invalid(
                "`type` cannot be \"advance_clock\" on a real clock. Create the game with \"clock\": \"manual\".",
            )),
            _ => Ok(()),
        }
    }

    /// Writes a tick if a deadline is due. It is judged now, however long ago it fell due.
    pub fn settle(&mut self, wall: Timestamp) -> Result<Option<HashedRecord>, GameError> {
        let now = self.now(wall);
        let due = !self.asleep && self.game.next_deadline().is_some_and(|next| next <= now);
        due.then(|| self.step(Step::Tick, now)).transpose()
    }

    /// Writes the records for `attempt`: any wake and ticks, and last its own.
    pub fn submit(
        &mut self,
        attempt: Attempt<'_>,
        wall: Timestamp,
    ) -> Result<Vec<HashedRecord>, Problem> {
        self.accepts(attempt.command)?;
        let mut records = Vec::with_capacity(1);
        let mut now = self.waking_time(wall);
        if std::mem::take(&mut self.asleep) && self.game.next_deadline().is_some() {
            records.push(self.step(Step::Wake, now)?);
        }
        records.extend(self.settle(wall)?);
        if let Some(Step::Advance(span)) = attempt.command.step() {
            now = now.plus(*span);
            records.extend(self.tick_until(now)?);
        }
        records.push(self.write(attempt, now)?);
        Ok(records)
    }

    fn tick_until(&mut self, end: Timestamp) -> Result<Vec<HashedRecord>, Problem> {
        let (start, mut ticks) = (self.head.at, Vec::new());
        while let Some(due) = self.game.next_deadline().filter(|due| *due <= end) {
            if ticks.len() == MAX_TICKS {
                let (asked, most) = (end.since(start).get(), due.since(start).get() - 1);
                return Err(Problem::invalid(format!(
                    "`ms` {asked} would pass more than {MAX_TICKS} deadlines. Advance by at most {most}."
                )));
            }
            ticks.push(self.step(Step::Tick, due)?);
        }
        Ok(ticks)
    }

    fn step(&mut self, step: Step, now: Timestamp) -> Result<HashedRecord, GameError> {
        self.write(Attempt { command: &step.into(), by: &Sender::CLOCK, key: None }, now)
    }

    /// Decides `attempt` at `now` and chains its record, with no regard for deadlines.
    pub fn write(
        &mut self,
        attempt: Attempt<'_>,
        now: Timestamp,
    ) -> Result<HashedRecord, GameError> {
        let rules = self.game.kind().revision;
        if self.head.rules > rules {
            return Err(GameError::new("a newer build of Skald has written to it"));
        }
        let seq = self.head.seq + 1;
        let dice = Dice::new(self.secret.key(seq));
        let outcome = self.game.decide(attempt.command, attempt.by, (self.head.at, now), &dice)?;
        let record = Record {
            at: now,
            by: attempt.by.clone(),
            command: attempt.command.json().clone(),
            dice: dice.used_key(),
            events: outcome.events,
            game: self.id,
            hash: Hash::ZERO,
            key: attempt.key.cloned(),
            prev: self.head.hash,
            refused: outcome.refused,
            rules,
            seq,
        };
        let hashed = record.seal(self.game.version());
        self.head = Head::from(&hashed.record);
        Ok(hashed)
    }
}
