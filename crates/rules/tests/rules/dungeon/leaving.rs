use super::keep::Keep;
use super::party::{join, leave, sender_for};

#[test]
fn each_hostile_monster_attacks_one_who_leaves() {
    let mut party = Keep::new().hall(&["wolf", "dwarf", "hound"]).enter(&["Bo", "Ada"]);
    let told = party.table.ok(&sender_for("Ada"), leave());
    assert_eq!(told.types(), ["Attacked", "Attacked", "CharacterLeft"]);
    assert!(told.0[..2].iter().all(|blow| blow.data["target"] == "ada"));
    let blows = party.next_turn().types().into_iter().filter(|it| *it == "Attacked").count();
    assert_eq!(blows, 2, "a parting blow costs no monster its next");
}

#[test]
fn leaving_is_timed_only_beside_a_hostile_monster() {
    let (mut party, ada) = (Keep::new().hall(&["wolf"]).alone(), sender_for("Ada"));
    party.now("Ada", "attack wolf");
    assert_eq!(party.table.refused(&ada, leave(), "too_early").extra["retry_ms"], 2000);
    party.next_turn();
    party.table.ok(&ada, leave());
    party.table.ok(&ada, join("Ada"));
    party.cannot("Ada", "attack wolf", "too_early");
    party.next_turn();
    party.now("Ada", "north");
    assert_eq!(party.table.ok(&ada, leave()).types(), ["CharacterLeft"]);
}

#[test]
fn one_who_is_slain_on_the_way_out_leaves_a_corpse() {
    let keep = Keep::new().carrying(&["sword"]).hall(&["brute"; 8]);
    let (mut party, ada) = (keep.alone(), sender_for("Ada"));
    assert_eq!(party.table.ok(&ada, leave()).types().last(), Some(&"Died"));
    assert_eq!(party.list("Ada", "corpses"), ["Ada"]);
    party.table.refused(&ada, leave(), "dead");
}
