//! What keeps the stream in order and free of holes, on each sort of server.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use async_nats::Client;
use async_nats::jetstream::stream::DiscardPolicy;
use tokio::runtime::{Builder, Runtime};

use crate::Bus;
use crate::fault::{Fault, Result};
use crate::stream::Stream;

/// How a publisher keeps a later message from being stored after an earlier one was lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ordering {
    /// Each message names the one that it must follow, in `Nats-Expected-Last-*` headers.
    Guarded,
    /// One server takes a connection's messages in order, so only their end can be lost.
    OneConnection,
    /// Each message is sent once the one before is known to be stored.
    OneAtATime,
}

impl Ordering {
    /// The guards stay on stored messages. An older server checks them again in a stream that
    /// sources from ours, which then takes nothing.
    pub(crate) fn suiting(bus: &Bus, stream: &Stream) -> Self {
        let (client, info) = (&bus.client, stream.0.cached_info());
        let is_one_server = client.server_info().cluster.is_none()
            && !bus.config.url.contains(',')
            && bus.config.domain.is_none();
        if client.is_server_compatible(2, 10, 27) {
            Self::Guarded
        } else if is_one_server && info.config.discard == DiscardPolicy::Old {
            Self::OneConnection
        } else {
            Self::OneAtATime
        }
    }
}

/// A connection that is never made again. One that is would send the rest of a pipeline whose
/// start was lost.
pub(crate) struct SingleUse {
    pub(crate) client: Client,
    _runtime: StopOnDrop,
}

/// The client has no way to stop trying, so it runs where it can be stopped from outside.
struct StopOnDrop(Option<Runtime>);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.take().into_iter().for_each(Runtime::shutdown_background);
    }
}

impl SingleUse {
    pub(crate) async fn connect(bus: &Bus) -> Result<Self> {
        let (servers, options) = bus.config.access().map_err(Fault::nats)?;
        let was_tried = AtomicBool::new(false);
        let delay =
            move |_| if was_tried.swap(true, Relaxed) { Duration::MAX } else { Duration::ZERO };
        let options = options.name("skald relay").reconnect_delay_callback(delay);
        let mut runtime = Builder::new_multi_thread();
        let runtime = runtime.worker_threads(1).thread_name("relay").enable_all().build();
        let runtime = runtime.map_err(Fault::nats)?;
        let connecting = runtime.spawn(options.connect(servers));
        let _runtime = StopOnDrop(Some(runtime));
        let connected = tokio::time::timeout(Duration::from_secs(10), connecting).await;
        let client = connected.map_err(Fault::nats)?.map_err(Fault::nats)?.map_err(Fault::nats)?;
        Ok(Self { client, _runtime })
    }
}
