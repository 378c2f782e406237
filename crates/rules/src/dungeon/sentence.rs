//! Reads a sentence as far as its verb. What its names mean depends on who is where: see `sight`.

use skald_core::{Refusal, nearest, quoted};

use super::direction::Direction;
use super::gates::Gates;
use super::vocabulary::{VERBS, alias, hints};
use super::words::{Lexicon, Reference};

type Words = Vec<String>;

/// What a sentence asks.
#[derive(Debug, PartialEq)]
pub(super) enum Intent<'a> {
    Move(Direction),
    Look,
    LookToward(Direction),
    LookAt(Words),
    LookIn(Words),
    Equip(Words),
    Stash(Words),
    /// As `Stash`, but for what is equipped before what is on the floor.
    Unequip(Words),
    Drop(Words),
    TakeAll,
    UnequipAll,
    DropAll,
    /// An object, `to` a character.
    Give(Words),
    /// A target, perhaps `with` a weapon.
    Attack(Words),
    Defend,
    /// An object, perhaps `on` a target.
    Use(Words),
    Open(Words),
    Close(Words),
    Loot(Words),
    /// The words exactly as typed, perhaps after a name.
    Say(&'a str),
    /// A name, and the words exactly as typed.
    Whisper(&'a str),
    Talk(Words),
    Inventory,
    Help,
}

type Reading<'a> = Result<Intent<'a>, Refusal>;

/// Whether `sentence` asks for the last one again.
pub(super) fn is_again(lexicon: Lexicon, sentence: &str) -> bool {
    lexicon.0.remembers_sentences()
        && matches!(lexicon.keywords(&lexicon.words(sentence))[..], ["again" | "g"])
}

pub(super) fn read(lexicon: Lexicon, sentence: &str) -> Reading<'_> {
    let all = lexicon.words(sentence);
    if let Some(way) = lexicon.direction(&all) {
        return Ok(Intent::Move(way));
    }
    let mut all = lexicon.unled(&all).iter().cloned();
    let (typed, mut rest) = (all.next().unwrap_or_default(), Vec::from_iter(all));
    let verb = verb(lexicon, &typed, &mut rest).ok_or_else(|| unknown_verb(&typed))?;
    let is_all = lexicon.reference(&rest) == Some(Reference::All);
    let thing = |rest: Words, intent: fn(Words) -> Intent<'static>| match rest.is_empty() {
        true => Err(not_understood(format!("What do you want to {verb}?"))),
        false => Ok(intent(rest)),
    };
    let speech = || {
        let lacking = || not_understood(format!("What do you want to {verb}?"));
        spoken(lexicon, sentence, &typed).ok_or_else(lacking)
    };
    match verb {
        "move" => lexicon.direction(&rest).map(Intent::Move).ok_or_else(|| {
            not_understood("Which way? Name a compass point, up or down, as in \"move north\".")
        }),
        "look" => Ok(look(lexicon, rest)),
        "stash" if is_all => Ok(Intent::TakeAll),
        "unequip" if is_all => Ok(Intent::UnequipAll),
        "drop" if is_all => Ok(Intent::DropAll),
        "equip" => thing(rest, Intent::Equip),
        "stash" => thing(rest, Intent::Stash),
        "unequip" => thing(rest, Intent::Unequip),
        "drop" => thing(rest, Intent::Drop),
        "put" => Err(not_understood("Put it \"down\", \"on\" or \"in backpack\".")),
        "give" if rest.iter().any(|word| word == "to") => Ok(Intent::Give(rest)),
        "give" => Err(give_what()),
        "attack" => thing(rest, Intent::Attack),
        "use" => thing(rest, Intent::Use),
        "open" => thing(rest, Intent::Open),
        "close" => thing(rest, Intent::Close),
        "loot" => thing(rest, Intent::Loot),
        "say" => speech().map(Intent::Say),
        "whisper" => speech().map(Intent::Whisper),
        "talk" => talk(&rest),
        "again" => Err(not_understood("Type \"again\" alone to repeat your last sentence.")),
        "defend" => Ok(Intent::Defend),
        "inventory" => Ok(Intent::Inventory),
        "help" => Ok(Intent::Help),
        _ => Err(unknown_verb(verb)),
    }
}

/// The verb that `typed` is with its particle, which is taken out of `rest`.
fn verb(lexicon: Lexicon, typed: &str, rest: &mut Words) -> Option<&'static str> {
    match typed {
        "pick" if particle(rest, "up") => return Some("stash"),
        _ if !lexicon.0.has_everyday_phrases() => {}
        "take" | "get" if rest.len() > 2 && rest.starts_with(&["all".into(), "from".into()]) => {
            rest.drain(..2);
            return Some("loot");
        }
        "take" if particle(rest, "off") => return Some("unequip"),
        "put" if into_backpack(lexicon, rest) || particle(rest, "away") => return Some("stash"),
        "put" if particle(rest, "down") => return Some("drop"),
        "put" if particle(rest, "on") => return Some("equip"),
        _ => {}
    }
    VERBS.into_iter().find(|verb| *verb == typed).or_else(|| alias(lexicon.0, typed))
}

/// Takes `word` from either end: "pick up the sword", or "pick the sword up".
fn particle(rest: &mut Words, word: &str) -> bool {
    let ends = [0, rest.len().saturating_sub(1)];
    let end = ends.into_iter().find(|end| rest.get(*end).is_some_and(|found| found == word));
    end.map(|end| rest.remove(end)).is_some()
}

/// Takes "in my backpack" from the end.
fn into_backpack(lexicon: Lexicon, rest: &mut Words) -> bool {
    let at = rest.iter().rposition(|word| is_in(word));
    let at = at.filter(|at| rest.get(at + 1..).is_some_and(|place| is_backpack(lexicon, place)));
    at.map(|at| rest.truncate(at)).is_some()
}

fn is_in(word: &str) -> bool {
    matches!(word, "in" | "into" | "inside")
}

fn is_backpack(lexicon: Lexicon, words: &[String]) -> bool {
    matches!(lexicon.keywords(words)[..], ["backpack" | "pack" | "inventory"] | ["back", "pack"])
}

fn look(lexicon: Lexicon, rest: Words) -> Intent<'static> {
    match rest.as_slice() {
        [] => Intent::Look,
        [only] if only == "around" => Intent::Look,
        [first, place @ ..]
            if is_in(first) && !place.is_empty() && lexicon.0.has_everyday_phrases() =>
        {
            match is_backpack(lexicon, place) {
                true => Intent::Inventory,
                false => Intent::LookIn(place.to_vec()),
            }
        }
        _ => lexicon.direction(&rest).map_or(Intent::LookAt(rest), Intent::LookToward),
    }
}

fn talk(rest: &[String]) -> Reading<'static> {
    let led = rest.split_first().filter(|(lead, _)| *lead == "to" || *lead == "with");
    match led.map_or(rest, |(_, name)| name) {
        [] => Err(not_understood("Whom do you want to talk to?")),
        name => Ok(Intent::Talk(name.to_vec())),
    }
}

/// What follows `verb`, as it was typed.
fn spoken<'a>(lexicon: Lexicon, sentence: &'a str, verb: &str) -> Option<&'a str> {
    let mut cuts = (1..=sentence.len()).filter_map(|at| sentence.split_at_checked(at));
    let (_, rest) = cuts.find(|(before, _)| match lexicon.0.folds_names() {
        true => lexicon.words(before).last().is_some_and(|word| word == verb),
        false => before.to_ascii_lowercase().ends_with(verb),
    })?;
    Some(rest.strip_prefix([':', ',']).unwrap_or(rest).trim())
        .filter(|words| !words.is_empty() && rest != ".")
}

pub(super) fn not_understood(detail: impl Into<String>) -> Refusal {
    Refusal::new("not_understood", detail)
}

pub(super) fn give_what() -> Refusal {
    not_understood("Name what to give and to whom, as in \"give sword to Bo\".")
}

fn unknown_verb(typed: &str) -> Refusal {
    let unknown = format!("There is no verb {}.", quoted(typed));
    match nearest(typed, hints()) {
        Some(verb) => {
            not_understood(format!("{unknown} Did you mean \"{verb}\"?")).with("nearest", verb)
        }
        None => not_understood(format!("{unknown} \"help\" lists them.")),
    }
}
