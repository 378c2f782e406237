//! What is meant for one character never reaches another.

use skald_testkit::{Table, player};

use super::keep::Keep;
use super::party::{Party, join, leave};

fn with(mut party: Party, characters: &[(&str, &str)]) -> Party {
    for (id, name) in characters {
        party.table.ok(&player(id), join(name));
    }
    party
}

#[test]
fn a_word_of_an_absent_name_is_not_the_start_of_anothers() {
    let party = Keep::new().carrying(&["potion"]).enter(&["Ada", "Samantha"]);
    let mut party = with(party, &[("vimes", "Sam Vimes")]);
    assert_eq!(party.target("Ada", "whisper sam secret"), "vimes");
    party.now("vimes", "north");
    for sentence in ["again", "whisper sam secret", "give potion to sam", "look sam"] {
        party.cannot("Ada", sentence, "not_here");
    }
    party.table.ok(&player("vimes"), leave());
    for sentence in ["again", "tell sam secret", "kill sam", "kill sam 1", "use potion on sam"] {
        party.cannot("Ada", sentence, "not_here");
    }
    assert_eq!(party.target("Ada", "whisper sama hello"), "samantha");
}

#[test]
fn a_whisper_for_a_dead_monster_or_part_of_a_long_name_reaches_nobody() {
    let party = Keep::new().carrying(&["doom"]).hall(&["rat"]).enter(&["Ada", "Ratna", "Ann"]);
    let mut party = with(party, &[("jones", "Ann Lee Jones")]);
    party.does("Ada", "use doom on rat");
    party.table.ok(&player("jones"), leave());
    party.cannot("Ada", "whisper rat secret", "not_here");
    party.cannot("Ada", "whisper ann lee secret", "not_here");
}

#[test]
fn again_passes_to_no_other_character_whatever_the_verb() {
    for sentence in ["tell ann hi", "give potion to ann", "look ann", "kill ann", "use doom on ann"]
    {
        let party = Keep::new().carrying(&["potion", "potion", "doom"]).alone();
        let mut party = with(party, &[("lee", "Ann Lee")]);
        party.does("Ada", sentence);
        if party.view("lee")["you"]["alive"] == true {
            party.table.ok(&player("lee"), leave());
        }
        with(party, &[("smith", "Ann Smith")]).cannot("Ada", "again", "not_here");
    }
}

#[test]
fn words_for_a_character_named_in_part_are_not_said_aloud() {
    let mut party = with(Keep::new().alone(), &[("vimes", "Sam Vimes")]);
    for sentence in ["say sam secret", "say to Sam, secret", "say vimes secret"] {
        party.cannot("Ada", sentence, "not_here");
    }
    for sentence in ["say \"sam is here\"", "say sam", "say same here"] {
        assert!(party.target("Ada", sentence).is_null(), "{sentence}");
    }
}

#[test]
fn a_name_that_runs_on_into_the_words_is_ambiguous_until_quotes_settle_it() {
    let mut party = with(Keep::new().enter(&["Ada", "Bo"]), &[("thief", "Bo I")]);
    for verb in ["whisper", "say"] {
        let problem = party.cannot("Ada", &format!("{verb} bo I have the key"), "ambiguous");
        assert_eq!(problem.extra["choices"], serde_json::json!(["#thief", "#bo"]));
        for (rest, id) in [("bo \"I do\"", "bo"), ("bo I \"do\"", "thief"), ("#bo I do", "bo")] {
            assert_eq!(party.target("Ada", &format!("{verb} {rest}")), id, "{verb} {rest}");
        }
    }
    party.table.ok(&player("bo"), leave());
    for verb in ["whisper", "say"] {
        party.cannot("Ada", &format!("{verb} bo I have the key"), "not_here");
    }
}

#[test]
fn a_surname_tells_namesakes_apart_but_a_word_of_the_game_does_not() {
    let mut party = with(Keep::new().alone(), &[("lee", "Ann Lee"), ("thief", "Ann I")]);
    assert_eq!(party.target("Ada", "whisper ann lee hello"), "lee");
    party.cannot("Ada", "whisper ann I have the key", "ambiguous");
}

#[test]
fn names_that_revision_1_let_in_steal_no_whisper() {
    let table = Table::of_first_revision("dungeon", Keep::new().0, "keep");
    let names = [("ada", "Ada"), ("bo", "Bo"), ("tag", "#bo I"), ("to", "To Bo")];
    let mut party = Party { table: with(Party { table }, &names).table.upgraded() };
    for verb in ["whisper", "say"] {
        assert_eq!(party.target("Ada", &format!("{verb} #bo I have the key")), "bo");
        party.cannot("Ada", &format!("{verb} to bo run"), "ambiguous");
    }
}
