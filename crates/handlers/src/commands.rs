//! A command's way to the log: token, parsing, key, due deadlines, `if_version`, the rules.
//!
//! The first try is optimistic: it reads nothing, and leaves it to the append to notice a stale
//! cache, a revoked token or a used key. Any later try is wary, and asks the store first.

use std::collections::VecDeque;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;
use std::time::{Duration, Instant};

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;
use skald_core::input::{self, MAX_COMMAND_BYTES};
use skald_core::{
    Attempt, Code, Command, GameId, HashedRecord, Key, Kind, MAX_TICKS, Problem, Seen, Step, quoted,
};
use skald_store::{Chain, wall_clock};
use tokio::sync::OwnedSemaphorePermit;

use crate::cache::Turn;
use crate::history::reveal;
use crate::live::reported;
use crate::{Caller, Handlers};

/// How often a command is decided again because another node wrote first.
const TRIES: usize = 64;
/// How many large commands may be under way. Parsed, one can be a hundred times its text.
pub(crate) const LARGE_COMMANDS: usize = 32;
const SMALL_COMMAND_BYTES: usize = 4096;

/// What a command did.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Answer {
    /// The game's version after the command.
    pub version: u64,
    /// The command's own events, as its sender sees them.
    pub events: Vec<Seen>,
}

/// A command as it came, with its conditions.
pub(crate) struct Order {
    pub(crate) command: Value,
    pub(crate) key: Option<Key>,
    pub(crate) if_version: Option<u64>,
    pub(crate) _room: Option<OwnedSemaphorePermit>,
}

/// Reasons to expect that an optimistic try would fail, which costs a reload. They only save work.
#[derive(Default)]
pub(crate) struct Hints {
    /// The game was just loaded, so any key may be a retry from before.
    cold: bool,
    recent_keys: VecDeque<u64>,
    lost_a_race: Option<Instant>,
}

impl Hints {
    const KEYS: usize = 32;
    const RACE: Duration = Duration::from_secs(5);

    pub(crate) fn cold() -> Self {
        Self { cold: true, ..Self::default() }
    }

    /// Notes `key`, and says whether to be wary of the command that has it.
    fn warn_of(&mut self, key: Option<&Key>) -> bool {
        let contended = self.lost_a_race.is_some_and(|at| at.elapsed() < Self::RACE);
        let Some(key) = key else { return contended };
        let key = BuildHasherDefault::<DefaultHasher>::default().hash_one(key);
        let seen = self.recent_keys.contains(&key);
        self.recent_keys.truncate(Self::KEYS - 1);
        self.recent_keys.push_front(key);
        std::mem::take(&mut self.cold) || seen || contended
    }
}

pub(crate) fn too_large(what: &str, limit: usize) -> Problem {
    Problem::new(Code::TooLarge, format!("{what} may have at most {limit} bytes."))
}

pub(crate) fn key_reused(key: &Key) -> Problem {
    let detail = format!("The idempotency key {} was used for another request.", quoted(key));
    Problem::new(Code::KeyReused, detail)
}

impl Handlers {
    /// Runs the command in `body`, and answers once its record is durable.
    pub async fn command(
        &self,
        caller: &Caller,
        id: GameId,
        body: &[u8],
        key: Option<Key>,
        if_version: Option<u64>,
    ) -> Result<Answer, Problem> {
        let command = match body.len() > MAX_COMMAND_BYTES {
            true => Err(too_large("A command", MAX_COMMAND_BYTES)),
            false => input::json(body),
        };
        let order = command.map(|command| Order { command, key, if_version, _room: None });
        let (handlers, caller, order) = (self.clone(), caller.clone(), self.with_room(order, body));
        self.to_the_end(async move { handlers.order(&caller, id, order).await }).await
    }

    /// `order`, with a place among the large ones if its `text` calls for one.
    pub(crate) fn with_room(
        &self,
        order: Result<Order, Problem>,
        text: &[u8],
    ) -> Result<Order, Problem> {
        let order = order?;
        let full =
            |_| Problem::new(Code::Unavailable, "Too many large commands. Try again shortly.");
        let take = || Arc::clone(&self.0.large_commands).try_acquire_owned().map_err(full);
        Ok(Order { _room: (text.len() > SMALL_COMMAND_BYTES).then(take).transpose()?, ..order })
    }

    /// Runs an order, or says why there is none. It must not be dropped half-way.
    pub(crate) async fn order(
        &self,
        caller: &Caller,
        id: GameId,
        order: Result<Order, Problem>,
    ) -> Result<Answer, Problem> {
        let (began, mut kind) = (Instant::now(), None);
        let result = match caller.enter(id).and(order) {
            Ok(order) => self.run(caller, id, order, &mut kind).await,
            Err(problem) => Err(problem),
        };
        self.0.meters.command(kind, began, result.as_ref());
        self.token_first(caller, result).await
    }

    /// Sets `found` to the game's kind as soon as that is known.
    async fn run(
        &self,
        caller: &Caller,
        id: GameId,
        order: Order,
        found: &mut Option<Kind>,
    ) -> Result<Answer, Problem> {
        let mut turn = self.0.cache.turn(id).await?;
        let live = self.open(&mut turn, None).await?;
        self.confirm(caller, live.epoch).await?;
        let (kind, by, key) = (live.journal.game().kind(), caller.sender(), order.key.as_ref());
        *found = Some(kind);
        let command = Command::receive(kind, order.command, by)?;
        live.journal.accepts(&command)?;
        let attempt = Attempt { command: &command, by, key };

        let mut wary = live.hints.warn_of(key);
        for _ in 0..TRIES {
            if wary
                && let Some(first) = Box::pin(self.look_first(&mut turn, caller, attempt)).await?
            {
                drop(turn);
                return answer(id, kind, &first, caller);
            }
            match self.try_once(&mut turn, caller, attempt, order.if_version).await? {
                Try::Stored(records) => {
                    drop(turn);
                    return answer(id, kind, &records, caller);
                }
                Try::Barred(problem) if wary => return Err(problem),
                Try::Barred(_) => {}
                Try::Lost => {
                    self.open(&mut turn, None).await?.hints.lost_a_race = Some(Instant::now())
                }
            }
            wary = true;
        }
        Err(Problem::new(Code::Unavailable, "Other nodes keep writing to this game. Try again."))
    }

    /// Catches up with the store, and gives the records of the first use of the key, if it had one.
    async fn look_first(
        &self,
        turn: &mut Turn<'_>,
        caller: &Caller,
        attempt: Attempt<'_>,
    ) -> Result<Option<Vec<HashedRecord>>, Problem> {
        let seen = self.glance(turn.id()).await?;
        let live = self.open(turn, seen.as_ref()).await?;
        self.confirm(caller, live.epoch).await?;
        let Some(key) = attempt.key else { return Ok(None) };
        match self.0.store.keyed(live.chain, attempt.by.token.as_ref(), key).await? {
            Some(first) if first.record.command != *attempt.command.json() => Err(key_reused(key)),
            Some(first) => self.with_its_ticks(live.chain, first).await.map(Some),
            None => Ok(None),
        }
    }

    /// `own`, after the ticks that it caused if it moved a manual clock.
    async fn with_its_ticks(
        &self,
        chain: Chain,
        own: HashedRecord,
    ) -> Result<Vec<HashedRecord>, Problem> {
        let mut more = own.record.command_name() == Step::ADVANCE;
        let mut records = vec![own];
        while more && let Some(earliest) = records.last().filter(|_| records.len() <= MAX_TICKS) {
            let page = self.0.store.before(chain, earliest.into(), 64).await?;
            more = !page.is_empty() && page.iter().all(is_tick);
            records.extend(page.into_iter().take_while(is_tick));
        }
        records.reverse();
        Ok(records)
    }

    async fn try_once(
        &self,
        turn: &mut Turn<'_>,
        caller: &Caller,
        attempt: Attempt<'_>,
        if_version: Option<u64>,
    ) -> Result<Try, Problem> {
        let wall = wall_clock();
        if !self.settle(turn, wall).await? {
            return Ok(Try::Lost);
        }
        let mut live = self.take(turn).await?;
        if let Err(problem) = may_go_on(caller, live.journal.game().version(), if_version) {
            *turn.slot = Some(live);
            return Ok(Try::Barred(problem));
        }
        let records = live.journal.submit(attempt, wall).map_err(|p| reported(turn.id(), p))?;
        if !self.commit(turn, live, &records, caller.trace).await? {
            return Ok(Try::Lost);
        }
        if let Some(budget) = caller.budget()
            && records.last().is_some_and(|own| own.record.refused.is_some())
        {
            budget.refused(Instant::now());
        }
        Ok(Try::Stored(records))
    }
}

enum Try {
    Stored(Vec<HashedRecord>),
    /// Stopped before the rules. That is final only if the cache is fresh and the key unused.
    Barred(Problem),
    /// The append's check failed.
    Lost,
}

fn may_go_on(caller: &Caller, version: u64, if_version: Option<u64>) -> Result<(), Problem> {
    if let Some(wanted) = if_version.filter(|wanted| *wanted != version) {
        let detail = format!("The game is at version {version}, not {wanted}.");
        return Err(Problem::new(Code::VersionMismatch, detail).with("version", version));
    }
    caller.budget().map_or(Ok(()), |budget| budget.may_be_refused(Instant::now()))
}

fn is_tick(hashed: &HashedRecord) -> bool {
    hashed.record.command_name() == Step::TICK
}

/// The answer to the command whose record is the last of `records`. A first answer and its repeats
/// are all made here, from the log alone.
fn answer(
    id: GameId,
    kind: Kind,
    records: &[HashedRecord],
    caller: &Caller,
) -> Result<Answer, Problem> {
    let mut answer = Answer { version: 0, events: Vec::new() };
    let viewer = caller.sender().viewer();
    for hashed in records.iter().filter(|hashed| hashed.record.command_name() != Step::WAKE) {
        if let Some(refusal) = &hashed.record.refused {
            return Err(refusal.clone().into());
        }
        answer.version = hashed.version;
        reveal(kind, hashed, 0, &viewer, &mut answer.events)
            .map_err(|error| reported(id, error))?;
    }
    Ok(answer)
}
