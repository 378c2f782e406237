//! Pig: roll as often as you dare and bank the sum, but a 1 loses it. The first to the goal wins.

use std::process::ExitCode;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald::{
    Decision, FoldError, Id, Int, Kind, Outcome, Problem, Refusal, Revealed, Revision, Rules,
    Sender, Timestamp, Viewer,
};

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct Setup {
    /// The score that wins.
    goal: Int<1, 1000>,
}

impl Default for Setup {
    fn default() -> Self {
        Self { goal: Int::clamped(100) }
    }
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Command {
    Join { actor: Option<Id> },
    Roll { actor: Option<Id> },
    Hold { actor: Option<Id> },
}

#[derive(Serialize, Deserialize, JsonSchema)]
enum Event {
    Joined { actor: Id },
    Rolled { actor: Id, die: u32 },
    Held { actor: Id, score: i64 },
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
struct Pig {
    goal: i64,
    /// Each player and their score. The first is up.
    players: Vec<(Id, i64)>,
    /// What this turn has rolled so far.
    pot: i64,
}

impl Pig {
    fn score_if_up(&self, actor: &Id) -> Result<i64, Refusal> {
        match self.players.as_slice() {
            [(up, score), _] if up == actor => Ok(*score),
            _ => Err(Refusal::new("not_your_turn", "Wait for your turn.")),
        }
    }

    fn end_turn(&mut self, banked: Option<i64>) -> Result<(), FoldError> {
        let (_, score) = self.players.first_mut().ok_or_else(|| FoldError::new("nobody is up"))?;
        (*score, self.pot) = (banked.unwrap_or(*score), 0);
        self.players.rotate_left(1);
        Ok(())
    }
}

impl Rules for Pig {
    const KIND: &'static str = "pig";
    type Setup = Setup;
    type Command = Command;
    type Event = Event;
    type State = Self;
    type View = Self;

    fn start(setup: Setup, _: Timestamp) -> Result<Self, Problem> {
        Ok(Self { goal: setup.goal.get(), players: Vec::new(), pot: 0 })
    }

    fn admit(command: &mut Command, sender: &Sender, _: Revision) -> Result<(), Problem> {
        let (Command::Join { actor } | Command::Roll { actor } | Command::Hold { actor }) = command;
        sender.imply_actor(actor)
    }

    fn decide(decision: &mut Decision<'_, Self>, command: &Command) -> Result<(), Refusal> {
        let pig = decision.state();
        let event = match command {
            Command::Join { actor: Some(actor) } => {
                if pig.players.len() == 2 || pig.players.iter().any(|(id, _)| id == actor) {
                    return Err(Refusal::new("no_seat", "There is no seat for you."));
                }
                Event::Joined { actor: actor.clone() }
            }
            Command::Roll { actor: Some(actor) } => {
                pig.score_if_up(actor)?;
                Event::Rolled { actor: actor.clone(), die: decision.dice().roll(6) }
            }
            Command::Hold { actor: Some(actor) } => {
                Event::Held { actor: actor.clone(), score: pig.score_if_up(actor)? + pig.pot }
            }
            _ => unreachable!("`admit` has filled in the actor"),
        };
        decision.emit(event);
        Ok(())
    }

    fn evolve(pig: &mut Self, event: Event, _: Timestamp) -> Result<(), FoldError> {
        match event {
            Event::Joined { actor } => pig.players.push((actor, 0)),
            Event::Rolled { die: 1, .. } => pig.end_turn(None)?,
            Event::Rolled { die, .. } => pig.pot += i64::from(die),
            Event::Held { score, .. } => pig.end_turn(Some(score))?,
        }
        Ok(())
    }

    fn view(pig: &Self, _: &Viewer, _: Timestamp) -> Self {
        pig.clone()
    }

    fn reveal(event: Event, _: &Viewer) -> Option<Revealed<Event>> {
        let line = match &event {
            Event::Joined { actor } => format!("{actor} sits down."),
            Event::Rolled { actor, die } => format!("{actor} rolls a {die}."),
            Event::Held { actor, score } => format!("{actor} holds at {score}."),
        };
        Some(Revealed::new(event, line))
    }

    fn legal(pig: &Self, actor: &Id) -> Vec<Command> {
        let moves = [Command::Roll { actor: None }, Command::Hold { actor: None }];
        pig.score_if_up(actor).map_or(Vec::new(), |_| moves.into())
    }

    fn outcome(pig: &Self) -> Option<Outcome> {
        let (winner, _) = pig.players.iter().find(|(_, score)| *score >= pig.goal)?;
        Some(Outcome::won_by([winner.clone()]))
    }
}

fn main() -> ExitCode {
    skald::run([Kind::of::<Pig>()])
}
