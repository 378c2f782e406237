//! How many connections the system's limit on open files allows.

/// Kept for the databases, NATS, and connections that are being turned away.
#[cfg(unix)]
const RESERVED: u64 = 160;

/// Raises the limit as far as `wanted` needs and the system lets, and gives what that allows.
#[cfg(unix)]
pub(crate) fn room_for(wanted: u32) -> u32 {
    use nix::sys::resource::{Resource, getrlimit, setrlimit};
    let Ok((soft, hard)) = getrlimit(Resource::RLIMIT_NOFILE) else { return wanted };
    let raised = hard.min(u64::from(wanted) + RESERVED).max(soft);
    let limit = setrlimit(Resource::RLIMIT_NOFILE, raised, hard).map_or(soft, |()| raised);
    let room = u32::try_from(limit.saturating_sub(RESERVED)).unwrap_or(u32::MAX).max(1);
    if room < wanted / 2 {
        tracing::warn!(connections = room, "the limit on open files allows fewer connections");
    }
    room.min(wanted)
}

#[cfg(not(unix))]
pub(crate) fn room_for(wanted: u32) -> u32 {
    wanted
}
