use serde_json::json;

use super::household::*;

fn watched() -> Household {
    let mut ada = Household::at_home(json!({}));
    let terms = json!({"approval": true, "reward": {"gp": 6}});
    ada.by_gm(with(start_fight(json!({"escape_percent": 0})), terms));
    ada
}

/// Every chore is claimed, with 25 minutes on the clock.
fn waiting() -> Household {
    let mut ada = watched();
    for chore in ["dishes", "laundry", "bins"] {
        ada.ok(tackle(chore));
    }
    ada
}

#[test]
fn a_claim_earns_its_minutes_at_once_and_hurts_when_it_is_approved() {
    let mut ada = watched();
    let told = ada.ok(tackle("dishes"));
    assert_eq!(told.types(), ["ChoreClaimed"]);
    assert_eq!(told.data("ChoreClaimed")["added_ms"], 5 * MINUTE);
    assert_eq!(column(&ada.fight()["chores"], "status"), json!(["claimed", "open", "open"]));
    assert_eq!((ada.fight()["beast"]["hp"].take(), ada.clock()), (json!(100), (true, 15, 0)));

    let told = ada.by_gm(review("approve", "dishes"));
    let blow = fields(told.data("ChoreTackled"), ["damage", "added_ms", "approved"]);
    assert_eq!((blow, ada.clock()), (json!([33, 0, true]), (true, 15, 0)));
    assert_eq!(told.lines(), "Ada's work on dishes is approved! Dust Bunny takes 33 damage.");
}

#[test]
fn the_last_approval_wins() {
    let mut ada = waiting();
    for chore in ["bins", "dishes"] {
        assert_eq!(ada.by_gm(review("approve", chore)).types(), ["ChoreTackled"]);
        assert_eq!(ada.clock(), (false, 25, 0));
    }
    assert_eq!(ada.by_gm(review("approve", "laundry")).types(), ["ChoreTackled", "FightWon"]);
    assert_eq!(ada.sheet()["gp"], 6);
}

#[test]
fn only_a_claimed_chore_is_approved_or_rejected_and_it_takes_nothing_else() {
    let mut ada = watched();
    ada.ok(tackle("dishes"));
    assert_eq!(ada.by_gm(tackle("laundry")).types(), ["ChoreTackled"]);
    for verdict in ["approve", "reject"] {
        ada.gm_refused(review(verdict, "laundry"), "not_claimed");
        ada.gm_refused(review(verdict, "bins"), "not_claimed");
        ada.gm_refused(review(verdict, "attic"), "no_such_chore");
    }
    assert_eq!(ada.refused(tackle("dishes"), "no_such_chore"), "dishes is waiting for approval.");
    ada.refused(recall("dishes"), "no_such_chore");
    ada.gm_refused(review("reopen_chore", "dishes"), "not_done");
}

#[test]
fn nothing_starts_the_clock_while_every_chore_left_is_claimed() {
    let mut ada = waiting();
    ada.refused(bare("resume"), "awaiting_approval");
    ada.ok(item("Thor's Hammer"));
    for answer in ["defend", "defend", "run_away"] {
        ada.ok(bare(answer));
        assert_eq!(ada.0.game().next_deadline().unwrap(), None);
    }
    ada.wait(600);
    assert_eq!(ada.clock(), (false, 25, 0));
}

#[test]
fn the_clock_stands_however_the_last_open_chore_goes() {
    for command in [tackle("bins"), recall("bins")] {
        let mut ada = watched();
        ada.ok(tackle("dishes"));
        ada.ok(tackle("laundry"));
        ada.by_gm(command);
        assert_eq!((ada.fight()["status"].take(), ada.clock().0), (json!("running"), false));
    }
}

#[test]
fn a_rejection_starts_the_clock_and_the_chore_earns_no_more_minutes() {
    let mut ada = waiting();
    let told = ada.by_gm(review("reject", "bins"));
    let reopened = fields(told.data("ChoreReopened"), ["rejected", "hp_restored", "beast_hp"]);
    assert_eq!((reopened, ada.clock()), (json!([true, 0, 100]), (true, 25, 0)));
    assert_eq!(ada.ok(tackle("bins")).data("ChoreClaimed")["added_ms"], 0);
    assert_eq!(ada.clock(), (false, 25, 0));
}

#[test]
fn a_verdict_leaves_a_pause_alone_and_a_claim_ends_it() {
    let mut ada = watched();
    ada.ok(tackle("dishes"));
    ada.ok(tackle("laundry"));
    ada.by_gm(bare("pause"));
    ada.by_gm(review("approve", "dishes"));
    ada.by_gm(review("reject", "laundry"));
    assert_eq!(ada.clock(), (false, 20, 0));
    ada.ok(tackle("bins"));
    assert_eq!(ada.clock(), (true, 25, 0));
}
