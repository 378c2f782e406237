//! Attack rolls, saving throws and defences.

use skald_testkit::{player, spectator};

use super::*;

/// The skirmish, where Ada has a sword at +5 that deals `damage`, and the ogre has AC 15.
fn armed(damage: Value) -> Table {
    let mut table = skirmish();
    let sword = json!({"name": "Thór’s Sword", "bonus": "+5", "damage": damage});
    update(&mut table, "ada", json!({"attacks": [sword], "ac": 12}));
    update(&mut table, "ogre", json!({"ac": 15}));
    table
}

fn swing(mut fields: Value) -> Value {
    (fields["target"], fields["attack"]) = (json!("ogre"), json!("THORS sword"));
    on("ada", "attack", fields)
}

/// How many of 1,000 attacks hit. The standard error is at most 16.
fn hits(fields: Value) -> usize {
    let mut table = armed(json!([])).without_twin();
    let hit = |_: &_| table.ok(&gm(), swing(fields.clone())).data("Attacked")["hit"] == true;
    (0..1000).filter(hit).count()
}

#[test]
fn plus_5_hits_ac_15_on_eleven_faces_which_is_55_percent() {
    let mut table = armed(json!([]));
    for roll in 1..=20 {
        let told = table.ok(&gm(), swing(json!({"roll": roll})));
        assert_eq!(told.types(), ["Attacked"]);
        let result =
            json!({"roll": roll, "total": roll + 5, "hit": roll >= 10, "critical": roll == 20});
        assert_holds(told.data("Attacked"), result);
    }
}

#[test]
fn the_games_own_dice_hit_as_often_as_the_odds_say() {
    for (fields, expected) in
        [(json!({}), 550), (json!({"advantage": true}), 798), (json!({"disadvantage": true}), 302)]
    {
        let hits = hits(fields.clone());
        assert!(hits.abs_diff(expected) <= 48, "{fields}: {hits}");
    }
}

#[test]
fn advantage_and_disadvantage_cancel() {
    let (mut plain, mut both) = (armed(json!([])), armed(json!([])));
    for _ in 0..20 {
        let cancelled = both.ok(&gm(), swing(json!({"advantage": true, "disadvantage": true})));
        assert_eq!(cancelled, plain.ok(&gm(), swing(json!({}))));
    }
}

#[test]
fn a_1_misses_and_a_20_hits_with_twice_the_dice_but_not_the_bonus() {
    let mut table =
        armed(json!([{"dice": "2d1+3", "type": "slashing"}, {"dice": "1", "type": "fire"}]));
    update(&mut table, "ogre", json!({"ac": 2}));
    assert_eq!(table.ok(&gm(), swing(json!({"roll": 1}))).types(), ["Attacked"]);
    assert_eq!(table.ok(&gm(), swing(json!({"roll": 2}))).data("Damaged")["damage"], 6);
    update(&mut table, "ogre", json!({"ac": 40}));
    assert_eq!(table.ok(&gm(), swing(json!({"roll": 20}))).data("Damaged")["damage"], 8);
    run(&mut table, "undo");
    assert_eq!(row(&table, &gm(), "ogre")["hp"], 94);
}

#[test]
fn defences_apply_to_each_type_on_its_own() {
    let parts = [(3, "slashing"), (3, "slashing"), (4, "fire"), (9, "poison"), (1, "cold")];
    let mut table = armed(parts.map(|(dice, it)| json!({"dice": dice, "type": it})).into());
    let defences =
        json!({"resistances": ["slashing"], "vulnerabilities": ["Fire"], "immunities": ["poison"]});
    update(&mut table, "ogre", defences);
    let told = table.ok(&gm(), swing(json!({"roll": 15})));
    assert_holds(told.data("Damaged"), json!({"amount": 20, "damage": 3 + 8 + 1}));
}

#[test]
fn a_bestiary_monster_brings_its_attacks_whose_numbers_players_do_not_get() {
    let mut table = armed(json!([]));
    add(&mut table, json!({"id": "gob", "monster": "Goblin Warrior"}));
    hurt(&mut table, "ada", 20);
    let stab = on("gob", "attack", json!({"target": "ada", "attack": "scimitar", "roll": 20}));
    assert_eq!(table.ok(&gm(), stab).data("Damaged")["death_saves"]["failures"], 2);
    assert!(known(&table).contains("goblin warrior critically hits ada."));
    for secret in ["scimitar", "total", "\"saves\""] {
        assert!(!known(&table).contains(secret), "{secret}");
    }
    assert_eq!(row(&table, &spectator(), "ada")["attacks"][0]["bonus"], 5);
}

#[test]
fn an_attack_needs_a_gm_a_known_name_and_an_ac() {
    let mut table = armed(json!([]));
    table.refused(&player("ada"), swing(json!({})), "forbidden");
    let bow = on("ada", "attack", json!({"target": "ogre", "attack": "bow"}));
    assert!(table.refused(&gm(), bow, "no_such_attack").detail.contains("Sword"));
    update(&mut table, "ogre", json!({"ac": null}));
    table.refused(&gm(), swing(json!({"roll": 20})), "no_ac");
    update(&mut table, "ada", json!({"attacks": null}));
    table.refused(&gm(), swing(json!({})), "no_such_attack");
}

#[test]
fn a_bad_stat_block_is_named() {
    let bite = |name: String| json!({"name": name, "bonus": 1});
    let parts = vec![json!({"dice": 1}); 6];
    for (fields, named) in [
        (json!({"attacks": [bite("Bite".into()), bite("BITE".into())]}), "twice"),
        (json!({"attacks": Vec::from_iter((0..21).map(|n| bite(n.to_string())))}), "at most 20"),
        (json!({"attacks": [{"name": "Bite", "bonus": 1, "damage": parts}]}), "at most 5"),
        (json!({"resistances": ["fier"]}), "fier"),
        (json!({"saves": {"luck": 1}}), "luck"),
    ] {
        let mut named_fields = fields.clone();
        named_fields["name"] = "Rat".into();
        for bad in [
            on("ogre", "update_combatant", fields),
            command("add_combatant", named_fields.clone()),
            command("save_monster", named_fields),
        ] {
            let detail = skirmish().refused(&gm(), bad, "invalid").detail;
            assert!(detail.contains(named), "{detail}");
        }
    }
}

/// What the ogre, with these defences, takes of 21 fire damage.
fn burnt(defences: Value, mut fields: Value) -> Value {
    let mut table = skirmish();
    update(&mut table, "ogre", defences);
    (fields["combatants"], fields["amount"]) = (json!(["ogre"]), json!(21));
    fields["damage_type"] = "fire".into();
    table.ok(&gm(), command("damage", fields)).data("Damaged")["damage"].clone()
}

#[test]
fn a_damage_type_applies_a_defence_once_even_if_a_list_names_the_target() {
    assert_eq!(burnt(json!({"resistances": ["cold"]}), json!({})), 21);
    assert_eq!(burnt(json!({"resistances": ["fire"]}), json!({"resistant": ["ogre"]})), 10);
    assert_eq!(burnt(json!({"vulnerabilities": ["fire"]}), json!({"vulnerable": ["ogre"]})), 42);
    assert_eq!(burnt(json!({"resistances": ["fire"]}), json!({"vulnerable": ["ogre"]})), 20);
    assert_eq!(burnt(json!({"immunities": ["fire"]}), json!({"vulnerable": ["ogre"]})), 0);
}

#[test]
fn a_save_halves_before_a_resistance_or_spares_it_all() {
    let (nimble, save) = (json!({"saves": {"dex": 30}}), json!({"ability": "dex", "dc": 25}));
    assert_eq!(burnt(json!({"saves": {"con": 30}}), json!({"save": save})), 21);
    assert_eq!(burnt(nimble.clone(), json!({"save": save, "half": ["ogre"]})), 10);
    assert_eq!(
        burnt(json!({"saves": {"dex": 30}, "resistances": ["fire"]}), json!({"save": save})),
        5
    );
    assert_eq!(
        burnt(nimble, json!({"save": {"ability": "Dexterity", "dc": 25, "half": false}})),
        0
    );
}

#[test]
fn each_target_rolls_its_own_save_and_makes_it_on_reaching_the_dc() {
    let mut table = encounter(json!([{"name": "Rat", "count": 120, "saves": {"dex": 2}}]));
    let (ids, save) = (column(&table, &gm(), "id"), json!({"ability": "dex", "dc": 13}));
    let told =
        table.ok(&gm(), command("damage", json!({"combatants": ids, "amount": 8, "save": save})));
    assert_eq!(told.types(), ["SaveRolled", "Damaged"].repeat(120));
    for pair in told.0.chunks(2) {
        let roll = pair[0].data["roll"].as_i64().unwrap();
        assert_holds(&pair[0].data, json!({"total": roll + 2, "saved": roll >= 11}));
        assert_eq!(pair[1].data["damage"], if roll >= 11 { 4 } else { 8 });
    }
    assert!(told.0.iter().any(|event| event.data["total"] == 13));
    assert_eq!(table.history(&spectator()).data("SaveRolled").get("total"), None);
}
