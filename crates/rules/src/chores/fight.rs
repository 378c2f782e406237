//! The state of one hero's fight.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::{Amount, FightStatus, Id, Millis, Name, Refusal, Timestamp};

use super::clock::{Clock, ClockReading};
use super::compendium::CompendiumVersion;
use super::effects::Effect;
use super::limits::{Percent, Positive};

#[derive(Serialize, Deserialize)]
pub(super) struct Fight {
    pub(super) id: Id,
    pub(super) status: FightStatus,
    pub(super) beast: Beast,
    pub(super) beast_max_hp: Amount,
    pub(super) chores: Vec<(Chore, ChoreStatus)>,
    pub(super) quest: Option<Id>,
    pub(super) reward: Reward,
    /// The Compendium as it stood when the fight began.
    pub(super) edition: CompendiumVersion,
    /// The once-per-fight effects that are spent.
    pub(super) used: Vec<Effect>,
    pub(super) stuns: Amount,
    /// Read anew at each of the fight's events.
    pub(super) clock: Clock,
    pub(super) started_at: Timestamp,
    pub(super) ended_at: Option<Timestamp>,
}

/// What a hero fights.
#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct Beast {
    /// What it is called.
    pub(super) name: Name,
    /// Its hit points.
    pub(super) hp: Amount,
    /// The damage of a full strike.
    pub(super) attack: Positive,
    /// A full fuse: the time between strikes.
    pub(super) minutes: Positive,
    /// The chance that running away works.
    pub(super) escape_percent: Percent,
}

impl Beast {
    pub(super) fn fuse(&self) -> Millis {
        Millis::minutes(self.minutes.get())
    }
}

/// Something real to be done.
#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct Chore {
    /// Its id in this fight.
    pub(super) id: Id,
    /// What is to be done.
    pub(super) name: Name,
    /// What finishing it puts on the clock.
    pub(super) minutes: Amount,
}

/// Whether a chore is still to do, was tackled, or was sent back to the board.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum ChoreStatus {
    Open,
    Done,
    Recalled,
}

/// What a fight pays. All are 0 in a fight that a player started.
#[derive(Clone, Copy, Default, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Reward {
    /// Experience, for another service to pay.
    pub(super) xp: Amount,
    /// Gold, for another service to pay.
    pub(super) gp: Amount,
    /// Ability points, which go to the hero.
    pub(super) ap: Amount,
}

impl Fight {
    pub(super) fn begin(started: FightStarted, edition: CompendiumVersion, at: Timestamp) -> Self {
        let FightStarted { fight, beast, chores, quest, reward, .. } = started;
        Self {
            id: fight,
            status: FightStatus::Running,
            beast_max_hp: beast.hp,
            clock: Clock { reading: ClockReading::running_from(beast.fuse()), read_at: at },
            beast,
            chores: chores.into_iter().map(|chore| (chore, ChoreStatus::Open)).collect(),
            quest,
            reward,
            edition,
            used: Vec::new(),
            stuns: Amount::default(),
            started_at: at,
            ended_at: None,
        }
    }

    pub(super) fn count(&self, wanted: ChoreStatus) -> i64 {
        self.chores.iter().map(|(_, status)| i64::from(*status == wanted)).sum()
    }

    pub(super) fn open_chore(&self, id: &Id) -> Result<&Chore, Refusal> {
        let detail = match self.chores.iter().find(|(chore, _)| chore.id == *id) {
            Some((chore, ChoreStatus::Open)) => return Ok(chore),
            Some((chore, ChoreStatus::Done)) => format!("{} is already done.", chore.name),
            Some((chore, ChoreStatus::Recalled)) => format!("{} is back on the board.", chore.name),
            None => format!("This fight has no chore {id}."),
        };
        Err(Refusal::new("no_such_chore", detail))
    }
}

/// Whose fight an event belongs to.
#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct FightContext {
    /// The hero's id.
    pub(super) actor: Id,
    /// The hero's name.
    pub(super) hero_name: Name,
    /// The fight's id, unique in the game.
    pub(super) fight: Id,
    /// The beast's name.
    pub(super) beast_name: Name,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct FightStarted {
    /// The hero's id.
    pub(super) actor: Id,
    /// The hero's name.
    pub(super) hero_name: Name,
    /// The fight's id, unique in the game.
    pub(super) fight: Id,
    /// What the hero fights.
    pub(super) beast: Beast,
    /// What must be done to win.
    pub(super) chores: Vec<Chore>,
    /// The quest that the fight belongs to.
    pub(super) quest: Option<Id>,
    /// What doing every chore pays.
    pub(super) reward: Reward,
}
