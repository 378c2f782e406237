//! What one game token may spend, in requests a second and refusals a minute; all unknown ones; and one address.

use std::collections::VecDeque;
use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZeroU32;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use governor::clock::Clock;
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use hashlink::LruCache;
use skald_core::{Code, Problem};

use crate::lock;

/// Refusals are logged, so without this anyone could flood a log.
const REFUSALS: usize = 60;
const WINDOW: Duration = Duration::from_secs(60);

pub(crate) struct RateLimits {
    requests: DefaultDirectRateLimiter,
    refusals: Mutex<VecDeque<Instant>>,
}

fn limited(who: &str, what: &str, wait: Duration) -> Problem {
    let ms = u64::try_from(wait.as_millis()).unwrap_or(u64::MAX).saturating_add(1);
    let detail = format!("This {who} has had too many {what}. Try again in {ms} ms.");
    Problem::new(Code::RateLimited, detail).with("retry_ms", ms)
}

fn per_second(rate: NonZeroU32) -> DefaultDirectRateLimiter {
    RateLimiter::direct(Quota::per_second(rate).allow_burst(rate.saturating_add(rate.get())))
}

/// The rate that all unknown tokens share. It counts only lookups that failed, so a flood of them
/// locks out no token that is good.
pub(crate) struct UnknownTokens(DefaultDirectRateLimiter);

impl UnknownTokens {
    /// Past the rate an answer waits so long, which slows even a client that ignores it.
    const DELAY: Duration = Duration::from_secs(1);

    pub(crate) fn new(rate: NonZeroU32) -> Self {
        Self(per_second(rate))
    }

    pub(crate) async fn count(&self) -> Result<(), Problem> {
        if self.0.check().is_ok() {
            return Ok(());
        }
        tokio::time::sleep(Self::DELAY).await;
        Err(Problem::new(Code::RateLimited, "The token is unknown, as too many have been lately."))
    }
}

impl RateLimits {
    pub(crate) fn new(rate: NonZeroU32) -> Self {
        Self { requests: per_second(rate), refusals: Mutex::default() }
    }

    pub(crate) fn request(&self) -> Result<(), Problem> {
        let now = || self.requests.clock().now();
        self.requests
            .check()
            .map_err(|until| limited("token", "requests", until.wait_time_from(now())))
    }

    /// Fails while the token has no refusal left to spend.
    pub(crate) fn may_be_refused(&self, now: Instant) -> Result<(), Problem> {
        wait_for_room(&mut lock(&self.refusals), REFUSALS, now)
            .map_or(Ok(()), |wait| Err(limited("token", "refusals", wait)))
    }

    pub(crate) fn refused(&self, now: Instant) {
        lock(&self.refusals).push_back(now);
    }
}

/// How long until fewer than `most` of `times` are within the last minute, unless that is so now.
fn wait_for_room(times: &mut VecDeque<Instant>, most: usize, now: Instant) -> Option<Duration> {
    while times.pop_front_if(|at| now.duration_since(*at) >= WINDOW).is_some() {}
    times.front().filter(|_| times.len() >= most).map(|oldest| WINDOW - now.duration_since(*oldest))
}

/// Something that one address may do ten times a minute.
pub(crate) struct AddressLimit {
    what: &'static str,
    /// None: the limit is off.
    recent: Option<Mutex<LruCache<IpAddr, VecDeque<Instant>>>>,
}

impl AddressLimit {
    const MOST: usize = 10;
    const ADDRESSES: usize = 65_536;

    pub(crate) fn new(what: &'static str, is_on: bool) -> Self {
        Self { what, recent: is_on.then(|| Mutex::new(LruCache::new(Self::ADDRESSES))) }
    }

    /// Fails while `address` has none left.
    pub(crate) fn check(&self, address: IpAddr) -> Result<(), Problem> {
        self.take(address, 0)
    }

    /// Spends one, unless `address` has none left.
    pub(crate) fn spend(&self, address: IpAddr) -> Result<(), Problem> {
        self.take(address, 1)
    }

    fn take(&self, address: IpAddr, count: usize) -> Result<(), Problem> {
        let Some(recent) = &self.recent else { return Ok(()) };
        // A household has a whole /64.
        let address = match address.to_canonical() {
            IpAddr::V6(six) => Ipv6Addr::from_bits(six.to_bits() >> 64 << 64).into(),
            four @ IpAddr::V4(_) => four,
        };
        let (mut recent, now) = (lock(recent), Instant::now());
        let mut times = recent.remove(&address).unwrap_or_default();
        let wait = wait_for_room(&mut times, Self::MOST, now);
        times.extend(std::iter::repeat_n(now, if wait.is_none() { count } else { 0 }));
        if !times.is_empty() {
            recent.insert(address, times);
        }
        wait.map_or(Ok(()), |wait| Err(limited("address", self.what, wait)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_is_forgiven_a_minute_later() {
        let (limits, start) = (RateLimits::new(NonZeroU32::MIN), Instant::now());
        let at = |seconds| start + Duration::from_secs(seconds);
        for second in 0..60 {
            limits.may_be_refused(at(second)).unwrap();
            limits.refused(at(second));
        }
        assert_eq!(limits.may_be_refused(at(59)).unwrap_err().extra["retry_ms"], 1001);
        assert!(limits.may_be_refused(at(60)).is_ok());
    }
}
