//! Runs each logged command again, and compares what comes of it with what is logged.

use skald_core::{
    Command, Creation, Dice, Game, Hash, Kind, Outcome, Problem, Record, Role, Sender, Step, input,
};

use crate::clock::Times;
use crate::difference::{Aside, Difference, Path, differs};
use crate::entry::Logged;

/// A game that is played again from its commands. After an error it is of no more use.
pub(crate) struct Rerun {
    kind: Kind,
    played: Option<(Game, Times)>,
}

impl Rerun {
    pub(crate) fn new(kind: Kind) -> Self {
        Self { kind, played: None }
    }

    /// Takes a record's events on trust.
    pub(crate) fn skip(&mut self, record: &Record) -> Result<(), String> {
        let (game, times) = self.played.take().unzip();
        let mut times = times.unwrap_or(Times::new(record.at));
        times.pass(record);
        self.played = Some((fold(self.kind, game, record)?, times));
        Ok(())
    }

    /// Runs a record's command.
    pub(crate) fn run(&mut self, logged: &Logged) -> Result<(), String> {
        let record = &logged.hashed.record;
        if let Some((index, key)) = &logged.stray {
            return Err(format!(
                "`events[{index}]` has a field {key}, which the rules do not give."
            ));
        }
        let Some((game, times)) = &mut self.played else {
            check_creation(self.kind, record)?;
            return self.skip(record);
        };
        let command = Command::reread(self.kind, record.command.clone(), &record.by)
            .map_err(|problem| not_taken(&problem))?;
        check_command(record, command.json())?;
        check_step(record, command.step(), game)?;
        times.check(game, command.step(), record.at)?;
        let dice = Dice::new(record.dice.unwrap_or(Hash::ZERO));
        let outcome = game
            .decide(&command, &record.by, (times.last, record.at), &dice)
            .map_err(|error| format!("The rules fail on this command: {error}."))?;
        times.pass(record);
        if record.dice.is_none() && dice.used_key().is_some() {
            return Err("The rules roll dice here, but the record has no `dice`.".into());
        }
        check_outcome(record, &outcome, Aside::Wording)?;
        check_dice_were_needed(record, dice.used_key().is_some())
    }
}

/// `game` after the logged events of `record`. With no game yet, they must begin one.
pub(crate) fn fold(kind: Kind, game: Option<Game>, record: &Record) -> Result<Game, String> {
    let error = |index: usize, why: &str| {
        format!("`events[{index}]` does not fold: {}.", why.trim_end_matches('.'))
    };
    let mut events = record.events.iter().enumerate();
    let mut game = match game {
        Some(game) => game,
        None => {
            let (_, first) = events.next().ok_or("The first record has no event.")?;
            Game::begin(kind, first, record.at).map_err(|problem| error(0, &problem.detail))?
        }
    };
    for (index, event) in events {
        game.evolve(event, record.at).map_err(|why| error(index, &why.to_string()))?;
    }
    Ok(game)
}

fn not_taken(problem: &Problem) -> String {
    format!("The rules do not take this command: {problem}")
}

fn check_creation(kind: Kind, record: &Record) -> Result<(), String> {
    if record.command_name() != Creation::COMMAND || record.by != Sender::ADMIN {
        return Err(format!("The first record is not the admin's `{}`.", Creation::COMMAND));
    }
    let mut request = record.command.clone();
    request.as_object_mut().and_then(|fields| fields.remove("type"));
    let creation = input::typed(&request, "")
        .and_then(|request| Creation::new(request, &[kind]))
        .map_err(|problem| not_taken(&problem))?;
    check_command(record, &creation.command())?;
    let event = creation.event().map_err(|error| not_taken(&error.into()))?;
    check_outcome(record, &Outcome { events: vec![event], refused: None }, Aside::Nothing)?;
    check_dice_were_needed(record, false)
}

/// A command is logged as it was parsed, so parsing it again must change nothing.
fn check_command(record: &Record, parsed: &serde_json::Value) -> Result<(), String> {
    let found = Difference::find(&record.command, parsed, Aside::Nulls);
    found.map_or(Ok(()), |found| Err(found.at(Path::default().in_field("command"))))
}

fn check_step(record: &Record, step: Option<&Step>, game: &Game) -> Result<(), String> {
    match step {
        Some(Step::Fork(fork)) if fork.version != game.version() => {
            Err(differs("`command.version`", Some(fork.version), Some(game.version())))
        }
        Some(Step::Fork(fork)) if fork.from == record.game => {
            Err("The game is forked from itself.".into())
        }
        _ if record.by.role == Role::Clock && record.by != Sender::CLOCK => {
            Err("The clock has no actor and no token, but `by` gives it one.".into())
        }
        _ => Ok(()),
    }
}

fn check_outcome(record: &Record, outcome: &Outcome, aside: Aside) -> Result<(), String> {
    let [logged, given] =
        [&record.refused, &outcome.refused].map(|no| no.as_ref().map(|no| &no.code));
    if logged != given {
        return Err(differs("`refused.code`", logged, given));
    }
    for index in 0..record.events.len().max(outcome.events.len()) {
        let place = |field| Path::default().in_field(field).in_item(index).in_field("events");
        match [&record.events, &outcome.events].map(|events| events.get(index)) {
            [Some(logged), Some(given)] if logged.name == given.name => {
                if let Some(found) = Difference::find(&logged.data, &given.data, aside) {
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

fn check_dice_were_needed(record: &Record, rolled: bool) -> Result<(), String> {
    match record.dice.is_some() && !rolled {
        true => Err("The record has `dice`, but the rules roll none here.".into()),
        false => Ok(()),
    }
}
