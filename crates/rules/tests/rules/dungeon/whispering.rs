use skald_testkit::player;

use super::keep::Keep;
use super::party::{Party, join, leave, sender_for};

#[track_caller]
fn assert_whispers(party: &mut Party, sentence: &str, target: &str, words: &str) {
    let told = party.now("Ada", sentence);
    let said = told.data("Said");
    assert_eq!([&said["target"], &said["words"]], [target, words], "{sentence}");
}

#[test]
fn a_whisper_takes_a_name_whole_or_in_part() {
    let mut party = Keep::new().hall(&["king", "goblin", "goblin"]).enter(&["Ada", "Ratna", "Cy"]);
    for (sentence, target, words) in [
        ("whisper ratna the Password.", "ratna", "the Password."),
        ("TELL rat, a secret", "ratna", "a secret"),
        ("whisper #ratna \"hello you\"", "ratna", "hello you"),
        ("tell it more", "ratna", "more"),
        ("say #ratna psst", "ratna", "psst"),
        ("whisper to the goblin king parley", "king-1", "parley"),
        ("whisper angry go away", "goblin-1", "go away"),
        ("whisper angry goblin 2 you too", "goblin-2", "you too"),
    ] {
        assert_whispers(&mut party, sentence, target, words);
    }
    assert!(!party.heard("Cy").contains("Said"));
}

#[test]
fn the_words_are_never_taken_for_the_rest_of_anothers_name() {
    let mut party = Keep::new().enter(&["Ada", "Bo", "Ann", "Anni"]);
    party.table.ok(&player("bennett"), join("Bob Bennett"));
    party.table.ok(&player("peep"), join("Bo Peep"));
    for (sentence, target, words) in [
        ("whisper bo be careful", "bo", "be careful"),
        ("whisper bo 2 rats", "bo", "2 rats"),
        ("whisper ann i see", "ann", "i see"),
        ("whisper bo \"peep is late\"", "bo", "peep is late"),
        ("say bo \"peep is late\"", "bo", "peep is late"),
        ("whisper bo peep \"hurry\"", "peep", "hurry"),
    ] {
        assert_whispers(&mut party, sentence, target, words);
    }
}

#[test]
fn a_whisper_that_fits_several_offers_choices_that_work() {
    let mut party = Keep::new().hall(&["king", "goblin", "goblin"]).alone();
    let problem = party.cannot("Ada", "whisper goblin hush", "ambiguous");
    let choices = problem.extra["choices"].as_array().unwrap();
    assert_eq!(choices.len(), 2);
    for (choice, id) in choices.iter().zip(["king-1", "goblin-1"]) {
        assert_whispers(&mut party, &format!("tell {} hush", choice.as_str().unwrap()), id, "hush");
    }
}

#[test]
fn words_for_one_who_has_left_died_or_walked_off_are_never_aloud() {
    let keep = Keep::new().carrying(&["doom"]).hall(&["rat"]);
    let mut party = keep.enter(&["Ada", "Bo", "Cy", "Di", "Eve"]);
    party.table.ok(&sender_for("Bo"), leave());
    party.now("Di", "north");
    party.plays("Ada", "use doom on cy, use doom on rat, use doom on eve");
    party.table.ok(&sender_for("Eve"), join("Zoe"));
    for verb in ["say", "whisper", "tell"] {
        for name in ["Bo", "Cy", "Di", "Eve", "Giant Rat", "#bo"] {
            party.cannot("Ada", &format!("{verb} {name} the code is 1234"), "not_here");
        }
    }
    party.cannot("Ada", "whisper hello there", "not_here");
    party.cannot("Ada", "whisper zoe", "not_understood");
    party.cannot("Ada", "whisper", "not_understood");
}

#[test]
fn a_monster_that_is_talked_to_answers_at_no_cost_of_a_turn() {
    let mut party = Keep::new().hall(&["porter", "wolf"]).enter(&["Ada", "Bo"]);
    party.now("Ada", "attack wolf");
    assert_eq!(party.now("Ada", "talk to the porter").lines(), "Porter says, \"Wipe your feet.\"");
    party.cannot("Ada", "talk to wolf", "no_answer");
    assert!(party.cannot("Ada", "talk to bo", "no_answer").detail.contains("whisper Bo"));
    party.cannot("Ada", "talk to", "not_understood");
}
