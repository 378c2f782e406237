//! `POST /v1/difficulty`: rates combatants that are in no game.

use schemars::{JsonSchema, SchemaGenerator};
use serde::Deserialize;
use serde_json::Value;
use skald_core::{Dice, FoldError, Hash, OpenRoute, OpenRouteMethod, Problem, input};

use super::{Breakdown, Edition};
use crate::encounter::adding::NewCombatant;
use crate::encounter::bestiary::BestiaryReading;
use crate::encounter::monsters::Monsters;
use crate::encounter::roster::{MAX_COMBATANTS, Roster};

pub(crate) const ROUTE: OpenRoute = OpenRoute {
    name: "difficulty",
    method: OpenRouteMethod::Post,
    summary: "Rates an encounter's difficulty, and stores nothing",
    answer,
    request_schema: SchemaGenerator::into_root_schema_for::<Request>,
    answer_schema: SchemaGenerator::into_root_schema_for::<Breakdown>,
};

/// An encounter to rate.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "DifficultyRequest")]
struct Request {
    /// The rules to rate it by: 2024 unless given.
    edition: Option<Edition>,
    /// As `add_combatant` takes them, with `name` optional. At most 1,000, counts included.
    #[schemars(length(max = MAX_COMBATANTS))]
    combatants: Vec<NewCombatant>,
}

/// Adds the combatants as a game would, so that names and order come out the same.
fn answer(request: &Value) -> Result<Value, Problem> {
    let Request { edition, combatants } = input::typed(request, "")?;
    // Fixed dice, so that one request always gets the same made-up ids.
    let (mut roster, dice) = (Roster::default(), Dice::new(Hash::ZERO));
    for (index, mut newcomer) in combatants.into_iter().take(MAX_COMBATANTS + 1).enumerate() {
        BestiaryReading::resolve(newcomer.monster.as_ref(), &mut newcomer.bestiary)?;
        newcomer.check()?;
        let group =
            newcomer.combatants(&roster, &Monsters::default(), &dice).map_err(|refusal| {
                Problem::invalid(format!(
                    "`combatants[{index}]` cannot be added. {}",
                    refusal.detail
                ))
            })?;
        group.into_iter().try_for_each(|combatant| roster.add(combatant))?;
    }
    let breakdown = Breakdown::new(edition.unwrap_or_default(), &roster.in_order());
    Ok(serde_json::to_value(breakdown).map_err(FoldError::new)?)
}
