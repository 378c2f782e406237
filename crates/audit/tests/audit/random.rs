//! What holds for any game of any kind, played and forged from a seed.

use serde_json::{Value, json};
use skald_audit::{Audit, ChainVerdict, RulesVerdict};
use skald_core::Dice;
use skald_testkit::kinds;
use skald_testkit::{Table, bots};

use crate::forms::resaved;
use crate::log::{Forgery, assert_passes, export, fork, verify};

fn games(seeds: u64, steps: usize) -> impl Iterator<Item = (Table, Dice)> {
    let seeded =
        bots::KINDS.into_iter().flat_map(move |kind| (0..seeds).map(move |seed| (kind, seed)));
    seeded.map(move |(kind, seed)| (bots::play(kind, seed, steps), bots::dice(!seed)))
}

fn below(count: usize, dice: &Dice) -> usize {
    dice.roll(count.try_into().unwrap()) as usize - 1
}

/// Changes, drops or plants one field somewhere in `value`, and gives its path.
fn change(value: &mut Value, dice: &Dice) -> String {
    match value {
        Value::Object(fields) if fields.is_empty() || dice.roll(15) == 1 => {
            fields.insert("planted".into(), json!(1));
            return "/planted".into();
        }
        Value::Object(fields) => {
            let key = fields.keys().nth(below(fields.len(), dice)).unwrap().clone();
            let dropped = dice.roll(15) == 1 && fields.remove(&key).is_some();
            let rest = if dropped { String::new() } else { change(&mut fields[&key], dice) };
            return format!("/{key}{rest}");
        }
        Value::Array(items) if items.is_empty() => items.push(json!(1)),
        Value::Array(items) => {
            let index = below(items.len(), dice);
            return format!("/{index}{}", change(&mut items[index], dice));
        }
        Value::String(text) => text.push('x'),
        Value::Number(number) => *number = (number.as_i64().unwrap() + 1).into(),
        Value::Bool(truth) => *truth = !*truth,
        Value::Null => *value = json!(1),
    }
    String::new()
}

#[test]
fn any_game_verifies_and_gives_back_its_records_and_state() {
    for (table, dice) in games(4, 120) {
        let file = export(table.records());
        let mut audit = Audit::open(file.as_bytes(), &kinds(), u64::MAX).unwrap();
        let read = Vec::from_iter(std::iter::from_fn(|| audit.next_record().unwrap()));
        assert_eq!(read, table.records());
        assert_eq!(audit.game().unwrap().snapshot(), table.game().snapshot());
        let report = audit.finish().unwrap();
        assert_eq!((report.fault, report.version), (None, table.game().version()));
        assert_passes(export(&fork(&read[..=below(read.len(), &dice)], 10)));
    }
}

#[test]
fn any_one_change_breaks_the_chain_on_its_line() {
    for (table, dice) in games(2, 20) {
        let log = Forgery::of(table.records());
        for line in 2..log.0.len() {
            let mut path = String::new();
            let report = verify(log.with(line, |r| path = change(r, &dice)).text()).unwrap();
            let found = (report.chain, report.fault.map(|fault| fault.line));
            assert_eq!(found, (ChainVerdict::Broken, Some(line as u64)), "{path}");
        }
    }
}

#[test]
fn any_one_change_is_found_under_new_hashes_and_one_to_an_event_is_placed() {
    for (table, dice) in games(2, 20) {
        let log = Forgery::of(table.records());
        for line in 2..log.0.len() {
            let mut path = String::new();
            let forged = log.with(line, |record| path = change(record, &dice)).rehashed();
            if forged.0 != log.0 {
                let fault = verify(forged.text()).unwrap().fault;
                assert!(fault.is_some_and(|fault| fault.line >= line as u64), "{path}");
            }
            let Some(last) = log.0[line - 1]["events"].as_array().unwrap().len().checked_sub(1)
            else {
                continue;
            };
            let forged = log.with(line, |r| path = change(&mut r["events"][last]["data"], &dice));
            if !path.ends_with("/line") {
                let report = verify(forged.resealed()).unwrap();
                let found = (report.rules, report.fault.map(|fault| fault.line));
                assert_eq!(found, (RulesVerdict::Differs, Some(line as u64)), "{path}");
            }
        }
    }
}

#[test]
fn any_resaved_form_gets_the_same_report() {
    for (table, dice) in games(1, 20) {
        let log = Forgery::of(table.records());
        let forged = log.with(2 + below(20, &dice), |record| drop(change(record, &dice)));
        for file in [log.text(), forged.text(), forged.rehashed().text()] {
            let report = json!(verify(&file).unwrap());
            for (number, form) in resaved(&file).into_iter().enumerate() {
                assert_eq!(json!(verify(form).unwrap()), report, "form {number}");
            }
        }
    }
}
