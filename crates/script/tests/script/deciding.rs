use serde_json::{Value, json};
use skald_core::{Dice, Viewer};
use skald_testkit::{fight_row, gm, player, spectator};

use crate::{act, assert_fails, failure_in, noted, table_of, tally};

#[test]
fn the_state_shows_an_event_as_soon_as_it_is_emitted() {
    let body = "const { state, emit, actor, now } = move; emit('Added', { by: 2 }); note([state.n, actor, now]);";
    assert_eq!(noted(body), json!([2, "ada", 0]));
}

#[test]
fn a_refusal_takes_back_what_was_emitted_even_if_it_is_caught() {
    for body in [
        "note(1); move.refuse('shut', 'It is shut.');",
        "note(1); try { move.refuse('shut', 'It is shut.'); } catch {}",
    ] {
        let problem =
            table_of(&tally("", "", body)).refused(&player("ada"), json!({"type": "act"}), "shut");
        assert_eq!((problem.status, &*problem.detail), (409, "It is shut."));
    }
}

#[test]
fn a_misused_move_fails_at_its_line_even_if_it_is_caught() {
    for (misuse, cause) in [
        ("move.emit('Lost', {})", "not one of the script's `events`"),
        ("move.emit('Noted', 7)", "must be an object"),
        ("move.refuse('Not now')", "snake_case"),
        ("move.roll(0)", "whole number"),
        ("move.shuffle('abc')", "an array"),
    ] {
        assert_fails(&format!("try {{ {misuse}; }} catch {{}}"), cause);
    }
    assert_fails("throw 'up';", "it threw \"up\"");
    let reducer =
        tally("", "", "note(1);").replace("state.note = note;", "return { ...state, note };");
    assert!(failure_in(&reducer).contains("in place"));
}

#[test]
fn rolls_and_shuffles_are_the_records_dice() {
    let mut table = table_of(&tally(
        "",
        "",
        "const deck = [1, 2, 3, 4, 5]; note([move.roll(20), move.shuffle(deck), deck]);",
    ));
    act(&mut table).unwrap();
    let (dice, mut deck) = (Dice::new(table.records()[1].record.dice.unwrap()), [1, 2, 3, 4, 5]);
    let roll = dice.roll(20);
    dice.shuffle(&mut deck);
    assert_eq!(table.view(&gm())["note"], json!([roll, deck, [1, 2, 3, 4, 5]]));
}

fn secretive(members: &str) -> String {
    tally("", "seats: ['ada', 'bo'],", "note('key');")
        .replace("Noted: {", &format!("Noted: {{ {members},"))
}

#[test]
fn a_line_is_made_of_what_its_viewer_may_know() {
    let members = "reveal: (data, { role, actor }) => (actor === 'ada' ? data : role === 'player' ? {} : null), \
        line: ({ note }, { role }) => `${role} sees ${note ?? 'nothing'}`";
    let mut table = table_of(&secretive(members));
    act(&mut table).unwrap();
    let lines =
        [gm(), player("ada"), player("bo"), spectator()].map(|by| table.history(&by).lines());
    let expected = [" gm sees key", " player sees key", " player sees nothing", ""];
    assert_eq!(lines, expected.map(|line| format!("The game begins.{line}")));
}

#[test]
fn an_event_with_no_line_is_told_from_what_was_revealed() {
    let mut table = table_of(&secretive("reveal: () => ({ length: 3 })"));
    assert_eq!(act(&mut table).unwrap().lines(), "Noted: length 3.");
}

#[test]
fn an_event_that_cannot_be_told_to_some_seat_is_never_logged() {
    let cause =
        failure_in(&secretive("line: (data, { actor }) => (actor === 'bo' ? data.x.y : '')"));
    assert!(cause.starts_with("game.js:6: in events.Noted.line: "), "{cause}");
}

const TIMER: &str = "deadline: ({ n }) => (n + 1) * 1000, outcome: ({ n }) => (n > 1 ? { winners: ['ada'] } : null),";

#[test]
fn ticks_come_in_the_games_own_time_until_there_is_an_outcome() {
    let members = format!(
        "{TIMER} tick({{ emit, now, actor }}) {{ emit('Added', {{ by: 1, now, actor }}); }},"
    );
    let mut table =
        table_of(&tally("", &format!("{members} legal: () => [{{ type: 'act' }}],"), ""));
    let ada = Viewer::Player("ada".parse().unwrap());
    assert_eq!((table.wait(999).0.len(), table.game().moves(&ada).unwrap().len()), (0, 1));
    let ticks = Vec::from_iter(table.wait(60_000).0.into_iter().map(|event| event.data));
    assert_eq!(ticks, [1000, 2000].map(|now| json!({"by": 1, "now": now, "actor": null})));
    table.refused(&player("ada"), json!({"type": "act"}), "ended");
    assert_eq!(
        (table.game().next_deadline().unwrap(), table.game().moves(&ada).unwrap()),
        (None, Vec::<Value>::new())
    );
    let row = fight_row(table.game(), "match").unwrap();
    assert_eq!(
        (json!(row.status), row.ended_at.unwrap().since(row.started_at).get()),
        (json!("ended"), 2000)
    );
}

#[test]
fn a_tick_must_move_its_deadline() {
    let mut table = table_of(&tally("", &format!("{TIMER} tick() {{}},"), ""));
    let problem = table.send(&gm(), json!({"type": "advance_clock", "ms": 1000})).unwrap_err();
    assert!(
        problem.cause().contains("left the deadline due") && !problem.detail.contains("deadline")
    );
}
