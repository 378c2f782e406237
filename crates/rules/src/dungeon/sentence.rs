//! Reads a sentence as far as its verb. What its names mean depends on who is where: see `naming`.

use skald_core::{Refusal, quoted};

use super::direction::Direction;
use super::naming::Phrase;
use super::words::{is_filler, keywords, words};

/// What a sentence asks.
#[derive(Debug, PartialEq)]
pub(crate) enum Intent<'a> {
    Move(Direction),
    Look,
    LookToward(Direction),
    LookAt(Phrase),
    Equip(Phrase),
    Stash(Phrase),
    Drop(Phrase),
    /// A target, perhaps `with` a weapon.
    Attack(Phrase),
    Defend,
    /// An object, perhaps `on` a target.
    Use(Phrase),
    Open(Phrase),
    Close(Phrase),
    Loot(Phrase),
    /// The words exactly as typed, perhaps after a name.
    Say(&'a str),
    Inventory,
    Help,
}

/// The verbs, by their own names.
pub(crate) const VERBS: [&str; 14] = [
    "move",
    "look",
    "equip",
    "stash",
    "drop",
    "attack",
    "defend",
    "use",
    "open",
    "close",
    "loot",
    "say",
    "inventory",
    "help",
];

const ALIASES: [(&str, &str); 18] = [
    ("go", "move"),
    ("walk", "move"),
    ("l", "look"),
    ("x", "look"),
    ("examine", "look"),
    ("i", "inventory"),
    ("inv", "inventory"),
    ("get", "stash"),
    ("take", "stash"),
    ("pick", "stash"),
    ("wield", "equip"),
    ("wear", "equip"),
    ("kill", "attack"),
    ("hit", "attack"),
    ("k", "attack"),
    ("drink", "use"),
    ("quaff", "use"),
    ("zap", "use"),
];

pub(crate) fn read(sentence: &str) -> Result<Intent<'_>, Refusal> {
    let all = words(sentence);
    if let Some(way) = direction(&all) {
        return Ok(Intent::Move(way));
    }
    let mut all = all.into_iter().skip_while(|word| is_filler(word));
    let (typed, mut rest) = (all.next().unwrap_or_default(), Vec::from_iter(all));
    let alias = ALIASES.iter().find(|(alias, _)| *alias == typed);
    let verb = alias.map_or(typed.as_str(), |(_, verb)| verb);
    if typed == "pick" {
        // "Pick up the sword", or "pick the sword up".
        let ends = [0, rest.len().saturating_sub(1)];
        ends.into_iter()
            .find(|end| rest.get(*end).is_some_and(|w| w == "up"))
            .map(|up| rest.remove(up));
    }
    let thing = |rest: Vec<String>, intent: fn(Phrase) -> Intent<'static>| match rest.is_empty() {
        true => Err(not_understood(format!("What do you want to {verb}?"))),
        false => Ok(intent(Phrase::new(rest))),
    };
    match verb {
        "move" => direction(&rest).map(Intent::Move).ok_or_else(|| {
            not_understood("Which way? Name a compass point, up or down, as in \"move north\".")
        }),
        "look" if rest.is_empty() || rest == ["around"] => Ok(Intent::Look),
        "look" => {
            Ok(direction(&rest).map_or(Intent::LookAt(Phrase::new(rest)), Intent::LookToward))
        }
        "equip" => thing(rest, Intent::Equip),
        "stash" => thing(rest, Intent::Stash),
        "drop" => thing(rest, Intent::Drop),
        "attack" => thing(rest, Intent::Attack),
        "use" => thing(rest, Intent::Use),
        "open" => thing(rest, Intent::Open),
        "close" => thing(rest, Intent::Close),
        "loot" => thing(rest, Intent::Loot),
        "say" => spoken(sentence)
            .map(Intent::Say)
            .ok_or_else(|| not_understood("What do you want to say?")),
        "defend" => Ok(Intent::Defend),
        "inventory" => Ok(Intent::Inventory),
        "help" => Ok(Intent::Help),
        _ => Err(unknown_verb(verb)),
    }
}

/// The direction that `words` are all of: "ne", "north east", "to the north".
fn direction(words: &[String]) -> Option<Direction> {
    let words = keywords(words);
    (words.len() <= 2).then(|| Direction::named(&words.concat()))?
}

/// What follows the verb `say`, as it was typed.
fn spoken(sentence: &str) -> Option<&str> {
    let is_verb =
        |at: &usize| sentence.get(*at..at + 3).is_some_and(|w| w.eq_ignore_ascii_case("say"));
    let rest = sentence.get((0..sentence.len()).find(is_verb)? + 3..)?;
    Some(rest.strip_prefix([':', ',']).unwrap_or(rest).trim())
        .filter(|w| !w.is_empty() && rest != ".")
}

fn not_understood(detail: impl Into<String>) -> Refusal {
    Refusal::new("not_understood", detail)
}

fn unknown_verb(typed: &str) -> Refusal {
    let long_aliases = ALIASES.iter().map(|(alias, _)| *alias).filter(|alias| alias.len() > 3);
    let known = VERBS.into_iter().chain(long_aliases).chain(Direction::ALL.map(Direction::as_str));
    let start: String = typed.chars().take(20).collect();
    let nearest = known.min_by_key(|known| strsim::osa_distance(&start, known)).unwrap_or("help");
    let detail = format!(
        "There is no verb {}. The nearest is \"{nearest}\"; \"help\" lists them.",
        quoted(typed)
    );
    not_understood(detail).with("nearest", nearest)
}
