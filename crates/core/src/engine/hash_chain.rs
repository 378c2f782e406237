//! The links of a game's dice that are still to come. They never leave the process.

use crate::{CHAIN_LINKS, ChainEnd, DiceSecret, Hash, Seq};

/// Every so many links one is kept, so that finding the next takes fewer hashes than this.
const STRIDE: usize = 32;

pub(super) struct HashChain {
    /// Link `STRIDE * n`, where link 0 is the anchor.
    kept: Box<[Hash; CHAIN_LINKS / STRIDE + 1]>,
    /// The link that the next roll reveals.
    pub(super) next: Hash,
}

fn hashed(link: Hash, times: usize) -> Hash {
    (0..times).fold(link, |link, _| Hash::of(link.bytes()))
}

impl HashChain {
    /// The chain whose anchor record `seq` holds.
    pub(super) fn new(secret: &DiceSecret, seq: Seq) -> Self {
        let last = Hash::of_parts(&[&b"skald-chain"[..], secret.bytes(), &seq.get().to_be_bytes()]);
        let mut kept = Box::new([last; CHAIN_LINKS / STRIDE + 1]);
        for index in (1..kept.len()).rev() {
            kept[index - 1] = hashed(kept[index], STRIDE);
        }
        let mut chain = Self { kept, next: last };
        chain.pass(0);
        chain
    }

    /// The chain that `end` is of, unless another secret made that, or it is used up.
    pub(super) fn resume(secret: &DiceSecret, end: ChainEnd) -> Option<Self> {
        let mut chain = (end.used < CHAIN_LINKS).then(|| Self::new(secret, end.anchored_in))?;
        chain.pass(end.used);
        (hashed(chain.next, 1) == end.last).then_some(chain)
    }

    pub(super) fn anchor(&self) -> Hash {
        self.kept[0]
    }

    /// Moves on to the link that follows the first `used`, which must be fewer than all.
    pub(super) fn pass(&mut self, used: usize) {
        let index = (used + 1).div_ceil(STRIDE);
        self.next = hashed(self.kept[index], index * STRIDE - (used + 1));
    }
}
