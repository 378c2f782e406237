//! The state of one hero's fight.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skald_core::{Amount, FightStatus, Id, Millis, Name, Refusal, Timestamp};

use super::clock::{Clock, ClockReading};
use super::compendium::CompendiumVersion;
use super::effects::Effect;
use super::event_data::is_default;
use super::limits::{Percent, Positive};

#[derive(Serialize, Deserialize)]
pub(super) struct Fight {
    pub(super) id: Id,
    pub(super) status: FightStatus,
    pub(super) beast: Beast,
    pub(super) beast_max_hp: Amount,
    pub(super) chores: Vec<ChoreProgress>,
    pub(super) approval: bool,
    pub(super) routine: Option<Id>,
    pub(super) quest: Option<Id>,
    pub(super) reward: Reward,
    /// The Compendium as it stood when the fight began.
    pub(super) edition: CompendiumVersion,
    /// Granted Powers that have left the Compendium since, and last until the fight ends.
    pub(super) kept_powers: BTreeSet<Id>,
    /// The once-per-fight effects that are spent.
    pub(super) used: Vec<Effect>,
    pub(super) stuns: Amount,
    /// Read anew at each of the fight's events.
    pub(super) clock: Clock,
    pub(super) started_at: Timestamp,
    pub(super) ended_at: Option<Timestamp>,
}

/// What a hero fights.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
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
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Chore {
    /// Its id in this fight.
    pub(super) id: Id,
    /// What is to be done.
    pub(super) name: Name,
    /// What finishing it puts on the clock.
    pub(super) minutes: Amount,
}

/// Whether a chore is still to do, was tackled, was sent back to the board, or waits for approval.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum ChoreStatus {
    Open,
    Done,
    Recalled,
    Claimed,
}

/// How far a chore has got in one fight.
#[derive(Serialize, Deserialize)]
pub(super) struct ChoreProgress {
    pub(super) chore: Chore,
    pub(super) status: ChoreStatus,
    /// What it took from the beast. 0 unless it is done.
    pub(super) damage: Amount,
    /// Whether its minutes have gone on the clock, which they do once.
    pub(super) earned_minutes: bool,
}

impl ChoreProgress {
    fn new(chore: Chore) -> Self {
        Self { chore, status: ChoreStatus::Open, damage: Amount::default(), earned_minutes: false }
    }

    /// This chore if its status is `wanted`, or else a refusal with `code` that says how it stands.
    pub(super) fn require(
        &self,
        wanted: ChoreStatus,
        code: &'static str,
    ) -> Result<&Self, Refusal> {
        let stands = match self.status {
            status if status == wanted => return Ok(self),
            ChoreStatus::Open => "is still to do",
            ChoreStatus::Done => "is already done",
            ChoreStatus::Recalled => "is back on the board",
            ChoreStatus::Claimed => "is waiting for approval",
        };
        Err(Refusal::new(code, format!("{} {stands}.", self.chore.name)))
    }
}

/// What a fight pays. All are 0 in a fight that a player set up.
#[derive(Clone, Copy, Default, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Reward {
    /// Experience.
    pub(super) xp: Amount,
    /// Gold.
    pub(super) gp: Amount,
    /// Ability points.
    pub(super) ap: Amount,
}

impl Fight {
    pub(super) fn begin(started: FightStarted, edition: CompendiumVersion, at: Timestamp) -> Self {
        let FightStarted { fight, beast, chores, quest, reward, approval, routine, .. } = started;
        Self {
            id: fight,
            status: FightStatus::Running,
            beast_max_hp: beast.hp,
            clock: Clock { reading: ClockReading::running_from(beast.fuse()), read_at: at },
            beast,
            chores: chores.into_iter().map(ChoreProgress::new).collect(),
            approval,
            routine,
            quest,
            reward,
            edition,
            kept_powers: BTreeSet::new(),
            used: Vec::new(),
            stuns: Amount::default(),
            started_at: at,
            ended_at: None,
        }
    }

    pub(super) fn count(&self, wanted: ChoreStatus) -> i64 {
        self.chores.iter().map(|progress| i64::from(progress.status == wanted)).sum()
    }

    /// How many chores have yet to hurt the beast.
    pub(super) fn chores_left(&self) -> i64 {
        self.count(ChoreStatus::Open) + self.count(ChoreStatus::Claimed)
    }

    /// Whether every chore left is claimed. The clock stands still for as long as that lasts.
    pub(super) fn awaits_approval(&self) -> bool {
        self.count(ChoreStatus::Open) == 0 && self.count(ChoreStatus::Claimed) > 0
    }

    pub(super) fn chore(&self, id: &Id) -> Result<&ChoreProgress, Refusal> {
        let found = self.chores.iter().find(|progress| progress.chore.id == *id);
        found.ok_or_else(|| Refusal::new("no_such_chore", format!("This fight has no chore {id}.")))
    }

    pub(super) fn open_chore(&self, id: &Id) -> Result<&ChoreProgress, Refusal> {
        self.chore(id)?.require(ChoreStatus::Open, "no_such_chore")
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
    /// Whether a player's chores wait for a GM's approval.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) approval: bool,
    /// The routine that was started, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) routine: Option<Id>,
}
