//! A kitchen timer, as a kind of game.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::{
    Decision, FoldError, KindBuilder, Kinds, Millis, Problem, Refusal, Revealed, Revision, Rules,
    Sender, Timers, Timestamp, Viewer,
};

pub(crate) fn kinds() -> Kinds {
    Kinds::new([KindBuilder::<Timer>::default().timers().build()]).unwrap()
}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Timer {
    notes: u64,
    rings: u64,
    due: Option<Timestamp>,
    again: Option<Millis>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Command {
    Set { ms: Millis, again: Option<Millis> },
    Note { text: String, times: Option<u64> },
    Refuse {},
    Panic {},
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) enum Event {
    Set { ms: Millis, again: Option<Millis> },
    Rang {},
    Noted { text: String },
}

impl Rules for Timer {
    const KIND: &str = "timer";

    type Setup = ();
    type Command = Command;
    type Event = Event;
    type State = Self;
    type View = Self;

    fn start((): (), _: Timestamp) -> Result<Self, Problem> {
        Ok(Self::default())
    }

    fn admit(_: &mut Command, _: &Sender, _: Revision) -> Result<(), Problem> {
        Ok(())
    }

    fn decide(decision: &mut Decision<'_, Self>, command: &Command) -> Result<(), Refusal> {
        match command {
            &Command::Set { ms, again } => decision.emit(Event::Set { ms, again }),
            Command::Note { text, times } => {
                (0..times.unwrap_or(1))
                    .for_each(|_| decision.emit(Event::Noted { text: text.clone() }));
            }
            Command::Refuse {} => return Err(Refusal::new("no", "No.").with("because", 7)),
            Command::Panic {} => {
                decision.emit(Event::Noted { text: "half done".into() });
                panic!("as asked");
            }
        }
        Ok(())
    }

    fn evolve(timer: &mut Self, event: Event, at: Timestamp) -> Result<(), FoldError> {
        match event {
            Event::Set { ms, again } => (timer.due, timer.again) = (Some(at.plus(ms)), again),
            Event::Rang {} => {
                (timer.rings, timer.due) = (timer.rings + 1, timer.again.map(|ms| at.plus(ms)));
            }
            Event::Noted { .. } => timer.notes += 1,
        }
        Ok(())
    }

    fn view(timer: &Self, _: &Viewer, _: Timestamp) -> Self {
        Self { ..*timer }
    }

    fn reveal(event: Event, viewer: &Viewer) -> Option<Revealed<Event>> {
        let secret = matches!(&event, Event::Noted { text } if text == "secret");
        (!secret || *viewer == Viewer::Gm).then(|| Revealed::new(event, String::new()))
    }
}

impl Timers for Timer {
    fn next_deadline(timer: &Self) -> Option<Timestamp> {
        timer.due
    }

    fn tick(decision: &mut Decision<'_, Self>) {
        decision.emit(Event::Rang {});
    }

    fn postpone(timer: &mut Self, slept: Millis) {
        timer.due = timer.due.map(|due| due.plus(slept));
    }
}
