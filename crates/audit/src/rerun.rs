//! Runs each logged command again, and compares what comes of it with what is logged.

use skald_core::{
    Command, CommandOrigin, Context, Creation, Decided, Dice, EngineCommand, Game, Hash, Kind,
    Problem, Record, Role, Sender, input,
};

use crate::clock::Times;
use crate::difference::{Difference, Ignore, Path, differs};
use crate::entry::ParsedRecord;

/// A game that is played again from its commands. After an error it is of no more use.
pub(crate) struct Rerun {
    kind: Kind,
    played: Option<(Game, Times)>,
}

impl Rerun {
    pub(crate) fn new(kind: Kind) -> Self {
        Self { kind, played: None }
    }

    /// Runs a record's command, and gives what the rules make of it. None: it is the first.
    pub(crate) fn run(&mut self, logged: &ParsedRecord) -> Result<Option<Decided>, String> {
        let record = &logged.hashed.record;
        if let Some((index, key)) = &logged.stray {
            return Err(format!(
                "`events[{index}]` has a field {key}, which the rules do not give."
            ));
        }
        let Some((game, times)) = &mut self.played else {
            check_creation(&self.kind, record)?;
            self.played = Some((fold(&self.kind, None, record)?, Times::new(record.at)));
            return Ok(None);
        };
        let command =
            Command::reread(game.kind(), record.command.clone(), &record.by, record.rules)
                .map_err(|problem| not_taken(&problem))?;
        check_command(record, command.json())?;
        check_step(record, command.engine_command(), game)?;
        let fails = |error| format!("The rules fail on this command: {error}.");
        times.check(
            game.clock(),
            game.next_deadline().map_err(fails)?,
            command.engine_command(),
            record.at,
        )?;
        let dice = Dice::new(record.dice.unwrap_or(Hash::ZERO));
        let context = Context {
            sender: &record.by,
            now: record.at,
            dice: &dice,
            revision: record.rules,
            origin: CommandOrigin::Log,
        };
        let decided = game.decide(&command, context, times.last).map_err(fails)?;
        times.pass(record);
        if record.script != game.kind().script_hash() {
            return Err(differs("`script`", record.script, game.kind().script_hash()));
        }
        if record.dice.is_none() && dice.used_key().is_some() {
            return Err("The rules roll dice here, but the record has no `dice`.".into());
        }
        check_decided(
            record,
            &decided,
            self.kind.wording_field.map_or(Ignore::Nothing, Ignore::Wording),
        )?;
        check_dice_were_needed(record, dice.used_key())?;
        Ok(Some(decided))
    }
}

/// `game` after the logged events of `record`. With no game yet, they must begin one.
pub(crate) fn fold(kind: &Kind, game: Option<Game>, record: &Record) -> Result<Game, String> {
    let unfoldable = |index: usize, why: &str| {
        format!("`events[{index}]` does not fold: {}.", why.trim_end_matches('.'))
    };
    let mut events = record.events.iter().enumerate();
    let mut game = match game {
        Some(game) => game,
        None => {
            let (_, first) = events.next().ok_or("The first record has no event.")?;
            Game::begin(kind, first, record.at).map_err(|problem| unfoldable(0, problem.cause()))?
        }
    };
    for (index, event) in events {
        game.evolve(event, record.at).map_err(|why| unfoldable(index, &why.to_string()))?;
    }
    game.follow_dice(record);
    Ok(game)
}

fn not_taken(problem: &Problem) -> String {
    format!("The rules do not take this command: {problem}")
}

fn check_creation(kind: &Kind, record: &Record) -> Result<(), String> {
    if record.command_name() != Creation::COMMAND
        || record.by.role != Role::Admin
        || record.by.actor.is_some()
    {
        return Err(format!("The first record is not the admin's `{}`.", Creation::COMMAND));
    }
    let mut request = record.command.clone();
    if let Some(fields) = request.as_object_mut() {
        fields.retain(|name, _| name != "type" && name != "script");
    }
    let kind = kind.pinned(record.script).map_err(|error| not_taken(&error.into()))?.into_owned();
    let creation = input::typed(&request, "")
        .and_then(|request| Creation::of_kind(kind, request))
        .map_err(|problem| not_taken(&problem))?;
    check_command(record, &creation.command())?;
    let event = creation.event().map_err(|error| not_taken(&error.into()))?;
    check_decided(record, &Decided { events: vec![event], refused: None }, Ignore::Nothing)?;
    check_dice_were_needed(record, None)
}

/// A command is logged as it was parsed, so parsing it again must change nothing.
fn check_command(record: &Record, parsed: &serde_json::Value) -> Result<(), String> {
    let found = Difference::find(&record.command, parsed, Ignore::Nulls);
    found.map_or(Ok(()), |found| Err(found.at(Path::default().in_field("command"))))
}

fn check_step(
    record: &Record,
    engine_command: Option<&EngineCommand>,
    game: &Game,
) -> Result<(), String> {
    match engine_command {
        Some(EngineCommand::Fork(fork)) if fork.version != game.version() => {
            Err(differs("`command.version`", Some(fork.version), Some(game.version())))
        }
        Some(EngineCommand::Fork(fork)) if fork.from == record.game => {
            Err("The game is forked from itself.".into())
        }
        _ if record.by.role == Role::Clock && record.by != Sender::CLOCK => {
            Err("The clock has no actor and no token, but `by` gives it one.".into())
        }
        _ => Ok(()),
    }
}

fn check_decided(record: &Record, decided: &Decided, ignore: Ignore) -> Result<(), String> {
    let [logged, given] =
        [&record.refused, &decided.refused].map(|no| no.as_ref().map(|no| &no.code));
    if logged != given {
        return Err(differs("`refused.code`", logged, given));
    }
    for index in 0..record.events.len().max(decided.events.len()) {
        let place = |field| Path::default().in_field(field).in_item(index).in_field("events");
        match [&record.events, &decided.events].map(|events| events.get(index)) {
            [Some(logged), Some(given)] if logged.name == given.name => {
                if let Some(found) = Difference::find(&logged.data, &given.data, ignore) {
                    return Err(found.at(place("data")));
                }
            }
            events => {
                let [logged, given] = events.map(|event| event.map(|event| &event.name));
                return Err(differs(place("type"), logged, given));
            }
        }
    }
    Ok(())
}

fn check_dice_were_needed(record: &Record, used_key: Option<Hash>) -> Result<(), String> {
    match record.dice.is_some() && used_key.is_none() {
        true => Err("The record has `dice`, but the rules roll none here.".into()),
        false => Ok(()),
    }
}
