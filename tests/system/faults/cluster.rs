//! Two nodes, Postgres and NATS, and what is done to them.

use std::collections::BTreeMap;
use std::time::Instant;

use serde_json::json;
use skald_core::Dice;
use skald_testkit::{MovableClock, Nats, Postgres, Server, eventually};

use super::bot::Endpoints;
use crate::fixtures::servers::skald;

pub(super) struct Cluster {
    pub(super) nodes: [Server; 2],
    pub(super) postgres: Postgres,
    pub(super) nats: Nats,
    clock: MovableClock,
    /// Another installation, in a schema of the same database and on the same NATS.
    neighbour: Server,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fault {
    KillNode,
    StopNode,
    KillBothNodes,
    KillNats,
    WipeNats,
    KillPostgres,
    ReadOnlyPostgres,
    ClockYearAhead,
    ClockHourBack,
    BusyNeighbour,
}

/// Every run has the first [`KINDS_OF_FAULT`], which is each fault once. Later ones are drawn from all of these.
const FAULTS: [Fault; 16] = {
    use Fault::{KillBothNodes, KillNats, KillNode, KillPostgres, StopNode, WipeNats};
    [
        KillNode,
        KillNats,
        KillPostgres,
        WipeNats,
        StopNode,
        KillBothNodes,
        Fault::ReadOnlyPostgres,
        Fault::ClockYearAhead,
        Fault::ClockHourBack,
        Fault::BusyNeighbour,
        KillNode,
        KillNode,
        KillNats,
        KillNats,
        KillPostgres,
        KillPostgres,
    ]
};

const KINDS_OF_FAULT: usize = 10;

impl Cluster {
    pub(super) fn start() -> Self {
        let (postgres, nats) = (Postgres::start(), Nats::start());
        let (clock, url) = (MovableClock::default(), postgres.url());
        Postgres::sql(&url, "CREATE SCHEMA other; CREATE PUBLICATION everything FOR ALL TABLES");
        let node = || clock.drive(skald()).on_postgres(&url).flag("--nats", nats.url()).serve();
        let neighbour = skald().on_postgres(&format!("{url}?options=-c%20search_path%3Dother"));
        let neighbour = neighbour.flag("--nats", nats.url()).flag("--nats-prefix", "other").serve();
        // Its positions are past any of ours.
        Postgres::sql(&url, "UPDATE other.log_head SET position = 1000000000");
        Self { nodes: [node(), node()], postgres, nats, clock, neighbour }
    }

    /// Inflicts faults until `end`, leaves everything running, and counts them.
    pub(super) fn suffer_until(
        &mut self,
        end: Instant,
        dice: &Dice,
        endpoints: &Endpoints,
    ) -> BTreeMap<Fault, u32> {
        let mut counts = BTreeMap::new();
        for number in (0..).take_while(|number| *number < KINDS_OF_FAULT || Instant::now() < end) {
            endpoints.await_answers(20 + dice.roll(200));
            let fault =
                FAULTS[if number < KINDS_OF_FAULT { number } else { dice.roll(16) as usize - 1 }];
            self.inflict(fault, dice, endpoints);
            *counts.entry(fault).or_default() += 1;
        }
        endpoints.await_answers(20);
        counts
    }

    /// While one node or NATS is away, play must go on: the outage ends only once it has.
    fn inflict(&mut self, fault: Fault, dice: &Dice, endpoints: &Endpoints) {
        let node = &mut self.nodes[dice.roll(2) as usize - 1];
        match fault {
            Fault::KillNode | Fault::StopNode => {
                match fault {
                    Fault::StopNode => assert_eq!(node.terminate().code, Some(0)),
                    _ => node.kill(),
                }
                endpoints.await_answers(dice.roll(150));
                node.restart();
            }
            Fault::KillBothNodes => {
                self.nodes.iter_mut().for_each(Server::kill);
                self.nodes.iter_mut().for_each(Server::restart);
            }
            Fault::KillNats => {
                self.nats.kill();
                endpoints.await_answers(dice.roll(150));
                self.nats.restart();
            }
            Fault::WipeNats => self.nats.wipe(),
            Fault::ReadOnlyPostgres => {
                for (setting, readiness) in [("on", 503), ("off", 200)] {
                    let url = self.postgres.url();
                    Postgres::sql(
                        &url,
                        &format!("ALTER SYSTEM SET default_transaction_read_only = {setting}"),
                    );
                    Postgres::sql(&url, "SELECT pg_reload_conf()");
                    self.await_readiness(readiness);
                }
            }
            Fault::ClockYearAhead | Fault::ClockHourBack => {
                self.clock.set(if fault == Fault::ClockYearAhead { "+365d" } else { "-1h" });
                endpoints.await_answers(dice.roll(150));
                self.clock.set("+0");
            }
            Fault::BusyNeighbour => {
                let create = || self.neighbour.admin().post("/v1/games", json!({"kind": "chores"}));
                (0..10)
                    .for_each(|_| eventually("a game", || (create().status == 201).then_some(())));
            }
            Fault::KillPostgres => {
                self.postgres.kill();
                self.await_readiness(503);
                self.postgres.restart();
                self.await_readiness(200);
            }
        }
    }

    fn await_readiness(&self, status: u16) {
        for node in &self.nodes {
            let probe = || (node.guest().get("/readyz").status == status).then_some(());
            eventually(&format!("/readyz to be {status}"), probe);
        }
    }
}
