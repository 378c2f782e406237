use serde_json::{Value, json};
use skald_core::Kinds;
use skald_testkit::{Table, gm, player};

use crate::{load, table_of};

const GAME: &str = r#"export default {
  kind: "tally", seats: ["ada", "bo"], setup: { size: { type: "integer", default: 3 } }, start: (setup) => setup,
  commands: {
    bid: {
      fields: { amount: { type: "integer", maximum: 9 }, to: { type: "string", default: null }, any: { default: 1 } },
      decide: ({ emit, actor }, command) => emit("Got", { actor, command }),
    },
    reset: { gm: true, decide: ({ emit, actor }) => emit("Got", { actor }) },
  },
  events: { Got: { evolve() {} } },
};"#;

#[test]
fn a_command_is_logged_and_decided_with_its_actor_and_every_default() {
    let mut table = table_of(GAME);
    let got = table.ok(&player("ada"), json!({"type": "bid", "amount": "7", "to": null}));
    assert_eq!(
        *got.data("Got"),
        json!({"actor": "ada", "command": {"amount": 7, "to": null, "any": 1}})
    );
    let logged = json!({"type": "bid", "actor": "ada", "amount": 7, "to": null, "any": 1});
    assert_eq!(table.records()[1].record.command, logged);
    assert_eq!(*table.ok(&gm(), json!({"type": "reset"})).data("Got"), json!({"actor": null}));
}

#[test]
fn a_command_that_does_not_fit_is_named_by_its_field() {
    let mut table = table_of(GAME);
    for (command, detail) in [
        (json!({"type": "bid"}), "`amount` is missing"),
        (json!({"type": "bid", "amount": 10}), "`amount` does not fit: 10"),
        (json!({"type": "bid", "amuont": 1}), "Did you mean `amount`?"),
        (
            json!({"type": "bid", "amount": 1, "any": {"a": [0.5]}}),
            "`any.a[0]` must be a whole number",
        ),
        (json!({"type": "bid", "amount": 1, "to": "\u{0}"}), "control character"),
        (json!({"type": "bid", "amount": 1, "actor": "cy"}), "The seats are: ada, bo"),
        (json!({"type": "constructor"}), "Known: bid, reset"),
    ] {
        let problem = table.refused(&player("ada"), command, "invalid");
        assert!(problem.detail.contains(detail), "{problem}");
    }
    table.refused(&gm(), json!({"type": "bid", "amount": 1}), "invalid");
    table.refused(&player("ada"), json!({"type": "bid", "amount": 1, "actor": "bo"}), "forbidden");
    table.refused(&player("ada"), json!({"type": "reset"}), "forbidden");
    assert_eq!(table.records().len(), 1);
}

#[test]
fn a_setup_is_checked_as_a_command_is_and_only_a_gm_sees_it() {
    let kinds = Kinds::new([load(GAME).unwrap()]).unwrap();
    let wrong = Table::among(&kinds, "tally", json!({"size": "big"}), "").map(drop).unwrap_err();
    assert!(wrong.detail.starts_with("`setup.size`"), "{wrong}");
    let setups = [gm(), player("ada")]
        .map(|by| table_of(GAME).history(&by).data("GameCreated")["setup"].clone());
    assert_eq!(setups, [json!({"size": 3}), Value::Null]);
}
