use skald_testkit::player;

use super::keep::Keep;
use super::party::{join, leave, sender_for};

#[test]
fn a_name_that_compares_equal_to_anothers_is_taken() {
    let keep = Keep::new().carrying(&["doom"]).cave(&["rat"]);
    let mut party = keep.enter(&["Bo", "Cy", "Di"]);
    party.table.ok(&player("s"), join("Straße"));
    party.table.ok(&sender_for("Cy"), leave());
    party.does("Bo", "use doom on di");
    for name in [
        "Bo\u{200b}",
        "Ｂｏ",
        "B'ó",
        "STRASSE",
        "giant-rat",
        "Cy",
        "Di",
        "Doom",
        "Oak Door",
        "The Bo",
    ] {
        party.table.refused(&player("twin"), join(name), "name_taken");
    }
}

#[test]
fn an_invisible_name_or_a_word_of_the_game_is_invalid() {
    let mut party = Keep::new().alone();
    let words = "Hello,north,NE,South-West,The,my,Me,self,Myself,all,It,I,attack,Yes!,#rat-1,\
        Hello There,Go North,It Is Me,#bo I,Not #bo,To Bo,At Bo";
    for name in words.split(',').chain(["\u{200b}", "\u{3164} \u{2800}", "Hel\u{ad}lo"]) {
        let problem = party.table.refused(&player("new"), join(name), "invalid");
        assert!(problem.status == 400 && problem.detail.starts_with("`name`"), "{name}");
    }
    for word in party.view("Eve")["words"].as_array().unwrap() {
        party.table.refused(&player("new"), join(word.as_str().unwrap()), "invalid");
    }
    party.table.ok(&player("grey"), join("The Grey"));
    party.table.refused(&player("new"), join("Grey"), "name_taken");
    party.table.ok(&player("kitty"), join("Hello Kitty"));
    assert!(party.target("Ada", "say hello there friend").is_null());
    assert_eq!(party.target("Ada", "whisper to the grey hi"), "grey");
    for (actor, name) in [("a", "🐉"), ("b", "Northman"), ("c", "Fan #"), ("d", "李")] {
        party.table.ok(&player(actor), join(name));
    }
}

#[test]
fn a_name_is_found_from_any_keyboard() {
    let mut party = Keep::new().alone();
    for (actor, name, typed) in
        [("a", "Ægir", "aegir"), ("l", "Łukasz", "lukasz"), ("s", "Straße", "STRASSE")]
    {
        party.table.ok(&player(actor), join(name));
        for verb in ["attack NAME", "whisper NAME hi", "say NAME hi"] {
            assert_eq!(party.target("Ada", &verb.replace("NAME", typed)), actor);
        }
    }
}

#[test]
fn apostrophes_and_hyphens_may_be_typed_or_left_out() {
    let mut party = Keep::new().floor(&["thor", "ice", "dagger"]).alone();
    for (id, names) in [
        ("thor", &["thors hammer", "Thor's Hammer", "thor‘s"][..]),
        ("ice", &["ice-wand", "ice wand", "icewand"]),
        ("dagger", &["rusted-dagger", "rusted–dagger"]),
    ] {
        for name in names {
            assert_eq!(party.now("Ada", &format!("x {name}")).lines(), format!("Brief of {id}."));
        }
    }
}

#[test]
fn a_whole_word_beats_the_start_of_one() {
    let mut party = Keep::new().floor(&["golden", "hammer"]).alone();
    for name in ["gold", "gold ham"] {
        assert_eq!(party.now("Ada", &format!("look {name}")).lines(), "Brief of hammer.");
    }
    party.cannot("Ada", "look gol", "ambiguous");
}
