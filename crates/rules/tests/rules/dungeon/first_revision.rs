//! Revision 1 decides as it did, and a game begun under it goes on.

use skald_testkit::{Table, player};

use super::keep::Keep;
use super::party::{Party, join, leave, sender_for};

fn begun(keep: Keep, names: &[&str]) -> Party {
    let mut table = Table::of_first_revision("dungeon", keep.0, "keep");
    for name in names {
        table.ok(&sender_for(name), join(name));
    }
    Party { table }
}

#[test]
fn revision_1_knows_none_of_the_new_words() {
    let mut party = begun(Keep::new().carrying(&["sword"]).hall(&["rat"]), &["Ada", "Ratna"]);
    for sentence in ["again", "whisper ratna hi", "give sword to ratna", "put on sword", "talk rat"]
    {
        party.cannot("Ada", sentence, "not_understood");
    }
    for sentence in ["drop all", "drop my sword", "look #rat-1", "look it", "look in backpack"] {
        party.cannot("Ada", sentence, "not_here");
    }
    party.cannot("Ada", "kill rat", "ambiguous");
}

#[test]
fn a_fight_begun_under_revision_1_goes_on() {
    let mut party = begun(Keep::new().hall(&["wolf"]), &["Ada", "Bo"]);
    party.does("Ada", "attack wolf");
    assert_eq!(party.table.ok(&sender_for("Bo"), leave()).types(), ["CharacterLeft"]);
    party.now("Ada", "say Bo has fled");
    party.now("Ada", "attack wolf");
    let mut party = Party { table: party.table.upgraded() };
    party.table.refused(&sender_for("Ada"), leave(), "too_early");
    party.cannot("Ada", "again", "not_understood");
    party.cannot("Ada", "say Bo has fled", "not_here");
    assert!(party.next_turn().types().contains(&"Attacked"));
    assert_eq!(party.table.ok(&sender_for("Ada"), leave()).types(), ["Attacked", "CharacterLeft"]);
}

#[test]
fn names_that_revision_1_let_in_are_still_told_apart() {
    let mut party = begun(Keep::new(), &["Ada", "Bo", "Me", "Hello"]);
    party.table.ok(&player("twin"), join("Bo\u{200b}"));
    let mut party = Party { table: party.table.upgraded() };
    for verb in ["attack NAME", "whisper NAME hi"] {
        let problem = party.cannot("Ada", &verb.replace("NAME", "bo"), "ambiguous");
        let choices = problem.extra["choices"].as_array().unwrap().iter();
        let sentences = choices.map(|choice| verb.replace("NAME", choice.as_str().unwrap()));
        let targets = Vec::from_iter(sentences.map(|sentence| party.target("Ada", &sentence)));
        assert_eq!(targets, ["bo", "twin"]);
    }
    assert_eq!(party.target("Ada", "attack #me"), "me");
    party.table.ok(&sender_for("Hello"), leave());
    party.table.refused(&sender_for("Hello"), join("Hello"), "invalid");
    party.table.ok(&sender_for("Hello"), join("Helen"));
}
