use super::keep::Keep;
use super::party::{leave, sender_for};

#[test]
fn harm_finds_the_monster_whatever_a_character_is_called() {
    for name in ["Ratna", "Rat"] {
        let mut party = Keep::new().carrying(&["wand"]).hall(&["rat"]).enter(&["Ada", name]);
        assert_eq!(party.target("Ada", "kill rat"), "rat-1");
        assert_eq!(party.target("Ada", "zap wand at rat"), "rat-1");
        let id = name.to_lowercase();
        assert_eq!(party.target("Ada", &format!("kill #{id}")), id);
    }
}

#[test]
fn a_blow_for_a_monster_that_is_next_door_or_dead_spares_a_character() {
    let mut party = Keep::new().cave(&["rat"]).enter(&["Ada", "Ratna"]);
    party.cannot("Ada", "kill rat", "out_of_reach");
    let mut party = Keep::new().carrying(&["doom"]).hall(&["rat"]).enter(&["Ada", "Ratna"]);
    party.does("Ratna", "use doom on rat");
    party.cannot("Ada", "kill rat", "not_here");
    assert_eq!(party.target("Ada", "kill ratn"), "ratna");
}

#[test]
fn again_does_not_pass_on_to_a_character() {
    let mut party = Keep::new().carrying(&["doom"]).hall(&["rat"]).enter(&["Ada", "Rat"]);
    party.does("Ada", "use doom on rat");
    party.cannot("Ada", "again", "not_here");
}

#[test]
fn a_potion_finds_the_character_and_me_is_never_a_medusa() {
    let keep = Keep::new().carrying(&["potion", "potion", "wand"]).hall(&["medusa"]);
    let mut party = keep.enter(&["Ada", "Medea", "Cy"]);
    party.plays(
        "Cy",
        "use wand on ada, look, look, use wand on ada, look, look, use wand on medusa",
    );
    party.does("Ada", "use wand on medea");
    for me in ["me", "self", "Myself"] {
        assert_eq!(party.target("Ada", &format!("use potion on {me}")), "ada");
    }
    assert_eq!(party.target("Cy", "use potion on med"), "medea");
    assert_eq!(party.target("Cy", "use potion on medusa"), "medusa-1");
    party.cannot("Ada", "attack me", "not_here");
}

#[test]
fn the_name_of_one_who_has_gone_is_not_the_start_of_anothers() {
    let mut party = Keep::new().carrying(&["sword"]).enter(&["Ada", "Bo", "Bob"]);
    party.table.ok(&sender_for("Bo"), leave());
    for sentence in ["attack bo", "give sword to bo", "whisper bo psst"] {
        party.cannot("Ada", sentence, "not_here");
    }
}
