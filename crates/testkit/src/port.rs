//! Loopback ports that stay a test's own, also while its server is down.

use std::net::{Ipv4Addr, TcpListener, UdpSocket};
use std::ops::Range;

/// Below the range that the kernel gives to outgoing connections and to `bind` on port 0.
const CANDIDATES: Range<u16> = 20_000..30_000;

/// A TCP port on 127.0.0.1 that no other test, in any process, is given while this lives.
pub struct Port {
    /// The UDP port of the same number is the lock: it keeps no TCP server out, and the kernel
    /// frees it however the test ends.
    lock: UdpSocket,
}

impl Port {
    /// Takes a port on which nothing listens.
    pub fn reserve() -> Self {
        // Picked at random, so that a client left over from one test does not meet the next one's server.
        let first = std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ());
        let candidates = CANDIDATES.cycle().skip(first as usize % CANDIDATES.len());
        let free = candidates.take(CANDIDATES.len()).find_map(|number| {
            let lock = UdpSocket::bind((Ipv4Addr::LOCALHOST, number)).ok()?;
            TcpListener::bind((Ipv4Addr::LOCALHOST, number)).ok()?;
            Some(Self { lock })
        });
        free.expect("no loopback port is free")
    }

    /// Its number.
    pub fn number(&self) -> u16 {
        self.lock.local_addr().unwrap().port()
    }
}
