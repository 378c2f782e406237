use skald_script::{Tally, Trial};

use crate::{load, tally};

const LEGAL: &str = "seats: ['a', 'b'], legal: () => [{ type: 'act' }],";

fn play(members: &str, body: &str, seed: &str, games: u64) -> Tally {
    let trial =
        Trial { kind: load(&tally("", members, body)).unwrap(), setup: None, seed: seed.into() };
    trial.play(games, || ()).unwrap()
}

#[test]
fn bots_pick_evenly_among_the_seats() {
    let members = format!("{LEGAL} outcome: ({{ note }}) => note && {{ winners: note }},");
    let tally = play(&members, "note(move.roll(3) > 1 ? [move.actor] : []);", "1", 600);
    let counts = Vec::from_iter(tally.wins.values().copied().chain([tally.draws]));
    assert!(
        counts.len() == 3 && counts.iter().all(|count| (160..240).contains(count)),
        "{tally:?}"
    );
}

#[test]
fn with_no_move_the_clock_goes_to_the_deadline() {
    let members = "deadline: () => 5e9, tick: ({ emit }) => emit('Added', { by: 1 }), outcome: ({ n }) => n ? { winners: [] } : null,";
    assert_eq!(play(members, "", "1", 2).draws, 2);
}

#[test]
fn a_game_that_never_ends_is_unfinished() {
    assert_eq!(play(LEGAL, "", "1", 1).unfinished, 1);
}

#[test]
fn a_fault_comes_with_the_seed_that_plays_it_again() {
    let members = format!("{LEGAL} outcome: ({{ note }}) => note && {{ winners: [] }},");
    let body = "if (move.roll(30) === 1) throw new Error('rare'); note(1);";
    let Tally { games, fault, .. } = play(&members, body, "x", 500);
    assert!(games > 1 && fault.as_ref().unwrap().reason.starts_with("game.js:3: "));
    assert_eq!(play(&members, body, &fault.as_ref().unwrap().seed, 1).fault, fault);
}

#[test]
fn a_refused_move_a_dead_end_and_a_failing_view_are_faults() {
    for (members, body, reason) in [
        (LEGAL, "move.refuse('no', 'No.');", "is refused: No. (no)"),
        ("seats: ['a'],", "", "no move, no deadline and no outcome"),
        ("view: (state, { role }) => role === 'gm' || state.x.y,", "", "game.js:2: in view"),
    ] {
        let fault = play(members, body, "1", 1).fault.unwrap();
        assert!(fault.reason.contains(reason), "{fault:?}");
    }
}
