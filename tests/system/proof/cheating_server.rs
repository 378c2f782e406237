//! A server that holds the real signing key, and exports another game than it played.

use ed25519_dalek::SigningKey;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use skald_core::{Command, CommandOrigin, Context, Dice, Game, Hash, Record};
use skald_testkit::{SIGNING_KEY, Server};

use super::table::{roll, table};
use crate::fixtures::log_files::{export, forge_with, records};

/// The index of the record at which every cheat begins: Ada's third roll of five.
const TARGET: usize = 4;
/// That record's line in the file.
pub(super) const TARGET_LINE: usize = TARGET + 2;

#[derive(Clone, Copy, Debug)]
pub(super) enum Cheat {
    RewriteRecord,
    DropTail,
    RollAgain,
    SwapAnchorEarly,
    SkipLink,
    DropNonce,
}

impl Cheat {
    pub(super) const ALL: [Self; 6] = [
        Self::RewriteRecord,
        Self::DropTail,
        Self::RollAgain,
        Self::SwapAnchorEarly,
        Self::SkipLink,
        Self::DropNonce,
    ];
}

pub(super) struct CheatingServer {
    /// The log of the game as it was played.
    pub(super) honest: String,
    /// What Ada holds: a receipt from before her first command, and one for each.
    pub(super) receipts: Vec<Value>,
}

impl CheatingServer {
    /// Lets Ada roll five times on `server`, which must sign with [`SIGNING_KEY`].
    pub(super) fn play(server: &Server) -> Self {
        let admin = table(server);
        let ada = admin.player("ada");
        let mut receipts = vec![ada.get("/receipt").ok()];
        receipts.extend((0..5).map(|n| roll(&ada, &format!("nonce {n}"))));
        Self { honest: export(&admin), receipts }
    }

    /// The log after `cheat`, with everything that follows from it made to fit.
    pub(super) fn export(&self, cheat: Cheat) -> String {
        let mut records = records(&self.honest);
        match cheat {
            Cheat::RewriteRecord => records[TARGET]["command"]["amount"] = json!("1d4"),
            Cheat::DropTail => records.truncate(TARGET),
            Cheat::RollAgain => {}
            Cheat::SwapAnchorEarly => {
                let mut link = json!(Hash::of("a luckier chain"));
                for record in records[TARGET + 1..].iter_mut().rev() {
                    record["link"] = link.clone();
                    link = json!(hex::encode(Sha256::digest(bytes(&link))));
                }
                records[TARGET]["anchor"] = link;
            }
            Cheat::SkipLink => {
                for index in TARGET..records.len() - 1 {
                    records[index]["link"] = records[index + 1]["link"].clone();
                }
                records.pop();
            }
            Cheat::DropNonce => drop(records[TARGET].as_object_mut().unwrap().remove("nonce")),
        }
        mix_dice(&mut records);
        if matches!(cheat, Cheat::RollAgain) {
            records[TARGET]["dice"] = json!(Hash::of("a luckier roll"));
        }
        decide_again(&mut records);
        seal(records)
    }
}

/// `records`, chained again and sealed with the server's own key.
pub(super) fn seal(records: Vec<Value>) -> String {
    forge_with(&SigningKey::try_from(&hex::decode(SIGNING_KEY).unwrap()[..]).unwrap(), records)
}

pub(super) fn bytes(hash: &Value) -> Vec<u8> {
    hex::decode(hash.as_str().unwrap()).unwrap()
}

/// Gives each record the `dice` that follow from its link and the nonces.
fn mix_dice(records: &mut [Value]) {
    let mut mix = vec![0; 32];
    for record in records {
        if let Some(nonce) = record["nonce"].as_str() {
            mix = Sha256::digest([&mix[..], nonce.as_bytes()].concat()).to_vec();
        }
        if let Some(link) = record.get("link").map(bytes) {
            record["dice"] = json!(hex::encode(Sha256::digest([&link[..], &mix[..]].concat())));
        }
    }
}

/// Gives each record the events that the rules make of its command and its dice.
fn decide_again(records: &mut [Value]) {
    let parse = |fields: &Value| serde_json::from_value::<Record>(fields.clone()).unwrap();
    let (kind, first) = (skald_testkit::kind("encounter"), parse(&records[0]));
    let mut game = Game::begin(&kind, &first.events[0], first.at).unwrap();
    for fields in &mut records[1..] {
        let Record { command, by, at, dice, rules, .. } = parse(fields);
        let command = Command::reread(&kind, command, &by, rules).unwrap();
        let (dice, origin) = (&Dice::new(dice.unwrap_or(Hash::ZERO)), CommandOrigin::Log);
        let context = Context { sender: &by, now: at, dice, revision: rules, origin };
        fields["events"] = json!(game.decide(&command, context, at).unwrap().events);
    }
}
