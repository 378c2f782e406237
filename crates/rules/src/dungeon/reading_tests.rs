//! The sentence reader on its own, with names that are made to confuse it.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use skald_core::Refusal;

use super::addressing;
use super::direction::Direction;
use super::naming::{Candidate, Lineup};
use super::sentence::{self, Intent};
use super::words::Lexicon;

const LEXICON: Lexicon = Lexicon::FOLDED;

type Names<'a> = Lineup<'a, usize>;

fn phrase(text: &str) -> Vec<String> {
    LEXICON.words(text)
}

fn read(text: &str) -> Result<Intent<'_>, Refusal> {
    sentence::read(LEXICON, text)
}

fn address<T>(spoken: &str, find: impl Fn(&str) -> Option<T>) -> (Option<T>, &str) {
    addressing::address(LEXICON, spoken, find)
}

/// Each is unlike the others, and is its own place in the list.
fn sight<'a>(names: &[&'a str]) -> Names<'a> {
    let candidate = |(item, (name, id)): (usize, (&&'a str, &'a str))| Candidate {
        item,
        id,
        name,
        rank: 0,
        rank_by_start: 0,
        like: id,
        is_actor: false,
        named_ago: None,
    };
    let ids = ["0", "1", "2", "3", "4", "5"];
    Lineup::new(LEXICON, names.iter().zip(ids).enumerate().map(candidate))
}

fn pair(
    text: &str,
    firsts: &Names<'_>,
    seconds: &Names<'_>,
) -> Result<(usize, Option<usize>), Refusal> {
    let typed = phrase(text);
    let (head, tail) = firsts.split(&typed, &["with", "on"], seconds);
    Ok((firsts.pick(head)?, tail.map(|tail| seconds.pick(tail)).transpose()?))
}

#[test]
fn a_verb_is_found_whatever_the_case_spacing_and_fillers() {
    assert_eq!(read("  Go  to the North-East. "), Ok(Intent::Move(Direction::Northeast)));
    assert_eq!(read("x u"), Ok(Intent::LookToward(Direction::Up)));
    assert_eq!(read("pick the sword up"), Ok(Intent::Stash(phrase("the sword"))));
    assert_eq!(read("SAY  To be,  or not. "), Ok(Intent::Say("To be,  or not.")));
    assert_eq!(read("atack rat").unwrap_err().extra["nearest"], "attack");
}

#[test]
fn a_number_in_a_name_comes_before_a_count() {
    let names = sight(&["Goblin 20", "Goblin", "Goblin 3", "Éclair"]);
    let picked = ["goblin", "goblin 3", "goblin 2", "2.goblin", "goblin-20", "ECLA"];
    assert_eq!(picked.map(|text| names.pick(&phrase(text)).unwrap()), [1, 2, 0, 0, 0, 3]);
    assert_eq!(names.pick(&phrase("goblin 4")).unwrap_err().code, "not_here");
}

#[test]
fn a_name_may_hold_the_joiner() {
    let (foes, arms) = (sight(&["Man", "Man with Axe"]), sight(&["Axe", "Axe with Spikes"]));
    let pair = |text| pair(text, &foes, &arms);
    assert_eq!(pair("man with axe"), Ok((1, None)));
    assert_eq!(pair("man with axe with axe"), Ok((1, Some(0))));
    assert_eq!(pair("man with spikes"), Ok((0, Some(1))));
    assert_eq!(pair("man with spoon").unwrap_err().detail, "You see no \"spoon\" here.");
}

#[test]
fn only_a_whole_name_with_words_after_it_is_addressed() {
    let find = |typed: &str| {
        ["Bo", "Bo Peep", "The Owl"].into_iter().find(|name| LEXICON.key(name) == typed)
    };
    assert_eq!(address("bo peep  Come here.", find), (Some("Bo Peep"), "Come here."));
    assert_eq!(address("to Bo, :) hi", find), (Some("Bo"), ":) hi"));
    assert_eq!(address("the owl \"who?\"", find), (Some("The Owl"), "who?"));
    assert_eq!(address("\"Bo is here\"", find), (None, "Bo is here"));
    assert_eq!(address("a bo is no peep", find), (None, "a bo is no peep"));
    assert_eq!(address("Bo", find), (None, "Bo"));
    assert_eq!(address("peep at Bo now", find), (None, "peep at Bo now"));
}

const TRICKY: &str =
    "((the|a|with|on|go|say|pick|up|my|me|it|all|#1|n|1|2|rat|Rat|é|🐉|\\.|\"|-) ?){1,4}";

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(500), ..Default::default() })]

    #[test]
    fn any_500_characters_get_an_answer(
        text in prop_oneof!["\\PC{0,500}", prop::collection::vec(TRICKY, 0..40).prop_map(|parts| parts.join(" "))],
    ) {
        let names = sight(&["Rat", "Rat with a Hat", "2"]);
        if let Err(refusal) = read(&text) {
            prop_assert_eq!(refusal.code, "not_understood");
        }
        if let Err(refusal) = pair(&text, &names, &names) {
            prop_assert!(["not_here", "ambiguous", "not_understood"].contains(&&*refusal.code));
        }
        prop_assert!(text.contains(address(&text, |key| (key == "rat").then_some(())).1));
    }

    #[test]
    fn every_choice_picks_a_different_thing(names in prop::collection::vec(TRICKY, 2..6), typed in TRICKY) {
        let names = sight(&Vec::from_iter(names.iter().map(String::as_str)));
        let refusal = names.pick(&phrase(&typed)).err().filter(|refusal| refusal.code == "ambiguous");
        let choices = refusal.map(|refusal| refusal.extra["choices"].clone()).unwrap_or_default();
        let choices = choices.as_array().into_iter().flatten().filter_map(|choice| choice.as_str());
        let mut picked: Vec<_> = choices.map(|choice| names.pick(&phrase(choice)).unwrap()).collect();
        let offered = picked.len();
        picked.dedup();
        prop_assert_eq!(picked.len(), offered);
    }
}
