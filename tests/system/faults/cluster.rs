//! Two nodes, Postgres and NATS, and what is done to them.

use std::collections::BTreeMap;
use std::time::Instant;

use skald_core::Dice;
use skald_testkit::{Nats, Postgres, Server, eventually};

use super::bot::Endpoints;
use crate::fixtures::servers::skald;

pub(super) struct Cluster {
    pub(super) nodes: [Server; 2],
    pub(super) postgres: Postgres,
    pub(super) nats: Nats,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fault {
    KillNode,
    StopNode,
    KillBothNodes,
    KillNats,
    WipeNats,
    KillPostgres,
}

/// Every run has the first six, which is each fault once. Later ones are drawn from all of these.
const FAULTS: [Fault; 12] = {
    use Fault::{KillBothNodes, KillNats, KillNode, KillPostgres, StopNode, WipeNats};
    [
        KillNode,
        KillNats,
        KillPostgres,
        WipeNats,
        StopNode,
        KillBothNodes,
        KillNode,
        KillNode,
        KillNats,
        KillNats,
        KillPostgres,
        KillPostgres,
    ]
};

impl Cluster {
    pub(super) fn start() -> Self {
        let (postgres, nats) = (Postgres::start(), Nats::start());
        let node = || skald().on_postgres(&postgres.url()).flag("--nats", nats.url()).serve();
        Self { nodes: [node(), node()], postgres, nats }
    }

    /// Inflicts faults until `end`, leaves everything running, and counts them.
    pub(super) fn suffer_until(
        &mut self,
        end: Instant,
        dice: &Dice,
        endpoints: &Endpoints,
    ) -> BTreeMap<Fault, u32> {
        let mut counts = BTreeMap::new();
        for number in (0..).take_while(|number| *number < 6 || Instant::now() < end) {
            endpoints.await_answers(20 + dice.roll(200));
            let fault = FAULTS[if number < 6 { number } else { dice.roll(12) as usize - 1 }];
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
