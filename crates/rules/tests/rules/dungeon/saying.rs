use super::{
    keep::Keep,
    party::{Party, join, sender_for},
};

fn gathering() -> Party {
    let mut party = Keep::new().hall(&["king", "goblin"]).enter(&["Ada", "Bob", "Cy", "Dee"]);
    party.now("Dee", "north");
    party
}

#[test]
fn words_reach_the_room_exactly_as_typed() {
    let mut party = gathering();
    let words = "The  KEY is at a door, {name} %s <b>.";
    assert_eq!(party.now("Ada", &format!("SAY {words}")).types(), ["Said"]);
    assert!(party.heard("Cy").contains(words));
    assert!(!party.heard("Dee").contains("KEY"));
}

#[test]
fn a_whisper_reaches_only_the_one_named() {
    let mut party = gathering();
    for (sentence, word) in [("say bob look yonder", "yonder"), ("say to Bob psst", "psst")] {
        party.now("Ada", sentence);
        assert!(party.heard("Bob").contains(word) && !party.heard("Cy").contains(word), "{word}");
    }
    party.now("Ada", "say Dirty Goblin King parley");
    assert!(!party.heard("Bob").contains("parley"));
}

#[test]
fn part_of_a_name_a_single_word_and_quoted_words_go_to_the_room() {
    let mut party = gathering();
    for words in ["angry words", "Bobbing along", "Dee", "\"Bob is a fool\"", "\"Dee is away\""] {
        party.now("Ada", &format!("say {words}"));
        let heard = party.table.history(&sender_for("Cy"));
        let last = heard.0.last().unwrap();
        assert!(last.name == "Said" && last.line.contains(words.trim_matches('"')), "{words}");
    }
}

#[test]
fn the_longest_name_is_the_addressee() {
    let mut party = gathering();
    party.table.ok(&sender_for("Tall"), join("Bob the Tall"));
    party.now("Ada", "say Bob the Tall duck");
    assert!(party.heard("Tall").contains("duck") && !party.heard("Bob").contains("duck"));
}

#[test]
fn a_whisper_to_one_who_is_elsewhere_is_never_broadcast() {
    let mut party = gathering();
    party.cannot("Ada", "say Dee the code is 1234", "not_here");
    party.cannot("Dee", "say Angry Goblin the code is 1234", "not_here");
}
