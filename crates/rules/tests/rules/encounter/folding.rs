//! Events applied as a projection or a replay applies them.

use skald_core::{Event, FightStatus, Game};
use skald_testkit::fight_row;

use super::*;

fn ogre() -> Table {
    encounter(json!([{"id": "ogre", "name": "Ogre", "max_hp": 11}]))
}

fn copy(table: &Table) -> Game {
    Game::restore(table.game().kind(), &table.game().snapshot().unwrap()).unwrap()
}

fn last_event(table: &Table) -> Event {
    table.records().last().unwrap().record.events[0].clone()
}

#[test]
fn an_encounter_is_one_running_fight_from_its_creation() {
    let mut table = encounter(json!([]));
    let mut game = copy(&table);
    assert_eq!(
        game.rows().unwrap().into_iter().map(|row| row.key).collect::<Vec<_>>(),
        ["encounter"]
    );
    assert_eq!(fight_row(&game, "other"), None);
    table.wait(5000);
    add(&mut table, json!({"name": "Rat"}));
    let changes = game.evolve(&last_event(&table), Table::START).unwrap();
    assert!(
        matches!(&changes[..], [skald_core::RowChange::Updated(row)] if row.key == "encounter")
    );
    let fight = fight_row(table.game(), "encounter").unwrap();
    assert_eq!(
        (fight.status, fight.started_at, fight.ended_at),
        (FightStatus::Running, Table::START, None)
    );
    assert_eq!(fight.state, table.view(&gm()));
}

#[test]
fn an_event_that_does_not_fit_is_reported() {
    let mut table = ogre();
    let mut added = last_event(&table);
    assert!(copy(&table).evolve(&added, Table::START).unwrap_err().to_string().contains("twice"));
    update(&mut table, "ogre", json!({"ac": 11}));
    toggle(&mut table, "ogre");
    remove(&mut table, "ogre");
    for hashed in &table.records()[2..] {
        let error = copy(&table).evolve(&hashed.record.events[0], Table::START).unwrap_err();
        assert_eq!(error.to_string(), "ogre is not in the encounter");
    }
    added.data["combatant"]["level"] = json!(99);
    assert!(copy(&table).evolve(&added, Table::START).is_err());
}

#[test]
fn health_follows_the_logged_hit_points() {
    for (hp, health) in [(6, "healthy"), (5, "bloodied"), (0, "down")] {
        let (mut added, mut game) = (last_event(&ogre()), copy(&encounter(json!([]))));
        added.data["combatant"]["hp"] = json!(hp);
        game.evolve(&added, Table::START).unwrap();
        let state = game.view(&gm().viewer(), Table::START).unwrap();
        assert_eq!(state["combatants"][0]["health"], health);
    }
}
